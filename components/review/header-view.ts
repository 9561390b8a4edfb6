/** Above the picture: the title, the version, the decision, and a banner about other versions. */
import { html, type TemplateResult } from 'lit';
import { framesToSeconds } from '../../core/math/frame-rate.js';
import { renderDecisionBadge } from '../notes/decision-badge.js';
import { renderAccount } from '../ui/account.js';
import { button, select } from '../ui/controls.js';
import { icon } from '../ui/icons.js';
import { banner } from './banner.js';
import { renderDecisionButtons, renderFailedDecision } from './decision-view.js';
import type { ReviewSession } from './review-session.js';
import { renderShotBanner } from './shots-view.js';

/** For an edit link. The editor replaces the link's own page, and opens in a new tab from any other page. */
function renderEditorLink({ caller, source, current }: ReviewSession): unknown {
  const { base, linkToken } = source.api;
  if (caller.role !== 'edit' || !linkToken) return '';
  const query = new URLSearchParams({ token: linkToken, mode: 'edit', frame: `${current.shown}` });
  const isLinkPage = ['review', 'embed'].some((page) => location.href.startsWith(`${base}/${page}/`));
  return html`
    <a class="button actions" aria-label="Open in the editor" href="${base}/embed/${source.id}?${query}"
      target=${isLinkPage ? '_self' : '_blank'} rel="noreferrer">${icon('edit')}Open in the editor</a>
  `;
}

function renderVersion(session: ReviewSession): TemplateResult {
  const { versions, decisions, current } = session;
  if (versions.items.length === 1) return html`<span class="muted version">v${current.version}</span>`;
  const choices = versions.items
    .toReversed()
    .map(({ version }) => [`${version}`, `v${version}${decisions.isApproved(version) ? ' ✓' : ''}`] as const);
  return select('Version', `${current.version}`, choices, (text) => session.watch(Number(text)));
}

export function renderHeader(session: ReviewSession): TemplateResult {
  const { current } = session;
  const decision = session.decisions.lastOn(current.version);
  return html`
    <div class="top bar" part="toolbar">
      <span class="bar heading">
        <h2 class="clip" dir="auto">${current.summary.name}</h2>
        ${renderVersion(session)}
        ${decision && renderDecisionBadge(decision, current.version)}
      </span>
      ${renderEditorLink(session)}
      ${renderDecisionButtons(session)}
      ${renderAccount(session.source.api, session.caller, session.report)}
    </div>
    ${renderFailedDecision(session)}
  `;
}

export function renderBanner(session: ReviewSession): unknown {
  const { current } = session;
  const { latest } = session.versions;
  if (latest.version > current.version) {
    const watch = button(`Watch v${latest.version}`, () => session.watch(latest.version));
    return banner(`This is version ${current.version}. There is a newer one.`, watch);
  }
  return renderShotBanner(session) ?? renderChangesBanner(session);
}

/** Says how much has changed, and offers to play only that. */
export function renderChangesBanner(session: ReviewSession): unknown {
  const { current, changes, decisions } = session;
  if (changes.base === undefined) return '';
  const since = `since ${decisions.isApproved(changes.base) ? 'approved ' : ''}v${changes.base}`;
  if (changes.failure) {
    const retry = button('Try again', () => changes.reload());
    return banner(`Could not find the changes ${since}.`, retry, 'failed');
  }
  const ranges = changes.difference?.playRanges ?? [];
  if (ranges.length === 0) return '';
  const frames = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
  const play = button('Play only what changed', () => session.togglePlayChanges(), {
    pressed: session.playback.playsChanges,
  });
  return banner(`${framesToSeconds(frames, current.player.rate).toFixed(1)} s changed ${since}`, play, 'changed');
}
