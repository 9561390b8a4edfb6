/** The home page's grid of timelines, and its list of deleted ones. */
import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { until } from 'lit/directives/until.js';
import type { Summary } from '../client/api.js';
import { button } from '../ui/controls.js';
import { icon } from '../ui/icons.js';
import { singleClick } from '../ui/single-click.js';
import { timeAgo } from '../ui/words.js';
import { type FilterActions, renderFilters } from './filter-view.js';
import type { ListedTimeline, Listing } from './listing.js';
import { renderOpenNotes, renderStatus } from './status-view.js';

export const DELETED_HASH = '#deleted';

export interface ListActions extends FilterActions {
  askToMove(item: ListedTimeline): unknown;
  upload(): unknown;
  openExample(): unknown;
  askToDelete(item: Summary): unknown;
  restore(item: Summary): unknown;
  load(cursor?: string | null): unknown;
}

function lengthOf({ fps, frameCount }: Summary): string {
  const [numerator, denominator = 1] = `${fps}`.split('/').map(Number);
  return `${((frameCount * denominator) / numerator).toFixed(1)} s`;
}

function card(item: ListedTimeline, { posters, caller, mayEdit }: Listing, actions: ListActions): TemplateResult {
  const address = mayEdit ? `#/${item.id}` : `review/${item.id}`;
  const poster = posters.urlOf(item).then((src) => src && html`<img alt="" loading="lazy" src=${src} />`);
  const remove = button(`Delete ${item.name}`, () => actions.askToDelete(item), { icon: 'remove' });
  const move = button(`Move ${item.name}`, () => actions.askToMove(item), { icon: 'folder' });
  return html`
    <li class=${item.status}>
      <a class="timeline" href=${address}>
        <div class="poster">${until(poster)}</div>
        <div class="marks bar">${renderStatus(item.status)}${renderOpenNotes(item.openNotes)}</div>
        <b class="clip">${item.name}</b>
        <span class="muted clip">
          v${item.version} · ${lengthOf(item)} · ${item.savedBy}, ${timeAgo(item.savedAt)}
        </span>
        ${item.folder ? html`<span class="muted clip path">${item.folder}</span>` : ''}
      </a>
      <span class="corner">${mayEdit ? move : ''}${caller?.role === 'admin' ? remove : ''}</span>
    </li>
  `;
}

function grid(items: readonly ListedTimeline[], listing: Listing, actions: ListActions): TemplateResult {
  const example = html`
    <li>
      <button type="button" class="timeline" @click=${singleClick(actions.openExample)}>
        <div class="poster"><img alt="" src="static/example.jpg" /></div>
        <b>Gate reveal</b>
        <span class="muted">An example, with four shots and sound</span>
      </button>
    </li>
  `;
  const invitation = html`
    <li>
      <button type="button" class="timeline" @click=${singleClick(actions.upload)}>
        <div class="poster invite">
          ${icon('upload', 22)}Drop engine dumps, glTF, FBX, .chan or a .timeline, with their models, or their whole folder
        </div>
      </button>
    </li>
  `;
  const cards = repeat(
    items,
    ({ id }) => id,
    (item) => card(item, listing, actions),
  );
  if (listing.query || listing.filter.status || !listing.mayEdit) return html`<ul class="grid">${cards}</ul>`;
  return html`<ul class="grid">${items.length === 0 && !listing.filter.folder ? example : cards}${invitation}</ul>`;
}

function deletedList(items: readonly ListedTimeline[], { caller }: Listing, actions: ListActions): TemplateResult {
  const isAdmin = caller?.role === 'admin';
  const row = (item: ListedTimeline): TemplateResult => html`
    <li class="bar version">
      <span class="grow">
        <p class="clip"><b>${item.name}</b></p>
        <p class="muted clip">v${item.version} · ${lengthOf(item)} · deleted ${timeAgo(item.deletedAt as string)}</p>
      </span>
      <button type="button" aria-label="Restore ${item.name}" ?disabled=${!isAdmin}
        @click=${singleClick(() => actions.restore(item))}>${icon('restore')}Restore</button>
    </li>
  `;
  return html`
    <div class="deleted stack">
      <p class="muted">
        A deleted timeline can be restored, with every version and note, until the server is pruned.
        ${isAdmin ? '' : 'That takes a token with the role admin.'}
      </p>
      <ul>${repeat(items, ({ id }) => id, row)}</ul>
    </div>
  `;
}

function emptyText({ items, query, isDeleted, filter }: Listing): string {
  if (items?.length !== 0) return '';
  if (query) return 'No timeline has that in its name.';
  if (isDeleted) return 'Nothing has been deleted.';
  return filter.status ? 'No timeline here has that status.' : '';
}

export function renderList(listing: Listing, actions: ListActions): TemplateResult {
  const { items, isDeleted, next } = listing;
  const renderItems = isDeleted ? deletedList : grid;
  const navigation = html`
    <nav class="bar" aria-label="Lists">
      <a href="#/" aria-current=${isDeleted ? 'false' : 'page'}>Timelines</a>
      <a href=${DELETED_HASH} aria-current=${isDeleted ? 'page' : 'false'}>Deleted</a>
      ${button('Open the example', actions.openExample, { class: 'quiet' })}
    </nav>
  `;
  return html`
    ${listing.mayEdit ? navigation : ''}
    ${isDeleted ? '' : renderFilters(listing, actions)}
    ${items && renderItems(items, listing, actions)}
    <div class="empty">
      ${emptyText(listing)}
      ${items && next ? button('Show more', () => actions.load(next)) : ''}
      <a href="docs">API reference</a>
    </div>
  `;
}
