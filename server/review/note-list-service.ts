import type { TimeChange } from '../../core/edit/time-changes.js';
import type { Numbering } from '../../core/math/frame-number.js';
import type { NotePlace } from '../../core/review/notes.js';
import { type Caller, pinnedVersionOf, requireAccess } from '../auth/caller.js';
import type { DocumentReader } from '../documents/document-reader.js';
import { invalidParameter, type ServiceCode, ServiceError } from '../service-error.js';
import { sha256 } from '../sha256.js';
import type { TimelineFinder } from '../timelines/finder.js';
import type { Timeline, Version } from '../timelines/timeline.js';
import { requesterOf } from '../timelines/version-read.js';
import { asSeenBy } from './authorship.js';
import type { NoteOutline, NoteRepository } from './note-repository.js';
import type { NoteRevisions } from './note-revisions.js';
import { noteView, placeOf, type VersionWithShots } from './note-view.js';
import type { NoteWithShot } from './notes-csv.js';
import type { NoteListQuery } from './schemas.js';

export interface NoteListServiceDependencies {
  readonly notes: NoteRepository;
  readonly revisions: NoteRevisions;
  readonly finder: TimelineFinder;
  readonly reader: DocumentReader;
}

/** What a list has beside its notes, when a page or the changes were asked for. */
interface ListFields {
  readonly revision?: string;
  readonly next?: string | null;
  readonly deleted?: readonly string[];
  readonly places?: readonly NotePlace[];
}

export interface NoteList {
  /** The version that the notes are placed in. */
  readonly version: Version;
  /** Each is read from the database only when it is reached. One that has been deleted by then is left out. */
  readonly notes: Iterable<NoteWithShot>;
  readonly fields: ListFields;
  /** For the format `csv`, how each version that a note was written on numbers its frames. */
  readonly numberings: ReadonlyMap<number, Numbering>;
}

interface Selection {
  readonly outlines: readonly NoteOutline[];
  readonly fields: ListFields;
}

const DEFAULT_PAGE_SIZE = 100;
const UNREADABLE_CODES: readonly ServiceCode[] = ['not-found', 'damaged-file'];

/** Orders the notes by frame, each with its replies. */
function byThread(outlines: readonly NoteOutline[], shownIn: VersionWithShots | undefined): NoteOutline[] {
  const threads = new Map<string, { frame: number; notes: NoteOutline[] }>();
  for (const note of outlines) {
    if (note.replyTo === null) threads.set(note.id, { frame: placeOf(note, shownIn).currentFrame, notes: [note] });
  }
  for (const note of outlines) {
    if (note.replyTo !== null) threads.get(note.replyTo)?.notes.push(note);
  }
  return [...threads.values()].sort((a, b) => a.frame - b.frame).flatMap(({ notes }) => notes);
}

function checkQuery({ format, limit, cursor, since, withPlaces }: NoteListQuery): void {
  if (withPlaces && since === undefined) throw invalidParameter('withPlaces', 'this needs since');
  const isPaged = limit !== undefined || cursor !== undefined;
  if (isPaged && since !== undefined) throw invalidParameter('since', 'this cannot go with limit or cursor');
  if (format === 'csv' && (isPaged || since !== undefined)) {
    throw invalidParameter('format', 'a CSV file holds all the notes, so it cannot go with limit, cursor or since');
  }
}

/** Lists the notes that a caller may see: all of them, a page of them, or those that have changed. */
export class NoteListService {
  constructor(private readonly dependencies: NoteListServiceDependencies) {}

  /** The ETag of the list that `query` asks for. No note is read for it. */
  etagOf(caller: Caller, timelineId: string, query: NoteListQuery): string {
    const { timeline, version } = this.find(caller, timelineId, query);
    const pinnedVersion = pinnedVersionOf(caller);
    const revision = this.dependencies.revisions.current(timeline, pinnedVersion);
    const { limit, cursor, since, withPlaces } = query;
    const parts = [revision, caller.link?.id, pinnedVersion, version.version, limit, cursor, since, withPlaces];
    return `"${sha256(JSON.stringify(parts)).slice(0, 32)}"`;
  }

  /** The oldest note comes first, except that the format `csv` orders them by frame. */
  async list(caller: Caller, timelineId: string, query: NoteListQuery = {}, signal?: AbortSignal): Promise<NoteList> {
    const { notes, finder } = this.dependencies;
    const { timeline, version } = this.find(caller, timelineId, query);
    const { outlines, fields } = this.select(timeline, pinnedVersionOf(caller), query);
    const placed = query.withPlaces ? notes.outlines(timeline.id, pinnedVersionOf(caller)) : undefined;
    const notedVersions = new Set(query.format === 'csv' ? outlines.map((note) => note.version) : []);
    const numberings = new Map(
      [...notedVersions].map((number) => [number, finder.version(caller, timelineId, number)]),
    );
    let shownIn: VersionWithShots | undefined;
    if ((placed ?? outlines).some((note) => note.version !== version.version)) {
      shownIn = await this.withShots(caller, timelineId, version, placed ?? outlines, signal);
    }
    const ordered = query.format === 'csv' ? byThread(outlines, shownIn) : outlines;
    const places = placed && { places: placed.map((note) => placeOf(note, shownIn)) };
    return {
      version,
      notes: this.read(caller, timelineId, ordered, shownIn),
      fields: { ...fields, ...places },
      numberings,
    };
  }

  private async withShots(
    caller: Caller,
    timelineId: string,
    version: Version,
    outlines: readonly NoteOutline[],
    signal: AbortSignal | undefined,
  ): Promise<VersionWithShots> {
    const { reader, finder } = this.dependencies;
    const requester = requesterOf(caller, version, signal);
    const file = finder.documentOf(version);
    const shots = await reader.read(requester, 'shots', [file]);
    const timeChanges = new Map<number, readonly TimeChange[]>();
    for (const number of new Set(outlines.map((note) => note.version))) {
      if (number === version.version) continue;
      try {
        const noted = finder.documentOf(finder.version(caller, timelineId, number));
        timeChanges.set(number, await reader.read(requester, 'timeChanges', [noted, file]));
      } catch (error) {
        // A note whose own version cannot be read still follows the shot that is stored with it.
        if (!(error instanceof ServiceError && UNREADABLE_CODES.includes(error.code))) throw error;
      }
    }
    return { version, shots, timeChanges };
  }

  private find(caller: Caller, timelineId: string, query: NoteListQuery): { timeline: Timeline; version: Version } {
    const { finder } = this.dependencies;
    requireAccess(caller, 'comment');
    checkQuery(query);
    return {
      timeline: finder.timeline(caller, timelineId),
      version: finder.version(caller, timelineId, query.version),
    };
  }

  private select(timeline: Timeline, pinnedVersion: number | null, query: NoteListQuery): Selection {
    const { notes, revisions } = this.dependencies;
    const revision = revisions.current(timeline, pinnedVersion);
    if (query.since !== undefined) {
      const changed = revisions.changedSince(timeline, pinnedVersion, query.since);
      if (!changed) {
        throw new ServiceError('revision-expired', 'The changes since that revision are not known. List the notes.');
      }
      const outlines = notes.outlinesOf([...changed]);
      for (const { id } of outlines) changed.delete(id);
      return { outlines, fields: { revision, deleted: [...changed] } };
    }
    if (query.limit === undefined && query.cursor === undefined) {
      return { outlines: notes.outlines(timeline.id, pinnedVersion), fields: {} };
    }
    const { limit = DEFAULT_PAGE_SIZE, cursor = 0 } = query;
    const found = notes.outlines(timeline.id, pinnedVersion, { after: Number(cursor), limit: limit + 1 });
    const next = found.length > limit ? `${found[limit - 1].position}` : null;
    return { outlines: found.slice(0, limit), fields: { revision, next } };
  }

  private *read(
    caller: Caller,
    timelineId: string,
    outlines: readonly NoteOutline[],
    shownIn: VersionWithShots | undefined,
  ): Generator<NoteWithShot> {
    for (const { id } of outlines) {
      const note = this.dependencies.notes.find(timelineId, id);
      if (note) yield { note: asSeenBy(caller, noteView(note, shownIn)), shot: note.shot };
    }
  }
}
