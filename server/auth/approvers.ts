/** The limit that `PLAYBLAST_APPROVERS` sets on who may approve. */
import type { Approver } from '../sign-in-settings.js';
import { type Caller, hasAccess } from './caller.js';
import type { Person } from './person.js';

/** Neither a display name nor a link's label counts, since people can choose those for themselves. */
function namesOf(kind: Approver['kind'], caller: Caller, person: Person | undefined): readonly string[] {
  if (kind === 'link') return caller.link ? [caller.link.id] : [];
  if (kind === 'token') return caller.link || person ? [] : [caller.name];
  if (!person) return [];
  return kind === 'group' ? person.groups : [person.subject];
}

function matches({ kind, name }: Approver, caller: Caller, person: Person | undefined): boolean {
  if (kind === 'person' && person?.email?.toLowerCase() === name.toLowerCase()) return true;
  return namesOf(kind, caller, person).some((own) => name === '*' || own === name);
}

/** Says why a caller whose role may approve is still refused, or returns undefined. No list sets no limit. */
export function approvalRefusalOf(
  approvers: readonly Approver[] | undefined,
  caller: Caller,
  person: Person | undefined,
): string | undefined {
  if (!approvers || !hasAccess(caller, 'approve')) return undefined;
  if (approvers.some((approver) => matches(approver, caller, person))) return undefined;
  const credential = caller.link ? 'this link' : `the token ${caller.name}`;
  const advice = caller.accountAction === 'signIn' && caller.link ? ' If you are an approver, sign in.' : '';
  return `This server limits who may approve or request changes, and ${person?.name ?? credential} may not.${advice}`;
}

/** Says what stops a new link with the role `approve` from approving, or returns undefined if nothing does. */
export function approvalLinkWarningOf(approvers: readonly Approver[] | undefined): string | undefined {
  if (!approvers || approvers.some(({ kind, name }) => kind === 'link' && name === '*')) return undefined;
  const namesPeople = approvers.some(({ kind }) => kind === 'person' || kind === 'group');
  const limit = namesPeople
    ? 'Only an approver who signs in can approve through this link. Others can comment.'
    : 'This link can only comment until whoever runs the server adds it to the approvers.';
  return `This server limits who may approve. ${limit}`;
}
