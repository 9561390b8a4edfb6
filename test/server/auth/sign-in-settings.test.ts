import { describe, expect, test } from 'vitest';
import { hasAccess } from '../../../server/auth/caller.js';
import { readConfig } from '../../../server/config.js';
import { openAppWithTimeline } from '../../support/app.js';
import { counter } from '../../support/scenes.js';
import { expectProblem, NO_RENDERER, serve } from '../../support/service.js';

const COMMON = { PLAYBLAST_PUBLIC_URL: 'https://playblast.example', PLAYBLAST_GROUP_ROLES: 'animators=member' };
const OIDC = {
  ...COMMON,
  PLAYBLAST_OIDC_ISSUER: 'https://login.example',
  PLAYBLAST_OIDC_CLIENT_ID: 'playblast',
  PLAYBLAST_OIDC_CLIENT_SECRET: 'client-secret',
};
const PROXY = {
  ...COMMON,
  PLAYBLAST_PROXY_ADDRESSES: '127.0.0.0/8',
  PLAYBLAST_PROXY_USER_HEADER: 'X-User',
  PLAYBLAST_PROXY_GROUPS_HEADER: 'X-Groups',
};

describe('the settings', () => {
  test.each([OIDC, PROXY].flatMap((whole) => Object.keys(whole).map((name) => [name, whole])))(
    'are refused without %s',
    (name, whole) => {
      expect(readConfig(whole).signIn).toBeDefined();
      expect(() => readConfig({ ...whole, [name]: '' })).toThrow(`${name}: missing`);
    },
  );

  test.each([
    [{ ...OIDC, ...PROXY }, 'not both'],
    [COMMON, 'PLAYBLAST_GROUP_ROLES: nobody can sign in'],
    [{ PLAYBLAST_APPROVERS: 'group:directors' }, 'PLAYBLAST_APPROVERS: nobody can sign in'],
    [{ PLAYBLAST_APPROVERS: 'directors' }, 'a list such as group:directors'],
    [{ PLAYBLAST_APPROVERS: ',' }, 'a list such as group:directors'],
    [{ ...OIDC, PLAYBLAST_OIDC_ISSUER: 'http://login.example' }, 'an https address'],
    [{ ...OIDC, PLAYBLAST_OIDC_SCOPES: 'profile' }, 'one of which is openid'],
    [{ ...OIDC, PLAYBLAST_GROUP_ROLES: 'animators=edit' }, 'view, comment, approve, member or admin'],
    [{ ...PROXY, PLAYBLAST_PROXY_ADDRESSES: 'proxy.internal' }, 'addresses or ranges'],
  ])('name their fault, in case %#', (settings, words) => {
    expect(() => readConfig(settings)).toThrow(words);
  });
});

test.each([
  ['token:ci', [true, false, false]],
  ['token:*', [true, true, false]],
  ['link:*', [false, false, true]],
  ['link:ci', [false, false, false]],
])('the approvers %s admit %j of the tokens ci and intern, and a link labelled ci', async (approvers, expected) => {
  const { auth, tokens, linkCaller } = await openAppWithTimeline({ PLAYBLAST_APPROVERS: approvers });
  const named = ['ci', 'intern'].map((name) => auth.callerOfToken(tokens.add(name, 'member')));
  const callers = [...named, await linkCaller('approve', { label: 'ci' })];
  expect(callers.map((caller) => hasAccess(caller, 'approve'))).toEqual(expected);
});

test.each([
  [{}, undefined],
  [{ PLAYBLAST_APPROVERS: 'link:*' }, undefined],
  [{ PLAYBLAST_APPROVERS: 'token:ci' }, expect.stringContaining('can only comment')],
  [{ ...PROXY, PLAYBLAST_APPROVERS: 'group:directors' }, expect.stringContaining('an approver who signs in')],
])('with %j, a member is told whether a new link can approve', async (settings, warning) => {
  const { auth, tokens } = await openAppWithTimeline(settings);
  expect(auth.callerOfToken(tokens.add('ci', 'member')).approvalLinkWarning).toEqual(warning);
});

describe("a proxy's headers", () => {
  const headers = { 'x-user': 'animator@studio.example', 'x-groups': 'canteen, animators' };

  test("name the person, on this server's pages alone", async () => {
    const server = await serve({ ...NO_RENDERER, ...PROXY, PLAYBLAST_PROXY_NAME_HEADER: 'X-Name' });
    const named = { ...headers, 'x-name': Buffer.from('Réalisatrice').toString('latin1') };
    expect((await server.call('POST', '/v1/timelines', counter(2), named)).json.savedBy).toBe('Réalisatrice');
    const foreign = { ...headers, origin: 'https://other.example' };
    expectProblem(await server.get('/v1/timelines', foreign), 403, 'forbidden', 'another site');
    expectProblem(await server.call('POST', '/v1/timelines', counter(2), foreign), 403, 'forbidden', 'another site');
    expectProblem(await server.get('/v1/timelines', { ...headers, 'x-groups': '' }), 403, 'no-role');
    expectProblem(await server.get('/v1/timelines'), 401, 'unauthorized', 'No trusted proxy');
  });

  test('are ignored from any other address, whatever X-Forwarded-For says', async () => {
    const elsewhere = { PLAYBLAST_PROXY_ADDRESSES: '192.0.2.1', PLAYBLAST_TRUST_PROXY: 'on' };
    const server = await serve({ ...NO_RENDERER, ...PROXY, ...elsewhere });
    const answer = await server.get('/v1/timelines', { ...headers, 'x-forwarded-for': '192.0.2.1' });
    expectProblem(answer, 401, 'unauthorized', 'No trusted proxy');
  });
});
