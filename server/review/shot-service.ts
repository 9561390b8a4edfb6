import type { Shot } from '../../core/analyze/shots.js';
import type { Marker } from '../../core/document/types.js';
import { quote } from '../../core/error.js';
import {
  decisionsOnShots,
  judgeShots,
  type ReviewedShot,
  type ShotVerdict,
  withShotIds,
} from '../../core/review/shot-status.js';
import { type Caller, pinnedVersionOf } from '../auth/caller.js';
import type { DocumentReader } from '../documents/document-reader.js';
import type { Requester } from '../scheduler/scheduler.js';
import { invalidParameter } from '../service-error.js';
import type { TimelineFinder } from '../timelines/finder.js';
import type { TimelineRepository } from '../timelines/repository.js';
import type { Version, VersionChoice } from '../timelines/timeline.js';
import { requesterOf, type VersionRead } from '../timelines/version-read.js';
import type { DecisionRepository, StoredDecision } from './decision-repository.js';

export interface ShotServiceDependencies {
  readonly decisions: DecisionRepository;
  readonly timelines: Pick<TimelineRepository, 'version'>;
  readonly finder: TimelineFinder;
  readonly reader: DocumentReader;
}

type ListedShot = Shot & { readonly id: string };

export interface ShotList {
  readonly shots: readonly (ListedShot & Partial<ShotVerdict>)[];
  readonly markers: readonly Marker[];
}

/** A version that fails with one of these will do so again, and its shots are then like no others. */
const LASTING_FAULTS: readonly unknown[] = ['limit-exceeded', 'damaged-file', 'invalid-model'];

/** Lists the shots of a version, and says which of them are approved. */
export class ShotService {
  constructor(private readonly dependencies: ShotServiceDependencies) {}

  /** A pinned link is told each shot's status, and nothing else of other versions. */
  list(
    caller: Caller,
    timelineId: string,
    { version: choice, withStatus = true }: { version?: VersionChoice; withStatus?: boolean } = {},
  ): VersionRead<ShotList> {
    const { decisions, finder, reader } = this.dependencies;
    const version = finder.version(caller, timelineId, choice);
    const isPinned = pinnedVersionOf(caller) !== null;
    const all = withStatus ? decisions.list(timelineId, null, { withShots: true }) : [];
    const deciding = decisionsOnShots(all).filter((decision) => decision.version <= version.version);
    return {
      version,
      variant: JSON.stringify([version.version, isPinned, deciding.map(({ id }) => id)]),
      compute: async (signal): Promise<ShotList> => {
        const requester = requesterOf(caller, version, signal);
        const shots = await this.shotsOf(requester, version);
        const markers = await reader.read(requester, 'markers', [finder.documentOf(version)]);
        if (!withStatus) return { shots, markers };
        const verdicts = await this.judge(requester, version, shots, deciding);
        const shown = isPinned ? verdicts.map(({ status }) => ({ status })) : verdicts;
        return { shots: shots.map((shot, index) => ({ ...shot, ...shown[index] })), markers };
      },
    };
  }

  /** @throws ServiceError if the version has no shot with this id. */
  async find(caller: Caller, version: Version, id: string, signal?: AbortSignal): Promise<Shot> {
    const shots = await this.shotsOf(requesterOf(caller, version, signal), version);
    const shot = shots.find((listed) => listed.id === id);
    if (shot) return shot;
    const example = `such as ${quote(shots[0]?.id)}`;
    throw invalidParameter(
      'shot',
      `expected the id of a shot of version ${version.version}, ${example}, found ${quote(id)}`,
    );
  }

  private async shotsOf(requester: Requester, version: Version): Promise<ListedShot[]> {
    const { finder, reader } = this.dependencies;
    return withShotIds(await reader.read(requester, 'shots', [finder.documentOf(version)]));
  }

  /** Fingerprints are costly, so they are worked out only if an earlier version has a decision. */
  private async judge(
    requester: Requester,
    version: Version,
    shots: readonly ListedShot[],
    deciding: readonly StoredDecision[],
  ): Promise<ShotVerdict[]> {
    const earlierNumbers = new Set(deciding.map((decision) => decision.version));
    earlierNumbers.delete(version.version);
    const fingerprinted = earlierNumbers.size > 0 ? await this.fingerprintsOf(requester, version) : undefined;
    const shotsByVersion = new Map<number, readonly ReviewedShot[]>([[version.version, fingerprinted ?? shots]]);
    for (const number of fingerprinted ? earlierNumbers : []) {
      const earlier = this.dependencies.timelines.version(version.timelineId, number);
      if (earlier) shotsByVersion.set(number, (await this.fingerprintsOf(requester, earlier)) ?? []);
    }
    return judgeShots(version.version, deciding, shotsByVersion);
  }

  private async fingerprintsOf(requester: Requester, version: Version): Promise<ReviewedShot[] | undefined> {
    const { finder, reader } = this.dependencies;
    try {
      return withShotIds(await reader.read(requester, 'shotFingerprints', [finder.documentOf(version)]));
    } catch (error) {
      if (LASTING_FAULTS.includes((error as { code?: unknown }).code)) return undefined;
      throw error;
    }
  }
}
