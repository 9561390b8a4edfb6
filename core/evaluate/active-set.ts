import { snap } from '../math/ticks.js';
import { Activation, Clock } from './activation.js';
import type { Field, Instance, Segment, Template, Work } from './template.js';

/** Orders work for evaluation: by group, then by priority. Sort stably, from document order. */
export function byEvaluationOrder(
  { section: a }: Pick<Work, 'section'>,
  { section: b }: Pick<Work, 'section'>,
): number {
  return a.behavior.group - b.behavior.group || b.priority - a.priority;
}

/** The sections that are active on one player's frame, through every loop. */
export class ActiveSet {
  /** The active sections, in the order of evaluation. */
  list: readonly Activation[] = [];
  /** The sections that the last gathering added, in the order of evaluation. */
  begun: readonly Activation[] = [];
  /** The sections that the last gathering dropped, in the reverse order of evaluation. */
  ended: readonly Activation[] = [];
  readonly clock = new Clock();
  /** The sub-sequence sections, each before its descendants. */
  private subsequences: Activation[] = [];
  private readonly known = new Map<Work, Activation>();
  private gathering = 0;
  private template: Template | undefined;

  /**
   * Moves every instance to the frame of `clock`. Within a segment this allocates nothing, and returns false.
   * True means that the sections were gathered anew, so `begun` and `ended` are fresh.
   */
  update(template: Template): boolean {
    const { clock, subsequences } = this;
    const { segment } = clock;
    clock.exactFrame = clock.frame;
    clock.fieldFrame = clock.frame;
    let isInSegment =
      template === this.template && segment !== undefined && clock.frame >= segment.start && clock.frame < segment.end;
    for (let i = 0; isInSegment && i < subsequences.length; i++) isInSegment = subsequences[i].updateChildClock();
    if (!isInSegment) this.regather(template);
    return !isInSegment;
  }

  /** Ends every section. */
  clear(): void {
    this.gathering++;
    this.template = undefined;
    this.subsequences = [];
    this.begun = [];
    this.replace([]);
  }

  /**
   * Finds the active sections again. It is a method of its own because its closures would make every call of `update`
   * allocate.
   */
  private regather(template: Template): void {
    const outline: Activation[] = [];
    const isNewScene = template.scene !== this.template?.scene;
    this.gathering++;
    this.template = template;
    this.subsequences = [];
    const { work, loops } = this.gather(template.field, this.clock, outline);
    const list = loops ? outline.sort(byEvaluationOrder) : work.map((item) => this.known.get(item) as Activation);
    this.begun = list.filter((activation) => activation.lastGathering === 0);
    for (const activation of isNewScene ? list : this.begun) activation.findRow(template.scene);
    for (const activation of list) activation.lastGathering = this.gathering;
    this.replace(list);
  }

  private replace(list: readonly Activation[]): void {
    this.ended = this.list.filter(({ lastGathering }) => lastGathering !== this.gathering).reverse();
    for (const { work } of this.ended) this.known.delete(work);
    this.list = list;
  }

  private gather(field: Field, fieldClock: Clock, outline: Activation[]): Segment {
    const segment = field.segmentAt(fieldClock.frame);
    fieldClock.segment = segment;
    // These are the sub-sequences that enclose the current work, outermost first.
    const open: Activation[] = [];
    for (const work of segment.outline) {
      while (open.length > 0 && open[open.length - 1].work.child !== work.instance) open.pop();
      const activation = this.activate(work, open.at(-1)?.childClock ?? fieldClock);
      outline.push(activation);
      activation.order = outline.length;
      if (!work.child) continue;
      this.enter(activation, work.child, fieldClock);
      const loopField = segment.loops?.get(work);
      if (loopField) this.gather(loopField, activation.childClock as Clock, outline);
      else open.push(activation);
    }
    return segment;
  }

  private activate(work: Work, clock: Clock): Activation {
    let activation = this.known.get(work);
    if (!activation) {
      activation = new Activation(work, clock);
      this.known.set(work, activation);
    }
    activation.start = Math.max(clock.since, this.rootFrameOf(clock, work.section.start));
    activation.end = Math.min(clock.until, this.rootFrameOf(clock, work.section.end));
    return activation;
  }

  private enter(activation: Activation, child: Instance, fieldClock: Clock): void {
    const clock = activation.childClock as Clock;
    activation.updateChildClock();
    this.subsequences.push(activation);
    clock.speed = fieldClock.speed * (child.loop ?? child).scale;
    clock.since = child.loop ? Math.max(activation.start, this.rootFrameOf(clock, child.loop.start)) : activation.start;
    clock.until = child.loop ? Math.min(activation.end, this.rootFrameOf(clock, child.loop.end)) : activation.end;
  }

  private rootFrameOf(clock: Clock, frame: number): number {
    return snap(this.clock.frame - (clock.exactFrame - frame) / clock.speed);
  }
}
