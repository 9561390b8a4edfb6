/**
 * What the compiler makes and a player reads. All of it is immutable, and safe to share between players. The
 * methods may compile on demand and remember the result, which no caller can tell from having done so up front.
 */

import type { FrameRate } from '../math/frame-rate.js';
import type { Quaternion } from '../math/quaternion.js';
import type { FrameRange } from '../math/range.js';
import type { Vector3 } from '../math/vector.js';
import type { ObjectKind } from '../tables/object-kinds.js';
import type { JointSource } from './joints.js';
import type { TrackBehavior } from './track-behavior.js';

export type Blend = 'absolute' | 'relative' | 'additive';

/** A section, ready to play. Its range and eases are in the frames of the sequence that holds it. */
export interface CompiledSection extends FrameRange {
  readonly id: string;
  readonly name: string | undefined;
  readonly trackId: string;
  /** The track's `object`, before any binding. */
  readonly object: string | undefined;
  readonly priority: number;
  readonly blend: Blend;
  readonly weight: number;
  readonly easeIn: number;
  readonly easeOut: number;
  readonly keep: boolean;
  readonly behavior: TrackBehavior;
  /** What the track's kind compiled the section to. */
  readonly data: unknown;
}

/** The frames that a looping instance repeats. */
export interface Loop extends FrameRange {
  /**
   * A frame of the enclosing field times `scale`, plus `shift`, is how many frames the loop has played over all its
   * passes.
   */
  readonly scale: number;
  readonly shift: number;
}

/** One use of a sequence: the root, or a sub-sequence section under one chain of ancestors. */
export interface Instance {
  /** The sequence id: 0 for the root, else a 53-bit hash of the owning sections' ids. */
  readonly id: number;
  /** Its sequence's key in the document's `sequences`. It is undefined for the root. */
  readonly sequence: string | undefined;
  /** The shot that it is, or lies in, if a person has named one. */
  readonly label: string | undefined;
  readonly bias: number;
  /** A frame of its field times `scale`, plus `shift`, is its own frame. A looping instance has a field of its own. */
  readonly scale: number;
  readonly shift: number;
  readonly loop: Loop | undefined;
  /** The object that an id in this instance drives, through every binding. */
  resolve(id: string): string;
}

/** One section in one instance. It is the same object in every segment, and across edits that do not affect it. */
export interface Work {
  readonly section: CompiledSection;
  readonly instance: Instance;
  /** The instance that a sub-sequence section plays. */
  readonly child: Instance | undefined;
}

/** A range in which the same sections are active. */
export interface Segment extends FrameRange {
  /** The active sections in the order of evaluation: by group, then by priority, and then as in the document. */
  readonly work: readonly Work[];
  /** The same work in document order, with a sub-sequence's own right after its section. */
  readonly outline: readonly Work[];
  /** The field of each looping sub-sequence in `work`. What is in a loop is not listed here. */
  readonly loops: ReadonlyMap<Work, Field> | undefined;
}

/** The evaluation field: segments that cover all time without overlapping. */
export interface Field {
  readonly hasEvents: boolean;
  /** The segment that holds a frame, which must be on a tick. */
  segmentAt(frame: number): Segment;
}

/** A `keep` section that has ended, and the moment when it did, in its own sequence's frames. */
export interface Kept {
  readonly work: Work;
  readonly frame: number;
  /** The root frame on which it became active. */
  readonly start: number;
  /** The mask of the components that it leaves. */
  readonly mask: number;
}

/** The copy of a model that an object places all or part of. */
export interface SceneRig {
  readonly asset: string;
  /** The row of the object that places the whole model and plays its clips, or −1. */
  readonly whole: number;
  /** The rows of the objects that each place one node, by the node's index. */
  readonly claims: ReadonlyMap<number, number>;
  /** The metres in one unit of the model, as this object has it. */
  readonly metresPerUnit: number;
}

/** The objects at rest. */
export interface Scene {
  readonly ids: readonly string[];
  readonly kinds: readonly ObjectKind[];
  readonly indexOf: ReadonlyMap<string, number>;
  /** One row for each object, then one for the timeline itself. Never write to it. */
  readonly rest: Float64Array;
  /** Three Euler degrees for each object. Never write to it. */
  readonly restEuler: Float64Array;
  readonly spawnables: readonly number[];
  /** For each object, the mask of the optional properties that it sets. */
  readonly setMasks: Int32Array;
  /** The picture's width divided by its height. */
  readonly aspect: number;
  /** By the row of each orthographic camera, the height of its picture in metres. */
  readonly orthoHeights: ReadonlyMap<number, number>;
  /** By the row of each camera with `focusOn`, the row of that object. */
  readonly focusTargets: ReadonlyMap<number, number>;
  /** It is undefined for an object that is not a model. */
  rigOf(row: number): SceneRig | undefined;
}

/** Places a cutscene in its level. */
export interface TransformOrigin {
  readonly translation?: Vector3;
  readonly rotation?: Quaternion;
}

/** Frames of a timeline that has been cut, which show one unbroken part of its action. */
export interface CutSpan extends FrameRange {
  /** A frame of the timeline plus this is the frame of `action`. */
  readonly shift: number;
  /** The index of its shot in the cut. */
  readonly shotIndex: number;
  /** Whether it lies before or after its shot's own frames. */
  readonly isHandle: boolean;
  /** What plays. It has the timeline's scene, and no cut. */
  readonly action: Template;
  /** If these are defined, they replace the row of the action's camera, and the name of its shot. */
  readonly camera: number | undefined;
  readonly shot: string | null | undefined;
}

export interface Template {
  readonly rate: FrameRate;
  readonly frameCount: number;
  readonly loop: boolean;
  readonly origin: TransformOrigin | undefined;
  /** @internal */
  readonly scene: Scene;
  /** @internal */
  readonly joints: JointSource;
  /** @internal If the timeline has been cut, these cover its frames in order. */
  readonly spans: readonly CutSpan[] | undefined;
  /** @internal The field and the kept sections are the action's, in its frames. */
  readonly field: Field;
  /**
   * @internal The kept sections that change the base pose on a frame, in the order in which they apply. One that a
   * later section replaces may be left out.
   */
  keptAt(frame: number): readonly Kept[];
}
