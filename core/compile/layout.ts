import { checkSectionRange } from '../document/normalize-track.js';
import { pathTo, sequencePath } from '../document/path.js';
import { readValue } from '../document/read-value.js';
import { customTrackSchema } from '../document/schema.js';
import { isCustomTrack } from '../document/traverse.js';
import type { CustomTrack, Section, Sequence } from '../document/types.js';
import { IntervalIndex } from './interval-index.js';
import { Placement, type TrackHeader } from './placement.js';
import type { AnyTrackKind } from './track-kind.js';

export type Kinds = ReadonlyMap<string, AnyTrackKind>;

/** The sections of one sequence. They do not depend on what plays it, or on the content of what it plays. */
export interface Layout {
  readonly source: Sequence;
  /** Its sections, in document order. */
  readonly placements: readonly Placement[];
  readonly index: IntervalIndex;
}

interface TrackContent extends TrackHeader {
  readonly sections: readonly Section[];
}

/** A document stores a user's own track unchecked, so it is checked here, where its kind is known. */
const checkedTracks = new WeakMap<CustomTrack, Omit<TrackContent, 'id'> & { id?: string }>();

function readCustomTrack(track: CustomTrack, path: string, index: number): TrackContent {
  const content = checkedTracks.get(track) ?? readValue(customTrackSchema, track, path);
  for (const [i, section] of content.sections.entries()) checkSectionRange(section, () => pathTo(path, 'sections', i));
  checkedTracks.set(track, content);
  return { ...content, id: content.id ?? `~x${index}` };
}

/** Looks up the placements of an earlier layout by their sections. Most are asked for in their old order. */
function placementFinder({ placements }: Layout): (section: Section) => Placement | undefined {
  let next = 0;
  let indexOf: Map<Section, number> | undefined;
  let misses = 0;
  return (section) => {
    let index = placements[next]?.source === section ? next : -1;
    if (index < 0 && placements[next + 1]?.source === section) index = next + 1;
    // A lone miss is a section that was edited, and needs no search.
    if (index < 0 && misses++ > 0) {
      indexOf ??= new Map(placements.map(({ source }, i) => [source, i]));
      index = indexOf.get(section) ?? -1;
    }
    // One that has moved ahead of others now wins different ties, so it counts as new.
    if (index < next) return undefined;
    next = index + 1;
    return placements[index];
  };
}

/** Lays out a sequence. It reuses each placement of `previous` that is unchanged and still in order. */
export function layOut(source: Sequence, id: string | undefined, kinds: Kinds, previous?: Layout): Layout {
  if (previous?.source.tracks === source.tracks && previous.source.frameCount === source.frameCount) return previous;
  const find = previous && placementFinder(previous);
  const placements: Placement[] = [];
  source.tracks.forEach((track, trackIndex) => {
    const kind = kinds.get(track.kind);
    if (!kind) return;
    const content = isCustomTrack(track)
      ? readCustomTrack(track, pathTo(sequencePath(id), 'tracks', trackIndex), trackIndex)
      : (track as TrackContent);
    content.sections.forEach((section, index) => {
      if (content.muted || section.muted) return;
      const old = find?.(section);
      const fallbackId = section.id ?? `${content.id}.${index}`;
      placements.push(
        old?.fits(kind, content, source) ? old : new Placement(kind, section, track, content, source, fallbackId),
      );
    });
  });
  const old = previous?.placements;
  const isSameTiming =
    old?.length === placements.length &&
    placements.every(
      (placement, i) => placement === old[i] || (placement.start === old[i].start && placement.end === old[i].end),
    );
  return { source, placements, index: isSameTiming && previous ? previous.index : new IntervalIndex(placements) };
}
