import { quote } from '../../core/error.js';
import { type Caller, hasAccess, requireAccess, requireScope } from '../auth/caller.js';
import { ServiceError } from '../service-error.js';
import type { FileCache, Lease } from '../store/file-cache.js';
import type { TimelineRepository } from '../timelines/repository.js';
import type { WebhookService } from '../webhooks/service.js';
import { followJob } from './follow-job.js';
import { deliveryIdOf } from './job-repository.js';
import { jobView } from './job-view.js';
import type { RenderQueue } from './queue.js';
import type { Job } from './repository.js';
import type { ShownJob } from './schemas.js';

export interface RenderJobServiceDependencies {
  readonly queue: Pick<RenderQueue, 'on' | 'off' | 'find' | 'cancel'>;
  readonly cache: Pick<FileCache, 'find'>;
  readonly timelines: Pick<TimelineRepository, 'find'>;
  readonly webhooks: Pick<WebhookService, 'find'>;
  /** Aborts when the server starts to stop. */
  readonly draining: AbortSignal;
}

/** A finished video. Its file stays in the cache until `file.release` is called. */
export interface RenderedVideo {
  readonly file: Lease;
  readonly title: string | undefined;
}

/** Shows, follows and cancels render jobs, and finds their videos. */
export class RenderJobService {
  constructor(private readonly dependencies: RenderJobServiceDependencies) {}

  get(caller: Caller, jobId: string, baseUrl: string): ShownJob {
    return this.show(caller, this.find(caller, jobId), baseUrl);
  }

  /** Only an admin is shown what became of a job's webhook. */
  show(caller: Caller, job: Job, baseUrl: string): ShownJob {
    const view = jobView(job, baseUrl);
    if (job.webhook === null || !hasAccess(caller, 'admin')) return view;
    const delivery = this.dependencies.webhooks.find(deliveryIdOf(job));
    const { status = 'pending', attempts = 0, lastError = null } = delivery ?? {};
    return { ...view, webhook: { status, attempts, lastError } };
  }

  /** A job that has ended stays as it is. */
  cancel(caller: Caller, jobId: string, baseUrl: string): ShownJob {
    const job = this.find(caller, jobId);
    if (!hasAccess(caller, 'member') && job.owner !== caller.id) {
      const who = caller.link ? 'A link' : `The role ${caller.role}`;
      throw new ServiceError('forbidden', `${who} may cancel only the renders that it started.`);
    }
    this.dependencies.queue.cancel(jobId);
    return this.get(caller, jobId, baseUrl);
  }

  /** Yields each state of a job, with heartbeats between them, until it ends, `signal` aborts or the server stops. */
  async *follow(
    caller: Caller,
    jobId: string,
    baseUrl: string,
    signal: AbortSignal,
  ): AsyncGenerator<ShownJob | 'heartbeat'> {
    const { queue, draining } = this.dependencies;
    for await (const update of followJob(queue, this.find(caller, jobId), [signal, draining])) {
      yield update === 'heartbeat' ? update : this.show(caller, update, baseUrl);
    }
  }

  /** @throws ServiceError that says why, if the job has no video. */
  async videoOf(caller: Caller, jobId: string): Promise<RenderedVideo> {
    const { timelines, cache } = this.dependencies;
    const { status, videoKey, error, spec, timelineId } = this.find(caller, jobId);
    if (timelineId !== null && timelines.find(timelineId)?.deletedAt) {
      throw new ServiceError('not-found', `The timeline ${quote(timelineId)} has been deleted.`);
    }
    if (status === 'cancelled') {
      throw new ServiceError('render-cancelled', 'The render was cancelled, so it has no video.');
    }
    if (error) throw new ServiceError('conflict', `The render failed, so it has no video. ${error.detail}`);
    if (videoKey === null) {
      throw new ServiceError('not-ready', `The render is still ${status}.`, { 'Retry-After': '2' });
    }
    const file = await cache.find(videoKey, spec.range.end - spec.range.start);
    if (!file) {
      const message = `The video has left the cache: cache/${videoKey} was removed or damaged. Render it again.`;
      throw new ServiceError('video-expired', message);
    }
    return { file, title: spec.picture.movie?.clip ?? spec.picture.title };
  }

  private find(caller: Caller, jobId: string): Job {
    requireAccess(caller, 'view');
    const job = this.dependencies.queue.find(jobId);
    if (!job) throw new ServiceError('not-found', `There is no render ${quote(jobId)}.`);
    requireScope(caller, job.timelineId, job.version);
    return job;
  }
}
