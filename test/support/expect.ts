import { expect } from 'vitest';
import { PlayblastError } from '../../core/index.js';

export function expectClose(actual, expected, tolerance = 1e-6, label = '') {
  const [found, wanted] = [[actual].flat(), [expected].flat()];
  if (found.length === wanted.length && found.every((value, i) => Math.abs(value - wanted[i]) <= tolerance)) return;
  expect.fail(`${label} expected ${wanted} within ${tolerance}, found ${found}`);
}

/** A quaternion and its negation are the same rotation. */
export function expectSameRotation(actual, expected, tolerance = 1e-6, label = '') {
  const sign = actual.reduce((dot, value, i) => dot + value * expected[i], 0) < 0 ? -1 : 1;
  expectClose(
    actual.map((value) => value * sign),
    expected,
    tolerance,
    label,
  );
}

/** The coded error that `action` throws. */
export function refusal(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof PlayblastError) return error;
    throw error;
  }
  return expect.fail('expected a PlayblastError');
}
