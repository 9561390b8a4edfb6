/**
 * Counts the work of playing a timeline through. A unit is what it takes to evaluate one section on one frame, which is
 * under a microsecond. The count depends only on the timeline, so every machine refuses the same ones.
 */
import { PlayblastError } from '../error.js';
import { Evaluator } from '../evaluate/evaluator.js';
import type { Template } from '../evaluate/template.js';
import { spreadFrames } from '../math/range.js';

/** The units that it takes to work out one object's state, with its world matrix. */
export const STATE_WORK = 30;
/** The units that a frame takes even when nothing plays on it. */
const FRAME_WORK = 5;
/** The units that it takes to solve one object's constraints, to find a joint, and to read one frame of lag. */
const SOLVE_WORK = 60;
const JOINT_WORK = 40;
const LAG_WORK = 3;
const SAMPLED_FRAMES = 9;

export interface WorkLimit {
  readonly units: number;
  /** Completes the refusal "This timeline is too much work to …". */
  readonly action: string;
}

export class WorkBudget {
  private spent = 0;

  constructor(
    /** Without one, any amount of work is allowed. */
    private readonly limit?: WorkLimit,
    /** Is called at each step of the work, and stops it by throwing. */
    private readonly onStep?: () => void,
  ) {}

  /** @throws PlayblastError once the work has passed the limit. */
  spend(units: number): void {
    this.onStep?.();
    this.spent += units;
    this.checkRoomFor(0);
  }

  /**
   * Refuses at once a timeline that could not be played through, judging by the median of a few of its frames.
   *
   * @throws PlayblastError if `frameCount` such frames would pass the limit.
   */
  checkPlayback(template: Template, frameCount = template.frameCount): void {
    if (!this.limit) return;
    const evaluator = new Evaluator(template, {});
    const samples = spreadFrames(frameCount, SAMPLED_FRAMES).map((frame) => evaluateFrame(evaluator, frame));
    samples.sort((a, b) => a - b);
    const median = samples[Math.floor((samples.length - 1) / 2)];
    this.checkRoomFor(median * frameCount);
  }

  private checkRoomFor(units: number): void {
    const { limit } = this;
    if (!limit || this.spent + units <= limit.units) return;
    throw new PlayblastError(
      'limit-exceeded',
      `This timeline is too much work to ${limit.action}: its frames, times the sections and objects that play on ` +
        `each, pass the budget of ${limit.units.toLocaleString('en-US')} steps. Shorten it, split it into several ` +
        'timelines, or play fewer sections and sub-sequences at once.',
    );
  }
}

/** The units that constraints, joints and `keepWorld` took on the frame that an evaluator last ran. */
function solvingWork({ active: { list }, solved, pose }: Evaluator): number {
  let work = SOLVE_WORK * (solved.size + pose.scene.focusTargets.size);
  for (const { behavior, data } of list) {
    if (behavior.attachment?.(data).joint !== undefined) work += JOINT_WORK;
    const constraint = behavior.constraint?.(data);
    if (!constraint || constraint.kind === 'shake') continue;
    const { target, lag } = constraint;
    work += lag * LAG_WORK + (target.joint === undefined ? 0 : JOINT_WORK + lag * LAG_WORK);
  }
  return work;
}

/** Evaluates a whole frame, and returns the units of work that this took. */
export function evaluateFrame(evaluator: Evaluator, frame: number): number {
  evaluator.frame = frame;
  evaluator.run();
  return FRAME_WORK + evaluator.active.list.length + evaluator.pose.tokens.count + solvingWork(evaluator);
}
