import { DEFAULT_LIMITS, NO_LIMITS } from '../../../core/document/limits.js';
import type { TimelineDocument } from '../../../core/document/types.js';
import type { Caller, Summary } from '../../client/api.js';
import { AssetStore } from '../../client/asset-store.js';
import { LibraryClient } from '../../client/library-client.js';
import type { Notes } from '../../notes/model/notes.js';
import type { ElementHost } from '../../ui/mode-view.js';
import type { Notice } from '../../ui/notice.js';
import { NoticeState } from '../../ui/notice-state.js';
import type { Collaboration } from '../context/collaboration.js';
import { DEFAULT_SETTINGS, type Editor, type Settings } from '../context/editor.js';
import { LibraryCache } from '../context/library-cache.js';
import { Playback } from '../context/playback.js';
import { ReviewFeed } from '../context/review-feed.js';
import { TargetPicker } from '../context/target-picker.js';
import { save } from '../dialogs/save-actions.js';
import { Checks } from '../model/checks.js';
import { Session } from '../model/session.js';
import { connectSaving } from '../saving/connect.js';
import type { DraftController } from '../saving/draft-controller.js';
import type { Opened } from '../saving/open.js';
import type { SaveController } from '../saving/save-controller.js';
import { ShotStrip } from '../timeline/shot-strip.js';
import { Timeline } from '../timeline/timeline.js';
import { Viewport } from '../viewport/viewport.js';
import { connectCollaboration } from './connect-collaboration.js';
import { DialogState } from './dialog-state.js';
import { EditNotices } from './edit-notices.js';

const NOTICE_MS = 7000;
const EDITING_ROLES = ['edit', 'member', 'admin'];
const LIBRARY_ROLES = ['member', 'admin'];

/** Builds the parts of one editor, connects them, and disposes of them. */
export class Workspace implements Editor {
  readonly session: Session;
  readonly playback: Playback;
  readonly assets: AssetStore;
  readonly checks: Checks;
  readonly saver: SaveController;
  readonly drafts: DraftController;
  readonly picker: TargetPicker;
  readonly viewport: Viewport;
  readonly timeline: Timeline;
  readonly shotStrip: ShotStrip;
  readonly caller: Caller | undefined;
  readonly library: LibraryCache | undefined;
  readonly review: ReviewFeed;
  readonly collaboration: Collaboration | undefined;
  settings = DEFAULT_SETTINGS;
  onGrabKey: Editor['onGrabKey'];
  readonly dialog: DialogState;
  readonly notices: NoticeState;
  private readonly editNotices = new EditNotices(this);
  private readonly disposal = new AbortController();
  readonly signal = this.disposal.signal;

  constructor(
    readonly host: ElementHost,
    { document, assets, stored, caller, isFromPage }: Opened,
  ) {
    this.caller = caller;
    this.dialog = new DialogState(host);
    this.notices = new NoticeState(NOTICE_MS, host.update);
    this.assets = new AssetStore(host.source.kind === 'timeline' ? host.source.api : undefined, (error) =>
      error ? this.report(error) : host.update(),
    );
    this.assets.add(assets);
    if (host.source.kind === 'timeline' && LIBRARY_ROLES.includes(caller?.role ?? '')) {
      this.library = new LibraryCache(new LibraryClient(host.source.api, this.signal), host.update);
    }
    this.session = new Session(
      document,
      {
        refresh: host.update,
        edited: (): void => this.onEdit(),
        moved: (): void => host.emit('frame-change', { frame: this.session.frame }),
        crossed: (event): void => host.emit('timeline-event', event),
        refused: (error): void => this.editNotices.showRefusal(error),
        notify: (text): void => this.editNotices.showUndoable(text),
      },
      stored ? NO_LIMITS : DEFAULT_LIMITS,
    );
    this.playback = new Playback(this.session, this.assets, host.update);
    this.checks = new Checks(host.update);
    const saving = connectSaving({
      host,
      session: this.session,
      assets: this.assets,
      signal: this.signal,
      opened: stored,
      onDraftChange: () => this.editNotices.afterDraftChange(),
    });
    this.saver = saving.saver;
    this.drafts = saving.drafts;
    this.drafts.isEnabled = !isFromPage;
    this.updateReadOnly();
    this.collaboration = connectCollaboration(this, this.dialog, this.notices);
    this.review = new ReviewFeed(host, caller, this.collaboration?.feed, () => this.saver.base?.summary.version);
    this.picker = new TargetPicker(this.session, (id) => this.viewport.boundsOf(id), host.update);
    this.viewport = new Viewport(this);
    this.timeline = new Timeline(this);
    this.shotStrip = new ShotStrip(this);
    this.checks.schedule(document);
  }

  get baseVersion(): Summary | undefined {
    return this.saver.base?.summary;
  }

  get savedDocument(): TimelineDocument {
    return this.saver.saved;
  }

  get title(): string {
    return this.session.document.name || this.baseVersion?.name || 'Untitled';
  }

  get notes(): Notes | undefined {
    return this.review.notes;
  }

  get dirty(): boolean {
    return this.saver.isDirty;
  }

  save(): Promise<void> {
    return save(this);
  }

  set(change: Partial<Settings>): void {
    this.settings = { ...this.settings, ...change };
    this.host.update();
  }

  notify(notice: Notice | undefined): void {
    this.notices.show(notice);
  }

  readonly report = (error: unknown): void => this.notices.showError(error);

  open(dialog: (() => unknown) | undefined): void {
    this.dialog.open(dialog);
  }

  /** Call it before each drawing, because the element's `mode` can change at any time. */
  updateReadOnly(): void {
    const mayEdit = EDITING_ROLES.includes(this.caller?.role ?? 'edit');
    this.session.isReadOnly = this.host.element.mode === 'view' || !mayEdit;
  }

  /** Call it after each drawing. */
  updated(): void {
    this.dialog.restoreFocus();
    this.review.update(this.saver.base?.document, this.session.shownCut);
    this.collaboration?.feed.wake();
    this.viewport.update();
    this.timeline.update();
    this.shotStrip.update();
  }

  dispose(): void {
    this.disposal.abort();
    this.session.cancelGesture?.();
    this.playback.pause();
    this.library?.dispose();
    this.review.dispose();
    this.collaboration?.feed.dispose();
    this.checks.dispose();
    this.viewport.dispose();
    void this.drafts.dispose();
  }

  private onEdit(): void {
    this.drafts.schedule();
    this.editNotices.afterEdit();
    this.checks.schedule(this.session.document);
    this.host.emit('change');
  }
}
