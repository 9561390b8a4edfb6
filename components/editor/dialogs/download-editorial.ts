/** Downloads for an editing program: the cut alone, or a zip of the cut and every shot's movie. */
import { zipSync } from 'fflate';
import { html, type TemplateResult } from 'lit';
import { aspectOf } from '../../../core/document/defaults.js';
import type { TimelineDocument } from '../../../core/document/types.js';
import { clipsOf, movieFileOf } from '../../../core/editorial/clips.js';
import { CUT_FORMAT_NAMES, type CutFormat, writeCut } from '../../../core/editorial/formats.js';
import type { TimelineSource } from '../../client/api.js';
import { messageOf } from '../../client/error-message.js';
import { button, type Choice, checkbox, field, select } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import { BLOCKED_DOWNLOAD_ADVICE, download, isSandboxed } from '../../ui/files.js';
import type { Editor } from '../context/editor.js';
import { type RenderContext, RenderTask } from '../model/render-task.js';

const HANDLES = [0, 8, 12, 24, 48].map((count): Choice => [`${count}`, count ? `${count} frames` : 'None']);
const QUALITIES: readonly Choice[] = [
  ['full', 'Full'],
  ['draft', 'Draft'],
];

/** The server has the notes, so it writes the file unless there are unsaved edits. */
export async function downloadCut(editor: Editor, format: CutFormat): Promise<void> {
  const { host, session, title, dirty, baseVersion } = editor;
  const { source } = host;
  try {
    const bytes =
      source.kind === 'timeline' && baseVersion && !dirty
        ? await source.api.bytes(`${source.path}/file?format=${format}&version=${baseVersion.version}`)
        : new Uint8Array(writeCut(session.document, format, { title }));
    download(`${title}.${format}`, bytes);
    if (source.kind === 'timeline' && dirty) editor.notify({ text: 'Save first to get the notes as markers too.' });
  } catch (error) {
    editor.report(error);
  }
}

class ZipDialog {
  private readonly options = { handles: 12, quality: 'full', longSide: 1280, burnIn: false };
  /** It is there while a zip is being made. */
  private cancellation: AbortController | undefined;
  private task: RenderTask | undefined;
  private status = '';
  private doneCount = 0;
  private shotCount = 1;
  private failure = '';

  constructor(
    private readonly editor: Editor,
    private readonly source: TimelineSource,
  ) {}

  view(): TemplateResult {
    const body = this.cancellation ? this.progressView() : this.formView();
    return dialog('Shots for editorial', () => this.editor.open(undefined), body, { staysOpen: !!this.cancellation });
  }

  private async start(): Promise<void> {
    const { editor } = this;
    if (this.cancellation) return;
    this.cancellation = new AbortController();
    const { signal } = this.cancellation;
    this.failure = '';
    this.doneCount = 0;
    this.status = 'Starting…';
    editor.host.update();
    try {
      if (editor.dirty) await editor.save();
      if (editor.dirty) throw new Error('Nothing was rendered, because the edits were not saved.');
      const files = await this.gather(editor.session.document, editor.baseVersion?.version, signal);
      signal.throwIfAborted();
      download(`${editor.title}.zip`, new Uint8Array(zipSync(files, { level: 0 })), 'application/zip');
      const text = isSandboxed() ? BLOCKED_DOWNLOAD_ADVICE : `Downloaded the cut and ${this.shotCount} shot movies.`;
      editor.notify({ text, stays: isSandboxed() });
    } catch (error) {
      if (!signal.aborted) this.failure = messageOf(error);
      if (this.failure) editor.notify({ text: `There is no zip. ${this.failure}`, isError: true });
    }
    this.cancellation = undefined;
    this.task = undefined;
    editor.host.update();
  }

  /** Every file is of the one version, whatever is saved meanwhile. */
  private async gather(
    document: TimelineDocument,
    version: number | undefined,
    signal: AbortSignal,
  ): Promise<Record<string, Uint8Array>> {
    const { editor, options } = this;
    const { api, path } = this.source;
    const files: Record<string, Uint8Array> = {};
    for (const format of CUT_FORMAT_NAMES) {
      const query = `format=${format}&handles=${options.handles}&version=${version}`;
      files[`cut.${format}`] = await api.bytes(`${path}/file?${query}`, { signal });
    }
    const context: RenderContext = {
      api,
      path,
      signal: editor.signal,
      save: async () => version,
      isPortrait: () => aspectOf(document) < 1,
      onChange: () => editor.host.update(),
    };
    const clips = clipsOf(document);
    this.shotCount = clips.length;
    for (const { clip } of clips) {
      signal.throwIfAborted();
      const shotOptions = { ...options, shot: clip };
      this.status = `Rendering ${clip}, ${this.doneCount + 1} of ${clips.length}…`;
      this.task = new RenderTask(context, shotOptions);
      const end = await this.task.ended;
      if (end?.phase !== 'done') throw new Error(end?.phase === 'failed' ? end.reason : 'The render was stopped.');
      files[movieFileOf(clip)] = new Uint8Array(await end.video.arrayBuffer());
      this.task = undefined;
      this.doneCount++;
    }
    return files;
  }

  private cancel(): void {
    this.status = 'Cancelling…';
    this.cancellation?.abort();
    this.task?.cancel();
  }

  private formView(): TemplateResult {
    const { options, failure } = this;
    const set = (change: Partial<typeof options>): unknown => Object.assign(options, change);
    const handles = select('Handles', `${options.handles}`, HANDLES, (count) => set({ handles: Number(count) }));
    const quality = select('Quality', options.quality, QUALITIES, (chosen) => set({ quality: chosen }));
    const burnIn = checkbox('Burn in the shot and the timecode', options.burnIn, (isOn) => set({ burnIn: isOn }));
    const label = this.editor.dirty ? 'Save and make the zip' : 'Make the zip';
    return html`
      <p class="prose muted">A movie of each shot, with the cut as OTIO and as an EDL. Drop the edited cut back here.</p>
      ${field('Handles', handles)} ${field('Quality', quality)} ${field('Burn in', burnIn)}
      ${failure && html`<p class="prose danger" role="alert">${failure}</p>`}
      <div class="bar"><span class="grow"></span>${button(label, () => this.start(), { class: 'primary' })}</div>
    `;
  }

  /** Cancel is not where the button that starts was, so that a double click does not undo itself. */
  private progressView(): TemplateResult {
    const progress = (this.doneCount + (this.task?.progress ?? 0)) / this.shotCount;
    const connectionError = this.task?.connectionError;
    return html`
      <div class="bar"><span class="grow" role="status">${this.status}</span>${Math.round(100 * progress)}%</div>
      <progress aria-label="Progress" value=${progress}></progress>
      ${connectionError && html`<p class="prose danger" role="alert">${connectionError} Trying again…</p>`}
      <div class="bar">${button('Cancel', () => this.cancel())}</div>
    `;
  }
}

const dialogs = new WeakMap<Editor, ZipDialog>();

/** Shows the zip that is being made, and otherwise the options for a new one. */
export function openZipDialog(editor: Editor, source: TimelineSource): void {
  const zipDialog = dialogs.get(editor) ?? new ZipDialog(editor, source);
  dialogs.set(editor, zipDialog);
  editor.open(() => zipDialog.view());
}
