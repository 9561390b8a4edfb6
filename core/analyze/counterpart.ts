import type { AlignedRange } from './alignment.js';

/** The frame of the older version to show beside one of the newer. Beside a new frame, the last one before is held. */
export function counterpartOf(aligned: readonly AlignedRange[], frame: number): { frame: number; isHeld: boolean } {
  const range = aligned.findLast(({ start }) => start <= frame);
  if (!range) return { frame: aligned[0]?.baseStart ?? 0, isHeld: true };
  return { frame: range.baseStart + Math.min(frame, range.end - 1) - range.start, isHeld: frame >= range.end };
}
