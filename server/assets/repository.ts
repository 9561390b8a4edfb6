import { existsSync } from 'node:fs';
import { isAssetId } from '../../core/assets/sniff.js';
import type { Link } from '../auth/link.js';
import { isWithinSql } from '../folder-path.js';
import type { AssetFiles } from '../store/asset-files.js';
import { publish } from '../store/atomic-file.js';
import type { DataFolder } from '../store/data-folder.js';
import type { Database } from '../store/database.js';

/** Selects the ids of the timelines that a link reaches, given its `@timelineId` and its `@folder`. */
const LINKED_TIMELINES = `SELECT @timelineId UNION ALL SELECT id FROM timelines
  WHERE @folder IS NOT NULL AND deletedAt IS NULL AND ${isWithinSql('folder', '@folder')}`;

/** The stored models and sounds. Each is a file that is named by its id. */
export class AssetRepository {
  constructor(
    private readonly folder: DataFolder,
    private readonly database: Database,
  ) {}

  pathOf(id: string): string {
    return this.folder.assetPath(id);
  }

  has(id: string): boolean {
    return isAssetId(id) && existsSync(this.pathOf(id));
  }

  /** Moves flushed files into the store. Call it in a transaction, so that `prune` cannot run meanwhile. */
  add(files: AssetFiles): void {
    for (const [id, path] of Object.entries(files)) publish(path, this.pathOf(id));
  }

  /** Records that a link has sent the bytes of an asset, so that its saves may name it. */
  recordUpload(link: Link, assetId: string): void {
    this.database.run('INSERT OR IGNORE INTO linkUploads (linkId, assetId) VALUES (?, ?)', link.id, assetId);
  }

  /** The ids of the assets that a link may name in a save: those of its timelines, and those that it has uploaded. */
  usableBy({ id, timelineId, folder }: Link): string[] {
    const sql = `SELECT value AS assetId FROM versions, json_each(assets) WHERE timelineId IN (${LINKED_TIMELINES})
      UNION SELECT assetId FROM linkUploads WHERE linkId = @id`;
    return this.database.all<{ assetId: string }>(sql, { id, timelineId, folder }).map(({ assetId }) => assetId);
  }

  /** The id of a timeline that names an asset, in a version that the link may see. */
  findLinkedUser({ timelineId, folder, version }: Link, assetId: string): string | undefined {
    const sql = `SELECT timelineId FROM versions, json_each(assets)
      WHERE timelineId IN (${LINKED_TIMELINES}) AND version = coalesce(@version, version) AND value = @assetId`;
    return this.database.get<{ timelineId: string }>(sql, { timelineId, folder, version, assetId })?.timelineId;
  }
}
