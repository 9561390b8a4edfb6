/** Finds which part of its action a timeline shows. */
import type { FrameRange } from '../math/range.js';
import type { CutSpan, Template } from './template.js';

export type PlayedRange = Pick<CutSpan, 'start' | 'end' | 'shift' | 'action'>;

/** The parts of a range of the timeline, each with the action that plays there. Without a cut, there is one. */
export function playedRanges(template: Template, range: FrameRange): PlayedRange[] {
  if (!template.spans) return [{ ...range, shift: 0, action: template }];
  return template.spans
    .filter(({ start, end }) => start < range.end && end > range.start)
    .map(({ start, end, shift, action }) => ({
      start: Math.max(start, range.start),
      end: Math.min(end, range.end),
      shift,
      action,
    }));
}
