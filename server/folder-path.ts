/** A folder is a path such as `act1/gate`. It exists while a timeline lies in it. The empty path is the top level. */
import * as z from 'zod';
import { quote } from '../core/error.js';
import { invalidParameter } from './service-error.js';

const MAX_FOLDER_LENGTH = 200;

export const folderField = z.string();

/**
 * Gives a folder its one spelling: composed characters, forward slashes, and no empty names or spaces around them.
 *
 * @throws ServiceError if the text is no folder.
 */
export function readFolder(text: string): string {
  const names = text
    .normalize('NFC')
    .split(/[/\\]/)
    .map((name) => name.trim())
    .filter((name) => name !== '');
  const folder = names.join('/');
  if (names.includes('.') || names.includes('..')) {
    throw invalidParameter('folder', `expected a path such as "act1/gate", with no "." or "..", found ${quote(text)}`);
  }
  if (/[\p{Cc}\p{Cs}]/u.test(folder)) {
    throw invalidParameter('folder', `expected a path with no control characters, found ${quote(text)}`);
  }
  if (folder.length > MAX_FOLDER_LENGTH) {
    throw invalidParameter('folder', `expected up to ${MAX_FOLDER_LENGTH} characters, found ${folder.length}`);
  }
  return folder;
}

/** Whether `folder` is `parent`, or lies anywhere under it. */
export function isWithin(folder: string, parent: string): boolean {
  return parent === '' || `${folder}/`.startsWith(`${parent}/`);
}

/** `isWithin` as an SQL condition. Both arguments are SQL of the program's own, never a user's text. */
export function isWithinSql(folder: string, parent: string): string {
  return `(${parent} = '' OR instr(${folder} || '/', ${parent} || '/') = 1)`;
}
