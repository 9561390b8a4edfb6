/** The surfaces of the primitives. Every solid one is convex, so one search serves them all. */
import type { PrimitiveObject } from '../../document/types.js';
import type { Box, Vector3 } from '../../math/vector.js';
import { clipToBox, pointAlong } from './segment.js';
import type { Segment, Surface } from './surface.js';

/** A convex function that is negative inside a solid, and positive outside it. */
type Outside = (point: Vector3) => number;

const SEARCH_STEPS = 30;
/** A point that is less deep than this is on the surface, and not inside. */
const SKIN_DEPTH = 1e-6;

const UNIT_CUBE: Box = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };
const SQUARE: Box = { min: [-0.5, 0, -0.5], max: [0.5, 0, 0.5] };

/** Finds a place between `enter` and `leave` where a segment is inside, by closing in on its deepest point. */
function findInside(depthAt: (share: number) => number, enter: number, leave: number): number | undefined {
  let low = enter;
  let high = leave;
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const left = low + (high - low) / 3;
    const right = high - (high - low) / 3;
    const leftDepth = depthAt(left);
    if (leftDepth > SKIN_DEPTH) return left;
    if (leftDepth > depthAt(right)) high = right;
    else low = left;
  }
  return undefined;
}

function entryOf(segment: Segment, box: Box, outside: Outside): number | undefined {
  const span = clipToBox(segment, box);
  if (!span) return undefined;
  const depthAt = (share: number): number => -outside(pointAlong(segment, share));
  let inside = findInside(depthAt, ...span);
  if (inside === undefined) return undefined;
  let [before] = span;
  for (let step = 0; step < SEARCH_STEPS / 2; step++) {
    const middle: number = (before + inside) / 2;
    if (depthAt(middle) > 0) inside = middle;
    else before = middle;
  }
  return before;
}

/** A solid is not drawn from inside, and a segment that starts there has no face to enter by. */
function solid(outside: Outside, box = UNIT_CUBE): Surface {
  const contains = (point: Vector3): boolean => outside(point) < -SKIN_DEPTH;
  const hit = (segment: Segment): number | undefined =>
    contains(segment.from) ? undefined : entryOf(segment, box, outside);
  return { box, isOpaque: true, setUpWork: 0, contains, hit };
}

/** A segment that lies in the plane does not hit it. */
const plane: Surface = {
  box: SQUARE,
  isOpaque: true,
  setUpWork: 0,
  hit: (segment) => (segment.from[1] === segment.to[1] ? undefined : clipToBox(segment, SQUARE)?.[0]),
};

export const SHAPE_SURFACES: Readonly<Record<PrimitiveObject['kind'], Surface>> = {
  plane,
  box: solid(([x, y, z]) => Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) - 0.5),
  sphere: solid(([x, y, z]) => Math.hypot(x, y, z) - 0.5),
  cylinder: solid(([x, y, z]) => Math.max(Math.hypot(x, z), Math.abs(y)) - 0.5),
  cone: solid(([x, y, z]) => Math.max(Math.hypot(x, z) - (0.5 - y) / 2, -0.5 - y)),
  capsule: solid(([x, y, z]) => Math.hypot(x, Math.max(0, Math.abs(y) - 0.5), z) - 0.5, {
    min: [-0.5, -1, -0.5],
    max: [0.5, 1, 0.5],
  }),
};
