import type { Caller } from '../auth/caller.js';

/** Names a caller's room. A link has one room for all that it reaches, and other callers share one for each timeline. */
export function roomKeyOf({ link }: Caller, timelineId: string): string {
  return link ? `link:${link.id}` : `timeline:${timelineId}`;
}
