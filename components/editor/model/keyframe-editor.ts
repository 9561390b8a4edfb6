/** Turns "this object should now look like this" into the edit that an animator means. */

import { recompile } from '../../../core/compile/compile.js';
import { aspectOf } from '../../../core/document/defaults.js';
import type { SceneObject, TimelineDocument } from '../../../core/document/types.js';
import { applyCommand } from '../../../core/edit/apply.js';
import type { Command } from '../../../core/edit/command.js';
import { PlayblastError } from '../../../core/error.js';
import { Player } from '../../../core/evaluate/player.js';
import type { ObjectState } from '../../../core/evaluate/state.js';
import type { Template } from '../../../core/evaluate/template.js';
import { fromEuler, toEuler, toEulerNear } from '../../../core/math/euler.js';
import { focalLengthMm } from '../../../core/math/lens.js';
import { IDENTITY, normalize, type Quaternion } from '../../../core/math/quaternion.js';
import type { FrameRange } from '../../../core/math/range.js';
import { length, type Vector3 } from '../../../core/math/vector.js';
import type { VectorProperty } from '../../../core/tables/channels.js';
import { PROPERTIES, type PropertyName } from '../../../core/tables/properties.js';
import { activeConstraints } from './active-constraints.js';
import { batch, type Outcome } from './change.js';
import { explainObject } from './explain.js';
import type { Focus } from './focus.js';
import {
  type KeyedObject,
  type KeyPlan,
  planLens,
  planLiteral,
  planNumber,
  planRotation,
  planVector,
} from './key-plans.js';
import { canBeOffset, isAbsolute, KeyTargets, propertyOf } from './key-targets.js';
import { ownVector, roundValue, type Write } from './key-writing.js';
import { keyedState } from './keyed-state.js';
import { nameOf } from './names.js';
import { countOf, type KeySet, type Selection } from './selection.js';
import type { Session } from './session.js';
import { solve, TOLERANCE } from './solve.js';

export type Values = Partial<Pick<ObjectState, PropertyName>> & {
  /** In place of `rotation`, for degrees that are meant exactly, such as 720. */
  readonly euler?: Vector3;
};

/** With a smaller share of the blend, a key would need a value so extreme that it would spoil the frames near it. */
const LEAST_SHARE = 0.1;

const propertiesOf = (values: Values): PropertyName[] => Object.keys(values).map(propertyOf);

function commandOf(writes: readonly Write[]): Command {
  const insertions = new Set(writes.flatMap(({ target }) => target.insertion ?? []));
  const keys = writes.map(
    ({ target, channel, put }): Command => ({ type: 'editKeys', ...target.address, channel, put }),
  );
  return batch([...insertions, ...keys]);
}

/** Make one when a gesture starts: it remembers the object as it then was. */
export class KeyframeEditor {
  /** The object with the transform that its keys gave it, before any constraint. All values are in that space. */
  readonly before: ObjectState;
  private readonly targets: KeyTargets;
  private readonly document: TimelineDocument;
  private readonly template: Template;
  private readonly focus: Focus;
  private readonly rootFrame: number;
  private readonly selection: Selection;
  private readonly object: SceneObject;
  /** The degrees of the gesture's last move, from which the next one counts its whole turns. */
  private lastDegrees: Vector3 | undefined;

  /** With `range`, in the focused sequence's frames, its keys have no effect outside that range. */
  constructor(
    private readonly session: Session,
    readonly id: string,
    range?: FrameRange,
  ) {
    this.before = keyedState(session.state.objects[id]);
    this.targets = new KeyTargets(session, id, range);
    this.document = session.shown;
    this.template = session.player.template;
    this.focus = session.focus;
    this.rootFrame = session.frame;
    this.selection = session.selection;
    this.object = this.document.objects.find((object) => object.id === id) as SceneObject;
  }

  /** Why the object cannot be keyed here, if it cannot. */
  get refusal(): Error | undefined {
    return this.targets.refusal;
  }

  /** Whether the object is a camera that gives its lens in millimetres. */
  private get hasFocalLength(): boolean {
    return this.object.kind === 'camera' && this.object.focalLength !== undefined;
  }

  /** Whether a Focus section has a part in the focus distance, which then cannot be told from that of the keys. */
  private get isFocusPulled(): boolean {
    return activeConstraints(this.session, this.id).some(({ kind, share }) => kind === 'focus' && share > 0);
  }

  isAnimated(property: PropertyName): boolean {
    return this.targets.isAnimated(property);
  }

  /** Its rotation in degrees, counting whole turns where its keys do. */
  euler(): Vector3 {
    const { rotation } = this.before;
    if (!this.isAnimated('rotation') || this.targets.refusal) return toEuler(rotation, 'ZXY');
    const [target] = this.targets.choose('rotation', ['rotation'], false);
    const plain = toEuler(rotation, 'ZXY');
    return isAbsolute(target.section) ? toEulerNear(rotation, 'ZXY', ownVector(target, 'euler', plain)) : plain;
  }

  /**
   * An animated property gets a key, or with auto-key off, an unkeyed pose. Any other has its rest pose changed. Inside
   * a shot every property counts as animated, so that nothing outside that shot changes.
   */
  edit(values: Values, isAutoKey: boolean): Outcome {
    const isKeyed = (property: PropertyName): boolean =>
      this.focus.id !== 0 || this.isAnimated(property) || this.targets.selected(property) !== undefined;
    const writes = this.writesFor(propertiesOf(values).filter(isKeyed), values, false);
    if (writes instanceof Error) return writes;
    const resting = propertiesOf(values).filter((property) => !isKeyed(property));
    const rest = resting.length > 0 ? [this.restPose(resting, values)] : [];
    const isUnkeyed = writes.length > 0 && !isAutoKey;
    const movesSelection = writes.length > 0 && !isUnkeyed && countOf(this.selection.keys) > 0;
    return {
      command: batch([...rest, commandOf(writes)]),
      isUnkeyed,
      notice: this.noticeOf(writes),
      ...(movesSelection && { selection: { ...this.selection, keys: this.keySetsOf(writes) } }),
    };
  }

  /**
   * Keys these values, on a new track if need be, and selects the keys. Inside a shot, they go in that shot. With
   * `takesOver`, they replace any motion from outside the shot, and are not an offset on top of it.
   */
  key(values: Values, takesOver = false): Outcome {
    const writes = this.writesFor(propertiesOf(values), values, takesOver);
    if (writes instanceof Error) return writes;
    const keys = this.keySetsOf(writes);
    const selection = { object: this.id, track: keys[0]?.track, keys };
    return { command: commandOf(writes), selection, notice: this.noticeOf(writes) };
  }

  /** A player of the document as it would be after a command, on the gesture's frame. */
  playerAfter(command: Command): Player {
    const { document } = applyCommand(this.document, command, this.session.limits);
    const player = new Player(recompile(this.template, document));
    player.seek(this.rootFrame);
    return player;
  }

  private restPose(properties: readonly PropertyName[], values: Values): Command {
    const fields = properties.map((property) => {
      if (property === 'fov' && this.hasFocalLength) {
        return ['focalLength', roundValue(focalLengthMm(values.fov as number, aspectOf(this.document)))];
      }
      const value = property === 'rotation' && values.euler ? fromEuler(values.euler, 'ZXY') : values[property];
      return [property, Array.isArray(value) ? value.map(roundValue) : value];
    });
    return { type: 'setObject', object: this.id, set: Object.fromEntries(fields) };
  }

  private keySetsOf(writes: readonly Write[]): KeySet[] {
    return writes
      .filter(({ target }) => target.address.sequence === this.focus.address.sequence)
      .map(({ target: { address }, channel, put }) => ({
        track: address.track as string,
        section: address.section,
        channel,
        frames: [put[0].frame],
      }));
  }

  private noticeOf(writes: readonly Write[]): string | undefined {
    if (this.targets.hasMutedSection && writes.some(({ target }) => target.insertion)) {
      return `The keys of ${nameOf(this.object)} are muted here, so this key has a track of its own.`;
    }
    if (!writes.some(({ target }) => target.insertion && !isAbsolute(target.section))) return undefined;
    return `${this.id} is also animated outside this shot, so this is an additive key on top of that motion.`;
  }

  private plan(property: PropertyName, values: Values, takesOver: boolean): KeyPlan {
    const { before, targets } = this;
    const restRotation = normalize(this.object.rotation ?? IDENTITY);
    const origin = before.parent === null ? this.document.origin : undefined;
    const keyed: KeyedObject = { before, restRotation, origin, targets, takesOver };
    const { type } = PROPERTIES[property];
    const wanted = values[property];
    if (type === 'vector') return planVector(keyed, property as VectorProperty, wanted as Vector3);
    if (property === 'fov') return planLens(keyed, wanted as number, aspectOf(this.document), this.hasFocalLength);
    if (type === 'number') return planNumber(keyed, property, wanted as number);
    if (type !== 'rotation') return planLiteral(keyed, property, wanted as string | boolean);
    const rotation = values.euler ? fromEuler(values.euler, 'ZXY') : normalize(values.rotation as Quaternion);
    const plan = planRotation(keyed, rotation, values.euler ?? this.lastDegrees);
    this.lastDegrees = toEulerNear(rotation, 'ZXY', values.euler ?? this.lastDegrees ?? this.euler());
    return plan;
  }

  private writesFor(properties: readonly PropertyName[], values: Values, takesOver: boolean): Write[] | Error {
    if (this.targets.refusal) return this.targets.refusal;
    const writes: Write[] = [];
    for (const property of properties) {
      if (property === 'focusDistance' && this.isFocusPulled) {
        return new Error(
          `A Focus section sets the focus of ${nameOf(this.object)} on this frame. Change that section.`,
        );
      }
      const plan = this.plan(property, values, takesOver);
      const guessed = plan.write(plan.guess);
      const found = this.showsAsKeyed(property, guessed) ? guessed : this.corrected(property, plan, values);
      if (found instanceof Error) return found;
      writes.push(...found);
    }
    return writes;
  }

  /** Whether one absolute section alone makes the value, so that its key shows just as it is. */
  private showsAsKeyed(property: PropertyName, writes: readonly Write[]): boolean {
    if (this.document.origin || !this.isAnimated(property) || writes.length === 0) return false;
    const { address, section } = writes[0].target;
    const contributors = this.targets.explanationsOf(property).flatMap((why) => why.contributors);
    const isAlone = contributors.every((each) => each.section === address.section && each.share === 1);
    const isOwn =
      contributors.length > 0 && contributors.every(({ sequence }) => sequence === (address.sequence ?? null));
    return isAlone && isOwn && isAbsolute(section);
  }

  /** Finds the keys that make the blended result the wanted one, by trying them. */
  private corrected(property: PropertyName, plan: KeyPlan, values: Values): Write[] | Error {
    const playerFor = (unknowns: Vector3): Player => this.playerAfter(commandOf(plan.write(unknowns)));
    const isLiteral = !canBeOffset(property);
    const isMove =
      isLiteral || this.before[property] === undefined
        ? values[property] !== this.before[property]
        : length(plan.errorIn(this.before)) > TOLERANCE;
    const errorOf = (player: Player): Vector3 => plan.errorIn(keyedState(player.objectState(this.id)));
    try {
      const unknowns = solve((tried) => errorOf(playerFor(tried)), plan.guess);
      const writes = plan.write(unknowns);
      const player = playerFor(unknowns);
      const isMet = length(errorOf(player)) <= TOLERANCE;
      if (isMet && (!isMove || this.leastShare(player, writes) >= LEAST_SHARE)) return writes;
    } catch (error) {
      if (!(error instanceof PlayblastError)) throw error;
      if (error.code === 'limit-exceeded') return error;
    }
    return new Error(
      `No key can give ${this.id} that value on this frame: its section is eased out here, or another one hides it.`,
    );
  }

  /** The smallest share of the blend that any of the written channels has. */
  private leastShare(player: Player, writes: readonly Write[]): number {
    const explanations = Object.entries(explainObject(player, this.document, this.id));
    const shares = writes.map(({ target: { address }, channel }) => {
      const own = explanations
        .flatMap(([name, why]) => (propertyOf(name) === propertyOf(channel) ? why.contributors : []))
        .filter(({ sequence, section }) => section === address.section && sequence === (address.sequence ?? null));
      return Math.max(0, ...own.map(({ share }) => share));
    });
    return Math.min(...shares);
  }
}
