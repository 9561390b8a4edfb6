import { spansOf } from '../document/cut.js';
import { activeRange } from '../document/defaults.js';
import { allSequences, findSequence, isCustomTrack, sectionsOfKind } from '../document/traverse.js';
import type { Section, SectionOf, Sequence, TimelineDocument, Track } from '../document/types.js';
import { type FrameRange, mergeRanges } from '../math/range.js';
import { snap } from '../math/ticks.js';
import { toOuterFrame } from '../math/time-mapping.js';
import type { Touched } from './command.js';
import type { SequencePlace } from './locate.js';

/** Every frame of a sequence. */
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

/** An edit shares the tracks that it leaves alone, so each is searched only once. */
const tracksThatLookBack = new WeakMap<Track, boolean>();

function looksBack(track: Track): boolean {
  if (isCustomTrack(track) || track.kind === 'keys') return false;
  const sections: readonly Readonly<Record<string, unknown>>[] = track.sections;
  const result =
    tracksThatLookBack.get(track) ?? sections.some(({ lag, keepWorld, blendIn }) => lag || keepWorld || blendIn);
  tracksThatLookBack.set(track, result);
  return result;
}

/** Lag, `keepWorld` and camera blends read earlier frames. In a document with any, a change may reach every later one. */
export function withLaterFrames(document: TimelineDocument, touched: readonly Touched[]): readonly Touched[] {
  if (!allSequences(document).some(([, { tracks }]) => tracks.some(looksBack))) return touched;
  return touched.map((range) => ({ ...range, end: Number.POSITIVE_INFINITY }));
}

export function touchedByTrack(document: TimelineDocument, place: SequencePlace, track: Track): Touched[] {
  return isCustomTrack(track)
    ? wholeOf(place)
    : track.sections.map((section) => touchedBySection(document, place, section));
}

/** The frames of `owner` that a change to some frames of a sub-sequence may reach. In a loop, that is all of them. */
function outerRange(section: SectionOf<'subsequence'>, owner: Sequence, inner: FrameRange): FrameRange {
  const active = activeRange(section, owner);
  let { start, end } = active;
  if (!section.loop) {
    start = Math.max(active.start, Math.min(active.end, snap(toOuterFrame(section, inner.start))));
    end = Math.min(active.end, snap(toOuterFrame(section, inner.end)));
  }
  // A kept value outlasts the section.
  if (inner.end === Number.POSITIVE_INFINITY) end = inner.end;
  return { start, end };
}

/** The frames of the timeline on which an edit may show, through every instance of the sequences that it touched. */
export function rootRanges(document: TimelineDocument, touched: readonly Touched[]): FrameRange[] {
  const sequences = new Map(allSequences(document));
  const known = new Map<string | undefined, FrameRange[]>();
  const rangesIn = (id: string | undefined): FrameRange[] => {
    const sequence = sequences.get(id) as Sequence;
    const ranges: FrameRange[] = touched.filter((range) => range.sequence === id);
    for (const { section } of sectionsOfKind('subsequence', sequence)) {
      for (const inner of known.get(section.sequence) ?? rangesIn(section.sequence)) {
        ranges.push(outerRange(section, sequence, inner));
      }
    }
    const merged = mergeRanges(ranges);
    known.set(id, merged);
    return merged;
  };
  const inAction = rangesIn(undefined);
  const shown = spansOf(document).flatMap(({ start, end, shift, part }): FrameRange[] => {
    // A section may run on into a handle from anywhere in its shot.
    if (part !== 'own') return inAction.length > 0 ? [{ start, end }] : [];
    return inAction.map((range) => ({
      start: Math.max(start, range.start - shift),
      end: Math.min(end, range.end - shift),
    }));
  });
  return mergeRanges(shown);
}
