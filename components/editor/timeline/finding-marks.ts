/** Marks the frames that the framing rules report: a bar on the ruler, and a tint over the rows. */
import { isFraming } from '../../../core/analyze/finding.js';
import { mergeRanges } from '../../../core/math/range.js';
import { findingsOf } from '../context/findings.js';
import { RULER_HEIGHT } from './rows.js';
import { type DrawTarget, edgesOfRootRange, type TimelineView } from './timeline-view.js';

const FINDING_COLOR = '#f0443a';
const BAR_HEIGHT = 3;
const LEAST_WIDTH = 4;

export function drawFindings(view: TimelineView, { context, height }: DrawTarget): void {
  const framing = findingsOf(view.editor).filter(isFraming);
  const ranges = framing.map(({ frame, endFrame = frame + 1 }) => ({ start: frame, end: endFrame }));
  context.fillStyle = FINDING_COLOR;
  for (const [left, right] of mergeRanges(ranges).flatMap((range) => edgesOfRootRange(view, range))) {
    const width = Math.max(LEAST_WIDTH, right - left);
    context.fillRect(left, RULER_HEIGHT - BAR_HEIGHT, width, BAR_HEIGHT);
    context.globalAlpha = 0.07;
    context.fillRect(left, RULER_HEIGHT, width, height);
    context.globalAlpha = 1;
  }
}
