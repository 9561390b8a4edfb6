import type { Shot } from '../../core/analyze/shots.js';
import type { Identity } from '../../core/review/identity.js';
import type { Angle, Stroke } from '../../core/review/notes.js';
import type { Database } from '../store/database.js';
import { parseIdentity } from './authorship.js';

/** A note as it is stored. Times are in milliseconds since 1970. */
export interface StoredNote {
  readonly id: string;
  readonly timelineId: string;
  readonly version: number;
  readonly frame: number;
  readonly endFrame: number | null;
  /** The shot that the note is on, as it lay in the note's version. */
  readonly shot: Shot | null;
  readonly replyTo: string | null;
  readonly text: string;
  readonly author: string;
  readonly by?: Identity;
  readonly drawing: readonly Stroke[] | null;
  readonly angle: Angle | null;
  /** The id of the caller that made it. */
  readonly owner: string;
  readonly idempotencyKey: string | null;
  readonly resolvedAt: number | null;
  readonly createdAt: number;
  readonly editedAt: number | null;
}

/** Where a note lies, without its text or its drawing. */
export interface NoteOutline extends Pick<StoredNote, 'id' | 'version' | 'frame' | 'endFrame' | 'shot' | 'replyTo'> {
  /** A later note has a higher position. */
  readonly position: number;
}

/** SQLite reads a negative limit as none. */
const ALL_ROWS = { after: 0, limit: -1 };

type JsonField = 'shot' | 'drawing' | 'angle';
type NoteRow = Omit<StoredNote, JsonField | 'by'> & Record<JsonField, string> & { madeBy: string | null };

/** Notes are kept in the table `comments`. */
export class NoteRepository {
  constructor(private readonly database: Database) {}

  add({ by, ...note }: StoredNote): void {
    this.database.insert('comments', {
      ...note,
      madeBy: by ? JSON.stringify(by) : null,
      shot: JSON.stringify(note.shot),
      drawing: JSON.stringify(note.drawing),
      angle: JSON.stringify(note.angle),
    });
  }

  /** Only the text, and the times of editing and resolving, can change. */
  update({ id, text, resolvedAt, editedAt }: StoredNote): void {
    const sql = 'UPDATE comments SET text = ?, resolvedAt = ?, editedAt = ? WHERE id = ?';
    this.database.run(sql, text, resolvedAt, editedAt, id);
  }

  /** Removes a note with its replies. */
  remove(id: string): void {
    this.database.run('DELETE FROM comments WHERE id = ?', id);
  }

  find(timelineId: string, id: string): StoredNote | undefined {
    return this.where('timelineId = ? AND id = ?', timelineId, id)[0];
  }

  /** The notes that were made under an idempotency key, by any owner. */
  findByKey(timelineId: string, idempotencyKey: string): StoredNote[] {
    return this.where('timelineId = ? AND idempotencyKey = ?', timelineId, idempotencyKey);
  }

  replyIdsOf(id: string): string[] {
    return this.database.all<{ id: string }>('SELECT id FROM comments WHERE replyTo = ?', id).map((row) => row.id);
  }

  /** Lists the notes of one version, or of all if `version` is null, from the position `after`. The oldest is first. */
  outlines(timelineId: string, version: number | null, { after, limit } = ALL_ROWS): NoteOutline[] {
    const condition = `rowid IN (SELECT rowid FROM comments
      WHERE timelineId = ? AND version = coalesce(?, version) AND rowid > ? ORDER BY rowid LIMIT ?)`;
    return this.outlinesWhere(condition, timelineId, version, after, limit);
  }

  /** Lists those of these notes that exist. The oldest comes first. */
  outlinesOf(ids: readonly string[]): NoteOutline[] {
    return this.outlinesWhere('id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
  }

  count(timelineId: string): number {
    const sql = 'SELECT count(*) AS count FROM comments WHERE timelineId = ?';
    return this.database.get<{ count: number }>(sql, timelineId)?.count ?? 0;
  }

  private outlinesWhere(condition: string, ...values: unknown[]): NoteOutline[] {
    const sql = `SELECT rowid AS position, id, version, frame, endFrame, shot, replyTo FROM comments
      WHERE ${condition} ORDER BY rowid`;
    const rows = this.database.all<Omit<NoteOutline, 'shot'> & { shot: string }>(sql, ...values);
    return rows.map((row) => ({ ...row, shot: JSON.parse(row.shot) }));
  }

  private where(condition: string, ...values: unknown[]): StoredNote[] {
    const rows = this.database.all<NoteRow>(`SELECT * FROM comments WHERE ${condition}`, ...values);
    return rows.map(({ madeBy, ...row }) => ({
      ...row,
      by: parseIdentity(madeBy),
      shot: JSON.parse(row.shot),
      drawing: JSON.parse(row.drawing),
      angle: JSON.parse(row.angle),
    }));
  }
}
