/** Tells whether a subject shows in a view, by looking at it along a grid of lines of sight. */
import { boxAt, unite } from '../../math/box.js';
import { multiplyMatrices } from '../../math/matrix.js';
import type { Vector3 } from '../../math/vector.js';
import { type Body, NO_TRANSFORM } from './body.js';
import type { Hit, RayCaster } from './ray-caster.js';
import { pointAlong } from './segment.js';
import type { Segment } from './surface.js';
import type { FrameBox, ViewFrame } from './view-frame.js';

export interface Subject {
  /** What there is to see of it. */
  readonly bodies: readonly Body[];
  /** The place that stands for it where no line of sight finds its bodies, if there is one. */
  readonly point: Vector3 | undefined;
}

/** It is a hit on what hides the subject, if something does. */
export type Sighting = 'seen' | 'out-of-frame' | Hit;

/** Each grid has this many lines a side. The next is tried unless at least `clearShare` of the subject shows. */
const GRIDS = [
  { side: 3, clearShare: 0.3 },
  { side: 12, clearShare: 0.05 },
];
/** A line of sight stops short by this share of its length, so that what the subject rests on does not hide it. */
const CLEARANCE = 1e-3;
/** The work of finding what one box covers, in the units of a `WorkBudget`. */
const COVER_WORK = 8;

function coverOf(bodies: readonly Body[], frame: ViewFrame, caster: RayCaster): FrameBox | undefined {
  let all: FrameBox | undefined;
  for (const { parts, world } of bodies) {
    caster.spend(COVER_WORK * parts.length);
    for (const { surface, matrix } of parts) {
      const own = frame.cover(surface.box, multiplyMatrices(world, matrix));
      if (own) all = unite(all, own);
    }
  }
  return all;
}

function gridOver({ min, max }: FrameBox, side: number, frame: ViewFrame): Segment[] {
  const placeOf = (axis: number, cell: number): number => min[axis] + ((max[axis] - min[axis]) * (cell + 0.5)) / side;
  return Array.from({ length: side * side }, (_, index) =>
    frame.sightLine(placeOf(0, index % side), placeOf(1, Math.floor(index / side)), max[2] * (1 + CLEARANCE)),
  );
}

function endAt(line: Segment, share: number): Segment {
  return { from: line.from, to: pointAlong(line, share * (1 - CLEARANCE)) };
}

/** A hit on the body that was hit most often. */
function commonestOf(hits: readonly Hit[]): Hit {
  const counts = new Map<Body, number>();
  for (const { body } of hits) counts.set(body, (counts.get(body) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return hits.find(({ body }) => counts.get(body) === most) as Hit;
}

function obstaclesWithin(cover: FrameBox, frame: ViewFrame, others: readonly Body[], caster: RayCaster): Body[] {
  const near = caster.within(others, frame.boxAround(cover));
  return near.map((body) => ({ ...body, parts: body.parts.filter(({ surface }) => surface.isOpaque) }));
}

function sightBodies(bodies: readonly Body[], frame: ViewFrame, others: readonly Body[], caster: RayCaster): Sighting {
  const cover = coverOf(bodies, frame, caster);
  if (!cover) return 'out-of-frame';
  const obstacles = obstaclesWithin(cover, frame, others, caster);
  let blocked: Hit[] = [];
  for (const { side, clearShare } of GRIDS) {
    const lines = gridOver(cover, side, frame).flatMap((line) => {
      const hit = caster.firstHit(bodies, line);
      return hit ? [endAt(line, hit.share)] : [];
    });
    blocked = lines.flatMap((line) => caster.firstHit(obstacles, line) ?? []);
    if (lines.length > 0 && 1 - blocked.length / lines.length >= clearShare) return 'seen';
  }
  if (blocked.length > 0) return commonestOf(blocked);
  // A thin subject can slip between all the lines. It shows if its box is clear of the frame's edges.
  const isClearOfEdges = [0, 1].every((axis) => cover.min[axis] > -1 && cover.max[axis] < 1);
  return isClearOfEdges ? 'seen' : 'out-of-frame';
}

function sightPoint(point: Vector3, frame: ViewFrame, others: readonly Body[], caster: RayCaster): Sighting {
  const cover = frame.cover(boxAt(point), NO_TRANSFORM);
  if (!cover) return 'out-of-frame';
  const line = endAt(frame.sightLine(...cover.min), 1);
  return caster.firstHit(obstaclesWithin(cover, frame, others, caster), line) ?? 'seen';
}

/** `others` are the bodies that may hide the subject. */
export function sight(
  { bodies, point }: Subject,
  frame: ViewFrame,
  others: readonly Body[],
  caster: RayCaster,
): Sighting {
  const ofBodies = sightBodies(bodies, frame, others, caster);
  return ofBodies === 'out-of-frame' && point ? sightPoint(point, frame, others, caster) : ofBodies;
}
