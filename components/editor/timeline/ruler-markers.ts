/** Draws the timeline's markers at the foot of the ruler, and lets them be dragged. */
import type { Point } from '../../ui/drag.js';
import { editDrag } from '../context/gesture.js';
import { MARKER_COLOR, moveMarker } from '../model/markers.js';
import { RULER_HEIGHT } from './rows.js';
import { type DrawTarget, rootFrameAt, type TimelineView, xOfRootFrame } from './timeline-view.js';

const TOP = RULER_HEIGHT - 11;
const HALF_WIDTH = 5;

export function drawMarkers(view: TimelineView, { context, palette }: DrawTarget): void {
  context.save();
  context.textAlign = 'left';
  context.font = palette.font.replace('11px', '10px');
  for (const { frame, name, color = MARKER_COLOR } of view.editor.session.shown.markers ?? []) {
    const x = xOfRootFrame(view, frame);
    if (name) {
      context.fillStyle = palette.panel;
      context.fillRect(x, TOP, context.measureText(name).width + HALF_WIDTH + 5, 10);
      context.fillStyle = palette.text;
      context.fillText(name, x + HALF_WIDTH + 3, TOP + 5);
    }
    context.fillStyle = color;
    context.fill(new Path2D(`M${x - HALF_WIDTH} ${TOP}h${2 * HALF_WIDTH}v6l${-HALF_WIDTH} 5l${-HALF_WIDTH} -5z`));
  }
  context.restore();
}

/** The index of the marker at a point, or -1. */
export function markerAt(view: TimelineView, [x, y]: Point): number {
  if (y < TOP || y > RULER_HEIGHT) return -1;
  const { markers = [] } = view.editor.session.shown;
  return markers.findLastIndex(({ frame }) => Math.abs(xOfRootFrame(view, frame) - x) <= HALF_WIDTH + 1);
}

/** A click goes to the marker, and a drag moves it. */
export function pressMarker(view: TimelineView, event: PointerEvent, index: number): void {
  const { session } = view.editor;
  const { document } = session;
  const frame = document.markers?.[index].frame ?? 0;
  const x = xOfRootFrame(view, frame);
  editDrag(session, event, {
    change: (dx) => ({ command: moveMarker(document, index, rootFrameAt(view, x + dx, frame)) }),
    click: () => session.seek(frame),
  });
}
