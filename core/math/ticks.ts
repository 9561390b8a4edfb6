/**
 * The finest step of time. It is divisible by every integer up to 16, and by 100 and 1001, so halves,
 * thirds, hundredths and NTSC fractions of a frame are all whole ticks.
 */
const TICKS_PER_FRAME = 7_207_200;

/** One tick, in frames. */
export const TICK = 1 / TICKS_PER_FRAME;

/**
 * Rounds to the nearest tick. Times are compared only after this, so that 100 × 0.29 meets a boundary at 29.
 * Compose time maps first and snap last: snapping twice compounds the error.
 */
export function snap(frame: number): number {
  return Math.floor(frame * TICKS_PER_FRAME + 0.5) / TICKS_PER_FRAME;
}
