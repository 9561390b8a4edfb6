/** Who made a note or a decision, and how much of that a caller is told. */
import type { Identity } from '../../core/review/identity.js';
import type { ShownIdentity } from '../../core/review/notes.js';
import type { Caller } from '../auth/caller.js';

/** A person who has signed in is the author, whatever they typed. */
export function authorOf({ person }: Caller, typed: string): string {
  return (person?.name ?? typed).trim().toWellFormed();
}

/** Reads the column `madeBy`, which is null in what was stored before there was one. */
export function parseIdentity(json: string | null): Identity | undefined {
  return json === null ? undefined : JSON.parse(json);
}

/** Leaves out what not every holder of a link may know: ids, and the labels of links. */
export function withPublicIdentity<Made extends { readonly by?: ShownIdentity }>(made: Made): Made {
  if (!made.by) return made;
  const { kind, name } = made.by;
  return { ...made, by: kind === 'link' ? { kind } : { kind, name } };
}

/** The holder of a link learns nothing of another link, except that there is one. */
export function asSeenBy<Made extends { readonly by?: ShownIdentity }>({ link }: Caller, made: Made): Made {
  const isTold = !link || made.by?.id === `link:${link.id}`;
  return isTold ? made : withPublicIdentity(made);
}
