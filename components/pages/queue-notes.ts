import type { Api } from '../client/api.js';
import type { Notes } from '../notes/model/notes.js';
import { openNotes } from '../notes/open-notes.js';
import { timelineSource } from './timeline-requests.js';

/**
 * The unsent notes of a queue's timelines. The element stops sending a timeline's notes when it shows another, so the
 * page holds them too, through the storage that they share.
 */
export class QueueNotes {
  /** It never aborts, since the notes last as long as the page. */
  private readonly lifetime = new AbortController().signal;
  private readonly byTimeline = new Map<string, Notes>();

  constructor(
    private readonly api: Api,
    private readonly onChange: () => void,
    /** The name of the person who has signed in, if one has. */
    private readonly personName: () => string | undefined,
  ) {}

  of(id: string): Notes {
    const notes = this.byTimeline.get(id) ?? openNotes(timelineSource(this.api, id), this.onChange, this.lifetime);
    this.byTimeline.set(id, notes);
    notes.signInAs(this.personName());
    return notes;
  }

  /** Whether a note or a reply is still being written, or has not reached the server. */
  hasUnsent(id: string): boolean {
    const notes = this.of(id);
    const hasForm = notes.forms.all.some((form) => notes.holdsWork(form));
    return hasForm || notes.draft.note !== undefined || notes.outbox.items.length > 0;
  }
}
