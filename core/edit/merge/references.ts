/** Where a document names its objects and sequences. */

import { readSubject } from '../../document/section-references.js';
import { isCustomTrack } from '../../document/traverse.js';
import type { SceneObject, Section, Sequence, Subject, TimelineDocument, Track } from '../../document/types.js';
import { allFieldsOfType } from '../../tables/track-kinds.js';
import { isEqual } from '../difference.js';
import type { Fields } from './fields.js';

/** An object or a sequence, as `object:ID` or `sequence:ID`. */
export type Reference = `${'object' | 'sequence'}:${string}`;

function sectionFieldNames(type: 'object' | 'sequence'): string[] {
  return allFieldsOfType(type).map(({ field }) => field.name);
}

/** The fields that hold an object's id: a track's `object`, an object's `parent` and `focusOn`, and those of sections. */
export const OBJECT_FIELDS: readonly string[] = [
  ...new Set(['object', 'parent', 'focusOn', ...sectionFieldNames('object')]),
];

/** The fields of sections that hold a sequence's id. */
export const SEQUENCE_FIELDS: readonly string[] = [...new Set(sectionFieldNames('sequence'))];

/** What an object, a track or a section names in its own fields, apart from the subjects of a cut. */
export function referencesOf(item: object): Reference[] {
  const fields = item as Fields;
  const boundIds = Object.values((fields.bindings ?? {}) as Fields);
  const objectIds = OBJECT_FIELDS.map((name) => fields[name]).concat(boundIds);
  const sequenceIds = SEQUENCE_FIELDS.map((name) => fields[name]);
  const asReferences = (type: 'object' | 'sequence', ids: readonly unknown[]): Reference[] =>
    ids.filter((id) => typeof id === 'string').map((id): Reference => `${type}:${id}`);
  return [...asReferences('object', objectIds), ...asReferences('sequence', sequenceIds)];
}

/** A cut outlasts its subjects, so they are not among its `referencesOf`. */
export function subjectsOf(item: object): readonly Subject[] {
  const { subjects } = item as Fields;
  return Array.isArray(subjects) ? subjects : [];
}

export function referenceTo(subject: Subject): Reference {
  return `object:${readSubject(subject).object}`;
}

/** The objects and the sequences that a document has. */
export function definitionsIn({ objects, sequences }: TimelineDocument): Set<Reference> {
  return new Set([
    ...objects.map(({ id }): Reference => `object:${id}`),
    ...Object.keys(sequences).map((id): Reference => `sequence:${id}`),
  ]);
}

/** Every object, track and section that names something, by what it names. */
export function usersIn(document: TimelineDocument): Map<Reference, object[]> {
  const tracks = [document, ...Object.values(document.sequences)].flatMap((sequence) => sequence.tracks);
  const builtIn = tracks.flatMap((track) => (isCustomTrack(track) ? [] : [track, ...track.sections]));
  const users = new Map<Reference, object[]>();
  for (const item of [...document.objects, ...builtIn]) {
    for (const reference of [...referencesOf(item), ...subjectsOf(item).map(referenceTo)]) {
      if (!users.has(reference)) users.set(reference, []);
      users.get(reference)?.push(item);
    }
  }
  return users;
}

/** Each function returns what takes the item's place. Undefined removes it. */
export interface Rewrite {
  object(object: SceneObject): SceneObject;
  track(track: Track): Track | undefined;
  section(section: Section): Section | undefined;
}

/** Rewrites every object, track and section. A track that comes out equal stays the same object. */
export function rewriteItems(document: TimelineDocument, rewrite: Rewrite): TimelineDocument {
  const rewriteTrack = (original: Track): Track[] => {
    const track = rewrite.track(original);
    if (!track) return [];
    if (isCustomTrack(track)) return [track];
    const sections = (track.sections as readonly Section[]).flatMap((section) => rewrite.section(section) ?? []);
    const rewritten = { ...track, sections } as Track;
    return [isEqual(rewritten, original) ? original : rewritten];
  };
  const rewriteSequence = <Owner extends Sequence>(sequence: Owner): Owner => ({
    ...sequence,
    tracks: sequence.tracks.flatMap(rewriteTrack),
  });
  const sequences = Object.entries(document.sequences).map(([id, sequence]) => [id, rewriteSequence(sequence)]);
  return {
    ...rewriteSequence(document),
    objects: document.objects.map(rewrite.object),
    sequences: Object.fromEntries(sequences),
  };
}
