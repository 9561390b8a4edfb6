/** How far a baked cutscene may stray from the states on whole frames, before its numbers are rounded to 32 bits. */
import { RADIANS_PER_DEGREE } from '../../math/quaternion.js';
import type { Measure } from './curve-builder.js';

export const POSITION_TOLERANCE_METRES = 0.0005;
export const ROTATION_TOLERANCE_DEGREES = 0.005;
/** For weights, gains, colours, seconds, and every other number in its own unit. */
export const VALUE_TOLERANCE = 0.0005;
/** Scale and shear together can turn an axis, so they are held more tightly than a rotation. */
const STRETCH_TOLERANCE = 0.000_01;

export const ROTATION: Measure = {
  width: 4,
  kind: 'rotation',
  tolerance: ROTATION_TOLERANCE_DEGREES * RADIANS_PER_DEGREE,
};
export const SHEAR: Measure = { width: 6, kind: 'linear', tolerance: STRETCH_TOLERANCE };
export const SCALE: Measure = { ...SHEAR, width: 3 };

export const positions = (unitsPerMetre: number): Measure => ({
  width: 3,
  kind: 'linear',
  tolerance: POSITION_TOLERANCE_METRES * unitsPerMetre,
});
export const values = (width: number): Measure => ({ width, kind: 'linear', tolerance: VALUE_TOLERANCE });
export const steps = (width: number): Measure => ({ width, kind: 'step', tolerance: 0 });
