/** Draws the bars of a track's sections on the dope sheet. */

import { activeRange } from '../../../core/document/defaults.js';
import { pathTo, sequencePath } from '../../../core/document/path.js';
import type { Section, SectionOf } from '../../../core/document/types.js';
import { framesToSeconds } from '../../../core/math/frame-rate.js';
import { toInnerFrame } from '../../../core/math/time-mapping.js';
import { TRACK_KINDS } from '../../../core/tables/track-kinds.js';
import { sectionLabel } from '../model/names.js';
import { easesOf } from '../model/section-edits.js';
import { holdsSection, selectedSections } from '../model/section-groups.js';
import { sectionsOf } from '../model/selection.js';
import { hasKeys, ROW_HEIGHT, type Row } from './rows.js';
import type { DrawTarget, TimelineView } from './timeline-view.js';

/** The ease handles of a selected section lie at least this far inside its ends. */
export const EASE_HANDLE_INSET_PIXELS = 8;
/** A bar is cut off this far outside the canvas, where its round corners cannot be seen. */
const OVERHANG_PIXELS = 20;

/** Where a section lies, in pixels. */
interface Bar {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly easeInWidth: number;
  readonly easeOutWidth: number;
}

function barOf({ time, editor }: TimelineView, section: Section, rowTop: number): Bar {
  const { start, end } = activeRange(section, editor.session.focus.sequence);
  return {
    left: time.xOf(start),
    right: time.xOf(end),
    top: rowTop + 2,
    bottom: rowTop + ROW_HEIGHT - 3,
    easeInWidth: easesOf(section).easeIn * time.pixelsPerFrame,
    easeOutWidth: easesOf(section).easeOut * time.pixelsPerFrame,
  };
}

function drawWaveform(view: TimelineView, target: DrawTarget, section: SectionOf<'audio'>, bar: Bar): void {
  const { time, editor } = view;
  const { context, width } = target;
  const { asset, loop, gain = 1 } = section;
  const sound = editor.assets.sound(asset);
  if (!sound) return;
  const { rate } = editor.session.player.template;
  const secondsAt = (x: number): number => framesToSeconds(toInnerFrame(section, time.frameAt(x)), rate);
  const middle = (bar.top + bar.bottom) / 2;
  context.fillStyle = 'rgb(255 255 255 / 60%)';
  for (let x = Math.max(0, bar.left); x < Math.min(width, bar.right); x += 2) {
    const from = loop ? secondsAt(x) % sound.buffer.duration : secondsAt(x);
    const to = from + secondsAt(x + 2) - secondsAt(x);
    const halfHeight = 9 * Math.min(1, Math.sqrt(gain * sound.peak(from, to)));
    context.fillRect(x, middle - halfHeight, 1.25, 2 * halfHeight);
  }
}

/** Darkens the corner above an ease's curve. `width` is negative for an ease out, which runs left from its edge. */
function drawEase(context: CanvasRenderingContext2D, { top, bottom }: Bar, edge: number, width: number): void {
  if (width === 0) return;
  context.beginPath();
  context.moveTo(edge, bottom);
  context.bezierCurveTo(edge + width / 3, bottom, edge + (2 * width) / 3, top, edge + width, top);
  context.lineTo(edge, top);
  context.fillStyle = 'rgb(0 0 0 / 30%)';
  context.fill();
}

function drawSelection({ context, palette }: DrawTarget, bar: Bar, outline: Path2D, isCut: boolean): void {
  context.strokeStyle = palette.selected;
  context.fillStyle = palette.selected;
  context.lineWidth = 1.5;
  context.stroke(outline);
  const easeInHandle = bar.left + Math.max(bar.easeInWidth, EASE_HANDLE_INSET_PIXELS);
  const easeOutHandle = bar.right - Math.max(bar.easeOutWidth, EASE_HANDLE_INSET_PIXELS);
  for (const x of isCut ? [easeInHandle] : [easeInHandle, easeOutHandle]) context.fillRect(x - 3, bar.top - 1, 6, 6);
}

/** Whether a section with a higher bias hides this one. */
function isHidden({ editor: { checks, session } }: TimelineView, row: Row, index: number): boolean {
  if (checks.hidden.size === 0) return false;
  const sequence = sequencePath(session.focus.address.sequence);
  return checks.hidden.has(pathTo(sequence, 'tracks', row.index, 'sections', index));
}

function fillOf(row: Row, bar: Bar): string {
  const hue = TRACK_KINDS[row.track.kind].hue;
  if (hasKeys(row)) return `hsl(${hue} 25% 55% / 13%)`;
  const isEased = bar.easeInWidth !== 0 || bar.easeOutWidth !== 0;
  return `hsl(${hue} 42% 39% / ${isEased ? 80 : 100}%)`;
}

export function drawSections(view: TimelineView, target: DrawTarget, row: Row, rowTop: number): void {
  const { context, width } = target;
  const { shown, focus } = view.editor.session;
  const selected = selectedSections(view.editor.session);
  for (const [index, section] of sectionsOf(row.track).entries()) {
    const bar = barOf(view, section, rowTop);
    if (bar.right < 0 || bar.left > width) continue;
    const left = Math.max(-OVERHANG_PIXELS, bar.left + 0.5);
    const right = Math.min(width + OVERHANG_PIXELS, bar.right - 0.5);
    const outline = new Path2D();
    outline.roundRect(left, bar.top, Math.max(1, right - left), bar.bottom - bar.top, 4);

    context.save();
    context.globalAlpha = row.track.muted || section.muted || isHidden(view, row, index) ? 0.3 : 1;
    context.fillStyle = fillOf(row, bar);
    context.fill(outline);
    context.clip(outline);
    if (hasKeys(row)) {
      // A section that holds keys is dragged by this strip.
      context.fillStyle = `hsl(${TRACK_KINDS[row.track.kind].hue} 20% 55% / 28%)`;
      context.fillRect(left, bar.bottom - 3, right - left, 3);
    }
    if ('asset' in section) drawWaveform(view, target, section as SectionOf<'audio'>, bar);
    drawEase(context, bar, bar.left, bar.easeInWidth);
    drawEase(context, bar, bar.right, -bar.easeOutWidth);
    if (!hasKeys(row)) {
      // The label clears the ease, unless that takes up most of the bar.
      const inset = 2 * bar.easeInWidth < bar.right - bar.left ? bar.easeInWidth : 0;
      const labelX = Math.max(bar.left + inset, 0) + 7;
      context.fillStyle = '#ffffff';
      context.fillText(sectionLabel(shown, section, focus.resolve), labelX, rowTop + ROW_HEIGHT / 2);
    }
    context.restore();

    if (holdsSection(selected, { track: row.track.id as string, section: section.id as string }))
      drawSelection(target, bar, outline, 'camera' in section);
  }
}
