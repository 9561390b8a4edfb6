/** What a stage is given to draw. It is plain data, so that it can cross to a page, and be hashed as a cache key. */

import type { SceneObject, TimelineDocument } from '../document/types.js';
import type { FadeState, SubtitleState } from '../evaluate/overlays.js';
import type { ObjectState } from '../evaluate/state.js';
import type { Quaternion } from '../math/quaternion.js';
import type { Vector3 } from '../math/vector.js';
import type { DrawnProperty, ViewProperty } from './shown-properties.js';

/** `full` adds anti-aliasing, shadows and highlights. */
export type Quality = 'full' | 'draft';

export interface PictureFormat {
  readonly width: number;
  readonly height: number;
  readonly quality: Quality;
}

/** A rectangle of an image, in pixels from its top left corner. */
export interface PictureArea {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Everything that a picture needs and that no frame changes. */
export interface StaticScene {
  readonly environment: NonNullable<TimelineDocument['environment']>;
  readonly objects: readonly SceneObject[];
  /** The lines to draw. Each six numbers are the two ends of one straight piece. */
  readonly paths: readonly number[];
}

/** The part of an object's state that shows. */
export type DrawState = Pick<ObjectState, 'world' | 'shown' | DrawnProperty | 'clips'>;

/** What a camera sees: its place in the world, without scale, and its keyed properties. */
export interface View extends Pick<ObjectState, ViewProperty> {
  readonly translation: Vector3;
  readonly rotation: Quaternion;
  /** The vertical field of view, in degrees. */
  readonly fov: number;
  readonly near: number;
  readonly far: number;
  /** Makes the view orthographic, so that `fov` has no effect. It is the height of the picture, in metres. */
  readonly orthoHeight?: number;
}

export interface BurnIn {
  readonly name: string;
  readonly shot: string;
  readonly frame: string;
  readonly timecode: string;
  readonly lens: string;
}

export type Subtitle = Omit<SubtitleState, 'language'>;

/** What is painted over the scene, within the picture's area. The subtitles go over the fade. */
export interface Overlay {
  readonly fade?: FadeState;
  readonly subtitles?: readonly Subtitle[];
}

/** How a frame differs from the one before. With neither `drawStates` nor `view`, it is not drawn again. */
export interface FrameChange {
  readonly drawStates?: Readonly<Record<string, DrawState>>;
  readonly view?: View;
  /** It replaces the last overlay, and lasts until the next. An empty one clears it. */
  readonly overlay?: Overlay;
  readonly burnIn?: BurnIn;
}

/** A run of frames. The first holds everything, so a script stands alone. */
export interface Script extends PictureFormat {
  /** Where the scene is drawn, with black around it. Without this, the scene fills the image. */
  readonly area?: PictureArea;
  readonly staticScene: StaticScene;
  readonly frames: readonly FrameChange[];
}

/** Raw frames, top row first: limited-range BT.709 planes for video, or sRGB for a still. */
export type PixelFormat = 'i420' | 'rgb';

/** What the page sends for each frame. `bars` is only the burn-in's top and bottom bar, as RGBA with its transparency. */
export type PageOutput = PixelFormat | 'bars';

/** A message to the render page. It is a script to play, or the answer to one frame. */
export type DriverMessage =
  | { readonly type: 'run'; readonly format: PageOutput; readonly script: Script }
  | { readonly type: 'taken' | 'refused' };

/**
 * A message from the render page. Each frame that differs from the one before comes as binary messages, then `frame`.
 */
export type PageMessage =
  /** The next `bytes` bytes of a frame are the same as in the frame before. */
  | { readonly type: 'same'; readonly bytes: number }
  | { readonly type: 'frame' }
  | { readonly type: 'done'; readonly profile: PageProfile }
  | { readonly type: 'failed'; readonly reason: string };

/** Where the page's own thread spent its time, in milliseconds. */
export interface PageProfile {
  /** The time spent drawing, and reading the pixels back. */
  drawMs: number;
  /** The time spent on burn-ins and on converting colour. */
  convertMs: number;
  /** The time spent handing frames over, and waiting for the encoder to take them. */
  sendMs: number;
}
