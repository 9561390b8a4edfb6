/** Who is calling, and the checks of what they may do. */

import type { RateLimiter } from '../http/rate-limiter.js';
import type { Access } from '../http/route.js';
import { ServiceError } from '../service-error.js';
import type { Link, LinkRole } from './link.js';
import type { TokenRole } from './token-repository.js';

/** `nobody` is the caller of a public route, whose credential is not read. */
export type CallerRole = LinkRole | TokenRole | 'nobody';
type RestrictedAccess = Exclude<Access, 'public'>;

export interface Caller {
  /** It is stable, and never a secret. */
  readonly id: string;
  /** A name for people to read, as in who saved a version. */
  readonly name: string;
  readonly role: CallerRole;
  /** The link that the caller came through. A caller with none reaches every timeline, within their role. */
  readonly link?: Link;
  /** The person who has signed in, if one has. */
  readonly person?: { readonly id: string; readonly name: string };
  /** What the caller can do about signing in. It is absent if the server has no sign-in of its own. */
  readonly accountAction?: 'signIn' | 'signOut';
  /** If the server limits who may approve, and the caller is not among them, this says so in a sentence. */
  readonly approvalRefusal?: string;
  /** For a caller who may make links, this says why a new one may be unable to approve. */
  readonly approvalLinkWarning?: string;
  /** Checks the credential of the caller's request again, and throws if it has stopped working. */
  readonly reauthenticate?: () => void;
}

export const NOBODY: Caller = { id: 'nobody', name: 'nobody', role: 'nobody' };

/** The roles that have each level of access. */
export const ROLES_WITH: Readonly<Record<RestrictedAccess, readonly CallerRole[]>> = {
  view: ['view', 'comment', 'approve', 'edit', 'member', 'admin'],
  comment: ['comment', 'approve', 'edit', 'member', 'admin'],
  approve: ['approve', 'member', 'admin'],
  edit: ['edit', 'member', 'admin'],
  member: ['member', 'admin'],
  admin: ['admin'],
};

/** Whether some kind of link has this level of access. */
export function isOpenToLinks(access: RestrictedAccess): boolean {
  return access !== 'member' && access !== 'admin';
}

export function hasAccess({ role, approvalRefusal }: Caller, access: RestrictedAccess): boolean {
  if (access === 'approve' && approvalRefusal !== undefined) return false;
  return ROLES_WITH[access].includes(role);
}

/** `action` completes the refusal "… may not". */
export function requireAccess(caller: Caller, access: RestrictedAccess, action = 'do this'): void {
  if (hasAccess(caller, access)) return;
  if (access === 'approve' && caller.approvalRefusal) throw new ServiceError('forbidden', caller.approvalRefusal);
  if (caller.person && !caller.link) {
    const message = `${caller.name} has the role ${caller.role}, and may not ${action}; that takes the role ${access}.`;
    throw new ServiceError('forbidden', message);
  }
  const credential = caller.link ? 'link' : 'token';
  const needed = isOpenToLinks(access) ? 'a token, or a link' : 'a token';
  throw new ServiceError(
    'forbidden',
    `A ${credential} with the role ${caller.role} may not ${action}; that takes ${needed} with the role ${access}.`,
  );
}

/**
 * Refuses a caller whose link or token has been revoked or has expired, or whose timeline has left their link's folder.
 * Call it in the transaction of a write.
 */
export function requireLiveCredential(caller: Caller): void {
  caller.reauthenticate?.();
  requireIntactScope(caller);
}

/** Refuses a link if a timeline that this request has reached has left the link's folder since. */
export function requireIntactScope({ link }: Caller): void {
  if (link && !link.scope.isIntact()) throw outOfScope(link);
}

function outOfScope({ folder }: Link): ServiceError {
  const message = folder === null ? 'This link is for another timeline.' : "This timeline is not in the link's folder.";
  return new ServiceError('forbidden', message);
}

/** Holds a link to its own timeline or folder, and to its version if it is pinned. */
export function requireScope({ link }: Caller, timelineId: string | null, version?: number | null): void {
  if (!link) return;
  if (timelineId === null || !link.scope.admit(timelineId)) throw outOfScope(link);
  if (link.version !== null && version !== undefined && version !== link.version) {
    throw new ServiceError('forbidden', `This link is pinned to version ${link.version}.`);
  }
}

/** The one version that a caller may see, or null if they may see all. */
export function pinnedVersionOf({ link }: Caller): number | null {
  return link?.version ?? null;
}

/** Counts one use against a link's rate. A caller with a named token is not limited. */
export function limitLinkRate({ link }: Caller, limiter: RateLimiter): void {
  if (link) limiter.take(link.id);
}

export function unauthorized(
  code: 'unauthorized' | 'sign-in-required' | 'passphrase-required' | 'link-expired' | 'link-revoked',
  message: string,
): ServiceError {
  return new ServiceError(code, message, { 'WWW-Authenticate': 'Bearer realm="Playblast"' });
}
