/** The buttons that approve a version or request changes to it, and what shows if that fails. */
import { html, type TemplateResult } from 'lit';
import { framesToSeconds } from '../../core/math/frame-rate.js';
import type { Decision } from '../../core/review/notes.js';
import { describeFailure, type NewDecision, retryLabel } from '../notes/model/failed-decision.js';
import { nameField } from '../notes/note-forms.js';
import { button } from '../ui/controls.js';
import { dialog } from '../ui/dialog.js';
import { banner } from './banner.js';
import { hasSeenEnough, othersRequests } from './model/decision-checks.js';
import type { ReviewSession } from './review-session.js';

/** A queue marks the element when it has moved on by itself, since a tap may still be meant for the last cutscene. */
function isUnseen({ host, current, furthestFrame }: ReviewSession): boolean {
  if (!host.element.hasAttribute('data-moved-on')) return false;
  const seconds = framesToSeconds(furthestFrame, current.player.rate);
  return !hasSeenEnough(furthestFrame, current.summary.frameCount, seconds);
}

/** Sends a decision, after asking if it would be made unseen or would override someone else's. */
function checkAndSend(session: ReviewSession, decision: NewDecision): void {
  const { decisions, current } = session;
  const { statuses } = session.shots;
  const isApproval = decision.status === 'approved';
  // The header shows a failure, from `decisions.failed`.
  const send = (): void => void decisions.decide(decision).catch(() => undefined);
  const doubts = isUnseen(session) ? ['The queue has moved on to this cutscene, and you have seen little of it.'] : [];
  if (isApproval && decision.shot === undefined) {
    const requests = othersRequests(decisions.all, statuses.isCurrent ? statuses.items : undefined, decision);
    if (requests.length > 0) doubts.push(`Approving overrides the changes requested to ${requests.join(', ')}.`);
  }
  if (doubts.length === 0) {
    send();
    return;
  }
  const action = isApproval ? 'Approve' : 'Request changes to';
  session.ask({
    title: `${action} ${decision.shot ?? current.summary.name}?`,
    text: doubts.join(' '),
    confirmLabel: isApproval ? 'Approve anyway' : 'Request changes anyway',
    confirm: send,
  });
}

/** Records a decision on the version on show or on one of its shots, after asking for a name if none has been used. */
export function decide(session: ReviewSession, status: Decision['status'], shot?: string): void {
  const { notes } = session;
  if (!notes) return;
  const { version } = session.current;
  const close = (): void => session.openDialog(undefined);
  const record = (): void => {
    notes.asksName = false;
    checkAndSend(session, { version, shot, status, author: notes.author });
  };
  const sign = (): void => {
    close();
    record();
  };
  const label = status === 'approved' ? 'Sign and approve' : 'Sign and request changes';
  const renderSigning = (): TemplateResult => {
    const signButton = button(label, sign, { class: 'primary', disabled: notes.author === '' });
    return dialog('Who is deciding?', close, html`${nameField(notes)}${signButton}`);
  };
  if (notes.asksName || notes.author === '') session.openDialog(renderSigning);
  else record();
}

export function renderDecisionButtons(session: ReviewSession): unknown {
  const { notes, decisions, caller, current } = session;
  if (!notes || !caller.mayApprove) return '';
  const decisionButton = (status: Decision['status'], label: string, classes = ''): TemplateResult => {
    const disabled = decisions.isSending || decisions.lastOn(current.version)?.status === status;
    const isOnItsWay = decisions.sending?.status === status && decisions.sending.shot === undefined;
    return button(isOnItsWay ? 'Sending…' : label, () => decide(session, status), { class: classes, disabled });
  };
  return html`
    <span class="bar actions">
      ${decisionButton('changesRequested', 'Request changes')}
      ${decisionButton('approved', 'Approve', 'primary')}
    </span>
  `;
}

/** Says why a caller whose role could decide has no buttons for it. */
function renderRefusal(session: ReviewSession): unknown {
  const { approvalRefusal } = session.caller;
  if (!approvalRefusal || session.isRefusalDismissed) return '';
  const dismiss = button('Dismiss', () => session.set('isRefusalDismissed', true), { icon: 'close' });
  return banner(approvalRefusal, dismiss);
}

/** Put it right under the decision buttons. */
export function renderFailedDecision(session: ReviewSession): unknown {
  const { decisions } = session;
  const { failed, all } = decisions;
  if (!failed) return renderRefusal(session);
  return html`
    <div class="banner bar failed" role="alert">
      <span class="grow">${describeFailure(failed, all)}</span>
      ${button(retryLabel(failed, all), () => decisions.retry(), { disabled: decisions.isSending })}
      ${button('Dismiss', () => decisions.dismissFailure(), { icon: 'close' })}
    </div>
  `;
}
