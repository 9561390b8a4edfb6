/** Turns a list of routes into a Hono app. */

import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { getPath } from 'hono/utils/url';
import type { Logger } from 'pino';
import { quote } from '../../core/error.js';
import { ServiceError } from '../service-error.js';
import { baseUrlOf } from './headers.js';
import { NO_FIELDS, readBody, readQuery } from './input.js';
import { type ObserveOptions, observeRequests } from './observe.js';
import { recordPeerAddress } from './peer-address.js';
import { toProblem } from './problem.js';
import type { Access, AppContext, AppEnvironment, BoundRoute, RouteDescription } from './route.js';
import { watchDownload } from './watch-download.js';

/** Decides who is calling, and whether they may use a route. Both methods refuse by throwing. */
export interface AccessControl<Caller> {
  identify(request: Request, access: Access): Caller;
  authorize(caller: Caller, access: Access, params: Readonly<Record<string, string>>): void;
}

export interface RouterOptions<Caller> extends ObserveOptions {
  readonly routes: readonly BoundRoute<Caller>[];
  readonly accessControl: AccessControl<Caller>;
  readonly publicUrl: string | undefined;
  /** Whether a browser may be known by a cookie or a proxy, with no token in its request. */
  readonly hasSignIn?: boolean;
  /** How long a request's body, or an answer that is being sent, may stand still. */
  readonly idleTimeoutMs: number;
}

const EXPOSED_HEADERS = [
  'ETag',
  'Location',
  'Retry-After',
  'Accept-Ranges',
  'Content-Range',
  'Content-Disposition',
  'Playblast-Warnings',
  'X-Request-Id',
];

async function dispatch<Caller extends { id: string }>(
  c: AppContext,
  route: BoundRoute<Caller>,
  options: RouterOptions<Caller>,
): Promise<Response> {
  const { accessControl } = options;
  const params: Record<string, string> = c.req.param();
  c.set('route', route.path);
  recordPeerAddress(c);
  const caller = accessControl.identify(c.req.raw, route.access);
  c.set('callerId', caller.id);
  accessControl.authorize(caller, route.access, params);
  const reauthenticate = (): void => {
    accessControl.identify(c.req.raw, route.access);
    accessControl.authorize(caller, route.access, params);
  };
  c.set('reauthenticate', reauthenticate);
  c.set('idleTimeoutMs', options.idleTimeoutMs);
  // Probes and pages ignore their query, to which monitors and wikis add what they like.
  const query = route.path.startsWith('/v1/') ? readQuery(c, route.query ?? NO_FIELDS) : {};
  const body = route.body ? await readBody(c, route.body.schema) : {};
  const isStillAuthenticated = (): boolean => {
    try {
      reauthenticate();
      return true;
    } catch {
      return false;
    }
  };
  const baseUrl = baseUrlOf(c, options);
  const { signal } = c.req.raw;
  const answer = await route.handle({ c, caller, params, query, body, baseUrl, signal, isStillAuthenticated });
  // A read may have waited for a long time. A write has been committed by now, and its caller must be told so.
  if (route.method === 'GET' && !isStillAuthenticated()) {
    await answer.body?.cancel();
    reauthenticate();
  }
  // A browser's cache must not give one person's answer to the next, or to a page of another origin.
  if (options.hasSignIn && route.access !== 'public') answer.headers.append('Vary', 'Origin, Cookie');
  watchDownload(c, answer, isStillAuthenticated);
  return answer;
}

/** Rewrites `{id}` as `:id`. An ending, as in `{frame}.png`, becomes part of the parameter's pattern. */
function honoPath({ path, parameterWithSlashes }: RouteDescription): string {
  return path.replace(/\{(\w+)\}(\.\w+)?/g, (_, name, ending) => {
    if (name === parameterWithSlashes) return `:${name}{.+}`;
    return ending ? `:${name}{[^/]+\\${ending}}` : `:${name}`;
  });
}

/** A proxy may pass the sub-path of the public URL on, or strip it. */
function pathWithoutPrefix(request: Request, prefix: string): string {
  const path = getPath(request);
  return path.startsWith(`${prefix}/`) ? path.slice(prefix.length) : path;
}

function refuseOtherMethods(app: Hono<AppEnvironment>, routes: readonly RouteDescription[]): void {
  for (const path of new Set(routes.map(honoPath))) {
    const allowed = routes
      .filter((route) => honoPath(route) === path)
      .flatMap(({ method }) => (method === 'GET' ? [method, 'HEAD'] : [method]))
      .join(', ');
    app.all(path, (c) => {
      const message = `This address takes ${allowed}, not ${c.req.method}.`;
      throw new ServiceError('method-not-allowed', message, { Allow: allowed });
    });
  }
}

function answerError(c: AppContext, err: Error, log: Logger): Response {
  const { problem, headers } = toProblem(err, c.get('requestId'));
  const isServerFault = problem.code === 'internal' || problem.code === 'disk-full';
  if (isServerFault && !c.req.raw.signal.aborted) log.error({ requestId: problem.requestId, err }, 'request failed');
  return new Response(JSON.stringify(problem), {
    status: problem.status,
    headers: { ...headers, 'Content-Type': 'application/problem+json' },
  });
}

/** The result does not listen on a port. */
export function createRouter<Caller extends { id: string }>(options: RouterOptions<Caller>): Hono<AppEnvironment> {
  const { routes, publicUrl, log } = options;
  const prefix = publicUrl ? new URL(publicUrl).pathname.replace(/\/$/, '') : '';
  const app = new Hono<AppEnvironment>({ getPath: (request): string => pathWithoutPrefix(request, prefix) });
  app.use(observeRequests(options));
  app.use(cors({ origin: '*', exposeHeaders: EXPOSED_HEADERS, maxAge: 7200 }));
  for (const route of routes) app.on(route.method, honoPath(route), (c) => dispatch(c, route, options));
  refuseOtherMethods(app, routes);
  app.all('*', (c) => {
    throw new ServiceError('not-found', `There is nothing at ${quote(c.req.path)}. The routes are listed at /docs.`);
  });
  app.onError((error, c) => answerError(c, error, log));
  return app;
}
