/** A timeline and its versions, as they are stored. Times are in milliseconds since 1970. */

import { quote } from '../../core/error.js';
import type { FormatName } from '../../core/format/table.js';
import type { Outline } from '../documents/outline.js';
import { invalidParameter } from '../service-error.js';

export interface Version extends Outline {
  readonly timelineId: string;
  readonly version: number;
  readonly uploadHash: string;
  readonly uploadFormat: FormatName;
  readonly name: string;
  readonly message: string | null;
  readonly savedBy: string;
  readonly savedAt: number;
}

export interface Timeline {
  /** It rises with each new timeline, and so orders the list. */
  readonly position: number;
  readonly id: string;
  /** The number of the latest version. */
  readonly latest: number;
  readonly createdAt: number;
  readonly deletedAt: number | null;
  /** A path such as `act1/gate`. It is empty at the top level. */
  readonly folder: string;
  /** The URL that is told of notes and decisions. */
  readonly webhook: string | null;
}

/** Names a version. Undefined means the latest, or the one that the caller's link is pinned to. */
export type VersionChoice = number | 'latest' | 'approved' | undefined;

export function etagOf({ version, documentHash }: Version): string {
  return `"${version}-${documentHash.slice(0, 16)}"`;
}

/** Reads the frame in a path such as `frames/12.5.png`. */
export function readFrame(fileName: string, { frameCount }: Version): number {
  const text = fileName.replace(/\.\w+$/, '');
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) < frameCount) return Number(text);
  throw invalidParameter('frame', `expected a number from 0 to under ${frameCount}, found ${quote(text)}`);
}
