import type { Warning } from '../../core/error.js';
import { frameRate } from '../../core/math/frame-rate.js';
import type { FrameRange } from '../../core/math/range.js';
import { type Picture, resolvePicture, resolveRange, type VideoOptions } from '../../core/picture/options.js';
import { type Caller, limitLinkRate, requireAccess, requireLiveCredential } from '../auth/caller.js';
import type { ServiceLimits } from '../config.js';
import type { Documents } from '../documents/documents.js';
import type { Outline } from '../documents/outline.js';
import type { RateLimiter } from '../http/rate-limiter.js';
import type { StillRenderer } from '../renderer/chunk.js';
import { levelWarnings } from '../renderer/h264-level.js';
import { invalidParameter, ServiceError } from '../service-error.js';
import { cacheKey } from '../store/file-cache.js';
import type { TimelineFinder } from '../timelines/finder.js';
import type { TimelineImporter, UploadRequest } from '../timelines/importer.js';
import type { WebhookService } from '../webhooks/service.js';
import { findMovie } from './find-movie.js';
import type { RenderedVideo, RenderJobService } from './job-service.js';
import { checkVideoLength } from './options.js';
import type { JobRequest, RenderQueue } from './queue.js';
import type { JobSpec } from './repository.js';
import type { ShownJob, UploadRenderOptions, VersionRenderOptions } from './schemas.js';

export interface StartRenderServiceDependencies {
  readonly queue: Pick<RenderQueue, 'checkPicture' | 'checkRoom' | 'submit' | 'renderNow'>;
  readonly renderJobs: Pick<RenderJobService, 'show'>;
  readonly renderer: Pick<StillRenderer, 'start'>;
  readonly finder: TimelineFinder;
  readonly documents: Pick<Documents, 'run'>;
  readonly importer: TimelineImporter;
  readonly webhooks: Pick<WebhookService, 'checkUrl'>;
  readonly videoLimiter: RateLimiter;
  readonly limits: ServiceLimits;
}

/** What a request says about its job, apart from what to render. */
interface Submission {
  /** The server's address as the caller knows it, for the links in the job and its webhook. */
  readonly baseUrl: string;
  readonly idempotencyKey?: string | null;
}

interface UploadRenderRequest extends UploadRequest<UploadRenderOptions>, Submission {
  readonly signal: AbortSignal;
}

type Ownership = Pick<JobRequest, 'owner' | 'idempotencyKey' | 'webhook'>;

/** A video's width and height must be multiples of this. */
const SIDE_MULTIPLE = 2;

/** Starts renders of stored versions, and of uploads that are not kept. */
export class StartRenderService {
  constructor(private readonly dependencies: StartRenderServiceDependencies) {}

  async submitVersion(
    caller: Caller,
    timelineId: string,
    options: VersionRenderOptions,
    { baseUrl, idempotencyKey }: Submission,
  ): Promise<ShownJob> {
    const { queue, renderJobs, renderer, finder, documents, videoLimiter } = this.dependencies;
    const ownership = this.ownershipOf(caller, options.webhook, idempotencyKey);
    const asked = finder.version(caller, timelineId, options.version);
    const movie = await findMovie(documents, finder.documentOf(asked), options);
    const plan = (): JobRequest => {
      const version = finder.version(caller, timelineId, movie ? asked.version : options.version);
      const spec = this.specOf({ ...version, warnings: [], movie }, version.name, options, baseUrl);
      const requestHash = cacheKey(timelineId, Object.entries(options).sort());
      return { ...ownership, spec, timelineId, version: version.version, requestHash };
    };
    // It is planned twice: to refuse a bad request at once, and since the timeline may be deleted during the wait.
    const { picture } = plan().spec;
    limitLinkRate(caller, videoLimiter);
    if (picture.subtitles !== undefined) {
      await queue.checkPicture(finder.documentOf(finder.version(caller, timelineId, options.version)), picture);
    }
    await renderer.start();
    requireLiveCredential(caller);
    return renderJobs.show(caller, queue.submit(plan()), baseUrl);
  }

  /** Queues a render of an upload. The job's warnings are those of the import. */
  async submitUpload(
    caller: Caller,
    request: UploadRenderRequest,
  ): Promise<{ job: ShownJob; warnings: readonly Warning[] }> {
    const { queue, renderJobs, renderer } = this.dependencies;
    requireAccess(caller, 'member');
    const ownership = this.ownershipOf(caller, request.options.webhook, request.idempotencyKey);
    this.checkPictureSize(request.options);
    // A repeat of an earlier request needs no room in the queue.
    if (ownership.idempotencyKey === null) queue.checkRoom();
    return this.withJobRequest(request, ownership, async (jobRequest) => {
      await renderer.start();
      requireLiveCredential(caller);
      const job = renderJobs.show(caller, queue.submit(jobRequest), request.baseUrl);
      return { job, warnings: jobRequest.spec.warnings };
    });
  }

  /** Renders a short upload while the caller waits. It stops if `request.signal` aborts. */
  async renderUpload(
    caller: Caller,
    request: UploadRenderRequest,
  ): Promise<{ video: RenderedVideo; warnings: readonly Warning[] }> {
    const { queue, renderer } = this.dependencies;
    requireAccess(caller, 'member');
    const ownership = this.ownershipOf(caller, request.options.webhook, request.idempotencyKey);
    if (ownership.webhook) throw invalidParameter('webhook', 'this needs the header "Prefer: respond-async"');
    this.checkPictureSize(request.options);
    queue.checkRoom();
    return this.withJobRequest(request, ownership, async (jobRequest) => {
      const { range, picture, warnings } = jobRequest.spec;
      this.checkShortEnoughToWait(range);
      await renderer.start();
      requireLiveCredential(caller);
      const file = await queue.renderNow(jobRequest, request.signal);
      return { video: { file, title: picture.movie?.clip ?? picture.title }, warnings };
    });
  }

  private ownershipOf(caller: Caller, webhook: string | undefined, idempotencyKey: string | null = null): Ownership {
    if (webhook !== undefined) {
      requireAccess(caller, 'admin', 'set a webhook');
      this.dependencies.webhooks.checkUrl(webhook);
    }
    return { owner: caller.id, idempotencyKey, webhook: webhook ?? null };
  }

  /** Refuses a bad size before the upload is read. A side that follows the aspect can be checked only afterwards. */
  private checkPictureSize({ width, height }: VideoOptions): void {
    const { maxPixelsPerSide } = this.dependencies.limits;
    if (Math.max(width ?? 0, height ?? 0) <= maxPixelsPerSide) return;
    resolvePicture({ cameras: [] }, { width, height }, maxPixelsPerSide, SIDE_MULTIPLE);
  }

  private checkShortEnoughToWait({ start, end }: FrameRange): void {
    const { maxSyncFrames } = this.dependencies.limits;
    const frameCount = end - start;
    if (frameCount <= maxSyncFrames) return;
    throw new ServiceError(
      'async-required',
      `This is ${frameCount} frames. Past ${maxSyncFrames}, ` +
        'send the header "Prefer: respond-async" and follow the job.',
    );
  }

  /** The job's files are scratch files, so `use` must hand them to the queue before it ends. */
  private withJobRequest<T>(
    request: UploadRenderRequest,
    ownership: Ownership,
    use: (jobRequest: JobRequest) => Promise<T>,
  ): Promise<T> {
    const { options, baseUrl } = request;
    return this.dependencies.importer.withUpload(request, async (decode) => {
      const upload = await decode();
      const file = { hash: upload.documentHash, path: upload.documentPath, assets: {} };
      const movie = await findMovie(this.dependencies.documents, file, options);
      const spec = this.specOf({ ...upload, movie }, upload.name || upload.fileStem, options, baseUrl);
      const requestHash = cacheKey(upload.documentHash, Object.entries(options).sort());
      return use({ ...ownership, spec, requestHash, timelineId: null, version: null, files: upload });
    });
  }

  private specOf(
    outline: Outline & Pick<Picture, 'movie'>,
    title: string | undefined,
    options: VideoOptions,
    baseUrl: string,
  ): JobSpec {
    const { limits } = this.dependencies;
    const picture = resolvePicture(outline, options, limits.maxPixelsPerSide, SIDE_MULTIPLE);
    const range = resolveRange((outline.movie ?? outline).frameCount, options);
    checkVideoLength(range, limits);
    return {
      documentHash: outline.documentHash,
      assets: outline.assets,
      picture: { ...picture, title },
      range,
      rate: frameRate(outline.fps),
      warnings: [...outline.warnings, ...levelWarnings(picture, frameRate(outline.fps))],
      baseUrl,
    };
  }
}
