import { randomBytes } from 'node:crypto';

/** 96 random bits, as letters and digits alone. */
export function newId(): string {
  return randomBytes(12).toString('hex');
}
