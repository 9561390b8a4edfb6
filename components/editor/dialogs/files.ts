/** The File dialog: importing, downloading, saving with a message, and the drafts of closed tabs. */

import { html, type TemplateResult } from 'lit';
import type { ExportOptions } from '../../../core/document/format-options.js';
import { FORMATS, type WritableFormat, writableFormats } from '../../../core/format/table.js';
import { subtitleLanguagesOf } from '../../../core/picture/overlay.js';
import { loadModule } from '../../client/load-module.js';
import { button, checkbox, field, inputOf } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import { chooseFiles } from '../../ui/files.js';
import type { Editor } from '../context/editor.js';
import { nameOf } from '../model/names.js';
import type { LeftDraft } from '../saving/draft.js';
import { bakeRow } from './bake.js';
import { downloadAs, downloadTimeline } from './download.js';
import { askToDiscardDraft, describeDraft, recoverDraft } from './draft-actions.js';
import { startImport } from './import.js';
import { save } from './save-actions.js';

/** The message for an editor's next version. It outlasts the dialog. */
const versionMessages = new WeakMap<Editor, string>();
/** Whether an editor's downloads are of its uncut action. */
const uncutChoices = new WeakMap<Editor, boolean>();
const MAX_MESSAGE_LENGTH = 2000;

function importRow(editor: Editor): TemplateResult {
  const choose = (): void => chooseFiles((files) => startImport(editor, files));
  return html`
    <div class="bar">
      ${button('Import files…', choose, { icon: 'upload', text: true })}
      <span class="muted">or drop them on the editor</span>
    </div>
  `;
}

function editorialRow(editor: Editor): TemplateResult {
  const { source } = editor.host;
  const load = (use: (module: typeof import('./download-editorial.js')) => unknown) => (): void => {
    editor.open(undefined);
    loadModule(import('./download-editorial.js')).then(use, (error) => editor.report(error));
  };
  const style = { icon: 'download', text: true } as const;
  const buttons = [
    button(
      'OTIO',
      load(({ downloadCut }) => downloadCut(editor, 'otio')),
      style,
    ),
    button(
      'EDL',
      load(({ downloadCut }) => downloadCut(editor, 'edl')),
      style,
    ),
  ];
  if (source.kind === 'timeline') {
    buttons.push(
      button(
        'With shot movies…',
        load(({ openZipDialog }) => openZipDialog(editor, source)),
        style,
      ),
    );
  }
  return field('Editorial', buttons);
}

function uncutRow(editor: Editor): TemplateResult {
  const box = checkbox('Download the uncut action', uncutChoices.get(editor) ?? false, (isOn) =>
    uncutChoices.set(editor, isOn),
  );
  return field('Uncut', box, html`<span class="muted">The whole action, to change and bring back</span>`);
}

function downloads(editor: Editor): TemplateResult {
  const { object, state, document } = editor.session;
  const isUncut = (): boolean => document.cut !== undefined && uncutChoices.get(editor) === true;
  const downloadButton = (format: WritableFormat, options?: ExportOptions): TemplateResult => {
    const start = (): Promise<boolean> => {
      editor.open(undefined);
      return format === 'timeline' ? downloadTimeline(editor) : downloadAs(editor, format, options, isUncut());
    };
    return button(FORMATS[format].label, start, { icon: 'download', text: true });
  };
  const motionOf = (label: string, id?: string): TemplateResult => {
    const buttons = writableFormats('object').map((format) => downloadButton(format, { object: id }));
    return field(label, buttons);
  };
  const subtitlesIn = (language: string): TemplateResult => {
    const buttons = writableFormats('subtitles').map((format) => downloadButton(format, { language }));
    return field(`Subtitles, ${language}`, buttons);
  };
  const timelineButtons = writableFormats('timeline')
    .filter((format) => format !== 'cutscene')
    .map((format) => downloadButton(format));
  return html`
    <h3>Download</h3>
    ${document.cut ? uncutRow(editor) : ''}
    ${field('Everything', timelineButtons)}
    ${state.camera ? motionOf('The camera') : ''}
    ${object ? motionOf(nameOf(object), object.id) : ''}
    ${subtitleLanguagesOf(document).map(subtitlesIn)}
    ${editorialRow(editor)}
    ${bakeRow(editor, isUncut)}
  `;
}

function saveWithMessage(editor: Editor): TemplateResult {
  const start = (): void => {
    editor.open(undefined);
    const message = versionMessages.get(editor);
    versionMessages.delete(editor);
    // A failure has been shown to the user, and the next save carries the message.
    save(editor, message).catch(() => undefined);
  };
  const saveOnEnter = ({ key, isComposing }: KeyboardEvent): void => {
    if (key === 'Enter' && !isComposing && editor.dirty) start();
  };
  return html`
    <h3>Save a version</h3>
    <div class="bar">
      <input
        aria-label="What changed"
        placeholder="What changed?"
        maxlength=${MAX_MESSAGE_LENGTH}
        .value=${versionMessages.get(editor) ?? ''}
        @input=${(event: Event): unknown => versionMessages.set(editor, inputOf(event).value)}
        @keydown=${saveOnEnter}
      />
      ${button('Save with this note', start, { disabled: !editor.dirty })}
    </div>
  `;
}

function leftDrafts(editor: Editor): TemplateResult {
  const row = (draft: LeftDraft): TemplateResult => {
    const recover = (): Promise<void> => {
      editor.open(undefined);
      return recoverDraft(editor, draft);
    };
    return html`
      <div class="bar">
        <span class="grow">${describeDraft(draft)}</span>
        ${button('Recover', recover)}
        ${button('Discard…', () => askToDiscardDraft(editor, draft), { class: 'quiet' })}
      </div>
    `;
  };
  return html`
    <h3>Drafts</h3>
    ${editor.drafts.left.map(row)}
  `;
}

export function openFileDialog(editor: Editor): void {
  const { session, drafts } = editor;
  const body = (): TemplateResult =>
    session.isReadOnly
      ? downloads(editor)
      : html`
          ${importRow(editor)}
          ${downloads(editor)}
          ${editor.baseVersion ? saveWithMessage(editor) : ''}
          ${drafts.left.length > 0 ? leftDrafts(editor) : ''}
        `;
  editor.open(() => dialog('File', () => editor.open(undefined), body()));
  if (!session.isReadOnly) drafts.refresh().catch(() => undefined);
}
