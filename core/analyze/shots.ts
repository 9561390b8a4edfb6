/** A timeline's shots within a budget of work, and how a frame follows its shot from one version to another. */

import { frameAfter, type TimeChange } from '../edit/time-changes.js';
import { listShots, type Shot, sourceOf } from '../evaluate/shots.js';
import type { Template } from '../evaluate/template.js';
import type { FrameRange } from '../math/range.js';
import { overlaps } from '../math/range.js';
import { applyTransform, invertTransform } from '../math/time-mapping.js';
import { clamp } from '../math/vector.js';
import { evaluateFrame, WorkBudget } from './work-budget.js';

export type { Shot };

/** A shot as a note has stored it. The earliest notes have no `actionStart`. */
export type StoredShot = Omit<Shot, 'actionStart'> & { readonly actionStart?: number };

/** Where a picture is in another version. */
export interface FollowedPicture {
  /** The shot that shows it, or that comes nearest to doing so. */
  readonly shot: Shot;
  /** The frame that it is on, or would be on if that shot were long enough. */
  readonly frame: number;
  readonly isShown: boolean;
}

/** @throws PlayblastError if the work passes `budget`. */
export function shotsOf(template: Template, budget = new WorkBudget()): Shot[] {
  return listShots(template, (evaluator, frame) => budget.spend(evaluateFrame(evaluator, frame)));
}

/** A frame of the timeline plus this is the frame of the action. */
export const shiftOf = ({ start, actionStart = start }: StoredShot): number => actionStart - start;

/** The range of a shot's cut in the action, once `changes` have been made. */
export function cutRangeOf(shot: StoredShot, changes: readonly TimeChange[] = []): FrameRange {
  const { start, end } = shot.cutRange ?? { start: shot.start + shiftOf(shot), end: shot.end + shiftOf(shot) };
  return { start: frameAfter(start, changes), end: frameAfter(end, changes) };
}

/** The shots that the same cut makes in another version. A split gives several. */
function piecesOf(shot: StoredShot, range: FrameRange, shots: readonly Shot[]): Shot[] {
  const source = sourceOf(shot);
  const family = shots.filter((other) => sourceOf(other) === source);
  const unmoved = family.find(({ cutRange }) => cutRange?.start === range.start && cutRange.end === range.end);
  // A re-cut changes the order of shots, so there only its place in the action tells an unnamed shot from another.
  const inCut = family[0]?.isInCut
    ? (family.find((other) => overlaps(cutRangeOf(other), range)) ?? family.find(({ cutRange }) => !cutRange))
    : undefined;
  const isKnownByPlace = family[0]?.isInCut && (shot.name === null || shot.repeat > 0);
  const match = unmoved ?? inCut ?? (isKnownByPlace ? undefined : (family[shot.repeat] ?? family.at(-1)));
  if (!match) return [];
  return family.filter(({ cutRange }) => !cutRange || !match.cutRange || cutRange.start === match.cutRange.start);
}

/** Finds a frame of `shot` among the shots of another version. It is undefined if its shot has gone. */
export function followPicture(
  frame: number,
  shot: StoredShot,
  shots: readonly Shot[],
  changes: readonly TimeChange[] = [],
): FollowedPicture | undefined {
  const oldAction = frame + shiftOf(shot);
  const action = frameAfter(oldAction, changes);
  const isTakenOut = frameAfter(oldAction + 1, changes) === action;
  const range = cutRangeOf(shot, changes);
  const frameIn = (piece: Shot): number => {
    // Inserted time also moves the frames inside a sub-sequence, so its clock then says nothing.
    if (shot.clock && piece.clock && changes.length === 0) {
      return invertTransform(piece.clock, applyTransform(shot.clock, frame));
    }
    // A cut that still ends where it did has been trimmed, not moved, and its action is where it was.
    const { cutRange = range } = piece;
    const isMoved = cutRange.end !== range.end && (shot.cutRange !== undefined || !shot.isInCut);
    return action + (isMoved ? cutRange.start - range.start : 0) - shiftOf(piece);
  };
  const found = piecesOf(shot, range, shots).map((piece) => {
    const at = Math.round(frameIn(piece));
    const distance = Math.abs(at - clamp(at, piece.start, piece.end - 1));
    const unlikeness = 2 * Number(piece.name !== shot.name) + Number(piece.repeat !== shot.repeat);
    return { piece, at, distance, unlikeness };
  });
  const [best] = found.sort((a, b) => a.distance - b.distance || a.unlikeness - b.unlikeness);
  return best && { shot: best.piece, frame: best.at, isShown: best.distance === 0 && !isTakenOut };
}

/** The frame of its shot that is nearest to a picture, in another version. It is undefined if the shot has gone. */
export function followShot(frame: number, shot: StoredShot, shots: readonly Shot[]): number | undefined {
  const found = followPicture(frame, shot, shots);
  return found && clamp(found.frame, found.shot.start, found.shot.end - 1);
}
