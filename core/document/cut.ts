/**
 * The tracks of a document's root make its action. Its `cut`, if it has one, lists the parts of that action which the
 * timeline shows. This file maps between the frames of the two.
 */

import { PlayblastError } from '../error.js';
import { type FrameRange, rangeAt } from '../math/range.js';
import { checkLimit } from './limits.js';
import { pathTo } from './path.js';
import type { CutShot, TimelineDocument } from './types.js';

export const MAX_CUT_SHOTS = 10_000;

/** One of a cut's shots where it lies in the timeline. `start` and `end` are frames of the timeline. */
export interface PlacedShot extends FrameRange {
  /** The frame of the action that shows on `start`. */
  readonly in: number;
  /** The frames of the action that are the shot's own. */
  readonly own: FrameRange;
  readonly name: string | undefined;
}

/** Frames of the timeline that show one unbroken part of one shot. */
export interface Span extends FrameRange {
  /** A frame of the timeline plus this is the frame of the action. */
  readonly shift: number;
  /** Whether they lie before the shot's own frames, among them, or after them. */
  readonly part: 'head' | 'own' | 'tail';
  readonly shot: PlacedShot;
}

export function shownRange(shot: CutShot): FrameRange {
  return { start: shot.in ?? shot.start, end: shot.out ?? shot.end };
}

/** The shots, end to end. `frameCount` has the last word: the cut stops short there, or its last shot runs on to it. */
export function placeShots({ cut, frameCount }: Pick<TimelineDocument, 'cut' | 'frameCount'>): PlacedShot[] {
  const shots = cut?.shots ?? [{ start: 0, end: frameCount }];
  const placed: PlacedShot[] = [];
  let start = 0;
  for (const [index, shot] of shots.entries()) {
    if (start >= frameCount) break;
    const shown = shownRange(shot);
    const end = index === shots.length - 1 ? frameCount : Math.min(frameCount, start + shown.end - shown.start);
    placed.push({ start, end, in: shown.start, own: { start: shot.start, end: shot.end }, name: shot.name });
    start = end;
  }
  return placed;
}

/** The spans of a timeline, in order. Together they cover its frames. */
export function spansOf(document: Pick<TimelineDocument, 'cut' | 'frameCount'>): Span[] {
  return placeShots(document).flatMap((shot) => {
    const shift = shot.in - shot.start;
    const spans: Span[] = [
      { part: 'head', start: shot.start, end: Math.min(shot.end, shot.own.start - shift), shift, shot },
      {
        part: 'own',
        start: Math.max(shot.start, shot.own.start - shift),
        end: Math.min(shot.end, shot.own.end - shift),
        shift,
        shot,
      },
      { part: 'tail', start: Math.max(shot.start, shot.own.end - shift), end: shot.end, shift, shot },
    ];
    return spans.filter(({ start, end }) => start < end);
  });
}

/** The frame of the action that shows on a frame of the timeline. */
export function actionFrameAt(document: Pick<TimelineDocument, 'cut' | 'frameCount'>, frame: number): number {
  const shot = rangeAt(placeShots(document), frame);
  return frame - shot.start + shot.in;
}

const actions = new WeakMap<TimelineDocument, TimelineDocument>();

/** The document that shows the whole action, uncut. It has no markers, since those belong to the timeline. */
export function actionOf(document: TimelineDocument): TimelineDocument {
  if (!document.cut) return document;
  const { cut, markers: _, ...fields } = document;
  const action = actions.get(document) ?? { ...fields, frameCount: cut.actionFrameCount };
  actions.set(document, action);
  return action;
}

/** A document's cut and markers over another action, such as one that a merge has made from `actionOf(document)`. */
export function withAction(document: TimelineDocument, action: TimelineDocument): TimelineDocument {
  if (!document.cut) return action;
  if (action === actionOf(document)) return document;
  const { cut, frameCount, markers } = document;
  return { ...action, frameCount, cut: { ...cut, actionFrameCount: action.frameCount }, ...(markers && { markers }) };
}

/** Refuses a cut with no shots or too many, and a shot with no frames. */
export function checkCut({ cut }: TimelineDocument): void {
  if (!cut) return;
  const invalid = (path: string, message: string): PlayblastError =>
    new PlayblastError('invalid-document', message, { path });
  if (cut.shots.length === 0) throw invalid('cut.shots', 'expected at least one shot');
  checkLimit(cut.shots.length, MAX_CUT_SHOTS, 'shots', 'cut.shots');
  for (const [index, shot] of cut.shots.entries()) {
    const shown = shownRange(shot);
    const path = (field: string): string => pathTo('cut.shots', index, field);
    if (shot.end <= shot.start)
      throw invalid(path('end'), `expected more than start, ${shot.start}, found ${shot.end}`);
    if (shown.end <= shown.start)
      throw invalid(path('out'), `expected more than in, ${shown.start}, found ${shown.end}`);
  }
}
