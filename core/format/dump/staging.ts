/** Builds a scene around one dump's transform. All that it invents becomes ordinary objects and keys. */
import { DEFAULT_FAR } from '../../document/defaults.js';
import type { DumpSettings } from '../../document/dump-settings.js';
import type { SceneObject, Track } from '../../document/types.js';
import { frameBox } from '../../math/lens.js';
import { normalize, rotate } from '../../math/quaternion.js';
import { add, boundsOf, ONE, subtract, times, type Vector3, ZERO } from '../../math/vector.js';
import { type Corridor, placeLandmarks } from './landmarks.js';
import type { TransformKey } from './space.js';

export const SUBJECT_ID = 'subject';

/** A path wider than this makes an actor too small to read, so the camera follows it instead. */
const WIDEST_WATCHED_RADIUS = 15;
const MAX_SIGHT_LINES = 64;

export interface Staging {
  readonly objects: readonly SceneObject[];
  readonly tracks: readonly Track[];
  readonly groundHeight: number;
}

function keysTrack(
  object: string,
  keys: readonly TransformKey[],
  names: readonly ('translation' | 'rotation' | 'scale')[],
): Track[] {
  const channel = (name: (typeof names)[number]): object[] =>
    keys.map((key) => ({ frame: key.frame, value: key[name], ...(key.isHold && { interpolation: 'hold' }) }));
  const channels = Object.fromEntries(names.map((name) => [name, channel(name)]));
  return keys.length > 0 ? [{ kind: 'keys', id: object, object, sections: [{ id: object, channels }] }] : [];
}

/** Where the subject travels. It jumps after a hold, and so never crosses the ground between. */
function corridorsOf(keys: readonly TransformKey[]): Corridor[] {
  if (keys.length === 0) return [[ZERO, ZERO]];
  return keys.map(({ translation, isHold }, i) => [
    translation,
    isHold ? translation : (keys[i + 1]?.translation ?? translation),
  ]);
}

/** Few enough to draw a line of sight from each. */
function someOf<T>(list: readonly T[]): T[] {
  const every = Math.ceil(list.length / MAX_SIGHT_LINES);
  return list.filter((_, i) => i % every === 0);
}

function farPlane(radius: number): { far?: number } {
  return radius * 8 > DEFAULT_FAR ? { far: Math.min(1e7, Math.ceil(radius * 8)) } : {};
}

function stageCamera(keys: readonly TransformKey[], dump: DumpSettings, fov: number): Staging {
  const { min, centre, radius } = boundsOf(keys.map(({ translation }) => translation));
  const groundHeight = min[1] > 0.01 ? 0 : Math.floor(min[1] - 1.5);
  const altitude = centre[1] - groundHeight;
  const spacing = Math.max(6, 1.5 * altitude);
  const sightLines = someOf(keys).map(
    ({ translation, rotation }): Corridor => [
      translation,
      add(translation, rotate(normalize(rotation), [0, 0, -0.8 * spacing])),
    ],
  );
  const landmarks = placeLandmarks([...corridorsOf(keys), ...sightLines], groundHeight, spacing);
  return {
    objects: [{ id: SUBJECT_ID, kind: 'camera', fov, ...farPlane(radius + altitude), dump }, ...landmarks],
    tracks: keysTrack(SUBJECT_ID, keys, ['translation', 'rotation', 'scale']),
    groundHeight,
  };
}

/** A metre cube with a nose. Its pivot is its centre, or its base if the centre would sink it into the ground. */
function proxy(dump: DumpSettings, lift: number): SceneObject[] {
  // glTF and Blender models face +Z here. The left-handed engines' forward axes become −Z.
  const front = dump.axes.startsWith('rh') ? 1 : -1;
  const part = { parent: SUBJECT_ID };
  return [
    { id: SUBJECT_ID, kind: 'empty', showPath: true, dump },
    { id: `${SUBJECT_ID}.body`, kind: 'box', ...part, color: '#f0641e', translation: [0, lift, 0] },
    {
      id: `${SUBJECT_ID}.front`,
      kind: 'cone',
      ...part,
      color: '#fff4d6',
      translation: [0, lift, 0.8 * front],
      rotation: [Math.SQRT1_2 * front, 0, 0, Math.SQRT1_2],
      scale: [0.6, 0.6, 0.6],
    },
  ];
}

function stageActor(keys: readonly TransformKey[], dump: DumpSettings, fov: number): Staging {
  const { min, centre, radius } = boundsOf(keys.map(({ translation }) => translation));
  const size = keys.reduce(
    (largest, { scale }) => Math.max(largest, ...scale.map(Math.abs)),
    keys.length > 0 ? 0.1 : 1,
  );
  const groundHeight = Math.min(0, min[1]);
  const follows = radius > WIDEST_WATCHED_RADIUS * size;
  const halfSize = add(follows ? times(ONE, 2 * size) : subtract(centre, min), times(ONE, 0.6 * size));
  const view = frameBox(centre, halfSize, fov, 16 / 9, dump.axes.startsWith('rh') ? 1 : -1);
  const offset = subtract(view.translation, centre);
  const eyeOf = (target: Vector3): Vector3 => (follows ? add(target, offset) : view.translation);
  const path = corridorsOf(keys);
  const sightLines = someOf(path).map(([target]): Corridor => [eyeOf(target), target]);
  const cameraPath = follows ? path.map(([from, to]): Corridor => [eyeOf(from), eyeOf(to)]) : [];
  const cameraKeys = follows ? keys.map((key) => ({ ...key, translation: eyeOf(key.translation) })) : [];
  return {
    objects: [
      ...proxy(dump, min[1] - groundHeight < 0.25 ? 0.5 : 0),
      { id: 'camera', kind: 'camera', fov, ...view, ...farPlane(Math.hypot(...offset)) },
      ...placeLandmarks([...path, ...cameraPath, ...sightLines], groundHeight, Math.max(6, Math.hypot(...offset) / 2)),
    ],
    tracks: [
      ...keysTrack(SUBJECT_ID, keys, ['translation', 'rotation', 'scale']),
      ...keysTrack('camera', cameraKeys, ['translation']),
    ],
    groundHeight,
  };
}

export function stageDump(keys: readonly TransformKey[], settings: DumpSettings, fov: number): Staging {
  return settings.subject === 'camera' ? stageCamera(keys, settings, fov) : stageActor(keys, settings, fov);
}
