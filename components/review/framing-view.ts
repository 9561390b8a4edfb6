/** The list of what lint has found in the framing of the version under review. */
import { html, type TemplateResult } from 'lit';
import type { Finding } from '../../core/analyze/finding.js';
import { icon } from '../ui/icons.js';
import type { ReviewSession } from './review-session.js';

const MAX_FINDINGS = 100;

export function renderFraming(session: ReviewSession): TemplateResult {
  const { findings, all } = session.framing;
  const renderFinding = (finding: Finding): TemplateResult => html`
    <li>
      <button type="button" class="entry fault" aria-current=${finding === session.chosenFinding}
        @click=${(): void => session.showFinding(finding)}><span>${finding.message}</span>${icon('on')}</button>
    </li>
  `;
  const isPartial = findings.length > MAX_FINDINGS || all.some(({ rule }) => rule === 'incomplete');
  return html`
    <div class="changes stack">
      <ul>${findings.slice(0, MAX_FINDINGS).map(renderFinding)}</ul>
      ${isPartial ? html`<p class="muted">There may be more than these.</p>` : ''}
    </div>
  `;
}
