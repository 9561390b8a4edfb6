import { html, type TemplateResult } from 'lit';
import type { TimelineSource } from '../../client/api.js';
import { type Link, LinkList } from '../../client/link-list.js';
import { button, checkbox } from '../../ui/controls.js';
import { confirmDialog, dialog } from '../../ui/dialog.js';
import { copyText } from '../../ui/files.js';
import { describeTerms, LinkForm, nameOfLink } from '../../ui/link-form.js';
import type { Editor } from '../context/editor.js';
import { snippetsOf } from './share-snippets.js';

class ShareDialog {
  private readonly links: LinkList;
  private readonly form: LinkForm;
  private isPinned = false;
  /** The snippet that was last asked for. */
  private snippet: { linkId: string; kind: string; text: string; isCopied: boolean } | undefined;

  constructor(
    private readonly editor: Editor,
    source: TimelineSource,
  ) {
    this.links = new LinkList(source, editor.host.update);
    this.form = new LinkForm(source.api, editor.host.update);
    void this.links.refresh();
  }

  show(): void {
    this.editor.open(() => this.render());
  }

  private create(): Promise<void> {
    const { terms } = this.form;
    const version = this.isPinned && terms.role !== 'edit' ? this.editor.baseVersion?.version : undefined;
    return this.links.create({ ...terms, version });
  }

  private askToRevoke(link: Link): void {
    const name = nameOfLink(link);
    const question = {
      title: 'Revoke this link?',
      text: `The link “${name}” will stop working for everyone who has it, and in every page that embeds it.`,
      confirmLabel: 'Revoke the link',
      confirm: (): Promise<void> => this.links.revoke(link.id),
    };
    this.editor.open(() => confirmDialog(question, () => this.show()));
  }

  private async copy(linkId: string, kind: string, text: string, control: HTMLElement): Promise<void> {
    this.snippet = { linkId, kind, text, isCopied: await copyText(text, control) };
    this.editor.host.update();
  }

  private renderSnippets(link: Link): TemplateResult {
    const { session, baseVersion, title } = this.editor;
    const frame = Math.min(Math.floor(session.frame), (baseVersion?.frameCount ?? 1) - 1);
    const shown = this.snippet?.linkId === link.id ? this.snippet : undefined;
    const buttons = snippetsOf(link, title, frame).map(({ kind, label, text }) => {
      const copy = (event: Event): Promise<void> => this.copy(link.id, kind, text, event.currentTarget as HTMLElement);
      return button(label, copy, { pressed: shown?.kind === kind });
    });
    return html`
      <div class="bar">
        <span class="muted">Copy</span>
        ${buttons}
        <span class="good" role="status">${shown?.isCopied ? 'Copied' : ''}</span>
      </div>
      ${shown && html`<textarea readonly rows="3" aria-label="Text to copy" .value=${shown.text}></textarea>`}
    `;
  }

  private renderLink(link: Link): TemplateResult {
    const action = link.isExpired
      ? button('Remove', () => this.links.revoke(link.id), { class: 'quiet' })
      : button('Revoke', () => this.askToRevoke(link), { class: 'quiet' });
    return html`
      <li class="stack link">
        <div class="bar">
          <b class="clip ${link.isExpired ? 'muted' : ''}">${nameOfLink(link)}</b>
          <span class="muted grow clip">${describeTerms(link)}</span>
          ${action}
        </div>
        ${link.isExpired ? html`<p class="danger">This link has expired.</p>` : this.renderSnippets(link)}
      </li>
    `;
  }

  private render(): TemplateResult {
    const { form, links, editor } = this;
    const setPinned = (isPinned: boolean): void => {
      this.isPinned = isPinned;
    };
    const body = html`
      ${form.render()}
      <div class="bar">
        <label class="bar grow">
          ${checkbox('Only this version', this.isPinned, setPinned)}
          Only this version
        </label>
        ${button('Make a link', () => this.create(), { class: 'primary' })}
      </div>
      <p class="muted">
        Whoever has a link, or can read a page that embeds it, has its rights.
        ${editor.dirty ? 'They will not see your edits until you save.' : ''}
      </p>
      <p class="prose danger" role="alert">${links.failure}</p>
      <ul>${links.items.map((link) => this.renderLink(link))}</ul>
    `;
    return dialog('Share with a link', () => editor.open(undefined), body);
  }
}

export function openShareDialog(editor: Editor, source: TimelineSource): void {
  new ShareDialog(editor, source).show();
}
