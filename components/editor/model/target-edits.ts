/** Changes the objects and joints that the selected section names. */

import { readSubject } from '../../../core/document/section-references.js';
import type { SectionOf } from '../../../core/document/types.js';
import { isEqual } from '../../../core/edit/difference.js';
import type { Target } from '../../../core/evaluate/constraint.js';
import { positionOf, transformPoint } from '../../../core/math/matrix.js';
import { add, subtract, ZERO } from '../../../core/math/vector.js';
import { batch, fieldEdit, type Outcome } from './change.js';
import { addressOf } from './section-edits.js';
import { sectionIn, trackIn } from './selection.js';
import type { Session } from './session.js';
import { axesOf, roundVector, toLocalOffset } from './target-geometry.js';
import { aimOffset, localTarget, type PickedTarget, targetLabel, worldOfTarget } from './targets.js';

function setFields(session: Session, fields: Readonly<Record<string, unknown>>): Outcome {
  const address = addressOf(session);
  const entries = Object.entries(fields);
  return {
    command: batch(entries.map(([name, value]) => ({ type: 'setSection', ...address, ...fieldEdit(name, value) }))),
  };
}

/**
 * The offset that a constraint has once its target changes. A Follow keeps its offset from another object, and keeps its
 * place for another joint of the same one. The others aim at the new target, and keep an offset only between joints.
 */
function offsetFor(session: Session, picked: PickedTarget): object | undefined {
  const { focus, selection } = session;
  const section = sectionIn(focus.sequence, selection) as SectionOf<'follow'>;
  const before = { object: focus.resolve(section.target), joint: section.joint };
  if (trackIn(focus.sequence, selection.track)?.kind !== 'follow') {
    return before.joint !== undefined && picked.joint !== undefined ? section.offset : aimOffset(picked);
  }
  const { offset = ZERO, local } = section;
  if (before.object !== picked.object) return offset;
  const from = worldOfTarget(session, before);
  const to = worldOfTarget(session, picked);
  const point = add(positionOf(from), local ? transformPoint(axesOf(from), offset) : offset);
  const moved = subtract(point, positionOf(to));
  return roundVector(local ? toLocalOffset(to, moved) : moved);
}

/** Sets a field that names an object, with the section's joint. A joint of the object before does not carry over. */
export function setTarget(session: Session, field: string, picked: PickedTarget | null): Outcome {
  const target = picked && localTarget(session, picked);
  if (target instanceof Error) return target;
  const offset = picked && field === 'target' && { offset: offsetFor(session, picked) };
  return setFields(session, { joint: target?.joint, [field]: target?.object ?? null, ...offset });
}

/** Puts a constraint's offset along its target's axes or the world's, and keeps its point where it is on this frame. */
export function setLocal(session: Session, isLocal: boolean): Outcome {
  const { focus, selection } = session;
  const { target, joint, offset, local = false } = sectionIn(focus.sequence, selection) as SectionOf<'follow'>;
  if (local === isLocal) return { command: batch([]) };
  const world = worldOfTarget(session, { object: focus.resolve(target), joint });
  const turned = offset && (isLocal ? toLocalOffset(world, offset) : transformPoint(axesOf(world), offset));
  return setFields(session, { local: isLocal || undefined, offset: turned && roundVector(turned) });
}

const subjectsOf = ({ focus, selection }: Session): NonNullable<SectionOf<'cameraCut'>['subjects']> =>
  (sectionIn(focus.sequence, selection) as SectionOf<'cameraCut'>).subjects ?? [];

/** Adds a subject to the selected cut, or with `index` replaces one. */
export function putSubject(session: Session, picked: Target, index?: number): Outcome {
  const target = localTarget(session, picked);
  if (target instanceof Error) return target;
  const subjects = subjectsOf(session);
  if (subjects.some((subject) => isEqual(readSubject(subject), target))) {
    return new Error(`${targetLabel(session.shown, picked)} is already a subject of this shot.`);
  }
  const subject = target.joint === undefined ? target.object : target;
  return setFields(session, { subjects: subjects.toSpliced(index ?? subjects.length, 1, subject) });
}

export function removeSubject(session: Session, index: number): Outcome {
  const subjects = subjectsOf(session).toSpliced(index, 1);
  return setFields(session, { subjects: subjects.length > 0 ? subjects : undefined });
}
