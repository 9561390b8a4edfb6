/** Editing programs know a frame by its source time, which follows from the action's frame and so outlasts a re-cut. */
import type { TimelineDocument } from '../document/types.js';
import { type FrameRate, frameRate } from '../math/frame-rate.js';
import { timecode } from '../math/timecode.js';

export const labelsPerSecond = ({ numerator, denominator }: FrameRate): number => Math.ceil(numerator / denominator);

export const hasDropFrame = (rate: FrameRate): boolean => timecode(0, rate).includes(';');

/** The frame that has a timecode's hours, minutes, seconds and frames. */
export function frameOfLabel(label: readonly number[], perSecond: number, isDropFrame: boolean): number {
  const [hours, minutes, seconds, frames] = label;
  const allMinutes = 60 * hours + minutes;
  const dropped = isDropFrame ? (perSecond / 15) * (allMinutes - Math.floor(allMinutes / 10)) : 0;
  return (60 * allMinutes + seconds) * perSecond + frames - dropped;
}

export function framesPerHour(rate: FrameRate): number {
  return frameOfLabel([1, 0, 0, 0], labelsPerSecond(rate), hasDropFrame(rate));
}

/** The source time of the action's frame 0. It is at least one hour, so that no handle has a negative time. */
export function sourceOrigin({ fps, startFrame = 0 }: Pick<TimelineDocument, 'fps' | 'startFrame'>): number {
  const hour = framesPerHour(frameRate(fps));
  return startFrame + hour * (1 + Math.ceil(Math.max(0, -startFrame) / hour));
}
