/** Gives new ids to my objects and sequences, where the other side has added one with the same id. */
import { freeId } from '../../document/ids.js';
import { markChecked } from '../../document/parse.js';
import { findSequence } from '../../document/traverse.js';
import type { TimelineDocument } from '../../document/types.js';
import { isEqual } from '../difference.js';
import { mapVersions, type Side, type Versions } from './clash.js';
import { withoutGeneratedIds } from './content.js';
import {
  definitionsIn,
  OBJECT_FIELDS,
  type Reference,
  rewriteItems,
  SEQUENCE_FIELDS,
  subjectsOf,
  usersIn,
} from './references.js';

/** The new ids of objects and sequences, by their old ones. */
export interface Renames {
  readonly objects: ReadonlyMap<string, string>;
  readonly sequences: ReadonlyMap<string, string>;
}

/**
 * The ids that must change so that both sides' additions can be kept. Two additions that are equal, and are used in the
 * same ways, count as one unless `separatesEqual` is set.
 */
export function findRenames(documents: Versions<TimelineDocument>, separatesEqual: boolean): Renames {
  const defined = mapVersions(documents, definitionsIn);
  const users = mapVersions(documents, usersIn);
  const taken = new Set([...defined.base, ...defined.mine, ...defined.theirs]);

  const renamesOf = (
    kind: 'object' | 'sequence',
    ids: readonly string[],
    find: (document: TimelineDocument, id: string) => object | undefined,
  ): Map<string, string> => {
    const renames = new Map<string, string>();
    for (const id of ids) {
      const reference: Reference = `${kind}:${id}`;
      if (defined.base.has(reference) || !defined.theirs.has(reference)) continue;
      const contentOn = (side: Side): unknown =>
        [find(documents[side], id) ?? {}, ...(users[side].get(reference) ?? [])].map(withoutGeneratedIds);
      if (!separatesEqual && isEqual(contentOn('mine'), contentOn('theirs'))) continue;
      const newId = freeId(id.replace(/(?<=.)\.\d+$/, ''), (candidate) => taken.has(`${kind}:${candidate}`));
      taken.add(`${kind}:${newId}`);
      renames.set(id, newId);
    }
    return renames;
  };

  const objectIds = documents.mine.objects.map(({ id }) => id);
  return {
    objects: renamesOf('object', objectIds, ({ objects }, id) => objects.find((object) => object.id === id)),
    sequences: renamesOf('sequence', Object.keys(documents.mine.sequences), findSequence),
  };
}

/** The same document with new ids, wherever it defines or names them. */
export function renameIds(document: TimelineDocument, { objects, sequences }: Renames): TimelineDocument {
  if (objects.size + sequences.size === 0) return document;
  const objectId = (id: string): string => objects.get(id) ?? id;
  const sequenceId = (id: string): string => sequences.get(id) ?? id;
  const renameReferences = <Item extends object>(item: Item): Item => {
    const fields: Record<string, unknown> = { ...(item as object) };
    for (const name of OBJECT_FIELDS) {
      if (typeof fields[name] === 'string') fields[name] = objectId(fields[name]);
    }
    for (const name of SEQUENCE_FIELDS) {
      if (typeof fields[name] === 'string') fields[name] = sequenceId(fields[name]);
    }
    if (fields.bindings) {
      const bindings = Object.entries(fields.bindings as Record<string, string>);
      fields.bindings = Object.fromEntries(bindings.map(([inner, outer]) => [objectId(inner), objectId(outer)]));
    }
    if (Array.isArray(fields.takes)) fields.takes = fields.takes.map('sequence' in fields ? sequenceId : objectId);
    if (fields.subjects) {
      fields.subjects = subjectsOf(item).map((subject) =>
        typeof subject === 'string' ? objectId(subject) : { ...subject, object: objectId(subject.object) },
      );
    }
    return fields as Item;
  };
  const renamed = rewriteItems(document, {
    object: (object) => ({ ...renameReferences(object), id: objectId(object.id) }),
    track: renameReferences,
    section: renameReferences,
  });
  const entries = Object.entries(renamed.sequences).map(([id, sequence]) => [sequenceId(id), sequence]);
  return markChecked({ ...renamed, sequences: Object.fromEntries(entries) });
}
