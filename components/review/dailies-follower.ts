import type { Presentation } from '../../core/review/dailies.js';
import type { FramePlayer } from './frame-player.js';
import { followView } from './model/follow-view.js';
import type { RoomCopy } from './model/room-copy.js';
import type { ReviewSession } from './review-session.js';

/** Keeps a review page on the presenter's timeline, version and frame. */
export class DailiesFollower {
  /** The other timeline that the page around the element has been asked to show. */
  requestedTimelineId: string | undefined;
  /** What was last done. During play it is done again only when one of these changes, so that a seek can finish. */
  private applied: { readonly presentation: Presentation; readonly player: FramePlayer } | undefined;

  constructor(
    private readonly session: ReviewSession,
    private readonly room: RoomCopy,
  ) {}

  /** Call it after each change while following. */
  follow(presentation: Presentation): void {
    const { session, room } = this;
    // The picture must not change under a question, such as whether to approve it, or under a reply.
    if (session.dialog || session.host.isTyping) return;
    if (presentation.timelineId !== session.source.id) {
      this.requestTimeline(presentation);
      return;
    }
    this.requestedTimelineId = undefined;
    session.showVersion(presentation.version);
    if (session.current.version !== presentation.version || room.isSilent) {
      this.halt();
      return;
    }
    const { player } = session.current;
    const isApplied = this.applied?.presentation === presentation && this.applied.player === player;
    if (isApplied && presentation.speed !== 0) return;
    this.applied = { presentation, player };
    session.playback.followLoop(presentation.loop);
    followView(player, presentation, room.ageMs);
  }

  /** Pauses, for want of a view to follow. */
  halt(): void {
    this.applied = undefined;
    this.session.playback.pause();
  }

  /** Gives the player back to the reviewer, as it is. */
  release(): void {
    this.applied = undefined;
    this.requestedTimelineId = undefined;
    this.session.playback.followLoop(undefined);
  }

  private requestTimeline({ timelineId, version }: Presentation): void {
    this.halt();
    if (timelineId === this.requestedTimelineId) return;
    this.requestedTimelineId = timelineId;
    this.session.host.emit('timeline-request', { timelineId, version });
  }
}
