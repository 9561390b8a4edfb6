import { quote } from '../error.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { Mask } from '../evaluate/row-layout.js';
import { cameraOf, shotOf } from '../evaluate/state.js';
import { framesText, type Numbering } from '../math/frame-number.js';
import type { FrameRule, RuleFinding } from './finding.js';

/** Consecutive frames with the same camera and shot. */
interface Run {
  readonly start: number;
  end: number;
  readonly camera: string | null;
  readonly shot: string | null;
  /** Whether a cut chose the camera. Without one, the timeline's first camera is used. */
  readonly isCut: boolean;
  /** Its shot's index, if the timeline has been cut. */
  readonly index: number | undefined;
}

/** Finds one-frame shots, and gaps between camera cuts. */
export class CutRule implements FrameRule {
  private readonly runs: Run[] = [];

  constructor(
    private readonly numbering: Numbering,
    private readonly evaluator: Evaluator,
  ) {}

  checkFrame(frame: number): number {
    const { pose } = this.evaluator;
    const row = pose.scene.ids.length;
    const isCut = ((pose.driven[row] | (pose.base.masks.get(row) ?? 0)) & Mask.camera) !== 0;
    const camera = cameraOf(pose);
    const shot = shotOf(pose);
    const index = this.evaluator.span?.shotIndex;
    const last = this.runs.at(-1);
    if (last?.camera === camera && last.shot === shot && last.isCut === isCut && last.index === index)
      last.end = frame + 1;
    else this.runs.push({ start: frame, end: frame + 1, camera, shot, isCut, index });
    return 1;
  }

  findings(): RuleFinding[] {
    const { runs } = this;
    const firstCut = runs.findIndex(({ isCut }) => isCut);
    const lastCut = runs.findLastIndex(({ isCut }) => isCut);
    return runs.flatMap(({ start, end, camera, shot, isCut }, i): RuleFinding[] => {
      if (!isCut && i > firstCut && i < lastCut) {
        const frames = framesText({ start, end }, this.numbering);
        return [
          {
            rule: 'camera-gap',
            frame: start,
            message: `No camera cut covers ${frames}, so the picture falls back to ${quote(camera)}.`,
          },
        ];
      }
      const isOneFrameShot =
        end - start === 1 &&
        runs.length > 1 &&
        (isCut || shot !== null || camera !== (runs[i - 1] ?? runs[i + 1]).camera);
      return isOneFrameShot
        ? [{ rule: 'one-frame-shot', frame: start, message: `The shot ${quote(shot ?? camera)} lasts one frame.` }]
        : [];
    });
  }
}
