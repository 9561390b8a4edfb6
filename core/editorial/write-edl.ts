/** Writes a cut as a CMX 3600 edit decision list. */
import { toFps } from '../math/frame-rate.js';
import { timecode } from '../math/timecode.js';
import { movieFileOf } from './clips.js';
import type { OutgoingClip, OutgoingCut } from './outgoing-cut.js';
import { hasDropFrame } from './source-time.js';

export const REEL_LENGTH = 8;
/** The reel of a clip whose name does not fit the format. Its comment then names it. */
const AUXILIARY_REEL = 'AX';
export const BLACK_REEL = /^(BL|BLK|BLACK)$/i;

/** A line break in a user's text would start another statement. */
export const onOneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

function reelOf(name: string): string {
  return /^\w+$/.test(name) && name.length <= REEL_LENGTH && !BLACK_REEL.test(name) ? name : AUXILIARY_REEL;
}

function eventLines(clip: OutgoingClip, index: number, { rate, recordStart }: OutgoingCut): string[] {
  const { name, start, sourceStart, length, markers } = clip;
  const frames = [sourceStart, sourceStart + length, recordStart + start, recordStart + start + length];
  const times = frames.map((frame) => timecode(frame, rate)).join(' ');
  const number = `${index + 1}`.padStart(3, '0');
  return [
    '',
    `${number}  ${reelOf(name).padEnd(REEL_LENGTH)} V     C        ${times}`,
    `* FROM CLIP NAME: ${movieFileOf(name)}`,
    ...markers.map(
      ({ frame, color, text }) => `* LOC: ${timecode(recordStart + frame, rate)} ${color.padEnd(7)} ${onOneLine(text)}`,
    ),
  ];
}

/** The format has no field for the rate, so a comment gives it. Some readers allow comments only after an event. */
export function writeEdl(cut: OutgoingCut): string {
  const lines = [
    `TITLE: ${onOneLine(cut.title)}`,
    `FCM: ${hasDropFrame(cut.rate) ? 'DROP' : 'NON-DROP'} FRAME`,
    ...cut.clips.flatMap((clip, index) => eventLines(clip, index, cut)),
    `* FRAME RATE: ${toFps(cut.rate)}`,
  ];
  return `${lines.join('\r\n')}\r\n`;
}
