import { quote } from '../../core/error.js';
import type { Clock } from '../clock.js';
import type { RateLimiter } from '../http/rate-limiter.js';
import { isoTime } from '../iso-time.js';
import { ServiceError } from '../service-error.js';
import { type Caller, requireAccess, unauthorized } from './caller.js';
import { idempotentId } from './idempotent-id.js';
import type { StoredLink } from './link.js';
import type { LinkIssuer } from './link-issuer.js';
import type { LinkRepository } from './link-repository.js';
import { isPassphrase } from './passphrase.js';
import type { LinkView, NewLink } from './schemas.js';
import type { AuthService } from './service.js';
import type { Signer } from './signer.js';

export interface LinkServiceDependencies {
  readonly issuer: LinkIssuer;
  readonly links: LinkRepository;
  readonly auth: AuthService;
  readonly signer: Signer;
  /** Both methods throw if there is no such timeline or version. */
  readonly finder: {
    timeline(caller: Caller, id: string): { readonly id: string; readonly createdAt: number };
    version(caller: Caller, id: string, version: number | undefined): { readonly version: number };
  };
  readonly guessLimiter: RateLimiter;
  readonly clock: Clock;
  /** Is told which version a new link opens, once the link is stored. */
  onLinkCreated(timelineId: string, version: number): void;
  /** Is told once a link of a timeline has been revoked. */
  onLinkRevoked(timelineId: string): void;
}

const UNLOCKED_MS = 4 * 3_600_000;

/** Makes, lists and revokes the links of timelines, and unlocks any link. */
export class LinkService {
  constructor(private readonly dependencies: LinkServiceDependencies) {}

  async create(
    caller: Caller,
    timelineId: string,
    fields: NewLink,
    { baseUrl, idempotencyKey }: { baseUrl: string; idempotencyKey?: string | null },
  ): Promise<LinkView> {
    const { issuer, finder } = this.dependencies;
    requireAccess(caller, 'member');
    const id = idempotentId('link', caller, finder.timeline(caller, timelineId), idempotencyKey);
    const findVersion = (): number => finder.version(caller, timelineId, fields.version).version;
    const target = { timelineId, folder: null };
    const { link, isNew } = await issuer.issue(caller, { id, target, fields, checkTarget: findVersion });
    if (isNew) this.dependencies.onLinkCreated(timelineId, findVersion());
    return this.viewOf(link, baseUrl);
  }

  /** Lists the links that have not been revoked, with their tokens. */
  list(caller: Caller, timelineId: string, baseUrl: string): LinkView[] {
    const { links, finder } = this.dependencies;
    requireAccess(caller, 'member');
    const timeline = finder.timeline(caller, timelineId);
    return links.list(timeline.id).map((link) => this.viewOf(link, baseUrl));
  }

  revoke(caller: Caller, timelineId: string, linkId: string): void {
    const { links, finder, clock } = this.dependencies;
    requireAccess(caller, 'member');
    const timeline = finder.timeline(caller, timelineId);
    if (!links.revoke(timeline.id, linkId, clock.now())) {
      throw new ServiceError('not-found', `This timeline has no link ${quote(linkId)}.`);
    }
    this.dependencies.onLinkRevoked(timeline.id);
  }

  /** Exchanges a link's token and passphrase for a short-lived token. Only wrong guesses count against the rate. */
  async unlock(linkToken: string, passphrase: string): Promise<{ token: string; expiresAt: string }> {
    const { auth, signer, guessLimiter, clock } = this.dependencies;
    const { link } = auth.readLinkToken(linkToken);
    const refund = guessLimiter.take(link.id);
    if (link.passphraseHash !== null && !(await isPassphrase(passphrase, link.passphraseHash))) {
      throw unauthorized('unauthorized', 'That is not the passphrase.');
    }
    refund();
    const unlockedUntil = Math.min(clock.now() + UNLOCKED_MS, link.expiresAt ?? Number.POSITIVE_INFINITY);
    return { token: signer.linkToken({ linkId: link.id, unlockedUntil }), expiresAt: isoTime(unlockedUntil) };
  }

  private viewOf(link: StoredLink, baseUrl: string): LinkView {
    const view = this.dependencies.issuer.describe(link);
    const page = `${link.timelineId}?token=${view.token}`;
    return { ...view, version: link.version, url: `${baseUrl}/review/${page}`, embedUrl: `${baseUrl}/embed/${page}` };
  }
}
