/** The list of what lint has found in the framing of the version under review. */
import { html, type TemplateResult } from 'lit';
import { type Finding, isFraming } from '../../core/analyze/finding.js';
import type { WaivedFinding } from '../../core/analyze/waivers.js';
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
  const waived = session.framing.waived.filter(isFraming);
  const renderWaived = ({ message, reason }: WaivedFinding): TemplateResult =>
    html`<li class="waived muted">${message} <i>Waived: ${reason}</i></li>`;
  const isPartial = findings.length > MAX_FINDINGS || all.some(({ rule }) => rule === 'incomplete');
  return html`
    <div class="changes stack">
      <ul>${findings.slice(0, MAX_FINDINGS).map(renderFinding)}</ul>
      ${waived.length > 0 ? html`<ul class="stack">${waived.slice(0, MAX_FINDINGS).map(renderWaived)}</ul>` : ''}
      ${isPartial ? html`<p class="muted">There may be more than these.</p>` : ''}
    </div>
  `;
}
