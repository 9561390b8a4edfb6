import { html, type TemplateResult } from 'lit';
import type { Finding } from '../../../core/analyze/finding.js';
import { describeWaiver, waiverFor } from '../../../core/analyze/waivers.js';
import { button } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import type { Editor } from '../context/editor.js';
import { waive } from '../model/waivers.js';

/** Asks why a finding is acceptable. */
export function waiveDialog(editor: Editor, finding: Finding): TemplateResult {
  const { session } = editor;
  const close = (): void => editor.open(undefined);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const reason = new FormData(event.currentTarget as HTMLFormElement).get('reason') as string;
    session.apply(waive(session.document, finding, reason));
    close();
  };
  const body = html`
    <form class="stack" @submit=${submit}>
      <p class="prose">${finding.message}</p>
      <input name="reason" aria-label="Reason" placeholder="Why is this acceptable?" data-first required
        pattern=".*\\S.*" maxlength="1024" autocomplete="off" />
      <p class="muted">This waives every ${describeWaiver(waiverFor(session.document, finding, ''))}.</p>
      <div class="bar">
        <span class="grow"></span>
        ${button('Cancel', close)}
        <button type="submit" class="primary">Waive</button>
      </div>
    </form>
  `;
  return dialog('Waive this finding', close, body, { staysOpen: true });
}
