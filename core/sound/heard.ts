import type { FrameRange } from '../math/range.js';
import { type Cue, gainAt } from './cues.js';

const round = (value: number): number => Math.round(value * 1e5) / 1e5;

/** The gain on every half frame, or one number if it is steady. */
function gainsOf(cue: Cue, { start, end }: FrameRange): number[] {
  if (cue.fades.length === 0) return [round(cue.gain)];
  const gains: number[] = [];
  for (let frame = start; frame <= end; frame += 0.5) gains.push(round(gainAt(cue, frame)));
  return gains.every((gain) => gain === gains[0]) ? [gains[0]] : gains;
}

/** Describes each sound within a range. Ranges with equal descriptions sound the same, wherever they lie. */
export function describeSounds(cues: readonly Cue[], range: FrameRange): string[] {
  const descriptions = cues.flatMap((cue) => {
    const start = Math.max(cue.start, range.start);
    const end = Math.min(cue.end, range.end);
    if (round(end - start) <= 0) return [];
    const offset = cue.offset + (start - cue.start) * cue.speed;
    const timing = [start - range.start, end - range.start, offset, cue.speed].map(round);
    return JSON.stringify([cue.asset, cue.loop, timing, gainsOf(cue, { start, end })]);
  });
  return descriptions.sort();
}
