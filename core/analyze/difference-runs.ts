import { framesText, type Numbering } from '../math/frame-number.js';
import type { PropertyDifference } from './object-differences.js';
import type { Change } from './static-changes.js';

/** Explains a difference that an object's own keys do not. Each function is called at once or never. */
export interface Explanation {
  cause(): string | undefined;
  /** Runs are listed by rising rank. An edit has the rank 0, and an effect has a higher one than its cause. */
  rank(): number;
}

/** Consecutive frames on which one property of one object, or of the timeline, differs. */
interface Run {
  readonly object: string | undefined;
  readonly rank: number;
  readonly start: number;
  end: number;
  largest: PropertyDifference;
  /** Why the largest difference is there, if the object's own keys are not the reason. */
  cause: string | undefined;
  readonly directions: Set<string | undefined>;
}

/** Gathers each frame's differences into runs of frames, and words each run by its largest difference. */
export class DifferenceRuns {
  private readonly runs: Run[] = [];
  /** The latest run of each property of each object. */
  private readonly latest = new Map<string, Run>();

  constructor(private readonly maxRuns: number) {}

  /** Frames must be added in rising order. `object` is undefined for a difference in the timeline itself. */
  add(frame: number, object: string | undefined, difference: PropertyDifference, explanation?: Explanation): void {
    if (!difference.describe) return;
    const key = `${difference.property} ${object} ${difference.variant}`;
    let run = this.latest.get(key);
    if (run?.end !== frame) {
      if (this.runs.length === this.maxRuns) return;
      const rank = explanation?.rank() ?? 0;
      const cause = explanation?.cause();
      run = { object, rank, start: frame, end: frame, largest: difference, cause, directions: new Set() };
      this.latest.set(key, run);
      this.runs.push(run);
    }
    run.end++;
    run.directions.add(difference.direction);
    if (difference.size <= run.largest.size) return;
    run.largest = difference;
    run.cause = explanation?.cause();
  }

  changes(nameOf: (id: string) => string, numbering: Numbering): Change[] {
    const ordered = this.runs.toSorted((a, b) => a.rank - b.rank);
    return ordered.map(({ object, start, end, largest, cause, directions }) => {
      const subject = object === undefined ? '' : `${nameOf(object)} `;
      const words = largest.describe?.(directions.size === 1 ? largest.direction : undefined);
      const message = `${subject}${words} on ${framesText({ start, end }, numbering)}${cause ? `, ${cause}` : ''}`;
      return { object, property: largest.property, start, end, message };
    });
  }
}
