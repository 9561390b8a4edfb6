import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { letterbox } from '../../../components/editor/viewport/guides.js';
import { Projector } from '../../../components/viewport/projector.js';
import { readJoints } from '../../../core/gltf.js';
import { compile, decode, encode, Player, parseDocument } from '../../../core/index.js';
import { positionOf } from '../../../core/math/matrix.js';
import { viewOfState } from '../../../core/picture/view.js';
import { seriousFaults, sharedSite } from '../../support/editor-page.js';
import { expectClose } from '../../support/expect.js';
import { repositoryPath } from '../../support/fixtures.js';
import { track } from './model-session.js';

const site = sharedSite();
const example = decode(readFileSync(repositoryPath('examples/hand-over.timeline')));
const joints = await readJoints(example.assets);
const actor = (id) => ({ id, kind: 'model', asset: example.document.objects.find((object) => object.id === id).asset });

/** The courier walks 2 m to the guard, who then walks 2 m on. */
const SCENE = parseDocument({
  fps: 24,
  frameCount: 120,
  aspect: 2,
  objects: [
    { id: 'cam', kind: 'camera', translation: [0, 1, 5] },
    actor('courier'),
    actor('guard'),
    { id: 'prop', kind: 'sphere', translation: [-2, 0.8, 0], scale: [0.2, 0.2, 0.2] },
  ],
  tracks: [
    track('courier', { translation: { 0: [-1.5, 0, 0], 60: [0.5, 0, 0] } }),
    track('guard', { translation: { 60: [1.5, 0, 0], 110: [3.5, 0, 0] } }),
    { kind: 'fade', sections: [{ start: 110, color: '#ff00ff' }] },
  ],
});

async function playerAt(user, frame) {
  const player = new Player(compile(parseDocument(await user.document()), { joints }));
  player.seek(frame);
  return player;
}

/** Where a joint, or a point at the height of an object's hip, is on the page through the shot's camera. */
async function pointOf(user, frame, id, joint) {
  const player = await playerAt(user, frame);
  const { x, y, width, height } = await user.boxOf('.viewport canvas');
  const projector = new Projector(viewOfState(SCENE, player.state()), letterbox(width, height, 2));
  const [across, down] = projector.toScreen(positionOf(player.jointWorld(id, joint)));
  return [x + across, y + down];
}

async function add(user, label) {
  await user.click('Add a track');
  await user.click(label);
}

test('a tracking shot and a hand-over are made with the pointer alone', async () => {
  const user = await site.edit(encode(SCENE, 'timeline', { assets: example.assets }).bytes);
  const placeAt = async (frame, id) => positionOf((await playerAt(user, frame)).objectState(id).world);

  await user.clickText('[aria-label="Objects"] button', 'prop');
  await add(user, 'Attach');
  await user.clickAt(await pointOf(user, 0, 'courier', 'RightHand'));
  await user.clickAt(await user.onSheet(60, -1));
  await add(user, 'Attach');
  expect(await seriousFaults(user)).toEqual([]);
  await user.clickAt(await pointOf(user, 60, 'guard', 'LeftHand'));
  expect((await user.document()).tracks.at(-1).sections).toMatchObject([
    { parent: 'courier', joint: 'RightHand', start: 0, end: 60, keepWorld: true },
    { parent: 'guard', joint: 'LeftHand', start: 60, keepWorld: true },
  ]);
  expectClose(await placeAt(60, 'prop'), [0, 0.8, 0], 1e-6);
  expectClose(await placeAt(110, 'prop'), [2, 0.8, 0], 1e-6);

  await user.clickText('[aria-label="Objects"] button', 'cam');
  await add(user, 'Follow');
  await user.clickText('[aria-label="Objects"] button', 'courier');
  await add(user, 'Look at');
  await user.clickAt(await pointOf(user, 60, 'courier', 'Head'));
  expectClose(await placeAt(0, 'cam'), [-2, 1, 5], 1e-6);
  const { x, y, width, height } = await user.boxOf('.viewport canvas');
  expectClose(await pointOf(user, 0, 'courier', 'Head'), [x + width / 2, y + height / 2], 1);

  // Escape cancels a pick, and a fade covers the camera's picture but not the free view.
  const before = await user.document();
  await add(user, 'Focus');
  await user.press('Escape');
  await user.clickAt(await pointOf(user, 60, 'guard', 'Head'));
  expect(await user.document()).toEqual(before);
  await user.clickAt(await user.onSheet(115, -1));
  expect((await user.colored([255, 0, 255])).length).toBeGreaterThan(1000);
  await user.clickOn('.overlay .look');
  expect(await user.colored([255, 0, 255])).toEqual([]);
});
