/** The page of a folder's link. It shows what awaits review in one element, one cutscene after another. */

import { html, LitElement, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import { Api } from '../client/api.js';
import { loadErrorView } from '../element/load-error-view.js';
import type { TimelineEditor } from '../element/timeline-editor.js';
import { watchDecisions } from '../review/decision-reports.js';
import { StrayClickGuard } from '../ui/single-click.js';
import { theme } from '../ui/theme.js';
import { frameStyles } from './frame-styles.js';
import { QueueSession, type Shown } from './queue-session.js';
import { queueStyles } from './queue-styles.js';
import {
  renderBar,
  renderDecisionDialog,
  renderEnding,
  renderLeftBehind,
  renderListDialog,
  renderUnsentDialog,
} from './queue-views.js';
import { statusStyles } from './status-view.js';
import { timelinePath, timelineSource } from './timeline-requests.js';

const SERVER = new URL('.', location.href).href.slice(0, -1);
/** The timeline on show is followed as it changes. The rest of the folder is read this often. */
const REFRESH_MS = 30_000;
const RECOVER_MS = 5000;

const editorOf = ({ currentTarget }: Event): TimelineEditor => currentTarget as TimelineEditor;

class QueuePage extends LitElement {
  static override styles = [theme, statusStyles, frameStyles, queueStyles];

  private readonly api = new Api(SERVER, this.getAttribute('token') ?? '');
  private readonly session = new QueueSession(this.api, location.hash.slice(1), () => this.requestUpdate());
  private readonly clickGuard = new StrayClickGuard();
  private isListOpen = false;
  private passphraseField: HTMLElement | null = null;
  /** Whether the element was playing at its last change of frame. It has stopped by the time that it shows its last. */
  private wasPlaying = false;

  override connectedCallback(): void {
    super.connectedCallback();
    const refreshInSight = (): void => {
      if (!document.hidden && !this.session.failure) void this.session.refresh();
    };
    document.addEventListener('visibilitychange', refreshInSight);
    window.setInterval(refreshInSight, REFRESH_MS);
    const recover = (): void => void this.session.recover();
    window.addEventListener('online', recover);
    window.setInterval(recover, RECOVER_MS);
    window.addEventListener('beforeunload', (event) => {
      if (!this.session.decisions.isEmpty) event.preventDefault();
    });
    void this.session.refresh();
  }

  protected override render(): TemplateResult {
    const { session } = this;
    const isOpen = session.queue.caller !== undefined && !session.failure;
    const dialog = isOpen ? this.renderDialog() : undefined;
    return html`
      <div class="frame" @click=${this.clickGuard}>
        <nav aria-label="Queue" ?inert=${dialog !== undefined} ?hidden=${!isOpen}>
          ${renderBar(session, () => this.setListOpen(true))}
          ${renderLeftBehind(session)}
        </nav>
        <main class="grow" ?inert=${dialog !== undefined}>${this.renderMain()}</main>
        ${dialog}
      </div>
    `;
  }

  /** The address names the cutscene on show, so that a reload comes back to it. */
  protected override updated(): void {
    const { shown, queue } = this.session;
    const hash = shown ? `#${shown.id}` : '';
    if (queue.caller && hash !== location.hash) history.replaceState(null, '', `${location.search}${hash}`);
    const field = this.renderRoot.querySelector<HTMLElement>('input[type=password]');
    if (field !== this.passphraseField) field?.focus();
    this.passphraseField = field;
  }

  private renderDialog(): TemplateResult | undefined {
    const { session } = this;
    const { unsettled } = session.decisions;
    if (session.heldMove && unsettled) return renderDecisionDialog(session, unsettled);
    if (session.heldMove && session.shown) return renderUnsentDialog(session, session.shown.id);
    return this.isListOpen ? renderListDialog(session, () => this.setListOpen(false)) : undefined;
  }

  private renderMain(): TemplateResult {
    const { session, api } = this;
    const { failure, queue, shown } = session;
    const retry = (unlockedToken?: string): void => {
      api.token = unlockedToken ?? api.token;
      void session.refresh();
    };
    if (failure) return loadErrorView(failure.error, timelineSource(api, shown?.id ?? ''), retry);
    if (!queue.caller) return html`<div class="empty" role="status">Loading…</div>`;
    if (!shown) return renderEnding(session);
    if (queue.find(shown.id)) return html`${keyed(session.attempt, this.renderElement(shown))}`;
    return html`
      <div class="empty" role="alert">
        <h2>This cutscene is no longer in the folder</h2>
        <button type="button" class="primary" @click=${(): void => session.goToNext()}>Go on</button>
      </div>
    `;
  }

  /** The version is named, since the element would otherwise open an older one while the latest is being rendered. */
  private renderElement({ id, version }: Shown): TemplateResult {
    const { session, api } = this;
    const follow = ({ detail }: CustomEvent): void => {
      void session.followPresenter({ id: detail.timelineId, version: detail.version });
    };
    const setDailiesRole = ({ detail }: CustomEvent): void => {
      session.dailiesRole = detail.role;
    };
    return html`
      <timeline-editor mode="review" theme=${this.getAttribute('theme') ?? 'dark'} token=${api.token ?? ''}
        src="${api.base}${timelinePath(id)}?version=${version}" ?data-moved-on=${session.hasMovedOn}
        ${ref(this.onElement)} @load=${this.onLoad} @frame-change=${this.onFrameChange}
        @error=${({ detail }: CustomEvent): void => session.failedToOpen(detail.error)}
        @dailies-change=${setDailiesRole} @timeline-request=${follow}></timeline-editor>
    `;
  }

  private readonly onElement = (element: Element | undefined): void => {
    if (element) watchDecisions(element, (report) => this.session.receiveDecisions(report));
  };

  /** On a slow line, someone may be writing a note before the picture comes. */
  private readonly onLoad = (event: Event): void => {
    const { session } = this;
    const editor = editorOf(event);
    const isWriting = session.shown !== undefined && session.notes.hasUnsent(session.shown.id);
    if (!editor.matches(':focus-within')) editor.focus();
    // A slow phone can go from the first frame of a short cutscene straight to its last.
    this.wasPlaying = session.dailiesRole === 'none' && !isWriting && !this.isListOpen;
    if (this.wasPlaying) editor.play();
    session.opened();
    session.prepareNext();
  };

  private readonly onFrameChange = (event: Event): void => {
    const { session } = this;
    const { frame, playing } = editorOf(event);
    const item = session.shown && session.queue.find(session.shown.id);
    const isAtEnd = item !== undefined && frame >= item.frameCount - 1;
    if (isAtEnd && (playing || this.wasPlaying)) session.playedToEnd();
    if (!isAtEnd) session.leftEnd();
    this.wasPlaying = playing;
  };

  private setListOpen(isOpen: boolean): void {
    this.isListOpen = isOpen;
    if (isOpen) this.renderRoot.querySelector('timeline-editor')?.pause();
    this.requestUpdate();
  }
}

customElements.define('playblast-queue', QueuePage);
