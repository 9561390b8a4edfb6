/** An export of a timeline that has been re-cut shows it as cut. Keys that come back from one would be cut twice. */
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import { PlayblastError, quote } from '../../error.js';
import type { NamedDump } from '../named-dump.js';
import { holdsBakedKeys } from './baked-constraints.js';
import { exportedKeys } from './decide-merge.js';
import { isAsCut, keptKeys, type MergeContext } from './export-records.js';
import { hasSameKeys, type PoseKey, toPoseKeys } from './pose-keys.js';

/**
 * Whether a dump is an export as cut that has come back unchanged. `action` is what the dump is being merged into.
 *
 * @throws PlayblastError if it is one that has been changed.
 */
export function isReturnedCut(
  action: TimelineDocument,
  object: SceneObject,
  { id, record, keys }: NamedDump,
  context: MergeContext,
  remedy = `Nothing was saved. Export with uncut=true and change that, or send force=${id} to take these keys`,
): boolean {
  const { timeline, exportRecords = [], force = [] } = context;
  const records = exportRecords.filter((other) => other.object === id && isAsCut(other));
  if (force.includes(id) || record.checksum === object.dump?.checksum) return false;
  if (records.some(({ exported }) => exported === record.checksum)) return true;
  if (!timeline?.cut && records.length === 0) return false;

  const dump = toPoseKeys(keys);
  const uncut = exportedKeys(action, object, context) ?? [];
  if (hasSameKeys(uncut, dump)) return false;
  const current = timeline?.cut && exportedKeys(timeline, object, context);
  const earlier = records.map(({ exported }) => keptKeys(context, exported));
  const exports = [current, ...earlier].filter((exported): exported is PoseKey[] => exported !== undefined);
  if (exports.some((exported) => hasSameKeys(exported, dump))) return true;
  // A change to every key leaves only the export's length, with its one key a frame, to know it by.
  const hasCutLength =
    record.frameCount !== action.frameCount &&
    record.frameCount !== object.dump?.frameCount &&
    records.some(({ keyCount }) => keyCount === record.frameCount && keyCount === keys.length);
  if (!hasCutLength && !exports.some((exported) => holdsBakedKeys(dump, exported, [uncut]))) return false;
  const cause = `the dump of ${quote(id)} was made from an export of the timeline as cut`;
  throw new PlayblastError('merge-conflict', `${cause}, so its keys would be cut a second time. ${remedy}`);
}
