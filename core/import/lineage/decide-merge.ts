/** Decides whether a dump may replace an object's keys. */

import type { ExportOptions } from '../../document/format-options.js';
import { DEFAULT_LIMITS, NO_LIMITS } from '../../document/limits.js';
import { channelEntries } from '../../document/traverse.js';
import type { Key, SceneObject, TimelineDocument } from '../../document/types.js';
import { PlayblastError } from '../../error.js';
import { exportDump } from '../../format/dump/export.js';
import { keysChecksum, ownSection } from '../../format/dump/own-keys.js';
import { TRANSFORM_CHANNEL } from '../../format/dump/plain-keys.js';
import { chooseObjects } from '../../format/subject/follow.js';
import { type NamedDump, readExport } from '../named-dump.js';
import { constraintsByObject, holdsBakedKeys, withoutConstraints } from './baked-constraints.js';
import { findEdits } from './edits.js';
import { isMadeFromNewer, weighEvidence } from './evidence.js';
import { type ExportRecord, keptKeys, type MergeContext } from './export-records.js';
import { hasSameKeys, type PoseKey, toPoseKeys } from './pose-keys.js';
import { carriesEdits, findUndoneEdits } from './superseded.js';

export interface MergeDecision {
  /** `baked` refuses a dump that holds the result of constraints which the timeline would apply again. */
  readonly action: 'skip' | 'replace' | 'conflict' | 'baked';
  /** The frames on which the dump replaces the timeline's own edits, or would. */
  readonly frames: readonly number[];
}

const SKIP: MergeDecision = { action: 'skip', frames: [] };
const REPLACE: MergeDecision = { action: 'replace', frames: [] };

/** What a dump may have been made from, other than the current keys. Keys that were not kept are undefined. */
interface OlderKeys {
  readonly imported: readonly PoseKey[] | undefined;
  readonly exported: readonly (readonly PoseKey[] | undefined)[];
}

function ownKeys(document: TimelineDocument, id: string): Key[] {
  const channels = channelEntries(ownSection(document, id)?.section.channels ?? {});
  return channels.flatMap(([name, keys]) => (TRANSFORM_CHANNEL.test(name) ? keys : []));
}

/** What an object would be exported as. It is undefined if the timeline is too long to bake. */
export function exportedKeys(
  document: TimelineDocument,
  object: SceneObject,
  { joints }: MergeContext,
  options: ExportOptions = { object: object.id },
): PoseKey[] | undefined {
  try {
    const { bytes } = exportDump(document, options, { ...NO_LIMITS, maxKeys: DEFAULT_LIMITS.maxKeys }, joints);
    return toPoseKeys(readExport(document, object, options, bytes, NO_LIMITS).keys);
  } catch (error) {
    if (error instanceof PlayblastError && error.code === 'limit-exceeded') return undefined;
    throw error;
  }
}

/**
 * Whether a dump follows the baked curves between the keys of an export. No import has curves, so this shows that the
 * dump is newer than the import, even when the import's keys are unknown.
 */
function followsCurves(dump: readonly PoseKey[], exported: readonly PoseKey[], keys: readonly Key[]): boolean {
  if (keys.length === 0 || keys.some(({ interpolation }) => interpolation === 'hold')) return false;
  const frames = new Set(keys.map(({ frame }) => frame));
  const straight = exported.filter(({ frame }) => frames.has(frame));
  const { showsNewer, showsOlder } = weighEvidence(dump, straight, exported);
  return showsNewer && !showsOlder;
}

/** Compares a dump with an export of the current keys. It must prove newer than all that the game had before. */
function compare(dump: readonly PoseKey[], current: readonly PoseKey[], older: OlderKeys, keys: Key[]): MergeDecision {
  const conflict = (frames: readonly number[]): MergeDecision => ({
    action: 'conflict',
    frames: frames.length > 0 ? frames : findEdits(dump, current).map(({ frame }) => frame),
  });
  const sinceImport = older.imported && weighEvidence(dump, older.imported, current);
  const lostFrames = sinceImport?.lostFrames ?? [];
  const isAfterImport = sinceImport
    ? sinceImport.hasEdits && isMadeFromNewer(sinceImport)
    : followsCurves(dump, current, keys);
  if (!isAfterImport) return conflict(lostFrames);
  for (const exported of older.exported) {
    if (!exported) return conflict(lostFrames);
    const sinceExport = weighEvidence(dump, exported, current);
    if (!isMadeFromNewer(sinceExport)) return conflict(sinceExport.lostFrames);
  }
  return { action: 'replace', frames: lostFrames };
}

/** Compares a dump with the object's latest import, and with the exports since. */
function decideSinceImport(
  document: TimelineDocument,
  object: SceneObject,
  sent: NamedDump,
  context: MergeContext,
): MergeDecision {
  const { exportRecords = [] } = context;
  const { id, record } = sent;
  const current = keysChecksum(ownSection(document, id)?.section.channels);
  const { checksum: imported = keysChecksum(), frameCount = record.frameCount, loop = record.loop } = object.dump ?? {};
  const exports = exportRecords.filter((other) => other.object === id && other.imported === imported);
  if (exports.some(({ exported }) => exported === record.checksum && exported !== imported)) return SKIP;
  const isSameTiming = frameCount === record.frameCount && loop === record.loop;
  if (record.checksum === imported && (isSameTiming || current !== imported)) return SKIP;
  if (current === imported || current === record.checksum) return REPLACE;

  // Both sides have changed the keys. Having been downloaded is no proof that the game took the timeline's.
  const keysOf = (checksum: string): PoseKey[] | undefined => keptKeys(context, checksum);
  const checksumsOf = (list: readonly ExportRecord[]): string[] => [...new Set(list.map(({ exported }) => exported))];
  const currentChecksums = checksumsOf(exports.filter(({ keys }) => keys === current));
  const olderChecksums = checksumsOf(exports).filter((checksum) => ![imported, ...currentChecksums].includes(checksum));
  const older = { imported: keysOf(imported), exported: olderChecksums.map(keysOf) };
  const dump = toPoseKeys(sent.keys);
  const keys = ownKeys(document, id);
  const latest = exportedKeys(document, object, context);
  if (!latest) return { action: 'conflict', frames: keys.map(({ frame }) => frame) };
  const currentExports = currentChecksums.map((checksum) => keysOf(checksum) ?? latest);
  const known = [older.imported, ...older.exported, ...currentExports];
  if (isSameTiming && known.some((other) => other && hasSameKeys(other, dump))) return SKIP;

  // An export of the cut has other cameras on some frames, and so may lack edits to this one.
  const hasAllEdits = (exported: readonly PoseKey[]): boolean =>
    weighEvidence(exported, older.imported ?? [], latest).lostFrames.length === 0;
  const decisions = currentExports.filter(hasAllEdits).map((exported) => compare(dump, exported, older, keys));
  const accepted = decisions.find(({ action }) => action === 'replace');
  return accepted ?? { action: 'conflict', frames: (decisions[0] ?? compare(dump, latest, older, keys)).frames };
}

/** Compares a dump with exports of an object that constraints move. It is undefined if the dump shows none of them. */
function decideIfBaked(
  document: TimelineDocument,
  object: SceneObject,
  sent: NamedDump,
  context: MergeContext,
): MergeDecision | undefined {
  if (!constraintsByObject(document).has(object.id)) return undefined;
  const dump = toPoseKeys(sent.keys);
  const unconstrained = withoutConstraints(document);
  const records = (context.exportRecords ?? []).filter((record) => record.object === object.id);
  const earlier = [...new Set(records.map(({ exported }) => exported))].map((checksum) => keptKeys(context, checksum));
  const isCut = object.kind === 'camera' && chooseObjects(document, undefined).includes(object);
  const exportOptions: ExportOptions[] = isCut ? [{ object: object.id }, {}] : [{ object: object.id }];
  const current = exportOptions.map((options) => exportedKeys(document, object, context, options));
  if (current.some((exported) => exported && hasSameKeys(exported, dump))) return SKIP;
  const plain = exportOptions.map((options) => exportedKeys(unconstrained, object, context, options) ?? []);
  const isBaked = [...current, ...earlier].some((exported) => exported && holdsBakedKeys(dump, exported, plain));
  return isBaked ? { action: 'baked', frames: [] } : undefined;
}

export function decideMerge(
  document: TimelineDocument,
  object: SceneObject,
  sent: NamedDump,
  context: MergeContext,
): MergeDecision {
  const { exportRecords = [], force = [] } = context;
  if (force.includes(object.id)) return REPLACE;
  const decision = decideSinceImport(document, object, sent, context);
  const ifBaked = decision.action === 'skip' ? undefined : decideIfBaked(document, object, sent, context);
  if (ifBaked) return ifBaked;
  if (decision.action !== 'replace') return decision;

  const imported = object.dump?.checksum ?? keysChecksum();
  const superseded = exportRecords.filter((record) => record.object === object.id && record.imported !== imported);
  const current = superseded.some(carriesEdits) ? exportedKeys(document, object, context) : undefined;
  if (!current) return decision;
  const dump = { checksum: sent.record.checksum, keys: toPoseKeys(sent.keys) };
  const frames = findUndoneEdits(dump, current, superseded, context);
  return frames.length > 0 ? { action: 'conflict', frames } : decision;
}
