import type { Files, LibraryUse } from '../documents/outline.js';
import type { DocumentFile } from '../documents/tasks.js';
import { isWithinSql } from '../folder-path.js';
import { publish } from '../store/atomic-file.js';
import type { DataFolder } from '../store/data-folder.js';
import type { Database } from '../store/database.js';
import { replaceStoredFiles, type UploadedFiles } from '../store/repair.js';
import type { Timeline, Version } from './timeline.js';

type JsonField = 'fps' | 'cameras' | 'assets' | 'warnings';
type VersionRow = Omit<Version, JsonField> & Record<JsonField, string>;

function toVersion(row: VersionRow): Version {
  return {
    ...row,
    fps: JSON.parse(row.fps),
    cameras: JSON.parse(row.cameras),
    assets: JSON.parse(row.assets),
    warnings: JSON.parse(row.warnings),
  };
}

function toRow(version: Version): VersionRow {
  return {
    ...version,
    fps: JSON.stringify(version.fps),
    cameras: JSON.stringify(version.cameras),
    assets: JSON.stringify(version.assets),
    warnings: JSON.stringify(version.warnings),
  };
}

/** Timelines and their immutable versions: their rows in the database, and their documents and uploads on disk. */
export class TimelineRepository {
  constructor(
    private readonly database: Database,
    private readonly folder: DataFolder,
  ) {}

  /** It finds a deleted timeline too. */
  find(id: string): Timeline | undefined {
    return this.database.get('SELECT * FROM timelines WHERE id = ?', id);
  }

  /** The ids of the timelines in a folder and its subfolders. Deleted ones are left out. */
  idsInFolder(folder: string): string[] {
    const sql = `SELECT id FROM timelines WHERE deletedAt IS NULL AND ${isWithinSql('folder', '@folder')}`;
    return this.database.all<{ id: string }>(sql, { folder }).map(({ id }) => id);
  }

  version(id: string, version: number): Version | undefined {
    const sql = 'SELECT * FROM versions WHERE timelineId = ? AND version = ?';
    const row = this.database.get<VersionRow>(sql, id, version);
    return row && toVersion(row);
  }

  /** The latest version is never pruned, so there always is one. */
  latestVersion({ id, latest }: Timeline): Version {
    return this.version(id, latest) as Version;
  }

  /** Lists the versions whose number is over `above`, the oldest first. */
  versions(id: string, above: number, limit: number): Version[] {
    const sql = 'SELECT * FROM versions WHERE timelineId = ? AND version > ? ORDER BY version LIMIT ?';
    return this.database.all<VersionRow>(sql, id, above, limit).map(toVersion);
  }

  /**
   * Adds the next version, and with version 1 the timeline. Call it in a transaction: the files are then in place
   * before their row, and `prune` cannot come between the two.
   */
  addVersion(version: Version, files: Pick<Files, 'uploadPath' | 'documentPath'>): void {
    const { timelineId } = version;
    publish(files.uploadPath, this.blobPath(version.uploadHash));
    publish(files.documentPath, this.blobPath(version.documentHash));
    if (version.version === 1) {
      this.database.insert('timelines', { id: timelineId, latest: 1, createdAt: version.savedAt });
    } else {
      this.database.run('UPDATE timelines SET latest = ? WHERE id = ?', version.version, timelineId);
    }
    this.database.insert('versions', toRow(version));
  }

  /** Records which named assets the latest version uses. Call it in the transaction that adds that version. */
  setLibraryUses(timelineId: string, uses: readonly LibraryUse[]): void {
    this.database.run('DELETE FROM libraryUses WHERE timelineId = ?', timelineId);
    for (const { name, assetId } of uses) this.database.insert('libraryUses', { timelineId, name, assetId });
  }

  /** Repairs the files of a version that has been uploaded again. Call it in a transaction. */
  replaceFiles(upload: UploadedFiles): void {
    replaceStoredFiles(this.folder, this.database, upload);
  }

  /** Says where the document or the upload with this hash lies. */
  blobPath(hash: string): string {
    return this.folder.blobPath(hash);
  }

  /** Says where a version's document and assets lie. */
  documentOf({ documentHash, assets }: Version): DocumentFile {
    return {
      hash: documentHash,
      path: this.blobPath(documentHash),
      assets: Object.fromEntries(assets.map((id) => [id, this.folder.assetPath(id)])),
    };
  }

  setFolder(id: string, folder: string): void {
    this.database.run('UPDATE timelines SET folder = ? WHERE id = ?', folder, id);
  }

  setWebhook(id: string, url: string | null): void {
    this.database.run('UPDATE timelines SET webhook = ? WHERE id = ?', url, id);
  }

  /** Null restores the timeline. */
  setDeletedAt(id: string, deletedAt: number | null): void {
    this.database.run('UPDATE timelines SET deletedAt = ? WHERE id = ?', deletedAt, id);
  }
}
