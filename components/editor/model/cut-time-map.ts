/** Converts between the frames of a timeline that has been cut and those of its action. */

import { type PlacedShot, placeShots, spansOf } from '../../../core/document/cut.js';
import type { TimelineDocument } from '../../../core/document/types.js';
import { type FrameRange, mergeRanges, rangeAt } from '../../../core/math/range.js';
import { clamp } from '../../../core/math/vector.js';
import { cleanFrame, holdsFrame, type LocalTime, type TimeMap } from './time-map.js';

/** The frames of the action that a shot shows. */
export function windowOf(shot: PlacedShot): FrameRange {
  return { start: shot.in, end: shot.in + shot.end - shot.start };
}

const nearestIn = ({ start, end }: FrameRange, frame: number): number =>
  start <= frame && frame < end ? frame : clamp(frame, start, end - 1);

export function cutTimeMap(document: TimelineDocument): TimeMap {
  const shots = placeShots(document);
  const handles = spansOf(document)
    .filter(({ part }) => part !== 'own')
    .map(({ start, end, shift, shot }) => {
      return { start: start + shift, end: end + shift, anchor: nearestIn(shot.own, start + shift) };
    });
  return {
    played: mergeRanges(shots.map(windowOf)),
    handles,

    toLocal(rootFrame): LocalTime {
      const shot = rangeAt(shots, rootFrame);
      const frame = cleanFrame(rootFrame - shot.start + shot.in);
      return { frame, isPlayed: true, ...(!holdsFrame(shot.own, frame) && { anchor: nearestIn(shot.own, frame) }) };
    },

    toRoot(frame, near, isWanted): number {
      const current = rangeAt(shots, near);
      const [best] = shots
        .map((shot) => {
          const shown = nearestIn(windowOf(shot), frame);
          const rootFrame = shown - shot.in + shot.start;
          return { shot, rootFrame, distance: Math.abs(shown - frame), fits: isWanted?.(rootFrame) ?? true };
        })
        .sort(
          (a, b) =>
            a.distance - b.distance ||
            Number(b.fits) - Number(a.fits) ||
            Number(b.shot === current) - Number(a.shot === current) ||
            Number(holdsFrame(b.shot.own, frame)) - Number(holdsFrame(a.shot.own, frame)),
        );
      return best.rootFrame;
    },
  };
}

/** The parts of the action that a range of the timeline shows. */
export function actionRanges(document: TimelineDocument, range: FrameRange): FrameRange[] {
  if (!document.cut) return [range];
  return placeShots(document)
    .filter(({ start, end }) => start < range.end && end > range.start)
    .map(({ start, end, in: first }) => ({
      start: Math.max(start, range.start) - start + first,
      end: Math.min(end, range.end) - start + first,
    }));
}
