import { randomBytes } from 'node:crypto';
import { quote } from '../../core/error.js';
import { ServiceError } from '../service-error.js';
import { sha256 } from '../sha256.js';
import type { Database } from './database.js';

export interface NamedToken {
  readonly name: string;
  readonly role: 'member' | 'admin';
  readonly createdAt: number;
}

/** A token is 256 random bits, so a plain hash is as hard to reverse as a slow one. */
export function hashToken(token: string): string {
  return sha256(token);
}

/** Named tokens, for people and pipelines. Only their hashes are kept. */
export class TokenStore {
  constructor(private readonly database: Database) {}

  /** Returns the token, which cannot be had again. */
  add(name: string, role: NamedToken['role']): string {
    if (!/^[^\p{Cc}]{1,100}$/u.test(name) || name !== name.trim()) {
      throw new ServiceError(
        'invalid-parameter',
        `A token's name is 1 to 100 characters on one line, unlike ${quote(name)}.`,
      );
    }
    if (this.has(name))
      throw new ServiceError('conflict', `There is already a token named ${quote(name)}. Revoke it first.`);
    const token = `pbt_${randomBytes(32).toString('base64url')}`;
    this.database.insert('tokens', { name, role, hash: hashToken(token), createdAt: Date.now() });
    return token;
  }

  has(name: string): boolean {
    return this.database.get('SELECT 1 FROM tokens WHERE name = ?', name) !== undefined;
  }

  find(token: string): NamedToken | undefined {
    return this.database.get('SELECT name, role, createdAt FROM tokens WHERE hash = ?', hashToken(token));
  }

  list(): NamedToken[] {
    return this.database.all('SELECT name, role, createdAt FROM tokens ORDER BY name');
  }

  revoke(name: string): void {
    if (this.database.run('DELETE FROM tokens WHERE name = ?', name) === 0) {
      throw new ServiceError('not-found', `There is no token named ${quote(name)}.`);
    }
  }
}
