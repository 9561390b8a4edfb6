import { matchNames } from '../assets/match-names.js';
import { nearestName } from '../document/nearest-name.js';
import type { SceneObject, TimelineDocument } from '../document/types.js';
import { quote, type Warning } from '../error.js';
import { jointUses } from '../format/subject/constraints.js';
import type { FindAsset } from './rebind/model-changes.js';

const MAX_WARNINGS = 20;

/** Says why an object lacks a joint. It is undefined if it has the joint, or if its model cannot be seen from here. */
function faultOf(object: SceneObject, joint: string, find: FindAsset): string | undefined {
  const fact = `${quote(object.id)} has no joint ${quote(joint)}`;
  if (object.kind !== 'model') return `${fact}, since it is not a model`;
  const names = find(object.asset)?.model?.nodeNames;
  if (!names || matchNames([joint], names).size > 0) return undefined;
  const known = names.flatMap((name) => name || []);
  return `${fact}${nearestName(joint, known)}`;
}

/** Names each joint that a section of a checked document uses, and that its model lacks. */
export function missingJointWarnings(document: TimelineDocument, find: FindAsset): Warning[] {
  const objects = new Map(document.objects.map((object) => [object.id, object]));
  const warnings: Warning[] = [];
  for (const { object, joint } of jointUses(document)) {
    const fault = faultOf(objects.get(object) as SceneObject, joint, find);
    if (fault) warnings.push({ code: 'missing-joint', message: `${fault}. The object's origin is used instead.` });
    if (warnings.length === MAX_WARNINGS) break;
  }
  return warnings;
}
