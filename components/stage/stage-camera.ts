/** Turns a view into three.js cameras. */
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { DEFAULT_NEAR } from '../../core/document/defaults.js';
import { type FocusBlur, focusBlurOf } from '../../core/picture/focus.js';
import type { PictureFormat, View } from '../../core/picture/types.js';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** A depth buffer tells surfaces apart well enough while its far plane is at most this many times as far as its near. */
const DEPTH_RATIO = 10_000;
/** A depth is rounded by about this share of the ratio between its far and its near plane. */
const DEPTH_ERROR = 4e-7;
const LEAST_OVERLAP = 1e-4;
/**
 * An orthographic camera is put this many times its picture's height behind the view. Highlights and the order of
 * blended surfaces are worked out from the camera's position, and from there every ray is almost parallel.
 */
const SETBACK_PER_HEIGHT = 100;

function perspectiveCamera(view: View, aspect: number, near: number, far: number): PerspectiveCamera {
  const camera = new PerspectiveCamera(view.fov, aspect, near, far);
  camera.position.fromArray(view.translation);
  camera.quaternion.fromArray([...view.rotation]);
  camera.updateMatrixWorld();
  return camera;
}

function orthographicCamera(view: View, aspect: number, height: number): OrthographicCamera {
  const setback = SETBACK_PER_HEIGHT * Math.min(height, view.far);
  const top = height / 2;
  const right = top * aspect;
  const camera = new OrthographicCamera(-right, right, top, -top, setback + view.near, setback + view.far);
  camera.position.fromArray(view.translation);
  camera.quaternion.fromArray([...view.rotation]);
  camera.translateZ(setback).updateMatrixWorld();
  return camera;
}

/**
 * The cameras that draw one view in a picture of one size. A tiny near plane would leave too little depth to tell far
 * surfaces apart, so such a view is drawn in two ranges of depth: the main one, and then the close one over it.
 */
export class StageCamera {
  /** It sees all that the view does. */
  readonly whole: ViewCamera;
  /** It sees all that `close` does not. */
  readonly main: ViewCamera;
  readonly close: PerspectiveCamera | undefined;
  /** The view's own position, and the direction in which it looks. */
  readonly position: Vector3;
  readonly direction: Vector3;
  /** The width of a pixel one metre ahead of a perspective view, or anywhere in an orthographic one, in metres. */
  readonly pixelSize: number;
  /** It is undefined if all of the picture is sharp. */
  readonly blur: FocusBlur | undefined;

  constructor(
    readonly view: View,
    readonly format: PictureFormat,
  ) {
    const { width, height } = format;
    const { near, far, orthoHeight } = view;
    const aspect = width / height;
    const isPerspective = orthoHeight === undefined;
    this.whole = isPerspective
      ? perspectiveCamera(view, aspect, near, far)
      : orthographicCamera(view, aspect, orthoHeight);
    this.main = this.whole;
    this.blur = focusBlurOf(view, format);
    this.position = new Vector3(...view.translation);
    this.direction = this.whole.getWorldDirection(new Vector3());
    this.pixelSize = 2 / (this.whole.projectionMatrix.elements[5] * height);

    const split = Math.min(DEFAULT_NEAR, far / DEPTH_RATIO);
    if (!isPerspective || split <= 2 * near) return;
    const closeNear = Math.max(near, split / DEPTH_RATIO);
    // The ranges overlap by their rounding error, so that no crack opens between them.
    const overlap = LEAST_OVERLAP + (DEPTH_ERROR * split) / closeNear;
    this.main = perspectiveCamera(view, aspect, split, far);
    this.close = perspectiveCamera(view, aspect, closeNear, split * (1 + overlap));
    this.whole = perspectiveCamera(view, aspect, closeNear, far);
  }

  /** How far ahead of the view a point lies. */
  depthOf(point: Vector3): number {
    return point.dot(this.direction) - this.position.dot(this.direction);
  }

  /** The point that lies straight ahead at a depth. */
  pointAt(depth: number): Vector3 {
    return this.position.clone().addScaledVector(this.direction, depth);
  }

  /** The squared distance by which a point's nearness to the viewer is judged. In an orthographic view, depth is no part of it. */
  distanceSquaredTo(point: Vector3): number {
    const from = this.view.orthoHeight === undefined ? this.position : this.pointAt(this.depthOf(point));
    return point.distanceToSquared(from);
  }
}
