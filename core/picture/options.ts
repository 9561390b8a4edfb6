import { nearestName } from '../document/nearest-name.js';
import { PlayblastError, quote } from '../error.js';
import type { FrameRange } from '../math/range.js';
import type { PictureFormat, Quality } from './types.js';

export interface PictureOptions {
  /** 1280 × 720 by default; one alone keeps 16:9. */
  readonly width?: number;
  readonly height?: number;
  readonly quality?: Quality;
  /** Looks through this camera, whatever the cuts. */
  readonly camera?: string;
  readonly burnIn?: boolean;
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
  /** The name to burn in, if the document has none. */
  readonly title?: string;
}

function invalid(path: string, message: string): PlayblastError {
  return new PlayblastError('invalid-option', message, { path });
}

/** `step` is 2 for video, whose sides must be even. */
function settleSize(options: PictureOptions, maxSide: number, step: 1 | 2): Omit<PictureFormat, 'quality'> {
  const width = options.width ?? (options.height === undefined ? 1280 : Math.round((options.height * 16) / 9));
  const height = options.height ?? Math.max(1, Math.round((width * 9) / 16));
  const [even, evenHeight] = [width, height].map((side) => Math.ceil(side / step) * step);
  if (Math.max(even, evenHeight) > maxSide) {
    const culprit = options.width !== undefined && even > maxSide ? 'width' : 'height';
    throw invalid(culprit, `this makes a picture of ${even} × ${evenHeight}; the limit is ${maxSide} pixels a side`);
  }
  return { width: even, height: evenHeight };
}

/** `cameras` are the ids that the timeline has. */
export function settlePicture(
  cameras: readonly string[],
  options: PictureOptions,
  maxSide: number,
  step: 1 | 2,
): Picture {
  const { camera, quality = 'full', burnIn = false } = options;
  if (camera !== undefined && !cameras.includes(camera)) {
    throw invalid('camera', `no camera has the id ${quote(camera)}${nearestName(camera, cameras)}`);
  }
  return { ...settleSize(options, maxSide, step), quality, camera, burnIn };
}

export function settleRange(frameCount: number, { from = 0, to = frameCount }: VideoOptions): FrameRange {
  if (from >= frameCount)
    throw invalid('from', `expected less than the timeline's ${frameCount} frames, found ${from}`);
  if (to > frameCount) throw invalid('to', `expected at most the timeline's ${frameCount} frames, found ${to}`);
  if (to <= from) throw invalid('to', `expected more than from, ${from}, found ${to}`);
  return { start: from, end: to };
}
