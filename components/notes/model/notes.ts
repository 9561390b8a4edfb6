import type { NewNote, Note } from '../../../core/review/notes.js';
import type { Answers } from '../../client/answers.js';
import { ApiError, type TimelineSource } from '../../client/api.js';
import { type Discarded, DiscardedNotes } from './discarded-notes.js';
import { type FormDraft, FormDrafts, type FormId } from './form-drafts.js';
import { type Draft, NoteDraft } from './note-draft.js';
import { fetchNoteList, type NoteList } from './note-list.js';
import { Outbox, type Unsent } from './outbox.js';
import { type SharedStorage, StoredValue } from './storage.js';

function hasSameContent(sent: NewNote, stored: Note): boolean {
  const isSamePlace = sent.replyTo
    ? sent.replyTo === stored.replyTo
    : stored.replyTo === null && sent.version === stored.version && sent.frame === stored.frame;
  return isSamePlace && sent.author === stored.author && sent.text === stored.text;
}

/** Moves notes, which the server has placed in `version`, to where they are in a document that is not stored. */
export type NotePlacer = (notes: readonly Note[], version: number | undefined) => readonly Note[];

/** The notes of one timeline: those on the server, those being written, and those waiting to be sent. */
export class Notes {
  items: readonly Note[] = [];
  /** The version that they are placed in. */
  version: number | undefined;
  /** The one whose drawing or angle is on show. */
  activeId: string | undefined;
  /** The form that the user has just opened here, and that takes the focus when it is next drawn. */
  formToFocus: FormId | undefined;
  /** Whether the field for a name shows. It goes once something has been sent under one. */
  asksName: boolean;
  readonly draft: NoteDraft;
  readonly forms: FormDrafts;
  readonly outbox: Outbox;
  private readonly discarded: DiscardedNotes;
  private readonly path: string;
  /** The server's notes, including any copies of discarded ones. */
  private listed: readonly Note[] = [];
  private personName: string | undefined;
  private hasListed = false;
  private place: NotePlacer | undefined;
  /** The list as the server last gave it. `listed` also holds what this page has changed since. */
  private fetched: NoteList | undefined;
  /** Rises whenever a list that is on its way becomes out of date. */
  private changeCount = 0;
  /** The read that is under way. There is one at a time, since each goes on from the last. */
  private reading: Promise<void> | undefined;

  constructor(
    private readonly source: TimelineSource,
    readonly storage: SharedStorage,
    private readonly onChange: () => void,
  ) {
    const timeline = `${source.api.base}${source.path}`;
    this.path = `${source.path}/comments`;
    this.asksName = this.author === '';
    this.draft = new NoteDraft(new StoredValue<Draft | undefined>(storage, `noteDraft.${timeline}`, undefined));
    this.forms = new FormDrafts(new StoredValue<readonly FormDraft[]>(storage, `noteForms.${timeline}`, []));
    const unsent = new StoredValue<readonly Unsent[]>(storage, `outbox.${timeline}`, []);
    this.outbox = new Outbox(unsent, (item) => this.deliver(item));
    const discarded = new StoredValue<readonly Discarded[]>(storage, `discardedNotes.${timeline}`, []);
    this.discarded = new DiscardedNotes(discarded, (item) => this.deleteCopy(item));
  }

  get author(): string {
    return this.personName ?? this.storage.read('author', '');
  }

  set author(name: string) {
    this.storage.write('author', name.trim());
  }

  /** A person who has signed in is the author of what they write, and is not asked for a name. */
  signInAs(name: string | undefined): void {
    this.personName = name;
    if (name !== undefined) this.asksName = false;
  }

  /** The notes that are not replies, in the order of their frames. */
  get threads(): Note[] {
    return this.items.filter(({ replyTo }) => replyTo === null).sort((a, b) => a.currentFrame - b.currentFrame);
  }

  /** The notes in the outbox, except those that the list already shows because only their answer is missing. */
  get unsent(): Unsent[] {
    return this.outbox.items.filter((item) => item.isRefused || !this.copyOf(item));
  }

  /** The replies and edits whose note is not in the list, as when it was deleted while they were being written. */
  get orphanedForms(): FormDraft[] {
    if (!this.hasListed) return [];
    return this.forms.all.filter((form) => this.holdsWork(form) && !this.items.some(({ id }) => id === form.noteId));
  }

  /** Whether a reload would lose something, because the browser keeps nothing for this page. */
  get isWorkAtRisk(): boolean {
    if (!this.storage.isBlocked) return false;
    const hasForms = this.forms.all.some((form) => this.holdsWork(form));
    return hasForms || this.draft.current !== undefined || this.outbox.items.length > 0;
  }

  /**
   * Whether to `refresh` even if nothing changes on the server. It may hold a copy of a discarded note, and a late
   * answer to one of this page's changes may have overwritten something newer here.
   */
  get needsRefresh(): boolean {
    return this.discarded.items.length > 0 || this.listed !== this.fetched?.items;
  }

  /** Whether closing a form would lose what was typed into it. */
  holdsWork({ kind, noteId, text }: FormDraft): boolean {
    const original = kind === 'edit' ? this.items.find(({ id }) => id === noteId)?.text : undefined;
    return text.trim() !== '' && text !== original;
  }

  /** From now on, `items` are where `place` puts them. */
  placeWith(place: NotePlacer): void {
    this.place = place;
    if (this.listed.length > 0) this.showListed();
  }

  isMine({ id }: Note): boolean {
    return this.keyOf(id) !== undefined;
  }

  async refresh(): Promise<void> {
    while (this.reading) await this.reading.catch(() => undefined);
    this.reading = this.readList().finally(() => {
      this.reading = undefined;
    });
    await this.reading;
    if (this.discarded.items.length === 0) return;
    await this.discarded.sweep();
    this.setItems(this.listed);
  }

  /** Moves the draft to the outbox. It does nothing without a name, or if the draft says nothing. */
  sendDraft(): void {
    const { note } = this.draft;
    if (!note || this.author === '') return;
    this.asksName = false;
    this.outbox.add({ ...note, author: this.author });
    this.draft.discard();
  }

  /** Gives up an unsent note. If a try has stored it, the next `refresh` deletes it from the server. */
  discard(item: Unsent): void {
    this.discarded.add(item);
    this.outbox.discard(item.id);
    this.setItems(this.listed);
  }

  canSubmit({ kind, text }: FormDraft): boolean {
    return text.trim() !== '' && (kind === 'edit' || this.author !== '');
  }

  /** Moves a reply to the outbox, or saves an edit. An edit stays open until the server has all that it holds. */
  async submit(id: FormId): Promise<void> {
    const form = this.forms.find(id);
    if (!form || !this.canSubmit(form)) return;
    if (form.kind === 'edit') {
      await this.change(form.noteId, { text: form.text });
    } else {
      this.asksName = false;
      this.outbox.add({ replyTo: form.noteId, text: form.text, author: this.author });
    }
    if (this.forms.find(id)?.text === form.text) this.forms.close(id);
  }

  async change(id: string, fields: { text?: string; resolved?: boolean }): Promise<void> {
    const json = { ...fields, key: this.keyOf(id) };
    const changed = await this.source.api.json<Answers['changeComment']>(`${this.path}/${id}`, {
      method: 'PATCH',
      json,
    });
    // The answer places the note in its own version, which may not be the one on show.
    const { text, resolved, editedAt } = changed;
    this.setItems(this.listed.map((note) => (note.id === id ? { ...note, text, resolved, editedAt } : note)));
  }

  /** @throws ApiError if the note has a reply. The list is then read again, so that the reply shows. */
  async remove(id: string): Promise<void> {
    const url = `${this.path}/${id}?key=${this.keyOf(id) ?? ''}&withReplies=false`;
    try {
      await this.source.api.send(url, { method: 'DELETE' });
    } catch (error) {
      const status = error instanceof ApiError ? error.status : undefined;
      if (status === 409) await this.refresh();
      // A note that is not found has been deleted by another tab, or by a try whose answer was lost.
      if (status !== 404) throw error;
    }
    this.setItems(this.listed.filter((note) => note.id !== id));
  }

  csv(): Promise<Uint8Array<ArrayBuffer>> {
    return this.source.api.bytes(`${this.path}?format=csv&version=${this.version}`);
  }

  dispose(): void {
    this.outbox.dispose();
  }

  private keyOf(id: string): string | undefined {
    return this.storage.read<string | undefined>(`key.${id}`, undefined);
  }

  /** Asks again if the answer may be older than a change that this page made, or is for another version. */
  private async readList(): Promise<void> {
    const { changeCount, version } = this;
    this.fetched = await fetchNoteList(this.source.api, this.path, version, this.fetched);
    if (changeCount !== this.changeCount || version !== this.version) return this.readList();
    this.hasListed = true;
    if (this.fetched.items !== this.listed) this.setItems(this.fetched.items);
  }

  private setItems(items: readonly Note[]): void {
    this.changeCount++;
    this.listed = items;
    this.showListed();
  }

  private showListed(): void {
    const items = this.listed;
    const hidden = this.discarded.items.map((item) => this.copyOf(item));
    const shown = items.filter((note) => !hidden.includes(note));
    this.items = this.place?.(shown, this.fetched?.version) ?? shown;
    this.onChange();
  }

  /** The listed note that a try of `item` stored. If no answer has named it, it is recognised by what it says. */
  private copyOf({ id, note }: Unsent): Note | undefined {
    const storedId = this.storedIdOf(id);
    if (storedId) return this.listed.find((other) => other.id === storedId);
    return this.listed.find((other) => hasSameContent(note, other) && !this.isMine(other));
  }

  private storedIdOf(unsentId: string): string | undefined {
    return this.storage.read<string | undefined>(`storedAs.${unsentId}`, undefined);
  }

  private async deleteCopy(item: Unsent): Promise<boolean> {
    if (!this.copyOf(item)) return false;
    // Sending it again under the same idempotency key returns the key that allows deleting it.
    if (!this.storedIdOf(item.id)) await this.deliver(item);
    await this.remove(this.storedIdOf(item.id) as string);
    return true;
  }

  private async deliver({ id, note }: Unsent): Promise<void> {
    const request = { json: note, headers: { 'Idempotency-Key': id } };
    const { key, ...stored } = await this.source.api.json<Answers['createComment']>(this.path, request);
    this.storage.write(`key.${stored.id}`, key);
    this.storage.write(`storedAs.${id}`, stored.id);
    if (!this.listed.some((other) => other.id === stored.id)) this.setItems([...this.listed, stored]);
  }
}
