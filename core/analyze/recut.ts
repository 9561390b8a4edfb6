/** What a re-cut means for a comparison: which frames to compare, and which differences it accounts for. */
import { actionOf } from '../document/cut.js';
import { allSequences } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import { withoutGeneratedIds } from '../edit/merge/content.js';
import { TimeShifter } from '../edit/shift-time.js';
import { findTimeChanges, type TimeChange } from '../edit/time-changes.js';
import type { Template } from '../evaluate/template.js';
import { type FrameRange, mergeRanges } from '../math/range.js';
import { gainAt, soundCues } from '../sound/cues.js';
import { type AlignedRange, alignShots } from './alignment.js';
import { areTakes, recutChanges, takeChanges } from './shot-changes.js';
import { shotsOf } from './shots.js';
import type { Change } from './static-changes.js';
import type { WorkBudget } from './work-budget.js';

export interface Recut {
  /** It is undefined if frames with the same number belong together. */
  readonly aligned: readonly AlignedRange[] | undefined;
  readonly changes: readonly Change[];
  /** The cameras between which a shot has changed its take. */
  readonly takeCameras: ReadonlySet<string | null>;
  /** Whether a change only follows from time that was inserted or taken out, as a stretched curve does. */
  isSideEffect(change: Change): boolean;
}

/** What drives an object, or for undefined the timeline itself. */
function driversOf(action: TimelineDocument, id: string | undefined): unknown {
  const tracks = allSequences(action).flatMap(([, sequence]) => sequence.tracks);
  const own = tracks.filter((track) => ('object' in track ? track.object : undefined) === id);
  return [action.objects.find((object) => object.id === id), own.map(withoutGeneratedIds)];
}

function sideEffectTest(
  base: TimelineDocument,
  next: TimelineDocument,
  changes: readonly TimeChange[],
): Recut['isSideEffect'] {
  if (changes.length === 0) return (): boolean => false;
  let shifted = actionOf(base);
  for (const change of changes) {
    const shifter = new TimeShifter(shifted);
    shifted = { ...shifted, ...shifter.shift(shifted, change), sequences: shifter.sequences };
  }
  return ({ object }): boolean => isEqual(driversOf(shifted, object), driversOf(next, object));
}

export function findRecut(
  base: TimelineDocument,
  next: TimelineDocument,
  templates: readonly Template[],
  budget: WorkBudget,
): Recut {
  const timeChanges = findTimeChanges(base, next);
  const isLastShotTrimmed = next.cut !== undefined && base.frameCount !== next.frameCount;
  const isRecut = timeChanges.length > 0 || isLastShotTrimmed || !isEqual(base.cut?.shots, next.cut?.shots);
  const [older, newer] = templates.map((template) => shotsOf(template, budget));
  const { ranges, origins } = alignShots(older, newer, timeChanges, budget);
  const retaken = [...origins].filter(([shot, old]) => areTakes(old.camera, shot.camera));
  return {
    aligned: isRecut ? ranges : undefined,
    changes: [...(isRecut ? recutChanges(older, newer, origins, timeChanges) : []), ...takeChanges(origins)],
    takeCameras: new Set(retaken.flat().map(({ camera }) => camera)),
    isSideEffect: sideEffectTest(base, next, timeChanges),
  };
}

/** For each frame, text that is the same wherever the same is heard. */
function soundsByFrame(document: TimelineDocument, budget: WorkBudget): (frame: number) => string {
  const sounds = new Map<number, string[]>();
  for (const cue of soundCues(document, Number.POSITIVE_INFINITY)) {
    budget.spend(10 * Math.ceil(cue.end - cue.start));
    for (let frame = Math.floor(cue.start + 1e-6); frame < cue.end - 1e-6; frame++) {
      const numbers = [cue.offset + (frame - cue.start) * cue.speed, cue.speed, gainAt(cue, frame + 0.5)];
      const heard = sounds.get(frame) ?? [];
      heard.push(`${cue.asset} ${cue.loop} ${numbers.map((number) => Math.round(number * 1e4))}`);
      sounds.set(frame, heard);
    }
  }
  return (frame): string => sounds.get(frame)?.sort().join() ?? '';
}

/** The aligned frames of the newer version that sound different. */
export function alignedSoundRanges(
  base: TimelineDocument,
  next: TimelineDocument,
  aligned: readonly AlignedRange[],
  budget: WorkBudget,
): FrameRange[] {
  const older = soundsByFrame(base, budget);
  const newer = soundsByFrame(next, budget);
  const ranges: FrameRange[] = [];
  for (const { start, end, baseStart } of aligned) {
    for (let frame = start; frame < end; frame++) {
      if (older(baseStart + frame - start) !== newer(frame)) ranges.push({ start: frame, end: frame + 1 });
    }
  }
  return mergeRanges(ranges);
}
