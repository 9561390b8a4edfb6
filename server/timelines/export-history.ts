import { keysChecksum } from '../../core/format/dump/own-keys.js';
import { type ExportWithKeys, isAsCut, type MergeContext } from '../../core/import/lineage/export-records.js';
import { type ImportRef, importsToCompare } from '../../core/import/lineage/imports.js';
import type { DocumentReader } from '../documents/document-reader.js';
import type { ArgumentsOf, Documents, ResultOf } from '../documents/documents.js';
import type { Requester } from '../scheduler/scheduler.js';
import type { ExportRepository } from './export-repository.js';
import type { TimelineRepository } from './repository.js';
import type { Version } from './timeline.js';

export interface ExportHistoryDependencies {
  readonly exportRecords: ExportRepository;
  readonly timelines: TimelineRepository;
  readonly documents: Pick<Documents, 'run'>;
  readonly reader: DocumentReader;
}

/** Runs the task `importedKeys`. A save has room reserved for that, and an export waits for its turn. */
type FindKeys = (args: ArgumentsOf<'importedKeys'>) => Promise<ResultOf<'importedKeys'>>;

/** Keeps what a merge needs in order to tell which keys a dump was made from. */
export class ExportHistory {
  constructor(private readonly dependencies: ExportHistoryDependencies) {}

  /** Records the dumps that a version has been exported as. */
  async record(requester: Requester, version: Version, records: readonly ExportWithKeys[]): Promise<void> {
    if (records.length === 0) return;
    const { exportRecords, reader } = this.dependencies;
    exportRecords.add(version.timelineId, records);
    const imports = records.map(({ object, imported }) => ({ object, imported }));
    await this.keepImportedKeys(version, imports, (args) => reader.read(requester, 'importedKeys', args));
  }

  /** Says what has been exported, for a merge into `base`. */
  async mergeContextOf(base: Version): Promise<MergeContext> {
    const { exportRecords, timelines, documents } = this.dependencies;
    const imports = await documents.run('editedImports', [timelines.documentOf(base)]);
    await this.keepImportedKeys(base, imports, (args) => documents.run('importedKeys', args));
    const records = exportRecords.list(base.timelineId);
    const dumpKeys = exportRecords.dumpKeys(base.timelineId, [
      ...importsToCompare(imports, records),
      ...records.filter(isAsCut),
    ]);
    return { exportRecords: records, dumpKeys };
  }

  /** Copies the keys of imports out of the versions up to `version`, so that they outlast the pruning of those. */
  private async keepImportedKeys(version: Version, imports: readonly ImportRef[], findKeys: FindKeys): Promise<void> {
    const { exportRecords, timelines } = this.dependencies;
    const { timelineId } = version;
    const checksumOfNoKeys = keysChecksum();
    const missing = imports.filter(
      (wanted) => wanted.imported !== checksumOfNoKeys && !exportRecords.hasImportedKeys(timelineId, wanted),
    );
    if (missing.length === 0) return;
    const documentPaths = timelines
      .versions(timelineId, 0, version.version)
      .filter((other) => other.version <= version.version)
      .map(({ documentHash }) => timelines.blobPath(documentHash));
    const found = await findKeys([documentPaths, missing]);
    for (const [index, content] of found.entries()) {
      if (content) exportRecords.keepKeys(timelineId, missing[index], missing[index].imported, content);
    }
  }
}
