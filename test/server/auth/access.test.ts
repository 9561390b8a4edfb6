import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { parseDocument } from '../../../core/document/parse.js';
import { writeCut } from '../../../core/editorial/formats.js';
import { TokenRepository } from '../../../server/auth/token-repository.js';
import { TokenService } from '../../../server/auth/token-service.js';
import { systemClock } from '../../../server/clock.js';
import { ROUTES } from '../../../server/route-table.js';
import { DataFolder } from '../../../server/store/data-folder.js';
import { Database } from '../../../server/store/database.js';
import { newFolder } from '../../support/folders.js';
import { formOf, square } from '../../support/models.js';
import { counter } from '../../support/scenes.js';
import { expectProblem, NO_RENDERER, serve, sharedServer } from '../../support/service.js';
import { expireSessions, signIn, startProvider } from '../../support/sign-in.js';

const SECRET = 'the-server-token';
const settings = { PLAYBLAST_TOKEN: SECRET };
const shared = {};
beforeAll(async () => {
  shared.provider = await startProvider();
  Object.assign(settings, shared.provider.settings);
});
afterAll(() => shared.provider.close());
const server = sharedServer(settings);
/** The headers of the credentials that are cookies. */
const sessions = {};
const tokens = { none: undefined, wrong: 'not-a-token', server: SECRET };
const ids = { file: 'reference.css', staticFile: 'page.css', frame: '0', draftId: 'tab', name: 'props/square' };

const ADMINS = ['admin', 'server', 'adminPerson'];
const MEMBERS = ['member', 'memberPerson', ...ADMINS];
const EDITORS = ['edit', 'folderEdit', ...MEMBERS];
const COMMENTERS = ['comment', 'approve', 'commentPerson', 'approvePerson', 'folderApprove', ...EDITORS];
const NOTE = { frame: 0, text: 'Lower', author: 'Director' };
const LESSER_PEOPLE = ['viewPerson', 'commentPerson', 'approvePerson'];
const READERS = [...LESSER_PEOPLE, 'view', 'comment', 'approve', 'unlocked', 'folderView', 'folderApprove', ...EDITORS];
const LISTERS = ['folderView', 'folderApprove', 'folderEdit', 'foreignFolder', ...LESSER_PEOPLE, ...MEMBERS];
const UNKNOWN = [
  'none',
  'wrong',
  'revoked',
  'expired',
  'locked',
  'revokedName',
  'revokedFolder',
  'lockedFolder',
  'expiredSession',
  'signedOut',
];
const EVERYONE = [...UNKNOWN, 'noRole', 'otherSite', 'foreign', 'foreignFolder', ...READERS];

/** Every route, with who may call it. */
const ALLOWED = {
  'GET /': EVERYONE,
  'GET /docs': EVERYONE,
  'GET /review/{id}': EVERYONE,
  'GET /embed/{id}': EVERYONE,
  'GET /oembed': EVERYONE,
  'GET /v1/timelines/{id}/shots': READERS,
  'GET /v1/timelines/{id}/diff': READERS,
  'POST /v1/timelines/{id}/preview': READERS,
  'POST /v1/timelines/{id}/comments': COMMENTERS,
  'GET /v1/timelines/{id}/comments': COMMENTERS,
  'PATCH /v1/timelines/{id}/comments/{commentId}': COMMENTERS,
  'DELETE /v1/timelines/{id}/comments/{commentId}': MEMBERS,
  'POST /v1/timelines/{id}/decisions': ['approve', 'folderApprove', 'approvePerson', ...MEMBERS],
  'GET /v1/timelines/{id}/decisions': READERS,
  'GET /v1/timelines/{id}/updates': READERS,
  'POST /v1/updates': EVERYONE,
  'GET /v1/timelines/{id}/dailies': READERS,
  'PUT /v1/timelines/{id}/dailies': READERS,
  'DELETE /v1/timelines/{id}/dailies': READERS,
  'PATCH /v1/timelines/{id}': MEMBERS,
  'GET /timeline-editor.js': EVERYONE,
  'GET /timeline-editor.classic.js': EVERYONE,
  'GET /playblast.h': EVERYONE,
  'GET /static/{staticFile}': EVERYONE,
  'GET /v1/caller': ['foreign', 'foreignFolder', ...READERS],
  'GET /docs/{file}': EVERYONE,
  'GET /openapi.yaml': EVERYONE,
  'GET /healthz': EVERYONE,
  'GET /readyz': EVERYONE,
  'POST /v1/unlock': EVERYONE,
  'GET /auth/sign-in': EVERYONE,
  'GET /auth/callback': EVERYONE,
  'GET /auth/done': EVERYONE,
  'POST /v1/sign-out': EVERYONE.filter((who) => who !== 'otherSite'),
  'GET /metrics': MEMBERS,
  'PUT /v1/farm/workers/{workerId}': MEMBERS,
  'GET /v1/farm/files/{hash}': MEMBERS,
  'PUT /v1/farm/results/{taskId}': MEMBERS,
  'POST /v1/render': MEMBERS,
  'POST /v1/timelines': MEMBERS,
  'GET /v1/timelines': LISTERS,
  'GET /v1/folders': LISTERS,
  'POST /v1/folder-links': MEMBERS,
  'GET /v1/folder-links': MEMBERS,
  'DELETE /v1/folder-links/{linkId}': MEMBERS,
  'GET /queue': EVERYONE,
  'POST /v1/assets': ['foreign', 'foreignFolder', ...EDITORS],
  'GET /v1/assets/{assetId}': READERS,
  'GET /v1/assets/{assetId}/thumbnail.jpg': MEMBERS,
  'GET /v1/library': MEMBERS,
  'PUT /v1/library/{name}': MEMBERS,
  'GET /v1/library/{name}': MEMBERS,
  'POST /v1/library/{name}/update': MEMBERS,
  'DELETE /v1/library/{name}': ADMINS,
  'GET /v1/timelines/{id}': READERS,
  'PUT /v1/timelines/{id}': EDITORS,
  'POST /v1/timelines/{id}/edits': EDITORS,
  'POST /v1/timelines/{id}/conform': EDITORS,
  'PUT /v1/timelines/{id}/drafts/{draftId}': EDITORS,
  'GET /v1/timelines/{id}/drafts': EDITORS,
  'GET /v1/timelines/{id}/drafts/{draftId}': EDITORS,
  'PATCH /v1/timelines/{id}/drafts/{draftId}': EDITORS,
  'DELETE /v1/timelines/{id}/drafts/{draftId}': EDITORS,
  'GET /v1/timelines/{id}/versions': READERS,
  'GET /v1/timelines/{id}/file': READERS,
  'GET /v1/timelines/{id}/frames/{frame}.json': READERS,
  'GET /v1/timelines/{id}/frames/{frame}.png': READERS,
  'GET /v1/timelines/{id}/frames/{frame}.jpg': READERS,
  'GET /v1/timelines/{id}/frames/{frame}.webp': READERS,
  'GET /v1/timelines/{id}/contact-sheet.jpg': READERS,
  'GET /v1/timelines/{id}/field': READERS,
  'GET /v1/timelines/{id}/events': READERS,
  'GET /v1/timelines/{id}/lint': READERS,
  'POST /v1/timelines/{id}/renders': READERS,
  'GET /v1/renders/{renderId}': READERS,
  'GET /v1/renders/{renderId}/events': READERS,
  'GET /v1/renders/{renderId}/video': READERS,
  'DELETE /v1/renders/{renderId}': ['view', ...MEMBERS],
  'POST /v1/timelines/{id}/links': MEMBERS,
  'GET /v1/timelines/{id}/links': MEMBERS,
  'DELETE /v1/timelines/{id}/links/{linkId}': MEMBERS,
  'POST /v1/timelines/{id}/restore': ADMINS,
  'DELETE /v1/timelines/{id}': ADMINS,
};

describe('every route, with every credential', () => {
  let timeline = '';
  const folderLink = async (fields) =>
    (await server.call('POST', '/v1/folder-links', { folder: 'act10', ...fields })).json;

  async function openSessions() {
    sessions.expiredSession = await signIn(server, 'impostor');
    expireSessions(server, 'impostor');
    sessions.signedOut = await signIn(server, 'operator');
    await server.as().call('POST', '/v1/sign-out', undefined, sessions.signedOut);
    const accounts = { view: 'viewer', comment: 'tester', approve: 'director', member: 'animator', admin: 'operator' };
    for (const [role, account] of Object.entries(accounts)) sessions[`${role}Person`] = await signIn(server, account);
    sessions.noRole = await signIn(server, 'visitor');
    sessions.otherSite = { ...sessions.adminPerson, origin: 'https://other.example' };
  }

  beforeAll(async () => {
    await openSessions();
    timeline = await server.store(formOf(['timeline', counter(2)], ['asset', square()]), '?folder=act10/gate');
    [ids.assetId] = (await server.get(timeline)).json.assets;
    const database = new Database(new DataFolder(server.data).database);
    const namedTokens = new TokenService(new TokenRepository(database), systemClock);
    for (const role of ['member', 'admin']) tokens[role] = namedTokens.add(role, role);
    tokens.revokedName = namedTokens.add('gone', 'admin');
    namedTokens.revoke('gone');
    for (const role of ['view', 'comment', 'approve', 'edit'])
      tokens[role] = (await server.link(timeline, { role })).token;
    const [revoked, expired] = [
      await server.link(timeline, { role: 'edit' }),
      await server.link(timeline, { role: 'edit' }),
    ];
    await server.call('DELETE', `${timeline}/links/${revoked.id}`);
    database.run('UPDATE links SET expiresAt = 1 WHERE id = ?', expired.id);
    database.dispose();
    Object.assign(tokens, { revoked: revoked.token, expired: expired.token });
    tokens.foreign = (await server.link(await server.store(counter(3)), { role: 'edit' })).token;
    await server.store(counter(3), '?folder=act1');
    tokens.folderView = (await folderLink({ role: 'view' })).token;
    tokens.folderApprove = (await folderLink({ role: 'approve' })).token;
    tokens.folderEdit = (await folderLink({ role: 'edit' })).token;
    tokens.foreignFolder = (await folderLink({ role: 'edit', folder: 'act1' })).token;
    tokens.lockedFolder = (await folderLink({ role: 'edit', passphrase: 'sesame' })).token;
    const revokedFolder = await folderLink({ role: 'edit' });
    await server.call('DELETE', `/v1/folder-links/${revokedFolder.id}`);
    tokens.revokedFolder = revokedFolder.token;
    tokens.locked = (await server.link(timeline, { role: 'view', passphrase: 'sesame' })).token;
    tokens.unlocked = (await server.as(tokens.locked).call('POST', '/v1/unlock', { passphrase: 'sesame' })).json.token;
    Object.assign(ids, {
      id: timeline.split('/').at(-1),
      renderId: (await server.as(tokens.view).render(timeline)).id,
    });
  });

  test('is listed here', () => {
    expect(Object.keys(ALLOWED).sort()).toEqual(ROUTES.map(({ method, path }) => `${method} ${path}`).sort());
    expect(Object.keys({ ...tokens, ...sessions }).sort()).toEqual(EVERYONE.toSorted());
  });

  test.each(Object.entries(ALLOWED))('%s', async (name, allowed) => {
    // A stream of updates does not end, so only its headers are asked for.
    const [method, template] = name.replace(/^GET(?= .*\/updates$)/, 'HEAD').split(' ');
    const bodies = {
      unlock: { token: tokens.locked, passphrase: 'sesame' },
      links: { role: 'view' },
      'folder-links': { folder: 'act10', role: 'view' },
      renders: { width: 64 },
      restore: {},
      preview: {},
      updates: { subscriptions: [{ timelineId: 'missing' }] },
      dailies: { id: 'presentation', sequence: 0, version: 1, frame: 0 },
      comments: NOTE,
      decisions: { version: 1, status: 'approved', author: 'Director' },
      assets: square(),
      '{name}': square(),
      update: {},
      edits: { commands: [] },
      conform: name.endsWith('/conform') && Buffer.from(writeCut(parseDocument(counter(2)), 'edl')),
      '{workerId}': { build: '1', fingerprint: '5f'.repeat(32), slots: 1, tasks: [] },
    };
    const body = ['GET', 'HEAD', 'DELETE'].includes(method)
      ? undefined
      : method === 'PATCH'
        ? {}
        : (bodies[template.split('/').at(-1)] ?? counter(2));
    const outcomes = {};
    const stopQuery = name === 'DELETE /v1/timelines/{id}/dailies' ? '?presentation=presentation' : '';
    const query =
      { diff: '?base=1', oembed: `?url=${encodeURIComponent((await server.link(timeline, { role: 'view' })).url)}` }[
        template.split('/').at(-1)
      ] ?? stopQuery;
    for (const credential of EVERYONE) {
      if (template.includes('{linkId}')) ids.linkId = (await server.link(timeline, { role: 'view' })).id;
      if (template.includes('folder-links/')) ids.linkId = (await folderLink({ role: 'view' })).id;
      if (template.includes('{name}')) await server.call('PUT', `/v1/library/${ids.name}`, square());
      if (template.includes('{commentId}'))
        ids.commentId = (await server.call('POST', `${timeline}/comments`, NOTE)).json.id;
      const { status } = await server
        .as(tokens[credential])
        .call(method, template.replace(/\{(\w+)\}/g, (_, key) => ids[key]) + query, body, sessions[credential]);
      // This server has no farm, which only those who are let in can learn.
      // The callback reads no credential, and refuses everyone alike who has not come from the provider.
      outcomes[credential] =
        status < 400 ||
        (status === 400 && template === '/auth/callback') ||
        (status === 404 && template.includes('/farm/'))
          ? 'allowed'
          : status;
      if (name === 'DELETE /v1/timelines/{id}') await server.call('POST', `${timeline}/restore`);
    }
    if (name === 'POST /v1/sign-out') await openSessions();
    expect(outcomes).toEqual(
      Object.fromEntries(
        EVERYONE.map((who) => [who, allowed.includes(who) ? 'allowed' : UNKNOWN.includes(who) ? 401 : 403]),
      ),
    );
  });

  test('leaves no token in the log or the database', () => {
    const stored = ['playblast.db', 'playblast.db-wal']
      .map((name) => readFileSync(join(server.data, name), 'latin1'))
      .join();
    const sessionKeys = Object.values(sessions).map(({ cookie }) => cookie.split('=')[1]);
    for (const secret of [...Object.values(tokens).filter(Boolean), ...sessionKeys, 'sesame', 'client-secret'])
      expect(JSON.stringify(server.logs) + stored).not.toContain(secret);
  });
});

describe('a link', () => {
  test('works from the query, which no other token does, and is listed again', async () => {
    const timeline = await server.store(counter(2));
    const link = await server.link(timeline, { role: 'edit', label: 'Wiki' });
    expect(link.embedUrl).toBe(`${server.url}/embed/${timeline.split('/').at(-1)}?token=${link.token}`);
    expect((await server.get(`${timeline}/links`)).json.items).toEqual([link]);
    expect((await server.as().call('PUT', `${timeline}?token=${link.token}`, counter(3))).json.savedBy).toBe('Wiki');
    expectProblem(await server.as().get(`${timeline}?token=${SECRET}`), 401, 'unauthorized');
    expect(JSON.stringify(server.logs)).not.toContain(link.token);
  });

  test('that is pinned sees its own version, and no other', async () => {
    const timeline = await server.store(counter(2));
    const pinned = server.as((await server.link(timeline, { role: 'view', version: 1 })).token);
    await server.call('PUT', timeline, counter(3));
    expect((await pinned.get(timeline)).json.version).toBe(1);
    expect((await pinned.get(`${timeline}/versions`)).json.items).toHaveLength(1);
    expect((await pinned.startRender(timeline)).version).toBe(1);
    expectProblem(await pinned.get(`${timeline}/file?version=2`), 403, 'forbidden', 'pinned to version 1');
    expectProblem(await pinned.call('POST', `${timeline}/renders`, { version: 2 }), 403, 'forbidden');
    expectProblem(await pinned.get(`/v1/renders/${(await server.startRender(timeline)).id}`), 403, 'forbidden');
  });

  test('with a passphrase unlocks for a while, and resists guessing', async () => {
    const timeline = await server.store(counter(2));
    const { token } = await server.link(timeline, { role: 'view', passphrase: 'caf\u00e9' });
    const unlock = (passphrase) => server.as().call('POST', '/v1/unlock', { token, passphrase });
    expectProblem(await server.as(token).get(timeline), 401, 'passphrase-required');
    const { json } = await unlock('cafe\u0301');
    expectProblem(await server.as(json.token.replace(/_(\d)(\d{12})_/, '_9$2_')).get(timeline), 401, 'unauthorized');
    const guesses = await Promise.all(Array.from({ length: 12 }, () => unlock('guess')));
    expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.parse(json.expiresAt));
    expectProblem(
      await server
        .as(json.token)
        .get(timeline)
        .finally(() => clock.mockRestore()),
      401,
      'passphrase-required',
    );
  });

  test.each([
    [{}, 400, 'role: missing'],
    [{ role: 'admin' }, 400, '"view", "comment"'],
    [{ role: 'view', expiresAt: 'Friday' }, 400, '2030-01-31'],
    [{ role: 'view', expiresAt: '2001-01-01T00:00:00+02:00' }, 400, 'a time to come'],
    [{ role: 'edit', version: 1 }, 400, 'cannot be pinned'],
    [{ role: 'view', version: 7 }, 404, 'no version 7'],
    ['role=view', 400, 'must be JSON'],
  ])('is not made from %j', async (body, status, words) => {
    expectProblem(
      await server.call('POST', `${await server.store(counter(2))}/links`, body),
      status,
      status === 404 ? 'not-found' : 'invalid-parameter',
      words,
    );
  });
});

test('any origin may use a token, and read the headers that matter', async () => {
  const origin = 'https://wiki.example';
  const asked = {
    origin,
    'access-control-request-method': 'PUT',
    'access-control-request-headers': 'authorization,if-match',
  };
  const preflight = (await server.as().call('OPTIONS', '/v1/timelines/any', undefined, asked)).headers;
  expect([preflight.get('access-control-allow-origin'), preflight.get('access-control-allow-headers')]).toEqual([
    '*',
    'authorization,if-match',
  ]);
  for (const client of [server, server.as('wrong')]) {
    const { headers } = await client.get('/v1/timelines', { origin });
    expect([headers.get('access-control-allow-origin'), headers.get('access-control-expose-headers')]).toEqual([
      '*',
      expect.stringContaining('ETag'),
    ]);
  }
});

describe('with no token set', () => {
  test('a server on loopback is open to its own user alone', async () => {
    const open = await serve(NO_RENDERER);
    // `fetch` will not send some of these.
    const statusWith = (headers) =>
      new Promise((resolve) =>
        request(`${open.url}/v1/timelines`, { headers }, (response) => resolve(response.resume().statusCode)).end(),
      );
    for (const headers of [{}, { host: 'localhost:3000' }, { origin: 'http://localhost:5173' }])
      expect(await statusWith(headers)).toBe(200);
    const foreign = [
      { host: 'rebound.example' },
      { origin: 'https://other.example' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
      { 'x-forwarded-for': '192.0.2.1' },
      { forwarded: 'for=192.0.2.1' },
    ];
    for (const headers of foreign) expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
    expect(open.newToken).toBeUndefined();
  });

  test('a public server makes a token, keeps it, and shows it once', async () => {
    const settings = {
      ...NO_RENDERER,
      PLAYBLAST_DATA: newFolder(),
      PLAYBLAST_PUBLIC_URL: 'https://tools.example/previs/',
    };
    const first = await serve(settings);
    expectProblem(await first.get('/v1/timelines'), 401, 'unauthorized');
    await first.close();
    const second = await serve(settings);
    const admin = second.as(first.newToken);
    expect(second.newToken).toBeUndefined();
    expect((await admin.link(await admin.store(counter(2)), { role: 'view' })).url).toMatch(
      /^https:\/\/tools\.example\/previs\/review\//,
    );
    expect((await fetch(`${second.url}/previs/healthz`)).status).toBe(200);
  });
});

test.each([
  ['on', 'https://tools.example/previs/v1/'],
  ['off', 'http://127.0.0.1:'],
])('with PLAYBLAST_TRUST_PROXY %s, addresses start with %s', async (trust, start) => {
  const own = await serve({ ...NO_RENDERER, PLAYBLAST_TOKEN: SECRET, PLAYBLAST_TRUST_PROXY: trust });
  const forwarded = {
    'x-forwarded-proto': 'https',
    'x-forwarded-host': 'tools.example',
    'x-forwarded-prefix': '/previs',
    'x-request-id': 'from-proxy',
  };
  const { headers } = await own.call('POST', '/v1/timelines', counter(2), forwarded);
  expect(headers.get('location').slice(0, start.length)).toBe(start);
  expect(own.logs.at(-1)).toMatchObject({
    requestId: 'from-proxy',
    method: 'POST',
    path: '/v1/timelines',
    status: 201,
    caller: 'server',
  });
});
