/** Fetches a timeline's notes: all of them at first, and after that only what has changed. */
import type { Note, NotePlace } from '../../../core/review/notes.js';
import type { Answers } from '../../client/answers.js';
import { type Api, ApiError } from '../../client/api.js';

type Answer = Answers['listComments'];

/** The server's notes at one revision. */
export interface NoteList {
  /** The oldest first. */
  readonly items: readonly Note[];
  /** The version that they are placed in. */
  readonly version: number | undefined;
  readonly revision: string | undefined;
}

const PAGE_SIZE = 500;

/** What changes while the pages are being read is later than the first page's revision, and so comes next time. */
async function fetchAll(api: Api, url: string): Promise<Pick<NoteList, 'items' | 'revision'>> {
  let page = await api.json<Answer>(`${url}&limit=${PAGE_SIZE}`);
  const { revision } = page;
  const items: Note[] = [...page.items];
  while (page.next) {
    page = await api.json<Answer>(`${url}&limit=${PAGE_SIZE}&cursor=${page.next}`);
    items.push(...page.items);
  }
  return { items, revision };
}

export function withPlace(note: Note, place: Omit<NotePlace, 'id'>): Note {
  const { isPictureCut: _isPictureCut, framesCutFromStart: _framesCutFromStart, ...unplaced } = note;
  return { ...unplaced, ...place };
}

/** Returns `known` itself if the answer changes nothing. */
function withChanges(known: readonly Note[], { items, deleted = [], places = [] }: Answer): readonly Note[] {
  if (items.length + deleted.length + places.length === 0) return known;
  const notes = new Map(known.map((note) => [note.id, note]));
  for (const id of deleted) notes.delete(id);
  for (const note of items) notes.set(note.id, note);
  for (const place of places) {
    const note = notes.get(place.id);
    if (note) notes.set(note.id, withPlace(note, place));
  }
  return [...notes.values()];
}

/** Brings `known` up to date, with its notes placed in `version`. `path` is that of the timeline's notes. */
export async function fetchNoteList(
  api: Api,
  path: string,
  version: number | undefined,
  known: NoteList | undefined,
): Promise<NoteList> {
  const url = `${path}?version=${version}`;
  if (known?.revision !== undefined) {
    try {
      const changes = await api.json<Answer>(`${url}&since=${known.revision}&withPlaces=${known.version !== version}`);
      return { items: withChanges(known.items, changes), version, revision: changes.revision };
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'revision-expired')) throw error;
    }
  }
  return { ...(await fetchAll(api, url)), version };
}
