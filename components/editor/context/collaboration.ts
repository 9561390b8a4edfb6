import type { Activity, Presence, RenderProgress, Update } from '../../../core/review/updates.js';
import type { TimelineSource } from '../../client/api.js';
import { TimelineFeed } from '../../client/updates/timeline-feed.js';
import type { SaveConflict } from '../saving/save-controller.js';
import { type FollowerParts, VersionFollower } from '../saving/version-follower.js';

export interface CollaborationParts extends FollowerParts {
  readonly source: TimelineSource;
  activity(): Activity;
  isInSight(): boolean;
  /** Called when `presence` has changed. */
  onChange(): void;
  /** The timeline has been deleted, or the credential has stopped working. `reason` is a sentence. */
  onAccessLost(reason: string): void;
}

const NOBODY: Presence = { others: [], count: 0 };
/** How long after an edit a version that clashed is tried again. */
const CLASH_RETRY_MS = 2000;

/** What an editor learns from its server of other people and their saves. */
export class Collaboration {
  readonly feed: TimelineFeed;
  /** It is absent if the page asked for one version, which then stays open. */
  private readonly follower: VersionFollower | undefined;
  private lastPresence = NOBODY;
  /** The renders that are under way, by id. */
  private readonly renders = new Map<string, RenderProgress>();

  constructor(private readonly parts: CollaborationParts) {
    const { source, activity, isInSight } = parts;
    const onUpdate = (update: Update): void => this.receive(update);
    this.feed = new TimelineFeed({ source, activity, isInSight, onUpdate, onLiveChange: parts.onChange });
    if (source.version !== undefined && source.version !== 'latest') return;
    const follower = new VersionFollower(parts);
    this.follower = follower;
    this.feed.keep({
      staleAfter: ['version'],
      read: () => follower.catchUp(),
      repeatMs: () => (follower.isWorthRetrying ? CLASH_RETRY_MS : undefined),
    });
  }

  /** Who else has the timeline open. With no stream that is not known, and nobody is listed. */
  get presence(): Presence {
    return this.feed.isLive ? this.lastPresence : NOBODY;
  }

  /** Why a colleague's save has not been merged in. */
  get conflict(): SaveConflict | undefined {
    return this.follower?.conflict;
  }

  /** The progress of a render, while the stream is telling of it and it has not ended. */
  progressOf(renderId: string): RenderProgress | undefined {
    return this.feed.isLive ? this.renders.get(renderId) : undefined;
  }

  private receive({ type, data }: Update): void {
    if (type === 'presence') {
      this.lastPresence = data;
      this.parts.onChange();
    } else if (type === 'render') {
      if (data.status === 'queued' || data.status === 'running') this.renders.set(data.id, data);
      else this.renders.delete(data.id);
    } else if (type === 'reset') {
      this.renders.clear();
    } else if (type === 'deleted') {
      this.parts.onAccessLost('This timeline has been deleted.');
    } else if (type === 'ended' && (data.status === 401 || data.status === 404)) {
      // The element itself asks a person whose session has ended to sign in again.
      if (data.code !== 'sign-in-required') this.parts.onAccessLost(data.detail);
    }
  }
}
