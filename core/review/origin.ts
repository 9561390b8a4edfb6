import type { ShownIdentity } from './notes.js';

/** Says whether an author's name is verified, or else what the typed name came through. */
export function describeOrigin({ kind, name }: ShownIdentity): string {
  if (kind === 'person') return 'verified';
  if (kind === 'local') return 'on the server’s machine';
  return name === undefined ? `via another ${kind}` : `via ${kind} “${name}”`;
}
