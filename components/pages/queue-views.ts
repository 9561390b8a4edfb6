/** The parts of a queue's page that lie around the element: its bar, its list, its ending and its question. */
import { html, type TemplateResult } from 'lit';
import { REVIEW_STATUSES } from '../../core/review/queue.js';
import type { Decisions } from '../notes/model/decisions.js';
import { describeFailure, retryLabel } from '../notes/model/failed-decision.js';
import { button } from '../ui/controls.js';
import { dialog } from '../ui/dialog.js';
import { icon } from '../ui/icons.js';
import { singleClick } from '../ui/single-click.js';
import type { QueueItem } from './queue-model.js';
import type { QueueSession } from './queue-session.js';
import { REVIEW_STATUS_WORDS, renderOpenNotes, renderStatus } from './status-view.js';

type Open = (item: QueueItem) => void;

export function renderBar(session: QueueSession, openList: () => void): TemplateResult {
  const { queue, shown } = session;
  const { entries } = queue;
  const position = entries.findIndex(({ id }) => id === shown?.id) + 1;
  const previous = queue.before(shown?.id);
  const step = ({ id, status }: QueueItem): TemplateResult =>
    html`<i class="${status} ${id === shown?.id ? 'shown' : ''}"></i>`;
  return html`
    <div class="bar">
      ${button('Previous cutscene', () => session.goTo(previous), { icon: 'back', disabled: !previous })}
      <button type="button" class="quiet place" title="Show the queue" aria-haspopup="dialog" @click=${singleClick(openList)}>
        ${icon('folder')}
        <b class="clip" dir="auto">${queue.folder}</b>
        <span class="position">${position > 0 ? `${position} of ${entries.length}` : ''}</span>
        ${icon('down')}
      </button>
      ${button('Next cutscene', () => session.goToNext(), { icon: 'on', disabled: !shown })}
    </div>
    <div class="steps" aria-hidden="true">${entries.map(step)}</div>
  `;
}

function renderRows(session: QueueSession, title: string, items: readonly QueueItem[], open: Open): unknown {
  if (items.length === 0) return '';
  const row = (item: QueueItem): TemplateResult => html`
    <li>
      <button type="button" class="row" aria-current=${item.id === session.shown?.id}
        @click=${singleClick(() => open(item))}>
        <span class="grow">
          <b class="clip" dir="auto">${item.name}</b>
          <span class="muted clip">v${item.version} · ${item.folder}</span>
        </span>
        <span class="marks">
          ${renderStatus(item.status)}
          ${session.notes.hasUnsent(item.id) ? html`<span class="status danger">Unsent note</span>` : renderOpenNotes(item.openNotes)}
        </span>
      </button>
    </li>
  `;
  return html`<h3>${title}</h3><ul>${items.map(row)}</ul>`;
}

function renderLists(session: QueueSession, open: Open): TemplateResult {
  const { entries, others } = session.queue;
  return html`
    ${renderRows(session, 'In this queue', entries, open)}
    ${renderRows(session, 'Decided earlier', others, open)}
  `;
}

export function renderListDialog(session: QueueSession, close: () => void): TemplateResult {
  const open = (item: QueueItem): void => {
    close();
    if (item.id !== session.shown?.id) session.goTo(item);
  };
  return dialog(session.queue.folder ?? '', close, renderLists(session, open));
}

function endingTitle({ queue }: QueueSession): string {
  if (queue.entries.length === 0) return 'Nothing awaits review';
  return queue.awaiting.length === 0 ? 'The queue is clear' : 'That was the last one';
}

export function renderEnding(session: QueueSession): TemplateResult {
  const { entries, awaiting, others } = session.queue;
  const counts = REVIEW_STATUSES.toReversed().flatMap((status) => {
    const { length } = entries.filter((item) => item.status === status);
    return length > 0 ? [`${REVIEW_STATUS_WORDS[status]}: ${length}`] : [];
  });
  const hasUnsent = [...entries, ...others].some(({ id }) => session.notes.hasUnsent(id));
  const resume = button('Watch what awaits review', () => session.goTo(awaiting[0]), { class: 'primary' });
  return html`
    <div class="ending stack">
      <div class="empty" role="status">
        ${awaiting.length === 0 ? html`<span class="good">${icon('check', 44)}</span>` : ''}
        <h2>${endingTitle(session)}</h2>
        <p>${counts.join(' · ') || 'New versions will show up here.'}</p>
        ${hasUnsent ? html`<p class="danger">A note has not been sent yet. It is marked below.</p>` : ''}
        ${awaiting.length > 0 ? resume : ''}
      </div>
      ${renderLists(session, (item) => session.goTo(item))}
    </div>
  `;
}

/** Shown when the reviewer would leave a decision that is not recorded. The move goes ahead once it is. */
export function renderDecisionDialog(session: QueueSession, decisions: Decisions): TemplateResult {
  const { all } = decisions;
  const failed = decisions.isSending ? undefined : decisions.failed;
  const usualLabel = 'Send it again and go on';
  const label = failed ? retryLabel(failed, all, usualLabel) : usualLabel;
  const stay = (): void => session.settleMove('stay');
  const text = failed ? describeFailure(failed, all) : 'The queue goes on as soon as it is recorded.';
  const body = html`
    <p class="prose" role="status">${text}</p>
    ${button(label, () => decisions.retry(), { class: 'primary', disabled: !failed })}
    ${button('Discard it and go on', () => decisions.dismissFailure(), { disabled: !failed })}
    ${button('Stay here', stay)}
  `;
  return dialog(failed ? 'Your decision is not confirmed' : 'Sending your decision…', stay, body);
}

/** The failed decisions on cutscenes that are no longer open. */
export function renderLeftBehind(session: QueueSession): unknown {
  return session.decisions.leftBehind.map(({ name, decisions }) => {
    const { failed, all } = decisions;
    if (!failed) return '';
    return html`
      <div class="bar" role="alert">
        <span class="grow danger">${name}: ${describeFailure(failed, all)}</span>
        ${button(retryLabel(failed, all), () => decisions.retry())}
        ${button('Dismiss', () => decisions.dismissFailure(), { icon: 'close' })}
      </div>
    `;
  });
}

/** Shown when the reviewer would leave a note that they are writing. A note with no name cannot be sent from here. */
export function renderUnsentDialog(session: QueueSession, timelineId: string): TemplateResult {
  const { draft, author } = session.notes.of(timelineId);
  const stay = (): void => session.settleMove('stay');
  const body = html`
    <p class="prose" dir="auto">${draft.note?.text || 'It has a drawing or an angle, and no text.'}</p>
    ${author ? button('Send it and go on', () => session.settleMove('send'), { class: 'primary' }) : ''}
    ${button('Keep it as a draft', () => session.settleMove('keep'))}
    ${button('Stay here', stay)}
  `;
  return dialog('Your note has not been sent', stay, body);
}
