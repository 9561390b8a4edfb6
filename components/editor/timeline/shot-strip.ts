/** The strip of shots above the dope sheet. It shows the cut, in the timeline's frames. */

import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { lengthOf } from '../../../core/edit/cut-list.js';
import { frameNumber } from '../../../core/math/frame-number.js';
import { button, type Choice, select } from '../../ui/controls.js';
import { styled } from '../../ui/styled.js';
import { actionButton } from '../context/actions.js';
import type { Editor, Settings } from '../context/editor.js';
import { openShotDialog } from '../dialogs/shot.js';
import { MARKER_COLOR } from '../model/markers.js';
import { addTake, openShot } from '../model/shot-edits.js';
import { ShotListCache, type StripShot, shotAt } from '../model/shot-list.js';
import { counted } from '../model/wording.js';
import { NOTE_COLOR } from './ruler.js';
import { pressStrip, runShotKey, type StripView } from './shot-strip-input.js';
import { ShotThumbnails } from './shot-thumbnails.js';

const TOOLS: readonly Choice[] = [
  ['ripple', 'Ripple'],
  ['roll', 'Roll'],
  ['slip', 'Slip'],
  ['razor', 'Razor'],
];
/** The same margins as the dope sheet's, so that the two line up until the timeline is cut. */
const MARGINS_PIXELS = 28;
/** The strip scrolls before its shots become narrower than this on average. */
const LEAST_SHOT_PIXELS = 44;
/** A shot that is narrower than this has its name over its thumbnail. */
const NARROW_SHOT_PIXELS = 110;
/** A shot's first frame number is hidden while the playhead's is this near. */
const NUMBER_CLEARANCE_PIXELS = 44;

export class ShotStrip implements StripView {
  shots: readonly StripShot[] = [];
  pixelsPerFrame = 1;
  summary: string | undefined;
  private readonly cache = new ShotListCache();
  private readonly thumbnails: ShotThumbnails;

  constructor(readonly editor: Editor) {
    this.thumbnails = new ShotThumbnails(editor);
  }

  /** It shows nothing for a timeline of one shot. `widthPixels` is the room beside its header. */
  render(widthPixels: number): TemplateResult | undefined {
    const { session, settings } = this.editor;
    const isDragged = this.summary !== undefined;
    // A drag elsewhere is not made to wait for the list of shots.
    const document = isDragged ? session.shown : session.document;
    const shots = this.cache.of(document);
    this.shots = shots;
    if (shots.length < 2 && !document.cut && !shots[0]?.takes && !isDragged) return undefined;
    const room = Math.max(widthPixels - MARGINS_PIXELS, LEAST_SHOT_PIXELS * shots.length);
    if (!isDragged) this.pixelsPerFrame = room / document.frameCount;
    const { pixelsPerFrame } = this;
    const current = shotAt(shots, session.frame);
    const isNearCut = (session.frame - current.start) * pixelsPerFrame < NUMBER_CLEARANCE_PIXELS;
    const canvases = this.thumbnails.canvasesFor(shots);
    const inputs = [shots, pixelsPerFrame, current, session.isReadOnly, document.startFrame];
    return html`
      <div class="shots" part="shots" role="group" aria-label="Shots">
        <div class="shot-tools">${guard([current, settings, session.isReadOnly], () => this.renderTools(current))}</div>
        <div class="shot-scroller grow">
          <div
            class="shot-lane ${settings.shotTool} ${isNearCut ? 'near-cut' : ''}"
            ${styled({ width: document.frameCount * pixelsPerFrame })}
            @pointerdown=${(event: PointerEvent): void => pressStrip(this, event)}
            @dblclick=${(): void => this.onDoubleClick()}
          >
            ${guard(inputs, () => shots.map((shot) => this.renderShot(shot, canvases[shot.index], shot === current)))}
            ${session.shown.markers?.map(({ frame, name = 'Marker', color = MARKER_COLOR }) => {
              const style = styled({ left: frame * pixelsPerFrame, background: color });
              return html`<i class="shot-marker" title=${name} ${style}></i>`;
            })}
            ${this.renderNotes()}
            <span class="shot-playhead" ${styled({ left: session.frame * pixelsPerFrame })}>
              <b>${frameNumber(Math.floor(session.frame), document)}</b>
            </span>
          </div>
        </div>
        ${isDragged ? html`<output class="shot-summary">${this.summary}</output>` : ''}
      </div>
    `;
  }

  /** Call it after each render. */
  update(): void {
    if (this.shots.length > 0) this.thumbnails.schedule();
  }

  private onDoubleClick(): void {
    const { session, settings } = this.editor;
    if (settings.shotTool !== 'razor') openShot(session);
  }

  private renderNotes(): TemplateResult[] {
    const { editor, pixelsPerFrame } = this;
    const notes = editor.notes?.threads.filter(({ isShotGone }) => !isShotGone) ?? [];
    return notes.map(({ currentFrame, currentEndFrame, resolved, author, text }) => {
      const frames = (currentEndFrame ?? currentFrame + 1) - currentFrame - 1;
      const background = resolved ? 'var(--muted)' : NOTE_COLOR;
      const style = styled({ left: currentFrame * pixelsPerFrame, width: frames * pixelsPerFrame + 9, background });
      return html`<i class="shot-note" title="${author}: ${text}" ${style}></i>`;
    });
  }

  private renderTools({ index, takes }: StripShot): TemplateResult {
    const { editor } = this;
    const { session, settings } = editor;
    if (session.isReadOnly) return html`<b>Shots</b>`;
    const setTool = (tool: string): void => editor.set({ shotTool: tool as Settings['shotTool'] });
    const switchTake = (take: string): boolean =>
      session.apply({ type: 'switchTake', shot: index, take: Number(take) });
    const choices = takes?.ids.map((_, i): Choice => [`${i + 1}`, `Take ${i + 1}`]);
    return html`
      <div class="bar">
        <b class="grow roomy">Shots</b>
        ${select('Tool for the shots', settings.shotTool, TOOLS, setTool)}
      </div>
      <div class="bar">
        ${actionButton(editor, 'split', { icon: 'split' })}
        ${button('New take of the shot', () => session.apply(addTake(session)), { icon: 'copy' })}
        ${button('Edit the shot', () => openShotDialog(editor), { icon: 'more' })}
        <span class="grow"></span>
        <span class="roomy">${choices ? select('Take', `${takes?.current}`, choices, switchTake) : ''}</span>
      </div>
    `;
  }

  private renderShot(shot: StripShot, thumbnail: HTMLCanvasElement, isCurrent: boolean): TemplateResult {
    const { editor, pixelsPerFrame } = this;
    const { session } = editor;
    const { index, label, start, takes } = shot;
    const description = `${label}, ${counted(lengthOf(shot), 'frame')}${takes ? `, take ${takes.current}` : ''}`;
    const width = lengthOf(shot) * pixelsPerFrame;
    // The pointer's presses are taken by the lane, so only the keyboard's click comes here.
    const onClick = ({ detail }: MouseEvent): void => {
      if (detail > 0) return;
      if (!isCurrent) session.seek(start);
      if (!session.isReadOnly) openShotDialog(editor);
    };
    const onKey = (event: KeyboardEvent): void => {
      if (session.isReadOnly || !runShotKey(this, event, index)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    const edges = html`<span data-edge="start"></span><span data-edge="end"></span>`;
    return html`
      <span class="shot-start" ${styled({ left: start * pixelsPerFrame, width })}>${frameNumber(start, session.shown)}</span>
      <button
        type="button"
        class="shot ${width < NARROW_SHOT_PIXELS ? 'narrow' : ''}"
        data-shot=${index}
        title=${description}
        aria-current=${isCurrent}
        ${styled({ left: start * pixelsPerFrame, width })}
        @click=${onClick}
        @keydown=${onKey}
      >
        ${thumbnail}
        <span class="shot-text">
          <b class="clip">${label}</b>
          <span class="clip">${lengthOf(shot)} f${takes ? ` · take ${takes.current}/${takes.ids.length}` : ''}</span>
        </span>
        ${session.isReadOnly ? '' : edges}
      </button>
    `;
  }
}
