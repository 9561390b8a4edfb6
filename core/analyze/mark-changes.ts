/** Words the changes to markers, and to what is muted. */
import { allSequences, isCustomTrack } from '../document/traverse.js';
import type { Marker, Section, TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import { frameNumber } from '../math/frame-number.js';
import type { AlignedRange } from './alignment.js';
import { counterpartOf } from './counterpart.js';
import type { Change } from './static-changes.js';

/** A marker that has only moved along with its picture has not changed. */
export function markerChanges(
  base: TimelineDocument,
  next: TimelineDocument,
  aligned: readonly AlignedRange[],
): Change[] {
  const unmatched = new Set(base.markers);
  const claim = (isMatch: (old: Marker) => boolean): Marker | undefined => {
    const old = [...unmatched].find(isMatch);
    if (old) unmatched.delete(old);
    return old;
  };
  const changeOf = ({ frame, name }: Marker, words: string): Change => {
    const start = Math.max(0, Math.min(Math.floor(frame), next.frameCount - 1));
    const subject = name ? `The marker ${quote(name)}` : 'A marker';
    return { start, end: start + 1, property: 'markers', message: `${subject} ${words}` };
  };
  const changes = (next.markers ?? []).flatMap((marker): Change[] => {
    const { frame, isHeld } = counterpartOf(aligned, marker.frame);
    const number = frameNumber(marker.frame, next);
    const unmoved = claim((old) => old.name === marker.name && old.frame === (isHeld ? marker.frame : frame));
    if (unmoved) return unmoved.color === marker.color ? [] : [changeOf(marker, 'has another colour')];
    const moved = claim((old) => old.name === marker.name);
    return [changeOf(marker, moved ? `has moved to frame ${number}` : `is new on frame ${number}`)];
  });
  return [...changes, ...[...unmatched].map((marker) => changeOf(marker, 'has been removed'))];
}

/** Each track and section by its place, with its name for people. */
function mutablesOf(document: TimelineDocument): Map<string, { label: string; isMuted: boolean }> {
  const names = new Map(document.objects.map(({ id, name }) => [id, name ?? id]));
  const mutables = new Map<string, { label: string; isMuted: boolean }>();
  for (const [id, { tracks }] of allSequences(document)) {
    for (const track of tracks) {
      if (isCustomTrack(track)) continue;
      const owner = 'object' in track ? ` of ${names.get(track.object) ?? track.object}` : '';
      const label = `${track.name ? `track ${quote(track.name)}` : `${track.kind} track`}${owner}`;
      const key = JSON.stringify([id, track.id, track.kind, owner]);
      mutables.set(key, { label: `The ${label}`, isMuted: track.muted === true });
      for (const { id: sectionId, name, muted } of track.sections as readonly Section[]) {
        const section = name ? `The section ${quote(name)}` : 'A section';
        mutables.set(`${key} ${sectionId}`, { label: `${section} of the ${label}`, isMuted: muted === true });
      }
    }
  }
  return mutables;
}

export function muteChanges(base: TimelineDocument, next: TimelineDocument): Change[] {
  const before = mutablesOf(base);
  return [...mutablesOf(next)].flatMap(([key, { label, isMuted }]) => {
    if (before.get(key)?.isMuted !== !isMuted) return [];
    const message = `${label} is ${isMuted ? 'muted' : 'no longer muted'}`;
    return [{ start: 0, end: next.frameCount, property: 'muted', message }];
  });
}
