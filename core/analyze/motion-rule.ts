import { cameraIds } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { cameraOf, type ObjectState, readObjectStates } from '../evaluate/state.js';
import type { CutSpan } from '../evaluate/template.js';
import { positionOf, rotationOf } from '../math/matrix.js';
import { RADIANS_PER_DEGREE } from '../math/quaternion.js';
import { length, subtract } from '../math/vector.js';
import { AttachWatch } from './attach-watch.js';
import type { FrameRule, RuleFinding } from './finding.js';
import { isFadedOut, isJump } from './live-cut.js';

/** A pop is a step between frames that is at least `minSize`, and this many times the steps on both sides of it. */
const POP_RATIO = 5;
const POPS = [
  { rule: 'position-pop', minSize: 0.1, words: (size: number): string => `jumps ${size.toFixed(2)} m` },
  { rule: 'rotation-pop', minSize: 10, words: (size: number): string => `turns ${size.toFixed(0)}°` },
] as const;

/** How far an object moved into one frame, in metres and in degrees, and whether a viewer could see that as a jump. */
interface Step {
  readonly sizes: readonly number[];
  readonly isSeen: boolean;
  readonly parent: string | null;
  /** What to say of a jump, if an attach section begins or ends with this step. */
  readonly advice?: string;
}

const STILL: Step = { sizes: [0, 0], isSeen: false, parent: null };

function stepSizes(from: ObjectState, to: ObjectState): number[] {
  if (from.world.every((value, i) => value === to.world[i])) return [0, 0];
  const a = rotationOf(from.world);
  const b = rotationOf(to.world);
  const cosine = Math.min(1, Math.abs(a.reduce((sum, part, i) => sum + part * b[i], 0)));
  const isFlat = from.scale.includes(0) || to.scale.includes(0);
  return [
    length(subtract(positionOf(to.world), positionOf(from.world))),
    isFlat ? 0 : (2 * Math.acos(cosine)) / RADIANS_PER_DEGREE,
  ];
}

/** Finds pops and zero scale. Moving on a cut, under a fade or while hidden is how shots are staged, and is no pop. */
export class MotionRule implements FrameRule {
  private readonly found: RuleFinding[] = [];
  private readonly cameras: ReadonlySet<string>;
  private readonly attachments = new AttachWatch();
  private states = new Map<string, ObjectState>();
  /** For each object, its step into the frame before last, and its step into the last frame. */
  private steps = new Map<string, readonly [Step, Step]>();
  private camera: string | null = null;
  private isFaded = false;
  private span: CutSpan | undefined;
  private frame = 0;

  constructor(
    document: TimelineDocument,
    private readonly evaluator: Evaluator,
    /** The objects that any track drives. The rest are looked at on the first frame alone. */
    private readonly animated: readonly string[],
  ) {
    this.cameras = new Set(cameraIds(document));
  }

  checkFrame(frame: number): number {
    const { pose, span } = this.evaluator;
    const camera = cameraOf(pose);
    const states = readObjectStates(this.evaluator, frame === 0 ? pose.scene.ids : this.animated);
    const isFaded = isFadedOut(this.evaluator);
    const isWatched = camera === this.camera && !isFaded && !this.isFaded && !isJump(this.span, span);
    const advice = this.attachments.step(this.evaluator.active.list);
    const next = new Map<string, Step>();
    for (const [id, state] of states) {
      const before = this.states.get(id);
      if (isFlattened(state) && !(before && isFlattened(before))) {
        const message = `${quote(id)} has a scale of ${quote(state.scale)}. To hide it, key visible instead.`;
        this.found.push({ rule: 'zero-scale', frame, object: id, message });
      }
      if (!before) continue;
      const isSeen = isWatched && (this.cameras.has(id) ? id === camera : state.shown && before.shown);
      next.set(id, { sizes: stepSizes(before, state), isSeen, parent: state.parent, advice: advice.get(id) });
    }
    this.findPops(next);
    this.states = states;
    this.camera = camera;
    this.isFaded = isFaded;
    this.span = span;
    this.frame = frame;
    return 2 * states.size;
  }

  findings(): RuleFinding[] {
    // The last step has none after it, so it is judged by the one before, if there is one.
    if (this.frame > 1) this.findPops(new Map());
    return this.found;
  }

  /** Looks for pops in the steps into the last frame, given the steps out of it. */
  private findPops(next: ReadonlyMap<string, Step>): void {
    POPS.forEach(({ rule, minSize, words }, sizeIndex) => {
      const popped = new Map<string | null, Step>();
      for (const [id, [before, step]] of this.steps) {
        const around = Math.max(before.sizes[sizeIndex], next.get(id)?.sizes[sizeIndex] ?? 0);
        if (step.isSeen && step.sizes[sizeIndex] >= Math.max(minSize, POP_RATIO * around)) popped.set(id, step);
      }
      for (const [id, { sizes, parent, advice }] of popped) {
        if (id === null || popped.has(parent)) continue;
        this.found.push({
          rule,
          frame: this.frame,
          object: id,
          message: `${quote(id)} ${words(sizes[sizeIndex])} in one frame.${advice ? ` ${advice}` : ''}`,
        });
      }
    });
    this.steps = new Map([...next].map(([id, step]) => [id, [this.steps.get(id)?.[1] ?? STILL, step]]));
  }
}

function isFlattened({ shown, scale }: ObjectState): boolean {
  return shown && scale.some((factor) => Math.abs(factor) < 1e-9);
}
