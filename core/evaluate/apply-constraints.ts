/** What each kind of constraint does to one object, in the world's space. */

import { aimUpright, directionOnScreen, faceAlong, type Projection } from '../math/aim.js';
import { fromEuler } from '../math/euler.js';
import { noiseAt } from '../math/noise.js';
import { multiply, type Quaternion, rotate } from '../math/quaternion.js';
import { add, length, subtract, type Vector3 } from '../math/vector.js';
import { blendNumbers, blendRotations, type Goal } from './blend-goals.js';
import type { ShakeConstraint, TargetConstraint } from './constraint.js';
import type { ActiveConstraint } from './frame-reader.js';

export interface WorldPose {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

/** The point in the world that a constraint works from. */
export interface TargetPoint extends Goal<Vector3> {
  readonly constraint: TargetConstraint;
}

/** How an object aims: a camera through its frame, a light along −Z, and any other along +Z. */
export type Aiming = Projection | 'light' | 'other';

/** A point nearer than this gives no direction, in metres. */
const LEAST_AIM_DISTANCE = 1e-9;

function aimAlong(direction: Vector3, screen: TargetConstraint['screen'], aiming: Aiming): Quaternion {
  if (aiming === 'other') return faceAlong(direction);
  return aimUpright(aiming === 'light' ? [0, 0, -1] : directionOnScreen(screen, aiming, length(direction)), direction);
}

export function applyFollow(position: Vector3, points: readonly TargetPoint[]): Vector3 {
  return blendNumbers(position, points);
}

export function applyLookAt(
  { position, rotation }: WorldPose,
  points: readonly TargetPoint[],
  aiming: Aiming,
): Quaternion {
  const goals = points.flatMap(({ value, weight, bias, constraint }): Goal<Quaternion>[] => {
    const direction = subtract(value, position);
    if (length(direction) < LEAST_AIM_DISTANCE) return [];
    return [{ value: aimAlong(direction, constraint.screen, aiming), weight, bias }];
  });
  return blendRotations(rotation, goals);
}

export function applyShake(
  { position, rotation }: WorldPose,
  { constraint, weight, seconds }: ActiveConstraint,
): WorldPose {
  const shake = constraint as ShakeConstraint;
  const noiseOf = (amplitudes: Vector3, firstChannel: number): Vector3 => {
    const [x, y, z] = amplitudes.map(
      (amplitude, axis) => weight * amplitude * noiseAt(shake.seed, firstChannel + axis, seconds * shake.frequencyHz),
    );
    return [x, y, z];
  };
  return {
    position: add(position, rotate(rotation, noiseOf(shake.translation, 0))),
    rotation: multiply(rotation, fromEuler(noiseOf(shake.rotation, 3), 'ZXY')),
  };
}
