import { nearestName } from '../document/nearest-name.js';
import { PlayblastError, quote } from '../error.js';
import type { FrameRange } from '../math/range.js';
import type { PictureFormat, Quality } from './types.js';

export interface PictureOptions {
  /** The size in pixels. It is 1280 wide by default. A side that is not given keeps the document's aspect, or 16:9. */
  readonly width?: number;
  readonly height?: number;
  readonly quality?: Quality;
  /** Looks through this camera, whatever the cuts. */
  readonly camera?: string;
  readonly burnIn?: boolean;
  /** A language of the document, or `off`. It is the first subtitle track's language by default. */
  readonly subtitles?: string;
  /** Shows only this shot, by its name or its clip's. Frames then count from the start of its movie. */
  readonly shot?: string;
  /** The frames of the action to show before and after that shot. */
  readonly handles?: number;
}

/** The movie of one shot. */
export interface ShotMovie {
  /** The name of its file, without the ending. */
  readonly clip: string;
  /** The shot's place in the cut. */
  readonly index: number;
  readonly handles: number;
  readonly frameCount: number;
  /** The source time of its first frame, in frames. */
  readonly sourceStart: number;
}

export interface VideoOptions extends PictureOptions {
  /** The first frame, and the one after the last. */
  readonly from?: number;
  readonly to?: number;
}

/** Picture options, checked and with their defaults. */
export interface Picture extends PictureFormat {
  readonly camera: string | undefined;
  readonly burnIn: boolean;
  /** As it was asked for. `Scripter` checks it against the document, and fills in the default. */
  readonly subtitles?: string;
  /** The name to burn in, if the document has none. */
  readonly title?: string;
  readonly movie?: ShotMovie;
}

/** What a picture's options are checked against. */
export interface PicturedTimeline {
  /** The ids of its cameras. */
  readonly cameras: readonly string[];
  readonly aspect?: number | null;
  /** The movie that the option `shot` names. */
  readonly movie?: ShotMovie;
}

function invalid(path: string, message: string): PlayblastError {
  return new PlayblastError('invalid-option', message, { path });
}

type Size = Omit<PictureFormat, 'quality'>;

const DEFAULT_WIDTH = 1280;

const roundUp = (pixels: number, step: number): number => Math.ceil(pixels / step) * step;
const roundNearest = (pixels: number, step: number): number => Math.max(1, Math.round(pixels / step)) * step;

/** The size for a document with no aspect, in which a side that is not given keeps 16:9. */
function sizeWithoutAspect(options: PictureOptions, step: number): Size {
  const width = options.width ?? (options.height === undefined ? DEFAULT_WIDTH : Math.round((options.height * 16) / 9));
  const height = options.height ?? Math.max(1, Math.round((width * 9) / 16));
  return { width: roundUp(width, step), height: roundUp(height, step) };
}

/** The even width nearest to `wanted` at which neither side of a picture passes `maxSide`. */
export function widthWithin(wanted: number, aspect: number, maxSide: number): number {
  const evenSide = maxSide - (maxSide % 2);
  return Math.min(wanted, 2 * Math.max(1, Math.floor((evenSide * Math.min(1, aspect)) / 2)));
}

/** The size for a document with an aspect, which a side that is not given follows. */
export function sizeWithAspect(options: PictureOptions, aspect: number, maxSide: number, step: number): Size {
  const width = options.width && roundUp(options.width, step);
  const height = options.height && roundUp(options.height, step);
  if (width) return { width, height: height ?? roundNearest(width / aspect, step) };
  if (height) return { width: roundNearest(height * aspect, step), height };
  const defaultWidth = widthWithin(DEFAULT_WIDTH, aspect, maxSide);
  return { width: defaultWidth, height: roundNearest(defaultWidth / aspect, 2) };
}

/** Each side is a multiple of `step`. That is 2 for video, whose sides must be even. */
function resolveSize(options: PictureOptions, aspect: PicturedTimeline['aspect'], maxSide: number, step: 1 | 2): Size {
  const size = aspect ? sizeWithAspect(options, aspect, maxSide, step) : sizeWithoutAspect(options, step);
  if (Math.max(size.width, size.height) > maxSide) {
    const blamesWidth = options.width !== undefined && (size.width > maxSide || options.height === undefined);
    const option = blamesWidth ? 'width' : 'height';
    const message = `this makes a picture of ${size.width} × ${size.height}; the limit is ${maxSide} pixels a side`;
    throw invalid(option, message);
  }
  return size;
}

/** Checks a picture's options, and fills in the defaults. */
export function resolvePicture(
  { cameras, aspect, movie }: PicturedTimeline,
  options: PictureOptions,
  maxSide: number,
  step: 1 | 2,
): Picture {
  const { camera, quality = 'full', burnIn = false, subtitles } = options;
  if (options.handles !== undefined && options.shot === undefined) throw invalid('handles', 'this needs shot');
  if (camera !== undefined && !cameras.includes(camera)) {
    throw invalid('camera', `no camera has the id ${quote(camera)}${nearestName(camera, cameras)}`);
  }
  return {
    ...resolveSize(options, aspect, maxSide, step),
    quality,
    camera,
    burnIn,
    ...(subtitles !== undefined && { subtitles }),
    ...(movie && { movie }),
  };
}

/** Checks the frames that a video asks for, and fills in the defaults. */
export function resolveRange(frameCount: number, { from = 0, to = frameCount }: VideoOptions): FrameRange {
  if (from >= frameCount)
    throw invalid('from', `expected less than the timeline's ${frameCount} frames, found ${from}`);
  if (to > frameCount) throw invalid('to', `expected at most the timeline's ${frameCount} frames, found ${to}`);
  if (to <= from) throw invalid('to', `expected more than from, ${from}, found ${to}`);
  return { start: from, end: to };
}
