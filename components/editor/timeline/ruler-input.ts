/** What a press on the ruler does. */

import { invertTransform } from '../../../core/math/time-mapping.js';
import { clamp } from '../../../core/math/vector.js';
import { drag, type Point } from '../../ui/drag.js';
import { editDrag } from '../context/gesture.js';
import { showNote } from '../context/show-note.js';
import type { Outcome } from '../model/change.js';
import { contextOf, scaleKeys } from '../model/key-edits.js';
import { STRIP_TOP, stretchHandles } from './ruler.js';
import { markerAt, pressMarker } from './ruler-markers.js';
import { rootFrameAt, type TimelineView, xOfRootFrame } from './timeline-view.js';

const HIT_PIXELS = 6;
const LEAST_STRETCH = 0.01;

/** Stretches the selected keys about the frame `pivot`, by dragging the handle on the frame `handle`. */
function dragStretch(
  { time, editor }: TimelineView,
  event: PointerEvent,
  x: number,
  handle: number,
  pivot: number,
): void {
  const { session, settings } = editor;
  const context = contextOf(session);
  editDrag(session, event, {
    change(dx): Outcome {
      const exactFrame = time.frameAt(x + dx);
      const frame = settings.snapsFrames ? Math.round(exactFrame) : exactFrame;
      const factor = Math.max(LEAST_STRETCH, (frame - pivot) / (handle - pivot));
      return scaleKeys(context, pivot, factor, settings.snapsFrames);
    },
  });
}

function dragLoopRange(view: TimelineView, event: PointerEvent, x: number): void {
  const { time, editor } = view;
  const { session, playback } = editor;
  const frameAt = (dx: number): number => {
    if (session.shown.cut) return Math.round(rootFrameAt(view, x + dx, session.frame));
    const localFrame = Math.round(time.frameAt(x + dx));
    return clamp(Math.round(invertTransform(session.focus, localFrame)), 0, session.shown.frameCount);
  };
  const move = (dx: number): void => {
    const start = Math.min(frameAt(0), frameAt(dx));
    const end = Math.max(frameAt(0), frameAt(dx));
    playback.range = end > start ? { start, end } : undefined;
    editor.set({});
  };
  move(0);
  drag(event, { move });
}

/** A drag scrubs. With Shift it sets the loop range, and from a handle it stretches the selected keys. */
export function pressRuler(view: TimelineView, event: PointerEvent, [x, y]: Point): void {
  const { time, editor } = view;
  const { session, playback } = editor;
  const isHit = (targetX: number): boolean => y >= STRIP_TOP && Math.abs(targetX - x) < HIT_PIXELS;
  const handles = stretchHandles(session);
  const handle = handles?.find((frame) => isHit(time.xOf(frame)));
  if (handles && handle !== undefined) {
    const [first, last] = handles;
    dragStretch(view, event, x, handle, handle === first ? last : first);
    return;
  }
  if (event.shiftKey) {
    dragLoopRange(view, event, x);
    return;
  }
  const marker = markerAt(view, [x, y]);
  if (marker >= 0 && !session.isReadOnly) {
    pressMarker(view, event, marker);
    return;
  }
  const note = editor.notes?.threads.find(({ currentFrame }) => isHit(xOfRootFrame(view, currentFrame)));
  const scrub = (dx: number): void => session.seekLocal(Math.round(time.frameAt(x + dx)));
  playback.pause();
  if (note) showNote(editor, note);
  else scrub(0);
  drag(event, { move: scrub });
}
