import type { Shot } from '../../core/analyze/shots.js';
import { quote } from '../../core/error.js';
import type { Note } from '../../core/review/notes.js';
import { type Caller, hasAccess, limitLinkRate, requireAccess, requireScope } from '../auth/caller.js';
import { identityOf } from '../auth/identity.js';
import type { Signer } from '../auth/signer.js';
import type { Clock } from '../clock.js';
import type { DocumentReader } from '../documents/document-reader.js';
import type { RateLimiter } from '../http/rate-limiter.js';
import { invalidParameter, ServiceError } from '../service-error.js';
import { sha256 } from '../sha256.js';
import { newId } from '../store/ids.js';
import type { TimelineFinder } from '../timelines/finder.js';
import type { Version } from '../timelines/timeline.js';
import { requesterOf } from '../timelines/version-read.js';
import { asSeenBy, authorOf } from './authorship.js';
import type { ReviewEvents } from './events.js';
import type { NoteRepository, StoredNote } from './note-repository.js';
import type { NoteRevisions } from './note-revisions.js';
import { noteView } from './note-view.js';
import type { NewNote, NoteChange } from './schemas.js';

export interface NoteServiceDependencies {
  readonly notes: NoteRepository;
  readonly revisions: NoteRevisions;
  readonly finder: TimelineFinder;
  readonly events: ReviewEvents;
  readonly reader: DocumentReader;
  readonly signer: Pick<Signer, 'noteKey'>;
  readonly writeLimiter: RateLimiter;
  readonly clock: Clock;
}

type NotePosition = Pick<StoredNote, 'version' | 'frame' | 'endFrame' | 'shot' | 'replyTo'>;

const MAX_NOTES = 5000;

/** The form of the `Idempotency-Key` that a page makes: 96 random bits, which nobody else can guess. */
const RANDOM_KEY = /^[0-9a-f]{24}$/;

/** Creates, changes and deletes notes. Each `baseUrl` is the server's address, for the link in a webhook. */
export class NoteService {
  constructor(private readonly dependencies: NoteServiceDependencies) {}

  /** Returns the note, with the key that lets its author change it. */
  async create(
    caller: Caller,
    timelineId: string,
    fields: NewNote,
    {
      baseUrl,
      idempotencyKey = null,
      signal,
    }: { baseUrl: string; idempotencyKey?: string | null; signal?: AbortSignal },
  ): Promise<Note & { key: string }> {
    const { notes, finder, events, signer, writeLimiter, clock } = this.dependencies;
    requireAccess(caller, 'comment');
    const position = await this.positionOf(caller, timelineId, fields, signal);
    if (fields.text.trim() === '' && !fields.drawing?.length && !fields.angle) {
      throw invalidParameter('text', 'a note needs some text, a drawing or an angle');
    }
    const note: StoredNote = {
      ...position,
      id: newId(),
      timelineId,
      text: fields.text.toWellFormed(),
      author: authorOf(caller, fields.author),
      by: identityOf(caller),
      drawing: fields.drawing ?? null,
      angle: fields.angle ?? null,
      owner: caller.id,
      idempotencyKey,
      resolvedAt: null,
      createdAt: clock.now(),
      editedAt: null,
    };
    const earlier = this.findEarlierTry(caller, note);
    if (earlier) return { ...asSeenBy(caller, noteView(earlier)), key: signer.noteKey(earlier.id) };
    limitLinkRate(caller, writeLimiter);
    if (notes.count(timelineId) >= MAX_NOTES) {
      const message = `This timeline has the most notes that one may have, ${MAX_NOTES}. Delete some.`;
      throw new ServiceError('conflict', message);
    }
    const view = events.commit(caller, { type: 'comment.created', timelineId, baseUrl }, () => {
      // The version may have been pruned, or the thread deleted, while the shots were being read.
      finder.version(caller, timelineId, note.version);
      if (note.replyTo !== null) this.find(caller, timelineId, note.replyTo);
      notes.add(note);
      this.recordChange(caller, note);
      return noteView(note);
    });
    return { ...view, key: signer.noteKey(note.id) };
  }

  /** Anyone who may write notes may resolve one. Changing its text takes its key. */
  change(caller: Caller, timelineId: string, noteId: string, change: NoteChange, baseUrl: string): Note {
    const { notes, events, writeLimiter, clock } = this.dependencies;
    requireAccess(caller, 'comment');
    let note = this.find(caller, timelineId, noteId);
    if (change.text !== undefined) {
      this.requireKey(noteId, change.key);
      note = { ...note, text: change.text.toWellFormed(), editedAt: clock.now() };
    }
    if (change.resolved !== undefined) {
      note = { ...note, resolvedAt: change.resolved ? (note.resolvedAt ?? clock.now()) : null };
    }
    limitLinkRate(caller, writeLimiter);
    return events.commit(caller, { type: 'comment.updated', timelineId, baseUrl }, () => {
      notes.update(note);
      this.recordChange(caller, note);
      return noteView(note);
    });
  }

  /** A link needs the note's key. Unless `withReplies`, a note that has replies is refused. */
  delete(
    caller: Caller,
    timelineId: string,
    noteId: string,
    { key, withReplies }: { key?: string; withReplies: boolean },
    baseUrl: string,
  ): void {
    const { notes, events } = this.dependencies;
    requireAccess(caller, 'comment');
    const note = this.find(caller, timelineId, noteId);
    if (!hasAccess(caller, 'member')) this.requireKey(noteId, key);
    events.commit(caller, { type: 'comment.deleted', timelineId, baseUrl }, () => {
      const replyIds = notes.replyIdsOf(noteId);
      if (!withReplies && replyIds.length > 0) {
        throw new ServiceError('conflict', 'Someone has replied to this note, so it was not deleted.');
      }
      notes.remove(noteId);
      this.recordChange(caller, note, replyIds);
      return noteView(note);
    });
  }

  /** If the transaction then fails, clients only fetch a note that has not changed. */
  private recordChange(caller: Caller, note: StoredNote, replyIds: readonly string[] = []): void {
    const { finder, revisions } = this.dependencies;
    const timeline = finder.timeline(caller, note.timelineId);
    for (const id of [note.id, ...replyIds]) revisions.record(timeline, id, note.version);
  }

  private find(caller: Caller, timelineId: string, noteId: string): StoredNote {
    const { notes, finder } = this.dependencies;
    const timeline = finder.timeline(caller, timelineId);
    const note = notes.find(timeline.id, noteId);
    if (!note) throw new ServiceError('not-found', `This timeline has no note ${quote(noteId)}.`);
    requireScope(caller, timelineId, note.version);
    return note;
  }

  private requireKey(noteId: string, key: string | undefined): void {
    // Hashes are compared, so that the time taken says nothing about the key.
    if (key !== undefined && sha256(key) === sha256(this.dependencies.signer.noteKey(noteId))) return;
    throw new ServiceError('forbidden', 'Only its author may do that to a note, with the key that it was made with.');
  }

  private shotsOf(caller: Caller, version: Version, signal?: AbortSignal): Promise<Shot[]> {
    const { reader, finder } = this.dependencies;
    return reader.read(requesterOf(caller, version, signal), 'shots', [finder.documentOf(version)]);
  }

  /** A reply lies where its thread does. Any other note lies on its own frames. */
  private async positionOf(
    caller: Caller,
    timelineId: string,
    fields: NewNote,
    signal?: AbortSignal,
  ): Promise<NotePosition> {
    if (fields.replyTo !== undefined) {
      const { id, version, frame, endFrame, shot, replyTo } = this.find(caller, timelineId, fields.replyTo);
      return { version, frame, endFrame, shot, replyTo: replyTo ?? id };
    }
    const version = this.dependencies.finder.version(caller, timelineId, fields.version);
    const { frameCount } = version;
    const { frame, endFrame = null } = fields;
    if (frame === undefined || frame >= frameCount) {
      throw invalidParameter('frame', `expected a frame from 0 to ${frameCount - 1}, found ${quote(frame)}`);
    }
    if (endFrame !== null && (endFrame <= frame || endFrame > frameCount)) {
      throw invalidParameter('endFrame', `expected ${frame + 1} to ${frameCount}, found ${endFrame}`);
    }
    const shots = await this.shotsOf(caller, version, signal);
    const shot = shots.find(({ start, end }) => start <= frame && frame < end) ?? null;
    return { version: version.version, frame, endFrame, shot, replyTo: null };
  }

  /**
   * The note that an earlier try of this request stored. A page may try again through another link than the first
   * time, so a random key also finds another caller's note, if that says the same.
   */
  private findEarlierTry(caller: Caller, note: StoredNote): StoredNote | undefined {
    const { notes, finder } = this.dependencies;
    const { timelineId, idempotencyKey } = note;
    if (idempotencyKey === null) return undefined;
    const timeline = finder.timeline(caller, timelineId);
    const candidates = notes.findByKey(timeline.id, idempotencyKey);
    const own = candidates.find(({ owner }) => owner === caller.id);
    if (own || !RANDOM_KEY.test(idempotencyKey)) return own;
    const same = candidates.find(({ text, author }) => text === note.text && author === note.author);
    if (same) requireScope(caller, timelineId, same.version);
    return same;
  }
}
