/** Places the objects of one frame in the world, through their joints and constraints. */
import { multiplyMatrices, positionOf, rotationOf, type Transform, transformPoint } from '../math/matrix.js';
import { type Quaternion, rotate } from '../math/quaternion.js';
import { inverseOf, nest, type Space, spaceOf, toLocalRotation, toWorldRotation, WORLD } from '../math/space.js';
import { snap } from '../math/ticks.js';
import { add, dot, ONE, subtract, times, type Vector3 } from '../math/vector.js';
import { clampBounds } from '../tables/number-range.js';
import { PROPERTIES } from '../tables/properties.js';
import { type Aiming, applyFollow, applyLookAt, applyShake, type TargetPoint } from './apply-constraints.js';
import { blendNumbers } from './blend-goals.js';
import type { TargetConstraint } from './constraint.js';
import type { ActiveConstraint, Anchor, Attachment, KeyedObject } from './frame-reader.js';
import { NONE, Offset, ROW } from './row-layout.js';
import type { Scene } from './template.js';

/** Where an object has ended up. */
export interface Placement {
  /** The space that `local` is in: its parent's, or a joint's, with any offset from `keepWorld`. */
  readonly space: Space;
  readonly local: Transform;
  readonly world: Space;
  /** Its rotation in the world, which its own scale does not affect. */
  readonly rotation: Quaternion;
}

/** The keyed values of one frame. */
export interface KeyedFrame {
  object(row: number): KeyedObject;
  anchor(row: number, joint: string): Anchor;
}

/** What a solver needs from beyond its own frame. */
export interface Timeline {
  readonly scene: Scene;
  solverAt(frame: number): FrameSolver;
  /** The constant offset of an object whose attachment has `keepWorld`. For any other, it changes nothing. */
  offsetOf(row: number, attachment: Attachment): Space;
  /** Runs one step of solving. It throws if a frame takes too many, or nests them too deeply. */
  metered<Result>(step: () => Result): Result;
}

const LEAST_FOCUS_DISTANCE = clampBounds(PROPERTIES.focusDistance.range).min;

/** It solves an object when first asked, and remembers the result. The order of asking changes no result. */
export class FrameSolver<Keyed extends KeyedFrame = KeyedFrame> {
  private readonly placements = new Map<number, Placement>();

  constructor(
    readonly frame: number,
    readonly keyed: Keyed,
    private readonly timeline: Timeline,
  ) {}

  place(row: number): Placement {
    // Ancestors are solved in a loop, since a hierarchy may be deeper than the call stack.
    const unsolved: number[] = [];
    for (let next = row; next !== NONE && !this.placements.has(next); next = this.holderOf(next).row)
      unsolved.push(next);
    for (const next of unsolved.reverse())
      this.placements.set(
        next,
        this.timeline.metered(() => this.solve(next)),
      );
    return this.placements.get(row) as Placement;
  }

  /** A camera's focus distance. It is undefined if nothing sets one. */
  focusDistanceOf(row: number): number | undefined {
    const { scene } = this.timeline;
    const { lens, constraints } = this.keyed.object(row);
    const focusOn = scene.focusTargets.get(row);
    const focusing = constraints.filter(({ constraint, target }) => constraint.kind === 'focus' && target !== NONE);
    if (!lens || (focusOn === undefined && focusing.length === 0)) return lens?.focusDistance;
    const { world, rotation } = this.place(row);
    const forward = rotate(rotation, [0, 0, -1]);
    const depthOf = (point: Vector3): number => dot(subtract(point, positionOf(world.matrix)), forward);
    const rest = scene.rest[row * ROW + Offset.focusDistance];
    let distance = lens.focusDistance ?? rest;
    if (focusOn !== undefined) {
      distance += (depthOf(positionOf(this.place(focusOn).world.matrix)) - rest) * lens.restFocusShare;
    }
    const goals = focusing
      .map((active) => this.pointOf(active))
      .map((point) => ({ ...point, value: [depthOf(point.value)] }));
    return Math.max(LEAST_FOCUS_DISTANCE, blendNumbers([distance], goals)[0]);
  }

  /** The point that a constraint with a target works from: the target's place, lagged, plus the offset. */
  pointOf({ constraint: own, target, weight, bias, start, speed }: ActiveConstraint): TargetPoint {
    const constraint = own as TargetConstraint;
    const { offset, local, lag } = constraint;
    const { joint } = constraint.target;
    const present = this.spaceOfJoint(target, joint);
    let sum = positionOf(present.matrix);
    let count = 1;
    for (; count <= lag && snap(this.frame - count / speed) >= start; count++) {
      const earlier = this.timeline.solverAt(snap(this.frame - count / speed));
      sum = add(sum, positionOf(earlier.spaceOfJoint(target, joint).matrix));
    }
    const value = add(times(sum, 1 / count), local ? transformPoint(present.axes, offset) : offset);
    return { value, weight, bias, constraint };
  }

  /** A joint's place and rotation in the world, or else the object's own space. */
  spaceOfJoint(row: number, joint: string | undefined): Space {
    return this.spaceAt(this.anchorOf(row, joint));
  }

  /** Whether a constraint is left out, because its target is missing or is itself moved by the object in `row`. */
  isIgnored(row: number, { constraint, target }: ActiveConstraint): boolean {
    if (constraint.kind === 'shake') return false;
    if (target === NONE) return true;
    return constraint.kind !== 'focus' && this.dependsOn(this.anchorOf(target, constraint.target.joint).row, row);
  }

  private anchorOf(row: number, joint: string | undefined): Anchor {
    return joint === undefined || row === NONE ? { row, matrix: undefined } : this.keyed.anchor(row, joint);
  }

  /** A joint has no scale. */
  private spaceAt({ row, matrix }: Anchor): Space {
    const placer = row === NONE ? WORLD : this.place(row).world;
    if (!matrix) return placer;
    const world = multiplyMatrices(placer.matrix, matrix);
    return spaceOf({ translation: positionOf(world), rotation: rotationOf(world), scale: ONE });
  }

  /** What an object hangs from. One whose attachment closes a cycle hangs from nothing. */
  private holderOf(row: number): Anchor {
    const { parent, joint } = this.keyed.object(row).attachment;
    const anchor = this.anchorOf(parent, joint);
    // The parents of the rest pose have no cycle among themselves.
    const isRestParent = anchor.row === this.timeline.scene.rest[row * ROW + Offset.parent];
    return !isRestParent && this.dependsOn(anchor.row, row) ? { row: NONE, matrix: undefined } : anchor;
  }

  /** Whether the object in `first` is the one in `sought`, or is placed from it through any parents and targets. */
  private dependsOn(first: number, sought: number): boolean {
    const reached = new Set([first]);
    for (const row of reached) {
      if (row === sought) return true;
      if (row === NONE) continue;
      const { attachment, constraints } = this.keyed.object(row);
      reached.add(this.anchorOf(attachment.parent, attachment.joint).row);
      for (const { constraint, target } of constraints) {
        if (constraint.kind === 'follow' || constraint.kind === 'lookAt') {
          reached.add(this.anchorOf(target, constraint.target.joint).row);
        }
      }
    }
    return false;
  }

  private solve(row: number): Placement {
    const object = this.keyed.object(row);
    const offset = this.timeline.offsetOf(row, object.attachment);
    const space = nest(this.spaceAt(this.holderOf(row)), offset);
    const local = object.constraints.length > 0 ? this.constrain(row, object, space) : object.local;
    return { space, local, world: nest(space, spaceOf(local)), rotation: toWorldRotation(space, local.rotation) };
  }

  /** The object's transform within `space` once its constraints have applied. */
  private constrain(row: number, object: KeyedObject, space: Space): Transform {
    const { local, constraints } = object;
    const ofKind = (kind: ActiveConstraint['constraint']['kind']): ActiveConstraint[] =>
      constraints.filter((active) => active.constraint.kind === kind && !this.isIgnored(row, active));
    const follows = ofKind('follow').map((active) => this.pointOf(active));
    const lookAts = ofKind('lookAt').map((active) => this.pointOf(active));
    const shakes = ofKind('shake');

    const position = applyFollow(transformPoint(space.matrix, local.translation), follows);
    const keyedRotation = toWorldRotation(space, local.rotation);
    const rotation = applyLookAt({ position, rotation: keyedRotation }, lookAts, this.aimingOf(row, object));
    const shaken = shakes.reduce(applyShake, { position, rotation });

    const toLocal = follows.length + shakes.length > 0 ? inverseOf(space) : undefined;
    return {
      translation: toLocal ? transformPoint(toLocal.matrix, shaken.position) : local.translation,
      rotation: lookAts.length + shakes.length > 0 ? toLocalRotation(space, shaken.rotation) : local.rotation,
      scale: local.scale,
    };
  }

  private aimingOf(row: number, { lens }: KeyedObject): Aiming {
    const { aspect, orthoHeights, kinds } = this.timeline.scene;
    if (lens) return { fov: lens.fov, aspect, orthoHeight: orthoHeights.get(row) };
    return kinds[row] === 'light' ? 'light' : 'other';
  }
}
