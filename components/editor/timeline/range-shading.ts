/** Shades ranges of frames over the ruler and the rows. */
import type { FrameRange } from '../../../core/math/range.js';
import { shownWindow } from '../model/place-section.js';
import { RULER_HEIGHT } from './rows.js';
import { type DrawTarget, edgesOfRootRange, type TimelineView } from './timeline-view.js';

/** Hatches the frames of the focused sequence that this use of it does not play, or that have been cut out. */
export function drawUnplayed({ time, editor }: TimelineView, { context, palette, width, height }: DrawTarget): void {
  const { focus } = editor.session;
  const { played } = focus.time;
  const gapStarts = [0, ...played.map(({ end }) => end)];
  const gapEnds = [...played.map(({ start }) => start), focus.sequence.frameCount];
  for (const [i, start] of gapStarts.entries()) {
    const left = Math.max(0, time.xOf(start));
    const right = Math.min(width, time.xOf(gapEnds[i]));
    if (right <= left) continue;
    context.save();
    context.beginPath();
    context.rect(left, 0, right - left, height);
    context.clip();
    context.fillStyle = palette.background;
    context.globalAlpha = 0.55;
    context.fillRect(left, 0, right - left, height);
    context.beginPath();
    for (let x = left - RULER_HEIGHT; x < right; x += 7) {
      context.moveTo(x, RULER_HEIGHT);
      context.lineTo(x + RULER_HEIGHT, 0);
    }
    context.strokeStyle = palette.muted;
    context.globalAlpha = 0.3;
    context.lineWidth = 1;
    context.stroke();
    context.restore();
  }
}

function tint({ context, height }: DrawTarget, [left, right]: readonly number[], color: string): void {
  context.fillStyle = color;
  context.globalAlpha = 0.25;
  context.fillRect(left, 0, right - left, RULER_HEIGHT);
  context.globalAlpha = 0.06;
  context.fillRect(left, RULER_HEIGHT, right - left, height);
  context.globalAlpha = 1;
}

/** In a timeline that has been cut, lights the frames that the shot under the playhead shows. */
export function drawShotWindow({ time, editor }: TimelineView, target: DrawTarget): void {
  const shown: FrameRange | undefined = shownWindow(editor.session);
  if (shown) tint(target, [time.xOf(shown.start), time.xOf(shown.end)], target.palette.selected);
}

export function drawLoopRange(view: TimelineView, target: DrawTarget): void {
  const { range } = view.editor.playback;
  for (const edges of range ? edgesOfRootRange(view, range) : []) tint(target, edges, target.palette.accent);
}
