import { html, type TemplateResult } from 'lit';
import type { Api } from '../client/api.js';
import { type FolderLink, LinkList } from '../client/link-list.js';
import { button } from '../ui/controls.js';
import { confirmDialog, dialog } from '../ui/dialog.js';
import { copyText } from '../ui/files.js';
import { describeTerms, LinkForm, nameOfLink } from '../ui/link-form.js';

/** Makes, shows and revokes the links of one folder. */
export class FolderShareDialog {
  private readonly links: LinkList<FolderLink>;
  private readonly form: LinkForm;
  private copiedId: string | undefined;
  /** The link that the user is being asked about revoking. */
  private revoking: FolderLink | undefined;

  constructor(
    api: Api,
    private readonly folder: string,
    private readonly host: { update(): void; close(): void },
  ) {
    this.links = new LinkList({ api, folder }, host.update);
    this.form = new LinkForm(api, host.update);
    void this.links.refresh();
  }

  render(): TemplateResult {
    const { form, links, folder, revoking } = this;
    if (revoking) return this.renderRevoking(revoking);
    const own = links.items.filter((link) => link.folder === folder);
    const body = html`
      ${form.render()}
      <div class="bar">
        <span class="grow"></span>
        ${button('Make a link', () => links.create(form.terms), { class: 'primary' })}
      </div>
      <p class="muted">
        The link opens on what awaits review. It reaches every timeline in this folder and its subfolders, now or later.
      </p>
      <p class="prose danger" role="alert">${links.failure}</p>
      <ul>${own.map((link) => this.renderLink(link))}</ul>
    `;
    return dialog(`Share ${folder}`, this.host.close, body);
  }

  private renderLink(link: FolderLink): TemplateResult {
    const copy = async ({ currentTarget }: Event): Promise<void> => {
      this.copiedId = (await copyText(link.url, currentTarget as HTMLElement)) ? link.id : undefined;
      this.host.update();
    };
    const address = html`
      <div class="bar">
        <input readonly aria-label="Address of the link" .value=${link.url} />
        ${button(this.copiedId === link.id ? 'Copied' : 'Copy', copy)}
      </div>
    `;
    return html`
      <li class="stack version">
        <div class="bar">
          <b class="clip">${nameOfLink(link)}</b>
          <span class="muted grow clip">${describeTerms(link)}</span>
          ${button('Revoke', () => this.askAbout(link), { class: 'quiet' })}
        </div>
        ${link.isExpired ? '' : address}
      </li>
    `;
  }

  private renderRevoking(link: FolderLink): TemplateResult {
    const question = {
      title: 'Revoke this link?',
      text: `The link “${nameOfLink(link)}” will stop working for everyone who has it.`,
      confirmLabel: 'Revoke the link',
      confirm: (): Promise<void> => this.links.revoke(link.id),
    };
    return confirmDialog(question, () => this.askAbout(undefined));
  }

  private askAbout(link: FolderLink | undefined): void {
    this.revoking = link;
    this.host.update();
  }
}
