/** Moves the playhead as people count: in the timeline's frames, or while a sub-sequence is open, in its own. */

import { type PlacedShot, placeShots } from '../../../core/document/cut.js';
import { frameOfLabel, hasDropFrame, labelsPerSecond, sourceOrigin } from '../../../core/editorial/source-time.js';
import { frameNumber, frameOfNumber, framesText, type Numbering } from '../../../core/math/frame-number.js';
import type { FrameRate } from '../../../core/math/frame-rate.js';
import { windowOf } from './cut-time-map.js';
import type { Session } from './session.js';
import { holdsFrame } from './time-map.js';

export interface Counter extends Numbering {
  readonly frame: number;
  readonly frameCount: number;
  seek(frame: number): void;
}

export function counterOf(session: Session): Counter {
  const { focus, shown, localFrame } = session;
  const { startFrame } = focus;
  if (shown.cut && focus.id === 0) {
    return { startFrame, frame: session.frame, frameCount: shown.frameCount, seek: (frame) => session.seek(frame) };
  }
  const { frameCount } = focus.sequence;
  return { startFrame, frame: localFrame, frameCount, seek: (frame) => session.seekLocal(frame) };
}

export function stepFrame(session: Session, direction: 1 | -1): void {
  const { frame, seek } = counterOf(session);
  seek(direction > 0 ? Math.floor(frame) + 1 : Math.ceil(frame) - 1);
}

/** The nearest of some frames that lies beyond `from` in a direction. */
export function nearestBeyond(frames: readonly number[], from: number, direction: 1 | -1): number | undefined {
  return frames.filter((frame) => direction * (frame - from) > 1e-4).sort((a, b) => direction * (a - b))[0];
}

/** Goes to whichever of the focused sequence's `frames` shows next, or showed last, and returns that one. */
export function jumpAmong(session: Session, frames: readonly number[], direction: 1 | -1): number | undefined {
  const { shown, focus } = session;
  const counter = counterOf(session);
  const isShown = (frame: number): boolean => !shown.cut || focus.time.played.some((range) => holdsFrame(range, frame));
  const inCutOrder = (shot: PlacedShot): [number, number][] =>
    frames.filter((frame) => holdsFrame(windowOf(shot), frame)).map((frame) => [frame - shot.in + shot.start, frame]);
  const frameAt = new Map(
    shown.cut && focus.id === 0
      ? placeShots(shown).flatMap(inCutOrder)
      : frames.filter(isShown).map((frame) => [frame, frame]),
  );
  const place = nearestBeyond([...frameAt.keys()], counter.frame, direction);
  if (place === undefined) return undefined;
  counter.seek(place);
  return frameAt.get(place);
}

/** The number of the frame with a timecode, whose hours and minutes may be left out. */
function numberOfTimecode(text: string, rate: FrameRate): number | Error {
  const [frames, seconds, minutes = 0, hours = 0] = text.split(/[:;.]/).map(Number).reverse();
  const perSecond = labelsPerSecond(rate);
  const allMinutes = 60 * hours + minutes;
  const droppedPerMinute = hasDropFrame(rate) ? perSecond / 15 : 0;
  const isDropped = seconds === 0 && frames < droppedPerMinute && allMinutes % 10 !== 0;
  if (frames >= perSecond || seconds >= 60 || minutes >= 60 || isDropped) {
    return new Error(`No frame has the timecode ${text} at this frame rate.`);
  }
  return frameOfLabel([hours, minutes, seconds, frames], perSecond, hasDropFrame(rate));
}

/** The frame that a person means by a number, a timecode, or a step such as +12 or -1:00. */
export function readFrame(typed: string, counter: Omit<Counter, 'seek'>, rate: FrameRate): number | Error {
  const [, sign, text] = /^([-+−]?)\s*(.*)$/.exec(typed.trim()) as RegExpExecArray;
  const isTimecode = /^\d+([:;]\d+|([:;.]\d+){2,3})$/.test(text);
  if (!isTimecode && !/^(\d+[.,]?\d*|[.,]\d+)$/.test(text)) {
    return new Error('Type a frame, a timecode such as 00:00:04:12, or a step such as +12.');
  }
  const number = isTimecode ? numberOfTimecode(text, rate) : Number(text.replace(',', '.'));
  if (number instanceof Error) return number;
  if (sign === '') return frameOfNumber(number, counter);
  if (sign === '+') return counter.frame + number;
  // Where frames have negative numbers, a minus sign is part of the number.
  return (counter.startFrame ?? 0) < 0 ? frameOfNumber(-number, counter) : counter.frame - number;
}

/** The timeline's frame for a timecode that counts from one hour, as those of an EDL do. */
function frameOfRecordTime(typed: string, { shown, player }: Session): number | undefined {
  if (!/^\d+([:;.]\d+){3}$/.test(typed.trim())) return undefined;
  const number = numberOfTimecode(typed.trim(), player.template.rate);
  if (number instanceof Error || frameOfNumber(number, shown) < shown.frameCount) return undefined;
  const frame = number - sourceOrigin(shown);
  return frame >= 0 ? frame : undefined;
}

/** Goes to what was typed in the frame field. If that is outside the timeline, it goes to the nearer end and says so. */
export function goToTyped(session: Session, typed: string): void {
  const recordFrame = frameOfRecordTime(typed, session);
  const { startFrame, frameCount } = session.shown;
  const counter: Counter =
    recordFrame === undefined
      ? counterOf(session)
      : { startFrame, frameCount, frame: session.frame, seek: (frame) => session.seek(frame) };
  const frame = recordFrame ?? readFrame(typed, counter, session.player.template.rate);
  if (frame instanceof Error) {
    session.refuse(frame);
    return;
  }
  counter.seek(frame);
  const isRoot = recordFrame !== undefined || session.focus.id === 0;
  const isReached = isRoot ? frame >= 0 && frame < counter.frameCount : Math.abs(session.localFrame - frame) < 1;
  if (isReached) return;
  const range = framesText({ start: 0, end: counter.frameCount }, counter);
  const place = isRoot ? `the timeline, which has ${range}` : 'what the timeline plays of this sequence';
  session.refuse(new Error(`Frame ${frameNumber(frame, counter)} is outside ${place}.`));
}
