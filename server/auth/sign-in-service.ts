import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Clock } from '../clock.js';
import { invalidParameter, messageOf, ServiceError } from '../service-error.js';
import { sha256 } from '../sha256.js';
import type { SignInConfig } from '../sign-in-config.js';
import { Cookie } from './cookies.js';
import { type AttemptSecrets, OidcClient } from './oidc-client.js';
import type { Person } from './person.js';
import { personFromProxy } from './proxy-person.js';
import { requireSameOrigin } from './same-origin.js';
import type { SessionRepository } from './session-repository.js';

export interface SignInServiceDependencies {
  /** Undefined if nobody can sign in. */
  readonly config: SignInConfig | undefined;
  readonly sessions: SessionRepository;
  readonly clock: Clock;
  readonly log: Logger;
}

/** Where to send the browser, and the value of the `Set-Cookie` header that goes with it. */
export interface Redirect {
  readonly location: string;
  readonly cookie: string;
}

/** Someone has been sent to the provider, and has not come back yet. */
interface Attempt extends AttemptSecrets {
  /** The hash of the cookie of the browser that started it. */
  readonly browserHash: string;
  readonly returnUrl: string;
  readonly expiresAt: number;
}

interface Provider {
  readonly client: OidcClient;
  readonly publicUrl: string;
  readonly sessionMs: number;
  readonly sessionCookie: Cookie;
  readonly browserCookie: Cookie;
}

const ATTEMPT_MS = 15 * 60_000;
/** Anyone can start an attempt, so these bound the memory that attempts take. */
const MAX_ATTEMPTS = 10_000;
const MAX_RETURN_LENGTH = 2000;

function randomKey(): string {
  return randomBytes(32).toString('base64url');
}

/** `wanted` is an address, which may be relative to the home page. */
function returnUrlOf(wanted: string, publicUrl: string): string {
  const home = `${publicUrl}/`;
  const url = URL.canParse(wanted, home) ? new URL(wanted, home).href : '';
  if (url.startsWith(home) && url.length <= MAX_RETURN_LENGTH) return url;
  throw invalidParameter('return', `expected an address under ${home}, of at most ${MAX_RETURN_LENGTH} characters`);
}

/** Signs people in and out, and tells which person sent a request. */
export class SignInService {
  private readonly provider: Provider | undefined;
  /** By their state. */
  private readonly attempts = new LRUCache<string, Attempt>({ max: MAX_ATTEMPTS });

  constructor(private readonly dependencies: SignInServiceDependencies) {
    if (!dependencies.config?.oidc) return;
    const { oidc, publicUrl } = dependencies.config;
    this.provider = {
      client: new OidcClient(oidc, `${publicUrl}/auth/callback`),
      publicUrl,
      sessionMs: oidc.sessionMs,
      sessionCookie: new Cookie('session', publicUrl),
      browserCookie: new Cookie('sign_in', publicUrl),
    };
  }

  /** Who the request's cookie or the proxy names. The caller must still check which site the request came from. */
  personOf(request: Request): Person | undefined {
    const { config, sessions, clock } = this.dependencies;
    if (config?.proxy) return personFromProxy(request, config.proxy);
    const key = this.provider?.sessionCookie.read(request);
    return key === undefined ? undefined : sessions.find(key, clock.now());
  }

  /** Sends the browser to the provider. It will come back to `returnTo`, which must be on this server. */
  async start(request: Request, returnTo: string): Promise<Redirect> {
    const { client, publicUrl, browserCookie } = this.requireProvider();
    const returnUrl = returnUrlOf(returnTo, publicUrl);
    // A browser keeps its key, so that two of its tabs can sign in at once.
    const browserKey = browserCookie.read(request) ?? randomKey();
    const secrets = { state: randomKey(), nonce: randomKey(), codeVerifier: randomKey() };
    const location = await this.loggingFailure(client.authorizationUrl(secrets));
    const expiresAt = this.dependencies.clock.now() + ATTEMPT_MS;
    this.attempts.set(secrets.state, { ...secrets, browserHash: sha256(browserKey), returnUrl, expiresAt });
    return { location, cookie: browserCookie.header(browserKey, ATTEMPT_MS) };
  }

  /** Takes the provider's answer, which works once, and only in the browser that asked for it. */
  async finish(request: Request): Promise<Redirect> {
    const { client, sessionMs, sessionCookie } = this.requireProvider();
    const { sessions, clock, log } = this.dependencies;
    const attempt = this.takeAttempt(request);
    const person = await this.loggingFailure(client.redeem(new URL(request.url).searchParams, attempt));
    this.endSession(request);
    sessions.removeExpired(clock.now());
    const key = randomKey();
    sessions.add(key, person, clock.now() + sessionMs);
    log.info({ subject: person.subject, groups: person.groups }, 'signed in');
    return { location: attempt.returnUrl, cookie: sessionCookie.header(key, sessionMs) };
  }

  /** Ends the request's session, if it has one. Returns the `Set-Cookie` header that removes its cookie. */
  signOut(request: Request): string {
    const { publicUrl, sessionCookie } = this.requireProvider();
    requireSameOrigin(request, publicUrl);
    this.endSession(request);
    return sessionCookie.header('', 0);
  }

  /** Where the request's attempt was to return to, so that another try can return there too. */
  returnUrlOfAttempt(request: Request): string | undefined {
    return this.findAttempt(request)?.returnUrl;
  }

  private findAttempt(request: Request): Attempt | undefined {
    const attempt = this.attempts.get(new URL(request.url).searchParams.get('state') ?? '');
    const browserKey = this.provider?.browserCookie.read(request) ?? '';
    return attempt?.browserHash === sha256(browserKey) ? attempt : undefined;
  }

  private takeAttempt(request: Request): Attempt {
    const attempt = this.findAttempt(request);
    if (!attempt || attempt.expiresAt <= this.dependencies.clock.now()) {
      const message = 'This attempt to sign in has been used, has expired, or was started in another browser.';
      throw new ServiceError('sign-in-failed', message);
    }
    this.attempts.delete(attempt.state);
    return attempt;
  }

  private endSession(request: Request): void {
    const key = this.provider?.sessionCookie.read(request);
    if (key !== undefined) this.dependencies.sessions.remove(key);
  }

  private async loggingFailure<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      this.dependencies.log.warn({ reason: messageOf(error) }, 'sign-in failed');
      throw error;
    }
  }

  private requireProvider(): Provider {
    if (this.provider) return this.provider;
    throw new ServiceError('not-found', 'This server has no sign-in of its own: PLAYBLAST_OIDC_ISSUER is not set.');
  }
}
