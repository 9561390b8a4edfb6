/** The track list, and beside it the canvas that shows the dope sheet or the curves. */

import { html, type TemplateResult } from 'lit';
import { paletteOf, Surface } from '../../ui/surface.js';
import type { Editor, TimelineControls } from '../context/editor.js';
import { keysFor } from '../context/keymaps.js';
import { extentOf } from '../model/focus.js';
import { spanOf } from '../model/selection.js';
import { Curves } from './curves.js';
import type { Row } from './rows.js';
import { drawGrid, drawRuler } from './ruler.js';
import { drawSheet } from './sheet-drawing.js';
import { TimeAxis } from './time-axis.js';
import { TimelineInput } from './timeline-input.js';
import type { DrawTarget, TimelineView } from './timeline-view.js';
import { TrackList } from './track-list.js';

/** A playhead that has left the view is brought back to this far from the left edge. */
const PLAYHEAD_MARGIN_PIXELS = 40;

export class Timeline implements TimelineView, TimelineControls {
  readonly time = new TimeAxis();
  readonly surface = new Surface((context) => this.paint(context));
  box: TimelineView['box'];
  private readonly curves = new Curves(this);
  private readonly trackList = new TrackList(this);
  private readonly input = new TimelineInput(this, this.surface, this.curves, this.trackList);
  private lastFocusId = 0;
  private lastFrame = 0;

  constructor(readonly editor: Editor) {
    const { canvas } = this.surface;
    canvas.className = 'themed';
    new ResizeObserver(() => editor.host.update()).observe(canvas);
  }

  get rows(): readonly Row[] {
    return this.trackList.rows;
  }

  get scrollTop(): number {
    return this.trackList.scrollTop;
  }

  get isHovered(): boolean {
    return this.input.pointer !== undefined;
  }

  /** Fits the selected keys to the width. If they span no time, it fits the whole sequence. */
  frame(what: 'selected' | 'all'): void {
    const { selection } = this.editor.session;
    const { time, surface } = this;
    const { first, last } = spanOf(selection.keys ?? []);
    const margin = (last - first) / 8;
    time.isFitted = what === 'all' || last <= first;
    if (time.isFitted) this.fit();
    else time.show(first - margin, last + margin, surface.width);
    this.curves.fit();
    surface.invalidate();
  }

  /** Zooms about the playhead. */
  zoom(factor: number): void {
    this.time.zoom(factor, this.time.xOf(this.editor.session.localFrame));
    this.surface.invalidate();
  }

  grab(tool: 'move' | 'scale'): void {
    this.input.grab(tool);
  }

  /** `divider` goes between the track list and the canvas. */
  render(divider: TemplateResult): TemplateResult {
    return html`
      ${this.trackList.render(this.surface.height)}
      ${divider}
      <div class="sheet">
        ${this.surface.canvas}
        ${this.editor.settings.panel === 'curves' ? this.curves.renderLegend() : ''}
        ${this.rows.length === 0 ? html`<p class="hint muted">${this.emptyHint()}</p>` : ''}
      </div>
    `;
  }

  /** Keeps the playhead and the selected track in sight. Call it after each render. */
  update(): void {
    const { focus, localFrame } = this.editor.session;
    const { time, surface } = this;
    if (this.lastFocusId !== focus.id) time.isFitted = true;
    const x = time.xOf(localFrame);
    const hasLeftView = this.lastFrame !== localFrame && (x < 0 || x > surface.width);
    if (hasLeftView && !time.isFitted && !this.isHovered) time.pan(PLAYHEAD_MARGIN_PIXELS - x);
    this.lastFocusId = focus.id;
    this.lastFrame = localFrame;
    this.trackList.revealSelection();
    if (this.editor.host.isVisible) surface.invalidate();
  }

  private fit(): void {
    const { start, end } = extentOf(this.editor.session.focus);
    this.time.show(start, end, this.surface.width);
  }

  private emptyHint(): string {
    const { session, host } = this.editor;
    if (session.isReadOnly) return 'Nothing is animated here.';
    return `Select an object and press ${keysFor(host.element.keymap, 'key')} to set its first key.`;
  }

  private paint(context: CanvasRenderingContext2D): void {
    const { width, height, canvas } = this.surface;
    const { session, settings } = this.editor;
    const target = { context, width, height, palette: paletteOf(canvas) };
    if (this.time.isFitted && !session.cancelGesture) this.fit();
    context.font = target.palette.font;
    drawGrid(this, target);
    if (settings.panel === 'curves') this.curves.draw(target);
    else drawSheet(this, target);
    this.drawSelectionBox(target);
    drawRuler(this, target);
  }

  private drawSelectionBox({ context, palette }: DrawTarget): void {
    if (!this.box) return;
    const [[left, top], [right, bottom]] = this.box;
    context.fillStyle = palette.accent;
    context.globalAlpha = 0.18;
    context.fillRect(left, top, right - left, bottom - top);
    context.globalAlpha = 1;
  }
}
