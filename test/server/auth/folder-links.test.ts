import { expect, test } from 'vitest';
import { requireLiveCredential } from '../../../server/auth/caller.js';
import { ADMIN, AT_BASE_URL, expectRefusal, openApp, uploadOf } from '../../support/app.js';
import { formOf, square } from '../../support/models.js';
import { counter } from '../../support/scenes.js';
import { expectProblem, expireLink, NO_RENDERER, serve } from '../../support/service.js';

/** A server with a timeline inside `act1` and one in `act10`, and a link to `act1`. */
async function linkedServer(fields = {}) {
  const server = await serve({ ...NO_RENDERER, PLAYBLAST_TOKEN: 'secret' });
  const inside = await server.store(counter(2), '?folder=act1/gate');
  const outside = await server.store(formOf(['timeline', counter(3)], ['asset', square()]), '?folder=act10');
  const makeLink = (more, headers) =>
    server.call('POST', '/v1/folder-links', { folder: 'act1', role: 'edit', ...more }, headers);
  const link = (await makeLink(fields)).json;
  const [asset] = (await server.get(outside)).json.assets;
  return { server, inside, outside, asset, link, makeLink, guest: server.as(link.token) };
}

test('it lists only its own folder', async () => {
  const { guest } = await linkedServer({ role: 'view' });
  expect((await guest.get('/v1/timelines')).json.items).toMatchObject([{ folder: 'act1/gate', openNotes: null }]);
  expect((await guest.get('/v1/timelines?folder=/')).json.items).toHaveLength(1);
  expect((await guest.get('/v1/folders')).json.items.map(({ path }) => path)).toEqual(['act1', 'act1/gate']);
  expectProblem(await guest.get('/v1/timelines?folder=act10'), 403, 'forbidden', 'another folder');
  expectProblem(await guest.get('/v1/timelines?deleted=true'), 403, 'forbidden');
});

test('it reaches a timeline and its assets only while that lies in its folder', async () => {
  const { server, guest, inside, outside, asset } = await linkedServer();
  const statuses = async () => [
    (await guest.get(outside)).status,
    (await guest.get(`/v1/assets/${asset}`)).status,
    (await guest.call('PUT', `${inside}?asset=${asset}`, counter(2))).status < 400,
  ];
  expect(await statuses()).toEqual([403, 403, false]);
  await server.call('PATCH', outside, { folder: 'act1' });
  expect(await statuses()).toEqual([200, 200, true]);
  await server.call('DELETE', inside);
  await server.call('PATCH', outside, { folder: '' });
  expect(await statuses()).toEqual([403, 403, false]);
});

test('an edit link saves, but neither moves a timeline nor makes one', async () => {
  const { server, guest, inside } = await linkedServer();
  const timelineLink = server.as((await server.link(inside, { role: 'edit' })).token);
  for (const client of [guest, timelineLink]) {
    expectProblem(await client.call('PUT', `${inside}?folder=act1`, counter(4)), 403, 'forbidden', 'move a timeline');
    expect((await client.call('PUT', `${inside}?folder=act1/gate/`, counter(4))).status).toBe(200);
  }
  expectProblem(await guest.call('PUT', '/v1/timelines/new?folder=act1', counter(4)), 403, 'forbidden');
});

test.each([
  ['a move', 'forbidden', ({ server, inside }) => server.call('PATCH', inside, { folder: 'act10' })],
  ['an upload that moves', 'forbidden', ({ server, inside }) => server.call('PUT', `${inside}?folder=b`, counter(5))],
  ['revoking', 'link-revoked', ({ server, link }) => server.call('DELETE', `/v1/folder-links/${link.id}`)],
])('its stream of updates is ended by %s, and tells nothing more', async (_, code, act) => {
  const linked = await linkedServer();
  const stream = await fetch(`${linked.server.url}${linked.inside}/updates?token=${linked.link.token}`);
  await act(linked);
  const text = await stream.text();
  expect(text).toContain(`"code":"${code}"`);
  expect(text).not.toContain('event: version');
});

test('a save is refused if its timeline leaves the folder while it is being uploaded', async () => {
  const { timelines, folderLinks, auth, save } = openApp();
  await save();
  timelines.change(ADMIN, 'intro', { folder: 'act1' });
  const { token } = await folderLinks.create(ADMIN, { folder: 'act1', role: 'edit' }, AT_BASE_URL);
  const caller = auth.callerOfToken(token);
  const receive = (folder) => {
    timelines.change(ADMIN, 'intro', { folder: 'act2' });
    return uploadOf(counter(11))(folder);
  };
  await expectRefusal(() => timelines.save(caller, 'intro', { receive, options: {} }), 'forbidden', "link's folder");
  await expectRefusal(() => requireLiveCredential(caller), 'forbidden');
  expect(timelines.get(ADMIN, 'intro').version.version).toBe(1);
});

test('it is made once under one key, listed, unlocked and expired like any link', async () => {
  const { server, inside, link, makeLink } = await linkedServer();
  const fields = { folder: 'act1/gate', passphrase: 'sesame', expiresAt: '2999-01-01T00:00:00.000Z' };
  const locked = (await makeLink(fields, { 'idempotency-key': 'k' })).json;
  expect((await makeLink(fields, { 'idempotency-key': 'k' })).json).toEqual(locked);
  expect((await server.get('/v1/folder-links')).json.items).toEqual([link, locked]);
  expect((await server.get('/v1/folder-links?folder=act1/gate')).json.items).toMatchObject([
    { expiresAt: fields.expiresAt },
  ]);
  expect(await (await fetch(link.url)).text()).toContain('<title>act1</title>');
  expect(await (await fetch(locked.url)).text()).not.toContain('act1');
  const { token } = (await server.as(locked.token).call('POST', '/v1/unlock', { passphrase: 'sesame' })).json;
  expect((await server.as(token).get(inside)).status).toBe(200);
  expireLink(server, locked);
  expectProblem(await server.as(token).get(inside), 401, 'link-expired');
});

test('it is not made for the top level, an empty folder or one version', async () => {
  const { makeLink } = await linkedServer();
  expectProblem(await makeLink({ folder: '/' }), 400, 'invalid-parameter', 'top level');
  expectProblem(await makeLink({ folder: 'act' }), 404, 'not-found', '"act"');
  expectProblem(await makeLink({ version: 1 }), 400, 'invalid-parameter', 'version');
});

test('the versions that await review are rendered ahead: when it is made, and after each save', async () => {
  const { timelines, folderLinks, save, app } = openApp({ PLAYBLAST_RENDER_AHEAD: 'on' });
  const queued = () => app.queue.unfinished().map(({ timelineId, version }) => `${timelineId} v${version}`);
  await save();
  await save(counter(10), { id: 'outside' });
  timelines.change(ADMIN, 'intro', { folder: 'act1/gate' });
  await folderLinks.create(ADMIN, { folder: 'act1', role: 'view' }, AT_BASE_URL);
  await expect.poll(queued).toEqual(['intro v1']);
  await save(counter(11));
  await expect.poll(queued).toEqual(['intro v2']);
});
