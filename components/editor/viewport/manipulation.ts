/** Works out how a pointer moves, rotates or scales an object. The gizmo and Blender's G, R and S share it. */
import { invert, type Matrix, positionOf, rotationOf, transformPoint } from '../../../core/math/matrix.js';
import {
  conjugate,
  IDENTITY,
  multiply,
  normalize,
  type Quaternion,
  RADIANS_PER_DEGREE,
  rotate,
} from '../../../core/math/quaternion.js';
import { add, cross, dot, length, subtract, times, type Vector3 } from '../../../core/math/vector.js';
import { distance, type Point } from '../../ui/drag.js';
import { formatNumber } from '../../ui/words.js';
import type { Projector } from '../../viewport/projector.js';
import type { Settings } from '../context/editor.js';
import type { KeyframeEditor, Values } from '../model/keyframe-editor.js';
import { PoseEditor } from '../model/pose-editor.js';
import type { Session } from '../model/session.js';

/** The axes that it may use: one, two for a plane, or none to work in the plane of the screen. */
export type Constraint = readonly number[];

const UNIT: readonly Vector3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** The steps that snapping takes: metres, degrees and a factor. */
const SNAP_STEPS = { move: 0.25, rotate: 15, scale: 0.1 };
/** A ring seen this nearly edge-on is dragged along, and not around. */
const EDGE_ON = 0.2;

/** An object's position, and the directions of a tool's axes. Scale is always the object's own. */
export function toolSpaceOf(
  world: Matrix,
  { tool, space }: Pick<Settings, 'tool' | 'space'>,
): { centre: Vector3; axes: Vector3[] } {
  const rotation = space === 'local' || tool === 'scale' ? rotationOf(world) : IDENTITY;
  return { centre: positionOf(world), axes: UNIT.map((axis) => rotate(rotation, axis)) };
}

export class Manipulation {
  readonly pose: PoseEditor;
  readonly centre: Vector3;
  readonly axes: readonly Vector3[];
  /** How far it has gone, for a person to read. */
  readout = '';
  private readonly keyframes: KeyframeEditor;
  /** Degrees around the centre on the screen, with whole turns counted. */
  private sweptDegrees = 0;

  constructor(
    session: Session,
    id: string,
    private readonly settings: Pick<Settings, 'tool' | 'space'>,
    private readonly projector: Projector,
    private readonly from: Point,
  ) {
    this.pose = new PoseEditor(session, id);
    this.keyframes = this.pose.keyframes;
    const toolSpace = toolSpaceOf(this.keyframes.before.world, settings);
    this.centre = toolSpace.centre;
    this.axes = toolSpace.axes;
  }

  /** `typed` is an exact amount, in position of the pointer's. */
  valuesAt(to: Point, constraint: Constraint, isSnapping: boolean, typed?: number): Values {
    const { tool } = this.settings;
    const step = SNAP_STEPS[tool];
    const isTyped = typed !== undefined;
    const adjust = (amount: number): number => typed ?? (isSnapping ? Math.round(amount / step) * step : amount);
    if (tool === 'rotate') return this.turn(to, constraint, adjust, isTyped);
    if (tool === 'scale') return this.scale(to, constraint, adjust);
    // A typed distance with no axis is along X.
    return this.move(to, isTyped && constraint.length === 0 ? [0] : constraint, adjust);
  }

  /** The normal of the plane in which the pointer is followed. For one axis, it is turned towards the eye. */
  private dragPlaneNormal(constraint: Constraint): Vector3 {
    const { backward } = this.projector;
    const [first, second] = constraint.map((axis) => this.axes[axis]);
    if (second) return cross(first, second);
    return first ? cross(first, cross(backward, first)) : backward;
  }

  private move(to: Point, constraint: Constraint, adjust: (metres: number) => number): Values {
    const { centre, axes, projector } = this;
    const { space } = this.pose;
    const normal = this.dragPlaneNormal(constraint);
    const start = projector.onPlane(this.from, centre, normal);
    const end = projector.onPlane(to, centre, normal);
    const travel: Vector3 = start && end ? subtract(end, start) : [0, 0, 0];
    const freeAxes = constraint.length > 0 ? constraint : [0, 1, 2];
    const amounts = freeAxes.map((axis) => [axis, adjust(dot(travel, axes[axis]))]);
    const keyedPosition = transformPoint(space, this.keyframes.before.translation);
    const position = amounts.reduce((sum, [axis, amount]) => add(sum, times(axes[axis], amount)), keyedPosition);
    const inverse = invert(space);
    this.readout = `${amounts.map(([axis, amount]) => `${'XYZ'[axis]} ${formatNumber(amount, 2)}`).join('  ')} m`;
    return { translation: inverse ? transformPoint(inverse, position) : position };
  }

  private turn(to: Point, constraint: Constraint, adjust: (degrees: number) => number, isTyped: boolean): Values {
    const { projector, from, centre } = this;
    const middle = projector.toScreen(centre) ?? from;
    const toEye = projector.towardEye(centre);
    const axis = constraint.length === 1 ? this.axes[constraint[0]] : projector.backward;
    const facing = dot(axis, toEye) / length(toEye);
    const bearing = ([x, y]: Point): number => Math.atan2(middle[1] - y, x - middle[0]) / RADIANS_PER_DEGREE;
    const now = bearing(to) - bearing(from);
    this.sweptDegrees = now + 360 * Math.round((this.sweptDegrees - now) / 360);
    const [across, up] = rotate(conjugate(projector.view.rotation), cross(axis, projector.backward));
    const degrees = adjust(
      Math.abs(facing) > EDGE_ON
        ? this.sweptDegrees * Math.sign(facing)
        : 0.7 * (across * (to[0] - from[0]) - up * (to[1] - from[1])),
    );
    const half = (degrees * RADIANS_PER_DEGREE) / 2;
    const parent = rotationOf(this.pose.space);
    const turn: Quaternion = [...times(rotate(conjugate(parent), axis), Math.sin(half)), Math.cos(half)];
    this.readout = `${formatNumber(degrees, 1)}°`;
    // A turn about the parent's Y is the last Euler angle alone, so any number of whole turns can be kept.
    if (isTyped && Math.abs(rotate(conjugate(parent), axis)[1] - 1) < 1e-9)
      return { euler: add(this.keyframes.euler(), [0, degrees, 0]) };
    return { rotation: normalize(multiply(turn, this.keyframes.before.rotation)) };
  }

  private scale(to: Point, constraint: Constraint, adjust: (factor: number) => number): Values {
    const { from } = this;
    const middle = this.projector.toScreen(this.centre) ?? from;
    const reach = distance(from, middle);
    const along =
      ((to[0] - middle[0]) * (from[0] - middle[0]) + (to[1] - middle[1]) * (from[1] - middle[1])) / reach ** 2;
    const factor = adjust(reach > 16 ? Math.max(0.01, along) : Math.exp((to[0] - from[0] - to[1] + from[1]) / 120));
    const [x, y, z] = this.keyframes.before.scale.map((size, axis) =>
      constraint.length === 0 || constraint.includes(axis) ? size * factor : size,
    );
    this.readout = `× ${formatNumber(factor, 2)}`;
    return { scale: [x, y, z] };
  }
}
