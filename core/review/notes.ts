/** What a note can carry, as the API and the pages both know it. */
import type { Quaternion } from '../math/quaternion.js';
import type { Vector3 } from '../math/vector.js';
import type { Identity } from './identity.js';

/** An identity as a caller is told it. The holder of a link gets no ids, and no label of another link. */
export type ShownIdentity = Pick<Identity, 'kind'> & Partial<Identity>;

/** Its points run from 0 to 1, across and down the picture. An arrow goes from its first to its last. */
export interface Stroke {
  readonly kind: 'pen' | 'arrow';
  readonly color: string;
  readonly points: readonly (readonly [number, number])[];
  /** In a note on a range, how many frames after its first this was drawn. Without it, the stroke is on all of them. */
  readonly frameOffset?: number;
}

/** A view that a reviewer suggests, in world space. */
export interface Angle {
  readonly translation: Vector3;
  readonly rotation: Quaternion;
  readonly fov: number;
}

export interface NewNote {
  readonly frame?: number;
  /** The frame after the last of a range. */
  readonly endFrame?: number;
  readonly version?: number;
  readonly replyTo?: string;
  readonly text: string;
  readonly author: string;
  readonly drawing?: readonly Stroke[];
  readonly angle?: Angle;
}

export interface Note {
  readonly id: string;
  readonly version: number;
  readonly frame: number;
  readonly endFrame: number | null;
  readonly shot: string | null;
  /** Where it lies in the version that was asked for, having followed its shot. */
  readonly currentFrame: number;
  readonly currentEndFrame: number | null;
  readonly isShotGone: boolean;
  /** Set if its shot is still there, and no longer shows its picture. */
  readonly isPictureCut?: boolean;
  /** How many of a range's first frames are no longer shown, if any. */
  readonly framesCutFromStart?: number;
  readonly replyTo: string | null;
  readonly text: string;
  readonly author: string;
  /** It is absent from a note that was stored before this was recorded. */
  readonly by?: ShownIdentity;
  readonly drawing: readonly Stroke[] | null;
  readonly angle: Angle | null;
  readonly resolved: boolean;
  readonly createdAt: string;
  readonly editedAt: string | null;
}

/** Where a note lies in one version. */
export type NotePlace = Pick<
  Note,
  'id' | 'currentFrame' | 'currentEndFrame' | 'isShotGone' | 'isPictureCut' | 'framesCutFromStart'
>;

export interface Decision {
  readonly id: string;
  readonly version: number;
  /** The id of the shot that it is about. Without one, it is about the whole version. */
  readonly shot?: string;
  readonly status: 'approved' | 'changesRequested';
  readonly author: string;
  /** It is absent from a decision that was stored before this was recorded. */
  readonly by?: ShownIdentity;
  readonly createdAt: string;
}
