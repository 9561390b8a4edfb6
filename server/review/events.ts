import type { Decision, Note } from '../../core/review/notes.js';
import { type Caller, requireLiveCredential } from '../auth/caller.js';
import { isoTime } from '../iso-time.js';
import type { Database } from '../store/database.js';
import type { TimelineFinder } from '../timelines/finder.js';
import type { Version } from '../timelines/timeline.js';
import type { Notifier } from '../webhooks/notifier.js';
import { asSeenBy, withPublicIdentity } from './authorship.js';
import { describeChange, describeVersion } from './event-text.js';

/** The released names of the events call a note a comment. */
interface EventData {
  'comment.created': Note;
  'comment.updated': Note;
  'comment.deleted': Note;
  'decision.created': Decision;
  /** It has a name of its own, so that no receiver takes it for the approval of a version. */
  'shotDecision.created': Decision;
}

type EventType = keyof EventData;

export type ReviewChange = { [Type in EventType]: { readonly type: Type; readonly data: EventData[Type] } }[EventType];

export interface ReviewEventsDependencies {
  readonly database: Pick<Database, 'transaction'>;
  readonly finder: TimelineFinder;
  readonly notifier: Pick<Notifier, 'add' | 'wake'>;
  /** Is told of each change, once that is committed, in a form that any link may see. */
  onCommitted(timelineId: string, change: ReviewChange): void;
}

interface ReviewEvent<Type extends EventType> {
  readonly type: Type;
  readonly timelineId: string;
  /** The server's address as the caller knows it, for the link in the event. */
  readonly baseUrl: string;
  /** The frame that a decision is about. A note has its own. */
  readonly frame?: number;
}

/** Commits changes to notes and decisions together with the webhook events that tell of them. */
export class ReviewEvents {
  constructor(private readonly dependencies: ReviewEventsDependencies) {}

  /** Runs `change` in a transaction, and in the same one queues an event whose data is what `change` returns. */
  commit<Type extends EventType>(
    caller: Caller,
    { type, timelineId, baseUrl, frame = 0 }: ReviewEvent<Type>,
    change: () => EventData[Type],
  ): EventData[Type] {
    const { database, finder, notifier } = this.dependencies;
    const result = database.transaction(() => {
      requireLiveCredential(caller);
      const { webhook } = finder.timeline(caller, timelineId);
      const data: Note | Decision = change();
      const text = describeChange({ type, data } as ReviewChange, finder.version(caller, timelineId, data.version));
      const event = { type, timelineId, data, text, frame: 'frame' in data ? data.frame : frame };
      notifier.add(event, webhook === null ? undefined : { url: webhook, baseUrl });
      return data as EventData[Type];
    });
    notifier.wake();
    this.dependencies.onCommitted(timelineId, { type, data: withPublicIdentity(result) } as ReviewChange);
    return asSeenBy(caller, result);
  }

  /** Tells the server's webhook of a new version. Call it in the transaction that stores the version. */
  announceVersion(saved: Version): void {
    const { notifier } = this.dependencies;
    const { timelineId, version, name, message, savedBy } = saved;
    const data = { version, name, message, savedBy, savedAt: isoTime(saved.savedAt) };
    notifier.add({ type: 'version.created', timelineId, data, text: describeVersion(saved), frame: 0 });
    // A transaction never waits, so it has ended by the time that this runs.
    queueMicrotask(() => notifier.wake());
  }
}
