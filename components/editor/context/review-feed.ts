import type { TimelineDocument } from '../../../core/document/types.js';
import type { Decision } from '../../../core/review/notes.js';
import type { Caller } from '../../client/api.js';
import type { Refresher } from '../../client/refresher.js';
import type { TimelineFeed } from '../../client/updates/timeline-feed.js';
import { renderDecisionBadge } from '../../notes/decision-badge.js';
import { Decisions } from '../../notes/model/decisions.js';
import type { Notes } from '../../notes/model/notes.js';
import { unsavedPlacer } from '../../notes/model/unsaved-places.js';
import { openNotes } from '../../notes/open-notes.js';
import { decisionsTopic, notesTopic } from '../../notes/topics.js';
import type { ElementHost } from '../../ui/mode-view.js';

/** Keeps the editor up to date with what reviewers say about its timeline. */
export class ReviewFeed {
  /** Absent unless the caller may read them. */
  readonly notes: Notes | undefined;
  private readonly decisions: Decisions | undefined;
  private readonly notesRefresher: Refresher | undefined;
  private readonly versions = new Map<number, TimelineDocument>();
  private stored: TimelineDocument | undefined;
  private edited: TimelineDocument | undefined;
  private readonly lifetime = new AbortController();

  constructor(
    host: ElementHost,
    caller: Caller | undefined,
    /** It is absent with no server. */
    feed: TimelineFeed | undefined,
    /** Gives the stored version that the editor has open. */
    readonly openVersion: () => number | undefined,
  ) {
    const { source } = host;
    if (source.kind !== 'timeline' || !feed) return;
    this.decisions = new Decisions(source, host.update);
    feed.keep(decisionsTopic(this.decisions));
    if (caller?.role === 'view') return;
    this.notes = openNotes(source, host.update, this.lifetime.signal);
    this.notes.version = openVersion();
    this.notes.signInAs(caller?.person?.name);
    this.notesRefresher = feed.keep(notesTopic(this.notes));
  }

  /** The decision on the open version, or with none, the newest on any version. */
  get decision(): Decision | undefined {
    return this.decisions?.lastOn(this.openVersion() ?? 0) ?? this.decisions?.items.at(-1);
  }

  /**
   * Call it when the open version may have changed. It places the notes in that version. Given its `stored` document and
   * the `edited` one, it also moves them along with the edits.
   */
  update(stored?: TimelineDocument, edited?: TimelineDocument): void {
    const version = this.openVersion();
    if (stored && edited && version !== undefined && (stored !== this.stored || edited !== this.edited)) {
      this.stored = stored;
      this.edited = edited;
      this.versions.set(version, stored);
      // Until the notes have been fetched again after a save, they lie in the version that was open before.
      for (const old of [...this.versions.keys()].slice(0, -2)) this.versions.delete(old);
      this.notes?.placeWith(unsavedPlacer(this.versions, edited));
    }
    if (!this.notes || this.notes.version === this.openVersion()) return;
    this.notes.version = this.openVersion();
    this.notesRefresher?.soon();
  }

  dispose(): void {
    this.lifetime.abort();
  }
}

/** The reviewers' decision, for the editor's toolbar. It changes when `feed.decision` or the open version does. */
export function renderDecision(feed: ReviewFeed): unknown {
  const { decision } = feed;
  return decision && renderDecisionBadge(decision, feed.openVersion() ?? 0);
}
