/** Random nested documents that use every feature. Times are small and often equal, so that boundaries meet. */
import fc from 'fast-check';
import { parseDocument } from '../../core/index.js';

const MOVERS = ['a', 'b', 'c'];
const CAMERAS = ['cam1', 'cam2'];
export const SEQUENCES = ['s0', 's1', 's2'];

/** Every joint of the model `lead` is here. It is turned, and in centimetres. */
export const JOINT_MATRIX = [0, 0.01, 0, 0, -0.01, 0, 0, 0, 0, 0, 0.01, 0, 0.3, 1.2, 0.1, 1];
export const JOINTS = { chainOf: () => [{ node: 0, matrix: JOINT_MATRIX }] };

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

/** An offset is irrational too, so that nothing aims straight up, or exactly backward. */
const offset = vector.map(([x, y, z]) => [x + Math.SQRT2 / 9, y + Math.LN2 / 7, z + Math.PI / 50]);

function targetTrack(objects, targets) {
  const fields = { target: pick(...targets), offset, local: fc.boolean(), lag: pick(0, 1, 3) };
  const screen = pick([0, 0], [0.3, -0.5]);
  const trackWith = (kind, more) =>
    trackOf(kind, sectionOf({ ...fields, ...more }, ['target', 'offset']), pick(...objects));
  return fc.oneof(trackWith('follow'), trackWith('lookAt', { screen }), trackWith('focus'));
}

const shakeSection = sectionOf({
  translation: pick(0.5, [0, 1, 0.25]),
  rotation: pick(10, [20, 0, 5]),
  frequency: pick(0.5, 6),
  seed: pick(1, -7),
});

const lensSection = sectionOf({ channels: fc.record({ focalLength: channelOf(keyOf(pick(18, 35, 85))) }) }, [
  'channels',
]);

const attachSection = sectionOf({ parent: pick(...CAMERAS, 'lead', null), keepWorld: fc.boolean() }, ['parent']);
const holdSection = sectionOf({ parent: pick('lead'), joint: pick('hand'), keepWorld: fc.boolean() }, [
  'parent',
  'joint',
]);

/** Movers are placed from cameras, and cameras from `lead`, so there is no cycle. */
const cinematicTrack = fc.oneof(
  targetTrack(MOVERS, [...CAMERAS, 'lead']),
  targetTrack(CAMERAS, ['lead']),
  trackOf('keys', keysSection, pick('lead', 'cam1')),
  trackOf('keys', lensSection, pick(...CAMERAS)),
  trackOf('shake', shakeSection, pick('a', 'lead', ...CAMERAS)),
  trackOf('attach', fc.oneof(attachSection, holdSection), pick(...MOVERS)),
  trackOf('cameraCut', sectionOf({ camera: pick(...CAMERAS), blendIn: pick(2, 7.5) }, ['camera', 'blendIn'])),
  trackOf('fade', sectionOf({ color: pick('#fff', '#c03000') })),
  fc
    .tuple(trackOf('subtitle', sectionOf({ text: pick('Halt!', 'Who goes there?') }, ['text'])), rarely(pick('fr')))
    .map(([track, language]) => ({ ...track, language })),
);

/** A track that may play any of the sequences in `children`. */
export function trackArbitrary(children, cinematicWeight = 4) {
  const event = fc.record({ frame, name: pick('boom', 'step', 'cue') });
  return fc.oneof(
    { weight: 5, arbitrary: trackOf('keys', keysSection, pick(...MOVERS)) },
    { weight: 2, arbitrary: trackOf('event', sectionOf({ keys: listOf(event, 1, 4) }, ['keys'])) },
    trackOf('cameraCut', sectionOf({ camera: pick(...CAMERAS) }, ['camera'])),
    { weight: cinematicWeight, arbitrary: cinematicTrack },
    trackOf('spawn', sectionOf({}, []), pick(...MOVERS)),
    trackOf('attach', sectionOf({ parent: pick('cam1', 'cam2', null) }, ['parent']), pick(...MOVERS)),
    ...(children.length > 0 ? [{ weight: 6, arbitrary: trackOf('subsequence', playSection(children)) }] : []),
  );
}

/** A sequence plays only later ones, so there is no cycle. */
export const childrenOf = (id) => SEQUENCES.slice(SEQUENCES.indexOf(id) + 1);

const sequenceOf = (id, cinematicWeight) =>
  fc.record({ frameCount: pick(4, 8, 12, 20), tracks: listOf(trackArbitrary(childrenOf(id), cinematicWeight), 1, 3) });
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

const documentOf = (cinematicWeight, leadKind, leastTracks) =>
  fc
    .record({
      fps: pick(24, '30000/1001'),
      frameCount: pick(16, 24, 30),
      objects: fc
        .tuple(
          objectOf('a'),
          objectOf('b', { parent: fc.constant('a') }),
          objectOf('c', { spawnable: fc.constant(true) }),
        )
        .map((movers) => [...movers, ...CAMERAS.map((id) => ({ id, kind: 'camera' })), { id: 'lead', ...leadKind }]),
      tracks: listOf(trackArbitrary(SEQUENCES, cinematicWeight), leastTracks, leastTracks + 4),
      sequences: fc.record(Object.fromEntries(SEQUENCES.map((id) => [id, sequenceOf(id, cinematicWeight)]))),
    })
    .map((data) => parseDocument(data));

export const arbitraryDocument = documentOf(4, { kind: 'empty' }, 1);

/** A document that is mostly constraints, props and blends. Compile it with `JOINTS`. */
export const arbitraryCutscene = documentOf(40, { kind: 'model', asset: 'lead.glb' }, 6);

/** Every half frame, and a little past both ends. */
export const framesOf = (document) => Array.from({ length: 2 * document.frameCount + 6 }, (_, i) => (i - 2) / 2);
