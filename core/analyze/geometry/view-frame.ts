/** The part of the world that a view shows. Places in its frame run from −1 to 1, with y up. */
import type { CameraView } from '../../evaluate/view-solver.js';
import { compose, cornersOf, invert, type Matrix, multiplyMatrices, transformPoint } from '../../math/matrix.js';
import { RADIANS_PER_DEGREE } from '../../math/quaternion.js';
import { type Box, boundsOf, ONE, type Vector3 } from '../../math/vector.js';
import { pointAlong } from './segment.js';
import type { Segment } from './surface.js';

/** A rectangle of the frame, and a range of depths in metres. They are the x, y and z of a box. */
export type FrameBox = Box;

export interface Clipping {
  readonly near: number;
  readonly far: number;
}

export class ViewFrame {
  private readonly toWorld: Matrix;
  private readonly toView: Matrix;

  constructor(
    private readonly view: CameraView,
    private readonly aspect: number,
    private readonly clipping: Clipping,
  ) {
    this.toWorld = compose(view.translation, view.rotation, ONE);
    this.toView = invert(this.toWorld) as Matrix;
  }

  /** The part of the frame that a box covers. `matrix` takes the box to the world. It is undefined if there is none. */
  cover(box: Box, matrix: Matrix): FrameBox | undefined {
    const { near, far } = this.clipping;
    const corners = cornersOf(box, multiplyMatrices(this.toView, matrix));
    const ahead = corners.filter(([, , z]) => -z >= near);
    if (ahead.length === 0) return undefined;
    const behind = corners.filter(([, , z]) => -z < near);
    const onNearPlane = ahead.flatMap((from) =>
      behind.map((to) => pointAlong({ from, to }, (-near - from[2]) / (to[2] - from[2]))),
    );
    const { min, max } = boundsOf([...ahead, ...onNearPlane].map((point) => this.project(point)));
    if (min[0] > 1 || min[1] > 1 || min[2] > far || max[0] < -1 || max[1] < -1) return undefined;
    return {
      min: [Math.max(-1, min[0]), Math.max(-1, min[1]), min[2]],
      max: [Math.min(1, max[0]), Math.min(1, max[1]), Math.min(far, max[2])],
    };
  }

  /** The line of sight through a place in the frame, from the near plane to a depth. */
  sightLine(x: number, y: number, depth: number): Segment {
    return { from: this.unproject(x, y, this.clipping.near), to: this.unproject(x, y, depth) };
  }

  /** The box of the world around every line of sight into a part of the frame. */
  boxAround({ min, max }: FrameBox): Box {
    const lines = [min[0], max[0]].flatMap((x) => [min[1], max[1]].map((y) => this.sightLine(x, y, max[2])));
    return boundsOf(lines.flatMap(({ from, to }) => [from, to]));
  }

  private halfHeightAt(depth: number): number {
    const { fov, orthoHeight } = this.view;
    return orthoHeight === undefined ? depth * Math.tan((fov * RADIANS_PER_DEGREE) / 2) : orthoHeight / 2;
  }

  private project([x, y, z]: Vector3): Vector3 {
    const halfHeight = this.halfHeightAt(-z);
    return [x / (halfHeight * this.aspect), y / halfHeight, -z];
  }

  private unproject(x: number, y: number, depth: number): Vector3 {
    const halfHeight = this.halfHeightAt(depth);
    return transformPoint(this.toWorld, [x * halfHeight * this.aspect, y * halfHeight, -depth]);
  }
}
