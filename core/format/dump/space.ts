/** Converts between a dump's axes, units and quaternion order, and the document's. */
import type { DumpSettings } from '../../document/dump-settings.js';
import { conjugate, IDENTITY, multiply, type Quaternion } from '../../math/quaternion.js';
import { times, type Vector3 } from '../../math/vector.js';
import type { TransformKey } from '../subject/staging.js';
import type { DumpRecord } from './layout.js';

/** For each of the document's axes: which of the dump's it is, and with what sign. */
interface AxisMap {
  readonly from: Vector3;
  readonly sign: Vector3;
  /** −1 if it mirrors, which reverses the sense of every rotation. */
  readonly handedness: number;
}

const AXES: Readonly<Record<DumpSettings['axes'], AxisMap>> = {
  'rh-y-up': { from: [0, 1, 2], sign: [1, 1, 1], handedness: 1 },
  'lh-y-up': { from: [0, 1, 2], sign: [1, 1, -1], handedness: -1 },
  'rh-z-up': { from: [0, 2, 1], sign: [1, 1, -1], handedness: 1 },
  'lh-z-up': { from: [1, 2, 0], sign: [1, 1, -1], handedness: -1 },
};

const Z_UP_TO_Y_UP: Quaternion = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
export const UNITS_PER_METRE = { cm: 100, m: 1 };

function inverse({ from, sign, handedness }: AxisMap): AxisMap {
  const [x, y, z] = [0, 1, 2].map((axis) => from.indexOf(axis));
  return { from: [x, y, z], sign: [sign[x], sign[y], sign[z]], handedness };
}

function permute(v: readonly number[], { from }: AxisMap): Vector3 {
  return [v[from[0]], v[from[1]], v[from[2]]];
}

function mapVector(v: readonly number[], map: AxisMap): Vector3 {
  const [x, y, z] = permute(v, map);
  return [x * map.sign[0], y * map.sign[1], z * map.sign[2]];
}

function mapRotation(q: Quaternion, map: AxisMap): Quaternion {
  return [...times(mapVector(q, map), map.handedness), q[3]];
}

/** A Blender camera already looks down its own −Z with Y up, so only the world around it turns. */
export function keepsLocalAxes({ axes, subject }: DumpSettings): boolean {
  return axes === 'rh-z-up' && subject === 'camera';
}

export function hasNoRotation({ rotation }: DumpRecord): boolean {
  return Math.hypot(...rotation) <= 1e-19;
}

function rotationOf(record: DumpRecord, { quaternion }: DumpSettings): Quaternion {
  if (hasNoRotation(record)) return IDENTITY;
  const [first, second, third, fourth] = record.rotation;
  return quaternion === 'wxyz' ? [second, third, fourth, first] : [first, second, third, fourth];
}

export function toDocumentSpace(record: DumpRecord, settings: DumpSettings): TransformKey {
  const map = AXES[settings.axes];
  const rotation = rotationOf(record, settings);
  const [x, y, z] = mapVector(record.translation, map).map((value) => value / UNITS_PER_METRE[settings.units]);
  return {
    ...record,
    translation: [x, y, z],
    rotation: keepsLocalAxes(settings) ? multiply(Z_UP_TO_Y_UP, rotation) : mapRotation(rotation, map),
    scale: keepsLocalAxes(settings) ? record.scale : permute(record.scale, map),
  };
}

export function toDumpSpace(key: TransformKey, settings: DumpSettings): DumpRecord {
  const map = inverse(AXES[settings.axes]);
  const [x, y, z, w] = keepsLocalAxes(settings)
    ? multiply(conjugate(Z_UP_TO_Y_UP), key.rotation)
    : mapRotation(key.rotation, map);
  return {
    ...key,
    translation: times(mapVector(key.translation, map), UNITS_PER_METRE[settings.units]),
    rotation: settings.quaternion === 'wxyz' ? [w, x, y, z] : [x, y, z, w],
    scale: keepsLocalAxes(settings) ? key.scale : permute(key.scale, map),
  };
}
