import type { Pose } from './pose.js';
import { COMPONENTS, type Component, lowestBit, Mask, ROW, Slot, TIMELINE_MASK } from './properties.js';

/** What a player sets on live objects. Spawning shows as `visible`. */
export type LiveProperty = Exclude<Component['name'], 'spawned' | 'camera' | 'shot'>;

/** One property of one live object. */
export interface Binding {
  /**
   * Sets it from `values[at]` on: a quaternion, three sRGB components, or one number. `visible` is 0 or 1, and
   * `parent` is an index into `objectIds`, or −1.
   */
  set(values: Float64Array, at: number, objectIds: readonly string[]): void;
  /** Puts back what it held when it was bound. The binding is not used again. */
  restore(): void;
}

/** Connects a player to a program's own objects. */
export interface Host {
  /** Called when a timeline first touches a property. Cache its value now. Return undefined to leave it alone. */
  bind(objectId: string, property: LiveProperty): Binding | undefined;
}

interface Bound {
  mask: number;
  /** The last frame, by count, that set it. */
  appliedIn: number;
  readonly bindings: (Binding | undefined)[];
}

const shown = new Float64Array(1);

/** Copies a pose to live objects: only what a section drives or has kept. The rest keep their own values. */
export class LiveObjects {
  private readonly bound = new Map<number, Bound>();
  /** The rows that are set on every frame, whether or not a section is active. */
  private heldRows: number[] | undefined;
  private applied = 0;
  private appliedCount = 0;

  constructor(private readonly host: Host) {}

  /** Call when the pose's base has changed. */
  rebase(pose: Pose): void {
    this.heldRows = [...pose.base.masks.keys(), ...pose.scene.spawnables];
  }

  apply(pose: Pose): void {
    if (!this.heldRows) this.rebase(pose);
    const heldRows = this.heldRows as number[];
    this.applied++;
    this.appliedCount = 0;
    for (let i = 0; i < pose.drivenCount; i++) this.applyRow(pose, pose.drivenRows[i]);
    for (let i = 0; i < heldRows.length; i++) this.applyRow(pose, heldRows[i]);
    if (this.appliedCount === this.bound.size) return;
    for (const [row, bound] of this.bound) {
      if (bound.appliedIn === this.applied) continue;
      this.unbind(bound, bound.mask);
      this.bound.delete(row);
    }
  }

  restoreAll(): void {
    for (const bound of this.bound.values()) this.unbind(bound, bound.mask);
    this.bound.clear();
    this.heldRows = undefined;
  }

  private applyRow({ scene, values, driven, base }: Pose, row: number): void {
    let bound = this.bound.get(row);
    if (!bound) {
      bound = { mask: 0, appliedIn: 0, bindings: [] };
      this.bound.set(row, bound);
    }
    if (bound.appliedIn === this.applied) return;
    bound.appliedIn = this.applied;
    this.appliedCount++;

    const at = row * ROW;
    const isSpawnable = scene.rest[at + Slot.spawned] === 0;
    const touched = driven[row] | (base.masks.get(row) ?? 0) | (isSpawnable ? Mask.visible : 0);
    const mask = touched & ~(TIMELINE_MASK | Mask.spawned);
    this.unbind(bound, bound.mask & ~mask);
    for (let left = mask; left; left &= left - 1) {
      const index = lowestBit(left);
      const { name, slot } = COMPONENTS[index];
      if (!(bound.mask & (1 << index))) bound.bindings[index] = this.host.bind(scene.ids[row], name as LiveProperty);
      if (name === 'visible') {
        shown[0] = values[at + Slot.visible] * values[at + Slot.spawned];
        bound.bindings[index]?.set(shown, 0, scene.ids);
      } else {
        bound.bindings[index]?.set(values, at + slot, scene.ids);
      }
    }
    bound.mask = mask;
  }

  private unbind({ bindings }: Bound, mask: number): void {
    for (let left = mask; left; left &= left - 1) bindings[lowestBit(left)]?.restore();
  }
}
