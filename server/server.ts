/** Puts the app on a port, and stops it in order. */

import { once } from 'node:events';
import type { Server as HttpServer, ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createAdaptorServer } from '@hono/node-server';
import type { DestinationStream, Logger } from 'pino';
import { type App, createApp } from './app.js';
import { systemClock } from './clock.js';
import { type Config, readConfig } from './config.js';
import { createLog } from './log.js';
import { countRendererEvents } from './metrics.js';
import { createRateLimiters } from './rate-limiters.js';
import { ServerResources } from './resources.js';
import { ServiceError } from './service-error.js';

export interface Server {
  /** Where it listens. */
  readonly url: string;
  /** Whether requests from this machine need no token. */
  readonly isOpen: boolean;
  /** The token that it made for itself, on the one start when it did. It cannot be had again. */
  readonly newToken: string | undefined;
  /** Lets requests finish, for up to the drain time, then stops. Unfinished jobs go on at the next start. */
  close(): Promise<void>;
}

export interface ServerOptions {
  /** By default, read from the environment. */
  readonly config?: Config;
  /** Takes each line of the log. By default, standard output. */
  readonly logTo?: DestinationStream;
}

interface Running {
  readonly http: HttpServer;
  readonly app: App;
  readonly resources: ServerResources;
  /** The answers that are under way, other than to the farm's workers. */
  readonly openAnswers: ReadonlySet<ServerResponse>;
  readonly sockets: ReadonlySet<Socket>;
}

const OWN_TOKEN_NAME = 'server';

/** Longer than the minute for which proxies keep a connection idle, or they would reuse one that is closing. */
const KEEP_ALIVE_MS = 75_000;

function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return 'localhost';
  return isIPv6(host) ? `[${host}]` : host;
}

/** Resolves with the server's URL. */
async function listen(http: HttpServer, { port, host }: Config): Promise<string> {
  try {
    await once(http.listen(port, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'another program is using it' : code;
    const message = `Cannot listen on port ${port} of ${host}: ${reason}. Set PORT or HOST to another.`;
    throw new ServiceError('invalid-setting', message);
  }
  return `http://${hostInUrl(host)}:${(http.address() as AddressInfo).port}`;
}

function trackOpenAnswers(http: HttpServer): Set<ServerResponse> {
  const answers = new Set<ServerResponse>();
  http.on('request', ({ url }, response) => {
    if (url?.includes('/v1/farm/')) return;
    answers.add(response);
    response.once('close', () => answers.delete(response));
  });
  return answers;
}

function trackSockets(http: HttpServer): Set<Socket> {
  const sockets = new Set<Socket>();
  http.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  return sockets;
}

/** Clients open connections ahead of need, as after cutting a stream. Node does not count an unused one as idle. */
function closeIdleConnections({ http, sockets }: Running): void {
  http.closeIdleConnections();
  for (const socket of sockets) {
    if (socket.bytesRead === 0) socket.destroy();
  }
}

/** A server that others can reach, and that was given no token, makes one for itself at its first start. */
function makeOwnToken({ services: { auth, tokens } }: App, config: Config): string | undefined {
  if (auth.isOpen || config.token !== undefined || tokens.has(OWN_TOKEN_NAME)) return undefined;
  return tokens.add(OWN_TOKEN_NAME, 'admin');
}

async function stop(running: Running, drainMs: number, log: Logger): Promise<void> {
  const { http, app, resources, openAnswers } = running;
  const timeUp = (ms: number): Promise<void> => sleep(ms, undefined, { ref: false });
  const overdue = timeUp(drainMs);
  const answered = Promise.allSettled([...openAnswers].map((response) => once(response, 'close')));
  log.info('draining');
  app.drain();
  // Workers must still get in, to finish the videos that callers wait for.
  if (resources.farm) await Promise.race([answered, overdue]);
  const closed = once(http.close(), 'close');
  // A connection that goes idle after `close` would otherwise be kept alive to the end.
  const sweeper = setInterval(() => closeIdleConnections(running), 50);
  await Promise.race([closed, overdue]);
  const queueStopped = app.queue.dispose();
  // Callers that were still waiting have just been refused, and get a moment to receive that.
  await Promise.race([closed, timeUp(500)]);
  clearInterval(sweeper);
  http.closeAllConnections();
  await Promise.all([resources.dispose(app.dispose()), queueStopped]);
  log.info('stopped');
}

/** Starts the service, and resolves once it listens. `/readyz` tells when it can also draw. */
export async function startServer({ config = readConfig(), logTo }: ServerOptions = {}): Promise<Server> {
  const log = createLog(config.logLevel, logTo);
  const resources = await ServerResources.open(config, log);
  const { folder, database, cache, documents, renderer, render, farm } = resources;
  const clock = systemClock;
  const rateLimiters = createRateLimiters(clock);
  let app: App | undefined;
  let http: HttpServer | undefined;
  try {
    app = createApp({ config, log, clock, rateLimiters, folder, database, cache, documents, renderer, render, farm });
    countRendererEvents(app.metrics.registry, resources.localRenderer);
    http = createAdaptorServer({ fetch: app.http.fetch, overrideGlobalObjects: false }) as HttpServer;
    http.keepAliveTimeout = KEEP_ALIVE_MS;
    // An upload may take any time while it keeps arriving. The router times out one that stalls.
    http.requestTimeout = 0;
    const running = { http, app, resources, openAnswers: trackOpenAnswers(http), sockets: trackSockets(http) };
    const url = await listen(http, config);
    const newToken = makeOwnToken(app, config);
    resources.startRenderer();
    app.services.notifier.listeningUrl = url;
    app.start();
    log.info({ url, data: config.dataFolder }, 'listening');
    let closing: Promise<void> | undefined;
    return {
      url,
      isOpen: app.services.auth.isOpen,
      newToken,
      close(): Promise<void> {
        closing ??= stop(running, config.drainMs, log);
        return closing;
      },
    };
  } catch (error) {
    http?.close();
    await resources.dispose(app?.dispose());
    throw error;
  }
}
