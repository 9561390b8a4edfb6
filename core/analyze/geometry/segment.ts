import { type Matrix, transformPoint } from '../../math/matrix.js';
import type { Box, Vector3 } from '../../math/vector.js';
import type { Segment } from './surface.js';

export function pointAlong({ from, to }: Segment, share: number): Vector3 {
  const along = (axis: number): number => from[axis] + (to[axis] - from[axis]) * share;
  return [along(0), along(1), along(2)];
}

export function transformSegment(matrix: Matrix, { from, to }: Segment): Segment {
  return { from: transformPoint(matrix, from), to: transformPoint(matrix, to) };
}

/** How far along a segment it enters and leaves a box, from 0 to 1. It is undefined if the segment misses the box. */
export function clipToBox({ from, to }: Segment, { min, max }: Box): [enter: number, leave: number] | undefined {
  let enter = 0;
  let leave = 1;
  for (let axis = 0; axis < 3; axis++) {
    const step = to[axis] - from[axis];
    if (step === 0) {
      if (from[axis] < min[axis] || from[axis] > max[axis]) return undefined;
      continue;
    }
    const atMin = (min[axis] - from[axis]) / step;
    const atMax = (max[axis] - from[axis]) / step;
    enter = Math.max(enter, Math.min(atMin, atMax));
    leave = Math.min(leave, Math.max(atMin, atMax));
    if (!(enter <= leave)) return undefined;
  }
  return [enter, leave];
}

export function boxesOverlap(a: Box, b: Box): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] || a.max[axis] < b.min[axis]) return false;
  }
  return true;
}
