import type { Decision } from '../../core/review/notes.js';
import { type Api, ApiError } from '../client/api.js';
import { isRefusal } from '../client/retry.js';
import { recall } from '../client/storage.js';
import type { DecisionReport } from '../review/decision-reports.js';
import { QueueDecisions } from './queue-decisions.js';
import { type QueueItem, ReviewQueue } from './queue-model.js';
import { QueueNotes } from './queue-notes.js';
import { TimelineWatch } from './queue-watch.js';
import { timelinePath, timelineSource } from './timeline-requests.js';

/** Long enough to see that a decision was recorded, and for the second half of a double tap to miss the next cutscene. */
const MOVE_ON_MS = 900;

/** The version on show. It stays on show when a newer one is saved. */
export type Shown = Pick<QueueItem, 'id' | 'version'>;

/** A move that waits for a decision to be recorded, or for the reviewer to say what becomes of a note. */
interface HeldMove {
  readonly target: Shown | undefined;
  readonly waitsFor: 'decision' | 'note';
  readonly isAutomatic: boolean;
}

function isLinkRefused(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 401 || error.status === 403);
}

/** What the page of a folder's link has on show, and how it moves on. A target of undefined is the ending. */
export class QueueSession {
  readonly queue: ReviewQueue;
  readonly notes: QueueNotes;
  readonly decisions = new QueueDecisions();
  /** Undefined at the ending. */
  shown: Shown | undefined;
  /** Whether the queue came to the cutscene on show by itself. */
  hasMovedOn = false;
  heldMove: HeldMove | undefined;
  /** Rises when the element has to be made again, after it could not open its cutscene. */
  attempt = 0;
  /** Why the folder cannot be read. A fault that passes is only reported until the first read has worked. */
  failure: { readonly error: unknown } | undefined;
  /** In dailies, the presenter says when to play and when to move on. */
  dailiesRole: 'presenting' | 'following' | 'none' = 'none';
  private hasStarted = false;
  private needsReopening = false;
  /** The reviewer has chosen to stay, so a decision does not move them on from this cutscene. */
  private isStaying = false;
  private watch: TimelineWatch | undefined;
  private moveTimer = 0;

  /** `firstId` is opened first, if it is still in the folder. */
  constructor(
    readonly api: Api,
    private readonly firstId: string,
    private readonly onChange: () => void,
  ) {
    this.queue = new ReviewQueue(api);
    this.notes = new QueueNotes(api, onChange, () => this.queue.caller?.person?.name);
  }

  private get mayDecide(): boolean {
    return this.queue.caller?.mayApprove === true;
  }

  /** Says whether the folder was read. It never rejects: see `failure`. */
  async refresh(): Promise<boolean> {
    let wasRead = false;
    try {
      await this.queue.refresh();
      wasRead = true;
      this.failure = undefined;
      if (!this.hasStarted) this.start();
    } catch (error) {
      if (isLinkRefused(error) || !this.hasStarted) this.failure = { error };
    }
    this.onChange();
    return wasRead;
  }

  opened(): void {
    this.needsReopening = false;
  }

  failedToOpen(error: unknown): void {
    this.needsReopening = !isRefusal(error);
    void this.refresh();
  }

  /** Opens again what a fault that passes has kept shut, provided that the server answers. */
  async recover(): Promise<void> {
    const { failure } = this;
    if (isLinkRefused(failure?.error) || (!failure && !this.needsReopening)) return;
    const wasRead = await this.refresh();
    if (!wasRead || !this.needsReopening) return;
    this.needsReopening = false;
    this.attempt++;
    this.onChange();
  }

  /** A move that waited for a decision goes ahead once that is recorded or discarded. */
  receiveDecisions(report: DecisionReport): void {
    const { heldMove, decisions } = this;
    decisions.receive(report);
    if (heldMove?.waitsFor === 'decision' && !decisions.unsettled) {
      this.goTo(heldMove.target, heldMove.isAutomatic);
      void this.refresh();
    }
    this.onChange();
  }

  /** Waits if a decision has not been recorded, and asks first if a note is being written. */
  goTo(target: Shown | undefined, isAutomatic = false): void {
    const { shown } = this;
    clearTimeout(this.moveTimer);
    const isWriting = shown && this.queue.find(shown.id) && this.notes.of(shown.id).draft.note !== undefined;
    const { unsettled } = this.decisions;
    if (!isWriting && !unsettled) {
      this.show(target, isAutomatic);
      return;
    }
    this.heldMove = { target, isAutomatic, waitsFor: unsettled ? 'decision' : 'note' };
    this.onChange();
  }

  goToNext(): void {
    if (this.shown) this.goTo(this.queue.after(this.shown.id)[0]);
  }

  /** `keep` leaves the note as a draft on its timeline, and `stay` gives up the move. */
  settleMove(choice: 'send' | 'keep' | 'stay'): void {
    const { heldMove, shown } = this;
    this.heldMove = undefined;
    if (choice === 'stay' && heldMove?.waitsFor === 'decision') this.isStaying = true;
    if (choice === 'send' && shown) this.notes.of(shown.id).sendDraft();
    if (choice !== 'stay' && heldMove) this.show(heldMove.target, heldMove.isAutomatic);
    this.onChange();
  }

  /** Someone who cannot decide is moved on when a cutscene has played to its end, unless they are writing. */
  playedToEnd(): void {
    const { shown } = this;
    if (!shown || this.mayDecide || this.dailiesRole !== 'none') return;
    if (!this.notes.hasUnsent(shown.id)) this.moveOnSoon();
  }

  /** The cutscene is being watched again, or loops, so its end no longer moves the reviewer on. */
  leftEnd(): void {
    if (!this.mayDecide) clearTimeout(this.moveTimer);
  }

  /** Moves without asking. A draft stays with its timeline, and notes that are on their way go on being sent. */
  show(target: Shown | undefined, isAutomatic = false): void {
    clearTimeout(this.moveTimer);
    if (this.shown) void this.notes.of(this.shown.id).outbox.flush();
    this.watch?.dispose();
    this.watch = undefined;
    this.heldMove = undefined;
    this.isStaying = false;
    this.hasMovedOn = isAutomatic;
    this.shown = target && { id: target.id, version: target.version };
    if (target) {
      this.queue.include(target.id);
      this.watch = new TimelineWatch(timelineSource(this.api, target.id), {
        decided: (decision): void => void this.onDecided(decision),
        changed: (): void => void this.refresh(),
      });
    } else {
      // The ending has no element, and so takes no part in dailies.
      this.dailiesRole = 'none';
      void this.refresh();
    }
    this.onChange();
  }

  /** A timeline that is new to the folder is listed first, since the element would otherwise give way to an error. */
  async followPresenter(target: Shown): Promise<void> {
    const { shown } = this;
    if (!this.queue.find(target.id)) await this.refresh();
    if (shown === this.shown && this.dailiesRole === 'following') this.show(target);
  }

  /** Asks for the video of the next cutscene, so that it is ready in time. A failure shows when that one is opened. */
  prepareNext(): void {
    const [next] = this.shown ? this.queue.after(this.shown.id) : [];
    if (!next) return;
    const path = `${timelinePath(next.id)}/preview?version=${next.version}`;
    this.api.send(path, { method: 'POST' }).catch(() => undefined);
  }

  private start(): void {
    const { queue, firstId } = this;
    this.hasStarted = true;
    queue.includeInOrder(firstId);
    this.show(queue.find(firstId) ?? queue.awaiting[0]);
  }

  /** Only the reviewer's own decision on a whole version moves them on. */
  private async onDecided({ author, shot, version }: Decision): Promise<void> {
    const { shown } = this;
    await this.refresh();
    const isOwn = author === recall('author', '') || author === this.queue.caller?.person?.name;
    const mayMove = shown === this.shown && !this.isStaying && this.dailiesRole !== 'following';
    if (isOwn && shot === undefined && mayMove) this.moveOnSoon(version);
  }

  /** If a later version than `decidedVersion` awaits review, that comes before the next cutscene. */
  private moveOnSoon(decidedVersion = Number.POSITIVE_INFINITY): void {
    const moveOn = (): void => {
      const later = this.shown ? this.queue.after(this.shown.id) : [];
      const latest = this.shown && this.queue.find(this.shown.id);
      const candidates = latest && latest.version > decidedVersion ? [latest, ...later] : later;
      const next = candidates.find(({ status }) => status === 'awaitingReview');
      this.goTo(next, true);
    };
    clearTimeout(this.moveTimer);
    this.moveTimer = window.setTimeout(moveOn, MOVE_ON_MS);
  }
}
