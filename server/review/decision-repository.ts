import type { Identity } from '../../core/review/identity.js';
import type { Decision } from '../../core/review/notes.js';
import type { Database } from '../store/database.js';
import { parseIdentity } from './authorship.js';

export interface StoredDecision extends Omit<Decision, 'createdAt'> {
  readonly timelineId: string;
  readonly owner: string;
  readonly by?: Identity;
  readonly createdAt: number;
}

type DecisionRow = Omit<StoredDecision, 'shot' | 'by'> & Record<'shot' | 'madeBy', string | null>;

function fromRow({ shot, madeBy, ...fields }: DecisionRow): StoredDecision {
  return { ...fields, shot: shot ?? undefined, by: parseIdentity(madeBy) };
}

export class DecisionRepository {
  constructor(private readonly database: Database) {}

  add({ shot, by, ...fields }: StoredDecision): void {
    this.database.insert('decisions', { ...fields, shot: shot ?? null, madeBy: by ? JSON.stringify(by) : null });
  }

  find(id: string): StoredDecision | undefined {
    const row = this.database.get<DecisionRow>('SELECT * FROM decisions WHERE id = ?', id);
    return row && fromRow(row);
  }

  /**
   * Lists the decisions on one version, or on all if `version` is null. The oldest comes first. Those on single shots
   * are left out unless they are asked for.
   */
  list(timelineId: string, version: number | null, { withShots = false } = {}): StoredDecision[] {
    const sql = `SELECT * FROM decisions
      WHERE timelineId = ? AND version = coalesce(?, version) AND (shot IS NULL OR ?) ORDER BY rowid`;
    return this.database.all<DecisionRow>(sql, timelineId, version, Number(withShots)).map(fromRow);
  }

  /** The highest version whose last decision approves it. */
  approvedVersion(timelineId: string): number | undefined {
    const approved = new Set<number>();
    for (const { version, status } of this.list(timelineId, null)) {
      if (status === 'approved') approved.add(version);
      else approved.delete(version);
    }
    return approved.size > 0 ? Math.max(...approved) : undefined;
  }
}
