/** A timeline's shots within a budget of work, and how a frame follows its shot from one version to another. */

import { identityOf, listShots, type Shot } from '../evaluate/shots.js';
import type { Template } from '../evaluate/template.js';
import { applyTransform, invertTransform } from '../math/time-mapping.js';
import { clamp } from '../math/vector.js';
import { evaluateFrame, WorkBudget } from './work-budget.js';

export type { Shot };

/** @throws PlayblastError if the work passes `budget`. */
export function shotsOf(template: Template, budget = new WorkBudget()): Shot[] {
  return listShots(template, (evaluator, frame) => budget.spend(evaluateFrame(evaluator, frame)));
}

/** Where a frame of `shot` lies among the shots of another version. It is undefined if its shot has gone. */
export function followShot(frame: number, shot: Shot, shots: readonly Shot[]): number | undefined {
  const candidates = shots.filter((other) => identityOf(other) === identityOf(shot));
  const match = candidates[shot.repeat] ?? candidates.at(-1);
  if (!match) return undefined;
  // A cut that still ends where it did has been trimmed, not moved, and its action is where it was.
  const moved =
    shot.clock && match.clock
      ? invertTransform(match.clock, applyTransform(shot.clock, frame))
      : frame + (match.end === shot.end ? 0 : match.start - shot.start);
  return clamp(Math.round(moved), match.start, match.end - 1);
}
