/**
 * For each kind of property, the keys that should make it show a value. What shows may include an origin, eases and
 * other sections, so a plan is a first guess, with the means to correct it.
 */

import type { TimelineDocument } from '../../../core/document/types.js';
import type { ObjectState } from '../../../core/evaluate/state.js';
import { fromEuler, toEuler, toEulerNear } from '../../../core/math/euler.js';
import { focalLengthMm } from '../../../core/math/lens.js';
import { conjugate, IDENTITY, multiply, normalize, type Quaternion, rotate } from '../../../core/math/quaternion.js';
import { add, length, ONE, subtract, times, type Vector3, ZERO } from '../../../core/math/vector.js';
import { AXES, type VectorProperty } from '../../../core/tables/channels.js';
import { PROPERTIES, type PropertyName } from '../../../core/tables/properties.js';
import { isAbsolute, type KeyTargets, type Target } from './key-targets.js';
import {
  differs,
  ownNumbers,
  ownVector,
  roundValue,
  vectorOf,
  type Write,
  writeKey,
  writeVector,
} from './key-writing.js';
import { lensChannelOf } from './lens-keys.js';

export interface KeyPlan {
  /** Three unknowns, whose meaning is the plan's own. */
  readonly guess: Vector3;
  write(unknowns: Vector3): Write[];
  /** How far a state is from the wanted value. */
  errorIn(state: ObjectState): Vector3;
}

/** The object that is being keyed. */
export interface KeyedObject {
  readonly before: ObjectState;
  readonly restRotation: Quaternion;
  /** The document's origin, if it applies to the object. */
  readonly origin: TimelineDocument['origin'];
  readonly targets: KeyTargets;
  readonly takesOver: boolean;
}

/** What a new absolute channel must hold for the picture to stay: the value that shows, less any additive layers. */
function underlying<Value>({ targets }: KeyedObject, component: string, shown: Value): Value {
  const why = targets.explanations[component as 'rotation'];
  return why?.contributors.every(({ blend }) => blend === 'additive') ? (why.base as Value) : shown;
}

const undoOrigin = ({ origin }: KeyedObject): Quaternion => conjugate(normalize(origin?.rotation ?? IDENTITY));

export function planVector(keyed: KeyedObject, property: VectorProperty, wanted: Vector3): KeyPlan {
  const shown = keyed.before[property];
  const components = AXES.map((axis) => `${property}.${axis}`);
  const targetOf = keyed.targets.choose(property, components, keyed.takesOver);
  const base = vectorOf((axis) => underlying(keyed, components[axis], shown[axis]));
  const isProduct = PROPERTIES[property].combine === 'product';
  const absolute = isProduct ? base : rotate(undoOrigin(keyed), subtract(base, keyed.origin?.translation ?? ZERO));
  const neutral = isProduct ? ONE : ZERO;
  const oldValues = new Map<Target, Vector3>();
  for (const target of new Set(targetOf))
    oldValues.set(target, ownVector(target, property, isAbsolute(target.section) ? absolute : neutral));
  const start = vectorOf((axis) => (oldValues.get(targetOf[axis]) as Vector3)[axis]);
  const isMove = shown.some((part, axis) => differs(part, wanted[axis]));
  return {
    guess: isProduct
      ? vectorOf((axis) => (shown[axis] === 0 ? wanted[axis] : (start[axis] * wanted[axis]) / shown[axis]))
      : add(start, subtract(wanted, shown)),
    errorIn: (state) => subtract(state[property], wanted),
    write(unknowns): Write[] {
      const changed = new Set(targetOf.filter((_, axis) => differs(unknowns[axis], start[axis])));
      return [...oldValues].flatMap(([target, oldValue]) => {
        if (isMove && !changed.has(target)) return [];
        const value = vectorOf((axis) => (targetOf[axis] === target ? unknowns[axis] : oldValue[axis]));
        return writeVector(target, property, { value, oldValue, isMove, isPartial: oldValues.size > 1 });
      });
    },
  };
}

export function planNumber(keyed: KeyedObject, property: PropertyName, wanted: number): KeyPlan {
  const shown = (keyed.before[property] ?? PROPERTIES[property].default) as number;
  const [target] = keyed.targets.choose(property, [property], keyed.takesOver);
  const otherwise = isAbsolute(target.section) ? underlying(keyed, property, shown) : 0;
  const start = ownNumbers(target, property)?.[0] ?? otherwise;
  const oldValue = differs(shown, wanted) ? roundValue(start) : undefined;
  return {
    guess: [start + wanted - shown, 0, 0],
    errorIn: (state) => [(state[property] as number) - wanted, 0, 0],
    write: ([value]) => [writeKey(target, property, roundValue(value), oldValue)],
  };
}

/** A lens is keyed in the channel that its section has. A first key is in millimetres if `prefersMillimetres`. */
export function planLens(keyed: KeyedObject, wantedFov: number, aspect: number, prefersMillimetres: boolean): KeyPlan {
  const [target] = keyed.targets.choose('fov', ['fov'], keyed.takesOver);
  const channel = lensChannelOf(target.section) ?? (prefersMillimetres ? 'focalLength' : 'fov');
  if (channel === 'fov') return planNumber(keyed, 'fov', wantedFov);
  const toMillimetres = (fov: number | undefined): number => focalLengthMm(fov as number, aspect);
  const shown = toMillimetres(keyed.before.fov);
  const wanted = toMillimetres(wantedFov);
  const otherwise = isAbsolute(target.section) ? toMillimetres(underlying(keyed, 'fov', keyed.before.fov)) : 0;
  const start = ownNumbers(target, channel)?.[0] ?? otherwise;
  const oldValue = differs(shown, wanted) ? roundValue(start) : undefined;
  return {
    guess: [start + wanted - shown, 0, 0],
    errorIn: ({ fov }) => [toMillimetres(fov) - wanted, 0, 0],
    write: ([value]) => [writeKey(target, channel, roundValue(value), oldValue)],
  };
}

/** A colour or a boolean is keyed as it is given. */
export function planLiteral(keyed: KeyedObject, property: PropertyName, wanted: string | boolean): KeyPlan {
  const shown = keyed.before[property];
  const [target] = keyed.targets.choose(property, [property], true);
  return {
    guess: ZERO,
    errorIn: () => ZERO,
    write: () => [writeKey(target, property, wanted, shown === wanted ? undefined : shown)],
  };
}

/** A rotation as its axis times its angle in radians, the short way round. */
function toRotationVector([x, y, z, w]: Quaternion): Vector3 {
  const sine = Math.hypot(x, y, z);
  const angle = 2 * Math.atan2(sine, Math.abs(w));
  return sine === 0 ? ZERO : times([x, y, z], (w < 0 ? -angle : angle) / sine);
}

function fromRotationVector(vector: Vector3): Quaternion {
  const angle = length(vector);
  return angle === 0 ? IDENTITY : [...times(vector, Math.sin(angle / 2) / angle), Math.cos(angle / 2)];
}

/** Euler keys take the degrees that are nearest to `nearDegrees`, or without it, to what the section holds. */
export function planRotation(keyed: KeyedObject, wanted: Quaternion, nearDegrees: Vector3 | undefined): KeyPlan {
  const shown = keyed.before.rotation;
  const [target] = keyed.targets.choose('rotation', ['rotation'], keyed.takesOver);
  const { section } = target;
  const back = undoOrigin(keyed);
  const hasEuler = Object.keys(section.channels).some((channel) => channel.startsWith('euler'));
  const packed = ownNumbers(target, 'rotation') as Quaternion | undefined;
  const unkeyed = isAbsolute(section) ? multiply(back, underlying(keyed, 'rotation', shown)) : IDENTITY;
  const oldValue = hasEuler
    ? ownVector(target, 'euler', isAbsolute(section) ? toEuler(keyed.restRotation, 'ZXY') : ZERO)
    : toEuler(unkeyed, 'ZXY');
  const start = packed ?? fromEuler(oldValue, 'ZXY');
  const factors = isAbsolute(section)
    ? [back, wanted, conjugate(shown), conjugate(back), start]
    : [start, conjugate(shown), wanted];
  const turned = normalize(factors.reduce(multiply));
  const errorIn = ({ rotation }: ObjectState): Vector3 => toRotationVector(multiply(rotation, conjugate(wanted)));
  const near = (isAbsolute(section) && nearDegrees) || oldValue;
  const isTurn = differs(length(errorIn(keyed.before)), 0);
  return {
    guess: ZERO,
    errorIn,
    write(correction): Write[] {
      const rotation = multiply(fromRotationVector(correction), turned);
      if (packed) return [writeKey(target, 'rotation', rotation)];
      const value = toEulerNear(rotation, 'ZXY', near);
      const isMove = isTurn || value.some((degrees, axis) => Math.abs(degrees - oldValue[axis]) > 180);
      return writeVector(target, 'euler', { value, oldValue, isMove });
    },
  };
}
