import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import type { TimelineDocument } from '../../core/document/types.js';
import { type Source, sourceOf } from '../client/api.js';
import type { ElementHost, KeymapName, Mode, ModeView } from '../ui/mode-view.js';
import { StrayClickGuard } from '../ui/single-click.js';
import { theme } from '../ui/theme.js';
import {
  fillsTab,
  focusOnPress,
  isInField,
  isShortcutInField,
  isTypingIn,
  pressesControl,
  releaseFocus,
  watchFields,
} from './focus.js';
import { loadErrorView } from './load-error-view.js';
import { loadView } from './load-view.js';

/** A page that is only moving the element puts it back sooner than this. */
const DISPOSE_DELAY_MS = 1000;

/**
 * Shows, edits or reviews a timeline.
 *
 * @tag timeline-editor
 * @fires load - The timeline has been drawn for the first time.
 * @fires change - An edit, an undo, a redo or someone else's save has changed `document`.
 * @fires frame-change - `detail.frame` is the new frame.
 * @fires timeline-event - Playing has crossed an event: `detail` has its `frame`, `name`, `payload` and `sequenceId`.
 * @fires save - `detail.document` has been saved, as `detail.version` if it is on a server.
 * @fires keymap-change - The user has chosen `detail.keymap` in the list of keys.
 * @fires version-change - The reviewer has chosen to watch `detail.version`.
 * @fires dailies-change - The reviewer's `detail.role` in dailies is now `presenting`, `following` or `none`.
 * @fires timeline-request - The presenter whom the reviewer follows is on `detail.timelineId`, at `detail.version`. Set `src` to show it.
 * @fires error - Opening or saving failed. `detail.error` says why.
 * @csspart toolbar
 * @csspart viewport
 * @csspart outliner
 * @csspart inspector
 * @csspart shots
 * @csspart timeline
 * @csspart player
 * @csspart notes
 * @csspart dialog
 * @csspart notice
 * @cssprop --playblast-background
 * @cssprop --playblast-panel
 * @cssprop --playblast-control
 * @cssprop --playblast-line
 * @cssprop --playblast-text
 * @cssprop --playblast-muted
 * @cssprop --playblast-accent
 * @cssprop --playblast-selected
 * @cssprop --playblast-font
 */
export class TimelineEditor extends LitElement {
  static override styles = theme;
  static override properties = {
    src: {},
    token: {},
    mode: {},
    keymap: {},
    theme: { reflect: true },
    frame: { type: Number, noAccessor: true },
  };
  /** @internal */
  static staticUrl = '';

  /** A timeline's URL, a link, or the URL of any timeline file. */
  declare src: string | undefined;
  /** Sent to the timeline's server, and never with a plain file. */
  declare token: string | undefined;
  declare mode: Mode;
  declare keymap: KeymapName;
  declare theme: 'dark' | 'light' | 'auto' | undefined;

  #view: ModeView | undefined;
  #failure: { readonly error: unknown } | undefined;
  #source: Source | undefined;
  /** Settles when the latest attempt to open the source has ended. */
  #opening: Promise<void> | undefined;
  #openedAs = '';
  /** What the page has set while no view was loaded. */
  #wanted: { document?: TimelineDocument; frame?: number; playing?: boolean } = {};
  /** What the view held when it was disposed, while the element is out of its page. */
  #retained: { readonly document: TimelineDocument | undefined; readonly dirty: boolean } | undefined;
  #disposeTimer = 0;
  /** The token that the link's passphrase was exchanged for. */
  #unlockedToken: string | undefined;
  #isVisible = false;
  readonly #clickGuard = new StrayClickGuard();
  readonly #watcher = new IntersectionObserver((entries) =>
    this.#setVisible(entries[entries.length - 1].isIntersecting),
  );

  constructor() {
    super();
    this.mode = 'edit';
    this.keymap = 'maya';
    this.addEventListener('keydown', (event) => this.#onKeydown(event));
    for (const type of ['keyup', 'keypress']) this.addEventListener(type, (event) => event.stopPropagation());
    focusOnPress(this);
  }

  /** The timeline. It is immutable: set another to replace it, which also clears undo. */
  get document(): TimelineDocument | undefined {
    return this.#view?.document ?? this.#wanted.document ?? this.#retained?.document;
  }

  set document(document: TimelineDocument | undefined) {
    if (!document || document === this.document) return;
    if (this.#view?.document) this.#view.document = document;
    else this.#wanted.document = document;
    if (this.#failure) this.#opening = this.#open();
  }

  /** The root frame on show. */
  get frame(): number {
    return this.#view?.frame ?? this.#wanted.frame ?? 0;
  }

  set frame(frame: number) {
    if (!Number.isFinite(frame)) return;
    if (this.#view) this.#view.frame = frame;
    else this.#wanted.frame = frame;
  }

  get playing(): boolean {
    return this.#view?.playing ?? this.#wanted.playing ?? false;
  }

  set playing(isPlaying: boolean) {
    if (!this.#view) this.#wanted.playing = isPlaying;
    else if (isPlaying) this.#view.play();
    else this.#view.pause();
  }

  /** Whether there are edits that have not been saved. */
  get dirty(): boolean {
    return this.#view?.dirty ?? this.#retained?.dirty ?? false;
  }

  /** The sequence id of the instance whose tracks are shown: 0 for the root. */
  get focusedSequenceId(): number {
    return this.#view?.focusedSequenceId ?? 0;
  }

  set focusedSequenceId(id: number) {
    if (this.#view?.document) this.#view.focusedSequenceId = id;
  }

  play(): void {
    this.playing = true;
  }

  pause(): void {
    this.playing = false;
  }

  undo(): void {
    this.#view?.undo?.();
  }

  redo(): void {
    this.#view?.redo?.();
  }

  /** Resolves once a version is stored. With no server, it only fires `save`, for the page to store the document. */
  async save(): Promise<void> {
    await this.updateComplete;
    if (this.#retained) this.#opening = this.#open(this.#unlockedToken);
    await this.#opening;
    if (!this.#view?.save) throw this.#failure?.error ?? new Error('There is nothing to save in this mode.');
    clearTimeout(this.#disposeTimer);
    await this.#view.save().finally(() => this.#disposeIfRemoved());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
    if (!this.hasAttribute('role')) this.setAttribute('role', 'group');
    if (!this.hasAttribute('aria-label')) this.setAttribute('aria-label', 'Timeline');
    this.#watcher.observe(this);
    clearTimeout(this.#disposeTimer);
    if (this.#retained) this.#opening = this.#open(this.#unlockedToken);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#watcher.disconnect();
    this.pause();
    this.#setVisible(false);
    this.#disposeIfRemoved();
  }

  protected override firstUpdated(): void {
    watchFields(this.renderRoot);
  }

  protected override willUpdate(_: PropertyValues): void {
    const sourceKey = JSON.stringify([this.src, this.token, this.mode === 'review']);
    if (sourceKey === this.#openedAs) return;
    this.#openedAs = sourceKey;
    this.#opening = this.#open();
  }

  protected override render(): TemplateResult {
    const retry = (token?: string): void => {
      this.#opening = this.#open(token);
    };
    const waiting = this.#failure
      ? loadErrorView(this.#failure.error, this.#source, retry)
      : html`<div class="empty" role="status">Loading…</div>`;
    return html`<div class="frame" @click=${this.#clickGuard}>${this.#view?.render() ?? waiting}</div>`;
  }

  protected override updated(): void {
    this.#view?.updated();
  }

  /** An element that is out of sight gives up the keys and the wheel. */
  #setVisible(isVisible: boolean): void {
    if (this.#isVisible && !isVisible) releaseFocus(this);
    this.#isVisible = isVisible;
    this.requestUpdate();
  }

  /** Frees all that a removed element holds, except its edits. It opens again if it is put back. */
  #disposeIfRemoved(): void {
    clearTimeout(this.#disposeTimer);
    if (this.isConnected) return;
    this.#disposeTimer = window.setTimeout(() => {
      this.#retained = { document: this.document, dirty: this.dirty };
      this.#wanted.frame = this.frame;
      this.#close();
    }, DISPOSE_DELAY_MS);
  }

  #close(): void {
    this.#view?.dispose();
    this.#view = undefined;
    this.#failure = undefined;
    this.#source = undefined;
    this.requestUpdate();
  }

  #onKeydown(event: KeyboardEvent): void {
    const dialog = this.renderRoot.querySelector<HTMLElement>('[role=dialog]');
    const isTyping = isInField(event) && !isShortcutInField(event);
    if (isInField(event) && !isTyping) this.focus({ preventScroll: true });
    if (isTyping || pressesControl(event)) {
      event.stopPropagation();
      if (event.key === 'Escape') this.focus();
    } else if (dialog) {
      // The focus has left an open dialog, which still gets every key.
      event.stopPropagation();
      dialog.focus({ preventScroll: true });
      dialog.dispatchEvent(new KeyboardEvent('keydown', { key: event.key }));
    } else if (this.#view?.keydown(event)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.key === 'Escape' && !fillsTab(this)) {
      releaseFocus(this);
    }
  }

  #hostFor(source: Source): ElementHost {
    const isVisible = (): boolean => this.#isVisible;
    const isTyping = (): boolean => isTypingIn(this);
    return {
      element: this,
      source,
      staticUrl: TimelineEditor.staticUrl,
      get isVisible(): boolean {
        return isVisible();
      },
      get isTyping(): boolean {
        return isTyping();
      },
      update: (): void => this.requestUpdate(),
      fail: (error): void => {
        if (this.#source === source && !this.#failure) this.#fail(error);
      },
      // A bubbling `error` would reach the window, and be taken for a script's.
      emit: (type, detail): void => {
        const event = new CustomEvent(type, { detail, bubbles: type !== 'error' && type !== 'load' });
        if (this.#source === source) this.dispatchEvent(event);
      },
    };
  }

  async #open(unlocked?: string): Promise<void> {
    this.#close();
    this.#retained = undefined;
    this.#unlockedToken = unlocked;
    let source: Source | undefined;
    try {
      source = sourceOf(this.src, this.token, this.baseURI);
      if (source.kind === 'timeline') {
        const { api } = source;
        api.linkToken = api.token?.startsWith('pbl_') ? api.token : undefined;
        api.token = unlocked ?? api.token;
      }
      this.#source = source;
      const view = await loadView(this.#hostFor(source), () => this.#wanted.document);
      if (this.#source !== source) return view.dispose();
      const { frame, playing } = this.#wanted;
      this.#view = view;
      this.#wanted = {};
      const styleSheets = [theme, ...view.styles].map(({ styleSheet }) => styleSheet as CSSStyleSheet);
      (this.renderRoot as ShadowRoot).adoptedStyleSheets = styleSheets;
      if (frame !== undefined) view.frame = frame;
      if (playing) view.play();
    } catch (error) {
      if (this.#source === source) this.#fail(error);
    }
    this.requestUpdate();
  }

  #fail(error: unknown): void {
    this.#wanted.frame = this.frame;
    this.#view?.dispose();
    this.#view = undefined;
    this.#failure = { error };
    this.dispatchEvent(new CustomEvent('error', { detail: { error } }));
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'timeline-editor': TimelineEditor;
  }
}
