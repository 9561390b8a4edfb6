/** The constant offsets of attachments with `keepWorld`. */

import { inverseOf, nest, type Space, spaceOf, WORLD } from '../math/space.js';
import { snap, TICK } from '../math/ticks.js';
import type { Anchor, Attachment, KeyedObject } from './frame-reader.js';
import { FrameSolver, type Timeline } from './frame-solver.js';
import { NONE } from './row-layout.js';

function keyOf(row: number, { keptSince, parent, joint }: Attachment): string {
  return `${row} ${keptSince} ${parent} ${joint ?? ''}`;
}

export class KeptOffsets {
  private readonly offsets = new Map<string, Space>();

  constructor(
    private readonly timeline: Timeline,
    /** Whether a transform origin moves the keys of objects that have no parent. */
    private readonly hasOrigin: boolean,
  ) {}

  offsetOf(row: number, attachment: Attachment): Space {
    // Each offset needs that of the attachment before. A loop can make thousands, so they are solved oldest first.
    const unsolved: [Attachment, number][] = [];
    for (let next = attachment; next.keptSince !== undefined && !this.offsets.has(keyOf(row, next)); ) {
      unsolved.push([next, next.keptSince]);
      next = this.objectBefore(row, next.keptSince).attachment;
    }
    for (const [next, frame] of unsolved.reverse()) this.offsets.set(keyOf(row, next), this.solve(row, next, frame));
    return this.offsets.get(keyOf(row, attachment)) ?? WORLD;
  }

  private objectBefore(row: number, frame: number): KeyedObject {
    return this.timeline.solverAt(snap(frame - TICK)).keyed.object(row);
  }

  /** The frame as it would be if neither this object nor any other with `keepWorld` had been attached on it. */
  private unchanged(attached: number, frame: number): FrameSolver {
    const { keyed } = this.timeline.solverAt(frame);
    const object = (row: number): KeyedObject => {
      const now = keyed.object(row);
      if (row !== attached && now.attachment.keptSince !== frame) return now;
      const before = this.objectBefore(row, frame);
      // The origin moves an object's keys only while it has no parent, so they change when it gains or loses one.
      const changesKeys = this.hasOrigin && (before.attachment.parent === NONE) !== (now.attachment.parent === NONE);
      return { ...now, attachment: before.attachment, local: changesKeys ? before.local : now.local };
    };
    return new FrameSolver(frame, { object, anchor: (row, joint): Anchor => keyed.anchor(row, joint) }, this.timeline);
  }

  private solve(row: number, attachment: Attachment, frame: number): Space {
    const unchanged = this.unchanged(row, frame);
    const fromWorld = inverseOf(unchanged.spaceOfJoint(attachment.parent, attachment.joint));
    if (!fromWorld) return WORLD;
    const offset = nest(fromWorld, unchanged.place(row).space);
    const { local } = this.timeline.solverAt(frame).keyed.object(row);
    const formerLocal = unchanged.keyed.object(row).local;
    const fromLocal = local === formerLocal ? undefined : inverseOf(spaceOf(local));
    return fromLocal ? nest(offset, nest(spaceOf(formerLocal), fromLocal)) : offset;
  }
}
