/** What each object of a scene draws, as boxes that can be tested against a view. */
import { type Rig, rigsOf } from '../assets/rigs.js';
import { isPrimitive } from '../document/traverse.js';
import type { SceneObject } from '../document/types.js';
import type { Box } from '../math/vector.js';
import type { Drawable } from './drawable.js';
import type { BoundsLookup } from './model-bounds.js';
import { rigDrawables } from './rig-drawables.js';

/** The primitives that do not fill a cube of one metre. */
const EXTENTS: Readonly<Partial<Record<SceneObject['kind'], Box>>> = {
  plane: { min: [-0.5, 0, -0.5], max: [0.5, 0, 0.5] },
  capsule: { min: [-0.5, -1, -0.5], max: [0.5, 1, 0.5] },
};
const UNIT_CUBE: Box = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };

export interface SceneDrawables {
  readonly drawables: readonly Drawable[];
  /**
   * The objects that a scene must list together or not at all. Without one of them, a node would go to another object,
   * or to another copy of the model.
   */
  readonly groups: readonly (readonly SceneObject[])[];
}

function membersOf({ whole, claims }: Rig): SceneObject[] {
  return whole ? [whole, ...claims.values()] : [...claims.values()];
}

/** `objects` are those of a `StaticScene`. */
export function drawablesOf(objects: readonly SceneObject[], boundsOf: BoundsLookup): SceneDrawables {
  const drawables: Drawable[] = [];
  const groups: SceneObject[][] = [];
  for (const object of objects) {
    if (!isPrimitive(object)) continue;
    const box = EXTENTS[object.kind] ?? UNIT_CUBE;
    const boxes = [{ placer: object, atRest: box, animated: box }];
    drawables.push({ owner: object, animator: undefined, boxes, needs: [object], isLit: !object.unlit });
  }
  for (const rig of rigsOf(objects)) {
    const bounds = boundsOf(rig.asset);
    const members = membersOf(rig);
    const ofRig = bounds
      ? rigDrawables(rig, bounds)
      : members.map(
          (owner): Drawable => ({ owner, animator: undefined, boxes: undefined, needs: members, isLit: true }),
        );
    for (const drawable of ofRig) drawables.push(drawable);
    // With no whole and no skin, each object draws its own node and affects no other.
    const isSeparable = !rig.whole && bounds?.isSkinned === false;
    if (!isSeparable) groups.push(members);
  }
  return { drawables, groups };
}
