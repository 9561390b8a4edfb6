import { snap } from '../math/ticks.js';
import { passAt } from './loop.js';
import { NONE } from './row-layout.js';
import type { Blend, CompiledSection, Scene, Segment, Work } from './template.js';
import type { TrackBehavior } from './track-behavior.js';

/** Where the playhead is in one instance. */
export class Clock {
  /** The instance's frame, rounded to a tick. */
  frame = Number.NaN;
  /** The instance's frame before rounding, from which other times are worked out. */
  exactFrame = Number.NaN;
  /** The unrounded frame of the field that lists the instance's work. */
  fieldFrame = Number.NaN;
  /** How many of the instance's frames play in one frame of the root. */
  speed = 1;
  /** The root frame since which the instance has played without a wrap. */
  since = Number.NEGATIVE_INFINITY;
  /** The root frame on which it ends, or wraps. */
  until = Number.POSITIVE_INFINITY;
  /** The product of its ancestors' eased weights. */
  weight = 1;
  /** In a loop, the number of the pass that is playing, from 0. */
  pass = 0;
  /** For the root and for loops, the segment of their field that was last gathered. */
  segment: Segment | undefined;
}

/** One player's record of one active section, from its Begin to its End. */
export class Activation {
  readonly section: CompiledSection;
  // These are copied from the section, so that evaluating it reads one object and not two.
  readonly behavior: TrackBehavior;
  readonly data: unknown;
  readonly blend: Blend;
  private readonly isFullWeight: boolean;
  readonly bias: number;
  readonly objectId: string | undefined;
  /** The clock of the instance that a sub-sequence section plays. */
  readonly childClock: Clock | undefined;
  /** The row of its object. */
  row = NONE;
  frame = Number.NaN;
  weight = Number.NaN;
  /** The root frame on which it became active, as if played from the beginning. */
  start = Number.NaN;
  /** The root frame on which it stops being active, as if played on. */
  end = Number.NaN;
  /** Its place among the active sections, in document order. */
  order = 0;
  /** The number of the last gathering that found it active, or 0 if it has just begun. */
  lastGathering = 0;
  /** Whatever the track's kind stores between Begin and End. */
  state: unknown;

  constructor(
    readonly work: Work,
    readonly clock: Clock,
  ) {
    const { section, instance, child } = work;
    this.section = section;
    this.behavior = section.behavior;
    this.data = section.data;
    this.blend = section.blend;
    this.isFullWeight = section.weight === 1 && section.easeIn === 0 && section.easeOut === 0;
    this.bias = instance.bias;
    this.objectId = section.object === undefined ? undefined : instance.resolve(section.object);
    this.childClock = child && new Clock();
  }

  findRow(scene: Scene): void {
    this.row = this.objectId === undefined ? NONE : (scene.indexOf.get(this.objectId) ?? NONE);
  }

  /** Takes its frame and weight from its instance's clock. */
  readClock(): void {
    const { frame } = this.clock;
    this.frame = frame;
    this.weight = this.clock.weight;
    if (this.isFullWeight) return;
    const { start, end, weight, easeIn, easeOut } = this.section;
    this.weight *= weight;
    if (easeIn > 0 && frame - start < easeIn) {
      const u = Math.max(0, frame - start) / easeIn;
      this.weight *= u * u * (3 - 2 * u);
    }
    if (easeOut > 0 && end - frame < easeOut) {
      const u = Math.max(0, end - frame) / easeOut;
      this.weight *= u * u * (3 - 2 * u);
    }
  }

  /**
   * Moves a sub-sequence's clock along with its owner's. It returns false if a loop has wrapped or left its segment.
   */
  updateChildClock(): boolean {
    const { child } = this.work;
    const clock = this.childClock;
    if (!child || !clock) return true;
    const { loop } = child;
    const lastPass = clock.pass;
    // `applyTransform` is written out here, since a call that V8 did not inline would allocate on every frame.
    clock.fieldFrame = this.clock.fieldFrame;
    if (loop) {
      const played = this.clock.fieldFrame * loop.scale + loop.shift;
      clock.pass = Math.max(0, passAt(loop, played));
      clock.fieldFrame = Math.max(loop.start, loop.start + played - clock.pass * (loop.end - loop.start));
    }
    clock.exactFrame = clock.fieldFrame * child.scale + child.shift;
    clock.frame = snap(clock.exactFrame);
    this.readClock();
    clock.weight = this.weight;
    if (!loop) return true;
    const { segment } = clock;
    return (
      clock.pass === lastPass && segment !== undefined && clock.frame >= segment.start && clock.frame < segment.end
    );
  }
}
