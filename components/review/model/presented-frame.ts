import { type FrameRate, secondsToFrames } from '../../../core/math/frame-rate.js';
import type { PresentedView } from '../../../core/review/dailies.js';

/** The frame that a view has reached after some time. Without a loop, it may lie outside the timeline. */
export function frameAfter({ frame, speed, loop }: PresentedView, elapsedMs: number, rate: FrameRate): number {
  if (speed === 0) return frame;
  const reached = frame + Math.trunc(secondsToFrames(elapsedMs / 1000, rate) * speed);
  if (!loop) return reached;
  const length = loop.end - loop.start;
  return loop.start + ((((reached - loop.start) % length) + length) % length);
}
