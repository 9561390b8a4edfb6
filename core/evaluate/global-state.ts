import type { Activation } from './activation.js';

interface Saved {
  /** Puts back the state from before any section touched it. */
  readonly restoreOriginal: () => void;
  /** Puts back the state from before the present holders touched it. */
  restore: () => void;
  readonly holders: Set<Activation>;
}

/** The pre-animated state that tracks save through `TrackContext.preserve`. */
export class GlobalState {
  private readonly saved = new Map<unknown, Saved>();

  hold(holder: Activation, key: unknown, save: () => () => void): void {
    const saved = this.saved.get(key);
    if (saved) {
      if (saved.holders.size === 0) saved.restore = save();
      saved.holders.add(holder);
    } else {
      const restore = save();
      this.saved.set(key, { restoreOriginal: restore, restore, holders: new Set([holder]) });
    }
  }

  /** Lets go of all that a section holds, and restores what no other holds, unless it is kept. */
  release(holder: Activation, isKept: boolean): void {
    if (this.saved.size === 0) return;
    for (const [key, saved] of this.saved) {
      if (!saved.holders.delete(holder) || saved.holders.size > 0 || isKept) continue;
      saved.restore();
      if (saved.restore === saved.restoreOriginal) this.saved.delete(key);
    }
  }

  restoreAll(): void {
    for (const saved of [...this.saved.values()].reverse()) saved.restoreOriginal();
    this.saved.clear();
  }
}
