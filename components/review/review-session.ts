import type { Finding } from '../../core/analyze/finding.js';
import type { FrameRange } from '../../core/math/range.js';
import { frameToShow } from '../../core/review/drawing.js';
import type { Note } from '../../core/review/notes.js';
import type { Activity, Update } from '../../core/review/updates.js';
import { ApiError, type Caller, type TimelineSource, type VersionSummary } from '../client/api.js';
import { FindingsLoader } from '../client/findings-loader.js';
import { loadModule } from '../client/load-module.js';
import type { Refresher } from '../client/refresher.js';
import { POLL_MS, TimelineFeed } from '../client/updates/timeline-feed.js';
import { Decisions } from '../notes/model/decisions.js';
import type { Notes } from '../notes/model/notes.js';
import { openNotes } from '../notes/open-notes.js';
import { decisionsTopic, notesTopic } from '../notes/topics.js';
import { confirmDialog, type Question } from '../ui/dialog.js';
import type { ElementHost } from '../ui/mode-view.js';
import type { Notice } from '../ui/notice.js';
import { NoticeState } from '../ui/notice-state.js';
import type { AngleOptions, AngleView } from './angle-view.js';
import { Composer } from './composer.js';
import { Dailies } from './dailies.js';
import { sendDecisionReport } from './decision-reports.js';
import { DifferenceLoader } from './model/difference-loader.js';
import { VersionList } from './model/version-list.js';
import { OpeningStill } from './opening-still.js';
import { Playback } from './playback.js';
import { ShotReview } from './shot-review.js';
import type { VersionPlayer } from './version-player.js';

const RENDERING_POLL_MS = 700;
/** The server stops a preview that no page has asked for lately, so a page that waits for one keeps asking. */
const PREVIEW_REMINDER_MS = 10_000;
const NOTICE_MS = 5000;

/** Owns the parts of a review page, keeps them up to date, and carries out the actions that involve several. */
export class ReviewSession {
  readonly playback: Playback;
  readonly versions: VersionList;
  readonly decisions: Decisions;
  readonly shots: ShotReview;
  readonly dailies: Dailies;
  /** What differs from the compared version, or with none, from the base that `versions` gives. */
  readonly changes: DifferenceLoader;
  /** What lint says of the framing of the version under review. */
  readonly framing: FindingsLoader;
  /** The finding that the reviewer last tapped. */
  chosenFinding: Finding | undefined;
  readonly openingStill = new OpeningStill();
  readonly notices: NoticeState;
  /** How two versions are shown together. */
  layout: 'side' | 'wipe' = 'side';
  /** Where the wipe lies, in percent from the left. */
  wipe = 50;
  /** Both are absent for a link that may only watch. */
  readonly notes: Notes | undefined;
  readonly composer: Composer | undefined;
  angleView: AngleView | undefined;
  tab: 'notes' | 'changes' | 'shots' | 'framing';
  dialog: (() => unknown) | undefined;
  /** The latest frame that has been on show. */
  furthestFrame = 0;
  isRefusalDismissed = false;
  private readonly feed: TimelineFeed;
  private readonly notesRefresher: Refresher | undefined;
  private readonly previewsRefresher: Refresher;
  private readonly lifetime = new AbortController();

  constructor(
    readonly host: ElementHost,
    readonly source: TimelineSource,
    readonly caller: Caller,
    summary: VersionSummary,
  ) {
    this.playback = new Playback(
      host,
      source,
      summary,
      () => this.shots.reel?.ranges ?? this.changes.difference?.playRanges,
      () => this.shots.reel?.alignment ?? this.changes.difference?.alignment,
    );
    void this.openingStill.load(this.current, host.update);
    this.versions = new VersionList(source, summary);
    this.notices = new NoticeState(NOTICE_MS, host.update);
    this.decisions = new Decisions(source, () => this.reportDecisions());
    this.shots = new ShotReview(this);
    this.changes = new DifferenceLoader(source, host.update);
    this.framing = new FindingsLoader(source, host.update);
    if (caller.role !== 'view') {
      this.notes = openNotes(source, host.update, this.lifetime.signal);
      this.notes.version = summary.version;
      this.notes.signInAs(caller.person?.name);
      this.composer = new Composer(this, this.notes);
    }
    this.tab = this.notes ? 'notes' : 'changes';
    this.feed = new TimelineFeed({
      source,
      activity: (): Activity => 'reviewing',
      isInSight: (): boolean => host.isVisible,
      onUpdate: (update): void => this.receive(update),
    });
    this.feed.keep({ staleAfter: ['version'], read: () => this.readVersions() });
    this.feed.keep(decisionsTopic(this.decisions));
    this.notesRefresher = this.notes && this.feed.keep(notesTopic(this.notes));
    this.previewsRefresher = this.feed.keep({
      staleAfter: [],
      read: () => this.readPreviews(),
      repeatMs: () => this.previewsRepeatMs(),
    });
    this.dailies = new Dailies(this, this.feed);
  }

  /** The version under review. */
  get current(): VersionPlayer {
    return this.playback.current;
  }

  readonly report = (error: unknown): void => this.notices.showError(error);

  set<Name extends 'tab' | 'layout' | 'wipe' | 'isRefusalDismissed'>(name: Name, value: this[Name]): void {
    this[name] = value;
    this.host.update();
  }

  notify(notice: Notice | undefined): void {
    this.notices.show(notice);
  }

  /** Shows a dialog, or with undefined closes it. */
  openDialog(render: (() => unknown) | undefined): void {
    this.dialog = render;
    if (!render) this.host.element.focus({ preventScroll: true });
    this.host.update();
  }

  ask(question: Question): void {
    this.openDialog(() => confirmDialog(question, () => this.openDialog(undefined)));
  }

  play(speed = this.playback.speed): void {
    this.dailies.stepAway();
    this.leaveScene();
    this.deselectTool();
    this.openingStill.dismiss();
    this.playback.play(speed);
  }

  pause(): void {
    this.dailies.stepAway();
    this.openingStill.dismiss();
    this.playback.pause();
  }

  seek(frame: number): void {
    this.leaveScene();
    this.pause();
    this.current.player.seek(frame);
  }

  deselectTool(): void {
    if (this.composer) this.composer.tool = undefined;
  }

  /** Starts or stops playing only the frames that have changed. */
  togglePlayChanges(): void {
    const { playback } = this;
    this.dailies.stepAway();
    playback.playsChanges = !playback.playsChanges;
    if (!playback.playsChanges) {
      this.current.player.pause();
      return;
    }
    this.seek(this.changes.difference?.playRanges[0]?.start ?? 0);
    this.play();
  }

  toggleLoopPoint(side: keyof FrameRange): void {
    this.dailies.stepAway();
    this.playback.loop.toggle(side, this.current.shown);
    this.host.update();
  }

  /** Puts the version that the reviewer has chosen under review. A new version never replaces the one on show. */
  watch(version: number): void {
    this.dailies.stepAway();
    this.showVersion(version);
  }

  /** It does nothing if the version is on show already, or is not known yet. */
  showVersion(version: number): void {
    const summary = this.versions.find(version);
    if (!summary || version === this.current.version) return;
    this.leaveScene();
    this.compare(undefined);
    this.openingStill.dismiss();
    this.playback.show(summary);
    if (this.notes) this.notes.version = version;
    this.host.emit('version-change', { version });
    this.notesRefresher?.soon();
    this.previewsRefresher.soon();
  }

  compare(version: number | undefined): void {
    this.playback.compareWith(this.versions.find(version));
    this.previewsRefresher.soon();
    this.host.update();
  }

  /** Looking at a note, even from its angle, adds nothing to the draft. */
  showNote(note: Note): void {
    if (this.notes) this.notes.activeId = note.id;
    if (note.angle) void this.enterScene(note.currentFrame, { start: note.angle });
    else this.seek(frameToShow(note));
  }

  showFinding(finding: Finding): void {
    this.chosenFinding = finding;
    this.seek(finding.frame);
  }

  /** Replaces the video with the 3D scene, unless the reviewer has moved on by the time that has loaded. */
  async enterScene(frame: number, options: AngleOptions): Promise<void> {
    const { current, host, source } = this;
    this.seek(frame);
    this.compare(undefined);
    this.deselectTool();
    try {
      const { openAngleView } = await loadModule(import('./angle-view.js'));
      const view = await openAngleView(host, source, current.version, frame, options, this.report);
      const isOnSameFrame = current === this.current && current.player.frame === frame && current.player.speed === 0;
      if (isOnSameFrame && !this.composer?.tool && !this.lifetime.signal.aborted) {
        this.leaveScene();
        this.angleView = view;
      } else {
        view.dispose();
      }
    } catch (error) {
      this.report(error);
    }
    host.update();
  }

  leaveScene(): void {
    this.angleView?.dispose();
    this.angleView = undefined;
  }

  /** Call after each change: it keeps the videos, the difference and the findings in step with the choices above. */
  update(): void {
    this.dailies.update();
    const { current, compared } = this.playback;
    this.feed.wake();
    this.furthestFrame = Math.max(this.furthestFrame, current.player.frame);
    if (current.player.frame !== 0) this.openingStill.dismiss();
    const isApproved = (version: number): boolean => this.decisions.isApproved(version);
    this.changes.select(compared?.version ?? this.versions.baseOf(current.version, isApproved), current.version);
    this.framing.select(current.version);
    this.shots.update();
    this.playback.update();
  }

  dispose(): void {
    this.lifetime.abort();
    this.reportDecisions();
    this.dailies.dispose();
    this.openingStill.dismiss();
    this.feed.dispose();
    this.changes.dispose();
    this.framing.dispose();
    this.shots.dispose();
    this.leaveScene();
    this.playback.dispose();
  }

  private reportDecisions(): void {
    const { host, current, decisions, lifetime } = this;
    sendDecisionReport(host.element, { name: current.summary.name, decisions, isOpen: !lifetime.signal.aborted });
    host.update();
  }

  private receive({ type, data }: Update): void {
    if (type === 'deleted') this.host.fail(new ApiError(404, 'not-found', 'This timeline has been deleted.'));
    if (type === 'dailies') this.dailies.room.receive(data);
    if (type !== 'render' || !data.isPreview) return;
    for (const player of this.playback.players.filter(({ version }) => version === data.version)) {
      if (data.status === 'queued' || data.status === 'running') player.showProgress(data);
      else this.previewsRefresher.soon();
    }
  }

  /** It is also read when the stream ends, and so finds out if the link has stopped working. */
  private async readVersions(): Promise<void> {
    try {
      await this.versions.refresh();
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) this.host.fail(error);
      throw error;
    }
    this.host.update();
  }

  private async readPreviews(): Promise<void> {
    const waiting = this.playback.players.filter(({ isSettled }) => !isSettled);
    await Promise.all(waiting.map((player) => player.refresh()));
  }

  private previewsRepeatMs(): number | undefined {
    const waiting = this.playback.players.filter(({ isSettled }) => !isSettled);
    if (waiting.length === 0) return undefined;
    if (this.feed.isLive)
      return waiting.some(({ videoPlayer }) => videoPlayer.hasFailed) ? POLL_MS : PREVIEW_REMINDER_MS;
    return waiting.some(({ quality, preview }) => !quality && !preview?.error) ? RENDERING_POLL_MS : POLL_MS;
  }
}
