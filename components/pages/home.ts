/** The page at `/`: every timeline, and the editor for one of them. */

import { html, LitElement, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { Api, ApiError, needsSignIn } from '../client/api.js';
import { messageOf } from '../client/error-message.js';
import { recall, remember } from '../client/storage.js';
import { renderAccount } from '../ui/account.js';
import { button, inputOf } from '../ui/controls.js';
import { confirmDialog } from '../ui/dialog.js';
import { droppedFiles, hasFiles } from '../ui/dropped-files.js';
import { chooseFiles } from '../ui/files.js';
import { icon } from '../ui/icons.js';
import type { Notice } from '../ui/notice.js';
import { NoticeState } from '../ui/notice-state.js';
import { StrayClickGuard } from '../ui/single-click.js';
import { theme } from '../ui/theme.js';
import { FolderShareDialog } from './folder-share-dialog.js';
import { frameStyles } from './frame-styles.js';
import { homeStyles } from './home-styles.js';
import { type ListFilter, putFilterInAddress } from './list-filter.js';
import { DELETED_HASH, type ListActions, renderList } from './list-view.js';
import { type ListedTimeline, Listing } from './listing.js';
import { MoveDialog } from './move-dialog.js';
import { createBlankTimeline, FileUpload, newTimelineId } from './new-timeline.js';
import { ScrollKeeper } from './scroll-keeper.js';
import { statusStyles } from './status-view.js';
import { ensureExample, moveTimeline, timelinePath } from './timeline-requests.js';
import { renderTokenPrompt } from './token-prompt.js';
import { Trash } from './trash.js';
import { VersionsDialog } from './versions.js';

const NOTICE_MS = 10_000;
const REFRESH_MS = 30_000;
const SERVER = new URL('.', location.href).href.slice(0, -1);

const storedToken = (): string | undefined => recall<string | undefined>('token', undefined);
const openId = (): string | undefined => /^#\/([\w.-]+)$/.exec(location.hash)?.[1];

function openTimeline(id: string): void {
  location.hash = `#/${id}`;
}

class Home extends LitElement {
  static override styles = [theme, statusStyles, frameStyles, homeStyles];

  private listing = new Listing(new Api(SERVER, storedToken()));
  /** Why the server wants another credential, if it does. */
  private refusal: ApiError | undefined;
  private readonly notices = new NoticeState(NOTICE_MS, () => this.requestUpdate());
  private dialog: (() => unknown) | undefined;
  private upload: FileUpload | undefined;
  private isDropping = false;
  private readonly clickGuard = new StrayClickGuard();
  private readonly listScroll = new ScrollKeeper();
  private readonly dialogHost = {
    update: (): void => this.requestUpdate(),
    close: (): void => this.openDialog(undefined),
  };
  /** It rises when the open timeline must be read again. */
  private revision = 0;
  /** New keeps this id until the view changes, so that another try after a lost answer makes no second timeline. */
  private blankId = newTimelineId();
  private readonly trash = new Trash({
    listing: (): Listing => this.listing,
    attempt: (work, retry): Promise<void> => this.attempt(work, retry),
    notify: (notice): void => this.notify(notice),
    reload: (): Promise<void> => this.load(),
    open: openTimeline,
  });
  private readonly actions: ListActions = {
    upload: () => chooseFiles((files) => this.startUpload(Promise.resolve(files))),
    openExample: () => this.attempt(async () => openTimeline(await ensureExample(this.api))),
    askToDelete: (item) =>
      this.openDialog(() => confirmDialog(this.trash.questionFor(item), () => this.openDialog(undefined))),
    restore: (item) => this.trash.restore(item),
    load: (cursor) => this.load(cursor),
    filter: (change) => this.filter(change),
    askToMove: (item) => this.askToMove(item),
    shareFolder: (folder) => {
      const sharing = new FolderShareDialog(this.api, folder, this.dialogHost);
      this.openDialog(() => sharing.render());
    },
  };

  private get api(): Api {
    return this.listing.api;
  }

  private get needsToken(): boolean {
    return this.refusal !== undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    window.addEventListener('hashchange', () => this.leaveView());
    // Signing out in one tab signs out of them all.
    window.addEventListener('storage', () => {
      if (this.listing.caller && this.api.token && !storedToken()) this.signOut();
    });
    document.addEventListener('visibilitychange', () => this.refresh());
    setInterval(() => this.refresh(), REFRESH_MS);
    void this.load();
  }

  protected override render(): TemplateResult {
    const isEditing = !this.needsToken && (openId() !== undefined || this.upload !== undefined);
    const hasDialog = this.dialog !== undefined;
    const cancelUpload = (): void => {
      if (this.upload) this.leaveView();
    };
    return html`
      <div class="frame ${isEditing ? 'open' : ''} ${this.isDropping ? 'dropping' : ''}"
        @click=${this.clickGuard} @dragover=${this.onDrag} @dragleave=${this.onDrag} @drop=${this.onDrag}>
        <header class="bar" ?inert=${hasDialog}>
          <a class="brand bar" href="#/" @click=${cancelUpload}>
            ${icon(isEditing ? 'back' : 'render', 18)}
            <h1>Playblast</h1>
          </a>
          <span class="grow"></span>
          ${this.renderTools()}
          ${this.refusal || isEditing ? '' : renderAccount(this.api, this.listing.caller, this.showError)}
        </header>
        <main class="grow" ?inert=${hasDialog}>${this.renderMain()}</main>
        ${this.dialog?.()}
        ${this.notices.render()}
      </div>
    `;
  }

  protected override willUpdate(): void {
    this.listScroll.save(this.renderRoot.querySelector('main'));
  }

  protected override updated(): void {
    const main = this.renderRoot.querySelector('main');
    this.listScroll.restore(main, Boolean(main?.querySelector('.grid')));
  }

  private renderTools(): unknown {
    const id = openId();
    if (this.needsToken || this.upload) return '';
    if (id) return button('Versions', () => this.openVersions(id), { icon: 'history', text: true, class: 'quiet' });
    const search = (event: Event): void => {
      this.listing.query = inputOf(event).value;
      void this.load();
    };
    const editingTools = [
      button('Upload', this.actions.upload, { icon: 'upload', text: true }),
      button('New', () => this.createBlank(), { icon: 'plus', text: true, class: 'primary' }),
    ];
    return html`
      <label class="search bar">
        ${icon('search')}
        <input type="search" aria-label="Search timelines" placeholder="Search" .value=${this.listing.query}
          @input=${search} />
      </label>
      ${this.listing.mayEdit ? editingTools : ''}
      ${this.api.token ? button('Sign out', () => this.signOut(), { icon: 'signOut', text: true, class: 'quiet' }) : ''}
    `;
  }

  private renderMain(): unknown {
    const { api, listing, upload } = this;
    const id = openId();
    if (this.refusal) {
      return renderTokenPrompt({
        api,
        refusal: this.refusal,
        hasSignIn: this.hasAttribute('sign-in'),
        useToken: (token): void => this.useToken(token),
        onError: this.showError,
      });
    }
    if (!listing.caller) return '';
    if (upload) return keyed(upload, upload.render());
    if (!id) return renderList(listing, this.actions);
    const takeFocus = ({ target }: Event): void => (target as HTMLElement).focus();
    const editor = html`
      <timeline-editor theme="auto" src=${api.base + timelinePath(id)} token=${api.token ?? ''}
        keymap=${recall('keymap', 'maya')} @load=${takeFocus}
        @keymap-change=${({ detail }: CustomEvent): void => remember('keymap', detail.keymap)}></timeline-editor>
    `;
    return keyed(`${id} ${this.revision}`, editor);
  }

  private notify(notice: Notice | undefined): void {
    this.notices.show(notice);
  }

  private openDialog(dialog: (() => unknown) | undefined): void {
    this.dialog = dialog;
    this.requestUpdate();
  }

  /** Shows why `work` failed, if it does. Nothing is shown of work that a sign-out has overtaken. */
  private async attempt(work: () => Promise<unknown>, retry?: () => unknown): Promise<void> {
    const { listing } = this;
    try {
      await work();
    } catch (error) {
      if (listing !== this.listing || (error as Error).name === 'AbortError') return;
      const status = error instanceof ApiError ? error.status : undefined;
      // An open editor outlasts its session, so that its edits are not lost.
      const keepsEditor = needsSignIn(error) && listing.caller !== undefined && openId() !== undefined;
      const isRefused = status === 401 || (status === 403 && !listing.caller);
      if (isRefused && !keepsEditor) this.refusal = error as ApiError;
      else this.notify({ text: messageOf(error), isError: true, action: retry && ['Try again', retry] });
    }
    this.requestUpdate();
  }

  private load(cursor: string | null = null): Promise<void> {
    const { listing } = this;
    const work = async (): Promise<void> => {
      const isFirst = !listing.caller;
      await listing.load(location.hash === DELETED_HASH, cursor);
      this.refusal = undefined;
      if (isFirst) remember('token', listing.api.token);
    };
    return this.attempt(work, () => this.load(cursor));
  }

  /** Shows what others have done since the list was read, if the list is in sight. */
  private async refresh(): Promise<void> {
    if (document.hidden || this.needsToken || this.upload || openId()) return;
    await this.listing.refresh();
    this.requestUpdate();
  }

  private filter(change: Partial<ListFilter>): Promise<void> {
    this.listing.filter = { ...this.listing.filter, ...change };
    putFilterInAddress(this.listing.filter);
    this.requestUpdate();
    return this.load();
  }

  private askToMove(item: ListedTimeline): void {
    const moved = (folder: string): void => {
      this.openDialog(undefined);
      this.notify({ text: `Moved ${item.name} to ${folder || 'the top level'}.` });
      void this.load();
    };
    const moving = new MoveDialog(this.listing, item, { ...this.dialogHost, moved });
    this.openDialog(() => moving.render());
  }

  /** A new timeline goes into the folder that is on show. */
  private async openCreated(id: string): Promise<void> {
    const { folder } = this.listing.filter;
    if (folder) await moveTimeline(this.api, id, folder);
    openTimeline(id);
  }

  /** Closes whatever belongs to the view that was on show, and reads the list for the address. */
  private leaveView(): void {
    this.upload?.dispose();
    this.upload = undefined;
    this.dialog = undefined;
    this.blankId = newTimelineId();
    putFilterInAddress(this.listing.filter);
    this.notify(undefined);
    void this.load();
  }

  private useToken(token: string | undefined): void {
    this.listing.dispose();
    this.listing = new Listing(new Api(SERVER, token));
    this.leaveView();
  }

  private signOut(): void {
    remember('token', undefined);
    history.replaceState(null, '', '#/');
    this.useToken(undefined);
  }

  private createBlank(): Promise<void> {
    return this.attempt(async () => {
      const id = this.blankId;
      await createBlankTimeline(this.api, id);
      await this.openCreated(id);
    });
  }

  private startUpload(files: Promise<readonly File[]>): void {
    this.upload = new FileUpload(this.api, files, {
      limits: JSON.parse(this.getAttribute('limits') as string),
      created: (id): void => {
        const open = (): Promise<void> => this.attempt(() => this.openCreated(id), open);
        void open();
      },
      cancelled: (): void => this.leaveView(),
      failed: (error): void => {
        this.leaveView();
        this.notices.showError(error);
      },
    });
    this.notify(undefined);
  }

  private async openVersions(id: string): Promise<void> {
    const editor = this.renderRoot.querySelector('timeline-editor');
    if (!editor) return;
    const versions = new VersionsDialog(this.api, id, editor, {
      ...this.dialogHost,
      restored: (version): void => {
        if (!editor.isConnected) return;
        this.revision++;
        this.openDialog(undefined);
        this.notify({ text: `Restored version ${version}.` });
      },
    });
    await this.attempt(async () => {
      await versions.load();
      if (editor.isConnected) this.openDialog(() => versions.render());
    });
  }

  private readonly showError = (error: unknown): void => this.notices.showError(error);

  private readonly onDrag = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const takesFiles = this.listing.mayEdit && !(this.needsToken || this.upload || this.dialog || openId());
    this.isDropping = takesFiles && event.type === 'dragover';
    if (takesFiles && event.type === 'drop') this.startUpload(droppedFiles(event.dataTransfer as DataTransfer));
    this.requestUpdate();
  };
}

customElements.define('playblast-home', Home);
