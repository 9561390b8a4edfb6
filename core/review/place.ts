/** Places a note on its picture in another version than its own. */
import { type FollowedPicture, followPicture, type Shot, type StoredShot, shiftOf } from '../analyze/shots.js';
import { frameAfter, type TimeChange } from '../edit/time-changes.js';
import { clamp } from '../math/vector.js';
import type { NotePlace } from './notes.js';

/** A note's frames and its shot, in one version. */
export interface Anchor {
  readonly frame: number;
  readonly endFrame: number | null;
  readonly shot: StoredShot;
}

/** The version to place a note in. */
export interface Destination {
  readonly frameCount: number;
  readonly shots: readonly Shot[];
  /** The time that has been put into the action, or taken out, since the note's version. */
  readonly timeChanges: readonly TimeChange[];
}

type Place = Omit<NotePlace, 'id'>;

export const shotOn = (shots: readonly Shot[], frame: number): Shot | undefined =>
  shots.find(({ start, end }) => start <= frame && frame < end);

/** Whether the picture's own cut still reaches it, and another cut lies over it there. */
function isCovered({ shot, frame }: FollowedPicture, shots: readonly Shot[]): boolean {
  const cover = shotOn(shots, frame);
  const action = frame + shiftOf(shot);
  if (!cover || !shot.cutRange || shiftOf(cover) !== shiftOf(shot)) return false;
  return shot.cutRange.start <= action && action < shot.cutRange.end;
}

/** The frame that shows a frame of the action, or else the one where the action is next taken up. */
function frameOfAction(action: number, shots: readonly Shot[]): number | undefined {
  const later = shots.filter((shot) => shot.end + shiftOf(shot) > action);
  const [next] = later.sort((a, b) => a.actionStart - b.actionStart);
  return next && Math.max(next.start, action - shiftOf(next));
}

/** Where a range ends. It stops with its first shot if the rest of it no longer comes after that. */
function endOfRange({ frame, shot }: Anchor, endFrame: number, first: FollowedPicture, to: Destination): number {
  const actionOf = (oldFrame: number): number => frameAfter(oldFrame + shiftOf(shot), to.timeChanges);
  if (endFrame > shot.end) {
    const last = frameOfAction(actionOf(endFrame - 1), to.shots);
    return last !== undefined && last >= first.frame ? last + 1 : first.shot.end;
  }
  const end = first.frame + actionOf(endFrame - 1) + 1 - actionOf(frame);
  const lastShot = shotOn(to.shots, end - 1);
  return lastShot && shiftOf(lastShot) === shiftOf(first.shot) ? end : Math.min(end, first.shot.end);
}

function placeWithoutShot({ frame, endFrame, shot }: Anchor, { frameCount, shots, timeChanges }: Destination): Place {
  const near = frameOfAction(frameAfter(frame + shiftOf(shot), timeChanges), shots);
  const currentFrame = Math.min(near ?? frameCount, frameCount - 1);
  const currentEndFrame = endFrame === null ? null : Math.min(currentFrame + endFrame - frame, frameCount);
  return { currentFrame, currentEndFrame, isShotGone: true };
}

export function placeNote(anchor: Anchor, to: Destination): Place {
  const { frame, endFrame, shot } = anchor;
  const first = followPicture(frame, shot, to.shots, to.timeChanges);
  if (!first) return placeWithoutShot(anchor, to);
  const currentFrame = isCovered(first, to.shots)
    ? first.frame
    : clamp(first.frame, first.shot.start, first.shot.end - 1);
  if (endFrame === null) {
    return { currentFrame, currentEndFrame: null, isShotGone: false, ...(!first.isShown && { isPictureCut: true }) };
  }
  const end = endOfRange(anchor, endFrame, first, to);
  const isPartShown = first.frame < first.shot.end && end > first.shot.start;
  return {
    currentFrame,
    currentEndFrame: clamp(end, currentFrame + 1, to.frameCount),
    isShotGone: false,
    ...(!isPartShown && { isPictureCut: true }),
    ...(currentFrame > first.frame && { framesCutFromStart: currentFrame - first.frame }),
  };
}
