import { PlayblastError, quote } from '../error.js';
import { nearestName } from './nearest-name.js';
import { pathTo, sequencePath } from './path.js';
import { findSequence, isCustomTrack, sectionsOfKind } from './traverse.js';
import type { SceneObject, Sequence, TimelineDocument } from './types.js';

type Objects = ReadonlyMap<string, SceneObject>;

/** The ids that a sequence leaves for its owner to supply, each with the path that last named it. */
type Needs = Map<string, () => string>;

export function unknownObject(id: string, objects: Objects, path: string): PlayblastError {
  const message = `no object has the id ${quote(id)}${nearestName(id, objects.keys())}`;
  return new PlayblastError('unknown-reference', message, { path });
}

/** Follows the ids that `own` lists up through every binding, to any sequence. */
function needsFinder(
  document: TimelineDocument,
  own: (id: string | undefined, sequence: Sequence) => Needs,
): (id?: string) => Needs {
  const known = new Map<string | undefined, Needs>();
  const visit = (id: string | undefined): Needs => {
    const sequence = findSequence(document, id) as Sequence;
    const needs = own(id, sequence);
    for (const { section, path } of sectionsOfKind('subsequence', sequence, id)) {
      const { bindings } = section;
      for (const [inner, innerPath] of known.get(section.sequence) ?? visit(section.sequence)) {
        if (bindings && Object.hasOwn(bindings, inner))
          needs.set(bindings[inner], () => pathTo(path(), 'bindings', inner));
        else if (!needs.has(inner)) needs.set(inner, innerPath);
      }
    }
    known.set(id, needs);
    return needs;
  };
  return (id): Needs => known.get(id) ?? visit(id);
}

function namedObjects(id: string | undefined, sequence: Sequence): Needs {
  const needs: Needs = new Map();
  sequence.tracks.forEach((track, index) => {
    if (isCustomTrack(track) || !('object' in track)) return;
    needs.set(track.object, () => pathTo(sequencePath(id), 'tracks', index, 'object'));
  });
  for (const { section, path } of sectionsOfKind('attach', sequence, id)) {
    if (section.parent !== null) needs.set(section.parent, () => pathTo(path(), 'parent'));
  }
  return needs;
}

function namedCameras(id: string | undefined, sequence: Sequence): Needs {
  const cuts = sectionsOfKind('cameraCut', sequence, id);
  return new Map(cuts.map(({ section, path }) => [section.camera, (): string => pathTo(path(), 'camera')]));
}

/**
 * Refuses a track that drives no object once its bindings are applied. A sequence that nothing plays may name
 * anything, as its bindings are yet to be written. Nesting must have been checked.
 */
export function checkReferences(document: TimelineDocument, objects: Objects): void {
  for (const [id, path] of needsFinder(document, namedObjects)()) {
    if (!objects.has(id)) throw unknownObject(id, objects, path());
  }
  for (const [id, path] of needsFinder(document, namedCameras)()) {
    const object = objects.get(id);
    if (!object) throw unknownObject(id, objects, path());
    if (object.kind !== 'camera') {
      throw new PlayblastError(
        'unknown-reference',
        `expected a camera, but the kind of ${quote(id)} is ${object.kind}`,
        {
          path: path(),
        },
      );
    }
  }
}

/** Finds the object ids that a sequence names, itself or through what it plays. */
export function idsUsedIn(document: TimelineDocument): (sequence: string) => ReadonlySet<string> {
  const finders = [namedObjects, namedCameras].map((own) => needsFinder(document, own));
  return (sequence): ReadonlySet<string> => new Set(finders.flatMap((find) => [...find(sequence).keys()]));
}
