/** How two versions differ on one frame in what belongs to no object: the cut, its blend, fades and subtitles. */
import { isEqual } from '../edit/difference.js';
import { quote } from '../error.js';
import type { Target } from '../evaluate/constraint.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { type FadeState, readFade, type SubtitleState, shownSubtitles, subtitleOf } from '../evaluate/overlays.js';
import type { Pose } from '../evaluate/pose.js';
import { cameraOf, shotOf } from '../evaluate/state.js';
import type { ViewState } from '../evaluate/view-solver.js';
import { snap } from '../math/ticks.js';
import { isSameView } from '../picture/frame-change.js';
import { liveCut, subjectsOf } from './live-cut.js';
import { fixedDifference, type PropertyDifference, unwordedDifference } from './object-differences.js';
import { areTakes } from './shot-changes.js';

const TOLERANCE = 1e-6;
const FASTER = 'more quickly';
const SLOWER = 'more slowly';

/** What a frame holds besides its objects and its cut. */
export interface FrameEffects {
  /** The view, but only while a cut blends in. At other times it follows from the camera's state. */
  readonly blended: ViewState | undefined;
  readonly fade: FadeState | undefined;
  readonly subtitles: readonly SubtitleState[];
  readonly subjects: readonly Target[];
}

/** Reads the frame that an evaluator last ran. */
export function effectsOf(evaluator: Evaluator): FrameEffects {
  const { list, clock } = evaluator.active;
  const cut = liveCut(evaluator);
  const blendIn = cut?.behavior.cut?.(cut.data).blendIn;
  const mayBlend = cut && blendIn && clock.frame <= snap(cut.start + blendIn / cut.clock.speed);
  const view = mayBlend ? evaluator.view() : null;
  return {
    blended: view?.blend ? view : undefined,
    fade: readFade(list),
    subtitles: shownSubtitles(list).map(subtitleOf),
    subjects: subjectsOf(cut),
  };
}

/** A change of camera, or failing that a change in the shot's name. */
export function cutDifferences(older: Pose, newer: Pose): PropertyDifference[] {
  if (cameraOf(older) !== cameraOf(newer)) {
    return [fixedDifference('camera', `The camera is ${cameraOf(newer)}, and was ${cameraOf(older)},`)];
  }
  if (shotOf(older) === shotOf(newer)) return [];
  return [fixedDifference('shot', `The shot is ${shotOf(newer) ?? 'unnamed'}, and was ${shotOf(older) ?? 'unnamed'},`)];
}

/** A blend that differs only because one of its cameras does is not worded again. */
export function blendDifferences({ blended: a }: FrameEffects, { blended: b }: FrameEffects): PropertyDifference[] {
  if (!a?.blend || !b?.blend) {
    // With these directions and no variant, the last frames of a longer or shorter blend join the run before them.
    if (a?.blend)
      return [
        {
          ...fixedDifference('blend', `The view no longer blends from ${a.blend.from}`),
          direction: FASTER,
          variant: undefined,
        },
      ];
    return b?.blend
      ? [
          {
            ...fixedDifference('blend', `The view now blends from ${b.blend.from}`),
            direction: SLOWER,
            variant: undefined,
          },
        ]
      : [];
  }
  if (a.blend.from !== b.blend.from && !areTakes(a.blend.from, b.blend.from)) {
    return [fixedDifference('blend', `The view blends from ${b.blend.from}, and not from ${a.blend.from},`)];
  }
  const gain = b.blend.progress - a.blend.progress;
  if (Math.abs(gain) > TOLERANCE) {
    const describe = (direction = 'at another pace'): string => `The view blends from ${b.blend?.from} ${direction}`;
    return [{ property: 'blend', size: Math.abs(gain), direction: gain > 0 ? FASTER : SLOWER, describe }];
  }
  const planes = { near: 0, far: 0 };
  return isSameView({ ...a, ...planes }, { ...b, ...planes }, TOLERANCE) ? [] : [unwordedDifference('blend')];
}

function fadeDifferences(a: FadeState | undefined, b: FadeState | undefined): PropertyDifference[] {
  const gain = (b?.opacity ?? 0) - (a?.opacity ?? 0);
  const describe = (direction = 'differently'): string => `The picture is faded ${direction}`;
  const differences: PropertyDifference[] = [];
  if (Math.abs(gain) > TOLERANCE) {
    differences.push({ property: 'fade', size: Math.abs(gain), direction: gain > 0 ? 'more' : 'less', describe });
  }
  if (a && b && a.color !== b.color) differences.push(fixedDifference('fadeColor', 'The fade has another colour'));
  return differences;
}

function linesText(lines: readonly SubtitleState[]): string {
  return lines.map(({ text, speaker }) => `${quote(text)}${speaker ? ` (${speaker})` : ''}`).join(' and ');
}

function subtitleText(language: string, before: readonly SubtitleState[], after: readonly SubtitleState[]): string {
  if (before.length === 0) return `The ${language} subtitle ${linesText(after)} now shows`;
  if (after.length === 0) return `The ${language} subtitle ${linesText(before)} no longer shows`;
  return `The ${language} subtitle is ${linesText(after)}, and was ${linesText(before)},`;
}

function subtitleDifferences(a: readonly SubtitleState[], b: readonly SubtitleState[]): PropertyDifference[] {
  const languages = new Set([...a, ...b].map(({ language }) => language));
  return [...languages].flatMap((language) => {
    const [before, after] = [a, b].map((lines) => lines.filter((line) => line.language === language));
    if (isEqual(before, after)) return [];
    const text = subtitleText(language, before, after);
    return [fixedDifference('subtitles', text)];
  });
}

/** The differences that show in the picture. */
export function overlayDifferences(a: FrameEffects, b: FrameEffects): PropertyDifference[] {
  return [...fadeDifferences(a.fade, b.fade), ...subtitleDifferences(a.subtitles, b.subtitles)];
}

/** Subjects are in no state and in no picture. Their order does not matter. */
export function subjectDifferences(a: FrameEffects, b: FrameEffects): PropertyDifference[] {
  const [before, after] = [a, b].map(({ subjects }) => {
    const names = subjects.map(({ object, joint }) => (joint === undefined ? object : `the ${joint} of ${object}`));
    return names.sort().join(' and ') || 'none';
  });
  if (before === after) return [];
  const text = `The subjects are ${after}, and were ${before},`;
  return [fixedDifference('subjects', text)];
}
