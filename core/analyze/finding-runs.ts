import type { FrameRange } from '../math/range.js';
import type { RuleFinding } from './finding.js';

/** A fault on one frame. */
export interface Fault {
  readonly rule: RuleFinding['rule'];
  readonly object: string;
  /** Faults of one rule and one object make one finding while they also have the same key. */
  readonly key: string;
  /** Words the finding, given the text of its frames. */
  describe(frames: string): string;
}

interface Run {
  readonly fault: Fault;
  readonly start: number;
  end: number;
}

/** Gathers each frame's faults into findings with ranges of frames. A finding is worded by its first fault. */
export class FindingRuns {
  private readonly runs: Run[] = [];
  private readonly latest = new Map<string, Run>();

  /** Frames must be added in rising order. A fault joins a run that ended at most `maxGap` frames earlier. */
  add(frame: number, fault: Fault, maxGap = 0): void {
    const key = JSON.stringify([fault.rule, fault.object, fault.key]);
    const last = this.latest.get(key);
    if (last && frame - last.end <= maxGap) {
      last.end = frame + 1;
      return;
    }
    const run = { fault, start: frame, end: frame + 1 };
    this.runs.push(run);
    this.latest.set(key, run);
  }

  /** Ends every run, as a cut does. */
  endAll(): void {
    this.latest.clear();
  }

  findings(textOf: (frames: FrameRange) => string): RuleFinding[] {
    return this.runs.map(({ fault: { rule, object, describe }, start, end }) => ({
      rule,
      frame: start,
      endFrame: end,
      object,
      message: describe(textOf({ start, end })),
    }));
  }
}
