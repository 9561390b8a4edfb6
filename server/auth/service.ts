import { timingSafeEqual } from 'node:crypto';
import type { Clock } from '../clock.js';
import type { Config } from '../config.js';
import { isLoopback } from '../destination.js';
import { isoTime } from '../iso-time.js';
import { ServiceError } from '../service-error.js';
import { approvalLinkWarningOf, approvalRefusalOf } from './approvers.js';
import { type Caller, unauthorized } from './caller.js';
import { hasExpired, type Link } from './link.js';
import type { LinkRepository } from './link-repository.js';
import { type Person, roleOf } from './person.js';
import { isFromAnotherSite, requireSameOrigin } from './same-origin.js';
import type { SignInService } from './sign-in-service.js';
import type { Signer } from './signer.js';
import { hashToken, type TokenService } from './token-service.js';

export interface AuthServiceDependencies {
  readonly config: Pick<Config, 'token' | 'publicUrl' | 'host' | 'signIn' | 'approvers'>;
  readonly tokens: TokenService;
  readonly links: LinkRepository;
  readonly signer: Signer;
  readonly signIn: Pick<SignInService, 'personOf'>;
  readonly clock: Clock;
}

/** A link that has neither expired nor been revoked, as a token names it. */
export interface LiveLink {
  readonly link: Link;
  /** For a token from `/v1/unlock`, the time at which it lapses. */
  readonly unlockedUntil: number | undefined;
}

function callerIdOf({ subject }: Person): string {
  return `person:${subject}`;
}

/** Tells who holds a token, or has signed in. */
export class AuthService {
  /** Whether a request from this machine needs no token. */
  readonly isOpen: boolean;

  constructor(private readonly dependencies: AuthServiceDependencies) {
    const { token, publicUrl, host, signIn } = dependencies.config;
    this.isOpen = token === undefined && publicUrl === undefined && signIn === undefined && isLoopback(host);
  }

  /** @throws ServiceError unless this is the server's token, a named token, or a token of a link that is unlocked. */
  callerOfToken(token: string, request?: Request): Caller {
    if (this.isServerToken(token)) return this.withApprovalLimit({ id: 'server', name: 'server', role: 'admin' });
    const named = this.dependencies.tokens.find(token);
    if (named) return this.withApprovalLimit({ id: `token:${named.name}`, name: named.name, role: named.role });
    return this.callerOfLinkToken(token, request);
  }

  /**
   * If a person who has signed in sent `request`, the caller has that person's name, and still the link's rights.
   *
   * @throws ServiceError unless this is a token of a link that has no passphrase, or that it has unlocked.
   */
  callerOfLinkToken(token: string, request?: Request): Caller {
    const { link, unlockedUntil = 0 } = this.readLinkToken(token);
    if (link.passphraseHash !== null && unlockedUntil <= this.dependencies.clock.now()) {
      throw unauthorized(
        'passphrase-required',
        'This link has a passphrase. Exchange its token and the passphrase at /v1/unlock.',
      );
    }
    const caller = { id: `link:${link.id}`, name: link.label ?? `link ${link.id}`, role: link.role, link };
    const { config, signIn } = this.dependencies;
    if (!config.signIn || !request || isFromAnotherSite(request, config.signIn.publicUrl)) {
      return this.withApprovalLimit(caller);
    }
    return this.withPerson(caller, signIn.personOf(request));
  }

  /** @throws ServiceError unless a person with a role has signed in, and sent the request from this server's pages. */
  callerOfPerson(request: Request): Caller {
    const { config, signIn } = this.dependencies;
    const person = signIn.personOf(request);
    if (!config.signIn || !person) throw this.missingCredential();
    requireSameOrigin(request, config.signIn.publicUrl);
    const role = roleOf(person, config.signIn);
    if (role === undefined) {
      const advice = 'Ask whoever runs this server to give one of your groups a role, or ask for a link.';
      throw new ServiceError('no-role', `${person.name} is signed in, but is in no group that has a role. ${advice}`);
    }
    return this.withPerson({ id: callerIdOf(person), name: person.name, role }, person);
  }

  /** Adds the refusal for a caller who is not among the server's approvers, and the warning about new links. */
  withApprovalLimit(caller: Caller, person?: Person): Caller {
    const { approvers } = this.dependencies.config;
    if (!approvers) return caller;
    const approvalRefusal = approvalRefusalOf(approvers, caller, person);
    const makesLinks = caller.role === 'member' || caller.role === 'admin';
    const approvalLinkWarning = makesLinks ? approvalLinkWarningOf(approvers) : undefined;
    return { ...caller, approvalRefusal, approvalLinkWarning };
  }

  /**
   * Finds the link of a token. The link may yet need its passphrase.
   *
   * @throws ServiceError if the token is not this server's, or its link has expired or been revoked.
   */
  readLinkToken(token: string): LiveLink {
    const { signer, links, clock } = this.dependencies;
    const claim = signer.verifyLinkToken(token);
    const link = claim && links.find(claim.linkId);
    if (!claim) {
      const causes = "Either it was not copied whole, or the server's file link-secret has changed since it was made.";
      throw unauthorized('unauthorized', `This token is not valid here. ${causes}`);
    }
    if (!link) throw unauthorized('unauthorized', 'This token is not valid here.');
    if (link.revokedAt !== null) throw unauthorized('link-revoked', 'This link has been revoked.');
    if (hasExpired(link, clock.now())) {
      throw unauthorized('link-expired', `This link expired at ${isoTime(link.expiresAt)}.`);
    }
    return { link, unlockedUntil: claim.unlockedUntil };
  }

  private withPerson(caller: Caller, person: Person | undefined): Caller {
    const action = person ? 'signOut' : 'signIn';
    const accountAction = this.dependencies.config.signIn?.oidc && action;
    if (!person) return this.withApprovalLimit({ ...caller, accountAction });
    const { name } = person;
    return this.withApprovalLimit({ ...caller, name, person: { id: callerIdOf(person), name }, accountAction }, person);
  }

  private missingCredential(): ServiceError {
    const { signIn } = this.dependencies.config;
    const sendToken = 'a token, as "Authorization: Bearer TOKEN".';
    if (!signIn) return unauthorized('unauthorized', `Send ${sendToken}`);
    if (signIn.proxy) {
      return unauthorized(
        'unauthorized',
        `No trusted proxy has said who you are. Use ${signIn.publicUrl}, or send ${sendToken}`,
      );
    }
    return unauthorized(
      'sign-in-required',
      'You are not signed in, or your session has ended. Sign in, or use a token.',
    );
  }

  private isServerToken(token: string): boolean {
    const serverToken = this.dependencies.config.token;
    if (serverToken === undefined) return false;
    return timingSafeEqual(Buffer.from(hashToken(token)), Buffer.from(hashToken(serverToken)));
  }
}
