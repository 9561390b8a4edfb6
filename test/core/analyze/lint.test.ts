import { expect, test } from 'vitest';
import { lint } from '../../../core/index.js';
import { documentWith, eventTrack, holdX, keys, keysTrack, playTrack } from '../../support/documents.js';

const objects = [
  { id: 'one', kind: 'camera', translation: [0, 0, 9] },
  { id: 'two', kind: 'camera', translation: [0, 0, 9] },
  { id: 'a', kind: 'box' },
  { id: 'b', kind: 'box', parent: 'a' },
];
const hold = { interpolation: 'hold' };
const cuts = (...rows) => ({
  kind: 'cameraCut',
  sections: rows.map(([start, end, camera]) => ({ start, end, camera })),
});
const jump = (object, frame) => keysTrack(object, { 'translation.x': keys([0, 0, hold], [frame, 5]) });
const shot = (tracks) => ({ shot: { frameCount: 100, tracks } });

test.each([
  [
    'fast, even motion',
    [keysTrack('a', { 'translation.x': keys([0, 0], [10, 0], [20, 500]), 'euler.y': keys([0, 0], [99, 5000]) })],
    {},
    [],
  ],
  ['a jump, and not again for its child', [jump('a', 30), holdX('b', 0)], {}, [['position-pop', 30]]],
  ['a jump into the last frame', [jump('a', 99)], {}, [['position-pop', 99]]],
  ['a section that ends with no ease', [holdX('a', 3, { end: 40 })], {}, [['position-pop', 40]]],
  ['a snap of rotation', [keysTrack('a', { 'euler.y': keys([10, 0], [11, 90]) })], {}, [['rotation-pop', 11]]],
  [
    'a jump on a cut, or of a camera that is not live',
    [cuts([0, 50, 'one'], [50, 100, 'two']), jump('a', 50), jump('two', 20)],
    {},
    [],
  ],
  ['a jump while hidden', [jump('a', 30), keysTrack('a', { visible: keys([0, false], [30, true]) })], {}, []],
  ['a one-frame shot', [cuts([0, 50, 'one'], [50, 51, 'two'], [51, 100, 'one'])], {}, [['one-frame-shot', 50]]],
  [
    'a gap between cuts, and not the time before the first',
    [cuts([5, 40, 'two'], [42, 100, 'two'])],
    {},
    [['camera-gap', 40]],
  ],
  [
    'a key and an event past the end',
    [keysTrack('a', { 'translation.x': keys([0, 0], [100, 1], [130, 2]) }), eventTrack([99, 'in'], [100, 'out'])],
    {},
    [
      ['unreached-key', 99],
      ['unreached-event', 99],
    ],
  ],
  ['a key on the frame where its section ends', [keysTrack('a', { 'translation.x': keys([0, 0], [100, 1]) })], {}, []],
  [
    'an event in the handle of its shot',
    [playTrack('shot', { start: 20, end: 30, offset: 5 })],
    shot([eventTrack([2, 'trimmed'], [6, 'kept'])]),
    [],
  ],
  ['a sequence that never plays', [], shot([]), [['unused-sequence', 0]]],
  [
    'a section under a shot throughout',
    [holdX('a', 1, { start: 10, end: 20 }), playTrack('shot')],
    shot([holdX('a', 2)]),
    [['hidden-section', 10]],
  ],
  [
    "a section that shows through a shot's ease",
    [holdX('a', 1), playTrack('shot', { easeIn: 50 })],
    shot([holdX('a', 2)]),
    [],
  ],
  ['a binding with a typo', [playTrack('shot', { bindings: { A: 'b' } })], shot([holdX('a', 0)]), [['no-effect', 0]]],
  [
    'a binding that is used',
    [playTrack('shot', { bindings: { a: 'one' } })],
    shot([keysTrack('a', { fov: keys([0, 9]) })]),
    [],
  ],
  ['a lens on a box', [keysTrack('a', { fov: keys([0, 9]) })], {}, [['no-effect', 0]]],
  ['spawning what is not spawnable', [{ kind: 'spawn', object: 'a', sections: [{}] }], {}, [['no-effect', 0]]],
  [
    'a handle on a linear key',
    [keysTrack('a', { 'scale.x': keys([0, 1, { out: [1, 1] }], [9, 2]) })],
    {},
    [['no-effect', 0]],
  ],
  ['zero scale', [keysTrack('a', { 'scale.y': keys([0, 1], [50, 0]) })], {}, [['zero-scale', 50]]],
])('%s', (_, tracks, sequences, expected) => {
  expect(lint(documentWith({ objects, tracks, sequences })).map(({ rule, frame }) => [rule, frame])).toEqual(expected);
});

test('a flood of findings is cut short, and says so', () => {
  const findings = lint(
    documentWith({
      frameCount: 6000,
      tracks: [keysTrack('a', { 'translation.x': keys([0, 0, hold], [4, 5]) }, { after: 'cycleOffset' })],
    }),
  );
  expect([findings.length, findings[0].message, findings.at(-1).rule]).toEqual([
    1001,
    '"a" jumps 5.00 m in one frame.',
    'incomplete',
  ]);
});
