/** Changes the objects and joints that the selected section names. */
import { readSubject } from '../../../core/document/section-references.js';
import type { SectionOf } from '../../../core/document/types.js';
import { isEqual } from '../../../core/edit/difference.js';
import type { Target } from '../../../core/evaluate/constraint.js';
import { transformPoint } from '../../../core/math/matrix.js';
import { batch, fieldEdit, type Outcome } from './change.js';
import { addressOf } from './section-edits.js';
import { sectionIn } from './selection.js';
import type { Session } from './session.js';
import { axesOf, roundVector, toLocalOffset } from './target-geometry.js';
import { localTarget, targetLabel, worldOfTarget } from './targets.js';

function setFields(session: Session, fields: Readonly<Record<string, unknown>>): Outcome {
  const address = addressOf(session);
  const entries = Object.entries(fields);
  return {
    command: batch(entries.map(([name, value]) => ({ type: 'setSection', ...address, ...fieldEdit(name, value) }))),
  };
}

/** Sets a field that names an object, with the section's joint. A joint of the object before does not carry over. */
export function setTarget(session: Session, field: string, picked: Target | null): Outcome {
  const target = picked && localTarget(session, picked);
  if (target instanceof Error) return target;
  return setFields(session, { joint: target?.joint, [field]: target?.object ?? null });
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
