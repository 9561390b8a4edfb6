/** A cut as it is read from an OTIO file or an EDL. Its times are frames at the timeline's rate. */
import { PlayblastError, quote, type Warning } from '../error.js';
import type { FrameRate } from '../math/frame-rate.js';

export interface IncomingClip {
  /** Its name, and then those of its file and its reel, as far as the cut gives them. */
  readonly names: readonly string[];
  /** The name of its file, or else of its reel. */
  readonly media: string | undefined;
  readonly sourceStart: number;
  readonly recordStart: number;
  /** How long it lasts in the cut. */
  readonly length: number;
}

export interface IncomingMarker {
  /** It counts as the clips' `recordStart` does. */
  readonly frame: number;
  readonly text: string;
  readonly color: string;
}

export interface IncomingTrack {
  readonly name: string;
  readonly clips: IncomingClip[];
  readonly markers: IncomingMarker[];
  /** What it holds that a cut of shots cannot. */
  readonly warnings: Warning[];
}

export interface IncomingCut {
  /** The video tracks, from the lowest up. */
  readonly tracks: readonly IncomingTrack[];
  readonly warnings: readonly Warning[];
}

export const SOUND_WARNING: Warning = {
  code: 'dropped-track',
  message: "The sound tracks are not kept. The timeline's own sound follows its shots.",
};

export const transitionWarning = (kind: string, clip: string): Warning => ({
  code: 'dropped-transition',
  message: `The ${kind} at ${quote(clip)} is not kept. It became a plain cut.`,
});

export const speedWarning = (clip: string): Warning => ({
  code: 'dropped-speed',
  message: `The speed change of ${quote(clip)} is not kept. It keeps its length, and plays at normal speed.`,
});

export const gapWarning = (frames: number, clip: string): Warning => ({
  code: 'dropped-gap',
  message: `The gap of ${frames} frames before ${quote(clip)} was closed.`,
});

/** `found` says what the file's rate is, such as "is at 25 frames a second". */
export function rateError(found: string, { numerator, denominator }: FrameRate): PlayblastError {
  const own = Number((numerator / denominator).toFixed(3));
  const message = `the cut ${found}, but the timeline has ${own} frames a second; edit and export it at that rate`;
  return new PlayblastError('merge-conflict', message);
}

export function checkRate(fps: number, rate: FrameRate): void {
  if (Math.abs(fps - rate.numerator / rate.denominator) < 0.005) return;
  throw rateError(`is at ${Number(fps.toFixed(3))} frames a second`, rate);
}
