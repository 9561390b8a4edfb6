/** The buttons that approve a version or request changes to it, and what shows if that fails. */
import { html, type TemplateResult } from 'lit';
import type { Decision } from '../../core/review/notes.js';
import { nameField } from '../notes/note-forms.js';
import { button } from '../ui/controls.js';
import { dialog } from '../ui/dialog.js';
import type { ReviewSession } from './review-session.js';

/** Records a decision on the version on show or on one of its shots, after asking for a name if none has been used. */
export function decide(session: ReviewSession, status: Decision['status'], shot?: string): void {
  const { notes } = session;
  if (!notes) return;
  const { version } = session.current;
  const close = (): void => session.openDialog(undefined);
  const record = (): void => {
    notes.asksName = false;
    // The header shows a failure, from `decisions.failed`.
    session.decisions.decide({ version, shot, status, author: notes.author }).catch(() => undefined);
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
    return button(label, () => decide(session, status), { class: classes, disabled });
  };
  return html`
    <span class="bar actions">
      ${decisionButton('changesRequested', 'Request changes')}
      ${decisionButton('approved', 'Approve', 'primary')}
    </span>
  `;
}

/** Put it right under the decision buttons. */
export function renderFailedDecision({ decisions }: ReviewSession): unknown {
  if (!decisions.failed) return '';
  const { decision, refusal } = decisions.failed;
  const subject = decision.status === 'approved' ? 'approval of' : 'request for changes to';
  const target = decision.shot === undefined ? `v${decision.version}` : `${decision.shot} in v${decision.version}`;
  return html`
    <div class="banner bar failed" role="alert">
      <span class="grow">Your ${subject} ${target} was not recorded. ${refusal}</span>
      ${button('Try again', () => decisions.retry())}
      ${button('Dismiss', () => decisions.dismissFailure(), { icon: 'close' })}
    </div>
  `;
}
