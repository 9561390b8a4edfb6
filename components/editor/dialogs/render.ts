/** The Render dialog. It only shows a `RenderController`, which goes on while the dialog is closed. */
import { html, nothing, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { aspectOf } from '../../../core/document/defaults.js';
import { sizeWithAspect } from '../../../core/picture/options.js';
import { SUBTITLES_OFF, subtitleLanguagesOf } from '../../../core/picture/overlay.js';
import type { TimelineSource } from '../../client/api.js';
import { button, type Choice, checkbox, field, select } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import { BLOCKED_DOWNLOAD_ADVICE, isSandboxed } from '../../ui/files.js';
import type { Editor } from '../context/editor.js';
import { RenderController } from '../model/render-controller.js';
import type { RenderContext, RenderEnd, RenderPhase, RenderTask } from '../model/render-task.js';

const QUALITIES: readonly Choice[] = [
  ['full', 'Full'],
  ['draft', 'Draft: about three times as fast'],
];
const LONG_SIDES = [640, 1280, 1920];
const PHASE_LABELS: Readonly<Record<RenderPhase, string>> = {
  saving: 'Saving…',
  starting: 'Starting…',
  queued: 'Waiting for other renders…',
  running: 'Rendering…',
  downloading: 'Fetching the video…',
  cancelling: 'Cancelling…',
};

function sizeChoices(aspect: number): Choice[] {
  return LONG_SIDES.map((longSide) => {
    const side = aspect < 1 ? { height: longSide } : { width: longSide };
    const { width, height } = sizeWithAspect(side, aspect, longSide, 2);
    return [`${longSide}`, `${width} × ${height}`];
  });
}

function outcomeOf(end: RenderEnd | undefined): TemplateResult | typeof nothing {
  if (end?.phase === 'cancelled') return html`<p class="prose muted" role="status">The render was cancelled.</p>`;
  if (end?.phase === 'failed') return html`<p class="prose danger" role="alert">${end.reason}</p>`;
  if (end?.phase !== 'notSaved') return nothing;
  return html`<p class="prose danger" role="alert">Nothing was rendered, because the edits were not saved.</p>`;
}

class RenderDialog {
  private readonly controller: RenderController;
  private readonly body = createRef<HTMLElement>();
  private videoUrl = '';
  /** Whether the dialog has been open since the last render ended. */
  private hasShownEnd = false;

  constructor(
    private readonly editor: Editor,
    { api, path }: TimelineSource,
  ) {
    const { signal, host } = editor;
    const save = async (): Promise<number | undefined> => {
      if (editor.dirty) await editor.save();
      return editor.baseVersion?.version;
    };
    const context: RenderContext = {
      api,
      path,
      signal,
      save,
      isPortrait: () => aspectOf(editor.session.shown) < 1,
      pushedProgress: (jobId) => editor.collaboration?.progressOf(jobId),
      onChange: () => host.update(),
    };
    this.controller = new RenderController(context, (end) => this.onEnd(end));
    signal.addEventListener('abort', () => URL.revokeObjectURL(this.videoUrl));
  }

  open(): void {
    const { editor, controller } = this;
    const { end } = controller;
    const isCurrentVideo = end?.phase === 'done' && !editor.dirty && end.version === editor.baseVersion?.version;
    if (this.hasShownEnd && !isCurrentVideo) controller.clear();
    this.hasShownEnd = true;
    editor.open(() => this.view());
  }

  private onEnd(end: RenderEnd): void {
    URL.revokeObjectURL(this.videoUrl);
    this.videoUrl = end.phase === 'done' ? URL.createObjectURL(end.video) : '';
    this.hasShownEnd = this.body.value?.isConnected ?? false;
    if (this.hasShownEnd) {
      this.keepFocus();
    } else if (end.phase === 'done') {
      this.editor.notify({ text: 'The render is ready.', stays: true, action: ['Watch', (): void => this.open()] });
    } else if (end.phase === 'failed') {
      this.editor.notify({ text: `There is no video. ${end.reason}`, isError: true });
    }
  }

  /** Moves the focus to the dialog itself before its controls are replaced, so that the keyboard stays in it. */
  private keepFocus(): void {
    const card = this.body.value?.closest<HTMLElement>('[role="dialog"]');
    if (card?.matches(':focus-within')) card.focus({ preventScroll: true });
  }

  /** A button that is gone or disabled once it has acted. */
  private stepButton(label: string, action: () => unknown, options: Parameters<typeof button>[2]): TemplateResult {
    const onClick = (): void => {
      this.keepFocus();
      action();
    };
    return button(label, onClick, options);
  }

  private view(): TemplateResult {
    const body = html`<div class="stack" ${ref(this.body)}>${this.content()}</div>`;
    const { task, end } = this.controller;
    const title = end?.phase === 'done' ? `Render of version ${end.version}` : 'Render';
    return dialog(title, () => this.editor.open(undefined), body, { staysOpen: task !== undefined });
  }

  private content(): TemplateResult {
    const { task, end } = this.controller;
    if (task) return this.progressView(task);
    return end?.phase === 'done' ? this.videoView() : this.formView();
  }

  private formView(): TemplateResult {
    const { controller } = this;
    const { options } = controller;
    const qualitySelect = select('Quality', options.quality, QUALITIES, (quality) =>
      controller.setOptions({ quality }),
    );
    const sizes = sizeChoices(aspectOf(this.editor.session.shown));
    const sizeSelect = select('Size', `${options.longSide}`, sizes, (longSide) =>
      controller.setOptions({ longSide: Number(longSide) }),
    );
    const burnInBox = checkbox('Burn in the shot and the timecode', options.burnIn, (burnIn) =>
      controller.setOptions({ burnIn }),
    );
    const label = this.editor.dirty ? 'Save and render' : 'Start rendering';
    return html`
      ${field('Quality', qualitySelect)}
      ${field('Size', sizeSelect)}
      ${this.subtitlesField()}
      ${field('Burn in', burnInBox, html`<span class="muted">Shot, frame and lens</span>`)}
      ${outcomeOf(controller.end)}
      <div class="bar">
        <span class="grow"></span>
        ${this.stepButton(label, () => this.start(), { class: 'primary' })}
      </div>
    `;
  }

  /** The choice of subtitles, unless its language has since been removed from the timeline. */
  private chosenSubtitles(): string | undefined {
    const { subtitles } = this.controller.options;
    const choices = [...subtitleLanguagesOf(this.editor.session.shown), SUBTITLES_OFF];
    return choices.find((choice) => choice === subtitles);
  }

  private subtitlesField(): TemplateResult | typeof nothing {
    const languages = subtitleLanguagesOf(this.editor.session.shown);
    if (languages.length === 0) return nothing;
    const choices = [...languages.map((language): Choice => [language, language]), [SUBTITLES_OFF, 'Off'] as const];
    const choose = (subtitles: string): void => this.controller.setOptions({ subtitles });
    const chosen = this.chosenSubtitles() ?? languages[0];
    return field('Subtitles', select('Subtitles in the video', chosen, choices, choose));
  }

  private start(): Promise<void> {
    this.controller.setOptions({ subtitles: this.chosenSubtitles() });
    return this.controller.start();
  }

  private progressView(task: RenderTask): TemplateResult {
    const { phase, progress, connectionError } = task;
    return html`
      <div class="bar">
        <span class="grow" role="status">${PHASE_LABELS[phase]}</span>
        <span>${Math.round(100 * progress)}%</span>
      </div>
      <progress aria-label="Progress" value=${progress}></progress>
      ${connectionError ? html`<p class="prose danger" role="alert">${connectionError} Trying again…</p>` : nothing}
      <p class="prose muted">You can close this and keep working. A notice will say when the video is ready.</p>
      <div class="bar">
        <span class="grow"></span>
        ${this.stepButton('Cancel', () => task.cancel(), { disabled: phase === 'cancelling' })}
      </div>
    `;
  }

  private videoView(): TemplateResult {
    return html`
      <video controls playsinline src=${this.videoUrl}></video>
      <div class="bar">
        <span class="grow"></span>
        ${this.stepButton('Render again', () => this.controller.clear(), {})}
        <a class="button primary" href=${this.videoUrl} download="${this.editor.title}.mp4">Download the MP4</a>
      </div>
      ${isSandboxed() ? html`<p class="prose muted">${BLOCKED_DOWNLOAD_ADVICE}</p>` : nothing}
    `;
  }
}

const dialogs = new WeakMap<Editor, RenderDialog>();

/** Shows the render under way or its video, and otherwise the options for a new one. */
export function openRenderDialog(editor: Editor, source: TimelineSource): void {
  const renderDialog = dialogs.get(editor) ?? new RenderDialog(editor, source);
  dialogs.set(editor, renderDialog);
  renderDialog.open();
}
