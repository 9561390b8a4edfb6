/** Finds the surfaces that a view passes through, and the solids that it is in. */
import { transformPoint } from '../math/matrix.js';
import { length, subtract, type Vector3 } from '../math/vector.js';
import type { Body, Part } from './geometry/body.js';
import type { RayCaster } from './geometry/ray-caster.js';

export interface WallContact {
  readonly body: Body;
  readonly part: Part;
  /** Whether the view has been inside since it was last placed, and so has not been seen to pass a surface. */
  readonly isInside: boolean;
}

/** A step that is shorter than this, in a body's own space, is rounding. */
const LEAST_STEP = 1e-9;

export class WallWatch {
  /** Where the view was on the frame before, in the space of each body. A moving wall thus counts as a still one does. */
  private places = new Map<string, Vector3>();

  constructor(private readonly caster: RayCaster) {}

  /** Forgets where the view was, as at a cut. */
  reset(): void {
    this.places.clear();
  }

  /** Moves the view on by a frame. */
  step(position: Vector3, bodies: ReadonlyMap<string, Body>): WallContact[] {
    const places = new Map<string, Vector3>();
    const contacts: WallContact[] = [];
    this.caster.spend(bodies.size);
    for (const body of bodies.values()) {
      const to = transformPoint(body.toLocal, position);
      places.set(body.id, to);
      const from = this.places.get(body.id);
      const hasMoved = from && length(subtract(to, from)) > LEAST_STEP;
      const hit = hasMoved ? this.caster.firstLocalHit(body, { from, to }, 'all') : undefined;
      // Only a primitive is a solid, and it has one part, which is in the body's own space.
      const [part] = body.parts;
      if (hit) contacts.push({ body, part: hit.part, isInside: false });
      else if (part.surface.contains?.(to)) contacts.push({ body, part, isInside: true });
    }
    this.places = places;
    return contacts;
  }
}
