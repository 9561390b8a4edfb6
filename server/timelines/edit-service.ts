import { readFile, writeFile } from 'node:fs/promises';
import type { Command } from '../../core/edit/command.js';
import type { Conformed, ConformReport } from '../../core/editorial/conform.js';
import type { Warning } from '../../core/error.js';
import type { AssetRepository } from '../assets/repository.js';
import type { ReceiveFiles, UploadArea } from '../assets/uploads.js';
import { type Caller, requireAccess } from '../auth/caller.js';
import type { Documents } from '../documents/documents.js';
import type { Preconditions } from '../http/etag.js';
import { ServiceError } from '../service-error.js';
import { cacheKey, type FileCache } from '../store/file-cache.js';
import type { TimelineFinder } from './finder.js';
import { checkPreconditions } from './preconditions.js';
import type { TimelineRepository } from './repository.js';
import type { TimelineSaver } from './saver.js';
import type { Timeline, Version } from './timeline.js';

export interface EditServiceDependencies {
  readonly timelines: TimelineRepository;
  readonly assets: AssetRepository;
  readonly library: { catalog(): string };
  readonly finder: TimelineFinder;
  readonly saver: Pick<TimelineSaver, 'saveChange'>;
  readonly uploadArea: UploadArea;
  readonly documents: Pick<Documents, 'run'>;
  readonly cache: FileCache;
}

interface ChangeRequest {
  readonly message?: string;
  readonly preconditions?: Preconditions;
}

export interface EditRequest extends ChangeRequest {
  readonly commands: readonly Command[];
  readonly idempotencyKey?: string | null;
}

export interface ConformRequest extends ChangeRequest {
  readonly receive: ReceiveFiles;
  readonly dryRun?: boolean;
  /** The version that the cut was exported from. */
  readonly exportedFrom?: number;
}

interface Outcome {
  readonly version: number;
  readonly changed: boolean;
  readonly warnings: readonly Warning[];
}

export interface EditResult extends Omit<Outcome, 'version'> {
  readonly timeline: Timeline;
  readonly version: Version;
}

const MAX_VERSIONS_BACK = 1000;
const MAX_COMPARED_VERSIONS = 20;

/** Saves versions that the server makes from the latest, by commands or from a cut. */
export class EditService {
  constructor(private readonly dependencies: EditServiceDependencies) {}

  async edit(caller: Caller, id: string, request: EditRequest): Promise<EditResult> {
    const { commands, message, idempotencyKey } = request;
    this.checkAccess(caller, id);
    const save = (): Promise<Outcome> => this.save(caller, id, request, async () => commands);
    const outcome = idempotencyKey
      ? await this.once(cacheKey('edit', caller.id, id, idempotencyKey), cacheKey(commands, message ?? ''), save)
      : await save();
    return this.resultOf(caller, id, outcome);
  }

  /** In a dry run, `changed` says whether a version would be saved. */
  async conform(caller: Caller, id: string, request: ConformRequest): Promise<EditResult & ConformReport> {
    const { uploadArea, documents, finder } = this.dependencies;
    const { receive, dryRun, exportedFrom, preconditions, message = 'Conform to an edited cut' } = request;
    this.checkAccess(caller, id);
    const source = exportedFrom === undefined ? undefined : finder.documentOf(finder.version(caller, id, exportedFrom));
    return uploadArea.withFiles(receive, async (parts) => {
      if (parts.length !== 1) throw new ServiceError('invalid-upload', 'Send one OTIO file or EDL.');
      let conformed: Conformed | undefined;
      const outcome = await this.save(caller, id, { message, preconditions }, async (base) => {
        const earlier = this.versionsBeforeRetiming(id, base).map((version) => finder.documentOf(version));
        conformed = await documents.run('conform', [finder.documentOf(base), parts[0].path, earlier, source]);
        return conformed.command && !dryRun ? [conformed.command] : [];
      });
      const { command, ...report } = conformed as Conformed;
      const changed = dryRun ? command !== undefined : outcome.changed;
      return { ...this.resultOf(caller, id, outcome), ...report, changed };
    });
  }

  /** The versions after which the length or the numbering changed, the newest first. */
  private versionsBeforeRetiming(id: string, base: Version): Version[] {
    const found: Version[] = [];
    let later = base;
    for (let number = base.version - 1; number > Math.max(0, base.version - MAX_VERSIONS_BACK); number--) {
      const version = this.dependencies.timelines.version(id, number);
      if (!version) continue;
      if (version.frameCount !== later.frameCount || version.startFrame !== later.startFrame) found.push(version);
      later = version;
    }
    return found.slice(0, MAX_COMPARED_VERSIONS);
  }

  private checkAccess(caller: Caller, id: string): void {
    requireAccess(caller, 'edit');
    this.dependencies.finder.timeline(caller, id);
  }

  private resultOf(caller: Caller, id: string, outcome: Outcome): EditResult {
    const { finder } = this.dependencies;
    return { ...outcome, timeline: finder.timeline(caller, id), version: finder.version(caller, id, outcome.version) };
  }

  /** `commandsFor` is called again if another save lands meanwhile. */
  private save(
    caller: Caller,
    id: string,
    { message, preconditions }: ChangeRequest,
    commandsFor: (base: Version) => Promise<readonly Command[]>,
  ): Promise<Outcome> {
    const { timelines, assets, library, saver, uploadArea, documents } = this.dependencies;
    return uploadArea.withEnvironment(async (environment) => {
      let baseVersion = 0;
      const saved = await saver.saveChange(caller, id, async (base) => {
        checkPreconditions(timelines, id, preconditions);
        baseVersion = base.version;
        const commands = await commandsFor(base);
        if (commands.length === 0) return undefined;
        const reach = caller.link ? { usableAssets: assets.usableBy(caller.link) } : { catalog: library.catalog() };
        const edited = await documents.run('edit', [
          { ...environment, ...reach },
          timelines.documentOf(base),
          commands,
        ]);
        return edited && { upload: { ...edited, fileStem: undefined }, message, preconditions };
      });
      const changed = saved.version !== baseVersion;
      return { version: saved.version, changed, warnings: changed ? saved.warnings : [] };
    });
  }

  /** The outcome is kept in the cache, which outlasts a restart and makes a repeat wait for the first request. */
  private async once(key: string, requestHash: string, save: () => Promise<Outcome>): Promise<Outcome> {
    const record = async (file: string): Promise<void> =>
      writeFile(file, JSON.stringify({ requestHash, outcome: await save() }));
    const lease = await this.dependencies.cache.obtain(key, record, new AbortController().signal);
    try {
      const first: { requestHash: string; outcome: Outcome } = JSON.parse(await readFile(lease.path, 'utf8'));
      if (first.requestHash === requestHash) return first.outcome;
      throw new ServiceError('idempotency-mismatch', 'This Idempotency-Key was used for other commands.');
    } finally {
      lease.release();
    }
  }
}
