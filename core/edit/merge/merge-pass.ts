/** One pass over three documents, from their top-level fields down to their keys. */

import { isCustomTrack } from '../../document/traverse.js';
import type {
  BuiltInTrack,
  Channels,
  Key,
  SceneObject,
  Section,
  Sequence,
  TimelineDocument,
  Track,
} from '../../document/types.js';
import { isEqual } from '../difference.js';
import { assetMergers } from './assets.js';
import { mapVersions, Place, type Versions } from './clash.js';
import { isChosenId, withoutGeneratedIds } from './content.js';
import { mergeCut } from './cut.js';
import type { Decisions } from './decisions.js';
import { type FieldMerger, type Fields, fieldNames, fieldVersions, mergeFields } from './fields.js';
import { OBJECT_IDENTITY, sectionIdentity, TRACK_IDENTITY } from './identity.js';
import { mergeChannel, mergeEvents } from './keys.js';
import { lensMergers } from './lens.js';
import { mergeMarkers } from './markers.js';
import { alignLists, type Identity, type Row } from './matching.js';
import { mergeOrder } from './order.js';
import { type Reference, referencesOf } from './references.js';
import type { Removals } from './removals.js';
import { withUniqueIds } from './unique-ids.js';
import { mergeWaivers } from './waivers.js';

/** How the items of one kind of list are merged. */
interface ItemRules<Item> {
  /** An empty name leaves the item out of a clash's subject. */
  nameOf(item: Item): string;
  /** The objects and sequences whose deletion also deletes the item. */
  ownersOf(item: Item): Reference[];
  /** Merges an item that both sides have. */
  merge(place: Place, row: Row<Item>): Item;
}

/** An id is never worth a clash. It is mine only if they have left it alone. */
const mergeId: FieldMerger = ({ base, mine, theirs }) => (base === theirs ? mine : theirs);

/** Keeps the takes that either side has added, and drops those that either has removed. */
function mergeTakes({ base, mine, theirs }: Versions<readonly string[] | undefined>): readonly string[] | undefined {
  if (isEqual(base, mine)) return theirs;
  if (isEqual(base, theirs)) return mine;
  const isKept = (id: string): boolean =>
    !base?.includes(id) || [mine, theirs].every((ids) => ids?.includes(id) ?? true);
  return [...new Set([...(theirs ?? []), ...(mine ?? [])])].filter(isKept);
}

const anyVersion = <Item>({ base, mine, theirs }: Row<Item>): Item => (base ?? theirs ?? mine) as Item;

function trackName(track: Track, objectNames: ReadonlyMap<unknown, string | undefined>): string {
  const { name, object: id, kind } = track as Fields;
  const object = objectNames.get(id) || id;
  if (name) return `${name}`;
  if (kind === 'keys') return `${object}`;
  return object ? `${object} › ${kind} track` : `${kind} track`;
}

function sectionName(parent: Place, { name, id, start = 0 }: Section): string {
  return name || (isChosenId(id) ? (id as string) : `section at frame ${parent.describeFrame(start)}`);
}

export class MergePass {
  /** The name of each object in my document, by its id. */
  private readonly objectNames: ReadonlyMap<unknown, string | undefined>;

  constructor(
    private readonly documents: Versions<TimelineDocument>,
    private readonly decisions: Decisions,
    private readonly removals: Removals,
  ) {
    this.objectNames = new Map(documents.mine.objects.map(({ id, name }) => [id, name]));
  }

  /** The result may name what has been deleted, and may break the rules that span a document. */
  run(): TimelineDocument {
    const top = new Place();
    const settings = top.child('settings', 'Timeline');
    const numbered = settings.numberedBy(this.documents.mine);
    const cut = mergeCut(this.decisions, numbered, this.documents);
    return mergeFields<TimelineDocument>(this.decisions, settings, this.documents, {
      ...(cut && { cut: (): unknown => cut.fields.cut, frameCount: (): unknown => cut.fields.frameCount }),
      markers: (lists) => mergeMarkers(this.decisions, numbered.child('markers'), lists, cut),
      waivers: (lists) => mergeWaivers(this.decisions, settings.child('waivers'), lists),
      objects: (lists) => this.objects(top.child('objects', ''), lists),
      tracks: (lists) => this.tracks(top.child('tracks', '').numberedBy(this.documents.mine), lists),
      sequences: (records) => this.sequences(top.child('sequences', ''), records),
    });
  }

  private objects(parent: Place, lists: Versions<readonly SceneObject[]>): SceneObject[] {
    const describeKind = (object: SceneObject | undefined): string => `a ${object?.kind}`;
    return this.list(parent, lists, OBJECT_IDENTITY, {
      nameOf: ({ name, id }) => this.objectNames.get(id) || name || id,
      ownersOf: ({ id }) => [`object:${id}`],
      merge: (place, row) => {
        // Each kind has its own fields, so an object that has changed its kind is taken whole.
        if (row.mine?.kind !== row.theirs?.kind) return this.decisions.take(place, row, describeKind) as SceneObject;
        return mergeFields(this.decisions, place, row, {
          ...assetMergers(this.decisions, place, row),
          ...lensMergers(this.decisions, place, row),
        });
      },
    });
  }

  private sequences(parent: Place, records: Versions<Record<string, Sequence>>): Record<string, Sequence> {
    const entries = fieldNames(records).flatMap((id) => {
      const row = fieldVersions(records, id) as Row<Sequence>;
      const sequence = this.item(parent.child(id, anyVersion(row).name || id), row, {
        ownersOf: () => [`sequence:${id}`],
        merge: (place) =>
          mergeFields(this.decisions, place, row, { tracks: (lists, inner) => this.tracks(inner, lists) }),
      });
      return sequence ? [[id, sequence]] : [];
    });
    return Object.fromEntries(entries);
  }

  private tracks(parent: Place, lists: Versions<readonly Track[]>): Track[] {
    const tracks = this.list(parent, lists, TRACK_IDENTITY, {
      nameOf: (track) => trackName(track, this.objectNames),
      ownersOf: referencesOf,
      merge: (place, row) => {
        const track = anyVersion(row);
        if (isCustomTrack(track)) return mergeFields(this.decisions, place, row, { id: mergeId });
        const sections: FieldMerger = (inner, innerPlace) => this.sections(innerPlace, track.kind, inner);
        return mergeFields(this.decisions, place, row, { id: mergeId, sections });
      },
    });
    return withUniqueIds(tracks);
  }

  private sections(parent: Place, kind: BuiltInTrack['kind'], lists: Versions<readonly Section[]>): Section[] {
    const isAlone = kind === 'keys' && lists.mine.length <= 1 && lists.theirs.length <= 1;
    return this.list(parent, lists, sectionIdentity(kind), {
      nameOf: (section) => (isAlone ? '' : sectionName(parent, section)),
      ownersOf: referencesOf,
      merge: (place, row) =>
        mergeFields(this.decisions, place, row, {
          ...assetMergers(this.decisions, place, row),
          id: mergeId,
          takes: mergeTakes,
          channels: (records, inner) => this.channels(inner, records),
          keys: (events, inner) => mergeEvents(this.decisions, inner, events),
        }),
    });
  }

  private channels(parent: Place, records: Versions<Channels | undefined>): Channels {
    const names = fieldNames(records).filter((name) => !name.startsWith('x-'));
    const mergers = names.map((name) => [
      name,
      (keys: Versions<readonly Key[] | undefined>): unknown => mergeChannel(this.decisions, parent.child(name), keys),
    ]);
    return mergeFields(this.decisions, parent, records, Object.fromEntries(mergers));
  }

  private list<Item extends object>(
    parent: Place,
    lists: Versions<readonly Item[] | undefined>,
    identity: Identity<Item>,
    rules: ItemRules<Item>,
  ): Item[] {
    const rows = alignLists(
      mapVersions(lists, (list) => list ?? []),
      identity,
    );
    const nameOf = (row: Row<Item>): string => rules.nameOf(anyVersion(row));
    // A row's number does not depend on the order that is chosen, so neither does the id of a clash within it.
    const numbers = new Map([...new Set([...rows.theirs, ...rows.mine])].map((row, number) => [row, number]));
    return mergeOrder(this.decisions, parent.child('order'), rows, nameOf).flatMap(
      (row) => this.item(parent.child(`${numbers.get(row)}`, nameOf(row)), row, rules) ?? [],
    );
  }

  /** Returns undefined for an item that the merged document leaves out. */
  private item<Item extends object>(
    place: Place,
    row: Row<Item>,
    rules: Omit<ItemRules<Item>, 'nameOf'>,
  ): Item | undefined {
    if (row.mine && row.theirs) return rules.merge(place, row);
    const survivor = (row.mine ?? row.theirs) as Item;
    const contents = mapVersions(row, (item) => item && withoutGeneratedIds(item));
    if (row.base) {
      const isChanged = !isEqual(contents.base, contents.mine ?? contents.theirs);
      const deletedBy = row.mine ? 'theirs' : 'mine';
      const isKept = this.removals.keeps(this.decisions, deletedBy, rules.ownersOf(row.base), isChanged);
      if (isKept !== undefined) return isKept ? survivor : undefined;
    }
    const present = row.base ? 'kept, with its changes' : 'added';
    return row[this.decisions.sideFor(place, contents, (content) => (content ? present : 'deleted'))];
  }
}
