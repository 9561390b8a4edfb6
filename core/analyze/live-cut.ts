import type { Activation } from '../evaluate/activation.js';
import type { Target } from '../evaluate/constraint.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { winnerOf } from '../evaluate/frame-reader.js';
import { readFade } from '../evaluate/overlays.js';
import type { CutSpan } from '../evaluate/template.js';

/** A fade that is at least this opaque leaves nothing to see. */
const FULL_OPACITY = 0.999;

/** The cut that chooses the camera on the frame that an evaluator last ran, if there is one. */
export function liveCut({ active }: Evaluator): Activation | undefined {
  return winnerOf(active.list.filter(({ behavior }) => behavior.cut));
}

/** A cut's subjects, through every binding. */
export function subjectsOf(cut: Activation | undefined): Target[] {
  const subjects = cut?.behavior.cut?.(cut.data).subjects ?? [];
  return subjects.map(({ object, joint }) => ({ object: (cut as Activation).work.instance.resolve(object), joint }));
}

/** Whether fades cover all of the picture on the frame that an evaluator last ran. */
export function isFadedOut({ active }: Evaluator): boolean {
  return (readFade(active.list)?.opacity ?? 0) >= FULL_OPACITY;
}

/** Whether the action jumps between two consecutive frames, which lie in these spans of a timeline's cut. */
export function isJump(before: CutSpan | undefined, after: CutSpan | undefined): boolean {
  if (!before || !after || before.shotIndex === after.shotIndex) return false;
  return before.shift !== after.shift || before.isHandle || after.isHandle;
}
