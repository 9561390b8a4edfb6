/** What SRT and WebVTT share: cues, and their times. */
import { PlayblastError, type Warning } from '../../error.js';
import { type FrameRate, framesToSeconds, secondsToFrames } from '../../math/frame-rate.js';

export type SubtitleFormat = 'srt' | 'vtt';

/** Plain text, and who says it. */
export interface Speech {
  readonly text: string;
  readonly speaker?: string;
}

/** A subtitle in whole frames. It shows from `start` up to, but not on, `end`. */
export interface Cue extends Speech {
  readonly start: number;
  readonly end: number;
}

/** A subtitle as a file times it. */
export interface FileCue extends Speech {
  readonly startMs: number;
  readonly endMs: number;
  /** The line of the file that gives its times, from 1. */
  readonly line: number;
}

export interface SubtitleFile {
  readonly cues: readonly FileCue[];
  /** The language that a WebVTT header gives. */
  readonly language: string | undefined;
  readonly warnings: readonly Warning[];
}

export function subtitleError(line: number, message: string): PlayblastError {
  return new PlayblastError('invalid-subtitles', `line ${line}: ${message}`);
}

export function frameToMs(frame: number, rate: FrameRate): number {
  return Math.round(1000 * framesToSeconds(frame, rate));
}

/** The nearest whole frame. It undoes `frameToMs` exactly at every rate that a document may have. */
export function msToFrame(ms: number, rate: FrameRate): number {
  return Math.round(secondsToFrames(ms / 1000, rate));
}
