/** What the sections that work from other objects compile to. Their object ids are from before any binding. */
import type { Vector3 } from '../math/vector.js';

/** An object, or a joint of its model. */
export interface Target {
  readonly object: string;
  readonly joint?: string;
}

export interface TargetConstraint {
  readonly kind: 'follow' | 'lookAt' | 'focus';
  readonly target: Target;
  readonly offset: Vector3;
  /** Whether `offset` is along the target's axes, and not the world's. */
  readonly local: boolean;
  /** How many frames before this one the target's place is averaged over. */
  readonly lag: number;
  /** Where a camera that looks at the target has it in its frame. */
  readonly screen: readonly [number, number];
}

export interface ShakeConstraint {
  readonly kind: 'shake';
  /** The amplitudes along each axis, in metres, and about each axis, in degrees. */
  readonly translation: Vector3;
  readonly rotation: Vector3;
  readonly frequencyHz: number;
  readonly seed: number;
  /** The frame of its noise on which it starts. */
  readonly offsetFrames: number;
}

export type Constraint = TargetConstraint | ShakeConstraint;

export interface CompiledAttachment {
  readonly parent: string | null;
  readonly joint: string | undefined;
  readonly keepWorld: boolean;
}

export interface CompiledCut {
  readonly camera: string;
  /** In frames of the cut's own sequence. */
  readonly blendIn: number;
  readonly subjects: readonly Target[];
}
