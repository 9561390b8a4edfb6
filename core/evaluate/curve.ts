import type { Easing } from '../math/easing.js';

export const Span = { linear: 0, hold: 1, cubic: 2, eased: 3 } as const;

/** A translation, a rotation and a scale, as they lie in a row. Such a curve has only hold and linear spans. */
export const TRANSFORM_WIDTH = 10;

/** How a curve goes on past one of its ends. */
export interface Tail {
  readonly mode: 'constant' | 'linear' | 'cycle' | 'cycleOffset' | 'oscillate';
  /** For `linear`, another point on the line: its distance in frames from the end key, then its value. */
  readonly through: Float64Array | undefined;
}

/** One channel's keys, flat. */
export interface Curve {
  /** Where in a row the value goes. */
  readonly slot: number;
  /** Numbers in a value. Only a quaternion has 4, and only a whole transform has `TRANSFORM_WIDTH`. */
  readonly width: number;
  /** Numbers in a key. */
  readonly stride: number;
  readonly count: number;
  /**
   * Each key's frame, then its value. Quaternions are unit length and on the side of the one before, and a key
   * that has one ends with the arc to the next and the reciprocal of its `arcSine`.
   */
  readonly keys: Float64Array;
  /** Each span's `Span`; undefined when all are linear. */
  readonly spans: Uint8Array | undefined;
  /** For each cubic span: the two inner control points' share of its frames, then each one's value. */
  readonly controls: Float64Array | undefined;
  readonly easings: readonly (Easing | undefined)[] | undefined;
  readonly before: Tail;
  readonly after: Tail;
}

/** The channels of one section. Later curves overwrite earlier ones. */
export interface CurveSet {
  readonly curves: readonly Curve[];
  readonly mask: number;
  /** Whether the rotation's slots are filled with Euler degrees, to be converted. */
  readonly isEuler: boolean;
}

/**
 * The sine of an arc from 0 to π/2, within 1e-11, by its Taylor series. Two calls of `Math.sin` would be a third
 * of what it costs to animate an object.
 */
export function arcSine(x: number): number {
  const s = x * x;
  const tail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000)));
  return x * (1 - s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * tail))));
}
