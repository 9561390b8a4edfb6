/** People whom a provider or a proxy has named, and the roles that their groups give them. */

import { PERSON_ROLES, type PersonRole, type RoleRules } from '../sign-in-settings.js';

export interface Person {
  /** The provider's `sub`, or the value of the proxy's header. */
  readonly subject: string;
  readonly name: string;
  readonly email?: string;
  readonly groups: readonly string[];
}

const MAX_NAME_LENGTH = 100;

/** The first candidate that holds any text, on one line and no longer than a typed name may be. */
export function displayName(candidates: readonly unknown[]): string {
  const names = candidates
    .filter((candidate) => typeof candidate === 'string')
    .map((text) => text.replace(/[\p{Cc}\s]+/gu, ' ').trim());
  const name = names.find((text) => text !== '') ?? '';
  return name.slice(0, MAX_NAME_LENGTH).toWellFormed();
}

export function roleOf({ groups }: Person, { groupRoles, defaultRole }: RoleRules): PersonRole | undefined {
  const roles = groupRoles.filter(({ group }) => groups.includes(group)).map(({ role }) => role);
  return PERSON_ROLES.findLast((role) => roles.includes(role)) ?? defaultRole;
}
