import type { ShownIdentity } from './notes.js';

/** Says whether an author's name is verified, or else what the typed name came through. */
export function describeOrigin({ kind, id, name }: ShownIdentity): string {
  if (kind === 'person') return 'verified';
  if (kind === 'local') return 'on the server’s machine';
  // A link that has no label is named after its id, which tells a reader nothing.
  if (kind === 'link' && name !== undefined && name === id?.replace(':', ' ')) return 'via a link';
  return name === undefined ? `via another ${kind}` : `via ${kind} “${name}”`;
}
