/** Spaces within spaces, each with the directions of its axes kept apart from their lengths. */
import { compose, invert, type Matrix, multiplyMatrices, rotationOf, type Transform } from './matrix.js';
import { IDENTITY, type Quaternion } from './quaternion.js';
import { ONE, type Vector3, ZERO } from './vector.js';

export interface Space {
  /** From this space to the one around it. */
  readonly matrix: Matrix;
  /** The same transform with only the signs of its scales, so that a zero or an uneven scale bends no direction. */
  readonly axes: Matrix;
}

const signOf = (scale: number): number => (scale < 0 ? -1 : 1);
const matrixOfTurn = (rotation: Quaternion): Matrix => compose(ZERO, rotation, ONE);

export function spaceOf({ translation, rotation, scale }: Transform): Space {
  const signs: Vector3 = [signOf(scale[0]), signOf(scale[1]), signOf(scale[2])];
  return { matrix: compose(translation, rotation, scale), axes: compose(ZERO, rotation, signs) };
}

export const WORLD: Space = spaceOf({ translation: ZERO, rotation: IDENTITY, scale: ONE });

/** `inner`, which is given within `outer`, as it lies in the space around `outer`. */
export function nest(outer: Space, inner: Space): Space {
  if (outer === WORLD) return inner;
  if (inner === WORLD) return outer;
  return { matrix: multiplyMatrices(outer.matrix, inner.matrix), axes: multiplyMatrices(outer.axes, inner.axes) };
}

/** It is undefined for a space that a scale of zero has flattened. */
export function inverseOf(space: Space): Space | undefined {
  if (space === WORLD) return WORLD;
  const matrix = invert(space.matrix);
  return matrix && { matrix, axes: invert(space.axes) as Matrix };
}

/** A rotation within a space, as a rotation in the world. In a mirrored space, it keeps the Y and Z axes. */
export function toWorldRotation(space: Space, local: Quaternion): Quaternion {
  return space === WORLD ? local : rotationOf(multiplyMatrices(space.axes, matrixOfTurn(local)));
}

/** The inverse of `toWorldRotation`. */
export function toLocalRotation(space: Space, world: Quaternion): Quaternion {
  return space === WORLD ? world : rotationOf(multiplyMatrices(invert(space.axes) as Matrix, matrixOfTurn(world)));
}
