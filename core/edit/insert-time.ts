/** The command that puts time into a timeline's action, or takes time out of it. */

import { actionOf, placeShots, shownRange } from '../document/cut.js';
import { withIds } from '../document/ids.js';
import { sequencePath } from '../document/path.js';
import type { CutShot, TimelineDocument } from '../document/types.js';
import { frameNumber } from '../math/frame-number.js';
import { rangeAt } from '../math/range.js';
import type { Command, CommandOf } from './command.js';
import { replacement } from './difference.js';
import { checkWhole, refusal } from './fields.js';
import { movedEnd, movedFrame, type TimeChange, TimeShifter } from './shift-time.js';

function shiftAction(action: TimelineDocument, change: TimeChange): TimelineDocument {
  const shifter = new TimeShifter(action);
  const { frameCount, tracks } = shifter.shift(action, change);
  const sequences = Object.entries(shifter.sequences).map(([id, sequence]) => [
    id,
    sequence === action.sequences[id] ? sequence : { ...sequence, tracks: withIds(sequence.tracks, sequencePath(id)) },
  ]);
  return { ...action, frameCount, tracks: withIds(tracks, ''), sequences: Object.fromEntries(sequences) };
}

/** A shot of the cut with both its ranges written out. */
type FullShot = CutShot & { readonly in: number; readonly out: number };

/** `isAddressed` is set for the shot that gets any new time, even if that is at one of its edges. */
function shiftShot(shot: FullShot, change: TimeChange, isAddressed: boolean): FullShot {
  const start = shot.start === 0 ? 0 : movedFrame(shot.start, change);
  return {
    ...shot,
    start,
    end: Math.max(start + 1, movedFrame(shot.end, change)),
    in: isAddressed && shot.in === change.frame ? shot.in : movedFrame(shot.in, change),
    out: isAddressed ? movedFrame(shot.out, change) : movedEnd(shot.out, change),
  };
}

function shorten({ in: first, out, ...shot }: FullShot): CutShot {
  return { ...shot, ...(first !== shot.start && { in: first }), ...(out !== shot.end && { out }) };
}

/** Makes a change that lies within one shot of the cut. */
function changeCut(document: TimelineDocument, { frame, count }: TimeChange): TimelineDocument {
  const placed = placeShots(document);
  const addressed = rangeAt(placed, count > 0 ? frame - 1 : frame);
  const change = { frame: frame - addressed.start + addressed.in, count };
  const full = placed.map(
    ({ own, name, in: first, start, end }): FullShot => ({
      ...(name && { name }),
      ...own,
      in: first,
      out: first + end - start,
    }),
  );
  const isOwn = change.frame >= addressed.own.start && change.frame - Math.min(0, count) <= addressed.own.end;
  if (!isOwn) {
    throw refusal(
      `frame ${frameNumber(frame, document)} is in a part that its shot has gained by a trim; trim the shot instead`,
    );
  }
  const action = shiftAction(actionOf(document), change);
  const shots = full
    .map((shot, index) => shiftShot(shot, change, placed[index] === addressed))
    .filter((shot) => shot.in < shot.out)
    .map(shorten);
  const frameCount = shots.map(shownRange).reduce((sum, { start, end }) => sum + end - start, 0);
  return { ...action, frameCount, cut: { ...document.cut, actionFrameCount: action.frameCount, shots } };
}

/** Time is taken out of one shot after another, from the last, so that the frames of the earlier ones stay put. */
function changeEachShot(document: TimelineDocument, { frame, count }: TimeChange): TimelineDocument {
  if (count > 0) return changeCut(document, { frame, count });
  const touched = placeShots(document).filter(({ start, end }) => start < frame - count && end > frame);
  return touched.reduceRight((changed, { start, end }) => {
    const from = Math.max(start, frame);
    return changeCut(changed, { frame: from, count: from - Math.min(end, frame - count) });
  }, document);
}

/** The plain commands that do what `insertTime` asks. */
export function expandInsertTime(document: TimelineDocument, command: CommandOf<'insertTime'>): Command {
  const change = { frame: checkWhole(command.frame, 'frame'), count: checkWhole(command.count, 'count') };
  const { frame, count } = change;
  const { frameCount, markers } = document;
  if (frame < 0 || frame > frameCount) throw refusal(`expected a frame from 0 to ${frameCount}, found ${frame}`);
  if (frame - count > frameCount)
    throw refusal(`this takes out ${-count} frames, and only ${frameCount - frame} are left from there`);
  if (-count === frameCount) throw refusal('this takes out every frame, and a timeline needs one');
  if (count === 0) return { type: 'batch', commands: [] };
  const changed = document.cut ? changeEachShot(document, change) : shiftAction(document, change);
  const moved = markers?.map((marker) => ({ ...marker, frame: movedFrame(marker.frame, change) }));
  return replacement(document, { ...changed, ...(moved && { markers: moved }) });
}
