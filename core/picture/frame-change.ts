/**
 * Whether a frame has changed. The scripter and the stage compare a frame with the one before, exactly. The diff
 * compares it with the same frame of another version, within a tolerance.
 */
import { DRAWN_PROPERTIES, VIEW_PROPERTIES } from './shown-properties.js';
import type { DrawState, FrameChange, View } from './types.js';

function isSameValue(a: unknown, b: unknown, tolerance: number): boolean {
  return a === b || (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= tolerance);
}

export function areSameNumbers(a: readonly number[], b: readonly number[], tolerance = 0): boolean {
  return a.length === b.length && a.every((value, index) => isSameValue(value, b[index], tolerance));
}

/** Whether an object is drawn the same in two states. An object that has had no state yet counts as changed. */
export function isSameDrawState(a: DrawState | undefined, b: DrawState, tolerance = 0): boolean {
  return (
    a?.shown === b.shown &&
    DRAWN_PROPERTIES.every((name) => isSameValue(a[name], b[name], tolerance)) &&
    areSameNumbers(a.world, b.world, tolerance) &&
    JSON.stringify(a.clips) === JSON.stringify(b.clips)
  );
}

/** Whether two views show the same picture. A quaternion and its negation are the same rotation. */
export function isSameView(a: View | undefined, b: View, tolerance = 0): boolean {
  if (!a) return false;
  const negated = b.rotation.map((part) => -part);
  return (
    areSameNumbers(a.translation, b.translation, tolerance) &&
    (areSameNumbers(a.rotation, b.rotation, tolerance) || areSameNumbers(a.rotation, negated, tolerance)) &&
    VIEW_PROPERTIES.every((name) => isSameValue(a[name], b[name], tolerance)) &&
    isSameValue(a.near, b.near, tolerance) &&
    isSameValue(a.far, b.far, tolerance) &&
    isSameValue(a.orthoHeight, b.orthoHeight, tolerance)
  );
}

/** Whether the stage must draw a frame of a script again. */
export function changesScene({ drawStates, view }: FrameChange): boolean {
  return drawStates !== undefined || view !== undefined;
}

/** Whether a frame of a script has other pixels than the one before, in the scene or in what is drawn over it. */
export function changesPixels(change: FrameChange): boolean {
  return changesScene(change) || change.overlay !== undefined || change.burnIn !== undefined;
}
