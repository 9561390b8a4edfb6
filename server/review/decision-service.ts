import type { Decision } from '../../core/review/notes.js';
import { type Caller, limitLinkRate, pinnedVersionOf, requireAccess } from '../auth/caller.js';
import { idempotencyMismatch, idempotentId } from '../auth/idempotent-id.js';
import { identityOf } from '../auth/identity.js';
import type { Clock } from '../clock.js';
import type { RateLimiter } from '../http/rate-limiter.js';
import { isoTime } from '../iso-time.js';
import type { TimelineFinder } from '../timelines/finder.js';
import { asSeenBy, authorOf } from './authorship.js';
import type { DecisionRepository, StoredDecision } from './decision-repository.js';
import type { ReviewEvents } from './events.js';
import type { NewDecision } from './schemas.js';
import type { ShotService } from './shot-service.js';

export interface DecisionServiceDependencies {
  readonly decisions: DecisionRepository;
  readonly finder: TimelineFinder;
  readonly shots: Pick<ShotService, 'find'>;
  readonly events: ReviewEvents;
  readonly writeLimiter: RateLimiter;
  readonly clock: Clock;
}

function decisionView({ id, version, shot, status, author, by, createdAt }: StoredDecision): Decision {
  return { id, version, shot, status, author, by, createdAt: isoTime(createdAt) };
}

interface DecisionRequest {
  readonly baseUrl: string;
  readonly idempotencyKey?: string | null;
  readonly signal?: AbortSignal;
}

/** Records approvals and requests for changes, of versions and of single shots. */
export class DecisionService {
  constructor(private readonly dependencies: DecisionServiceDependencies) {}

  /** Records a decision on a whole version. */
  create(caller: Caller, timelineId: string, fields: Omit<NewDecision, 'shot'>, request: DecisionRequest): Decision {
    return this.record(caller, timelineId, { ...fields, shot: undefined }, 0, request);
  }

  /** @throws ServiceError if the version has no such shot. */
  async createOnShot(
    caller: Caller,
    timelineId: string,
    fields: NewDecision & { shot: string },
    request: DecisionRequest,
  ): Promise<Decision> {
    const { finder, shots } = this.dependencies;
    requireAccess(caller, 'approve');
    const version = finder.version(caller, timelineId, fields.version);
    const { start } = await shots.find(caller, version, fields.shot, request.signal);
    return this.record(caller, timelineId, fields, start, request);
  }

  /** Lists the decisions on every version that the caller may see, the oldest first. */
  list(caller: Caller, timelineId: string, options: { withShots?: boolean } = {}): Decision[] {
    const { decisions, finder } = this.dependencies;
    const timeline = finder.timeline(caller, timelineId);
    const stored = decisions.list(timeline.id, pinnedVersionOf(caller), options);
    return stored.map((decision) => asSeenBy(caller, decisionView(decision)));
  }

  /** `frame` is where the event's review address opens. */
  private record(
    caller: Caller,
    timelineId: string,
    fields: NewDecision,
    frame: number,
    { baseUrl, idempotencyKey }: DecisionRequest,
  ): Decision {
    const { decisions, finder, events, writeLimiter, clock } = this.dependencies;
    const { version, shot, status } = fields;
    requireAccess(caller, 'approve');
    const id = idempotentId('decision', caller, finder.timeline(caller, timelineId), idempotencyKey);
    const author = authorOf(caller, fields.author);
    const earlier = decisions.find(id);
    if (earlier) {
      const isSameSubject = earlier.version === version && earlier.shot === shot;
      const isSame = isSameSubject && earlier.status === status && earlier.author === author;
      if (!isSame) throw idempotencyMismatch('decision', id);
      return asSeenBy(caller, decisionView(earlier));
    }
    limitLinkRate(caller, writeLimiter);
    const type = shot === undefined ? 'decision.created' : 'shotDecision.created';
    return events.commit(caller, { type, timelineId, baseUrl, frame }, () => {
      finder.version(caller, timelineId, version);
      const authorship = { author, owner: caller.id, by: identityOf(caller) };
      const decision = { id, timelineId, version, shot, status, ...authorship, createdAt: clock.now() };
      decisions.add(decision);
      return decisionView(decision);
    });
  }
}
