/** Starts a render job, follows it and fetches its video, over a connection that may fail at any step. */
import { type Api, ApiError, type Job } from '../../client/api.js';
import { messageOf } from '../../client/error-message.js';
import { randomId } from '../../client/random-id.js';

export interface RenderOptions {
  readonly quality: string;
  /** In pixels. The other side follows the timeline's aspect. */
  readonly longSide: number;
  readonly burnIn: boolean;
  /** A language of the timeline, or `off`. Without it, the video has the first subtitle track's. */
  readonly subtitles?: string;
}

export type RenderEnd =
  | { readonly phase: 'done'; readonly video: Blob; readonly version: number | undefined }
  | { readonly phase: 'failed'; readonly reason: string }
  | { readonly phase: 'notSaved' | 'cancelled' };

export type RenderPhase = 'saving' | 'starting' | 'queued' | 'running' | 'downloading' | 'cancelling';

export interface RenderContext {
  readonly api: Pick<Api, 'send' | 'json'>;
  /** The timeline's path. */
  readonly path: string;
  /** Stops all polling and retrying. The job itself goes on. */
  readonly signal: AbortSignal;
  /** Stores any unsaved edits, and resolves with the version to render. */
  save(): Promise<number | undefined>;
  /** Whether the timeline's picture is higher than it is wide. */
  isPortrait?(): boolean;
  /** How far a job has got, if that is known without asking. It gives undefined once the job has ended. */
  pushedProgress?(jobId: string): Pick<Job, 'status' | 'progress'> | undefined;
  /** Called when `phase`, `progress` or `connectionError` has changed. */
  onChange(): void;
}

const POLL_MS = 400;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;

/** Whether the same request may succeed later. */
function isTemporary({ status }: ApiError): boolean {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

/** Whether the server may have acted on a request that failed. A proxy's error does not say. */
function isOutcomeUnknown({ status, code }: ApiError): boolean {
  return status === 0 || (status >= 500 && code === 'unexpected');
}

/** Resolves after a time, or as soon as `signal` fires. */
function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : milliseconds);
    signal.addEventListener('abort', wake);
  });
}

/** One render, from the save to the video. Only `cancel` stops its job. */
export class RenderTask {
  phase: RenderPhase = 'saving';
  /** From 0 to 1. */
  progress = 0;
  /** Why the last request failed, while it is being tried again. */
  connectionError: string | undefined;
  /** Never rejects. It resolves with undefined if the context's signal fired first. */
  readonly ended: Promise<RenderEnd | undefined>;
  private readonly cancellation = new AbortController();
  /** Fires when the task is cancelled or the context's signal fires. */
  private readonly interruption: AbortSignal;

  constructor(
    private readonly context: RenderContext,
    options: RenderOptions,
  ) {
    this.interruption = AbortSignal.any([context.signal, this.cancellation.signal]);
    this.ended = this.run(options)
      .catch((error): RenderEnd => ({ phase: 'failed', reason: messageOf(error) }))
      .then((end) => (context.signal.aborted ? undefined : end));
  }

  /** Stops the job, as soon as the server has said which one it is. */
  cancel(): void {
    this.enter('cancelling');
    this.cancellation.abort();
  }

  private async run({ longSide, ...options }: RenderOptions): Promise<RenderEnd> {
    const interrupted = new Promise<undefined>((resolve) =>
      this.interruption.addEventListener('abort', () => resolve(undefined)),
    );
    let version: number | undefined;
    try {
      version = await Promise.race([this.context.save(), interrupted]);
    } catch {
      return { phase: 'notSaved' };
    }
    if (this.interruption.aborted) return { phase: 'cancelled' };

    const size = this.context.isPortrait?.() ? { height: longSide } : { width: longSide };
    const job = await this.submit({ ...options, ...size, version });
    try {
      return await this.follow(job, version);
    } catch (error) {
      if (!this.cancellation.signal.aborted) throw error;
    }
    const stop = (): Promise<Response> => this.context.api.send(`/v1/renders/${job.id}`, { method: 'DELETE' });
    await this.retry(stop, isTemporary, this.context.signal);
    return { phase: 'cancelled' };
  }

  /** Every try has one key, so they all name one job. They go on after a Cancel, which needs that job's id. */
  private submit(json: object): Promise<Job> {
    const { api, path, signal } = this.context;
    const headers = { 'Idempotency-Key': randomId(16) };
    let mayHaveStarted = false;
    const isWorthRetrying = (error: ApiError): boolean => {
      mayHaveStarted ||= isOutcomeUnknown(error);
      // The server gives these two refusals before it looks at the key, so they do not say that there is no job.
      const isRefusedUnread = error.code === 'rate-limited' || error.code === 'shutting-down';
      return isOutcomeUnknown(error) || (mayHaveStarted && isRefusedUnread);
    };
    this.enter('starting');
    return this.retry(() => api.json<Job>(`${path}/renders`, { json, headers }), isWorthRetrying, signal);
  }

  /** @throws As soon as the task is interrupted. */
  private async follow(submitted: Job, version: number | undefined): Promise<RenderEnd> {
    const { api } = this.context;
    const signal = this.interruption;
    const path = `/v1/renders/${submitted.id}`;
    let job = submitted;
    while (job.status === 'queued' || job.status === 'running') {
      signal.throwIfAborted();
      this.progress = job.progress;
      this.enter(job.status);
      await pause(POLL_MS, signal);
      signal.throwIfAborted();
      const pushed = this.context.pushedProgress?.(job.id);
      if (pushed) job = { ...job, status: pushed.status, progress: pushed.progress };
      else job = await this.retry(() => api.json<Job>(path, { signal }), isTemporary, signal);
    }
    signal.throwIfAborted();
    if (job.status === 'cancelled') return { phase: 'failed', reason: 'The render was cancelled on the server.' };
    if (job.status === 'failed') return { phase: 'failed', reason: job.error?.detail ?? 'The render failed.' };
    this.progress = 1;
    this.enter('downloading');
    const response = await this.retry(() => api.send(`${path}/video`, { signal }), isTemporary, signal);
    return { phase: 'done', video: await response.blob(), version };
  }

  /** Repeats a request, with longer and longer pauses, until it succeeds or `signal` fires. */
  private async retry<T>(
    request: () => Promise<T>,
    isWorthRetrying: (error: ApiError) => boolean,
    signal: AbortSignal,
  ): Promise<T> {
    for (let delayMs = FIRST_RETRY_MS; ; delayMs = Math.min(2 * delayMs, LONGEST_RETRY_MS)) {
      try {
        const answer = await request();
        this.connectionError = undefined;
        return answer;
      } catch (error) {
        if (!(error instanceof ApiError) || !isWorthRetrying(error)) throw error;
        this.connectionError = error.message;
        this.context.onChange();
      }
      await pause(delayMs, signal);
      signal.throwIfAborted();
    }
  }

  private enter(phase: RenderPhase): void {
    this.phase = phase;
    this.context.onChange();
  }
}
