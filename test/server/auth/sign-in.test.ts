import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectRefusal, openApp } from '../../support/app.js';
import { counter } from '../../support/scenes.js';
import { expectProblem, NO_RENDERER, serve, sharedServer } from '../../support/service.js';
import { cookiesOf, expireSessions, signIn, startProvider, visitProvider } from '../../support/sign-in.js';

const APPROVAL = { version: 1, status: 'approved', author: 'Director' };
const settings = {
  ...NO_RENDERER,
  PLAYBLAST_TOKEN: 'secret',
  PLAYBLAST_APPROVERS: 'person:Director@studio.example, group:pipeline',
};
const shared = {};
beforeAll(async () => {
  shared.provider = await startProvider();
  Object.assign(settings, shared.provider.settings);
});
afterAll(() => shared.provider.close());
const server = sharedServer(settings);

const get = (path, headers) => server.as().get(path, headers);

function expectFailurePage({ status, bytes, headers }, expectedStatus, words) {
  expect([status, `${bytes}`, headers.getSetCookie()]).toEqual([expectedStatus, expect.stringContaining(words), []]);
}

async function ownProvider(publicUrl = undefined) {
  const provider = await startProvider(publicUrl);
  onTestFinished(provider.close);
  return provider;
}

describe('signing in', () => {
  test('returns to the page, with the name and the highest role of the groups', async () => {
    const query = `?return=${encodeURIComponent('review/gate?frame=3')}`;
    const { callback, cookie } = await visitProvider(server, 'director', { query });
    const answer = await get(callback, { cookie });
    expect(answer.headers.get('location')).toBe(`${server.url}/review/gate?frame=3`);
    expect(answer.headers.get('set-cookie')).toMatch(/=[\w-]{43}; Max-Age=43200; Path=\/; HttpOnly; SameSite=Lax$/);
    expect((await get('/v1/caller', { cookie: cookiesOf(answer) })).json).toEqual({
      name: 'Director',
      role: 'approve',
      person: { name: 'Director' },
      mayApprove: true,
      accountAction: 'signOut',
    });
  });

  test.each([
    ['https://playblast.example', /^__Host-playblast_session=.*Path=\/; HttpOnly; Secure/],
    ['https://tools.example/previs', /^playblast_session=.*Path=\/previs; HttpOnly; Secure/],
  ])('at %s sets a secure cookie, and gives the default role', async (publicUrl, pattern) => {
    const provider = await ownProvider(publicUrl);
    const own = await serve({ ...NO_RENDERER, ...provider.settings, PLAYBLAST_DEFAULT_ROLE: 'comment' });
    const { callback, cookie } = await visitProvider(own, 'visitor');
    const answer = await own.get(callback, { cookie });
    expect(answer.headers.get('set-cookie')).toMatch(pattern);
    expect((await own.get('/v1/caller', { cookie: cookiesOf(answer) })).json.role).toBe('comment');
    expectProblem(await own.get('/v1/timelines'), 401, 'sign-in-required');
  });

  test('works in two tabs at once', async () => {
    const first = await visitProvider(server, 'viewer');
    const { callback, cookie } = await visitProvider(server, 'viewer', { cookie: first.cookie });
    for (const path of [first.callback, callback]) expect((await get(path, { cookie })).status).toBe(303);
  });

  test.each(['https://other.example/', '//other.example', '/\\other.example', 'javascript:void(0)', 'http://['])(
    'will not return to %s',
    async (address) => {
      expectFailurePage(await get(`/auth/sign-in?return=${encodeURIComponent(address)}`), 400, 'an address under');
    },
  );

  test('fails with a wrong state, in another browser, and the second time', async () => {
    const { callback, cookie } = await visitProvider(server, 'director');
    const otherBrowser = cookiesOf(await get('/auth/sign-in'));
    expectFailurePage(await get(callback.replace('state=', 'state=x'), { cookie }), 400, 'has been used');
    expectFailurePage(await get(callback), 400, 'another browser');
    expectFailurePage(await get(callback, { cookie: otherBrowser }), 400, 'another browser');
    expect((await get(callback, { cookie })).status).toBe(303);
    expectFailurePage(await get(callback, { cookie }), 400, 'has been used');
  });

  test("fails with a wrong code, a used one, and another attempt's", async () => {
    const used = await visitProvider(server, 'director');
    await get(used.callback, { cookie: used.cookie });
    const unused = await visitProvider(server, 'director');
    const codes = [used, unused].map(({ callback }) => /code=([^&]+)/.exec(callback)[1]);
    for (const code of ['wrong', ...codes]) {
      const { callback, cookie } = await visitProvider(server, 'viewer');
      expectFailurePage(await get(callback.replace(/code=[^&]+/, `code=${code}`), { cookie }), 400, 'invalid_grant');
    }
  });

  test('says that the provider refused, and offers another try for the same page', async () => {
    const { callback, cookie } = await visitProvider(server, 'unknown', { query: '?return=review/gate' });
    const answer = await get(callback, { cookie });
    expectFailurePage(answer, 400, 'access_denied');
    expect(`${answer.bytes}`).toContain('%2Freview%2Fgate">Try again');
  });

  test('must be finished within a quarter of an hour', async () => {
    const { signIn: service, clock } = openApp(shared.provider.settings);
    const { location, cookie } = await service.start(new Request(server.url), '');
    const state = new URL(location).searchParams.get('state');
    const request = new Request(`${server.url}?state=${state}`, { headers: { cookie: cookie.split(';')[0] } });
    clock.advance(15 * 60_000);
    await expectRefusal(() => service.finish(request), 'sign-in-failed', 'has expired');
  });

  test('says when the provider is down, and meanwhile tokens and sessions work', async () => {
    const provider = await ownProvider();
    provider.isDown = true;
    const own = await serve({ ...settings, ...provider.settings });
    expectFailurePage(await own.get('/auth/sign-in'), 503, 'is not answering');
    expect((await own.get('/v1/timelines')).status).toBe(200);
    provider.isDown = false;
    const session = await signIn(own, 'animator');
    const { callback, cookie } = await visitProvider(own, 'viewer');
    provider.isDown = true;
    expectFailurePage(await own.get(callback, { cookie }), 503, 'is not answering');
    expect((await own.as().get('/v1/timelines', session)).status).toBe(200);
  });
});

describe('a session', () => {
  test('stops working when it expires', async () => {
    const session = await signIn(server, 'tester');
    expect((await get('/v1/caller', session)).status).toBe(200);
    expireSessions(server, 'tester');
    expectProblem(await get('/v1/caller', session), 401, 'sign-in-required');
  });

  test('stops working at sign-out, even if the cookie was kept', async () => {
    const [session, onPhone] = [await signIn(server, 'animator'), await signIn(server, 'animator')];
    const answer = await server.as().call('POST', '/v1/sign-out', undefined, session);
    expect(answer.headers.get('set-cookie')).toContain('playblast_session=; Max-Age=0');
    expectProblem(await get('/v1/caller', session), 401, 'sign-in-required');
    expect((await get('/v1/caller', onPhone)).status).toBe(200);
  });

  test.each([
    { origin: 'https://other.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ])('neither reads, writes nor signs out with %j', async (foreign) => {
    const session = await signIn(server, 'operator');
    const call = (method, path, body) => server.as().call(method, path, body, { ...session, ...foreign });
    const read = await call('GET', '/v1/timelines');
    expectProblem(read, 403, 'forbidden', 'another site');
    expect(read.headers.has('access-control-allow-credentials')).toBe(false);
    expectProblem(await call('POST', '/v1/timelines', counter(2)), 403, 'forbidden', 'another site');
    expectProblem(await call('POST', '/v1/sign-out'), 403, 'forbidden', 'another site');
    const own = await get('/v1/timelines', { ...session, origin: server.url, 'sec-fetch-site': 'same-origin' });
    expect([own.status, own.headers.get('vary')]).toEqual([200, expect.stringContaining('Origin, Cookie')]);
  });

  test('follows a hyperlink from another site, but not its form', async () => {
    const session = await signIn(server, 'animator');
    const headers = { ...session, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
    expect((await get('/v1/timelines', headers)).status).toBe(200);
    expectProblem(await server.as().call('POST', '/v1/timelines', counter(2), headers), 403, 'forbidden');
  });

  test('yields to a token, even a wrong one', async () => {
    const session = await signIn(server, 'operator');
    expect((await server.get('/v1/caller', session)).json).not.toHaveProperty('person');
    expectProblem(await server.as('wrong').get('/v1/caller', session), 401, 'unauthorized');
  });

  test("gives a link the person's name, and none of their rights", async () => {
    const session = await signIn(server, 'operator');
    const link = server.as((await server.link(await server.store(counter(2)), { role: 'view' })).token);
    expect((await link.get('/v1/caller', session)).json).toMatchObject({ role: 'view', person: { name: 'Operator' } });
    expectProblem(await link.get(await server.store(counter(3)), session), 403, 'forbidden');
    const embedded = await link.get('/v1/caller', { ...session, origin: 'https://wiki.example' });
    expect([embedded.status, embedded.json.person]).toEqual([200, undefined]);
  });

  test('with no role is told why, and its name stays text', async () => {
    const session = await signIn(server, 'visitor');
    expectProblem(await get('/v1/caller', session), 403, 'no-role', '<b>Visitor is signed in, but is in no group');
    expect(`${(await get('/auth/done', session)).bytes}`).toContain('Signed in as &lt;b&gt;Visitor');
  });
});

test('only the listed approvers decide, with or without a link', async () => {
  const timeline = await server.store(counter(2));
  const { token } = await server.link(timeline, { role: 'approve', label: 'Director' });
  const decide = (credential, session) =>
    server.as(credential).call('POST', `${timeline}/decisions`, APPROVAL, session);
  const statuses = {};
  for (const account of ['director', 'operator', 'animator', 'impostor']) {
    const session = await signIn(server, account);
    statuses[account] = [(await decide(undefined, session)).status, (await decide(token, session)).status];
  }
  expect(statuses).toEqual({ director: [201, 201], operator: [201, 201], animator: [403, 403], impostor: [403, 403] });
  expectProblem(await decide(token), 403, 'forbidden', 'If you are an approver, sign in.');
  expectProblem(await decide('secret'), 403, 'forbidden', 'the token server may not');
});
