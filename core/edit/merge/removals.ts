/**
 * Deleting an object also deletes its children, its tracks and the cuts to it, and deleting a sequence deletes the
 * shots that play it. If the other side has meanwhile worked on any of those, that is one clash, and all of them stay
 * or go.
 */
import type { TimelineDocument } from '../../document/types.js';
import { type Clash, otherSide, Place, type Side, type Versions } from './clash.js';
import type { Decisions } from './decisions.js';
import {
  definitionsIn,
  OBJECT_FIELDS,
  type Reference,
  referencesOf,
  referenceTo,
  rewriteItems,
  subjectsOf,
  usersIn,
} from './references.js';

interface Removal {
  /** The side that deleted it. */
  readonly side: Side;
  readonly clash: Clash;
}

function removalOf(side: Side, reference: Reference, name: string): Removal {
  const kept = 'kept, with its changes';
  const deleted = 'deleted, with all that uses it';
  const isMine = side === 'mine';
  return {
    side,
    clash: { id: reference, subject: name, mine: isMine ? deleted : kept, theirs: isMine ? kept : deleted },
  };
}

export class Removals {
  /** The removals that are known to clash. It grows while the documents are merged. */
  readonly contested = new Set<Removal>();
  /** Objects that were deleted together with an ancestor share its removal. */
  private readonly removals = new Map<Reference, Removal>();
  /** The ids that a side has deleted and still names. Each is only the name of a binding, and needs no object. */
  private readonly stillNamed = new Set<Reference>();

  constructor(documents: Versions<TimelineDocument>) {
    for (const side of ['mine', 'theirs'] as const) this.findRemovals(documents, side);
  }

  /**
   * Whether to keep an item that `side` has deleted. It is undefined unless the item went together with one of the
   * objects or sequences in `references`.
   */
  keeps(decisions: Decisions, side: Side, references: readonly Reference[], isChanged: boolean): boolean | undefined {
    const causes = references.flatMap((reference) => this.removals.get(reference) ?? []);
    const own = causes.filter((removal) => removal.side === side);
    if (own.length === 0) return undefined;
    if (isChanged) for (const removal of own) this.contested.add(removal);
    return own.every((removal) => {
      const { id, subject } = removal.clash;
      const winner = this.contested.has(removal) ? decisions.choiceFor(id) : side;
      const place = new Place(id, [subject]);
      return decisions.record({ place, side: winner, describe: () => removal.clash[winner] }) !== side;
    });
  }

  /** Takes out whatever names a deleted object or sequence, and notes that those deletions clash. */
  withoutUsesOfDeleted(document: TimelineDocument): TimelineDocument {
    const defined = definitionsIn(document);
    const isDeleted = (reference: Reference): boolean =>
      this.removals.has(reference) && !defined.has(reference) && !this.stillNamed.has(reference);
    const dangling = [...usersIn(document).keys()].filter(isDeleted);
    if (dangling.length === 0) return document;
    for (const reference of dangling) this.contested.add(this.removals.get(reference) as Removal);
    const unlessDangling = <Item extends object>(item: Item): Item | undefined =>
      referencesOf(item).some(isDeleted) ? undefined : item;
    return rewriteItems(document, {
      track: unlessDangling,
      section(section): typeof section | undefined {
        const subjects = subjectsOf(section).filter((subject) => !isDeleted(referenceTo(subject)));
        const hasLostSubjects = subjects.length < subjectsOf(section).length;
        return unlessDangling(hasLostSubjects ? { ...section, subjects } : section);
      },
      object(object): typeof object {
        const isDangling = ([name, id]: [string, unknown]): boolean =>
          OBJECT_FIELDS.includes(name) && isDeleted(`object:${id}`);
        const fields = Object.entries(object).filter((field) => !isDangling(field));
        return unlessDangling(object) ?? (Object.fromEntries(fields) as typeof object);
      },
    });
  }

  private findRemovals(documents: Versions<TimelineDocument>, side: Side): void {
    const { base } = documents;
    const own = definitionsIn(documents[side]);
    const other = definitionsIn(documents[otherSide(side)]);
    const isRemoved = (reference: Reference): boolean => !own.has(reference) && other.has(reference);
    const objects = new Map(base.objects.map((object) => [object.id, object]));
    for (const object of base.objects.filter(({ id }) => isRemoved(`object:${id}`))) {
      let top = object;
      while (top.parent !== undefined && isRemoved(`object:${top.parent}`)) top = objects.get(top.parent) as typeof top;
      const removal = this.removals.get(`object:${top.id}`) ?? removalOf(side, `object:${top.id}`, top.name || top.id);
      this.removals.set(`object:${top.id}`, removal);
      this.removals.set(`object:${object.id}`, removal);
    }
    for (const [id, { name }] of Object.entries(base.sequences)) {
      const reference: Reference = `sequence:${id}`;
      if (isRemoved(reference)) this.removals.set(reference, removalOf(side, reference, `Sequence ${name || id}`));
    }
    for (const reference of usersIn(documents[side]).keys()) {
      if (isRemoved(reference)) this.stillNamed.add(reference);
    }
  }
}
