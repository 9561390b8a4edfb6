/** The C player's events, sounds, origin and axes, and what it does with damaged files. */
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { toDumpSpace } from '../../core/format/dump/space.js';
import { readJoints } from '../../core/gltf.js';
import { compile, decode, encode, evaluate, Player } from '../../core/index.js';
import { arbitraryDocument } from '../support/arbitrary-document.js';
import { compileProgram, HAS_COMPILERS, NO_COMPILER, runOn } from '../support/c-compiler.js';
import { expectClose, expectSameRotation } from '../support/expect.js';
import { repositoryPath } from '../support/fixtures.js';
import { newFile } from '../support/folders.js';

const golden = decode(readFileSync(repositoryPath('runtime/golden/version-1.json'))).document;
const frozenBytes = readFileSync(repositoryPath('runtime/golden/version-1.cutscene'));
const frozenLines = readFileSync(repositoryPath('runtime/golden/version-1.jsonl'), 'utf8').trim().split('\n');
const programs = { play: '', printState: '' };

beforeAll(() => {
  if (!HAS_COMPILERS) return;
  programs.play = compileProgram('test/runtime/programs/play.c');
  programs.printState = compileProgram('runtime/examples/print_state.c', 'c++');
});
beforeEach(({ skip }) => skip(!HAS_COMPILERS, NO_COMPILER));

/** Drops the null that ends each of the program's lists. */
function play(bytes, loop, steps) {
  const trim = ([name, value]) => [name, Array.isArray(value) ? value.slice(0, -1) : value];
  return runOn(programs.play, bytes, [Number(loop), ...steps]).map((line) =>
    Object.fromEntries(Object.entries(line).map(trim)),
  );
}

async function baked(name) {
  const { document, assets } = decode(readFileSync(repositoryPath(`examples/${name}.timeline`)));
  const joints = await readJoints(assets);
  return { document, joints, bytes: encode(document, 'cutscene', { joints }).bytes };
}

function expectSameEvents(document, bytes, loop, steps) {
  let fired = [];
  const player = new Player(compile(document), { onEvent: (event) => fired.push(event) });
  player.loop = loop;
  player.play();
  const found = play(bytes, loop, steps);
  for (const [index, step] of steps.entries()) {
    fired = [];
    player.advance(step);
    const { events, frame, playing } = found[index];
    expect([events, frame, playing === 1]).toEqual([fired, player.frame, player.playing]);
    if (!player.playing) return;
  }
}

test('fires the same events as the TypeScript player, through loops and in reverse', () => {
  const steps = fc.array(fc.constantFrom(0, 0.1, 1 / 3, 1, 2.5, 7, 45, -1 / 3, -1, -8, -70), {
    minLength: 1,
    maxLength: 30,
  });
  const property = fc.property(arbitraryDocument, fc.boolean(), steps, (document, loop, list) => {
    expectSameEvents(document, encode(document, 'cutscene').bytes, loop, list);
  });
  fc.assert(property);
});

test.each(['gate-reveal', 'hand-over'])('fires the events of %s at 60 frames a second', async (name) => {
  const { document, bytes } = await baked(name);
  expectSameEvents(document, bytes, true, Array(1500).fill(0.4));
});

test('rests on the last frame after a seek to the end, as after playing to it', () => {
  const frames = play(frozenBytes, false, ['@24', 0, '@23.5', -1.5, 99]).map(({ frame }) => frame);
  expect(frames).toEqual([23, 23, 23, 22, 23]);
});

test('gives the time and the gain of each sound', () => {
  const [before, during, fading] = play(frozenBytes, false, [4, 6, 8]).map(({ sounds }) => sounds);
  expect([before, during[0][0]]).toEqual([[], 'bell.ogg']);
  expectClose(
    [...during[0].slice(1), ...fading[0].slice(1)],
    [(8 * 1001) / 30000, 0.5, (16 * 1001) / 30000, 0.25],
    1e-3,
  );
});

test('moves the view and every object by the origin', () => {
  const origin = new Matrix4().makeRotationY(Math.PI / 2).setPosition(10, 0, 0);
  const turn = new Quaternion().setFromRotationMatrix(origin);
  const [{ placed }] = play(frozenBytes, false, [9]);
  const { view, objects } = evaluate(compile(golden), 9);
  for (const [found, { translation, rotation }] of [
    [placed[0], view],
    [placed[3], objects.cart],
  ]) {
    expectClose(found.slice(0, 3), new Vector3(...translation).applyMatrix4(origin).toArray(), 1e-3);
    expectSameRotation(
      found.slice(3),
      turn
        .clone()
        .multiply(new Quaternion(...rotation))
        .toArray(),
      1e-4,
    );
  }
});

test('gives the offset of a prop within the joint that holds it', async () => {
  const { document, joints, bytes } = await baked('hand-over');
  const player = new Player(compile(document, { joints }));
  player.seek(400);
  const offset = play(bytes, false, [400])[0].offsets[document.objects.findIndex(({ id }) => id === 'lantern')];
  const inJoint = new Matrix4().compose(
    new Vector3(...offset),
    new Quaternion(...offset.slice(3)),
    new Vector3(1, 1, 1),
  );
  const world = new Matrix4().fromArray(player.jointWorld('guard', 'LeftHand')).multiply(inJoint);
  expectClose(world.elements, player.objectState('lantern').world, 1e-3);
});

test.each(['lh-y-up', 'rh-z-up', 'lh-z-up'])('in %s and centimetres, places things as a dump does', (axes) => {
  const [state] = runOn(programs.printState, encode(golden, 'cutscene', { axes, units: 'cm' }).bytes, [9]);
  const { view, objects } = evaluate(compile(golden), 9);
  const asDump = (key, subject) =>
    toDumpSpace({ scale: [1, 1, 1], ...key }, { axes, units: 'cm', quaternion: 'xyzw', subject });
  const matrixOf = (key) => {
    const { translation, rotation, scale } = asDump(key, 'actor');
    return new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));
  };
  expectClose(state.view.translation, asDump(view, 'camera').translation, 0.1);
  expectSameRotation(state.view.rotation, asDump(view, 'camera').rotation, 1e-4);
  expectClose(state.view.focusDistance, 100 * view.focusDistance, 0.1);
  const { elements } = matrixOf(objects.cart).multiply(matrixOf(objects.flag));
  expectClose(state.objects.flag.world.slice(0, 12), elements.slice(0, 12), 1e-3);
  expectClose(state.objects.flag.world.slice(12), elements.slice(12), 0.1);
});

test('plays the frozen file of version 1 to its expected states', () => {
  const expected = frozenLines.map((line) => JSON.parse(line));
  const withTolerance = (state) =>
    JSON.parse(JSON.stringify(state), (_, value) => (typeof value === 'number' ? expect.closeTo(value, 2.69) : value));
  expect(
    runOn(
      programs.printState,
      frozenBytes,
      expected.map(({ frame }) => frame),
    ),
  ).toMatchObject(expected.map(withTolerance));
});

test('the C++ example drives actors, and gives them back', async () => {
  const component = compileProgram('runtime/examples/cutscene_component.cpp', 'c++');
  const output = execFileSync(component, [newFile((await baked('gate-reveal')).bytes), 'knight'], { encoding: 'utf8' });
  expect(output.split('\n')).toEqual([
    'event: gateOpens null',
    'last frame: knight is at 0.00, 0.00, -0.40, playing Walk',
    'afterwards: knight is at 0.00, 0.00, 0.00',
    '',
  ]);
});

test.each([
  ['another kind of file', Buffer.from('{ "fps": 24 }'), 'this is not a .cutscene file'],
  ['a later version', Buffer.from(frozenBytes).fill(2, 4, 5), 'needs a newer playblast.h'],
  ['a file that is cut short', frozenBytes.subarray(0, 1000), 'the file is cut short'],
])('refuses %s, and says why', (_, bytes, message) => {
  const { status, stderr } = spawnSync(programs.printState, [newFile(bytes), '0'], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test('refuses or safely plays 100,000 seeded corruptions, under the address and undefined-behaviour sanitizers', () => {
  const flags = [
    '-O1',
    '-fsanitize=address,undefined,float-cast-overflow,float-divide-by-zero',
    '-fno-sanitize-recover=all',
  ];
  const [{ played, refused }] = runOn(compileProgram('test/runtime/programs/corrupt.c', 'c', flags), frozenBytes, [
    process.env.SEED ?? 1,
    100_000,
  ]);
  expect(played + refused).toBe(100_000);
  expect(Math.min(played, refused)).toBeGreaterThan(10_000);
});
