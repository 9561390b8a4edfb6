/** The C player against `evaluate`. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { readJoints } from '../../core/gltf.js';
import { applyCommand, compile, decode, encode, Player } from '../../core/index.js';
import { arbitraryCutscene, arbitraryDocument, JOINTS } from '../support/arbitrary-document.js';
import { compileProgram, HAS_COMPILERS, NO_COMPILER, runOn } from '../support/c-compiler.js';
import { documentWith, keys, keysTrack } from '../support/documents.js';
import { expectClose } from '../support/expect.js';
import { repositoryPath } from '../support/fixtures.js';

const MILLIMETRE = 0.001;
const HUNDREDTH_DEGREE = (0.01 * Math.PI) / 180;

let printState = '';
beforeAll(() => {
  if (HAS_COMPILERS) printState = compileProgram('runtime/examples/print_state.c');
});
beforeEach(({ skip }) => skip(!HAS_COMPILERS, NO_COMPILER));

const statesOf = (document, frames, joints = undefined) =>
  runOn(printState, encode(document, 'cutscene', { joints }).bytes, frames);
const distance = (a, b) => Math.hypot(...a.map((part, i) => part - b[i]));

function expectSameMatrix(found, expected, label) {
  expect(distance(found.slice(12, 15), expected.slice(12, 15)), label).toBeLessThan(MILLIMETRE);
  for (const at of [0, 4, 8]) {
    const [own, wanted] = [found, expected].map((matrix) => matrix.slice(at, at + 3));
    const [ownLength, length] = [own, wanted].map((axis) => Math.hypot(...axis));
    expectClose(ownLength, length, MILLIMETRE * Math.max(1, length), label);
    // An axis that a scale has all but flattened has no direction to speak of.
    if (length < 0.2) continue;
    const turn = distance(
      own.map((part) => part / ownLength),
      wanted.map((part) => part / length),
    );
    expect(turn, label).toBeLessThan(HUNDREDTH_DEGREE);
  }
}

function expectSameView(found, expected, label) {
  expect(distance(found.translation, expected.translation), label).toBeLessThan(MILLIMETRE);
  const chord = Math.min(
    ...[1, -1].map((sign) =>
      distance(
        found.rotation.map((part) => sign * part),
        expected.rotation,
      ),
    ),
  );
  expect(2 * chord, label).toBeLessThan(HUNDREDTH_DEGREE);
  const numbersOf = ({ fov, focusDistance = 0, fStop = Infinity, blend }) => [
    fov,
    focusDistance,
    1 / fStop,
    blend?.progress ?? 1,
  ];
  expectClose(numbersOf(found), numbersOf(expected), MILLIMETRE, label);
  expect(found.blend?.from, label).toBe(expected.blend?.from);
}

function expectSameClips(found = [], expected = [], label = '') {
  const playing = (clips) =>
    clips.filter(({ weight }) => weight > 0.002).sort((a, b) => `${a.clip}`.localeCompare(b.clip));
  expect(
    playing(found).map(({ clip }) => clip),
    label,
  ).toEqual(playing(expected).map(({ clip }) => clip));
  const numbersOf = (clips) => playing(clips).flatMap(({ time, weight }) => [time, weight]);
  expectClose(numbersOf(found), numbersOf(expected), MILLIMETRE, label);
}

function expectEveryFrameToAgree(document, joints) {
  const player = new Player(compile(document, { joints }));
  const frames = Array.from({ length: document.frameCount }, (_, frame) => frame);
  const states = statesOf(document, frames, joints);
  expect(states.map(({ frame }) => frame)).toEqual(frames);
  for (const found of states) {
    player.seek(found.frame);
    const expected = player.state();
    const byText = (lines = []) => lines.map((line) => JSON.stringify(line)).sort();
    expect([found.camera, found.shot, byText(found.subtitles)]).toEqual([
      expected.camera,
      expected.shot,
      byText(expected.subtitles),
    ]);
    expectClose(found.fade?.opacity ?? 0, expected.fade?.opacity ?? 0, MILLIMETRE, `the fade on ${found.frame}`);
    expectSameView(found.view, expected.view, `the view on ${found.frame}`);
    for (const [id, wanted] of Object.entries(expected.objects)) {
      const [own, label] = [found.objects[id], `${id} on ${found.frame}`];
      const factsOf = ({ visible, shown, parent, joint, color, skyColor }) => [
        visible,
        shown,
        parent,
        joint,
        color,
        skyColor,
      ];
      expect(factsOf(own), label).toEqual(factsOf(wanted));
      expectSameMatrix(own.world, wanted.world, label);
      expectClose([own.fov ?? 0, own.intensity ?? 0], [wanted.fov ?? 0, wanted.intensity ?? 0], MILLIMETRE, label);
      expectSameClips(own.clips, wanted.clips, label);
    }
  }
}

test.each(['gate-reveal', 'hand-over'])('agrees on every frame of %s, also once that is re-cut', async (name) => {
  const { document, assets } = decode(readFileSync(repositoryPath(`examples/${name}.timeline`)));
  const joints = await readJoints(assets);
  expectEveryFrameToAgree(document, joints);
  const commands = [
    { type: 'moveShot', shot: 'sh030', before: 'sh020' },
    { type: 'trimShot', shot: 'sh020', start: -6, end: 9 },
  ];
  expectEveryFrameToAgree(applyCommand(document, { type: 'batch', commands }).document, joints);
});

test('agrees on every frame of random documents', () => {
  fc.assert(
    fc.property(fc.oneof(arbitraryDocument, arbitraryCutscene), (document) =>
      expectEveryFrameToAgree(document, JOINTS),
    ),
  );
});

test('interpolates between frames, but never across a cut or a hold', () => {
  const hold = { interpolation: 'hold' };
  const document = documentWith({
    objects: [
      { id: 'a', kind: 'box' },
      { id: 'near', kind: 'camera' },
      { id: 'far', kind: 'camera', translation: [90, 0, 0] },
    ],
    tracks: [
      keysTrack('a', { 'translation.x': keys([0, 0], [10, 10, hold], [20, 50, hold], [30.5, 70]) }),
      keysTrack('near', { 'translation.x': keys([0, 0], [100, 100]) }),
      { kind: 'cameraCut', sections: [{ camera: 'far', start: 20 }] },
    ],
  });
  const states = statesOf(document, [4.25, 19.5, 19.99, 20, 30.25, 31]);
  expectClose(
    states.map(({ objects }) => objects.a.world[12]),
    [4.25, 10, 10, 50, 50, 70],
    MILLIMETRE,
  );
  expectClose(
    states.map(({ view }) => view.translation[0]),
    [4.25, 19.5, 19.99, 90, 90, 90],
    2 * MILLIMETRE,
  );
});
