/** Lint of constraints, blends, focus and atmospheres. */
import { expect, test } from 'vitest';
import { evaluateFrame } from '../../../core/analyze/work-budget.js';
import { Evaluator } from '../../../core/evaluate/evaluator.js';
import { lint } from '../../../core/index.js';
import { documentWith, keys, keysTrack, playTrack, templateWith } from '../../support/documents.js';

const objects = [
  { id: 'one', kind: 'camera', translation: [0, 0, 9] },
  { id: 'two', kind: 'camera', translation: [1, 0, 9], fStop: 2 },
  { id: 'a', kind: 'box' },
  { id: 'mark', kind: 'empty', translation: [1, 0, 0] },
];
const track = (kind, object, ...sections) => ({ kind, object, sections });
const cuts = (...sections) => ({ kind: 'cameraCut', sections });
const shot = (...tracks) => ({ sequences: { shot: { frameCount: 100, tracks } } });
const found = (tracks, fields) =>
  lint(documentWith({ objects, tracks, ...fields })).map(({ rule, path }) => `${rule} ${path}`);
const FIRST = 'tracks[0].sections[0]';

test.each([
  ['an ease on a cut', cuts({ camera: 'one', easeOut: 5 }), '.easeOut'],
  ['a blend into the first frame', cuts({ camera: 'two', blendIn: 5 }), '.blendIn'],
  ['a blend from the same camera with no cut', cuts({ camera: 'one', start: 9, blendIn: 5 }), '.blendIn'],
  ['a place in the frame of a box', track('lookAt', 'a', { target: 'mark', screen: [0.3, 0] }), '.screen'],
  ['a focus track with no fStop', track('focus', 'one', { target: 'a' }), ''],
  ['focus keys with no fStop', keysTrack('one', { focusDistance: keys([0, 3]) }), '.channels.focusDistance'],
  ['a lens on a box', keysTrack('a', { focalLength: keys([0, 35]) }), '.channels.focalLength'],
  ['keeping a constraint', track('lookAt', 'one', { target: 'a', whenFinished: 'keep' }), '.whenFinished'],
  ['a shake with no amplitude', track('shake', 'one', { rotation: [0, 0, 0] }), ''],
  ['an additive constraint', track('shake', 'one', { rotation: 1, blend: 'additive' }), '.blend'],
])('%s has no effect', (_, own, field) => expect(found([own])).toEqual([`no-effect ${FIRST}${field}`]));

test.each([
  ['a blend from a shot', [cuts({ camera: 'one', end: 9 }, { camera: 'two', start: 9, blendIn: 5 })]],
  ['a focus track with an fStop', [track('focus', 'two', { target: 'a' })]],
  ['an fStop that is only keyed', [track('focus', 'one', { target: 'a' }), keysTrack('one', { fStop: keys([0, 2]) })]],
  [
    'a hand-over that keeps its place',
    [
      keysTrack('mark', { 'translation.y': keys([0, 0], [100, 2]) }),
      track(
        'attach',
        'a',
        { parent: 'mark', start: 20, end: 60, keepWorld: true },
        { parent: null, start: 60, keepWorld: true },
      ),
    ],
  ],
  [
    'a jump under a full fade',
    [
      keysTrack('a', { 'translation.x': keys([0, 0, { interpolation: 'hold' }], [30, 5]) }),
      { kind: 'fade', sections: [{ start: 20, end: 40, easeIn: 5, easeOut: 5 }] },
    ],
  ],
])('%s is no finding', (_, tracks) => expect(found(tracks)).toEqual([]));

test('bindings decide what a field does, and a binding of a target or a subject is used', () => {
  const aim = track('lookAt', 'a', { target: 'mark', screen: [0.3, 0] });
  expect(found([playTrack('shot', { bindings: { a: 'one', mark: 'a' } })], shot(aim))).toEqual([]);
  expect(
    found([playTrack('shot', { bindings: { a: 'mark' } })], shot(cuts({ camera: 'one', subjects: ['a'] }))),
  ).toEqual([]);
});

test('a constraint that a shot hides throughout is found, and not one that shows for a while', () => {
  const aim = (target, fields) => track('lookAt', 'two', { target, ...fields });
  expect(found([aim('a', { easeIn: 10 }), playTrack('shot')], shot(aim('mark')))).toEqual([`hidden-section ${FIRST}`]);
  expect(found([aim('a'), playTrack('shot', { end: 50 })], shot(aim('mark')))).toEqual([]);
});

test('focus fields with no fStop, and an atmosphere that never applies', () => {
  const moods = [
    { id: 'day', kind: 'atmosphere' },
    { id: 'dusk', kind: 'atmosphere' },
  ];
  const camera = { ...objects[0], focusOn: 'day' };
  expect(found([], { objects: [camera, ...moods] })).toEqual(['no-effect objects[0].focusOn', 'no-effect objects[2]']);
  expect(found([keysTrack('day', { visible: keys([0, true], [50, false]) })], { objects: moods })).toEqual([]);
});

test('a joint on what is not a model is found', () => {
  expect(found([track('lookAt', 'one', { target: 'a', joint: 'Head' })])).toEqual([`unknown-joint ${FIRST}.joint`]);
});

test('the work of a frame counts its constraints and their lag', () => {
  const workOf = (...tracks) => evaluateFrame(new Evaluator(templateWith({ objects, tracks }), {}), 50);
  const follow = (lag) => track('follow', 'one', { target: 'a', lag });
  expect([workOf(), workOf(follow(0)), workOf(follow(40))]).toEqual([5, 66, 186]);
});

const subtitle = (range) => ({ kind: 'subtitle', sections: [{ text: 'Halt', ...range }] });
const blendOf = (blendIn) => cuts({ camera: 'one', end: 90 }, { camera: 'two', start: 90, end: 200, blendIn });
const MISTAKES = [
  ['always-faded', { kind: 'fade', sections: [{}] }, FIRST],
  ['unreached-section', subtitle({ start: 100, end: 120 }), FIRST],
  ['unreached-section', subtitle({ start: -20, end: 0 }), FIRST],
  ['unreached-section', track('follow', 'a', { target: 'mark', start: 150, end: 160 }), FIRST],
  ['unreached-key', keysTrack('a', { 'scale.x': keys([0, 2]) }, { start: 150, end: 160 }), FIRST],
  ['blend-past-shot', blendOf(11), 'tracks[0].sections[1].blendIn'],
  ['no-effect', track('shake', 'one', {}), FIRST],
];

test.each(MISTAKES)('%s is found in %j, unless that is muted', (rule, own, path) => {
  expect(found([own])).toEqual([`${rule} ${path}`]);
  expect(found([{ ...own, muted: true }])).toEqual([]);
  expect(found([{ ...own, sections: own.sections.map((section) => ({ ...section, muted: true })) }])).toEqual([]);
});

test('a fade that eases, a section that partly plays and a blend as long as its shot are no findings', () => {
  const fade = { kind: 'fade', sections: [{ easeOut: 20 }] };
  expect(found([fade, subtitle({ start: 99, end: 120 }), blendOf(10)])).toEqual([]);
});

test('a section outside a sub-sequence, and a sequence that only a muted section plays, are left alone', () => {
  const late = shot(subtitle({ start: 100, end: 120 }));
  expect(lint(documentWith({ objects, tracks: [playTrack('shot')], ...late }))).toEqual([]);
  expect(found([playTrack('shot', { muted: true })], late)).toEqual([]);
});

test('a muted cut leaves a gap', () => {
  const shots = cuts(
    { camera: 'two', end: 30 },
    { camera: 'one', start: 30, end: 60, muted: true },
    { camera: 'two', start: 60 },
  );
  expect(found([shots])).toEqual(['camera-gap undefined']);
});

test('a pop says that an attach section begins or ends there', () => {
  const tracks = [track('attach', 'a', { parent: 'mark', start: 20, end: 60 })];
  expect(lint(documentWith({ objects, tracks })).map(({ frame, message }) => [frame, message])).toEqual([
    [20, expect.stringMatching(/^"a" jumps 1.00 m in one frame. Its attach section begins here.*keepWorld/)],
    [60, expect.stringMatching(/^"a" jumps 1.00 m in one frame. Its attach section ends here.*keepWorld/)],
  ]);
});
