/** A decision that the server is not known to have, and how it stands against those that the server lists. */
import type { Decision } from '../../../core/review/notes.js';

export type NewDecision = Pick<Decision, 'version' | 'shot' | 'status' | 'author'>;

export interface FailedDecision {
  readonly decision: NewDecision;
  /** Why the server refused it. It is absent after a fault that passes, such as a cut line. */
  readonly refusal: string | undefined;
  /** The ids of the decisions that were known when it was first sent. */
  readonly earlierIds: readonly string[];
}

export const haveSameSubject = (a: NewDecision, b: NewDecision): boolean =>
  a.version === b.version && a.shot === b.shot;

export const areSame = (a: NewDecision, b: NewDecision): boolean =>
  haveSameSubject(a, b) && a.status === b.status && a.author === b.author;

const madeSince = ({ earlierIds }: FailedDecision, all: readonly Decision[]): Decision[] =>
  all.filter(({ id }) => !earlierIds.includes(id));

/** Whether only the answer was lost. */
export function wasRecorded(failed: FailedDecision, all: readonly Decision[]): boolean {
  return madeSince(failed, all).some((listed) => areSame(listed, failed.decision));
}

/** The requests for changes that have been made since an approval failed, and that it would override. */
export function requestsSince(failed: FailedDecision, all: readonly Decision[]): Decision[] {
  const { version, shot, status } = failed.decision;
  if (status !== 'approved') return [];
  return madeSince(failed, all).filter(
    (listed) => listed.status === 'changesRequested' && listed.version === version && (!shot || listed.shot === shot),
  );
}

/** Says which decision has failed, why if the server has refused it, and what sending it again would override. */
export function describeFailure(failed: FailedDecision, all: readonly Decision[]): string {
  const { decision, refusal } = failed;
  const subject = decision.status === 'approved' ? 'approval of' : 'request for changes to';
  const target = decision.shot === undefined ? `v${decision.version}` : `${decision.shot} in v${decision.version}`;
  // A request that has timed out may still arrive.
  const outcome = refusal === undefined ? 'may not have been recorded.' : `was not recorded. ${refusal}`;
  const requests = requestsSince(failed, all).map(
    ({ author, shot, version }) => `${author} has since requested changes to ${shot ?? `v${version}`}.`,
  );
  return [`Your ${subject} ${target} ${outcome}`, ...new Set(requests)].join(' ');
}

/** The label of the button that sends it again. */
export function retryLabel(failed: FailedDecision, all: readonly Decision[], usualLabel = 'Try again'): string {
  return requestsSince(failed, all).length > 0 ? 'Approve anyway' : usualLabel;
}
