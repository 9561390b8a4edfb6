/** The diff of constraints, joints, blends, lenses, atmospheres, fades, subtitles and subjects. */
import { expect, test } from 'vitest';
import { readJoints } from '../../../core/gltf.js';
import { compile, diff } from '../../../core/index.js';
import { sha256 } from '../../../server/sha256.js';
import { documentWith, keys, keysTrack } from '../../support/documents.js';
import { square } from '../../support/models.js';

const CAM = { id: 'cam', kind: 'camera', translation: [0, 0, 9] };
const TWO = { id: 'two', kind: 'camera', translation: [3, 0, 9] };
const BOX = { id: 'box', kind: 'box' };
const MARK = { id: 'mark', kind: 'empty' };
const scene = (objects, ...tracks) => documentWith({ objects, tracks });
const track = (kind, object, section) => ({ kind, object, sections: [section] });
const dip = (object, depth) => keysTrack(object, { 'translation.y': keys([10, 0], [20, -depth], [30, 0]) });

/** The frames to play, and then each sentence. */
function summary(base, next, templates) {
  const { playRanges, changes } = diff(base, next, templates);
  return [playRanges.map(({ start, end }) => `${start}-${end}`).join(), ...changes.map(({ message }) => message)];
}
const varied = (make, a, b) => summary(make(a), make(b));

test('an object that moves only because its target does', () => {
  const follow = track('follow', 'box', { target: 'mark', start: 15 });
  expect(varied((depth) => scene([CAM, BOX, MARK], dip('mark', depth), follow), 0, 2)).toEqual([
    '15-30',
    'mark is up to 2 m lower on frames 11 to 29',
    'box is up to 2 m lower on frames 15 to 29, as it follows mark',
  ]);
});

test('a constraint that is added or removed', () => {
  const objects = [{ ...CAM, translation: [9, 0, 9] }, BOX];
  const aimed = scene(objects, track('lookAt', 'cam', { target: 'box', end: 40 }));
  expect(summary(scene(objects), aimed)).toEqual([
    '0-40',
    'cam is turned by up to 45° on frames 0 to 39, as it now aims at box',
  ]);
  expect(summary(aimed, scene(objects))[1]).toContain('as it no longer aims at box');
});

test('keys that a constraint overrides change the state, and neither the picture nor the words', () => {
  const [base, next] = [0, 2].map((depth) =>
    scene([CAM, BOX, MARK], dip('box', depth), track('follow', 'box', { target: 'mark' })),
  );
  expect(diff(base, next)).toEqual({ ranges: [{ start: 11, end: 30 }], playRanges: [], changes: [] });
});

test('a prop that moves with a joint, or is given to one', async () => {
  const asset = sha256(square());
  const joints = await readJoints(new Map([[asset, square()]]));
  const held = (clip, joint) =>
    scene(
      [CAM, BOX, { id: 'actor', kind: 'model', asset }],
      track('clip', 'actor', { clip }),
      track('attach', 'box', { parent: 'actor', joint }),
    );
  const posed = (...documents) =>
    summary(
      ...documents,
      documents.map((document) => compile(document, { joints })),
    );
  expect(posed(held('Right', 'Joint'), held('Up', 'Joint'))).toContain(
    'box is up to 5 m from where it was on frames 1 to 99, as it is held by the Joint of actor',
  );
  expect(posed(held('Up'), held('Up', 'Joint'))).toContain('box is attached to the Joint of actor on frames 0 to 99');
});

const blended = (blendIn, ...tracks) =>
  scene(
    [CAM, TWO, BOX],
    {
      kind: 'cameraCut',
      sections: [
        { camera: 'cam', end: 20 },
        { camera: 'two', start: 20, blendIn },
      ],
    },
    ...tracks,
  );

test('a blend that is added or made longer', () => {
  expect(varied(blended, 0, 5)).toEqual(['20-25', 'The view now blends from cam on frames 20 to 24']);
  expect(varied(blended, 5, 8)).toEqual(['21-28', 'The view blends from cam more slowly on frames 21 to 27']);
});

test('the outgoing camera shows until its blend ends', () => {
  expect(varied((depth) => blended(5, dip('cam', depth)), 0, 2)).toEqual([
    '11-25',
    'cam is up to 2 m lower on frames 11 to 29',
  ]);
});

test.each([
  [{ focalLength: 35 }, { focalLength: 50 }, '0-100', 'cam has a lens up to 15 mm longer on frames 0 to 99'],
  [{ focusDistance: 3 }, { focusDistance: 5 }, '', 'cam is focused further on frames 0 to 99'],
  [{ fStop: 2, focusDistance: 3 }, { fStop: 2, focusDistance: 2 }, '0-100', 'cam is focused nearer on frames 0 to 99'],
  [{}, { fStop: 22 }, '0-100', 'cam now blurs what is out of focus on frames 0 to 99'],
])('a camera with %j, and then %j', (a, b, ...expected) => {
  expect(varied((lens) => scene([{ ...CAM, ...lens }, BOX]), a, b)).toEqual(expected);
});

test('focus that follows an object', () => {
  const focused = (z) => scene([{ ...CAM, fStop: 2, focusOn: 'mark' }, BOX, { ...MARK, translation: [0, 0, z] }]);
  expect(varied(focused, 0, 3)).toEqual([
    '0-100',
    'mark is up to 3 m further toward +Z on frames 0 to 99',
    'cam is focused nearer on frames 0 to 99, as it focuses on mark',
  ]);
});

test('another aspect does not change a lens that is given in millimetres', () => {
  const framed = (aspect) => documentWith({ aspect, objects: [{ ...CAM, focalLength: 35 }] });
  expect(varied(framed, 1.5, 2.39)).toEqual(['0-100', 'The picture has another aspect ratio']);
});

test('only the atmosphere that applies changes the picture, and under it rest intensities do not', () => {
  const moods = ([first, second]) =>
    scene([CAM, { id: 'dusk', kind: 'atmosphere', ...first }, { id: 'spare', kind: 'atmosphere', ...second }]);
  expect(varied(moods, [], [{ fogDistance: 1000 }])).toEqual(['0-100', 'dusk now has fog on frames 0 to 99']);
  expect(varied(moods, [], [{}, { exposure: -1 }])).toEqual(['', 'spare is exposed darker on frames 0 to 99']);
  const lit = (intensity) =>
    scene(
      [CAM, { id: 'dusk', kind: 'atmosphere' }, { id: 'sun', kind: 'light', intensity }],
      keysTrack('sun', { intensity: keys([0, 2]) }),
    );
  expect(varied(lit, 2, 4)).toEqual(['']);
});

test('fades, and what a full one covers', () => {
  const faded = (section, depth = 0) => scene([CAM, BOX], dip('box', depth), { kind: 'fade', sections: [section] });
  expect(varied(faded, { end: 5 }, { end: 9 })).toEqual(['5-9', 'The picture is faded more on frames 5 to 8']);
  expect(varied(faded, { end: 5 }, { end: 5, color: '#fff' })).toEqual([
    '0-5',
    'The fade has another colour on frames 0 to 4',
  ]);
  expect(summary(faded({ end: 20 }), faded({ end: 20 }, 1))[0]).toBe('20-30');
});

test("a subtitle's text, speaker and language", () => {
  const spoken = ({ language, ...line }) =>
    scene([CAM], { kind: 'subtitle', language, sections: [{ text: 'Halt', start: 5, end: 9, ...line }] });
  expect(varied(spoken, {}, { text: 'Stop', speaker: 'Guard' })).toEqual([
    '5-9',
    'The en subtitle is "Stop" (Guard), and was "Halt", on frames 5 to 8',
  ]);
  expect(varied(spoken, {}, { language: 'de' })).toEqual([
    '5-9',
    'The en subtitle "Halt" no longer shows on frames 5 to 8',
    'The de subtitle "Halt" now shows on frames 5 to 8',
  ]);
});

test('subjects are worded, and change no frame', () => {
  const shot = (subjects) => scene([CAM, BOX], { kind: 'cameraCut', sections: [{ camera: 'cam', subjects }] });
  expect(diff(shot(), shot(['box']))).toMatchObject({
    ranges: [],
    playRanges: [],
    changes: [{ message: 'The subjects are box, and were none, on frames 0 to 99' }],
  });
});

const aimedFrom = (start, depth, aim = {}) =>
  scene(
    [CAM, TWO, BOX, MARK],
    {
      kind: 'cameraCut',
      sections: [
        { camera: 'cam', end: start },
        { camera: 'two', start },
      ],
    },
    track('lookAt', 'two', { target: 'box', ...aim }),
    track('follow', 'box', { target: 'mark' }),
    dip('mark', depth),
  );

test('causes come before their effects, and a camera that is only carried along is listed while it is seen', () => {
  expect(varied((depth) => aimedFrom(20, depth), 0, 2)).toEqual([
    '11-30',
    'mark is up to 2 m lower on frames 11 to 29',
    'box is up to 2 m lower on frames 11 to 29, as it follows mark',
    'two is turned by up to 11.9° on frames 20 to 29, as it aims at box',
  ]);
  expect(varied((depth) => aimedFrom(60, depth), 0, 2).join()).not.toContain('two');
});

test('an edit to a camera is listed even where the camera is not seen', () => {
  const aims = [{ end: 9 }, { end: 9, offset: [0, 1, 0] }];
  expect(varied((aim) => aimedFrom(60, 0, aim), ...aims)).toEqual([
    '',
    expect.stringMatching(/^two is turned .* 0 to 8/),
  ]);
});

test('muting is worded before what it does', () => {
  const dipped = (muted) => scene([CAM, BOX], { ...dip('box', 2), muted });
  expect(varied(dipped, false, true)).toEqual([
    '11-30',
    'The keys track of box is muted',
    'box is up to 2 m higher on frames 11 to 29',
  ]);
  const faded = (muted) => scene([CAM], { kind: 'fade', sections: [{ name: 'In', end: 5, muted }] });
  expect(varied(faded, true, false)).toEqual([
    '0-5',
    'The section "In" of the fade track is no longer muted',
    'The picture is faded more on frames 0 to 4',
  ]);
});

test('an edit to the lens of a camera that is not seen does not bring in its knock-on changes', () => {
  const focused = (z) => scene([CAM, { ...TWO, fStop: 2 + z, focusOn: 'mark' }, { ...MARK, translation: [0, 0, z] }]);
  expect(diff(focused(0), focused(3)).changes.map(({ property }) => property)).toEqual(['fStop', 'translation']);
});

test('neighbouring frames whose cameras changed in different ways get a sentence each', () => {
  const cuts = (first, second) =>
    scene([CAM, TWO], {
      kind: 'cameraCut',
      sections: [
        { camera: first, end: 20 },
        { camera: second, start: 20, end: 40 },
      ],
    });
  expect(summary(cuts('cam', 'two'), cuts('two', 'cam')).slice(1)).toEqual([
    'The camera is two, and was cam, on frames 0 to 19',
    'The camera is cam, and was two, on frames 20 to 39',
  ]);
});
