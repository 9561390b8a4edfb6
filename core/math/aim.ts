/** The upright rotations that aim an object at a point. */
import { lookAlong, multiply, type Quaternion, RADIANS_PER_DEGREE, rotate } from './quaternion.js';
import { clamp, length, times, type Vector3 } from './vector.js';

/** What a camera's frame spans. */
export interface Projection {
  readonly fov: number;
  readonly aspect: number;
  readonly orthoHeight: number | undefined;
}

/** The direction, in a camera's own space, of a point that is `distance` away and appears at `screen`. */
export function directionOnScreen(
  [x, y]: readonly [number, number],
  { fov, aspect, orthoHeight }: Projection,
  distance: number,
): Vector3 {
  if (orthoHeight === undefined) {
    const slope = Math.tan((fov * RADIANS_PER_DEGREE) / 2);
    return [x * slope * aspect, y * slope, -1];
  }
  const across = (x * aspect * orthoHeight) / 2;
  const up = (y * orthoHeight) / 2;
  return [across, up, -Math.sqrt(Math.max(0, distance ** 2 - across ** 2 - up ** 2))];
}

/** A direction that leans less than this, in radians, is vertical. */
const VERTICAL = 1e-12;

/** The angle about Y from −Z to a direction. It is 0 for one that points straight up or down. */
function headingOf([x, , z]: Vector3): number {
  return Math.hypot(x, z) < VERTICAL ? 0 : Math.atan2(-x, -z);
}

/**
 * The rotation with no roll that turns the direction `own` to `wanted`. Where only a roll could reach it, the result
 * comes as near as it can. Neither direction may be zero.
 */
export function aimUpright(own: Vector3, wanted: Vector3): Quaternion {
  const from = times(own, 1 / length(own));
  const to = times(wanted, 1 / length(wanted));
  const reach = Math.max(1e-12, Math.hypot(from[1], from[2]));
  const pitch = Math.asin(clamp(to[1] / reach, -1, 1)) - Math.atan2(from[1], -from[2]);
  const tilt: Quaternion = [Math.sin(pitch / 2), 0, 0, Math.cos(pitch / 2)];
  const yaw = headingOf(to) - headingOf(rotate(tilt, from));
  return multiply([0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)], tilt);
}

/** The rotation with no roll that points +Z along a direction. */
export function faceAlong(direction: Vector3): Quaternion {
  const isVertical = Math.hypot(direction[0], direction[2]) < VERTICAL * Math.abs(direction[1]);
  return lookAlong(isVertical ? [0, -direction[1], -0] : times(direction, -1));
}
