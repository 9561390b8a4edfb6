import type { Easing } from '../math/easing.js';

export const Span = { linear: 0, hold: 1, cubic: 2, eased: 3 } as const;

/**
 * The width of a curve that holds a translation, a rotation and a scale, as they lie in a row. Such a curve has only
 * hold and linear spans.
 */
export const TRANSFORM_WIDTH = 10;

/** How a curve goes on past one of its ends. */
export interface CurveExtension {
  readonly mode: 'constant' | 'linear' | 'cycle' | 'cycleOffset' | 'oscillate';
  /** For `linear`, another point on the line: its distance in frames from the end key, then its value. */
  readonly through: Float64Array | undefined;
}

/** One channel's keys, packed into arrays of numbers. */
export interface Curve {
  /** Where in a row the value goes. */
  readonly slot: number;
  /** How many numbers a value has. Only a quaternion has 4, and only a whole transform has `TRANSFORM_WIDTH`. */
  readonly width: number;
  /** How many numbers each key takes in `keys`. */
  readonly stride: number;
  readonly count: number;
  /**
   * Each key's frame, then its value. Quaternions are unit length and on the side of the one before, and a key
   * that has one ends with the arc to the next and the reciprocal of its `fastSine`.
   */
  readonly keys: Float64Array;
  /** The `Span` from each key to the next. It is undefined when all of them are linear. */
  readonly spans: Uint8Array | undefined;
  /**
   * For each cubic span, this holds how far along it the two inner control points lie, from 0 to 1, and then their
   * values.
   */
  readonly controls: Float64Array | undefined;
  readonly easings: readonly (Easing | undefined)[] | undefined;
  readonly before: CurveExtension;
  readonly after: CurveExtension;
}

/** The channels of one section. Later curves overwrite earlier ones. */
export interface CurveSet {
  readonly curves: readonly Curve[];
  readonly mask: number;
  /** Whether the rotation's slots are filled with Euler degrees, to be converted. */
  readonly isEuler: boolean;
  /** Whether the field of view's slot is filled with a lens in millimetres, to be converted. */
  readonly isLens: boolean;
}

/**
 * The sine of an arc from 0 to π/2, within 1e-11, by its Taylor series. Two calls of `Math.sin` would be a third
 * of what it costs to animate an object.
 */
export function fastSine(x: number): number {
  const s = x * x;
  const tail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000)));
  return x * (1 - s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * tail))));
}
