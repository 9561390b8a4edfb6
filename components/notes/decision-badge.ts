import { html, type TemplateResult } from 'lit';
import type { Decision } from '../../core/review/notes.js';
import { describeOrigin } from '../../core/review/origin.js';
import { icon } from '../ui/icons.js';
import { STATUS_WORDS } from './model/decisions.js';
import { renderOrigin } from './origin-view.js';

/** A decision and who made it. It names its version unless that is `shownVersion`. */
export function renderDecisionBadge({ status, author, by, version }: Decision, shownVersion: number): TemplateResult {
  const isApproved = status === 'approved';
  const words = version === shownVersion ? STATUS_WORDS[status] : `v${version}: ${STATUS_WORDS[status]}`;
  const origin = by ? ` (${describeOrigin(by)})` : '';
  return html`
    <span class="verdict bar ${isApproved ? 'good' : 'danger'}" title="${words} by ${author}${origin}">
      ${icon(isApproved ? 'check' : 'warning')}
      <span class="clip">${words} by <bdi>${author}</bdi></span>
      ${renderOrigin(by)}
    </span>
  `;
}
