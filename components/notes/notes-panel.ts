/** The list of notes, as the review page and the editor both show it. */

import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { frameNumber, type Numbering } from '../../core/math/frame-number.js';
import type { Note } from '../../core/review/notes.js';
import { button } from '../ui/controls.js';
import { BLOCKED_DOWNLOAD_ADVICE, download, isSandboxed } from '../ui/files.js';
import { icon } from '../ui/icons.js';
import type { Notice } from '../ui/notice.js';
import { timeAgo } from '../ui/words.js';
import type { FormDraft, FormId } from './model/form-drafts.js';
import type { Notes } from './model/notes.js';
import { type FormHost, renderForm } from './note-forms.js';
import { renderOrigin } from './origin-view.js';

export interface NotesPanel extends FormHost {
  /** How the frames of the version on show are numbered. */
  readonly numbering: Numbering;
  /** Goes to a note's frame, and shows what it carries. */
  show(note: Note): void;
  /** More buttons for a note. */
  extras?(note: Note): unknown;
  notify(notice: Notice): void;
}

/** The panel, with the open forms read once for the whole list. */
interface ListView extends NotesPanel {
  readonly forms: readonly FormDraft[];
}

function openForm(notes: Notes, id: FormId, text = ''): void {
  notes.formToFocus = id;
  notes.forms.open(id, text);
}

function formFor(view: ListView, kind: FormId['kind'], note: Note): TemplateResult | undefined {
  const form = view.forms.find((candidate) => candidate.kind === kind && candidate.noteId === note.id);
  return form && renderForm(view, form);
}

function renderText(view: ListView, note: Note): TemplateResult {
  return formFor(view, 'edit', note) ?? html`<p class="prose" dir="auto">${note.text}</p>`;
}

function authorButtons({ notes, numbering, ask, report }: NotesPanel, note: Note): unknown {
  if (!notes.isMine(note)) return '';
  const edit = (): void => openForm(notes, { kind: 'edit', noteId: note.id }, note.text);
  const remove = (): void =>
    ask({
      title: 'Delete this note?',
      text: note.text || `The note on frame ${frameNumber(note.currentFrame, numbering)} will be deleted for everyone.`,
      confirmLabel: 'Delete',
      confirm: () => notes.remove(note.id).catch(report),
    });
  const hasReplies = notes.items.some(({ replyTo }) => replyTo === note.id);
  return html`
    ${button('Edit', edit, { icon: 'pen' })}
    ${hasReplies ? '' : button('Delete the note', remove, { icon: 'remove' })}
  `;
}

function renderReply(view: ListView, reply: Note): TemplateResult {
  return html`
    <div class="replies">
      <div class="bar end">
        <b class="clip" dir="auto">${reply.author}</b>
        ${renderOrigin(reply.by)}
        <span class="muted grow clip">&ensp;${timeAgo(reply.createdAt)}</span>
        ${authorButtons(view, reply)}
      </div>
      ${renderText(view, reply)}
    </div>
  `;
}

function renderThread(view: ListView, note: Note): TemplateResult {
  const { notes, numbering } = view;
  const { id, currentFrame, currentEndFrame, resolved } = note;
  const replies = notes.items.filter(({ replyTo }) => replyTo === id);
  const toggleResolved = (): Promise<void> => notes.change(id, { resolved: !resolved }).catch(view.report);
  const first = frameNumber(currentFrame, numbering);
  const frames = currentEndFrame === null ? `${first}` : `${first}–${frameNumber(currentEndFrame - 1, numbering)}`;
  const remarks = [
    note.shot && `${note.shot}${note.isShotGone ? ' (gone)' : ''}`,
    note.isPictureCut && 'its picture has been cut',
    note.version !== notes.version && `v${note.version}`,
    timeAgo(note.createdAt),
    note.editedAt && 'edited',
  ].filter(Boolean);
  return html`
    <li class="note ${resolved ? 'resolved' : ''} ${notes.activeId === id ? 'active' : ''}">
      <div class="bar">
        <button type="button" class="place" aria-label="Go to frame ${frames}" @click=${(): void => view.show(note)}>
          ${frames}
          ${note.drawing?.length ? icon('pen', 12) : ''}
          ${note.angle ? icon('camera', 12) : ''}
        </button>
        <b class="clip" dir="auto">${note.author}</b>
        ${renderOrigin(note.by)}
        <span class="grow"></span>
        ${button('Resolved', toggleResolved, { icon: 'check', pressed: resolved })}
      </div>
      ${renderText(view, note)}
      ${view.extras?.(note)}
      <div class="bar end">
        <span class="muted grow clip">${remarks.join(' · ')}</span>
        ${authorButtons(view, note)}
        ${button('Reply', () => openForm(notes, { kind: 'reply', noteId: id }), { icon: 'reply' })}
      </div>
      ${replies.map((reply) => renderReply(view, reply))}
      ${formFor(view, 'reply', note)}
    </li>
  `;
}

async function exportCsv({ notes, notify }: NotesPanel): Promise<void> {
  download('notes.csv', await notes.csv(), 'text/csv');
  if (isSandboxed()) notify({ text: BLOCKED_DOWNLOAD_ADVICE, stays: true });
}

/** The notes that the server has. `renderPending` shows the others. */
export function renderNotes(panel: NotesPanel): TemplateResult {
  const { threads, forms } = panel.notes;
  if (threads.length === 0) return html`<p class="empty">${icon('note', 22)}No notes yet.</p>`;
  const view = { ...panel, forms: forms.all };
  const rows = repeat(
    threads,
    ({ id }) => id,
    (note) => renderThread(view, note),
  );
  const onExport = (): Promise<void> => exportCsv(panel).catch(panel.report);
  return html`
    <ul aria-label="Notes">${rows}</ul>
    <div class="empty">${button('Export as CSV', onExport, { icon: 'download', text: true, class: 'quiet' })}</div>
  `;
}
