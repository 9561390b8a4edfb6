/** How far the review of a timeline's latest version has come, and the order in which a folder is reviewed. */

export const REVIEW_STATUSES = ['awaitingReview', 'changesRequested', 'approved'] as const;

export type ReviewStatus = (typeof REVIEW_STATUSES)[number];

interface Named {
  readonly folder: string;
  readonly name: string;
}

/** Compares as people count, so that "Scene 2" comes before "Scene 10". */
export function compareNames(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

/** Orders timelines by folder, and then by name. */
export function compareInQueue(a: Named, b: Named): number {
  return compareNames(a.folder, b.folder) || compareNames(a.name, b.name);
}
