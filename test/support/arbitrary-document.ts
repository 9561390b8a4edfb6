/** Random nested documents that use every feature. Times are small and often equal, so that boundaries meet. */
import fc from 'fast-check';
import { parseDocument } from '../../core/index.js';

const MOVERS = ['a', 'b', 'c'];
const CAMERAS = ['cam1', 'cam2'];
export const SEQUENCES = ['s0', 's1', 's2'];

const pick = fc.constantFrom;
const some = (fields, required = []) => fc.record(fields, { requiredKeys: required });
const listOf = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: 'max' });
const rarely = (item) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary: item, weight: 1 });

const number = fc.integer({ min: -40, max: 40 }).map((n) => n / 8);
const vector = fc.tuple(number, number, number);
// Irrational parts keep two rotations from ever being exactly half a turn apart, where either way round is right.
const quaternion = fc
  .tuple(number, number, number, number)
  .map(([x, y, z, w]) => [x + Math.SQRT2 / 9, y + Math.PI / 50, z + Math.LN2 / 7, w + Math.E / 11]);
const degrees = fc.integer({ min: -400, max: 400 }).map((n) => (n + Math.LN2) * Math.LOG2E);
export const frame = fc.integer({ min: -4, max: 48 }).map((n) => n / 2);

const keyOf = (value) =>
  some({ frame, value, interpolation: pick('linear', 'hold'), ease: rarely(pick('inQuad', 'outCubic')) }, [
    'frame',
    'value',
  ]);
const channelOf = (key) => fc.uniqueArray(key, { minLength: 1, maxLength: 4, selector: (item) => item.frame });
export const numberKey = keyOf(number);

const channels = fc
  .tuple(
    some({
      translation: rarely(channelOf(keyOf(vector))),
      'translation.x': channelOf(numberKey),
      scale: rarely(channelOf(keyOf(vector))),
      'scale.y': rarely(channelOf(numberKey)),
      visible: rarely(channelOf(keyOf(fc.boolean()))),
    }),
    fc.oneof(
      fc.constant({}),
      some({ rotation: channelOf(keyOf(quaternion)) }),
      some({ 'euler.y': channelOf(keyOf(degrees)) }),
    ),
  )
  .map((parts) => Object.assign({}, ...parts));

export const range = fc.oneof(
  fc.constant({}),
  fc.tuple(frame, fc.integer({ min: 0, max: 20 })).map(([start, length]) => ({ start, end: start + length })),
  fc.tuple(pick(0, 4, 8), pick(4, 8, 12)).map(([start, length]) => ({ start, end: start + length })),
);

const envelope = {
  weight: rarely(pick(0, 0.25, 0.5, 2)),
  easeIn: rarely(pick(1, 4, 30)),
  easeOut: rarely(pick(1, 4, 30)),
  whenFinished: pick('keep', 'restore'),
};

const sectionOf = (fields, required) =>
  fc.tuple(range, some({ ...envelope, ...fields }, required)).map(([a, b]) => ({ ...a, ...b }));

export const keysSection = sectionOf({ channels, blend: pick('absolute', 'relative', 'additive') }, ['channels']);

const trackOf = (kind, section, object = fc.constant(undefined)) =>
  some({ kind: fc.constant(kind), object, priority: rarely(pick(-1, 5)), sections: listOf(section, 1, 2) }, [
    'kind',
    'object',
    'sections',
  ]);

const playSection = (children) =>
  sectionOf(
    {
      sequence: pick(...children),
      offset: pick(0, 1, 2.5, -2),
      timeScale: pick(1, 0.5, 2, 1.5, 3),
      loop: fc.boolean(),
      bias: pick(0, 100, -100),
      bindings: rarely(pick({ a: 'b' }, { a: 'b', b: 'a' }, { b: 'c', cam1: 'cam2' })),
    },
    ['sequence'],
  );

/** A track that may play any of the sequences in `children`. */
export function trackArbitrary(children) {
  const event = fc.record({ frame, name: pick('boom', 'step', 'cue') });
  return fc.oneof(
    { weight: 5, arbitrary: trackOf('keys', keysSection, pick(...MOVERS)) },
    { weight: 2, arbitrary: trackOf('event', sectionOf({ keys: listOf(event, 1, 4) }, ['keys'])) },
    trackOf('cameraCut', sectionOf({ camera: pick(...CAMERAS) }, ['camera'])),
    trackOf('spawn', sectionOf({}, []), pick(...MOVERS)),
    trackOf('attach', sectionOf({ parent: pick('cam1', 'cam2', null) }, ['parent']), pick(...MOVERS)),
    ...(children.length > 0 ? [{ weight: 6, arbitrary: trackOf('subsequence', playSection(children)) }] : []),
  );
}

/** A sequence plays only later ones, so there is no cycle. */
export const childrenOf = (id) => SEQUENCES.slice(SEQUENCES.indexOf(id) + 1);

const sequenceOf = (id) =>
  fc.record({ frameCount: pick(4, 8, 12, 20), tracks: listOf(trackArbitrary(childrenOf(id)), 1, 3) });
const objectOf = (id, fields = {}) =>
  some(
    {
      id: fc.constant(id),
      kind: fc.constant('box'),
      translation: vector,
      rotation: quaternion,
      scale: vector,
      ...fields,
    },
    ['id', 'kind'],
  );

export const arbitraryDocument = fc
  .record({
    fps: pick(24, '30000/1001'),
    frameCount: pick(16, 24, 30),
    objects: fc
      .tuple(
        objectOf('a'),
        objectOf('b', { parent: fc.constant('a') }),
        objectOf('c', { spawnable: fc.constant(true) }),
      )
      .map((movers) => [...movers, ...CAMERAS.map((id) => ({ id, kind: 'camera' }))]),
    tracks: listOf(trackArbitrary(SEQUENCES), 1, 5),
    sequences: fc.record(Object.fromEntries(SEQUENCES.map((id) => [id, sequenceOf(id)]))),
  })
  .map((data) => parseDocument(data));

/** Every half frame, and a little past both ends. */
export const framesOf = (document) => Array.from({ length: 2 * document.frameCount + 6 }, (_, i) => (i - 2) / 2);
