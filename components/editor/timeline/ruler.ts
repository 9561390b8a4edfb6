/** Draws the ruler, and all that runs the timeline's full height: the grid, the loop range and the playhead. */

import { frameNumber, frameOfNumber } from '../../../core/math/frame-number.js';
import { timecode } from '../../../core/math/timecode.js';
import { clamp } from '../../../core/math/vector.js';
import { formatNumber } from '../../ui/words.js';
import { extentOf } from '../model/focus.js';
import { spanOf } from '../model/selection.js';
import type { Session } from '../model/session.js';
import { drawFindings } from './finding-marks.js';
import { drawLoopRange, drawShotWindow, drawUnplayed } from './range-shading.js';
import { RULER_HEIGHT } from './rows.js';
import { drawMarkers } from './ruler-markers.js';
import { roundStep } from './time-axis.js';
import { type DrawTarget, edgesOfRootRange, type TimelineView } from './timeline-view.js';

/** The strip along the bottom of the ruler holds notes, and the handles that stretch the selected keys. */
export const STRIP_TOP = 20;
const LABEL_Y = 12;
export const NOTE_COLOR = '#ee5fa7';

/** The frames of the two handles that stretch the selected keys. There are none if the keys are on one frame. */
export function stretchHandles({ selection, isReadOnly }: Session): readonly [number, number] | undefined {
  const { first, last } = spanOf(selection.keys ?? []);
  return last > first && !isReadOnly ? [first, last] : undefined;
}

function labelOf({ editor: { settings, session } }: TimelineView, frame: number): string {
  const number = frameNumber(frame, session.focus);
  if (!settings.showsTimecode || number < 0) return formatNumber(number, 2);
  return timecode(number, session.player.template.rate).replace(/^00:/, '');
}

/** The first frame in view whose number is a multiple of `step`. */
function firstRoundFrame({ time, editor: { session } }: TimelineView, step: number): number {
  return frameOfNumber(Math.ceil(frameNumber(time.start, session.focus) / step) * step, session.focus);
}

/** The frames from one label to the next. */
function labelStep({ time, editor: { settings, session } }: TimelineView): number {
  const leastFrames = (settings.showsTimecode ? 84 : 56) / time.pixelsPerFrame;
  const { numerator, denominator } = session.player.template.rate;
  const framesPerSecond = Math.round(numerator / denominator);
  const countsSeconds = settings.showsTimecode && leastFrames > framesPerSecond / 3;
  const unit = countsSeconds ? framesPerSecond : 1;
  return unit * Math.max(1, roundStep(leastFrames / unit));
}

/** Draws a line for each label, and shades the frames outside the sequence. Call it before drawing the rows. */
export function drawGrid(view: TimelineView, { context, palette, width, height }: DrawTarget): void {
  const { time } = view;
  const step = labelStep(view);
  context.fillStyle = palette.background;
  const { start, end } = extentOf(view.editor.session.focus);
  context.fillRect(0, 0, Math.max(0, time.xOf(start)), height);
  context.fillRect(time.xOf(end), 0, 1e9, height);
  context.fillStyle = palette.line;
  context.globalAlpha = 0.55;
  for (let frame = firstRoundFrame(view, step); time.xOf(frame) < width; frame += step)
    context.fillRect(Math.round(time.xOf(frame)), RULER_HEIGHT, 1, height);
  context.globalAlpha = 1;
}

function drawTicks(view: TimelineView, { context, palette, width }: DrawTarget): void {
  const { time, editor } = view;
  const step = labelStep(view);
  const ticksPerLabel = [5, 4, 2].find((count) => step % count === 0) ?? 1;
  const tickStep = step / ticksPerLabel;
  const playheadX = time.xOf(editor.session.localFrame);
  const playheadClearance = Math.max(27, context.measureText(labelOf(view, editor.session.localFrame)).width + 10);
  for (let frame = firstRoundFrame(view, tickStep); time.xOf(frame) < width + 40; frame += tickStep) {
    const x = Math.round(time.xOf(frame));
    const isMajor = frameNumber(frame, editor.session.focus) % step === 0;
    context.fillStyle = isMajor ? palette.muted : palette.line;
    context.fillRect(x, RULER_HEIGHT - (isMajor ? 7 : 5), 1, 7);
    if (!isMajor || Math.abs(x - playheadX) <= playheadClearance) continue;
    const label = labelOf(view, frame);
    // Where the canvas's edge would cut a label, the first frame's is moved right. Another would then name a wrong frame.
    const leastX = context.measureText(label).width / 2 + 2;
    if (x >= leastX || (frame === 0 && x > 0)) context.fillText(label, Math.max(x, leastX), LABEL_Y);
  }
  context.fillStyle = palette.line;
  context.fillRect(0, RULER_HEIGHT - 1, width, 2);
}

function drawStretchHandles({ time, editor }: TimelineView, { context, palette }: DrawTarget): void {
  const handles = stretchHandles(editor.session);
  if (!handles) return;
  const [left, right] = handles.map((frame) => time.xOf(frame));
  context.fillStyle = palette.selected;
  context.fillRect(left, RULER_HEIGHT - 3, right - left, 2);
  for (const x of [left, right]) context.fillRect(x - 2, STRIP_TOP + 1, 5, 9);
}

function drawNotes(view: TimelineView, { context, palette }: DrawTarget): void {
  const frameWidth = view.time.pixelsPerFrame * view.editor.session.focus.scale;
  for (const note of view.editor.notes?.threads ?? []) {
    const range = { start: note.currentFrame, end: note.currentEndFrame ?? note.currentFrame + 1 };
    context.beginPath();
    for (const [left, right] of edgesOfRootRange(view, range))
      context.roundRect(left - 4, STRIP_TOP, Math.max(0, right - left - frameWidth) + 9, 9, 5);
    context.fillStyle = note.resolved ? palette.muted : NOTE_COLOR;
    context.fill();
  }
}

function drawPlayhead(view: TimelineView, { context, palette, width, height }: DrawTarget): void {
  const { localFrame } = view.editor.session;
  const x = Math.round(view.time.xOf(localFrame));
  const label = labelOf(view, localFrame);
  const halfWidth = context.measureText(label).width / 2 + 6;
  const isInSight = x >= 0 && x <= width;
  const labelX = isInSight ? clamp(x, halfWidth, width - halfWidth) : x;
  context.fillStyle = palette.accent;
  context.fillRect(x - 0.25, 18, 1.5, height);
  context.beginPath();
  context.roundRect(labelX - halfWidth, 3, 2 * halfWidth, 17, 5);
  context.fill();
  context.fillStyle = palette.panel;
  context.fillText(label, labelX, LABEL_Y);
}

/** Call it after drawing the rows, which scroll under it. */
export function drawRuler(view: TimelineView, target: DrawTarget): void {
  const { context, palette, width } = target;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = palette.panel;
  context.fillRect(0, 0, width, RULER_HEIGHT);
  drawUnplayed(view, target);
  drawShotWindow(view, target);
  drawLoopRange(view, target);
  drawTicks(view, target);
  drawFindings(view, target);
  drawStretchHandles(view, target);
  drawNotes(view, target);
  drawMarkers(view, target);
  drawPlayhead(view, target);
}
