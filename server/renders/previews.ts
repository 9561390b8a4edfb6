/** The videos that review pages play, rendered before anyone asks: a quick draft, and then the full one. */
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { aspectOf } from '../../core/document/defaults.js';
import { frameRate } from '../../core/math/frame-rate.js';
import { resolvePicture, widthWithin } from '../../core/picture/options.js';
import type { Quality } from '../../core/picture/types.js';
import type { Clock } from '../clock.js';
import type { Config } from '../config.js';
import type { Outline } from '../documents/outline.js';
import { asServiceError } from '../service-error.js';
import type { FileCache } from '../store/file-cache.js';
import { checkVideoLength } from './options.js';
import type { JobRequest, RenderQueue } from './queue.js';
import type { Job, RenderStore } from './repository.js';

export interface Preview {
  readonly version: number;
  /** The best video that is finished. */
  readonly video: { readonly renderId: string; readonly quality: Quality } | null;
  /** The progress of the render under way, from 0 to 1. It is 1 once the full video is done. */
  readonly progress: number;
  readonly error: string | null;
  /** While there is no video, the newest earlier version that has one. */
  readonly earlierVersion: number | null;
}

/** What a preview needs to know of a version of a timeline. */
export interface PreviewedVersion extends Omit<Outline, 'warnings'> {
  readonly timelineId: string;
  readonly version: number;
  readonly name: string;
}

export interface PreviewsDependencies {
  readonly timelines: {
    find(id: string): { readonly deletedAt: number | null } | undefined;
    version(id: string, version: number): PreviewedVersion | undefined;
  };
  readonly links: {
    /** The links that have not been revoked. One whose `version` is null follows the latest. */
    listReaching(timelineId: string): readonly { readonly version: number | null; readonly expiresAt: number | null }[];
  };
  readonly renders: Pick<RenderStore, 'findByKey' | 'releaseKey'>;
  readonly queue: Pick<RenderQueue, 'on' | 'submit' | 'find' | 'unfinished' | 'cancel'>;
  readonly cache: Pick<FileCache, 'find'>;
  readonly config: Pick<Config, 'limits' | 'rendersAhead'>;
  readonly clock: Clock;
  readonly log: Pick<Logger, 'warn'>;
}

/** The owner of every preview's job. */
export const OWNER = 'previews';
const WIDTHS: Readonly<Record<Quality, number>> = { draft: 640, full: 1280 };
/** An open page asks every few seconds, so a version that nobody has asked for in this long has no viewer. */
const WATCHED_MS = 15_000;
const RETRY_AFTER_FAILURE_MS = 60_000;
const RETRY_AFTER_EVICTION_MS = 1000;
/** How far back to look for an earlier version that has a video. */
const EARLIER_VERSIONS = 20;

function versionKey(timelineId: string, version: number): string {
  return `${timelineId} ${version}`;
}

function idempotencyKeyOf(timelineId: string, version: number, quality: Quality): string {
  return `${versionKey(timelineId, version)} ${quality}`;
}

export class Previews {
  /** When a page last asked for each version. */
  private readonly watchedAt = new LRUCache<string, number>({ max: 1000 });

  constructor(private readonly dependencies: PreviewsDependencies) {
    const { queue, timelines } = dependencies;
    // The full render starts only after the draft. Jobs take turns, so side by side the draft would be no sooner.
    queue.on('change', ({ owner, status, timelineId, version, spec }) => {
      if (owner !== OWNER || status !== 'done' || spec.picture.quality !== 'draft') return;
      this.prepare(timelines.version(timelineId as string, version as number));
    });
  }

  /**
   * Call this after a save or a new link. It renders the latest version if a link shows it, and cancels the previews
   * of versions that no link shows and no page is waiting for.
   */
  refresh(timelineId: string, latest: number): void {
    const { links, queue, timelines, config, clock } = this.dependencies;
    const now = clock.now();
    const liveLinks = links.listReaching(timelineId).filter(({ expiresAt }) => expiresAt === null || expiresAt >= now);
    const linkedVersions = new Set(liveLinks.map(({ version }) => version ?? latest));
    for (const job of queue.unfinished()) {
      if (job.owner !== OWNER || job.timelineId !== timelineId) continue;
      const version = job.version as number;
      if (!linkedVersions.has(version) && !this.isWatched(timelineId, version)) queue.cancel(job.id);
    }
    if (config.rendersAhead && linkedVersions.has(latest)) this.prepare(timelines.version(timelineId, latest));
  }

  /** Starts the next render that a version lacks. A failure is logged, and never reaches the caller. */
  prepare(version: PreviewedVersion | undefined): void {
    if (!version) return;
    this.startNextRender(version).catch((error) => {
      this.dependencies.log.warn({ err: error, timeline: version.timelineId }, 'no preview');
    });
  }

  /** Answers an open page, and starts what it lacks. `charge` is called before a render starts, and may throw. */
  async watch(version: PreviewedVersion, charge: () => void): Promise<Preview> {
    const { timelineId, version: number } = version;
    this.watchedAt.set(versionKey(timelineId, number), this.dependencies.clock.now());
    let job: Job | undefined;
    let error: string | null;
    try {
      job = await this.startNextRender(version, charge);
      error = job?.error?.detail ?? null;
    } catch (refusal) {
      error = asServiceError(refusal).message;
    }
    const video = await this.bestVideo(timelineId, number);
    const progress = job ? (job.framesDrawn + job.framesReused) / version.frameCount : 0;
    return {
      version: number,
      video,
      progress: video?.quality === 'full' ? 1 : Math.min(0.99, progress),
      error,
      earlierVersion: video ? null : await this.earlierVersionWithVideo(timelineId, number),
    };
  }

  private isWatched(timelineId: string, version: number): boolean {
    const watchedAt = this.watchedAt.get(versionKey(timelineId, version));
    return watchedAt !== undefined && this.dependencies.clock.now() - watchedAt <= WATCHED_MS;
  }

  private findJob(timelineId: string, version: number, quality: Quality): Job | undefined {
    const { renders, queue } = this.dependencies;
    const recorded = renders.findByKey(OWNER, idempotencyKeyOf(timelineId, version, quality));
    // The queue knows the progress, which is not recorded.
    return recorded && queue.find(recorded.id);
  }

  private async bestVideo(timelineId: string, version: number): Promise<Preview['video']> {
    for (const quality of ['full', 'draft'] as const) {
      const job = this.findJob(timelineId, version, quality);
      if (!job?.videoKey) continue;
      const video = await this.dependencies.cache.find(job.videoKey);
      if (!video) continue;
      video.release();
      return { renderId: job.id, quality };
    }
    return null;
  }

  private async earlierVersionWithVideo(timelineId: string, version: number): Promise<number | null> {
    const tooOld = Math.max(0, version - EARLIER_VERSIONS);
    for (let earlier = version - 1; earlier > tooOld; earlier--) {
      if (!this.dependencies.timelines.version(timelineId, earlier)) continue;
      if (await this.bestVideo(timelineId, earlier)) return earlier;
    }
    return null;
  }

  /** Returns the job that is under way for a version, or that has just failed. Undefined means that none is needed. */
  private async startNextRender(version: PreviewedVersion, charge?: () => void): Promise<Job | undefined> {
    const { timelines, renders, queue, config } = this.dependencies;
    const { timelineId } = version;
    const video = await this.bestVideo(timelineId, version.version);
    if (video?.quality === 'full' || timelines.find(timelineId)?.deletedAt) return undefined;
    const quality = video ? 'full' : 'draft';
    const previous = this.findJob(timelineId, version.version, quality);
    if (previous && !this.mayStartAgain(previous)) return previous;
    checkVideoLength({ start: 0, end: version.frameCount }, config.limits);
    charge?.();
    if (previous) renders.releaseKey(previous.id);
    return queue.submit(this.requestFor(version, quality));
  }

  /** Whether a job that left no video may be replaced yet. The wait keeps an open page from rendering in a loop. */
  private mayStartAgain({ finishedAt, status, error }: Job): boolean {
    if (finishedAt === null) return false;
    if (status === 'cancelled') return true;
    const waitMs = error ? RETRY_AFTER_FAILURE_MS : RETRY_AFTER_EVICTION_MS;
    return this.dependencies.clock.now() - finishedAt >= waitMs;
  }

  private requestFor(version: PreviewedVersion, quality: Quality): JobRequest {
    const { timelineId, documentHash } = version;
    const { maxPixelsPerSide } = this.dependencies.config.limits;
    const width = widthWithin(WIDTHS[quality], aspectOf(version), maxPixelsPerSide);
    const picture = resolvePicture(version, { quality, width }, maxPixelsPerSide, 2);
    return {
      timelineId,
      version: version.version,
      owner: OWNER,
      idempotencyKey: idempotencyKeyOf(timelineId, version.version, quality),
      requestHash: documentHash,
      webhook: null,
      spec: {
        documentHash,
        assets: version.assets,
        picture: { ...picture, title: version.name },
        range: { start: 0, end: version.frameCount },
        rate: frameRate(version.fps),
        warnings: [],
        baseUrl: '',
      },
    };
  }
}
