/** Finds the objects and the assets that sections name, in whichever fields the table of track kinds declares. */
import { allFieldsOfType, type FieldOf } from '../tables/track-kinds.js';
import { pathTo } from './path.js';
import { sectionsOfKind } from './traverse.js';
import type { Sequence, Subject } from './types.js';

export interface SectionReference<Type extends 'object' | 'asset'> {
  /** The id that the field holds. */
  readonly id: string;
  readonly field: FieldOf<Type>;
  /** Builds the path of the field. */
  readonly path: () => string;
}

const FIELDS: { readonly [Type in 'object' | 'asset']: ReturnType<typeof allFieldsOfType<Type>> } = {
  object: allFieldsOfType('object'),
  asset: allFieldsOfType('asset'),
};

/** The ids of one type that a sequence's own sections name, by track kind and then in document order. */
export function sectionReferences<Type extends 'object' | 'asset'>(
  type: Type,
  sequence: Sequence,
  sequenceId: string | undefined,
): SectionReference<Type>[] {
  const references: SectionReference<Type>[] = [];
  for (const { kind, field } of FIELDS[type]) {
    for (const { section, path } of sectionsOfKind(kind, sequence, sequenceId)) {
      const id = (section as Record<string, unknown>)[field.name];
      if (typeof id === 'string') references.push({ id, field, path: () => pathTo(path(), field.name) });
    }
  }
  return references;
}

/** A subject in its long form. */
export function readSubject(subject: Subject): { readonly object: string; readonly joint?: string } {
  return typeof subject === 'string' ? { object: subject } : subject;
}
