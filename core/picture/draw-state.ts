import type { SceneObject } from '../document/types.js';
import type { ObjectState } from '../evaluate/state.js';
import { DRAWN_PROPERTIES, pick } from './shown-properties.js';
import type { DrawState } from './types.js';

export const HIDDEN: DrawState = { world: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], shown: false };

/** The part of an object's state that a stage needs to draw it. */
export function drawStateOf({ kind }: SceneObject, state: ObjectState): DrawState {
  const { world, shown, clips } = state;
  // An atmosphere is everywhere, so its place must not make a frame differ.
  if (shown && kind === 'atmosphere') return { ...HIDDEN, shown, ...pick(state, DRAWN_PROPERTIES) };
  if (shown) return { world, shown, ...pick(state, DRAWN_PROPERTIES), clips };
  // A hidden node of a model may still be a joint of one that shows.
  return kind === 'model' ? { world, shown } : HIDDEN;
}
