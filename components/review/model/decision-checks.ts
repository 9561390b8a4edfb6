/** What a reviewer is asked about before a decision is sent. */
import type { Decision } from '../../../core/review/notes.js';
import type { ListedShot } from './shot-status-loader.js';

const ENOUGH_SECONDS = 3;

/** Whether a few seconds of a cutscene have been on show, or all of a shorter one. */
export function hasSeenEnough(furthestFrame: number, frameCount: number, secondsShown: number): boolean {
  return furthestFrame >= frameCount - 1 || secondsShown >= ENOUGH_SECONDS;
}

/**
 * Names each shot to which someone else has requested changes, and who that was, as in "sh020 (Dana)".
 * `shots` also covers requests that stand from earlier versions. Without it, only those made on `version` are found.
 */
export function othersRequests(
  decisions: readonly Decision[],
  shots: readonly ListedShot[] | undefined,
  { version, author }: Pick<Decision, 'version' | 'author'>,
): string[] {
  const standing = new Map<string, string>();
  for (const decision of decisions.filter((each) => each.version === version)) {
    const isApproval = decision.status === 'approved';
    if (decision.shot === undefined && isApproval) standing.clear();
    if (decision.shot === undefined) continue;
    if (isApproval) standing.delete(decision.shot);
    else standing.set(decision.shot, decision.author);
  }
  for (const { id, status } of shots ?? []) {
    if (status !== 'changesRequested' || standing.has(id)) continue;
    const request = decisions.findLast((each) => each.shot === id && each.status === status && each.version <= version);
    standing.set(id, request?.author ?? 'in an earlier version');
  }
  return [...standing].filter(([, asker]) => asker !== author).map(([shot, asker]) => `${shot} (${asker})`);
}
