import { drag, isPageSwipe, type Point, pointIn } from '../../ui/drag.js';
import type { Surface } from '../../ui/surface.js';
import { wheelPixels } from '../../viewport/orbit.js';
import { startGrab } from '../context/grab.js';
import { markersDialog } from '../dialogs/markers.js';
import type { Outcome } from '../model/change.js';
import { enterSection } from '../model/enter.js';
import { contextOf, scaleKeys, shiftKeys } from '../model/key-edits.js';
import type { SectionPart } from '../model/section-edits.js';
import { countOf } from '../model/selection.js';
import type { Curves } from './curves.js';
import { RULER_HEIGHT } from './rows.js';
import { pressRuler } from './ruler-input.js';
import { markerAt } from './ruler-markers.js';
import { type Hit, hitAt } from './sheet-hit.js';
import { pressSheet } from './sheet-input.js';
import { framesDragged, type TimelineView } from './timeline-view.js';
import type { TrackList } from './track-list.js';

const CURSORS: Readonly<Record<SectionPart, string>> = {
  body: 'grab',
  start: 'col-resize',
  end: 'col-resize',
  easeIn: 'ew-resize',
  easeOut: 'ew-resize',
};

function cursorFor({ part, frame }: Hit): string {
  if (part) return CURSORS[part];
  return frame === undefined ? '' : 'pointer';
}

/** Takes the pointer and the wheel on the timeline's canvas, and hands each press to the ruler, sheet or curves. */
export class TimelineInput {
  /** Where the pointer is on the canvas. It is undefined while the pointer is elsewhere. */
  pointer: Point | undefined;

  constructor(
    private readonly view: TimelineView,
    private readonly surface: Surface,
    private readonly curves: Curves,
    private readonly trackList: TrackList,
  ) {
    const { canvas } = surface;
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('pointermove', (event) => this.hover(event));
    canvas.addEventListener('pointerleave', () => {
      this.pointer = undefined;
    });
    canvas.addEventListener('dblclick', (event) => this.doubleClick(event));
    canvas.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
  }

  /** Moves the selected keys with the pointer, or scales them about the playhead, until the user confirms. */
  grab(tool: 'move' | 'scale'): void {
    const { view, pointer } = this;
    const { editor, time } = view;
    const { session } = editor;
    if (!pointer || countOf(session.selection.keys) === 0) return;
    const context = contextOf(session);
    const pivot = session.localFrame;
    const [startX] = pointer;
    startGrab(editor, this.surface.canvas, pointer, {
      change({ point: [x], typed }): Outcome {
        if (tool === 'move') return shiftKeys(context, typed ?? framesDragged(view, x - startX));
        const factor = (time.frameAt(x) - pivot) / (time.frameAt(startX) - pivot || 1);
        return scaleKeys(context, pivot, typed ?? factor, editor.settings.snapsFrames);
      },
    });
  }

  private get showsCurves(): boolean {
    return this.view.editor.settings.panel === 'curves';
  }

  private sheetHitAt(point: Point): Hit {
    return !this.showsCurves && point[1] > RULER_HEIGHT ? hitAt(this.view, point) : {};
  }

  private pan(dx: number, dy: number): void {
    if (dx !== 0) this.view.time.pan(dx);
    if (this.showsCurves) this.curves.adjust(1, dy);
    else this.trackList.scrollBy(-dy);
    this.surface.invalidate();
  }

  /** The middle button pans anywhere. Alt or a finger pans only on an empty part of the dope sheet. */
  private startsPan(event: PointerEvent, point: Point): boolean {
    if (event.button === 1) return true;
    if (this.showsCurves || !(event.altKey || event.pointerType === 'touch')) return false;
    const { frame, section } = hitAt(this.view, point);
    return frame === undefined && !section;
  }

  private dragToPan(event: PointerEvent): void {
    let last: Point = [0, 0];
    const move = (dx: number, dy: number): void => {
      this.pan(dx - last[0], dy - last[1]);
      last = [dx, dy];
    };
    drag(event, { move });
  }

  private press(event: PointerEvent): void {
    if (isPageSwipe(event)) return;
    const point = pointIn(this.surface.canvas, event);
    const isLeftButton = event.button === 0;
    if (isLeftButton && point[1] < RULER_HEIGHT) pressRuler(this.view, event, point);
    else if (this.startsPan(event, point)) this.dragToPan(event);
    else if (isLeftButton && this.showsCurves) this.curves.press(event, point);
    else if (isLeftButton) pressSheet(this.view, event, point);
  }

  private hover(event: PointerEvent): void {
    const { canvas } = this.surface;
    this.pointer = pointIn(canvas, event);
    if (event.buttons === 0) canvas.style.cursor = cursorFor(this.sheetHitAt(this.pointer));
  }

  /** Enters a sub-sequence, goes to a key, or opens the list of markers. */
  private doubleClick(event: MouseEvent): void {
    const { editor } = this.view;
    const { session } = editor;
    const point = pointIn(this.surface.canvas, event);
    const { section, frame } = this.sheetHitAt(point);
    if (markerAt(this.view, point) >= 0 && !session.isReadOnly) editor.open(() => markersDialog(editor));
    if (frame !== undefined) session.seekLocal(frame);
    if (section && 'sequence' in section) enterSection(session, section);
  }

  private wheel(event: WheelEvent): void {
    const { editor, time } = this.view;
    if (!editor.host.element.matches(':focus-within')) return;
    event.preventDefault();
    const [x, y] = pointIn(this.surface.canvas, event);
    const dx = wheelPixels(event, event.deltaX);
    const dy = wheelPixels(event, event.deltaY);
    const zoomFactor = Math.exp(-dy / 400);
    const isOverRows = y >= RULER_HEIGHT && !this.showsCurves;
    const isPlainTurn = !event.shiftKey && dx === 0;
    if (event.altKey && this.showsCurves) this.curves.adjust(zoomFactor, 0);
    else if (event.ctrlKey || event.metaKey || (isPlainTurn && !isOverRows)) time.zoom(zoomFactor, x);
    else if (event.shiftKey) this.pan(-(dx + dy), 0);
    else this.pan(-dx, -dy);
    this.surface.invalidate();
  }
}
