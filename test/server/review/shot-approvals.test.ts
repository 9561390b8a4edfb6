import { describe, expect, test } from 'vitest';
import { withShotIds } from '../../../core/review/shot-status.js';
import { levelOf } from '../../support/levels.js';
import { expectProblem, NO_RENDERER, serve } from '../../support/service.js';
import { BARN, CART, FLOOR, TOWER, VILLAGE, villageCutscene, villageWith } from '../../support/village.js';
import { wavOf } from '../../support/wav.js';

const PATH = '/v1/timelines/intro';

async function openVillage({ level = levelOf(VILLAGE), cutscene = villageCutscene() } = {}) {
  const server = await serve(NO_RENDERER);
  await server.call('PUT', '/v1/library/village', await level);
  await server.call('PUT', '/v1/library/hum', wavOf(2));
  const save = async (document) => expect((await server.call('PUT', PATH, document)).status).toBeLessThan(300);
  await save(cutscene);
  const shots = async (query = '') => (await server.get(`${PATH}/shots${query}`)).json.items;
  return {
    server,
    save,
    shots,
    decide: (version, status, shot) =>
      server.call('POST', `${PATH}/decisions`, { version, status, shot, author: 'Director' }),
    unapproved: async () => (await shots()).filter(({ status }) => status !== 'approved').map(({ id }) => id),
    async publish(bytes) {
      await server.call('PUT', '/v1/library/village', await bytes);
      expect((await server.call('POST', '/v1/library/village/update', {})).json.timelines).toMatchObject([
        { status: 'updated' },
      ]);
    },
  };
}

describe('when the level is published again', () => {
  test('only the shots that see what changed, or its shadow, await review', async () => {
    const { decide, publish, unapproved, shots } = await openVillage();
    await decide(1, 'approved');
    await publish(villageWith(CART, { at: [1, 0.5, 0] }));
    expect(await unapproved()).toEqual(['cart']);
    expect((await shots())[0]).toMatchObject({
      status: 'awaitingReview',
      lastApproved: { version: 1, start: 0, end: 6 },
    });
    await publish(villageWith(TOWER, { at: [100, 15, 1] }));
    expect(await unapproved()).toEqual(['tower', 'shade']);
    await publish(villageWith(BARN, { color: [1, 0, 0] }));
    expect(await unapproved()).toEqual(['barn']);
    await publish(villageWith(BARN, { size: [3, 2.5, 3] }));
    expect(await unapproved()).toEqual(['barn']);
    await publish(villageWith(CART, { at: [200, 0.5, 3] }));
    expect(await unapproved()).toEqual(['cart', 'barn']);
    await publish(levelOf([{ name: 'Far', at: [500, 0, 0] }, BARN, TOWER, { ...CART, name: 'Wagon' }, FLOOR]));
    expect(await unapproved()).toEqual([]);
  });

  test('a changed clip reopens only the shots that see what it moves', async () => {
    const tracks = [{ kind: 'clip', object: 'level', sections: [{ clip: 'rise' }] }];
    const level = levelOf(VILLAGE, ['rise'], CART);
    const { decide, publish, unapproved } = await openVillage({ level, cutscene: villageCutscene({ tracks }) });
    await decide(1, 'approved');
    await publish(levelOf(VILLAGE, ['fall', 'rise'], CART));
    expect(await unapproved()).toEqual(['cart']);
  });
});

test('a shot keeps its decision when it is moved, and loses it when its sound changes', async () => {
  const hum = (start, gain = 1) => [
    { kind: 'audio', sections: [{ asset: 'library:hum', start, end: start + 6, gain }] },
  ];
  const { decide, save, shots, unapproved } = await openVillage({ cutscene: villageCutscene({ tracks: hum(0) }) });
  await decide(1, 'approved', 'cart');
  await decide(1, 'changesRequested', 'barn');
  const order = ['barn', 'tower', 'cart', 'shade'];
  await save(villageCutscene({ order, tracks: hum(12) }));
  expect((await shots()).map(({ status }) => status)).toEqual([
    'changesRequested',
    'awaitingReview',
    'approved',
    'awaitingReview',
  ]);
  await save(villageCutscene({ order, tracks: hum(12, 0.5) }));
  expect(await unapproved()).toEqual(order);
});

test('a decision on a shot never counts as the version’s', async () => {
  const { server, decide, unapproved } = await openVillage();
  for (const shot of await unapproved()) await decide(1, 'approved', shot);
  expect(await unapproved()).toEqual([]);
  expectProblem(await server.get(`${PATH}?version=approved`), 404, 'not-found');
  expect((await server.get(`${PATH}/decisions`)).json.items).toEqual([]);
  expect((await server.get(`${PATH}/decisions?withShots=true`)).json.items).toHaveLength(4);
  await decide(1, 'approved');
  await decide(1, 'changesRequested', 'barn');
  expect((await server.get(`${PATH}?version=approved`)).json.version).toBe(1);
  expect(await unapproved()).toEqual(['barn']);
});

test('withdrawing a version’s approval leaves the shots that were approved one by one', async () => {
  const { server, decide, unapproved } = await openVillage();
  await decide(1, 'approved', 'cart');
  await decide(1, 'approved');
  const before = await server.get(`${PATH}/shots?version=1`);
  await decide(1, 'changesRequested');
  expect(await unapproved()).toEqual(['tower', 'shade', 'barn']);
  expect(before.headers.get('cache-control')).toBe('private, no-cache');
  expect((await server.get(`${PATH}/shots?version=1`)).headers.get('etag')).not.toBe(before.headers.get('etag'));
});

test('an unknown shot is refused, and a pinned link learns of no other version', async () => {
  const { server, decide, publish, shots } = await openVillage();
  expectProblem(await decide(1, 'approved', 'well'), 400, 'invalid-parameter', 'such as "cart"');
  await decide(1, 'approved');
  await publish(villageWith(CART, { at: [1, 0.5, 0] }));
  const { token } = (await server.call('POST', `${PATH}/links`, { role: 'comment', version: 2 })).json;
  const [cart, tower] = await shots(`?token=${token}`);
  expect([cart.status, cart.lastApproved, tower.status]).toEqual(['awaitingReview', undefined, 'approved']);
  const decision = { version: 2, status: 'approved', shot: 'cart', author: 'Intern' };
  expectProblem(await server.call('POST', `${PATH}/decisions?token=${token}`, decision), 403, 'forbidden');
});

test('every shot gets an id of its own', () => {
  const shots = ['a', 'a #2', 'a', null, null].map((name) => ({ name, camera: 'crane' }));
  expect(withShotIds(shots).map(({ id }) => id)).toEqual(['a', 'a #2', 'a #3', 'crane', 'crane #2']);
});
