/** Draws the dope sheet. */
import { activeRange } from '../../../core/document/defaults.js';
import { type Selection, sectionsOf } from '../model/selection.js';
import { markersOf } from './key-markers.js';
import { keyPathsOf } from './key-paths.js';
import { hasKeys, ROW_HEIGHT, type Row, RULER_HEIGHT } from './rows.js';
import { drawSections } from './section-drawing.js';
import type { DrawTarget, TimelineView } from './timeline-view.js';

const KEY_RADIUS_PIXELS = 6;

function selectedFrames({ keys = [] }: Selection, row: Row): Set<number> {
  const isOnRow = (set: (typeof keys)[number]): boolean =>
    set.track === row.track.id && (row.channel === undefined || row.channel === set.channel);
  return new Set(keys.filter(isOnRow).flatMap(({ frames }) => frames));
}

function drawKeys(
  { time, editor }: TimelineView,
  { context, palette, width }: DrawTarget,
  row: Row,
  top: number,
): void {
  const frames = selectedFrames(editor.session.selection, row);
  const layout = { time, width, size: row.channel ? 0.85 : 1 };
  const { unselected, selected, labels } = keyPathsOf(markersOf(row), frames, layout);
  context.save();
  context.translate(0, top + ROW_HEIGHT / 2 - (row.channel ? 0 : 1.5));
  context.fillStyle = palette.muted;
  for (const { text, x } of labels) context.fillText(text, x, 1);
  context.fillStyle = row.channel ? palette.muted : palette.text;
  context.fill(unselected);
  context.fillStyle = palette.selected;
  context.fill(selected);
  context.restore();
}

function dimMutedKeys({ time, editor }: TimelineView, { context, palette }: DrawTarget, row: Row, top: number): void {
  context.fillStyle = palette.panel;
  context.globalAlpha = 0.65;
  for (const section of sectionsOf(row.track).filter(({ muted }) => muted || row.track.muted)) {
    const { start, end } = activeRange(section, editor.session.focus.sequence);
    const left = time.xOf(start) - KEY_RADIUS_PIXELS;
    context.fillRect(left, top + 4, time.xOf(end) + KEY_RADIUS_PIXELS - left, ROW_HEIGHT - 9);
  }
  context.globalAlpha = 1;
}

/** It draws only the rows in sight, and only their keys in sight. */
export function drawSheet(view: TimelineView, target: DrawTarget): void {
  const { context, palette, width, height } = target;
  const { selection } = view.editor.session;
  const first = Math.floor(view.scrollTop / ROW_HEIGHT);
  const rowsInSight = view.rows.slice(first, first + Math.ceil(height / ROW_HEIGHT));
  context.textAlign = 'left';
  context.textBaseline = 'middle';
  for (const [i, row] of rowsInSight.entries()) {
    const top = RULER_HEIGHT + (first + i) * ROW_HEIGHT - view.scrollTop;
    if (row.track.id === selection.track) {
      context.fillStyle = palette.accent;
      context.globalAlpha = 0.07;
      context.fillRect(0, top, width, ROW_HEIGHT);
      context.globalAlpha = 1;
    }
    if (!row.channel) drawSections(view, target, row, top);
    if (!hasKeys(row)) continue;
    drawKeys(view, target, row, top);
    dimMutedKeys(view, target, row, top);
  }
}
