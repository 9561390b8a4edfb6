/** What a press or a key on the strip of shots does. */
import type { Command } from '../../../core/edit/command.js';
import { lengthOf } from '../../../core/edit/cut-list.js';
import { clamp } from '../../../core/math/vector.js';
import { drag, isPageSwipe, pointIn } from '../../ui/drag.js';
import type { Editor } from '../context/editor.js';
import { endGesture } from '../context/gesture.js';
import { reorder, type TrimKind, trim } from '../model/shot-edits.js';
import { type StripShot, shotAt } from '../model/shot-list.js';

export interface StripView {
  readonly editor: Editor;
  readonly shots: readonly StripShot[];
  readonly pixelsPerFrame: number;
  /** What the drag that is under way would do. The strip keeps its scale while there is one. */
  summary: string | undefined;
}

interface Preview {
  readonly command: Command;
  readonly summary: string;
  /** The frame to show meanwhile. */
  readonly edgeFrame: number;
}

const SNAP_PIXELS = 5;

/** A whole number of frames, or just enough for the edge on `edge` to meet one of `targets`. */
function snappedFrames(
  { editor, pixelsPerFrame }: StripView,
  dx: number,
  edge: number,
  targets: readonly number[],
): number {
  const frames = dx / pixelsPerFrame;
  const reach = editor.settings.snapsFrames ? Math.min(3, SNAP_PIXELS / pixelsPerFrame) : 0;
  const shifts = targets.map((target) => Math.round(target) - edge);
  return shifts.find((shift) => Math.abs(shift - frames) < reach) ?? Math.round(frames) + 0;
}

/** Edges snap to the playhead, to markers, and to where the shot's own frames begin and end. */
function trimming(view: StripView, shot: StripShot, kind: TrimKind): (dx: number) => Preview {
  const { shots, editor } = view;
  const { frame, document } = editor.session;
  const isStart = kind === 'start' || kind === 'slip';
  const edge = isStart ? shot.start : shot.end;
  const ownEdge = edge + (isStart ? shot.own.start - shot.in : shot.own.end - shot.out);
  const targets = kind === 'slip' ? [ownEdge] : [ownEdge, frame, ...(document.markers ?? []).map((each) => each.frame)];
  // Dragging a slipped shot's pictures to the right brings earlier ones into its window.
  const direction = kind === 'slip' ? -1 : 1;
  return (dx) => trim(shots, shot.index, kind, snappedFrames(view, direction * dx, edge, targets));
}

/** A shot passes another when the pointer crosses the middle of that one. */
function reordering({ shots, pixelsPerFrame }: StripView, shot: StripShot, pressed: number): (dx: number) => Preview {
  const others = shots.filter((other) => other !== shot);
  return (dx) => {
    const to = others.filter(({ start, end }) => (start + end) / 2 < pressed + dx / pixelsPerFrame).length;
    const { command, start } = reorder(shots, shot.index, to);
    const summary = others[to] ? `${shot.label} before ${others[to].label}` : `${shot.label} last`;
    return { command, summary, edgeFrame: start + clamp(Math.floor(pressed) - shot.start, 0, lengthOf(shot) - 1) };
  };
}

function previewerOf(view: StripView, event: PointerEvent, shot: StripShot, pressed: number): (dx: number) => Preview {
  const { shotTool } = view.editor.settings;
  const edge = (event.target as HTMLElement).dataset.edge as 'start' | 'end' | undefined;
  if (event.altKey || shotTool === 'slip') return trimming(view, shot, 'slip');
  if (!edge) return reordering(view, shot, pressed);
  const before = edge === 'start' ? view.shots[shot.index - 1] : shot;
  const rolls = event.ctrlKey || event.metaKey || shotTool === 'roll';
  return rolls && before ? trimming(view, before, 'roll') : trimming(view, shot, edge);
}

function dragShot(view: StripView, event: PointerEvent, pressed: number): void {
  const { session, host } = view.editor;
  const shotElement = (event.target as HTMLElement).closest<HTMLElement>('[data-shot]');
  const previewAt = previewerOf(view, event, view.shots[Number(shotElement?.dataset.shot)], pressed);
  const frameBefore = session.frame;
  let refusal: Error | undefined;
  const finish = (): void => {
    session.cancelGesture = undefined;
    view.summary = undefined;
    host.update();
  };
  session.cancelGesture?.();
  session.cancelGesture = drag(event, {
    move(dx): void {
      const { command, summary, edgeFrame } = previewAt(dx);
      refusal = session.preview({ command });
      if (refusal) return;
      view.summary = summary;
      session.seek(edgeFrame);
    },
    end(hasMoved): void {
      finish();
      if (hasMoved) endGesture(session, refusal);
      else session.seek(Math.floor(pressed));
    },
    cancel(): void {
      finish();
      session.discard();
      session.seek(frameBefore);
    },
  });
}

/** Listen on the element that holds all the shots, since that stays in the page while they move. */
export function pressStrip(view: StripView, event: PointerEvent): void {
  if (event.button !== 0 || isPageSwipe(event)) return;
  const { session, settings, playback } = view.editor;
  const [x] = pointIn(event.currentTarget as Element, event);
  const frameAt = (dx: number): number => (x + dx) / view.pixelsPerFrame;
  playback.pause();
  if (session.isReadOnly || !(event.target as HTMLElement).closest('[data-shot]')) {
    const scrub = (dx: number): void => session.seek(Math.floor(frameAt(dx)));
    scrub(0);
    drag(event, { move: scrub });
  } else if (settings.shotTool === 'razor') {
    const frame = Math.round(frameAt(0));
    // The second half of a double click finds the cut that the first has made.
    if (shotAt(view.shots, frame).start !== frame) session.apply({ type: 'splitShot', frame });
  } else {
    dragShot(view, event, frameAt(0));
  }
}

/** Delete removes the shot that has the focus, and Alt with an arrow moves it. Returns whether the key was one of those. */
export function runShotKey({ editor: { session }, shots }: StripView, event: KeyboardEvent, index: number): boolean {
  const direction = event.altKey ? { ArrowLeft: -1, ArrowRight: 1 }[event.key] : undefined;
  if (direction) {
    const { command, start } = reorder(shots, index, index + direction);
    if (session.apply(command)) session.seek(start);
    const holder = (event.currentTarget as HTMLElement).parentElement;
    holder?.querySelector<HTMLElement>(`[data-shot="${index + direction}"]`)?.focus();
    return true;
  }
  if (event.key !== 'Delete' && event.key !== 'Backspace') return false;
  session.apply({ type: 'removeShot', shot: index });
  return true;
}
