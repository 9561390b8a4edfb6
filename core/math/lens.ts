import { lookAlong, type Quaternion, RADIANS_PER_DEGREE } from './quaternion.js';
import { add, length, times, type Vector3 } from './vector.js';

const SENSOR_WIDTH_MM = 36;

/** The vertical field of view, in degrees, of a horizontal one in a picture `aspect` times as wide as high. */
export function verticalFov(horizontalFov: number, aspect: number): number {
  return (2 * Math.atan(Math.tan((horizontalFov * RADIANS_PER_DEGREE) / 2) / aspect)) / RADIANS_PER_DEGREE;
}

/** The lens that gives a vertical field of view on a 36 mm wide sensor, which is Maya's and Blender's default. */
export function focalLengthMm(fov: number, aspect: number): number {
  return SENSOR_WIDTH_MM / aspect / 2 / Math.tan((fov * RADIANS_PER_DEGREE) / 2);
}

/** A three-quarter view from above that just holds a sphere, from the side of +Z, or of −Z if `side` is −1. */
export function frameSphere(
  centre: Vector3,
  radius: number,
  fov: number,
  side = 1,
): { translation: Vector3; rotation: Quaternion } {
  const away: Vector3 = [0.5, 0.36, side];
  const distance = radius / Math.sin((fov * RADIANS_PER_DEGREE) / 2);
  return { translation: add(centre, times(away, distance / length(away))), rotation: lookAlong(times(away, -1)) };
}
