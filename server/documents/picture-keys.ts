/** Names what each shot shows, so that two versions of a shot can be compared without drawing either. */
import { createHash } from 'node:crypto';
import { type Shot, shotsOf } from '../../core/analyze/shots.js';
import { STATE_WORK, type WorkBudget } from '../../core/analyze/work-budget.js';
import type { Template } from '../../core/evaluate/template.js';
import { framesIn } from '../../core/math/range.js';
import type { Picture } from '../../core/picture/options.js';
import type { Scripter } from '../../core/picture/scripter.js';

export interface KeyedShot extends Shot {
  /**
   * A SHA-256 of all that the shot's frames show, with their fades and default subtitles, and of the frame rate. Shots
   * with equal keys look the same on a review page.
   *
   * The key does not depend on the shot's name or its place in the timeline, on sound, on burn-ins, or on the
   * machine that draws. Another release of Playblast may give other keys, so compare only keys from one release.
   */
  readonly pictureKey: string;
}

/** The full video of a review page. A document of another aspect lies within it, between black bars. */
export const REVIEW_PICTURE: Picture = { width: 1280, height: 720, quality: 'full', camera: undefined, burnIn: false };
/** A shot is hashed in pieces, so that a long one is never held in memory. */
const FRAMES_PER_SCRIPT = 30;

/** @throws PlayblastError if the work passes `budget`. */
export function keyShots(template: Template, scripter: Scripter, budget: WorkBudget): KeyedShot[] {
  const { rate, scene } = template;
  budget.checkPlayback(template);
  return shotsOf(template, budget).map((shot) => {
    const hash = createHash('sha256').update(`${rate.numerator}/${rate.denominator}`);
    for (let start = shot.start; start < shot.end; start += FRAMES_PER_SCRIPT) {
      const frames = framesIn({ start, end: Math.min(shot.end, start + FRAMES_PER_SCRIPT) });
      budget.spend(STATE_WORK * (1 + scene.ids.length) * frames.length);
      hash.update(JSON.stringify(scripter.script(frames, REVIEW_PICTURE)));
    }
    return { ...shot, pictureKey: hash.digest('hex') };
  });
}
