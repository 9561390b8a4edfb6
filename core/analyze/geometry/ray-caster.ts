import { transformBox } from '../../math/box.js';
import type { Box } from '../../math/vector.js';
import type { Body, Part } from './body.js';
import { boxesOverlap, clipToBox, transformSegment } from './segment.js';
import type { Faces, Segment, Surface } from './surface.js';

export interface Hit {
  readonly body: Body;
  readonly part: Part;
  /** How far along the segment it is, from 0 to 1. */
  readonly share: number;
}

/** These are in the units of a `WorkBudget`. */
const BOX_TEST_WORK = 0.05;
const SURFACE_TEST_WORK = 5;

/** Casts segments at bodies, and counts the work. */
export class RayCaster {
  private readonly prepared = new Set<Surface>();

  /** `spend` is told of work before it is done, and may stop it by throwing. */
  constructor(readonly spend: (units: number) => void) {}

  /** The bodies that reach into a box of the world, each with only those of its parts that do. */
  within(bodies: readonly Body[], box: Box): Body[] {
    this.spend(BOX_TEST_WORK * bodies.length);
    return bodies
      .filter(({ worldBox }) => boxesOverlap(worldBox, box))
      .map((body) => {
        this.spend(BOX_TEST_WORK * body.parts.length);
        const localBox = transformBox(box, body.toLocal);
        return { ...body, parts: body.parts.filter((part) => boxesOverlap(part.box, localBox)) };
      });
  }

  /** The nearest of the drawn faces that a segment in the world hits. */
  firstHit(bodies: readonly Body[], segment: Segment): Hit | undefined {
    this.spend(BOX_TEST_WORK * bodies.length);
    let first: Hit | undefined;
    for (const body of bodies) {
      if (!clipToBox(segment, body.worldBox)) continue;
      const hit = this.firstLocalHit(body, transformSegment(body.toLocal, segment), 'drawn');
      if (hit && hit.share < (first?.share ?? Infinity)) first = hit;
    }
    return first;
  }

  /** `segment` is in the body's own space. */
  firstLocalHit(body: Body, segment: Segment, faces: Faces): Hit | undefined {
    this.spend(1 + BOX_TEST_WORK * body.parts.length);
    let first: Hit | undefined;
    for (const part of body.parts) {
      const span = clipToBox(segment, part.box);
      if (!span || span[0] > (first?.share ?? Infinity) || !part.toSurface) continue;
      const { surface } = part;
      this.spend(SURFACE_TEST_WORK + (this.prepared.has(surface) ? 0 : surface.setUpWork));
      this.prepared.add(surface);
      const share = surface.hit(transformSegment(part.toSurface, segment), faces);
      if (share !== undefined && share < (first?.share ?? Infinity)) first = { body, part, share };
    }
    return first;
  }
}
