/** The example scene, with its real models. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sheetFrames } from '../../core/analyze/sheet-frames.js';
import { WorkBudget } from '../../core/analyze/work-budget.js';
import { readJoints } from '../../core/gltf.js';
import { applyCommand, compile, decode, evaluate, Player } from '../../core/index.js';
import { expectClose } from '../support/expect.js';
import { repositoryPath } from '../support/fixtures.js';
import { serve } from '../support/service.js';

const bytes = readFileSync(repositoryPath('examples/hand-over.timeline'));
const { document, assets } = decode(bytes);
const joints = await readJoints(assets);
const template = compile(document, { joints });
const HAND_OVER_FRAME = 316;

const placeOf = (matrix) => matrix.slice(12, 15);
const lanternAt = (frame, played = template) => evaluate(played, frame).objects.lantern.world;

test('has few keys, and no object that stands in for bars, fades or subtitles', () => {
  expect(JSON.stringify(document).match(/"frame":/g).length).toBeLessThan(80);
  expect([...new Set(document.objects.map(({ kind }) => kind))].sort()).toEqual([
    'atmosphere',
    'camera',
    'light',
    'model',
  ]);
});

test("the lantern rises with the courier's hand, and passes to the guard without a jump", () => {
  const player = new Player(template);
  player.seek(280);
  expectClose(lanternAt(280), player.jointWorld('courier', 'RightHand'));
  expect(lanternAt(280)[13] - lanternAt(220)[13]).toBeGreaterThan(0.5);
  expectClose(lanternAt(HAND_OVER_FRAME), lanternAt(HAND_OVER_FRAME - 0.001), 1e-4);
  player.seek(470);
  expectClose(placeOf(lanternAt(470)), placeOf(player.jointWorld('guard', 'LeftHand')), 0.1);
});

test('the cameras and the lantern follow an actor who is moved', () => {
  const moved = applyCommand(document, { type: 'setObject', object: 'courier', set: { translation: [0.5, 0, 0] } });
  const edited = compile(moved.document, { joints });
  for (const frame of [150, 300, 470]) {
    const [x, y, z] = evaluate(template, frame).view.translation;
    expectClose(evaluate(edited, frame).view.translation, [x + 0.5, y, z], 1e-3, `the view on ${frame}`);
  }
  expectClose(lanternAt(280, edited)[12], lanternAt(280)[12] + 0.5);
});

test('the server knows its joints, explains its constraints, and finds nothing wrong with it', async () => {
  const { call } = await serve();
  await call('PUT', '/v1/timelines/hand-over', bytes);
  const { json: state } = await call('GET', '/v1/timelines/hand-over/frames/390.json?explain=true');
  expectClose(state.objects.lantern.world, lanternAt(390));
  expect(state.view.blend.from).toBe('onGuard');
  expect(state.explain.constraints.gameplay.map(({ kind }) => kind)).toEqual(['follow', 'lookAt']);
  expect((await call('GET', '/v1/timelines/hand-over/lint')).json).toEqual({ findings: [] });
});

test('its contact sheet starts after the fade in, and ends before the fade out', () => {
  const tiles = sheetFrames(template, [0, 240, 479], new WorkBudget());
  expect(tiles).toEqual([
    { frame: 20, shot: 'sh010' },
    { frame: 240, shot: 'sh030' },
    { frame: 459, shot: 'sh050' },
  ]);
});
