import type { AlignedRange } from '../../../core/analyze/alignment.js';
import type { FrameRange } from '../../../core/math/range.js';
import type { ListedShot } from './shot-status-loader.js';

/** The shots that have changed since they were approved, each with the approved one to show beside it. */
export class ShotReel {
  readonly ranges: readonly FrameRange[];
  private readonly pairs: readonly (AlignedRange & { readonly baseVersion: number })[];

  constructor(shots: readonly ListedShot[]) {
    this.ranges = shots.filter(({ lastApproved }) => lastApproved).map(({ start, end }) => ({ start, end }));
    this.pairs = shots.flatMap(({ start, end, lastApproved: before }) => {
      if (!before) return [];
      const sharedFrames = Math.min(end - start, before.end - before.start);
      return { start, end: start + sharedFrames, baseStart: before.start, baseVersion: before.version };
    });
  }

  /** Each shot starts with its approved one, whose last frame is held if it is the shorter. */
  get alignment(): readonly AlignedRange[] {
    return this.pairs;
  }

  includes(frame: number): boolean {
    return this.ranges.some(({ start, end }) => start <= frame && frame < end);
  }

  /** The version in which the shot on `frame` was approved. Between the reel's shots, it is that of the last. */
  baseVersionAt(frame: number): number | undefined {
    return (this.pairs.findLast(({ start }) => start <= frame) ?? this.pairs[0])?.baseVersion;
  }
}
