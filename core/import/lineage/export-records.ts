/** What is remembered of the dumps that go out to the game, so that a later merge can tell where a dump came from. */

import type { ExportOptions } from '../../document/format-options.js';
import type { Limits } from '../../document/limits.js';
import type { TimelineDocument } from '../../document/types.js';
import type { JointSource } from '../../evaluate/joints.js';
import { keysChecksum, ownSection } from '../../format/dump/own-keys.js';
import { chooseObjects } from '../../format/subject/follow.js';
import { readExport } from '../named-dump.js';
import { type PoseKey, packKeys, toPoseKeys, unpackKeys } from './pose-keys.js';

/** One export of an object as a dump. Its checksums are those of `keysChecksum`. */
export interface ExportRecord {
  readonly object: string;
  /** The checksum of the dump that the object had last been imported from. */
  readonly imported: string;
  /** The checksum of the object's own keys at the time. It differs from `imported` if they had been edited. For an export as cut it is `AS_CUT`. */
  readonly keys: string;
  /** The checksum of the dump that went out. */
  readonly exported: string;
  readonly keyCount: number;
}

const AS_CUT = 'as cut';

/** Whether an export was of a timeline that had been re-cut, so that its frames are not those of the action. */
export const isAsCut = ({ keys }: ExportRecord): boolean => keys === AS_CUT;

export interface ExportWithKeys extends ExportRecord {
  /** The keys that went out, as `packKeys` writes them. */
  readonly content: Uint8Array;
}

/** What a merge knows besides the timeline and the upload. */
export interface MergeContext {
  /** The timeline with its cut, when the merge is into its action. */
  readonly timeline?: TimelineDocument;
  readonly exportRecords?: readonly ExportRecord[];
  /**
   * The keys of the imports and exports that `exportRecords` name, by checksum, as `packKeys` writes them. Without
   * them, a changed dump replaces edited keys only if it follows the baked curves of the one export so far.
   */
  readonly dumpKeys?: ReadonlyMap<string, Uint8Array>;
  /** The joints of the timeline's models. Without them, motion that was baked from a joint is not recognised. */
  readonly joints?: JointSource;
  /** Objects whose dumps replace their keys even if both sides have changed. */
  readonly force?: readonly string[];
}

/** The keys of an import or an export, or undefined if they were not kept. */
export function keptKeys({ dumpKeys }: MergeContext, checksum: string): PoseKey[] | undefined {
  if (checksum === keysChecksum()) return [];
  const packed = dumpKeys?.get(checksum);
  return packed && unpackKeys(packed);
}

/** A record for each object in `bytes`, which is the dump that `document` was exported as with `options`. */
export function exportRecordsOf(
  document: TimelineDocument,
  options: ExportOptions,
  bytes: Uint8Array,
  limits: Limits,
): ExportWithKeys[] {
  return chooseObjects(document, options.object).map((object) => {
    const { record, keys } = readExport(document, object, options, bytes, limits);
    return {
      object: object.id,
      imported: object.dump?.checksum ?? keysChecksum(),
      keys: document.cut ? AS_CUT : keysChecksum(ownSection(document, object.id)?.section.channels),
      exported: record.checksum,
      keyCount: keys.length,
      content: packKeys(toPoseKeys(keys)),
    };
  });
}
