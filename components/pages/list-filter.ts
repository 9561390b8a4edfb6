/** The home page's filters. They are kept in its address, so that a reload or a bookmark shows the same list. */
import { REVIEW_STATUSES, type ReviewStatus } from '../../core/review/queue.js';

export interface ListFilter {
  /** Empty for every folder. */
  readonly folder: string;
  /** Empty for every status. */
  readonly status: ReviewStatus | '';
}

export function filterInAddress(): ListFilter {
  const query = new URLSearchParams(location.search);
  const status = REVIEW_STATUSES.find((known) => known === query.get('status'));
  return { folder: query.get('folder') ?? '', status: status ?? '' };
}

export function putFilterInAddress(filter: ListFilter): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(filter)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, '', url);
}
