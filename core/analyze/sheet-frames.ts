import { Evaluator } from '../evaluate/evaluator.js';
import { readFade } from '../evaluate/overlays.js';
import { shotOf } from '../evaluate/state.js';
import type { Template } from '../evaluate/template.js';
import { evaluateFrame, type WorkBudget } from './work-budget.js';

/** A frame that a fade covers by more than this says little about its shot. */
const MAX_COVER = 0.1;

/**
 * The frames for the tiles of a contact sheet, with the names of their shots. A frame that is faded gives way to the
 * nearest clear one toward the middle of the timeline, if there is one before the next tile.
 */
export function sheetFrames(
  template: Template,
  wanted: readonly number[],
  budget: WorkBudget,
): { frame: number; shot: string | null }[] {
  const evaluator = new Evaluator(template, {});
  const isClear = (frame: number): boolean => {
    budget.spend(evaluateFrame(evaluator, frame));
    return (readFade(evaluator.active.list)?.opacity ?? 0) <= MAX_COVER;
  };
  return wanted.map((first, index) => {
    const direction = first < template.frameCount / 2 ? 1 : -1;
    const limit = wanted[index + direction] ?? first;
    let frame = first;
    while (frame !== limit && !isClear(frame)) frame += direction;
    if (frame === limit) frame = first;
    budget.spend(evaluateFrame(evaluator, frame));
    return { frame, shot: shotOf(evaluator.pose) };
  });
}
