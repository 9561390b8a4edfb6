/** Finds what moves objects other than their keys, and the joints that a document names, through every binding. */
import { readSubject } from '../../document/section-references.js';
import { allSequences, findSequence, sectionsOfKind } from '../../document/traverse.js';
import type { Sequence, TimelineDocument } from '../../document/types.js';

/** The kinds of track that move their object after its keys have. */
export const CONSTRAINT_KINDS = ['follow', 'lookAt', 'shake', 'attach'] as const;

export interface ConstraintUse {
  readonly object: string;
  readonly kind: (typeof CONSTRAINT_KINDS)[number];
}

export interface JointUse {
  /** The object whose model should have the joint. */
  readonly object: string;
  readonly joint: string;
}

/** What `listOwn` finds in the root and in each sequence that plays, once each, with the ids that the root knows. */
function throughBindings<Use extends { readonly object: string }>(
  document: TimelineDocument,
  listOwn: (sequence: Sequence) => Use[],
): Use[] {
  const known = new Map<string | undefined, Use[]>();
  const usesIn = (id: string | undefined): Use[] => {
    const sequence = findSequence(document, id) as Sequence;
    const uses = new Map(listOwn(sequence).map((use) => [JSON.stringify(use), use]));
    for (const { section } of sectionsOfKind('subsequence', sequence)) {
      const { bindings = {} } = section;
      for (const inner of known.get(section.sequence) ?? usesIn(section.sequence)) {
        const use = Object.hasOwn(bindings, inner.object) ? { ...inner, object: bindings[inner.object] } : inner;
        uses.set(JSON.stringify(use), use);
      }
    }
    const distinct = [...uses.values()];
    known.set(id, distinct);
    return distinct;
  };
  return usesIn(undefined);
}

export function constraintUses(document: TimelineDocument): ConstraintUse[] {
  return throughBindings(document, (sequence) =>
    CONSTRAINT_KINDS.flatMap((kind) =>
      sectionsOfKind(kind, sequence).map(({ track }) => ({ object: track.object, kind })),
    ),
  );
}

export function isConstrained(document: TimelineDocument, id: string): boolean {
  return constraintUses(document).some(({ object }) => object === id);
}

/** The cameras that a cut blends into. */
export function blendedCameras(document: TimelineDocument): string[] {
  const uses = throughBindings(document, (sequence) =>
    sectionsOfKind('cameraCut', sequence).flatMap(({ section }) => (section.blendIn ? { object: section.camera } : [])),
  );
  return uses.map(({ object }) => object);
}

function jointUse(object: string | null, joint: string | undefined): JointUse[] {
  return object === null || joint === undefined ? [] : [{ object, joint }];
}

function jointsOfTargets(sequence: Sequence, kind: 'follow' | 'lookAt' | 'focus'): JointUse[] {
  return sectionsOfKind(kind, sequence).flatMap(({ section }) => jointUse(section.target, section.joint));
}

function movingJointsIn(sequence: Sequence): JointUse[] {
  const holding = sectionsOfKind('attach', sequence).flatMap(({ section }) => jointUse(section.parent, section.joint));
  return [...holding, ...jointsOfTargets(sequence, 'follow'), ...jointsOfTargets(sequence, 'lookAt')];
}

/** Whether any object's motion depends on a joint, so that baking it needs the document's models. */
export function movesByJoints(document: TimelineDocument): boolean {
  return allSequences(document).some(([, sequence]) => movingJointsIn(sequence).length > 0);
}

export function jointUses(document: TimelineDocument): JointUse[] {
  return throughBindings(document, (sequence) => {
    const subjects = sectionsOfKind('cameraCut', sequence).flatMap(({ section }) => section.subjects ?? []);
    const framed = subjects.map(readSubject).flatMap(({ object, joint }) => jointUse(object, joint));
    return [...movingJointsIn(sequence), ...jointsOfTargets(sequence, 'focus'), ...framed];
  });
}
