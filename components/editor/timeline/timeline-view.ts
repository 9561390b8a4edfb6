import { actionFrameAt } from '../../../core/document/cut.js';
import type { FrameRange } from '../../../core/math/range.js';
import { applyTransform } from '../../../core/math/time-mapping.js';
import type { Point } from '../../ui/drag.js';
import type { Palette } from '../../ui/surface.js';
import type { Editor } from '../context/editor.js';
import { actionRanges } from '../model/cut-time-map.js';
import type { Row } from './rows.js';
import type { TimeAxis } from './time-axis.js';

/** What the dope sheet, the curves and the ruler share. */
export interface TimelineView {
  readonly editor: Editor;
  readonly time: TimeAxis;
  readonly rows: readonly Row[];
  /** How far the rows are scrolled. */
  readonly scrollTop: number;
  /** The corners of the box that is being dragged out. */
  box: readonly [Point, Point] | undefined;
}

/** A canvas that is being drawn on. Its size is in CSS pixels. */
export interface DrawTarget {
  readonly context: CanvasRenderingContext2D;
  readonly palette: Palette;
  readonly width: number;
  readonly height: number;
}

const SNAP_PIXELS = 6;

/**
 * How many frames a drag of `dx` pixels moves something. With snapping on, that is a whole number, or when zoomed far
 * out, just enough for one of `edges` to meet the playhead or one of `snapFrames`.
 */
export function framesDragged(
  { time, editor }: TimelineView,
  dx: number,
  edges: readonly number[] = [],
  snapFrames: readonly number[] = [],
): number {
  const frames = dx / time.pixelsPerFrame;
  if (!editor.settings.snapsFrames) return Math.round(100 * frames) / 100;
  // Adding 0 turns -0 into 0.
  const wholeFrames = Math.round(frames) + 0;
  if (time.pixelsPerFrame >= SNAP_PIXELS) return wholeFrames;

  const reachPixels = Math.min(SNAP_PIXELS, 3 * time.pixelsPerFrame);
  const pixelsTo = (shift: number): number => Math.abs(shift - frames) * time.pixelsPerFrame;
  const targets = [editor.session.localFrame, ...snapFrames];
  const [nearest] = edges
    .flatMap((edge) => targets.map((target) => target - edge))
    .filter((shift) => shift !== 0 && pixelsTo(shift) < reachPixels)
    .sort((a, b) => pixelsTo(a) - pixelsTo(b));
  return nearest ?? wholeFrames;
}

/** Where a frame of the timeline lies, in pixels, whichever sequence is shown. */
export function xOfRootFrame({ time, editor: { session } }: TimelineView, frame: number): number {
  return time.xOf(applyTransform(session.focus, actionFrameAt(session.shown, frame)));
}

/** The left and right edges, in pixels, of each part of the action that a range of the timeline shows. */
export function edgesOfRootRange({ time, editor: { session } }: TimelineView, range: FrameRange): [number, number][] {
  const xOf = (frame: number): number => time.xOf(applyTransform(session.focus, frame));
  return actionRanges(session.shown, range).map(({ start, end }) => [xOf(start), xOf(end)]);
}

/** The frame of the timeline that shows the whole frame at `x`, or the nearest that does. */
export function rootFrameAt({ time, editor: { session } }: TimelineView, x: number, near: number): number {
  return session.focus.time.toRoot(Math.round(time.frameAt(x)), near);
}
