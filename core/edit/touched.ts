import { activeRange } from '../document/defaults.js';
import { allSequences, findSequence, isCustomTrack, sectionsOfKind } from '../document/traverse.js';
import type { Section, Sequence, TimelineDocument, Track } from '../document/types.js';
import { type FrameRange, mergeRanges } from '../math/range.js';
import { snap } from '../math/ticks.js';
import type { Touched } from './command.js';
import type { SequencePlace } from './locate.js';

export function wholeOf({ address }: Pick<SequencePlace, 'address'>): Touched[] {
  return [{ ...address, start: Number.NEGATIVE_INFINITY, end: Number.POSITIVE_INFINITY }];
}

function keepsAnything(document: TimelineDocument, section: Section, seen = new Set<string>()): boolean {
  if (section.whenFinished === 'keep') return true;
  if (!('sequence' in section) || seen.has(section.sequence as string)) return false;
  seen.add(section.sequence as string);
  const tracks = findSequence(document, section.sequence as string)?.tracks ?? [];
  return tracks.some(
    (track) => isCustomTrack(track) || track.sections.some((inner) => keepsAnything(document, inner, seen)),
  );
}

export function touchedBySection(
  document: TimelineDocument,
  { address, sequence }: SequencePlace,
  section: Section,
): Touched {
  const { start, end } = activeRange(section, sequence);
  return { ...address, start, end: keepsAnything(document, section) ? Number.POSITIVE_INFINITY : end };
}

export function touchedByTrack(document: TimelineDocument, place: SequencePlace, track: Track): Touched[] {
  return isCustomTrack(track)
    ? wholeOf(place)
    : track.sections.map((section) => touchedBySection(document, place, section));
}

/** The root frames on which an edit may show, through every instance of the sequences that it touched. */
export function rootRanges(document: TimelineDocument, touched: readonly Touched[]): FrameRange[] {
  const sequences = new Map(allSequences(document));
  const known = new Map<string | undefined, FrameRange[]>();
  const rangesIn = (id: string | undefined): FrameRange[] => {
    const sequence = sequences.get(id) as Sequence;
    const ranges: FrameRange[] = touched.filter((range) => range.sequence === id);
    for (const { section } of sectionsOfKind('subsequence', sequence)) {
      const { offset = 0, timeScale = 1, loop } = section;
      const { start, end } = activeRange(section, sequence);
      const up = (frame: number): number => snap(start + (frame - offset) / timeScale);
      for (const inner of known.get(section.sequence) ?? rangesIn(section.sequence)) {
        const last = inner.end === Number.POSITIVE_INFINITY ? inner.end : loop ? end : Math.min(end, up(inner.end));
        ranges.push({ start: loop ? start : Math.max(start, Math.min(end, up(inner.start))), end: last });
      }
    }
    known.set(id, mergeRanges(ranges));
    return known.get(id) as FrameRange[];
  };
  return mergeRanges(
    rangesIn(undefined).map(({ start, end }) => ({
      start: Math.max(0, start),
      end: Math.min(document.frameCount, end),
    })),
  );
}
