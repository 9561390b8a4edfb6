/** When two tracks, two sections or two objects are the same one. */

import { DEFAULT_LANGUAGE } from '../../document/defaults.js';
import { isCustomTrack } from '../../document/traverse.js';
import type { BuiltInTrack, SceneObject, Section, Track } from '../../document/types.js';
import { trackKindRow } from '../../tables/track-kinds.js';
import { contentKey, isChosenId, isPositionalId, sharedValues, withoutGeneratedIds } from './content.js';
import type { Fields } from './fields.js';
import { byKey, byLikeness, type Identity, type Matcher } from './matching.js';

const objectById = byKey<SceneObject>(({ id }) => id);

export const OBJECT_IDENTITY: Identity<SceneObject> = { toBase: [objectById], added: [objectById] };

const sameContent = byKey<object>((item) => contentKey(withoutGeneratedIds(item)));

/** Two tracks with the same role drive the same thing in the same way, or hold subtitles in the same language. */
function roleOf(track: Track): string {
  const driven = track.kind === 'subtitle' ? (track.language ?? DEFAULT_LANGUAGE) : (track as Fields).object;
  return contentKey([track.kind, driven, isChosenId(track.id) ? track.id : null]);
}

const trackById = byKey<Track>(({ id, kind }) => (isPositionalId(id) ? undefined : `${kind} ${id}`));
const alikeTracks = byLikeness<Track>((a, b) => (roleOf(a) === roleOf(b) ? sharedValues(a, b) : 0));

/**
 * Two people who each set an object's first key mean one track. Two tracks would blend, and neither would look right.
 */
const addedTrackByRole = byKey<Track>((track) =>
  isCustomTrack(track) || trackKindRow(track.kind).sectionsAddUp ? undefined : contentKey([roleOf(track), track.name]),
);

export const TRACK_IDENTITY: Identity<Track> = {
  toBase: [trackById, sameContent, alikeTracks],
  added: [sameContent, addedTrackByRole],
};

const hasNoChosenId = ({ id }: Section): boolean => !isChosenId(id);
const sectionById = byKey<Section>(({ id }) => (isPositionalId(id) ? undefined : id));
const alikeSections = byLikeness<Section>((a, b) => (hasNoChosenId(a) && hasNoChosenId(b) ? sharedValues(a, b) : 0));

/** Where one section with a positional id has gone and one has come, it has been edited beyond recognition. */
const lastSection: Matcher<Section> = (first, second) => {
  const isLast = first.length === 1 && second.length === 1;
  return isLast && isPositionalId(first[0].id) && isPositionalId(second[0].id) ? [[0, 0]] : [];
};

/**
 * Sections that two people add on the same frame of a track compete, so they are merged as one, unless their kind adds
 * up.
 */
export function sectionIdentity(kind: BuiltInTrack['kind']): Identity<Section> {
  const sameStart = byKey<Section>(({ start = 0, blend = 'absolute' }) => `${start} ${blend}`);
  return {
    toBase: [sectionById, sameContent, alikeSections, lastSection],
    added: trackKindRow(kind).sectionsAddUp ? [sameContent] : [sameContent, sameStart],
  };
}
