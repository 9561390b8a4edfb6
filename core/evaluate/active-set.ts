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
  /** In the order of evaluation. */
  list: readonly Activation[] = [];
  /** What the last gathering added, in the order of evaluation, and what it dropped, in the reverse. */
  begun: readonly Activation[] = [];
  ended: readonly Activation[] = [];
  readonly clock = new Clock();
  /** The sub-sequence sections, each before its descendants. */
  private nests: Activation[] = [];
  private readonly known = new Map<Work, Activation>();
  private gathering = 0;
  private template: Template | undefined;

  /**
   * Moves every instance to the frame of `clock`. Within a segment this allocates nothing, and returns false.
   * True means that the sections were gathered anew, so `begun` and `ended` are fresh.
   */
  update(template: Template): boolean {
    const { clock, nests } = this;
    const { segment } = clock;
    clock.exactFrame = clock.frame;
    clock.fieldFrame = clock.frame;
    let holds = template === this.template && !!segment && clock.frame >= segment.start && clock.frame < segment.end;
    for (let i = 0; holds && i < nests.length; i++) holds = nests[i].driveChild();
    if (!holds) this.regather(template);
    return !holds;
  }

  /** Ends every section. */
  clear(): void {
    this.gathering++;
    this.template = undefined;
    this.nests = [];
    this.begun = [];
    this.replace([]);
  }

  /** Apart from `update`, whose every call would otherwise allocate a scope for these closures. */
  private regather(template: Template): void {
    const outline: Activation[] = [];
    const isNewScene = template.scene !== this.template?.scene;
    this.gathering++;
    this.template = template;
    this.nests = [];
    const { work, loops } = this.gather(template.field, this.clock, outline);
    const list = loops ? outline.sort(byEvaluationOrder) : work.map((item) => this.known.get(item) as Activation);
    this.begun = list.filter((activation) => activation.seen === 0);
    for (const activation of isNewScene ? list : this.begun) activation.findRow(template.scene);
    for (const activation of list) activation.seen = this.gathering;
    this.replace(list);
  }

  private replace(list: readonly Activation[]): void {
    this.ended = this.list.filter(({ seen }) => seen !== this.gathering).reverse();
    for (const { work } of this.ended) this.known.delete(work);
    this.list = list;
  }

  private gather(field: Field, fieldClock: Clock, outline: Activation[]): Segment {
    const segment = field.segmentAt(fieldClock.frame);
    fieldClock.segment = segment;
    // The sub-sequences that enclose the work in hand, outermost first.
    const open: Activation[] = [];
    for (const work of segment.outline) {
      while (open.length > 0 && open[open.length - 1].work.child !== work.instance) open.pop();
      const activation = this.activate(work, open.at(-1)?.childClock ?? fieldClock);
      activation.order = outline.push(activation);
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
    return activation;
  }

  private enter(activation: Activation, child: Instance, fieldClock: Clock): void {
    const clock = activation.childClock as Clock;
    activation.driveChild();
    this.nests.push(activation);
    clock.speed = fieldClock.speed * (child.loop ?? child).scale;
    clock.since = child.loop ? Math.max(activation.start, this.rootFrameOf(clock, child.loop.start)) : activation.start;
  }

  private rootFrameOf(clock: Clock, frame: number): number {
    return snap(this.clock.frame - (clock.exactFrame - frame) / clock.speed);
  }
}
