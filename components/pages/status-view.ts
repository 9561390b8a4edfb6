/** How the home page and the queue show the state of a timeline's review. */
import { css, html, type TemplateResult } from 'lit';
import type { ReviewStatus } from '../../core/review/queue.js';
import { STATUS_WORDS } from '../notes/model/decisions.js';
import { icon } from '../ui/icons.js';

export const REVIEW_STATUS_WORDS: Readonly<Record<ReviewStatus, string>> = {
  awaitingReview: 'Awaiting review',
  changesRequested: STATUS_WORDS.changesRequested,
  approved: STATUS_WORDS.approved,
};

const ICONS = { awaitingReview: 'clock', changesRequested: 'warning', approved: 'check' } as const;

export function renderStatus(status: ReviewStatus): TemplateResult {
  return html`<span class="status ${status}">${icon(ICONS[status], 13)}${REVIEW_STATUS_WORDS[status]}</span>`;
}

export function renderOpenNotes(count: number | null): unknown {
  if (!count) return '';
  return html`<span class="status">${icon('note', 13)}${count} open ${count === 1 ? 'note' : 'notes'}</span>`;
}

export const statusStyles = css`
  .status {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    padding: 2px 8px;
    border-radius: 11px;
    font-size: 12px;
    font-weight: 600;
    white-space: nowrap;
    color: var(--text);
    background: var(--control);
  }
  .status.approved {
    color: var(--panel);
    background: var(--good);
  }
  .status.changesRequested {
    color: var(--panel);
    background: var(--danger);
  }
`;
