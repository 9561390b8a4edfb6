import { type Caller, limitLinkRate, pinnedVersionOf } from '../auth/caller.js';
import type { DocumentReader } from '../documents/document-reader.js';
import type { RateLimiter } from '../http/rate-limiter.js';
import type { Preview, Previews } from '../renders/previews.js';
import type { TimelineFinder } from '../timelines/finder.js';
import type { VersionChoice } from '../timelines/timeline.js';
import { requesterOf, type VersionRead } from '../timelines/version-read.js';

export interface ComparisonServiceDependencies {
  readonly finder: TimelineFinder;
  readonly reader: DocumentReader;
  readonly previews: Pick<Previews, 'watch'>;
  readonly videoLimiter: RateLimiter;
}

/** What a review page reads of a version: its video, and how it differs from another. */
export class ComparisonService {
  constructor(private readonly dependencies: ComparisonServiceDependencies) {}

  /** The result is JSON text. The caller must be allowed to see both versions. */
  diff(
    caller: Caller,
    timelineId: string,
    choices: { version?: VersionChoice; base: VersionChoice },
  ): VersionRead<string> {
    const { finder, reader } = this.dependencies;
    const version = finder.version(caller, timelineId, choices.version);
    const base = finder.version(caller, timelineId, choices.base);
    return {
      version,
      variant: base.documentHash,
      compute: (signal): Promise<string> =>
        reader.read(requesterOf(caller, version, signal), 'diff', [
          finder.documentOf(base),
          finder.documentOf(version),
        ]),
    };
  }

  /** Says how far a version's video is, and starts it if need be. A pinned link is told of no other version. */
  async preview(caller: Caller, timelineId: string, choice?: VersionChoice): Promise<Preview> {
    const { finder, previews, videoLimiter } = this.dependencies;
    const version = finder.version(caller, timelineId, choice);
    const preview = await previews.watch(version, () => limitLinkRate(caller, videoLimiter));
    return pinnedVersionOf(caller) === null ? preview : { ...preview, earlierVersion: null };
  }
}
