import { HEARTBEAT_MS } from '../../core/review/updates.js';
import { callerOfRequest } from '../auth/access-control.js';
import type { Caller } from '../auth/caller.js';
import type { AuthService } from '../auth/service.js';
import type { EventStream } from '../http/event-stream.js';
import { ServiceError } from '../service-error.js';
import type { TimelineFinder } from '../timelines/finder.js';
import type { UpdateHub } from './hub.js';
import { endedData, Subscription, type SubscriptionRequest, type UpdateSink } from './subscription.js';

export const MAX_STREAMS = 2000;
/** Keeps one link or token from taking all the streams. */
export const MAX_SUBSCRIPTIONS_PER_CALLER = 500;

const RETRY_LATER = { 'Retry-After': '30' };

export interface UpdateServiceDependencies {
  readonly hub: UpdateHub;
  readonly auth: AuthService;
  readonly finder: Pick<TimelineFinder, 'timeline'>;
  /** Aborts when the server starts to stop. */
  readonly draining: AbortSignal;
}

/** One timeline that a stream is asked to follow. */
export interface WantedSubscription {
  /** @throws ServiceError if its credential does not work. */
  identify(): Caller;
  readonly request: SubscriptionRequest;
  readonly sink: UpdateSink;
}

type Stream = Pick<EventStream, 'ended' | 'end' | 'sendHeartbeat'>;

/** Opens streams of updates, within bounds, and ends them when they may no longer go on. */
export class UpdateService {
  /** How many streams are open. */
  streamCount = 0;
  private readonly countsByCaller = new Map<string, number>();

  constructor(private readonly dependencies: UpdateServiceDependencies) {}

  /** Finds who holds `token`, or with none, who sent the request. The credential can be checked again later. */
  identify(request: Request, token: string | undefined): Caller {
    const { auth } = this.dependencies;
    const authenticate = (): Caller =>
      token === undefined ? callerOfRequest(auth, request) : auth.callerOfToken(token, request);
    return { ...authenticate(), reauthenticate: authenticate };
  }

  /** @throws ServiceError if no stream can be opened now. */
  requireRoom(): void {
    if (this.dependencies.draining.aborted) {
      throw new ServiceError('shutting-down', 'The server is stopping. Try again in a moment.', { 'Retry-After': '5' });
    }
    if (this.streamCount >= MAX_STREAMS) {
      const message = `The server has ${MAX_STREAMS} streams open, which is the most that it allows.`;
      throw new ServiceError('rate-limited', message, RETRY_LATER);
    }
  }

  /** @throws ServiceError if the caller may not follow the timeline, or follows too many already. */
  requireMayFollow(caller: Caller, timelineId: string): void {
    this.dependencies.finder.timeline(caller, timelineId);
    if ((this.countsByCaller.get(caller.id) ?? 0) >= MAX_SUBSCRIPTIONS_PER_CALLER) {
      const message = `A link or a token may follow timelines ${MAX_SUBSCRIPTIONS_PER_CALLER} times at once, at most.`;
      throw new ServiceError('rate-limited', message, RETRY_LATER);
    }
  }

  /**
   * Writes updates until the reader leaves, the server stops, or no subscription is left. A subscription that is
   * refused is told why, and the others go on. Call `requireRoom` first.
   */
  serve(stream: Stream, wanted: readonly WantedSubscription[]): void {
    if (stream.ended.aborted) return;
    const subscriptions = new Set<Subscription>();
    let remaining = wanted.length;
    const onEnded = (): void => {
      remaining--;
      if (remaining === 0) stream.end();
    };
    const heartbeat = setInterval(() => {
      for (const subscription of subscriptions) subscription.checkCredential();
      stream.sendHeartbeat();
    }, HEARTBEAT_MS);
    this.streamCount++;
    this.dependencies.draining.addEventListener('abort', () => stream.end(), { signal: stream.ended });
    stream.ended.addEventListener('abort', () => {
      this.streamCount--;
      clearInterval(heartbeat);
      for (const subscription of subscriptions) subscription.end();
    });

    for (const each of wanted) {
      if (stream.ended.aborted) return;
      try {
        const subscription = this.admit(each, onEnded);
        subscriptions.add(subscription);
        this.dependencies.hub.add(subscription);
      } catch (error) {
        each.sink.send('ended', JSON.stringify(endedData(error)));
        onEnded();
      }
    }
  }

  private admit({ identify, request, sink }: WantedSubscription, onEnded: () => void): Subscription {
    const caller = identify();
    this.requireMayFollow(caller, request.timelineId);
    this.changeCount(caller, 1);
    const subscription = new Subscription(caller, request, sink, () => {
      this.changeCount(caller, -1);
      this.dependencies.hub.remove(subscription);
      onEnded();
    });
    return subscription;
  }

  private changeCount({ id }: Caller, change: number): void {
    const count = (this.countsByCaller.get(id) ?? 0) + change;
    if (count > 0) this.countsByCaller.set(id, count);
    else this.countsByCaller.delete(id);
  }
}
