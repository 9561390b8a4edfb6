import type { Decision } from '../../core/review/notes.js';
import type { Activity } from '../../core/review/updates.js';
import type { TimelineSource } from '../client/api.js';
import { TimelineFeed } from '../client/updates/timeline-feed.js';
import { Decisions } from '../notes/model/decisions.js';
import { decisionsTopic } from '../notes/topics.js';

export interface WatchListener {
  /** A decision has been made since the watch began. */
  decided(decision: Decision): void;
  /** Something has happened that can change the timeline's place in the queue. */
  changed(): void;
}

/** Follows the timeline that a queue has on show. It shares the element's stream of updates. */
export class TimelineWatch {
  private readonly feed: TimelineFeed;
  private readonly lifetime = new AbortController();
  /** Absent until the decisions have been read once. */
  private knownIds: Set<string> | undefined;

  constructor(
    source: TimelineSource,
    private readonly listener: WatchListener,
  ) {
    const decisions = new Decisions(source, () => undefined);
    const topic = decisionsTopic(decisions);
    this.feed = new TimelineFeed({
      source,
      activity: (): Activity => 'reviewing',
      isInSight: (): boolean => true,
      onUpdate: ({ type }): void => {
        if (['version', 'note', 'deleted', 'ended'].includes(type)) listener.changed();
      },
    });
    this.feed.keep({ ...topic, read: () => topic.read().then(() => this.report(decisions.items)) });
    this.feed.wake();
    document.addEventListener('visibilitychange', () => this.feed.wake(), { signal: this.lifetime.signal });
  }

  dispose(): void {
    this.lifetime.abort();
    this.feed.dispose();
  }

  private report(decisions: readonly Decision[]): void {
    if (this.lifetime.signal.aborted) return;
    const { knownIds } = this;
    this.knownIds = new Set(decisions.map(({ id }) => id));
    if (!knownIds) return;
    for (const decision of decisions.filter(({ id }) => !knownIds.has(id))) this.listener.decided(decision);
  }
}
