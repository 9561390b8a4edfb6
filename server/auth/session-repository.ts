import { sha256 } from '../sha256.js';
import type { Database } from '../store/database.js';
import type { Person } from './person.js';

/** Who is signed in. Only the hash of a session's key is kept, so a copy of the database signs nobody in. */
export class SessionRepository {
  constructor(private readonly database: Database) {}

  add(key: string, person: Person, expiresAt: number): void {
    this.database.insert('sessions', { hash: sha256(key), person: JSON.stringify(person), expiresAt });
  }

  /** Returns undefined if there is no such session, or it has expired by `now`. */
  find(key: string, now: number): Person | undefined {
    const sql = 'SELECT person FROM sessions WHERE hash = ? AND expiresAt > ?';
    const row = this.database.get<{ person: string }>(sql, sha256(key), now);
    return row && JSON.parse(row.person);
  }

  remove(key: string): void {
    this.database.run('DELETE FROM sessions WHERE hash = ?', sha256(key));
  }

  removeExpired(now: number): void {
    this.database.run('DELETE FROM sessions WHERE expiresAt <= ?', now);
  }
}
