import { expect, test } from 'vitest';
import { PRESENTATION_EXPIRY_MS } from '../../../core/review/dailies.js';
import { counter } from '../../support/scenes.js';
import { openUpdatesApp } from '../updates/support.js';

const PATH = '/v1/timelines/intro/dailies';
const strokeOf = (length) => ({ kind: 'pen', color: '#ff3b6b', points: Array(length).fill([0.5, 0.5]) });

async function openRoom(role = 'comment', fields = {}) {
  const opened = await openUpdatesApp();
  const { token } = await opened.link(role, fields);
  const call = (path, init = {}) => opened.request(path, { token, ...init });
  const present = async (id, sequence, more = {}, init = {}) => {
    const body = JSON.stringify({ id: `presenter-${id}`, sequence, version: 1, frame: 0, ...more });
    return (await call(PATH, { method: 'PUT', body, ...init })).status;
  };
  const stop = (id) => call(`${PATH}?presentation=presenter-${id}`, { method: 'DELETE' });
  const shown = async (init = {}) => (await (await call(PATH, init)).json()).presentation;
  return { ...opened, token, call, present, stop, shown };
}

test('a room belongs to its link, and callers with no link share another', async () => {
  const { token, link, follow, present, shown, app } = await openRoom();
  const other = await link('comment');
  const streams = [await follow({ token }), await follow({ token: other.token }), await follow()];
  await present('a', 0, { frame: 3, name: 'Ana' });
  await present('b', 0, { frame: 7, name: 'Director' }, { token: 'secret' });
  expect(await shown()).toMatchObject({ timelineId: 'intro', frame: 3, name: 'Ana', isVerified: false });
  expect(await shown({ token: other.token })).toBeNull();
  expect(await shown({ token: 'secret' })).toMatchObject({ frame: 7, isVerified: true });
  expect((await shown({ token: 'secret' })).name).not.toBe('Director');
  app.drain();
  const framesOn = async (stream) => (await stream.rest()).slice(1).map(({ data }) => data.presentation.frame);
  expect(await Promise.all(streams.map(framesOn))).toEqual([[3], [], [7]]);
});

test('a message that arrives after a later one is ignored', async () => {
  const { present, shown, clock } = await openRoom();
  await present('a', 2, { frame: 5 });
  clock.advance(400);
  expect(await present('a', 1, { frame: 4, speed: 1 })).toBe(204);
  expect(await shown()).toMatchObject({ frame: 5, speed: 0, ageMs: 400 });
});

test('a presenter is replaced only on purpose, and no late message undoes that or a stop', async () => {
  const { present, stop, shown } = await openRoom();
  await present('a', 0, { takeOver: true });
  expect(await present('b', 0)).toBe(409);
  expect(await present('b', 1, { takeOver: true })).toBe(204);
  expect(await present('a', 1, { takeOver: true })).toBe(409);
  await stop('a');
  expect(await shown()).toMatchObject({ id: 'presenter-b' });
  await stop('b');
  await stop('c');
  expect([await present('b', 2), await present('c', 0, { takeOver: true }), await shown()]).toEqual([409, 409, null]);
});

test('a silent presenter expires, and can come back unless someone has presented since', async () => {
  const { present, shown, clock } = await openRoom();
  await present('a', 0);
  clock.advance(PRESENTATION_EXPIRY_MS);
  expect(await shown()).toBeNull();
  expect(await present('a', 1)).toBe(204);
  clock.advance(PRESENTATION_EXPIRY_MS);
  expect([await present('b', 0), await present('a', 2)]).toEqual([204, 409]);
});

test('a link presents only what it can see, and draws only if it can comment', async () => {
  const { present, save, shown } = await openRoom('view', { version: 1 });
  await save(counter(11));
  const refused = [{ version: 2 }, { drawing: [strokeOf(2)] }, { frame: 10 }, { loop: { start: 4, end: 11 } }];
  expect(await Promise.all(refused.map((fields) => present('a', 0, fields)))).toEqual([403, 403, 400, 400]);
  expect(await shown()).toBeNull();
});

test('a link to a folder has one room, which stops naming a timeline that has left the folder', async () => {
  const { request, save, follow } = await openUpdatesApp();
  const send = (method, path, json, token = 'secret') => request(path, { method, token, body: JSON.stringify(json) });
  await save(counter(10), { id: 'duel' });
  for (const id of ['intro', 'duel']) await send('PATCH', `/v1/timelines/${id}`, { folder: 'act1' });
  const { token } = await (await send('POST', '/v1/folder-links', { folder: 'act1', role: 'view' })).json();
  const stream = await follow({ token });
  const shown = async () => (await (await request(PATH, { token })).json()).presentation;
  await send('PUT', '/v1/timelines/duel/dailies', { id: 'presenter', sequence: 0, version: 1, frame: 4 }, token);
  expect((await stream.next(['reset'])).data.presentation).toMatchObject({ timelineId: 'duel', frame: 4 });
  expect(await shown()).toMatchObject({ timelineId: 'duel' });
  await send('PATCH', '/v1/timelines/duel', { folder: 'act2' });
  expect(await shown()).toBeNull();
});

test('a large drawing uses up the rate sooner, and notes are not held up', async () => {
  const { present, call, clock } = await openRoom();
  const statuses = [];
  // Each of these counts as five messages, of the hundred that are allowed.
  for (let i = 0; i < 21; i++) statuses.push(await present('a', i, { drawing: [strokeOf(1600)] }));
  expect(statuses).toEqual([...Array(20).fill(204), 429]);
  const body = JSON.stringify({ frame: 1, text: 'Lower', author: 'Ana' });
  expect((await call('/v1/timelines/intro/comments', { method: 'POST', body })).status).toBe(201);
  clock.advance(5000);
  expect(await present('a', 21)).toBe(204);
});
