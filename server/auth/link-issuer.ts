import { quote } from '../../core/error.js';
import type { Clock } from '../clock.js';
import { isoTime } from '../iso-time.js';
import { invalidParameter, ServiceError } from '../service-error.js';
import type { Database } from '../store/database.js';
import { type Caller, requireLiveCredential } from './caller.js';
import { idempotencyMismatch } from './idempotent-id.js';
import { hasExpired, type LinkTarget, type StoredLink } from './link.js';
import type { LinkRepository } from './link-repository.js';
import { hashPassphrase, isPassphrase } from './passphrase.js';
import type { LinkView, NewLink } from './schemas.js';
import type { Signer } from './signer.js';

export interface LinkIssuerDependencies {
  readonly database: Pick<Database, 'transaction'>;
  readonly links: LinkRepository;
  readonly signer: Signer;
  readonly clock: Clock;
}

export interface LinkRequest {
  /** If a link has this id already, the request is a repeat. */
  readonly id: string;
  readonly target: LinkTarget;
  readonly fields: NewLink;
  /** Runs in the transaction that stores the link, and throws if there is nothing to link to. */
  checkTarget(): void;
}

type LinkSettings = Pick<StoredLink, 'role' | 'label' | 'version' | 'expiresAt'>;

function settingsOf(fields: NewLink): LinkSettings {
  const { role, label = null, version = null, expiresAt } = fields;
  if (role === 'edit' && version !== null) {
    throw invalidParameter('version', 'an edit link saves new versions, so it cannot be pinned');
  }
  return { role, label, version, expiresAt: expiresAt === undefined ? null : Date.parse(expiresAt) };
}

async function hasPassphrase({ passphraseHash }: StoredLink, passphrase: string | undefined): Promise<boolean> {
  if (passphrase === undefined) return passphraseHash === null;
  return passphraseHash !== null && isPassphrase(passphrase, passphraseHash);
}

/** @throws ServiceError unless `earlier`, which the same idempotency key made, is the link that is asked for. */
async function checkRepeat(earlier: StoredLink, fields: NewLink): Promise<void> {
  const settings = settingsOf(fields);
  const names = Object.keys(settings) as (keyof LinkSettings)[];
  const hasSameSettings = names.every((name) => settings[name] === earlier[name]);
  const hasSamePassphrase = await hasPassphrase(earlier, fields.passphrase);
  if (!hasSameSettings || !hasSamePassphrase) throw idempotencyMismatch('link', earlier.id);
  if (earlier.revokedAt !== null) {
    throw new ServiceError('conflict', `This Idempotency-Key made the link ${earlier.id}, which has been revoked.`);
  }
}

/** Stores and describes links, in the ways that a timeline's link and a folder's have in common. */
export class LinkIssuer {
  constructor(private readonly dependencies: LinkIssuerDependencies) {}

  async issue(
    caller: Caller,
    { id, target, fields, checkTarget }: LinkRequest,
  ): Promise<{ link: StoredLink; isNew: boolean }> {
    const { database, links, signer, clock } = this.dependencies;
    const settings = settingsOf(fields);
    const passphraseHash = fields.passphrase === undefined ? null : await hashPassphrase(fields.passphrase);
    const earlier = links.find(id);
    if (earlier) {
      await checkRepeat(earlier, fields);
      return { link: earlier, isNew: false };
    }
    const createdAt = clock.now();
    if (hasExpired(settings, createdAt)) {
      throw invalidParameter('expiresAt', `expected a time to come, found ${quote(fields.expiresAt)}`);
    }
    const link = { ...settings, ...target, id, passphraseHash, createdBy: caller.name, createdAt, revokedAt: null };
    // Signing may have to write the secret, so it is tried first: a failure must leave no link behind.
    signer.linkToken({ linkId: id });
    database.transaction(() => {
      requireLiveCredential(caller);
      checkTarget();
      links.add(link);
    });
    return { link, isNew: true };
  }

  describe(link: StoredLink): Omit<LinkView, 'version' | 'url' | 'embedUrl'> {
    const { signer, clock } = this.dependencies;
    return {
      id: link.id,
      role: link.role,
      label: link.label,
      isExpired: hasExpired(link, clock.now()),
      hasPassphrase: link.passphraseHash !== null,
      createdBy: link.createdBy,
      expiresAt: isoTime(link.expiresAt),
      createdAt: isoTime(link.createdAt),
      token: signer.linkToken({ linkId: link.id }),
    };
  }
}
