import { quote } from '../../core/error.js';
import type { AssetRepository } from '../assets/repository.js';
import { type Caller, requireAccess, requireLiveCredential, requireScope } from '../auth/caller.js';
import type { Clock } from '../clock.js';
import { readFolder } from '../folder-path.js';
import type { Preconditions } from '../http/etag.js';
import { invalidParameter, ServiceError } from '../service-error.js';
import type { Database } from '../store/database.js';
import type { ExportHistory } from './export-history.js';
import type { DecodedUpload, DecodeUpload, MergeBase, TimelineImporter, UploadRequest } from './importer.js';
import { checkPreconditions } from './preconditions.js';
import type { TimelineRepository } from './repository.js';
import type { SaveOptions } from './schemas.js';
import type { Timeline, Version } from './timeline.js';

export interface TimelineSaverDependencies {
  readonly database: Pick<Database, 'transaction'>;
  readonly timelines: TimelineRepository;
  readonly assets: AssetRepository;
  readonly importer: TimelineImporter;
  readonly exportHistory: ExportHistory;
  readonly clock: Clock;
  /** Is told the latest version after each save, once that is committed. */
  onSaved(timelineId: string, latest: number): void;
  /** Is told of each new version, within the transaction that stores it. */
  onVersionStored(version: Version): void;
  /** Is told of each new version, once that is committed. */
  onVersionAdded(version: Version): void;
}

export interface SaveRequest extends UploadRequest<SaveOptions> {
  readonly preconditions?: Preconditions;
}

export interface SaveResult {
  readonly timeline: Timeline;
  readonly version: Version;
  /** Whether this save created the timeline. */
  readonly isNew: boolean;
  /** Whether the upload equals the latest version, so that no version was added. */
  readonly isUnchanged: boolean;
  /** The warnings about this upload, which may differ from those of an equal version that was already stored. */
  readonly warnings: DecodedUpload['warnings'];
  /** The options that the file needed and was not given. */
  readonly assumed: DecodedUpload['assumed'];
}

/** The timeline that a save goes to. */
export interface SaveTarget {
  readonly id: string;
  /** Names a new timeline whose upload has no name. */
  readonly defaultName: string;
  /** The folder that the timeline is put in. Without it, the timeline stays where it is. */
  readonly folder?: string;
}

/** What is to become a timeline's next version. */
export interface Change {
  readonly upload: DecodedUpload;
  readonly message: string | undefined;
  readonly preconditions?: Preconditions;
}

const MERGE_TRIES = 5;

/** Runs `attempt` again for as long as it returns undefined, which means that another save got in its way. */
async function untilUndisturbed<Result>(attempt: () => Promise<Result | undefined>): Promise<Result> {
  for (let tries = 0; tries < MERGE_TRIES; tries++) {
    const result = await attempt();
    if (result) return result;
  }
  const message = 'Others kept saving while this was being merged. Nothing was saved; send it again.';
  throw new ServiceError('conflict', message);
}

/** Stores uploads as new versions. */
export class TimelineSaver {
  constructor(private readonly dependencies: TimelineSaverDependencies) {}

  /** Access and preconditions are checked before the upload is read, and again at the commit. */
  async save(caller: Caller, target: SaveTarget, request: SaveRequest): Promise<SaveResult> {
    const { timelines, assets, importer } = this.dependencies;
    requireAccess(caller, 'edit');
    requireScope(caller, target.id);
    if (request.options.force && !request.options.merge) throw invalidParameter('force', 'this needs merge=true');
    const latest = checkPreconditions(timelines, target.id, request.preconditions);
    const folder = this.folderToMoveTo(caller, target.id, request.options.folder);
    const earlier = latest && timelines.documentOf(latest);
    const usableAssets = caller.link && assets.usableBy(caller.link);
    return importer.withUpload({ ...request, usableAssets, earlier }, (decode) =>
      untilUndisturbed(() => this.trySave(caller, { ...target, folder }, request, decode)),
    );
  }

  /**
   * Saves a version that the server makes from the latest, and returns the latest version. `change` is called again if
   * another save lands meanwhile. If it returns undefined, nothing is saved.
   */
  saveChange(caller: Caller, id: string, change: (base: Version) => Promise<Change | undefined>): Promise<Version> {
    requireAccess(caller, 'edit');
    requireScope(caller, id);
    return untilUndisturbed(async () => {
      const base = checkPreconditions(this.dependencies.timelines, id);
      if (!base) throw new ServiceError('not-found', `There is no timeline ${quote(id)}.`);
      const changed = await change(base);
      if (!changed) return base;
      const mayFollow = (latest: Version | undefined): boolean => latest?.version === base.version;
      return this.commit(caller, { id, defaultName: id }, changed, mayFollow)?.version;
    });
  }

  /** A link may name the folder that its timeline is in already, so that one script serves links and tokens alike. */
  private folderToMoveTo(caller: Caller, id: string, text: string | undefined): string | undefined {
    if (text === undefined) return undefined;
    const folder = readFolder(text);
    if (caller.link && folder === this.dependencies.timelines.find(id)?.folder) return undefined;
    requireAccess(caller, 'member', 'move a timeline to another folder');
    return folder;
  }

  /** Returns undefined if another save landed while a merge was being worked out, which would lose that save. */
  private async trySave(
    caller: Caller,
    target: SaveTarget,
    { options, preconditions }: SaveRequest,
    decode: DecodeUpload,
  ): Promise<SaveResult | undefined> {
    const { timelines } = this.dependencies;
    const base = options.merge ? checkPreconditions(timelines, target.id, preconditions) : undefined;
    const mergeBase = base && (await this.mergeBaseOf(base, options.force));
    const upload = await decode(mergeBase);
    const mayFollow = (latest: Version | undefined): boolean => !options.merge || latest?.version === base?.version;
    return this.commit(caller, target, { upload, message: options.message, preconditions }, mayFollow);
  }

  /** Stores nothing, and returns undefined, if `mayFollow` refuses the version that is the latest by now. */
  private commit(
    caller: Caller,
    target: SaveTarget,
    { upload, message, preconditions }: Change,
    mayFollow: (latest: Version | undefined) => boolean,
  ): SaveResult | undefined {
    const { database, timelines, onVersionAdded, onSaved } = this.dependencies;
    const result = database.transaction(() => {
      requireLiveCredential(caller);
      const latest = checkPreconditions(timelines, target.id, preconditions);
      if (!mayFollow(latest)) return undefined;
      const isUnchanged = latest !== undefined && latest.documentHash === upload.documentHash;
      const version = isUnchanged ? latest : this.nextVersion(caller, target, upload, latest, message);
      if (!isUnchanged) this.store(version, upload);
      else timelines.replaceFiles(upload);
      if (target.folder !== undefined) timelines.setFolder(target.id, target.folder);
      const timeline = timelines.find(target.id) as Timeline;
      const { warnings, assumed } = upload;
      return { timeline, version, isNew: latest === undefined, isUnchanged, warnings, assumed };
    });
    if (!result) return undefined;
    if (!result.isUnchanged) onVersionAdded(result.version);
    onSaved(target.id, result.timeline.latest);
    return result;
  }

  private async mergeBaseOf(version: Version, force: string[] | undefined): Promise<MergeBase> {
    const { timelines, exportHistory } = this.dependencies;
    const context = await exportHistory.mergeContextOf(version);
    return { ...context, base: timelines.documentOf(version), force };
  }

  private nextVersion(
    caller: Caller,
    target: SaveTarget,
    upload: DecodedUpload,
    latest: Version | undefined,
    message: string | undefined,
  ): Version {
    return {
      timelineId: target.id,
      version: (latest?.version ?? 0) + 1,
      name: upload.name || latest?.name || upload.fileStem || target.defaultName,
      documentHash: upload.documentHash,
      uploadHash: upload.uploadHash,
      uploadFormat: upload.uploadFormat,
      fps: upload.fps,
      frameCount: upload.frameCount,
      startFrame: upload.startFrame ?? 0,
      aspect: upload.aspect ?? null,
      cameras: upload.cameras,
      assets: upload.assets,
      warnings: upload.warnings,
      message: message ?? null,
      savedBy: caller.name,
      savedAt: this.dependencies.clock.now(),
    };
  }

  private store(version: Version, upload: DecodedUpload): void {
    const { timelines, assets } = this.dependencies;
    assets.add(upload.newAssets);
    const pruned = version.assets.find((id) => !assets.has(id));
    if (pruned) throw new ServiceError('conflict', `The asset ${pruned} has just been pruned. Send it again.`);
    timelines.addVersion(version, upload);
    timelines.setLibraryUses(version.timelineId, upload.libraryUses);
    this.dependencies.onVersionStored(version);
  }
}
