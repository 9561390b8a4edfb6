import { playingSections } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import type { FrameRule, RuleFinding } from './finding.js';
import { isFadedOut } from './live-cut.js';

/** Finds a timeline that fades cover from its first frame to its last. */
export class FadeRule implements FrameRule {
  private coveredFrames = 0;

  constructor(
    private readonly document: TimelineDocument,
    private readonly evaluator: Evaluator,
  ) {}

  checkFrame(frame: number): number {
    if (frame === this.coveredFrames && isFadedOut(this.evaluator)) this.coveredFrames++;
    return 0;
  }

  findings(): RuleFinding[] {
    if (this.coveredFrames < this.document.frameCount) return [];
    const [first] = playingSections('fade', this.document);
    const message =
      'A fade covers the picture on every frame. To fade in, give it an end and an easeOut. To fade out, give it a start and an easeIn.';
    return [{ rule: 'always-faded', frame: 0, ...(first && { path: first.path() }), message }];
  }
}
