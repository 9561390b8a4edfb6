/** Pairs each frame of a newer version with the frame of an older one that shows the same moment of the same shot. */

import { frameAfter, type TimeChange } from '../edit/time-changes.js';
import { type Shot, sourceOf } from '../evaluate/shots.js';
import type { FrameRange } from '../math/range.js';
import { overlaps } from '../math/range.js';
import { cutRangeOf, shiftOf } from './shots.js';
import type { WorkBudget } from './work-budget.js';

/** Frames of the newer version that the older one has too, from `baseStart` on. */
export interface AlignedRange extends FrameRange {
  readonly baseStart: number;
}

export interface Alignment {
  /** They are in order, and leave out the frames that are new. */
  readonly ranges: readonly AlignedRange[];
  /** For each newer shot, the older one that it was made from. */
  readonly origins: ReadonlyMap<Shot, Shot>;
}

/** How many frames of the action two shots both show. It is negative if there is a gap between them. */
function sharedFrames(old: Shot, shot: Shot, changes: readonly TimeChange[]): number {
  const end = Math.min(frameAfter(old.end + shiftOf(old), changes), shot.end + shiftOf(shot));
  return end - Math.max(frameAfter(old.actionStart, changes), shot.actionStart);
}

export function alignShots(
  older: readonly Shot[],
  newer: readonly Shot[],
  changes: readonly TimeChange[],
  budget: WorkBudget,
): Alignment {
  const families = new Map<string, Shot[]>(older.map((shot) => [sourceOf(shot), []]));
  for (const shot of older) families.get(sourceOf(shot))?.push(shot);
  const ranges: AlignedRange[] = [];
  const origins = new Map<Shot, Shot>();
  for (const shot of newer) {
    const family = families.get(sourceOf(shot)) ?? [];
    budget.spend(family.length);
    const isNamesake = (old: Shot): number => Number(old.name === shot.name);
    const candidates = family
      .filter((old) => family.length === 1 || overlaps(cutRangeOf(old, changes), cutRangeOf(shot)))
      .filter(
        (old) =>
          shot.name !== null || !old.cutRange || !shot.cutRange || overlaps(cutRangeOf(old, changes), shot.cutRange),
      )
      .sort((a, b) => isNamesake(b) - isNamesake(a) || sharedFrames(b, shot, changes) - sharedFrames(a, shot, changes));
    if (candidates.length > 0) origins.set(shot, candidates[0]);
    const baseFrames = new Map<number, number>();
    for (const old of candidates.filter((each) => sharedFrames(each, shot, changes) > 0).reverse()) {
      budget.spend(old.end - old.start);
      // A frame that was taken out goes to the same place as the next one that is kept, which then replaces it.
      for (let frame = old.start; frame < old.end; frame++) {
        baseFrames.set(frameAfter(frame + shiftOf(old), changes) - shiftOf(shot), frame);
      }
    }
    for (let frame = shot.start; frame < shot.end; frame++) {
      const baseFrame = baseFrames.get(frame);
      if (baseFrame === undefined) continue;
      const last = ranges.at(-1);
      const continues = last?.end === frame && last.baseStart + frame - last.start === baseFrame;
      if (continues) ranges[ranges.length - 1] = { ...last, end: frame + 1 };
      else ranges.push({ start: frame, end: frame + 1, baseStart: baseFrame });
    }
  }
  return { ranges, origins };
}

/** The frames of the newer version that are in none of the aligned ranges. */
export function newFrames(aligned: readonly AlignedRange[], frameCount: number): FrameRange[] {
  const starts = [0, ...aligned.map(({ end }) => end)];
  const gaps = starts.map((start, index) => ({ start, end: aligned[index]?.start ?? frameCount }));
  return gaps.filter(({ start, end }) => start < end);
}
