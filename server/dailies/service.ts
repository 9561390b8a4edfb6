import { LRUCache } from 'lru-cache';
import { messageWeightOf, PRESENTATION_EXPIRY_MS, type Presentation, type Room } from '../../core/review/dailies.js';
import { type Caller, requireAccess, requireLiveCredential } from '../auth/caller.js';
import { identityOf } from '../auth/identity.js';
import type { Clock } from '../clock.js';
import type { RateLimiter } from '../http/rate-limiter.js';
import { invalidParameter, ServiceError } from '../service-error.js';
import type { TimelineFinder } from '../timelines/finder.js';
import { roomKeyOf } from './room-key.js';
import type { PresentMessage } from './schemas.js';

const MAX_ROOMS = 500;
const MAX_ENDED_IDS = 20;

export interface DailiesDependencies {
  readonly finder: Pick<TimelineFinder, 'timeline' | 'version'>;
  readonly limiter: RateLimiter;
  readonly clock: Clock;
  /** Everyone in the room may see `room`, since they have the same link as the presenter, or need none. */
  onChanged(roomKey: string, room: Room): void;
}

interface LastMessage {
  readonly presentation: Omit<Presentation, 'ageMs'>;
  readonly sequence: number;
  readonly receivedAt: number;
}

interface StoredRoom {
  last?: LastMessage;
  /** The presentations that were stopped or taken over, so that a late message cannot bring one back. */
  endedIds: readonly string[];
}

function presenterOf(caller: Caller, typedName: string): Pick<Presentation, 'name' | 'isVerified'> {
  const { kind, name } = identityOf(caller);
  if (kind === 'person' || kind === 'token') return { name, isVerified: true };
  return { name: typedName.trim().toWellFormed() || null, isVerified: false };
}

function requireWithin({ frame, loop }: PresentMessage, frameCount: number): void {
  if (frame >= frameCount) throw invalidParameter('frame', `${frame} is past the last frame, ${frameCount - 1}`);
  if (loop && (loop.start >= loop.end || loop.end > frameCount)) {
    throw invalidParameter('loop', `expected a start before the end, and an end of at most ${frameCount}`);
  }
}

function markEnded(room: StoredRoom, id: string): void {
  if (!room.endedIds.includes(id)) room.endedIds = [...room.endedIds, id].slice(-MAX_ENDED_IDS);
}

/** Keeps who is presenting what in each room. It holds everything in memory. */
export class DailiesService {
  private readonly rooms = new LRUCache<string, StoredRoom>({ max: MAX_ROOMS });
  private revision = 0;

  constructor(private readonly dependencies: DailiesDependencies) {}

  read(caller: Caller, timelineId: string): Room {
    this.dependencies.finder.timeline(caller, timelineId);
    const live = this.liveMessageOf(this.rooms.get(roomKeyOf(caller, timelineId)));
    return this.snapshotOf(live && this.maySee(caller, live) ? live : undefined);
  }

  /** @throws ServiceError with the code `conflict` if the caller is not the presenter, and does not become it. */
  present(caller: Caller, timelineId: string, message: PresentMessage): void {
    const { finder, limiter, clock, onChanged } = this.dependencies;
    const { sequence, takeOver, name, ...view } = message;
    requireLiveCredential(caller);
    requireWithin(message, finder.version(caller, timelineId, view.version).frameCount);
    if (view.drawing.length > 0) requireAccess(caller, 'comment', 'draw');
    const roomKey = roomKeyOf(caller, timelineId);
    for (let uses = messageWeightOf(view); uses > 0; uses--) limiter.take(roomKey);

    const room = this.openRoom(roomKey);
    const { last } = room;
    if (room.endedIds.includes(view.id)) {
      throw new ServiceError('conflict', 'This presentation has been stopped or taken over. Start one with a new id.');
    }
    if (last?.presentation.id === view.id) {
      if (sequence <= last.sequence) return;
    } else if (last) {
      if (!takeOver && this.liveMessageOf(room)) {
        throw new ServiceError('conflict', 'Someone else is presenting. Send `takeOver` to replace them.');
      }
      markEnded(room, last.presentation.id);
    }
    const presentation = { ...view, ...presenterOf(caller, name), timelineId };
    room.last = { presentation, sequence, receivedAt: clock.now() };
    onChanged(roomKey, this.snapshotOf(room.last));
  }

  /** It may be called twice, and before the presentation's first message has arrived. */
  stop(caller: Caller, timelineId: string, presentationId: string): void {
    const { finder, limiter, onChanged } = this.dependencies;
    finder.timeline(caller, timelineId);
    const roomKey = roomKeyOf(caller, timelineId);
    limiter.take(roomKey);
    const room = this.openRoom(roomKey);
    markEnded(room, presentationId);
    if (room.last?.presentation.id !== presentationId) return;
    room.last = undefined;
    onChanged(roomKey, this.snapshotOf(undefined));
  }

  private openRoom(roomKey: string): StoredRoom {
    const room = this.rooms.get(roomKey) ?? { endedIds: [] };
    this.rooms.set(roomKey, room);
    return room;
  }

  private liveMessageOf(room: StoredRoom | undefined): LastMessage | undefined {
    const last = room?.last;
    return last && this.dependencies.clock.now() - last.receivedAt < PRESENTATION_EXPIRY_MS ? last : undefined;
  }

  /** Since the presenter's last message, the timeline may have been deleted, or moved out of the link's reach. */
  private maySee(caller: Caller, { presentation }: LastMessage): boolean {
    try {
      this.dependencies.finder.version(caller, presentation.timelineId, presentation.version);
      return true;
    } catch (error) {
      if (error instanceof ServiceError) return false;
      throw error;
    }
  }

  /** Revisions follow the clock, in microseconds, so that they go on rising after a restart. */
  private snapshotOf(last: LastMessage | undefined): Room {
    const now = this.dependencies.clock.now();
    this.revision = Math.max(this.revision + 1, 1000 * now);
    const presentation = last ? { ...last.presentation, ageMs: Math.max(0, now - last.receivedAt) } : null;
    return { revision: this.revision, presentation };
  }
}
