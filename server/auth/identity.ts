import type { Identity } from '../../core/review/identity.js';
import type { Caller } from './caller.js';

/** A person who has signed in counts as that person, even if they came through a link. */
export function identityOf({ id, name, link, person }: Caller): Identity {
  if (person) return { kind: 'person', id: person.id, name: person.name };
  if (link) return { kind: 'link', id, name };
  return { kind: id === 'local' ? 'local' : 'token', id, name };
}
