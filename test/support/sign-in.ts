/** A real OpenID Connect provider on loopback, and a browser's part in signing in to it. */
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { DataFolder } from '../../server/store/data-folder.js';
import { Database } from '../../server/store/database.js';

const ACCOUNTS = {
  viewer: { name: 'Viewer', groups: ['publishers'] },
  tester: { name: 'Tester', groups: ['testers'] },
  director: { name: 'Director', groups: ['publishers', 'Game Directors'], email: 'director@studio.example' },
  animator: { name: 'Animator', groups: ['animators'] },
  operator: { name: 'Operator', groups: ['pipeline'] },
  visitor: { name: '<b>Visitor', groups: ['canteen'] },
  impostor: { name: 'Director', groups: ['animators'], email: 'director@studio.example', email_verified: false },
};

export const GROUP_ROLES = 'publishers=view, testers=comment, Game Directors=approve, animators=member, pipeline=admin';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** The server must know its address before it starts. */
async function freePort() {
  const server = createServer();
  const port = await listening(server);
  await once(server.close(), 'close');
  return port;
}

/** Its form asks only for the account. The result holds the settings of a server that uses it. */
export async function startProvider(publicUrl = undefined) {
  const http = createServer();
  const issuer = `http://127.0.0.1:${await listening(http)}`;
  const port = await freePort();
  const serverUrl = publicUrl ?? `http://127.0.0.1:${port}`;
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  const provider = new Provider(issuer, {
    clients: [
      { client_id: 'playblast', client_secret: 'client-secret', redirect_uris: [`${serverUrl}/auth/callback`] },
    ],
    claims: { profile: ['name', 'groups'], email: ['email', 'email_verified'] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...ACCOUNTS[sub] }) }),
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    jwks: { keys: [key] },
    cookies: { keys: ['cookie-key'] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
  });
  const answer = provider.callback();
  const state = { isDown: false };
  http.on('request', async (request, response) => {
    if (state.isDown) return void request.socket.destroy();
    if (!request.url.startsWith('/interaction/')) return answer(request, response);
    const accountId = new URL(request.url, issuer).searchParams.get('account');
    if (!accountId) return response.setHeader('content-type', 'text/html').end('<form><input name="account"></form>');
    if (!ACCOUNTS[accountId]) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: 'playblast' });
    grant.addOIDCScope('openid profile email');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  return Object.assign(state, {
    close: () => http.close().closeAllConnections(),
    settings: {
      PORT: `${port}`,
      PLAYBLAST_PUBLIC_URL: serverUrl,
      PLAYBLAST_OIDC_ISSUER: issuer,
      PLAYBLAST_OIDC_CLIENT_ID: 'playblast',
      PLAYBLAST_OIDC_CLIENT_SECRET: 'client-secret',
      PLAYBLAST_GROUP_ROLES: GROUP_ROLES,
    },
  });
}

/** What a browser would send back, after an answer. */
export const cookiesOf = ({ headers }) =>
  headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

/** Signs in at the provider, and stops short of coming back. Returns the `callback` path and the browser's `cookie`. */
export async function visitProvider(server, account, { query = '', cookie = '' } = {}) {
  const started = await server.as().get(`/auth/sign-in${query}`, { cookie });
  const asked = await fetch(started.headers.get('location'), { redirect: 'manual' });
  const follow = ({ headers, url }, ending) =>
    fetch(new URL(headers.get('location') + ending, url), {
      redirect: 'manual',
      headers: { cookie: cookiesOf(asked) },
    });
  const resumed = await follow(await follow(asked, `?account=${account}`), '');
  const { search } = new URL(resumed.headers.get('location'));
  return { callback: `/auth/callback${search}`, cookie: cookiesOf(started) };
}

/** Returns the headers of a browser that has signed in. */
export async function signIn(server, account) {
  const { callback, cookie } = await visitProvider(server, account);
  const answer = await server.as().get(callback, { cookie });
  if (answer.status !== 303) throw new Error(`${answer.bytes}`);
  return { cookie: cookiesOf(answer) };
}

export function expireSessions(server, account) {
  const database = new Database(new DataFolder(server.data).database);
  database.run("UPDATE sessions SET expiresAt = ? WHERE person ->> 'subject' = ?", Date.now(), account);
  database.dispose();
}
