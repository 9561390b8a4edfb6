/** Reads the credential of a request, and holds its caller to the route's level of access. */
import { bareHost, isLoopback } from '../destination.js';
import type { AccessControl } from '../http/router.js';
import { ServiceError } from '../service-error.js';
import { type Caller, NOBODY, requireAccess, requireIntactScope, requireScope, unauthorized } from './caller.js';
import type { AuthService } from './service.js';

const FORWARDING_HEADERS = [
  'forwarded',
  'x-forwarded-for',
  'x-forwarded-host',
  'x-forwarded-proto',
  'x-real-ip',
  'via',
];

export function bearerToken(request: Request): string | undefined {
  // Another scheme is meant for a proxy in front, which passes it on.
  return /^Bearer(?: +(.*))?$/i.exec(request.headers.get('authorization') ?? '')?.[1]?.trim();
}

function isLocalUrl(url: string): boolean {
  return URL.canParse(url) && isLoopback(bareHost(new URL(url)));
}

/** A web page or a proxy can also reach loopback, and must not pass for the user who started the server. */
function whyNotLocal({ headers, url }: Request): string | undefined {
  const forwarding = FORWARDING_HEADERS.find((name) => headers.has(name));
  if (forwarding) return `came through a proxy (${forwarding})`;
  const origin = headers.get('origin');
  const isCrossSite = origin === null ? headers.get('sec-fetch-site') === 'cross-site' : !isLocalUrl(origin);
  if (isCrossSite) return 'came from another site';
  return isLocalUrl(url) ? undefined : 'is for another Host';
}

function localCaller(request: Request): Caller {
  const reason = whyNotLocal(request);
  if (!reason) return { id: 'local', name: 'local', role: 'admin' };
  throw new ServiceError(
    'forbidden',
    `With no token, this server answers only its own machine, and this request ${reason}. ` +
      'Send a token, or set PLAYBLAST_TOKEN.',
  );
}

/** A URL ends up in histories and logs, so only a link's token is taken from one. */
function callerOfQueryToken(auth: AuthService, token: string, request: Request): Caller {
  if (/^pb[lu]_/.test(token)) return auth.callerOfLinkToken(token, request);
  throw unauthorized(
    'unauthorized',
    'Only the token of a link works in the query. Send any other as "Authorization: Bearer TOKEN".',
  );
}

/**
 * A token decides, even if it is wrong. Only a request with none is taken for the person who has signed in.
 *
 * @throws ServiceError unless the request has a credential that works, or needs none.
 */
export function callerOfRequest(auth: AuthService, request: Request): Caller {
  const bearer = bearerToken(request);
  if (bearer !== undefined) return auth.callerOfToken(bearer, request);
  const queryToken = new URL(request.url).searchParams.get('token');
  if (queryToken !== null) return callerOfQueryToken(auth, queryToken, request);
  if (auth.isOpen) return auth.withApprovalLimit(localCaller(request));
  return auth.callerOfPerson(request);
}

export function createAccessControl(auth: AuthService): AccessControl<Caller> {
  return {
    identify(request, access): Caller {
      if (access === 'public') return NOBODY;
      const authenticate = (): Caller => callerOfRequest(auth, request);
      return { ...authenticate(), reauthenticate: authenticate };
    },
    authorize(caller, access, params): void {
      if (access !== 'public') requireAccess(caller, access);
      // In every route, `{id}` is the id of a timeline.
      if (params.id !== undefined) requireScope(caller, params.id);
      requireIntactScope(caller);
    },
  };
}

/** Replaces each token in a text with the word TOKEN. */
export function redactTokens(text: string): string {
  return text.replace(/pb[tlu]_[\w-]+/g, 'TOKEN');
}
