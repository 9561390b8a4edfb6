import { expect, test } from 'vitest';
import { firstClearFrame } from '../../../../components/review/model/first-clear-frame.js';

test.each([
  [480, 24, 24],
  [480, 200, 200],
  [10, 9, 9],
  [480, 0, undefined],
  [480, 480, undefined],
  [1, 1, undefined],
])('of %d frames with a fade that ends on %d, the first clear one is %s', async (frameCount, end, expected) => {
  expect(await firstClearFrame(frameCount, async (frame) => (frame < end ? 1 - frame / end : 0))).toBe(expected);
});
