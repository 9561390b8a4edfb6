/** Gives a solver for the frame on show, and for the earlier frames that lag, `keepWorld` and blends look back to. */

import { type Space, WORLD } from '../math/space.js';
import type { Evaluator } from './evaluator.js';
import { type Attachment, FrameReader } from './frame-reader.js';
import { FrameSolver, type Timeline } from './frame-solver.js';
import { KeptOffsets } from './kept-offsets.js';
import { RecordedFrame } from './recorded-frame.js';
import type { Scene } from './template.js';

/** Lagging targets that lag in their turn multiply the work. These bounds are far beyond any real scene. */
const MAX_STEPS_PER_FRAME = 500_000;
const MAX_NESTED_STEPS = 200;

export type RecordedSolver = FrameSolver<RecordedFrame>;

/** It serves one template and one transform origin. What it remembers only saves time, and changes no result. */
export class TimelineSolver implements Timeline {
  readonly scene: Scene;
  /** The frames that the frame on show has needed so far, and those that the one before it needed. */
  private recent = new Map<number, RecordedSolver>();
  private former = new Map<number, RecordedSolver>();
  private readonly offsets: KeptOffsets;
  private present: { frame: number; reader: FrameReader } | undefined;
  private other: { frame: number; reader: FrameReader } | undefined;
  private otherEvaluator: Evaluator | undefined;
  private steps = 0;
  private depth = 0;

  constructor(
    private readonly evaluator: Evaluator,
    hasOrigin: boolean,
  ) {
    this.scene = evaluator.template.scene;
    this.offsets = new KeptOffsets(this, hasOrigin);
  }

  /** The solver of the frame that the evaluator has just blended. */
  begin(): RecordedSolver {
    const { frame } = this.evaluator.active.clock;
    this.present = { frame, reader: new FrameReader(this.evaluator) };
    this.former = this.recent;
    this.former.delete(frame);
    this.recent = new Map();
    this.steps = 0;
    return this.solverAt(frame);
  }

  solverAt(frame: number): RecordedSolver {
    const known = this.recent.get(frame) ?? this.former.get(frame);
    const solver = known ?? new FrameSolver(frame, new RecordedFrame(() => this.readerAt(frame)), this);
    this.recent.set(frame, solver);
    return solver;
  }

  offsetOf(row: number, attachment: Attachment): Space {
    return attachment.keptSince === undefined ? WORLD : this.offsets.offsetOf(row, attachment);
  }

  metered<Result>(step: () => Result): Result {
    if (++this.steps > MAX_STEPS_PER_FRAME || this.depth >= MAX_NESTED_STEPS) {
      const message = `On frame ${this.present?.frame}, too many objects follow or aim at others that do so in turn`;
      throw new RangeError(`${message}; shorten the chains of targets, or their lag`);
    }
    this.depth++;
    try {
      return step();
    } finally {
      this.depth--;
    }
  }

  private readerAt(frame: number): FrameReader {
    if (this.present?.frame === frame) return this.present.reader;
    if (this.other?.frame !== frame) {
      this.otherEvaluator ??= this.evaluator.forOtherFrames();
      this.otherEvaluator.frame = frame;
      this.otherEvaluator.run();
      this.other = { frame, reader: new FrameReader(this.otherEvaluator) };
    }
    return this.other.reader;
  }
}
