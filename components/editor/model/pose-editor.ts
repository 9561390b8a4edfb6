/** Moves and turns an object, through its keys or through the constraints that override them. */
import { aspectOf } from '../../../core/document/defaults.js';
import type { SceneObject, SectionOf } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import type { ConstraintExplanation } from '../../../core/evaluate/explain-effects.js';
import { fromEuler } from '../../../core/math/euler.js';
import {
  compose,
  decompose,
  invert,
  type Matrix,
  multiplyMatrices,
  positionOf,
  rotationOf,
  transformPoint,
} from '../../../core/math/matrix.js';
import { conjugate, multiply, normalize, type Quaternion } from '../../../core/math/quaternion.js';
import type { FrameRange } from '../../../core/math/range.js';
import { add, length, ONE, subtract, times, type Vector3, ZERO } from '../../../core/math/vector.js';
import {
  activeConstraints,
  addressOfSource,
  DECIDING_SHARE,
  decidingConstraint,
  replacedShare,
  sectionOfConstraint,
} from './active-constraints.js';
import { batch, type Outcome } from './change.js';
import { keySpaceOf } from './keyed-state.js';
import { KeyframeEditor, type Values } from './keyframe-editor.js';
import { nameOf } from './names.js';
import type { Session } from './session.js';
import { TOLERANCE } from './solve.js';
import { roundVector, screenOf, toLocalOffset, type WorldPose } from './target-geometry.js';
import { targetLabel, worldOfTarget } from './targets.js';

/** A constraint that decides a value, as it was when the gesture started. */
interface Decider {
  readonly source: ConstraintExplanation;
  readonly section: SectionOf<'lookAt'>;
  readonly targetWorld: Matrix;
  readonly label: string;
}

/** What becomes of the part of a pose that a constraint decides. */
interface SectionEdit {
  readonly command: Command;
  readonly notice: string;
}

const poseOf = (world: Matrix): WorldPose => ({ translation: positionOf(world), rotation: rotationOf(world) });

/**
 * Make one when a gesture starts. It takes the values that the object's keys would need if it had no constraints. Where
 * a Follow decides the position, it changes the offset instead, and where a Look at aims a camera, the framing.
 */
export class PoseEditor {
  readonly keyframes: KeyframeEditor;
  /** The matrix from the space of the object's keys to the world. */
  readonly space: Matrix;
  /** Where the object would show without its shakes. */
  readonly steadyPose: WorldPose;
  private readonly object: SceneObject;
  private readonly constraints: readonly ConstraintExplanation[];
  private readonly follow: Decider | undefined;
  private readonly lookAt: Decider | undefined;

  /** With `range`, in the focused sequence's frames, its keys have no effect outside that range. */
  constructor(
    private readonly session: Session,
    id: string,
    range?: FrameRange,
  ) {
    this.keyframes = new KeyframeEditor(session, id, range);
    this.space = keySpaceOf(session.state, id);
    this.object = session.shown.objects.find((object) => object.id === id) as SceneObject;
    this.constraints = activeConstraints(session, id);
    this.follow = this.deciderOf('translation');
    this.lookAt = this.deciderOf('rotation');
    const stills = this.constraints
      .filter(({ kind }) => kind === 'shake')
      .map((shake): Command => ({ type: 'setSection', ...addressOfSource(shake), set: { weight: 0 } }));
    const steady =
      stills.length > 0 ? this.keyframes.playerAfter(batch(stills)).objectState(id) : this.keyframes.before;
    this.steadyPose = poseOf(steady.world);
  }

  /** The values that take the object from one pose in the world to another. By default it starts without its shakes. */
  valuesFor(wanted: WorldPose, from = this.steadyPose): Values {
    const { translation, rotation } = this.constraints.length > 0 ? this.movedKeys(from, wanted) : wanted;
    const inverse = invert(this.space);
    const local = inverse && decompose(multiplyMatrices(inverse, compose(translation, rotation, ONE)));
    return { translation: local?.translation ?? translation, rotation: local?.rotation ?? rotation };
  }

  /** As `KeyframeEditor.edit`. */
  edit(values: Values, isAutoKey: boolean): Outcome {
    return this.distribute(values, (keyed) => this.keyframes.edit(keyed, isAutoKey));
  }

  /** As `KeyframeEditor.key`. */
  key(values: Values): Outcome {
    return this.distribute(values, (keyed) => this.keyframes.key(keyed));
  }

  private deciderOf(property: 'translation' | 'rotation'): Decider | undefined {
    const { session } = this;
    const source = decidingConstraint(this.constraints, property);
    if (!source) return undefined;
    const target = { object: source.target as string, joint: source.joint };
    return {
      source,
      section: sectionOfConstraint(session, source),
      targetWorld: worldOfTarget(session, target),
      label: targetLabel(session.shown, target),
    };
  }

  /** Where the keys alone would put the object in the world, after the move between two poses. */
  private movedKeys(from: WorldPose, to: WorldPose): WorldPose {
    const { translation, rotation } = this.keyframes.before;
    return {
      translation: add(transformPoint(this.space, translation), subtract(to.translation, from.translation)),
      rotation: [to.rotation, conjugate(from.rotation), rotationOf(this.space), rotation].reduce(multiply),
    };
  }

  /** How far a keyed position is from the one before, in the world. */
  private travelTo(translation: Vector3 | undefined): Vector3 {
    if (!translation) return ZERO;
    const { space, keyframes } = this;
    return subtract(transformPoint(space, translation), transformPoint(space, keyframes.before.translation));
  }

  private distribute(values: Values, writeKeys: (values: Values) => Outcome): Outcome {
    if (this.constraints.length === 0) return writeKeys(values);
    const { follow, lookAt, keyframes } = this;
    if (keyframes.refusal) return keyframes.refusal;
    const { translation, rotation, euler, ...others } = values;
    const turned = euler ? fromEuler(euler, 'ZXY') : rotation;
    const keyed: Values = {
      ...others,
      ...(translation && !follow && { translation: this.compensated(translation) }),
      ...(turned && !lookAt && (euler ? { euler } : { rotation })),
    };
    const reframing = turned && lookAt ? this.reframe(lookAt, turned, values) : undefined;
    if (reframing instanceof Error) return reframing;
    const offsetting = follow && this.offset(follow, this.travelTo(translation));
    const edits = [offsetting, reframing].filter((edit) => edit !== undefined);
    const change = Object.keys(keyed).length > 0 ? writeKeys(keyed) : { command: batch([]) };
    if (change instanceof Error || edits.length === 0) return change;
    return {
      ...change,
      command: batch([change.command, ...edits.map(({ command }) => command)]),
      notice: [change, ...edits].flatMap(({ notice }) => notice ?? []).join(' '),
    };
  }

  /** A Follow that is easing in takes some of a move away, so the key must go further. */
  private compensated(translation: Vector3): Vector3 {
    const before = this.keyframes.before.translation;
    const keyedShare = 1 - replacedShare(this.constraints, 'translation');
    return add(before, times(subtract(translation, before), 1 / keyedShare));
  }

  private offset({ source, section, targetWorld, label }: Decider, travel: Vector3): SectionEdit | undefined {
    if (length(travel) < TOLERANCE) return undefined;
    const step = times(section.local ? toLocalOffset(targetWorld, travel) : travel, 1 / source.share);
    const offset = roundVector(add(section.offset ?? ZERO, step));
    return {
      command: { type: 'setSection', ...addressOfSource(source), set: { offset } },
      notice: `${nameOf(this.object)} follows ${label}, so the move changed that section's offset.`,
    };
  }

  private reframe(lookAt: Decider, rotation: Quaternion, values: Values): SectionEdit | Error | undefined {
    const { source, section, label } = lookAt;
    const { object, steadyPose, keyframes } = this;
    const name = nameOf(object);
    if (object.kind !== 'camera' || source.share <= DECIDING_SHARE) {
      return new Error(
        `A Look at section aims ${name} at ${label}. To turn it, change that section's offset or weight.`,
      );
    }
    const parent = rotationOf(this.space);
    const factors = [parent, rotation, conjugate(keyframes.before.rotation), conjugate(parent), steadyPose.rotation];
    const pose = {
      translation: add(steadyPose.translation, this.travelTo(values.translation)),
      rotation: normalize(factors.reduce(multiply)),
    };
    const fov = values.fov ?? (keyframes.before.fov as number);
    const projection = { fov, aspect: aspectOf(this.session.shown), orthoHeight: object.orthoHeight };
    const screen = screenOf(source.point as Vector3, pose, projection);
    if (!screen)
      return new Error(`${name} looks at ${label}, so it cannot turn so far that ${label} leaves the frame.`);
    if (screen.every((part, axis) => Math.abs(part - (section.screen?.[axis] ?? 0)) < TOLERANCE)) return undefined;
    return {
      command: { type: 'setSection', ...addressOfSource(source), set: { screen } },
      notice: `${name} looks at ${label}, so the turn changed where ${label} sits in the frame.`,
    };
  }
}
