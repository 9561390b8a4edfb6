import type { LinkScope } from './link-scope.js';

export const LINK_ROLES = ['view', 'comment', 'approve', 'edit'] as const;

export type LinkRole = (typeof LINK_ROLES)[number];

/** What a link is for: a timeline, or a folder with its subfolders. Exactly one of the two is null. */
export interface LinkTarget {
  readonly timelineId: string | null;
  readonly folder: string | null;
}

/** Gives whoever holds its token one role on its target. Times are in milliseconds since 1970. */
export interface StoredLink extends LinkTarget {
  readonly id: string;
  readonly role: LinkRole;
  readonly label: string | null;
  /** The one version that it may see, or null if it may see all. */
  readonly version: number | null;
  readonly expiresAt: number | null;
  readonly passphraseHash: string | null;
  readonly createdBy: string;
  readonly createdAt: number;
  readonly revokedAt: number | null;
}

/** A link, as one request uses it. */
export interface Link extends StoredLink {
  readonly scope: LinkScope;
}

export function hasExpired({ expiresAt }: Pick<Link, 'expiresAt'>, now: number): boolean {
  return expiresAt !== null && expiresAt <= now;
}
