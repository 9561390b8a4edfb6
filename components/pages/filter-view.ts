/** The row above the home page's grid: the folder, the statuses with their counts, and the folder's links. */
import { html, type TemplateResult } from 'lit';
import { REVIEW_STATUSES } from '../../core/review/queue.js';
import { button, type Choice, select } from '../ui/controls.js';
import { icon } from '../ui/icons.js';
import type { ListFilter } from './list-filter.js';
import type { Listing } from './listing.js';
import { REVIEW_STATUS_WORDS } from './status-view.js';

export interface FilterActions {
  filter(change: Partial<ListFilter>): unknown;
  shareFolder(folder: string): unknown;
}

/** The chosen folder is offered even when its last timeline has left it. */
function folderChoices({ folders, filter }: Listing): Choice[] {
  const paths = new Set([...folders.map(({ path }) => path), filter.folder]);
  return [...paths].map((path) => [path, path || 'All folders']);
}

export function renderFilters(listing: Listing, actions: FilterActions): unknown {
  const { folder, status } = listing.filter;
  const counts = listing.folders.find(({ path }) => path === folder);
  const total = REVIEW_STATUSES.reduce((sum, each) => sum + (counts?.[each] ?? 0), 0);
  if (total === 0 && !folder && !status) return '';
  const statusButton = (value: ListFilter['status'], words: string, count = 0): TemplateResult => html`
    <button type="button" value=${value} aria-pressed=${value === status}
      @click=${(): unknown => actions.filter({ status: value })}>
      ${words}${listing.query ? '' : html`<b>${count}</b>`}
    </button>
  `;
  const share = button('Share this folder', () => actions.shareFolder(folder), { icon: 'share', text: true });
  return html`
    <div class="filters bar">
      <label class="folder bar">
        ${icon('folder')}
        ${select('Folder', folder, folderChoices(listing), (path) => actions.filter({ folder: path }))}
      </label>
      ${folder && counts && listing.mayEdit ? share : ''}
      <span class="bar statuses" role="group" aria-label="Status">
        ${statusButton('', 'All', total)}
        ${REVIEW_STATUSES.map((each) => statusButton(each, REVIEW_STATUS_WORDS[each], counts?.[each]))}
      </span>
    </div>
  `;
}
