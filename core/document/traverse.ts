import { PRIMITIVE_KINDS } from '../tables/object-kinds.js';
import { pathTo, sequencePath } from './path.js';
import type {
  BuiltInTrack,
  ChannelName,
  Channels,
  CustomTrack,
  Key,
  PrimitiveObject,
  SceneObject,
  SectionOf,
  Sequence,
  TimelineDocument,
  Track,
  TrackOf,
} from './types.js';

export function isCustomTrack(track: Track): track is CustomTrack {
  return track.kind.startsWith('x-');
}

/** The sequence with this id, or the root for undefined. */
export function findSequence(document: TimelineDocument, id: string | undefined): Sequence | undefined {
  if (id === undefined) return document;
  return Object.hasOwn(document.sequences, id) ? document.sequences[id] : undefined;
}

/** Every sequence with its id, the root first. */
export function allSequences(document: TimelineDocument): [string | undefined, Sequence][] {
  return [[undefined, document], ...Object.entries(document.sequences)];
}

export interface FoundSection<Kind extends BuiltInTrack['kind']> {
  readonly track: TrackOf<Kind>;
  readonly section: SectionOf<Kind>;
  /** Builds the section's path; only an error needs it. */
  readonly path: () => string;
}

/** The sections of one kind in a sequence, in document order. */
export function sectionsOfKind<Kind extends BuiltInTrack['kind']>(
  kind: Kind,
  sequence: Sequence,
  sequenceId?: string,
): FoundSection<Kind>[] {
  const found: FoundSection<Kind>[] = [];
  sequence.tracks.forEach((candidate, trackIndex) => {
    if (candidate.kind !== kind) return;
    const track = candidate as TrackOf<Kind>;
    (track.sections as readonly SectionOf<Kind>[]).forEach((section, index) => {
      found.push({
        track,
        section,
        path: () => pathTo(sequencePath(sequenceId), 'tracks', trackIndex, 'sections', index),
      });
    });
  });
  return found;
}

/** The channels that a section has, without the user's own `x-` fields. */
export function channelEntries(channels: Channels): [ChannelName, readonly Key[]][] {
  return Object.entries(channels).filter(([name]) => !name.startsWith('x-')) as [ChannelName, readonly Key[]][];
}

export function cameraIds({ objects }: TimelineDocument): string[] {
  return objects.filter(({ kind }) => kind === 'camera').map(({ id }) => id);
}

export function isPrimitive(object: SceneObject): object is PrimitiveObject {
  return PRIMITIVE_KINDS.some((kind) => kind === object.kind);
}

/** The sections of one kind that play: those that are not muted, on tracks that are not. */
export function playingSections<Kind extends BuiltInTrack['kind']>(
  kind: Kind,
  sequence: Sequence,
  sequenceId?: string,
): FoundSection<Kind>[] {
  return sectionsOfKind(kind, sequence, sequenceId).filter(({ track, section }) => !track.muted && !section.muted);
}
