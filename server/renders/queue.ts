import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { PlayblastError } from '../../core/error.js';
import type { Picture } from '../../core/picture/options.js';
import type { Clock } from '../clock.js';
import { type Deferred, deferred } from '../deferred.js';
import type { Files } from '../documents/outline.js';
import type { DocumentFile } from '../documents/tasks.js';
import { asServiceError, ServiceError } from '../service-error.js';
import type { Lease } from '../store/file-cache.js';
import { newId } from '../store/ids.js';
import type { JobRepository } from './job-repository.js';
import type { Job } from './repository.js';
import { mayStart } from './scheduling.js';
import type { Progress } from './video.js';

export type JobRequest = Pick<
  Job,
  'timelineId' | 'version' | 'spec' | 'owner' | 'idempotencyKey' | 'requestHash' | 'webhook'
> & {
  /** For a one-off upload, its scratch files, which the queue takes over. */
  readonly files?: Files;
};

export interface Render {
  /** Makes a job's video. The caller releases it. */
  (job: Job, document: DocumentFile, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<Lease>;
  /** Rejects as a job would if the document cannot be drawn with these options. It draws nothing. */
  checkPicture?(document: DocumentFile, picture: Picture): Promise<void>;
}

export interface RenderQueueDependencies {
  readonly jobs: Pick<
    JobRepository,
    'recover' | 'add' | 'update' | 'find' | 'findByKey' | 'documentOf' | 'discardDocument'
  >;
  readonly render: Render;
  /** How many jobs may be queued or running at once. */
  readonly capacity: number;
  readonly clock: Clock;
  readonly log: Pick<Logger, 'error'>;
}

/** An unfinished job, or a finished one that a full disk has kept from being recorded. */
interface Entry {
  job: Job;
  readonly abort: AbortController;
  /** A caller that is waiting for the video. Its job is not recorded, as it could not outlive the connection. */
  readonly waiter: Deferred<Lease> | undefined;
}

/** A job that was running at this many crashes may be their cause, so it is not started again. */
const MAX_STARTS = 4;
const RECORD_RETRY_MS = 2000;

/** A bounded queue of render jobs. It emits `change` for each step of each job. */
export class RenderQueue extends EventEmitter<{ change: [job: Job] }> {
  /** The jobs, in the order of their arrival. */
  private readonly entries = new Map<string, Entry>();
  private readonly runs = new Set<Promise<void>>();
  private isDraining = false;

  constructor(private readonly dependencies: RenderQueueDependencies) {
    super();
    this.setMaxListeners(0);
  }

  /** Queues the jobs that the last server left unfinished. The chunks that it finished are in the cache. */
  resume(): void {
    for (const job of this.dependencies.jobs.recover()) {
      const entry = this.addEntry({ ...job, status: 'queued', framesDrawn: 0, framesReused: 0 }, undefined);
      if (job.starts < MAX_STARTS) continue;
      this.fail(
        entry,
        new ServiceError('render-failed', `The server stopped abruptly ${MAX_STARTS} times while rendering this.`),
      );
    }
    this.startQueuedJobs();
  }

  unfinished(): Job[] {
    return [...this.entries.values()].map(({ job }) => job).filter(({ finishedAt }) => finishedAt === null);
  }

  count(status: Job['status']): number {
    return this.withStatus(status).length;
  }

  /** Throws if the queue would refuse a job. Call it before reading an upload, to refuse that early. */
  checkRoom(): void {
    if (this.isDraining) throw new ServiceError('shutting-down', 'The server is stopping.', { 'Retry-After': '10' });
    if (this.count('queued') + this.count('running') < this.dependencies.capacity) return;
    throw new ServiceError('queue-full', `The queue is full, with ${this.dependencies.capacity} renders.`, {
      'Retry-After': '10',
    });
  }

  /** Refuses options that only the opened document can judge, so that no job is made for them. */
  async checkPicture(document: DocumentFile, picture: Picture): Promise<void> {
    await this.dependencies.render.checkPicture?.(document, picture);
  }

  /** Records a job, or returns the one that already has its idempotency key. */
  submit(request: JobRequest): Job {
    const earlier =
      request.idempotencyKey === null
        ? undefined
        : this.dependencies.jobs.findByKey(request.owner, request.idempotencyKey);
    if (!earlier) return this.admit(request, undefined).job;
    if (earlier.requestHash === request.requestHash) return this.find(earlier.id) as Job;
    throw new ServiceError(
      'idempotency-mismatch',
      `This Idempotency-Key was used for another request, which made the render ${earlier.id}.`,
    );
  }

  /** Renders for a caller that waits, and stops if `signal` aborts. The caller releases the video. */
  async renderNow(request: JobRequest, signal: AbortSignal): Promise<Lease> {
    signal.throwIfAborted();
    const waiter = deferred<Lease>();
    const { id } = this.admit(request, waiter).job;
    signal.addEventListener('abort', () => this.cancel(id), { once: true });
    return waiter.promise;
  }

  find(id: string): Job | undefined {
    return this.entries.get(id)?.job ?? this.dependencies.jobs.find(id);
  }

  /** Does nothing to a job that has ended. */
  cancel(id: string): void {
    const entry = this.entries.get(id);
    if (entry)
      this.finish(entry, { status: 'cancelled' }, new ServiceError('render-cancelled', 'The render was cancelled.'));
  }

  cancelAllOf(timelineId: string): void {
    // The newest goes first. Otherwise each cancellation would start the next job.
    for (const { job } of [...this.entries.values()].reverse()) if (job.timelineId === timelineId) this.cancel(job.id);
  }

  /** Takes no more jobs, and sets recorded ones aside for the next start. Jobs with a waiting caller go on. */
  drain(): void {
    this.isDraining = true;
    for (const entry of this.entries.values()) {
      if (entry.waiter || entry.job.status !== 'running') continue;
      entry.abort.abort();
      this.update(entry, { status: 'queued', starts: entry.job.starts - 1 });
      this.record(entry);
    }
  }

  async dispose(): Promise<void> {
    this.drain();
    for (const entry of [...this.entries.values()].reverse()) {
      if (entry.waiter)
        this.fail(
          entry,
          new ServiceError('shutting-down', 'The server stopped before this was finished.', { 'Retry-After': '10' }),
        );
    }
    await Promise.all(this.runs);
    this.entries.clear();
  }

  private admit({ files, ...request }: JobRequest, waiter: Entry['waiter']): Entry {
    this.checkRoom();
    const job: Job = {
      ...request,
      starts: 0,
      framesDrawn: 0,
      framesReused: 0,
      id: newId(),
      status: 'queued',
      videoKey: null,
      error: null,
      createdAt: this.dependencies.clock.now(),
      finishedAt: null,
    };
    this.dependencies.jobs.add(job, files, !waiter);
    const entry = this.addEntry(job, waiter);
    this.startQueuedJobs();
    return entry;
  }

  private addEntry(job: Job, waiter: Entry['waiter']): Entry {
    const entry = { job, waiter, abort: new AbortController() };
    this.entries.set(job.id, entry);
    return entry;
  }

  private startQueuedJobs(): void {
    for (const entry of this.entries.values()) {
      if (entry.job.status !== 'queued' || (this.isDraining && !entry.waiter)) continue;
      if (!mayStart(entry.job, this.runs.size, this.withStatus('running'))) continue;
      const run: Promise<void> = this.run(entry).finally(() => {
        this.runs.delete(run);
        this.startQueuedJobs();
      });
      this.runs.add(run);
    }
  }

  private withStatus(status: Job['status']): Job[] {
    return [...this.entries.values()].map(({ job }) => job).filter((job) => job.status === status);
  }

  private async run(entry: Entry): Promise<void> {
    const { signal } = entry.abort;
    this.update(entry, { status: 'running', starts: entry.job.starts + 1 });
    this.record(entry);
    try {
      const video = await this.dependencies.render(
        entry.job,
        this.dependencies.jobs.documentOf(entry.job),
        signal,
        (progress) => {
          if (!signal.aborted) this.update(entry, progress);
        },
      );
      const isWanted = !signal.aborted;
      if (isWanted && entry.waiter) entry.waiter.resolve(video);
      else video.release();
      if (isWanted) this.finish(entry, { status: 'done', videoKey: video.key });
    } catch (error) {
      if (!signal.aborted) this.fail(entry, error);
    }
  }

  private fail(entry: Entry, cause: unknown): void {
    // Only an opened document can tell whether it has the subtitles that were asked for.
    const isBadOption = cause instanceof PlayblastError && cause.code === 'invalid-option';
    const error = isBadOption ? new ServiceError('invalid-parameter', cause.message) : asServiceError(cause);
    if (!isBadOption) this.dependencies.log.error({ render: entry.job.id, err: cause }, 'render failed');
    this.finish(entry, { status: 'failed', error: { code: error.code, detail: error.message } }, error);
  }

  private finish(entry: Entry, outcome: Partial<Job>, reason?: ServiceError): void {
    if (entry.job.finishedAt !== null) return;
    entry.abort.abort(reason);
    entry.waiter?.reject(reason);
    entry.job = { ...entry.job, ...outcome, finishedAt: this.dependencies.clock.now() };
    this.dependencies.jobs.discardDocument(entry.job);
    this.recordEnd(entry);
  }

  /** Records a job's end, and keeps trying while the disk is full. Until then, `find` answers from memory. */
  private recordEnd(entry: Entry, isFirstTry = true): void {
    if (!this.entries.has(entry.job.id)) return;
    if (this.record(entry)) this.entries.delete(entry.job.id);
    else setTimeout(() => this.recordEnd(entry, false), RECORD_RETRY_MS).unref();
    if (isFirstTry) this.emit('change', entry.job);
  }

  private update(entry: Entry, change: Partial<Job>): void {
    entry.job = { ...entry.job, ...change };
    this.emit('change', entry.job);
  }

  /** Returns false if the job's state could not be written. */
  private record({ job, waiter }: Entry): boolean {
    try {
      if (!waiter) this.dependencies.jobs.update(job);
      return true;
    } catch (err) {
      this.dependencies.log.error({ render: job.id, err }, 'could not record a render');
      return false;
    }
  }
}
