import { PlayblastError, quote } from '../error.js';
import type { ObjectKind } from '../tables/object-kinds.js';
import { allFieldsOfType } from '../tables/track-kinds.js';
import { nearestName } from './nearest-name.js';
import { pathTo, sequencePath } from './path.js';
import { readSubject, sectionReferences } from './section-references.js';
import { findSequence, isCustomTrack, sectionsOfKind } from './traverse.js';
import type { SceneObject, Sequence, TimelineDocument } from './types.js';

type Objects = ReadonlyMap<string, SceneObject>;

/** The object ids that a sequence names, each with a function that builds the path of a field which names it. */
type NamedIds = Map<string, () => string>;

/** What a reference can demand of its object: nothing, or that it is of one kind. */
const REQUIRED_KINDS = [...new Set([undefined, ...allFieldsOfType('object').map(({ field }) => field.objectKind)])];

export function unknownObject(id: string, objects: Objects, path: string): PlayblastError {
  const message = `no object has the id ${quote(id)}${nearestName(id, objects.keys())}`;
  return new PlayblastError('unknown-reference', message, { path });
}

/** The ids that a sequence's own tracks name, in those fields that demand `requiredKind`. */
function ownIds(sequence: Sequence, sequenceId: string | undefined, requiredKind: ObjectKind | undefined): NamedIds {
  const named: NamedIds = new Map();
  for (const [index, track] of sequence.tracks.entries()) {
    if (requiredKind !== undefined || isCustomTrack(track) || !('object' in track)) continue;
    named.set(track.object, () => pathTo(sequencePath(sequenceId), 'tracks', index, 'object'));
  }
  for (const { id, field, path } of sectionReferences('object', sequence, sequenceId)) {
    if (field.objectKind === requiredKind) named.set(id, path);
  }
  if (requiredKind !== undefined) return named;
  for (const { section, path } of sectionsOfKind('cameraCut', sequence, sequenceId)) {
    for (const [index, subject] of (section.subjects ?? []).entries()) {
      named.set(readSubject(subject).object, () => pathTo(path(), 'subjects', index));
    }
  }
  return named;
}

/** Returns a function that finds the ids which a sequence names, itself or through the bindings of what it plays. */
function idFinder(document: TimelineDocument, requiredKind: ObjectKind | undefined): (sequenceId?: string) => NamedIds {
  const known = new Map<string | undefined, NamedIds>();
  const find = (sequenceId?: string): NamedIds => {
    const cached = known.get(sequenceId);
    if (cached) return cached;
    const sequence = findSequence(document, sequenceId) as Sequence;
    const named = ownIds(sequence, sequenceId, requiredKind);
    for (const { section, path } of sectionsOfKind('subsequence', sequence, sequenceId)) {
      const { bindings } = section;
      for (const [innerId, innerPath] of find(section.sequence)) {
        if (bindings && Object.hasOwn(bindings, innerId)) {
          named.set(bindings[innerId], () => pathTo(path(), 'bindings', innerId));
        } else if (!named.has(innerId)) {
          named.set(innerId, innerPath);
        }
      }
    }
    known.set(sequenceId, named);
    return named;
  };
  return find;
}

/**
 * Refuses a track that drives no object once its bindings are applied. A sequence that nothing plays may name
 * anything, as its bindings are yet to be written. Nesting must have been checked.
 */
export function checkReferences(document: TimelineDocument, objects: Objects): void {
  for (const requiredKind of REQUIRED_KINDS) {
    const findIds = idFinder(document, requiredKind);
    for (const [id, path] of findIds()) {
      const object = objects.get(id);
      if (!object) throw unknownObject(id, objects, path());
      if (requiredKind === undefined || object.kind === requiredKind) continue;
      const message = `expected a ${requiredKind}, but the kind of ${quote(id)} is ${object.kind}`;
      throw new PlayblastError('unknown-reference', message, { path: path() });
    }
  }
}

/** Finds the object ids that a sequence names, itself or through what it plays. */
export function idsUsedIn(document: TimelineDocument): (sequence: string) => ReadonlySet<string> {
  const finders = REQUIRED_KINDS.map((requiredKind) => idFinder(document, requiredKind));
  return (sequence): ReadonlySet<string> => new Set(finders.flatMap((find) => [...find(sequence).keys()]));
}
