import type { Vector3 } from '../math/vector.js';
import type { CompiledAttachment, CompiledCut, Constraint } from './constraint.js';
import type { CurveSet } from './curve.js';
import type { SubtitleState } from './overlays.js';
import type { Property } from './row-layout.js';

/** A side effect, put off until the frame's values have been blended and applied. */
export interface ExecutionToken {
  execute(context: TrackContext): void;
}

/**
 * A value that a track writes. It is numbers for what blends, true or false for `visible`, and an object's id or null
 * for `parent` and `camera`.
 */
export type PropertyValue = number | ArrayLike<number> | boolean | string | null;

/** What a section sees while it runs. The player reuses one context, so keep no reference to it. */
export interface TrackContext {
  /** The current frame of the section's own sequence. */
  readonly frame: number;
  /** The section's own weight, eased, times its ancestors'. */
  readonly weight: number;
  readonly bias: number;
  readonly sequenceId: number;
  /** The name of the shot that the section lies in. */
  readonly shot: string | undefined;
  /** The track's `object`, through every binding. */
  readonly objectId: string | undefined;
  /** Whatever was given to the player. */
  readonly instanceData: unknown;
  /** A place for your own data, which lasts from Begin to End. Each player and each instance has its own. */
  state: unknown;
  /** The object that an id in the section drives, through every binding. */
  resolve(id: string): string;
  /**
   * Emits a value for the track's object, or for the timeline, to blend with the others. Call it only from `evaluate`.
   */
  write(property: Property, value: PropertyValue): void;
  /** @internal Writes the value that each curve has on this frame. */
  writeCurves(curves: CurveSet): void;
  /** Emits a side effect. Emit the same object on every frame to allocate nothing. */
  defer(token: ExecutionToken): void;
  /**
   * Call before changing global state. If no active section holds `key`, `save` runs and returns a function that
   * puts the state back. That runs when the last `restore` section to hold it ends, or on `Player.restore()`.
   */
  preserve(key: unknown, save: () => () => void): void;
}

export interface CompiledEvent {
  /** Its frame in the section's own sequence. */
  readonly frame: number;
  readonly name: string;
  readonly payload?: unknown;
}

/** How a section plays one of a model's animations. */
export interface CompiledClip {
  readonly clip: string | number;
  readonly asset?: string;
  readonly offset: number;
  readonly timeScale: number;
  readonly loop: boolean;
}

/** How a kind of track plays. `Data` is what it compiled a section to, and is shared by all players. */
export interface TrackBehavior<Data = unknown> {
  /** The track's `kind` in the document. Yours must start with `x-`. */
  readonly kind: string;
  readonly group: number;
  /** Within a group, a higher priority runs first. A track's own `priority` replaces this one. */
  readonly priority?: number;
  /** Runs when a section becomes active, by playing or by a seek. */
  begin?(data: Data, context: TrackContext): void;
  /** Runs on every frame on which a section is active. What it writes must depend on the frame alone. */
  evaluate?(data: Data, context: TrackContext): void;
  /** Runs once after each Begin. The context still describes the last frame on which the section was active. */
  end?(data: Data, context: TrackContext): void;
  /** The events that playing across a section fires, sorted by frame. */
  events?(data: Data): readonly CompiledEvent[];
  /** The animation that a section plays on its model. */
  clip?(data: Data): CompiledClip;
  /** @internal What a section does to its object once keys have been blended. */
  constraint?(data: Data): Constraint;
  /** @internal How a section that writes `parent` holds its object. */
  attachment?(data: Data): CompiledAttachment;
  /** @internal How a section that writes `camera` begins, and what it must show. */
  cut?(data: Data): CompiledCut;
  /** @internal The sRGB components of the colour with which a section covers the picture. */
  fade?(data: Data): Vector3;
  /** @internal The line that a section shows. */
  subtitle?(data: Data): SubtitleState;
}
