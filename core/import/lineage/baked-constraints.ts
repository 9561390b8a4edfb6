/** An export has constraints and camera blends baked into its keys. If those keys come back, they apply twice. */
import { markChecked } from '../../document/parse.js';
import type { TimelineDocument } from '../../document/types.js';
import { isEqual } from '../../edit/difference.js';
import { rewriteItems } from '../../edit/merge/references.js';
import { quote, type Warning } from '../../error.js';
import { transformSectionsOf } from '../../format/dump/own-keys.js';
import { blendedCameras, CONSTRAINT_KINDS, constraintUses } from '../../format/subject/constraints.js';
import { CHANNELS, isSame, type PoseKey, poseAt } from './pose-keys.js';

const NOUNS = { follow: 'follow track', lookAt: 'look-at track', shake: 'shake', attach: 'attachment' };
/** A dump may meet a baked curve on a key or two by chance. */
const LEAST_BAKED_KEYS = 3;
const MAX_WARNINGS = 20;

/** For each object that has any, what applies on top of its keys, such as "shake and camera blend". */
export function constraintsByObject(document: TimelineDocument): Map<string, string> {
  const nouns = new Map<string, string>();
  const add = (id: string, noun: string): unknown =>
    nouns.set(id, nouns.has(id) ? `${nouns.get(id)} and ${noun}` : noun);
  for (const { object, kind } of constraintUses(document)) add(object, NOUNS[kind]);
  for (const camera of blendedCameras(document)) add(camera, 'camera blend');
  return nouns;
}

/** The document with nothing but keys to move its objects, and with plain cuts. */
export function withoutConstraints(document: TimelineDocument): TimelineDocument {
  const plain = rewriteItems(document, {
    object: (object) => object,
    track: (track) => (CONSTRAINT_KINDS.some((kind) => kind === track.kind) ? undefined : track),
    section: (section) => ('blendIn' in section ? { ...section, blendIn: 0 } : section),
  });
  return markChecked(plain);
}

/** Whether a dump has values that an export has only because of constraints. `plain` holds the exports without them. */
export function holdsBakedKeys(
  dump: readonly PoseKey[],
  baked: readonly PoseKey[],
  plain: readonly PoseKey[][],
): boolean {
  const isBaked = ({ frame, pose }: PoseKey): boolean =>
    CHANNELS.some(
      (part) =>
        isSame(pose, poseAt(baked, frame), part) && !plain.some((keys) => isSame(pose, poseAt(keys, frame), part)),
    );
  return dump.filter(isBaked).length >= LEAST_BAKED_KEYS;
}

/** Warns of each object that an import has given new keys, and that constraints move further. */
export function constraintWarnings(before: TimelineDocument, after: TimelineDocument): Warning[] {
  const keysOf = (document: TimelineDocument, id: string): unknown[] =>
    transformSectionsOf(document, id).map(({ section }) => section.channels);
  const rekeyed = [...constraintsByObject(before)].filter(([id]) => !isEqual(keysOf(before, id), keysOf(after, id)));
  return rekeyed.slice(0, MAX_WARNINGS).map(([id, constraints]) => ({
    code: 'still-constrained',
    message:
      `The new keys of ${quote(id)} still have its ${constraints} on top of them. ` +
      'If the file came from an export, which has that baked in, it now applies twice: remove it from the timeline.',
  }));
}
