import { snap } from '../math/ticks.js';
import type { Loop } from './template.js';

/** Which pass, from 0, a loop is in once it has `played` frames. The frame of a wrap starts the next pass. */
export function passAt({ start, end }: Loop, played: number): number {
  const pass = Math.floor(played / (end - start));
  return snap(start + played - pass * (end - start)) >= end ? pass + 1 : pass;
}
