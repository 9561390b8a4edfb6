/** An object as its keys alone place it. Keys are written from these values, so no constraint is baked into them. */
import type { ObjectState, State } from '../../../core/evaluate/state.js';
import type { Matrix } from '../../../core/math/matrix.js';
import { WORLD } from '../../../core/math/space.js';

/** The state with the transform that its keys gave it. `world` is still where the object shows. */
export function keyedState(state: ObjectState): ObjectState {
  if (!state.keyed) return state;
  const { translation, rotation, scale } = state.keyed;
  return { ...state, translation, rotation, scale };
}

/** The matrix from the space of an object's keys to the world. */
export function keySpaceOf({ objects }: State, id: string): Matrix {
  const { keyed, parent } = objects[id];
  return keyed?.space ?? (parent === null ? WORLD.matrix : objects[parent].world);
}
