/** Works out the fields of a constraint from where things are in the world. */

import type { Projection } from '../../../core/math/aim.js';
import { compose, invert, type Matrix, rotationOf, transformPoint } from '../../../core/math/matrix.js';
import { conjugate, type Quaternion, RADIANS_PER_DEGREE, rotate } from '../../../core/math/quaternion.js';
import { ONE, subtract, type Vector3, ZERO } from '../../../core/math/vector.js';
import { roundValue, vectorOf } from './key-writing.js';

export interface WorldPose {
  readonly translation: Vector3;
  readonly rotation: Quaternion;
}

export const roundVector = (vector: Vector3): Vector3 => vectorOf((axis) => roundValue(vector[axis]));

/** The axes of a target, along which a `local` offset lies. */
export const axesOf = (world: Matrix): Matrix => compose(ZERO, rotationOf(world), ONE);

/** An offset along the world's axes, as one along a target's. */
export function toLocalOffset(targetWorld: Matrix, offset: Vector3): Vector3 {
  return transformPoint(invert(axesOf(targetWorld)) as Matrix, offset);
}

/** Where a point is in a camera's frame, from -1 to 1 with y up. Undefined if it is not in the frame. */
export function screenOf(point: Vector3, camera: WorldPose, projection: Projection): [number, number] | undefined {
  const { fov, aspect, orthoHeight } = projection;
  const [x, y, z] = rotate(conjugate(camera.rotation), subtract(point, camera.translation));
  const halfHeight = orthoHeight === undefined ? -z * Math.tan((fov * RADIANS_PER_DEGREE) / 2) : orthoHeight / 2;
  const screen: [number, number] = [roundValue(x / halfHeight / aspect), roundValue(y / halfHeight)];
  return z < 0 && screen.every((part) => Math.abs(part) <= 1) ? screen : undefined;
}
