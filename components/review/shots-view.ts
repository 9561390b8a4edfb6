/** The list of shots with their statuses, the buttons that decide on one, and the banner that says what is left. */
import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { Decision } from '../../core/review/notes.js';
import { STATUS_WORDS } from '../notes/model/decisions.js';
import { button } from '../ui/controls.js';
import { icon } from '../ui/icons.js';
import { banner } from './banner.js';
import { decide } from './decision-view.js';
import type { ListedShot } from './model/shot-status-loader.js';
import type { ReviewSession } from './review-session.js';

function renderStatus({ status, lastApproved }: ListedShot): TemplateResult {
  if (status === 'approved') return html`<span class="status good">${icon('check')}${STATUS_WORDS[status]}</span>`;
  if (status === 'changesRequested') {
    return html`<span class="status danger">${icon('warning')}${STATUS_WORDS[status]}</span>`;
  }
  if (!lastApproved) return html`<span class="status muted">${icon('clock')}Awaiting review</span>`;
  return html`<span class="status differs">${icon('changes')}Changed since v${lastApproved.version}</span>`;
}

function renderShotButtons(session: ReviewSession): unknown {
  const { caller, decisions, shots } = session;
  const shot = shots.shotOnShow;
  if (!caller.mayApprove || !shot) return '';
  const decisionButton = (status: Decision['status'], label: string, classes = ''): TemplateResult => {
    const disabled = decisions.isSending || !shots.statuses.isCurrent || shot.status === status;
    const isOnItsWay = decisions.sending?.status === status && decisions.sending.shot === shot.id;
    return button(isOnItsWay ? 'Sending…' : label, () => decide(session, status, shot.id), {
      class: classes,
      disabled,
    });
  };
  return html`
    <div class="shot-actions bar" role="group" aria-label="Decide on ${shot.id}">
      <b class="clip grow" dir="auto">${shot.id}</b>
      ${decisionButton('changesRequested', 'Needs changes')}
      ${decisionButton('approved', 'Approve shot', 'primary')}
    </div>
  `;
}

/** Only the list is scrolled. `scrollIntoView` would also move a page that embeds the element. */
function scrollToRow(row: Element | null | undefined): void {
  const panel = row?.closest('[role=tabpanel]');
  if (!row || !panel) return;
  const { top, bottom } = row.getBoundingClientRect();
  const view = panel.getBoundingClientRect();
  const viewTop = view.top + (panel.querySelector('.shot-actions')?.clientHeight ?? 0);
  if (top < viewTop) panel.scrollTop -= viewTop - top;
  else if (bottom > view.bottom) panel.scrollTop += bottom - view.bottom;
}

function revealRow(row: Element | undefined): void {
  queueMicrotask(() => scrollToRow(row));
}

/** The list opens on a shot that is not approved, and that is the one on show if possible. */
function revealUnapproved(list: Element | undefined): void {
  const find = (rows: string): Element | null | undefined => list?.querySelector(`${rows}:not(:has(.good))`);
  requestAnimationFrame(() => scrollToRow(find('[aria-current=true]') ?? find('.shot-row')));
}

export function renderShots(session: ReviewSession): TemplateResult {
  const { shots } = session;
  const { items, failure } = shots.statuses;
  if (failure) {
    const retry = button('Try again', () => shots.statuses.reload());
    return html`<div class="empty danger" role="alert">The shots’ statuses could not be found. ${failure}${retry}</div>`;
  }
  if (items.length === 0) return html`<p class="empty">Comparing the shots…</p>`;
  const { shotOnShow } = shots;
  const rows = items.map(
    (shot) => html`
      <li>
        <button type="button" class="quiet entry shot-row" aria-current=${shot === shotOnShow}
          ${ref(shot === shotOnShow ? revealRow : undefined)}
          @click=${(): void => shots.showShot(shot)}>
          <span class="clip" dir="auto">${shot.id}</span>${renderStatus(shot)}
        </button>
      </li>
    `,
  );
  return html`${renderShotButtons(session)}<ul aria-label="Shots" ${ref(revealUnapproved)}>${rows}</ul>`;
}

function renderReelBanner(session: ReviewSession): TemplateResult {
  const { shots, layout } = session;
  const toggleWipe = (): void => session.set('layout', layout === 'wipe' ? 'side' : 'wipe');
  const actions = html`
    ${button('Wipe', toggleWipe, { pressed: layout === 'wipe' })}
    ${button('Play again', () => shots.playReel())}
    ${button('Close the comparison', () => shots.closeReel(), { icon: 'close' })}
  `;
  return banner('Before and after', actions, 'changed');
}

/** It is undefined if there is nothing to say of the shots. */
export function renderShotBanner(session: ReviewSession): TemplateResult | undefined {
  const { shots, decisions, current, caller } = session;
  const { changedCount } = shots;
  const isAllApproved = shots.statuses.items.length > 0 && shots.unapprovedCount === 0;
  // Once the version has a decision, only a shot that was approved on it afterwards is a reason to ask again.
  const last = decisions.lastOn(current.version);
  const isDecidedSince = ({ version, createdAt }: Decision): boolean =>
    version === current.version && createdAt > (last?.createdAt ?? '');
  const isOpen = !last || (last.status !== 'approved' && decisions.onShots.some(isDecidedSince));
  if (isAllApproved && isOpen && caller.mayApprove) {
    const disabled = decisions.isSending || !shots.statuses.isCurrent;
    const approve = (): void => decide(session, 'approved');
    return banner(
      'Every shot is approved.',
      button(`Approve v${current.version}`, approve, { class: 'primary', disabled }),
    );
  }
  if (shots.reel) return renderReelBanner(session);
  if (changedCount === 0) return undefined;
  const text =
    changedCount === 1 ? '1 shot has changed since approval' : `${changedCount} shots have changed since approval`;
  return banner(
    text,
    button('Before and after', () => shots.playReel()),
    'changed',
  );
}
