/** Removing objects and sequences, with what cannot exist without them. The user is told what that was. */
import { readSubject } from '../../../core/document/section-references.js';
import { allSequences, isCustomTrack, sectionsOfKind } from '../../../core/document/traverse.js';
import type { SceneObject, Section, Subject, TimelineDocument } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { batch, type EditorChange, fieldEdit, type Outcome } from './change.js';
import { usesBySequence } from './focus.js';
import { nameOf } from './names.js';
import { counted, listed } from './wording.js';

interface Uses {
  readonly tracks: Command[];
  /** The tracks that would be left with no section. */
  readonly emptied: Command[];
  /** The cuts to the objects, and other objects' attachments to them. */
  readonly sections: Command[];
  /** The sections that follow them, look at them or focus on them. */
  readonly constraints: Command[];
  /** These take the objects out of cuts' subjects. */
  readonly subjects: Command[];
  readonly bindings: Command[];
}

/** The fields of a section that name objects. */
type Naming = Section & {
  camera?: string;
  parent?: string | null;
  target?: string;
  subjects?: readonly Subject[];
  bindings?: Readonly<Record<string, string>>;
};

/**
 * The commands that remove every use of some objects. An id counts by what it drives once its bindings are applied. It
 * is an error if a track drives one of the objects in one shot, and another object in another.
 */
function findUses(document: TimelineDocument, gone: ReadonlySet<string>): Uses | Error {
  const instances = usesBySequence(document);
  const uses: Uses = { tracks: [], emptied: [], sections: [], constraints: [], subjects: [], bindings: [] };
  for (const [sequence, { tracks, name }] of allSequences(document)) {
    const drivenBy = (id: string): string[] => instances.get(sequence)?.map((focus) => focus.resolve(id)) ?? [id];
    const isGone = (id: string): boolean => drivenBy(id).every((driven) => gone.has(driven));
    const named: string[] = [];
    for (const track of tracks) {
      if (isCustomTrack(track)) continue;
      const address = { ...(sequence !== undefined && { sequence }), track: track.id as string };
      if ('object' in track) named.push(track.object);
      if ('object' in track && isGone(track.object)) {
        uses.tracks.push({ type: 'removeTrack', ...address });
        continue;
      }
      let removedCount = 0;
      for (const { id, camera, parent, target, subjects = [], bindings = {} } of track.sections as readonly Naming[]) {
        const section = { ...address, section: id as string };
        const object = camera ?? parent ?? target;
        if (object !== undefined) named.push(object);
        if (object !== undefined && isGone(object)) {
          (target === undefined ? uses.sections : uses.constraints).push({ type: 'removeSection', ...section });
          removedCount++;
          if (removedCount === track.sections.length) uses.emptied.push({ type: 'removeTrack', ...address });
          continue;
        }
        named.push(...subjects.map((subject) => readSubject(subject).object));
        const left = subjects.filter((subject) => !isGone(readSubject(subject).object));
        if (left.length < subjects.length) {
          uses.subjects.push({
            type: 'setSection',
            ...section,
            ...fieldEdit('subjects', left.length > 0 ? left : undefined),
          });
        }
        const kept = Object.entries(bindings).filter(([, outer]) => !isGone(outer));
        if (kept.length === Object.keys(bindings).length) continue;
        const change = kept.length > 0 ? { set: { bindings: Object.fromEntries(kept) } } : { unset: ['bindings'] };
        uses.bindings.push({ type: 'setSection', ...section, ...change });
      }
    }
    const shared = named.find((id) => !isGone(id) && drivenBy(id).some((driven) => gone.has(driven)));
    if (shared !== undefined) {
      const objects = listed([...new Set(drivenBy(shared))]);
      return new Error(`${name || sequence} drives ${objects} with one track. Change its shots' bindings first.`);
    }
  }
  return uses;
}

/** Whether the rest of a model would go on drawing this node if its object were removed. */
function isNodeOfModel(document: TimelineDocument, object: SceneObject, gone: ReadonlySet<string>): boolean {
  if (object.kind !== 'model' || object.node === undefined) return false;
  return document.objects.some(
    (other) =>
      other.kind === 'model' && other.node === undefined && other.asset === object.asset && !gone.has(other.id),
  );
}

/** With its descendants, their tracks, and the sections that need them. One node of a model is hidden. */
export function removeObject(document: TimelineDocument, object: SceneObject): Outcome {
  const gone = new Set([object.id]);
  for (const parent of gone) for (const other of document.objects) if (other.parent === parent) gone.add(other.id);
  const isHidden = isNodeOfModel(document, object, gone);
  const uses = findUses(document, isHidden ? new Set([object.id]) : gone);
  if (uses instanceof Error) return uses;
  if (isHidden) {
    return {
      command: batch([...uses.tracks, { type: 'setObject', object: object.id, set: { visible: false } }]),
      selection: { object: object.id, keys: [] },
      notice: `${nameOf(object)} is part of a model, so it has been hidden.`,
    };
  }
  const children = document.objects.filter((other) => other !== object && gone.has(other.id)).map(nameOf);
  const inShots = Object.keys(document.sequences).length > 0 ? ' from the whole timeline' : '';
  const sectionCount = uses.sections.length + uses.constraints.length;
  const others = [
    ...(children.length > 0 ? [`${listed(children)} under it`] : []),
    ...(uses.tracks.length > 0 ? [counted(uses.tracks.length, 'track')] : []),
    ...(sectionCount > 0 ? [`${counted(sectionCount, 'section')} that used it`] : []),
  ];
  const focused = document.objects.filter(
    (other) => other.kind === 'camera' && other.focusOn !== undefined && gone.has(other.focusOn) && !gone.has(other.id),
  );
  const unfocusing = focused.map(({ id }): Command => ({ type: 'setObject', object: id, unset: ['focusOn'] }));
  const cleared = [
    ...(focused.length > 0 ? [`the focus of ${listed(focused.map(nameOf))}`] : []),
    ...(uses.subjects.length > 0 ? [`a subject of ${counted(uses.subjects.length, 'cut')}`] : []),
  ];
  const withOthers = others.length > 0 ? `${inShots}, with ${listed(others)}` : '';
  const noLonger = cleared.length > 0 ? ` It is no longer ${cleared.join(', or ')}.` : '';
  const objects = [...gone].map((id): Command => ({ type: 'removeObject', object: id }));
  return {
    command: batch([
      ...uses.tracks,
      ...uses.sections,
      ...uses.constraints,
      ...uses.subjects,
      ...uses.bindings,
      ...uses.emptied,
      ...unfocusing,
      ...objects,
    ]),
    selection: {},
    notice: withOthers || noLonger ? `Deleted ${nameOf(object)}${withOthers}.${noLonger}` : undefined,
  };
}

/** With the shots that play it. */
export function removeSequence(document: TimelineDocument, id: string): EditorChange {
  const shots = allSequences(document).flatMap(([sequence, owner]) =>
    sectionsOfKind('subsequence', owner)
      .filter(({ section }) => section.sequence === id)
      .map(
        ({ track, section }): Command => ({
          type: 'removeSection',
          ...(sequence !== undefined && { sequence }),
          track: track.id as string,
          section: section.id as string,
        }),
      ),
  );
  const name = document.sequences[id].name || id;
  return {
    command: batch([...shots, { type: 'removeSequence', sequence: id }]),
    selection: {},
    notice: shots.length > 0 ? `Deleted ${name}, with ${counted(shots.length, 'shot')} that played it.` : undefined,
  };
}
