/** How one object differs between two versions, on one frame. */
import { DEFAULT_ASPECT } from '../document/defaults.js';
import { isEqual } from '../edit/difference.js';
import type { ObjectState } from '../evaluate/state.js';
import { focalLengthMm } from '../math/lens.js';
import { positionOf } from '../math/matrix.js';
import { conjugate, multiply, type Quaternion, RADIANS_PER_DEGREE } from '../math/quaternion.js';
import { length, subtract, type Vector3 } from '../math/vector.js';
import { areSameNumbers } from '../picture/frame-change.js';
import { PROPERTIES, PROPERTY_NAMES, type PropertyName, propertyRow } from '../tables/properties.js';
import type { ChangeWording, NumberRow, PropertyType } from '../tables/property-row.js';

interface Measurement {
  /** How large the difference is. A run of frames is described by its largest difference. */
  readonly size: number;
  /** The number to show, if that is not `size`. */
  readonly amount?: number;
  /** Which way the value has changed, such as "lower". */
  readonly direction?: string;
}

export interface PropertyDifference extends Measurement {
  readonly property: string;
  /** Differences of one property are worded together only while they have the same variant. */
  readonly variant?: string;
  /**
   * Words the difference. Pass its direction only if that holds for the whole run of frames. It is left out of a
   * difference that is in the state, and that is not worth a sentence.
   */
  describe?(direction: string | undefined): string;
}

/** The shape of each version's picture, for which its lens is given in millimetres. */
export type Aspects = readonly [older: number, newer: number];

/** The words for an optional property that only one version sets. */
const SETTING_WORDS: Readonly<Partial<Record<PropertyName, { readonly set: string; readonly unset: string }>>> = {
  focusDistance: { set: 'now has a focus distance', unset: 'no longer has a focus distance' },
  fStop: { set: 'now blurs what is out of focus', unset: 'no longer blurs what is out of focus' },
  fogDistance: { set: 'now has fog', unset: 'no longer has fog' },
};

const TOLERANCE = 1e-6;
/** A move has a direction when this share of it lies along one axis. */
const ALONG_AXIS = 0.9;
const AXIS_DIRECTIONS = [
  { decrease: 'further toward −X', increase: 'further toward +X' },
  { decrease: 'lower', increase: 'higher' },
  { decrease: 'further toward −Z', increase: 'further toward +Z' },
];

/** An object's differences are listed by type, in this order, and then in the order of the table. */
const TYPE_ORDER = { vector: 0, rotation: 0, number: 1, color: 2, boolean: 3 } satisfies Record<PropertyType, number>;
const COMPARED = PROPERTY_NAMES.toSorted((a, b) => TYPE_ORDER[PROPERTIES[a].type] - TYPE_ORDER[PROPERTIES[b].type]);

function directionOf(words: Partial<ChangeWording>, hasIncreased: boolean): string | undefined {
  return hasIncreased ? words.increase : words.decrease;
}

/** A move is measured in the world, but counts only if the object's own translation has changed. */
function measureMove(a: ObjectState, b: ObjectState): Measurement {
  if (length(subtract(b.translation, a.translation)) <= TOLERANCE) return { size: 0 };
  const move = subtract(positionOf(b.world), positionOf(a.world));
  const metres = length(move);
  const axis = move.findIndex((part) => Math.abs(part) > ALONG_AXIS * metres);
  const direction = axis < 0 ? undefined : directionOf(AXIS_DIRECTIONS[axis], move[axis] > 0);
  return { size: Math.max(metres, 2 * TOLERANCE), direction };
}

function measureTurn(a: Quaternion, b: Quaternion): Measurement {
  const [x, y, z, w] = multiply(b, conjugate(a));
  const radians = 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w));
  return { size: radians, amount: radians / RADIANS_PER_DEGREE };
}

/** The amount is the largest change of any axis, in per cent. */
function measureGrowth(words: ChangeWording, a: Vector3, b: Vector3): Measurement {
  const growths = b.map((size, axis) => Math.abs(size - a[axis]) / (Math.abs(a[axis]) || 1));
  const growth = Math.max(...growths);
  return { size: growth, amount: 100 * growth, direction: directionOf(words, length(b) > length(a)) };
}

/** A number is undefined in a version where the object is of another kind. */
function measureNumber(
  { shownAs, change }: NumberRow,
  a: number | undefined,
  b: number | undefined,
  aspects: Aspects,
): Measurement {
  const increase = (b ?? 0) - (a ?? 0);
  const direction = directionOf(change, increase > 0);
  if (shownAs !== 'focalLength') return { size: Math.abs(increase), direction };
  if (a === undefined || b === undefined || a === b) return { size: 0 };
  const lengthening = focalLengthMm(b, aspects[1]) - focalLengthMm(a, aspects[0]);
  return { size: Math.abs(lengthening), direction: directionOf(change, lengthening < 0) };
}

function measure(name: PropertyName, a: ObjectState, b: ObjectState, aspects: Aspects): Measurement {
  if (name === 'translation') return measureMove(a, b);
  const row = propertyRow(name);
  switch (row.type) {
    case 'rotation':
      return measureTurn(a.rotation, b.rotation);
    case 'vector':
      return measureGrowth(row.change, a[name] as Vector3, b[name] as Vector3);
    case 'number':
      return measureNumber(row, a[name] as number | undefined, b[name] as number | undefined, aspects);
    case 'color':
      return { size: Number(a[name] !== b[name]) };
    case 'boolean':
      return { size: Number(a[name] !== b[name]), direction: directionOf(row.change, b[name] === true) };
  }
}

function describeChange(words: ChangeWording, amount: number, direction: string | undefined): string {
  const rounded = Number(amount.toPrecision(amount < 10 ? 2 : 3));
  return words.phrase.replace('{amount}', String(rounded)).replace('{direction}', direction ?? words.mixed ?? '');
}

/** A difference that has no size or direction, and so reads the same on every frame. */
/** A run of frames ends where the text changes, so that each sentence is true of all its frames. */
export function fixedDifference(property: string, text: string): PropertyDifference {
  return { property, size: 0, variant: text, describe: () => text };
}

export function unwordedDifference(property: string): PropertyDifference {
  return { property, size: 0 };
}

/** The transform that an object's own keys give it. */
function keyedNumbers(state: ObjectState, property: string): readonly number[] {
  const keyed = state.keyed ?? state;
  return property === 'translation' || property === 'rotation' || property === 'scale' ? keyed[property] : [];
}

/** Whether the keys of a transform's property are the same, so that any difference comes from somewhere else. */
export function hasSameKeys(a: ObjectState, b: ObjectState, property: string): boolean {
  return areSameNumbers(keyedNumbers(a, property), keyedNumbers(b, property), TOLERANCE);
}

/** A solved object that is where it was differs only in how it got there, as when its parent has moved under it. */
function isSolvedAlike(a: ObjectState, b: ObjectState, property: PropertyName): boolean {
  if ((!a.keyed && !b.keyed) || keyedNumbers(a, property).length === 0) return false;
  const [start, end] = property === 'translation' ? [12, 15] : [0, 12];
  return areSameNumbers(a.world.slice(start, end), b.world.slice(start, end), TOLERANCE);
}

function propertyDifference(
  property: PropertyName,
  a: ObjectState,
  b: ObjectState,
  aspects: Aspects,
): PropertyDifference | undefined {
  const words = SETTING_WORDS[property];
  if (words && (a[property] === undefined) !== (b[property] === undefined)) {
    const text = b[property] === undefined ? words.unset : words.set;
    return fixedDifference(property, text);
  }
  const { size, amount = size, direction } = measure(property, a, b, aspects);
  if (size <= TOLERANCE) {
    // A lens that is the same in millimetres has another `fov` in another aspect. A constraint may override keys.
    const hasOtherFov = property === 'fov' && Math.abs((a.fov ?? NaN) - (b.fov ?? NaN)) > TOLERANCE;
    const hasOtherKeys = (a.keyed || b.keyed) && !hasSameKeys(a, b, property);
    return hasOtherFov || hasOtherKeys ? unwordedDifference(property) : undefined;
  }
  if (isSolvedAlike(a, b, property)) return unwordedDifference(property);
  const describe = (runDirection: string | undefined): string =>
    describeChange(PROPERTIES[property].change, amount, runDirection);
  return { property, size, direction, describe };
}

export function objectDifferences(
  a: ObjectState,
  b: ObjectState,
  aspects: Aspects = [DEFAULT_ASPECT, DEFAULT_ASPECT],
): PropertyDifference[] {
  const differences = COMPARED.flatMap((property) => propertyDifference(property, a, b, aspects) ?? []);
  if (a.parent !== b.parent || a.joint !== b.joint) {
    const holder = b.joint === undefined ? b.parent : `the ${b.joint} of ${b.parent}`;
    differences.push(fixedDifference('parent', b.parent === null ? 'is detached' : `is attached to ${holder}`));
  }
  if (!isEqual(a.clips, b.clips)) differences.push(fixedDifference('clips', 'plays its clips differently'));
  return differences;
}
