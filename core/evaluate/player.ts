import { secondsToFrames } from '../math/frame-rate.js';
import type { Matrix } from '../math/matrix.js';
import { snap } from '../math/ticks.js';
import { type EvaluationOptions, Evaluator } from './evaluator.js';
import { EventSweeper, type TimelineEvent } from './events.js';
import { explainFrame, type FrameExplanation } from './explain.js';
import type { Host } from './live-objects.js';
import { cameraOf, type ObjectState, readObjectStates, readState, type State } from './state.js';
import type { Template } from './template.js';
import type { ViewState } from './view-solver.js';

export interface PlayerOptions extends EvaluationOptions {
  /** The host of the live objects that the player drives. */
  readonly host?: Host;
  /** This is called for each event that playing crosses, after the step's last frame has been evaluated. */
  readonly onEvent?: (event: TimelineEvent) => void;
}

function checkFinite(value: number, what: string): void {
  if (!Number.isFinite(value)) throw new RangeError(`${what} must be a finite number, not ${value}`);
}

/**
 * Plays a template. It has no clock: call `advance` or `advanceSeconds` from yours. Making one evaluates nothing,
 * and any number can share a template.
 */
export class Player {
  /** How far the playhead moves for each frame of `advance`. A negative rate plays in reverse. */
  rate = 1;
  /** Whether playing wraps at the ends. It starts as the document's `loop`. */
  loop: boolean;
  private isPlaying = false;
  private isEvaluated = false;
  /** The playhead. At the end of a timeline it is `frameCount`, while the last frame stays on show. */
  private position = 0;
  private readonly evaluator: Evaluator;
  private readonly sweeper = new EventSweeper();
  private crossed: TimelineEvent[] = [];

  constructor(
    template: Template,
    private readonly options: PlayerOptions = {},
  ) {
    if (!template?.field) throw new TypeError('A player takes a template: pass it compile(document)');
    this.loop = template.loop;
    this.evaluator = new Evaluator(template, options, options.host);
    this.evaluator.frame = 0;
  }

  get template(): Template {
    return this.evaluator.template;
  }

  /** Swaps in an edited template. Sections that the edit did not affect stay active, with no End or Begin. */
  set template(template: Template) {
    this.evaluator.template = template;
    if (this.isEvaluated) this.evaluator.run();
  }

  /** The frame on show. */
  get frame(): number {
    return this.evaluator.frame;
  }

  get playing(): boolean {
    return this.isPlaying;
  }

  /** The id of the camera that the frame is seen through. */
  get camera(): string | null {
    return cameraOf(this.current().pose);
  }

  /** What the frame is seen through, with any blend between cameras. It is null if there is no camera. */
  get view(): ViewState | null {
    return this.current().view();
  }

  /** Lets `advance` move the playhead. If it has nowhere to go, it starts again from the other end. */
  play(): void {
    const { frameCount } = this.template;
    if (!this.loop && this.rate > 0 && this.position >= frameCount) this.position = 0;
    if (!this.loop && this.rate < 0 && this.position <= 0) this.position = frameCount;
    this.isPlaying = true;
  }

  pause(): void {
    this.isPlaying = false;
  }

  /** Changes the direction of play. */
  reverse(): void {
    this.rate = -this.rate;
  }

  /** Evaluates any frame, whole or not. Sections begin and end, but no event fires. */
  seek(frame: number): void {
    checkFinite(frame, 'A frame');
    this.position = snap(frame);
    this.evaluator.frame = this.position;
    this.run();
  }

  /**
   * If playing, moves by `frames × rate`, evaluates, and fires each event that was crossed. An event is crossed by
   * a step that covers the moment just after it, in either direction. Without `loop`, playing pauses at an end.
   */
  advance(frames: number): void {
    if (!this.isPlaying) return;
    const { frameCount, field } = this.template;
    const step = frames * this.rate;
    if (!Number.isFinite(step)) checkFinite(step, 'A step');
    const { sweeper } = this;
    const sweeps = field.hasEvents && this.options.onEvent !== undefined;
    sweeper.from = Math.min(Math.max(this.position, 0), frameCount);
    let target = snap(sweeper.from + step);
    if (this.loop && (target >= frameCount || target < 0)) {
      const wraps = Math.floor(target / frameCount);
      for (let wrap = 0; sweeps && wrap < Math.abs(wraps); wrap++) {
        sweeper.to = wraps > 0 ? frameCount : 0;
        sweeper.sweep(this.template, this.crossed);
        sweeper.from = frameCount - sweeper.to;
      }
      target = snap(target - wraps * frameCount);
    }
    this.position = Math.min(Math.max(target, 0), frameCount);
    sweeper.to = this.position;
    if (sweeps) sweeper.sweep(this.template, this.crossed);
    if (!this.loop && (step > 0 ? target >= frameCount : step < 0 && target <= 0)) this.isPlaying = false;
    this.evaluator.frame = this.loop ? this.position : Math.min(this.position, frameCount - 1);
    this.run();
    if (this.crossed.length === 0) return;
    const { crossed } = this;
    this.crossed = [];
    for (const event of crossed) this.options.onEvent?.(event);
  }

  advanceSeconds(seconds: number): void {
    this.advance(secondsToFrames(seconds, this.template.rate));
  }

  /** A copy of the frame on show, with world matrices. */
  state(): State {
    return readState(this.current(), this.frame);
  }

  /** One object's part of `state()`, at the cost of that object and its ancestors alone. */
  objectState(id: string): ObjectState {
    return readObjectStates(this.current(), [id]).get(id) as ObjectState;
  }

  /** A joint's place and rotation in the world, without scale. If it cannot be found, this is its object's `world`. */
  jointWorld(id: string, joint: string): Matrix {
    const row = this.template.scene.indexOf.get(id);
    if (row === undefined) throw new RangeError(`No object has the id ${JSON.stringify(id)}`);
    return [...this.current().solver().spaceOfJoint(row, joint).matrix];
  }

  /** The sections behind each value of the frame on show. */
  explain(): FrameExplanation {
    return explainFrame(this.current());
  }

  /** Pauses, ends every section, and puts back all that the timeline has changed, kept or not. */
  restore(): void {
    this.isPlaying = false;
    this.isEvaluated = false;
    this.evaluator.restore();
  }

  dispose(): void {
    this.restore();
  }

  private run(): void {
    this.isEvaluated = true;
    this.evaluator.run();
  }

  private current(): Evaluator {
    if (!this.isEvaluated) this.run();
    return this.evaluator;
  }
}

function readFrame<T>(template: Template, frame: number, options: EvaluationOptions, read: (player: Player) => T): T {
  const player = new Player(template, options);
  try {
    player.seek(frame);
    return read(player);
  } finally {
    player.dispose();
  }
}

/** The state of one frame. For many frames, one `Player` is faster. */
export function evaluate(template: Template, frame: number, options: EvaluationOptions = {}): State {
  return readFrame(template, frame, options, (player) => player.state());
}

/** The sections behind each value of one frame. */
export function explain(template: Template, frame: number, options: EvaluationOptions = {}): FrameExplanation {
  return readFrame(template, frame, options, (player) => player.explain());
}
