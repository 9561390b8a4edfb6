import { isWithinSql } from '../folder-path.js';
import type { Database } from '../store/database.js';
import type { Link, LinkTarget, StoredLink } from './link.js';
import { LinkScope } from './link-scope.js';

export class LinkRepository {
  constructor(private readonly database: Database) {}

  add(link: StoredLink): void {
    this.database.insert('links', link);
  }

  /** The link may have expired or been revoked. */
  find(id: string): Link | undefined {
    const link = this.database.get<StoredLink>('SELECT * FROM links WHERE id = ?', id);
    return link && { ...link, scope: new LinkScope((timelineId) => this.covers(link, timelineId)) };
  }

  /** Lists a timeline's own links that have not been revoked, the oldest first. */
  list(timelineId: string): StoredLink[] {
    const sql = 'SELECT * FROM links WHERE timelineId = ? AND revokedAt IS NULL ORDER BY rowid';
    return this.database.all(sql, timelineId);
  }

  /** Lists the links of a folder and of its subfolders that have not been revoked, the oldest first. */
  listInFolder(folder: string): StoredLink[] {
    const sql = `SELECT * FROM links
      WHERE timelineId IS NULL AND ${isWithinSql('folder', '@folder')} AND revokedAt IS NULL ORDER BY rowid`;
    return this.database.all(sql, { folder });
  }

  /** Lists the links that reach a timeline and have not been revoked: its own, and those of the folders above it. */
  listReaching(timelineId: string): StoredLink[] {
    const folderLinks = this.listInFolder('').filter((link) => this.covers(link, timelineId));
    return [...this.list(timelineId), ...folderLinks];
  }

  /** A `timelineId` of null means a folder's link. Returns false if there is no such link, or it is revoked already. */
  revoke(timelineId: string | null, id: string, now: number): boolean {
    const sql = 'UPDATE links SET revokedAt = ? WHERE timelineId IS ? AND id = ? AND revokedAt IS NULL';
    return this.database.run(sql, now, timelineId, id) > 0;
  }

  revokeAll(timelineId: string, now: number): void {
    this.database.run('UPDATE links SET revokedAt = ? WHERE timelineId = ? AND revokedAt IS NULL', now, timelineId);
  }

  private covers({ timelineId, folder }: LinkTarget, id: string): boolean {
    if (folder === null) return timelineId === id;
    const sql = `SELECT 1 FROM timelines WHERE id = @id AND deletedAt IS NULL AND ${isWithinSql('folder', '@folder')}`;
    return this.database.get(sql, { id, folder }) !== undefined;
  }
}
