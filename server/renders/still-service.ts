import { sourceOrigin } from '../../core/editorial/source-time.js';
import { frameNumber } from '../../core/math/frame-number.js';
import { spreadFrames } from '../../core/math/range.js';
import { type Picture, type PictureOptions, resolvePicture } from '../../core/picture/options.js';
import { type Caller, limitLinkRate } from '../auth/caller.js';
import type { ServiceLimits } from '../config.js';
import type { Documents } from '../documents/documents.js';
import type { DocumentFile } from '../documents/tasks.js';
import type { RateLimiter } from '../http/rate-limiter.js';
import type { StillRenderer } from '../renderer/chunk.js';
import type { TimelineFinder } from '../timelines/finder.js';
import { readFrame, type Version, type VersionChoice } from '../timelines/timeline.js';
import { requesterOf, type VersionRead } from '../timelines/version-read.js';
import { findMovie } from './find-movie.js';
import type { ImageFormat, Stills } from './stills.js';

export interface StillServiceDependencies {
  readonly stills: Pick<Stills, 'still' | 'contactSheet'>;
  readonly renderer: Pick<StillRenderer, 'fingerprint'>;
  readonly finder: TimelineFinder;
  readonly documents: Pick<Documents, 'run'>;
  readonly stillLimiter: RateLimiter;
  readonly limits: Pick<ServiceLimits, 'maxPixelsPerSide'>;
}

interface StillOptions extends PictureOptions {
  readonly version?: VersionChoice;
}

/** Its width and height are those of one tile. */
interface ContactSheetOptions extends StillOptions {
  readonly count: number;
  readonly columns: number;
}

type Shown = Version & Pick<Picture, 'movie'>;

export const DEFAULT_TILE_WIDTH = 384;

/** Counts `count` more stills against a link's rate, or none if it has fewer left. */
function chargeLink({ link }: Caller, limiter: RateLimiter, count: number): void {
  if (!link) return;
  const refunds: (() => void)[] = [];
  try {
    while (refunds.length < count) refunds.push(limiter.take(link.id));
  } catch (error) {
    for (const refund of refunds) refund();
    throw error;
  }
}

/** Draws single frames and contact sheets of stored versions. */
export class StillService {
  constructor(private readonly dependencies: StillServiceDependencies) {}

  /** `frameText` may be fractional, and is checked against the version's length. */
  async still(
    caller: Caller,
    timelineId: string,
    frameText: string,
    format: ImageFormat,
    options: StillOptions,
  ): Promise<VersionRead<Buffer>> {
    const { stills, renderer, finder, stillLimiter } = this.dependencies;
    const version = finder.version(caller, timelineId, options.version);
    const { shown, file } = await this.subjectOf(version, options);
    const frame = readFrame(frameText, shown);
    limitLinkRate(caller, stillLimiter);
    const picture = this.pictureOf(shown, options);
    return {
      version,
      variant: await renderer.fingerprint(),
      compute: (signal): Promise<Buffer> =>
        stills.still(requesterOf(caller, version, signal), file, frame, picture, format),
    };
  }

  /** The result is a JPEG. A sheet that has to be drawn counts as one still for each of its frames. */
  async contactSheet(caller: Caller, timelineId: string, options: ContactSheetOptions): Promise<VersionRead<Buffer>> {
    const { stills, renderer, finder, stillLimiter } = this.dependencies;
    const version = finder.version(caller, timelineId, options.version);
    limitLinkRate(caller, stillLimiter);
    const hasSize = options.width !== undefined || options.height !== undefined;
    const { shown, file } = await this.subjectOf(version, options);
    const picture = this.pictureOf(shown, hasSize ? options : { ...options, width: DEFAULT_TILE_WIDTH });
    const frames = spreadFrames(shown.frameCount, options.count);
    const columns = Math.min(options.columns, frames.length);
    const sheet = { frames, columns, picture, startFrame: shown.startFrame };
    const chargeOtherFrames = (): void => chargeLink(caller, stillLimiter, frames.length - 1);
    return {
      version,
      variant: await renderer.fingerprint(),
      compute: (signal): Promise<Buffer> =>
        stills.contactSheet(requesterOf(caller, version, signal), file, sheet, chargeOtherFrames),
    };
  }

  /** What is drawn: the whole version, or the movie of the shot that the options name. */
  private async subjectOf(version: Version, options: PictureOptions): Promise<{ shown: Shown; file: DocumentFile }> {
    const { finder, documents } = this.dependencies;
    const file = finder.documentOf(version);
    const movie = await findMovie(documents, file, options);
    if (!movie) return { shown: version, file };
    const startFrame = frameNumber(movie.sourceStart - sourceOrigin(version), version);
    return { shown: { ...version, frameCount: movie.frameCount, startFrame, movie }, file: { ...file, movie } };
  }

  private pictureOf(version: Shown, options: PictureOptions): Picture {
    return { ...resolvePicture(version, options, this.dependencies.limits.maxPixelsPerSide, 1), title: version.name };
  }
}
