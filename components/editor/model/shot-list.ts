/** The shots that the strip shows. */
import { allSequences } from '../../../core/document/traverse.js';
import type { TimelineDocument, Track } from '../../../core/document/types.js';
import { cutListOf, type ListedShot, startsOf } from '../../../core/edit/cut-list.js';
import { type Takes, takesOf } from '../../../core/edit/takes.js';
import type { FrameRange } from '../../../core/math/range.js';

/** `start` and `end` are frames of the timeline. */
export interface StripShot extends ListedShot, FrameRange {
  readonly index: number;
  readonly label: string;
  /** Undefined unless it has more than one. */
  readonly takes: Takes | undefined;
}

function shotTracks(document: TimelineDocument): Track[] {
  const tracks = allSequences(document).flatMap(([, sequence]) => sequence.tracks);
  return tracks.filter(({ kind }) => kind === 'cameraCut' || kind === 'subsequence');
}

export function stripShotsOf(document: TimelineDocument): StripShot[] {
  const list = cutListOf(document);
  const starts = startsOf(list);
  const hasTakes = shotTracks(document).some(({ sections }) => (sections as object[]).some((each) => 'takes' in each));
  return list.map((shot, index) => {
    const takes = hasTakes ? takesOf(document, shot) : undefined;
    const label = shot.name ?? shot.camera ?? `Shot ${index + 1}`;
    const place = { index, start: starts[index], end: starts[index + 1] };
    return { ...shot, ...place, label, takes: takes && takes.ids.length > 1 ? takes : undefined };
  });
}

export function shotAt(shots: readonly StripShot[], frame: number): StripShot {
  return shots.findLast(({ start }) => start <= frame) ?? shots[0];
}

/** Listing shots compiles the action, so this does it again only after an edit that could change them. */
export class ShotListCache {
  private inputs: readonly unknown[] = [];
  private shots: readonly StripShot[] = [];

  /** It is empty if the document has no cut, and nothing in it makes shots. */
  of(document: TimelineDocument): readonly StripShot[] {
    const tracks = shotTracks(document);
    if (tracks.length === 0 && !document.cut) return [];
    const cameras = document.objects.filter(({ kind }) => kind === 'camera').map(({ id }) => id);
    const lengths = allSequences(document).flatMap(([, { name, frameCount }]) => [name, frameCount]);
    const inputs = [document.cut, ...tracks, ...cameras, ...lengths];
    if (inputs.length !== this.inputs.length || inputs.some((input, i) => input !== this.inputs[i])) {
      this.shots = stripShotsOf(document);
      this.inputs = inputs;
    }
    return this.shots;
  }
}
