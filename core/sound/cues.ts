/** Lays a timeline's sound out flat, in root frames, for whatever mixes it. */

import { actionOf, type Span, spansOf } from '../document/cut.js';
import { activeRange } from '../document/defaults.js';
import { handleAction, handleOf } from '../document/handle-action.js';
import { checkLimit, DEFAULT_LIMITS } from '../document/limits.js';
import { findSequence, playingSections } from '../document/traverse.js';
import type { Section, Sequence, TimelineDocument } from '../document/types.js';
import type { FrameRange } from '../math/range.js';
import { snap } from '../math/ticks.js';
import { toInnerFrame, toOuterFrame } from '../math/time-mapping.js';
import { clamp } from '../math/vector.js';

/** The eases of one section, in root frames. */
interface Fade extends FrameRange {
  readonly easeIn: number;
  readonly easeOut: number;
}

/** One unbroken playing of a sound. */
export interface Cue extends FrameRange {
  readonly asset: string;
  /** The sound's own frame at `start`. */
  readonly offset: number;
  /** The sound's frames in one of the root's. Pitch follows it, as on tape. */
  readonly speed: number;
  readonly loop: boolean;
  /** The section's gain, times its own weight and those of its ancestors. */
  readonly gain: number;
  readonly fades: readonly Fade[];
}

/** One pass of a sequence, whose frame f is the root's `origin + f / speed`. */
interface Pass extends FrameRange, Pick<Cue, 'speed' | 'gain' | 'fades'> {
  readonly origin: number;
}

/** A cue's gain on a root frame, with its fades. */
export function gainAt({ gain, fades }: Cue, frame: number): number {
  const smooth = (frames: number, length: number): number => {
    const u = length > 0 ? clamp(frames / length, 0, 1) : 1;
    return u * u * (3 - 2 * u);
  };
  return fades.reduce(
    (product, fade) => product * smooth(frame - fade.start, fade.easeIn) * smooth(fade.end - frame, fade.easeOut),
    gain,
  );
}

/**
 * A pass narrowed to one of its sections, with the root frame on which that section would start if nothing clipped it.
 */
function narrow(pass: Pass, section: Section, owner: Sequence): Pass & { readonly from: number } {
  const range = activeRange(section, owner);
  const timing = { start: pass.origin, timeScale: pass.speed };
  const start = toOuterFrame(timing, range.start);
  const end = toOuterFrame(timing, range.end);
  const easeIn = (section.easeIn ?? 0) / pass.speed;
  const easeOut = (section.easeOut ?? 0) / pass.speed;
  return {
    ...pass,
    from: start,
    start: Math.max(pass.start, start),
    end: Math.min(pass.end, end),
    gain: pass.gain * (section.weight ?? 1),
    fades: easeIn > 0 || easeOut > 0 ? [...pass.fades, { start, end, easeIn, easeOut }] : pass.fades,
  };
}

/** Returns a function that tells whether a sequence has any sound, itself or in what it plays. */
function soundFinder(document: TimelineDocument): (sequence: Sequence) => boolean {
  const known = new Map<Sequence, boolean>();
  const hasSound = (sequence: Sequence): boolean => {
    const found =
      known.get(sequence) ??
      (playingSections('audio', sequence).length > 0 ||
        playingSections('subsequence', sequence).some(({ section }) =>
          hasSound(findSequence(document, section.sequence) as Sequence),
        ));
    known.set(sequence, found);
    return found;
  };
  return hasSound;
}

/** Joins neighbouring spans across which the action plays on, so that a sound is not broken there. */
function joinUnbroken(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last?.part === 'own' && span.part === 'own' && last.shift === span.shift)
      joined[joined.length - 1] = { ...last, end: span.end };
    else joined.push(span);
  }
  return joined;
}

/**
 * Every sound of one pass, by start, through every sub-sequence and each repeat of a loop. Bias hides no sound.
 *
 * @throws PlayblastError for more than `maxSounds` of them.
 */
export function soundCues(document: TimelineDocument, maxSounds = DEFAULT_LIMITS.maxSounds): Cue[] {
  const cues: Cue[] = [];
  const finders = new WeakMap<TimelineDocument, ReturnType<typeof soundFinder>>();
  let passCount = 0;
  const visit = (action: TimelineDocument, id: string | undefined, pass: Pass): void => {
    const hasSound = finders.get(action) ?? soundFinder(action);
    finders.set(action, hasSound);
    const sequence = findSequence(action, id) as Sequence;
    for (const { section, path } of playingSections('audio', sequence, id)) {
      const { asset, offset = 0, timeScale = 1, loop = false, gain: ownGain = 1 } = section;
      const { from, start, end, gain, fades } = narrow(pass, section, sequence);
      if (snap(start) >= snap(end) || gain * ownGain === 0) continue;
      const speed = pass.speed * timeScale;
      cues.push({
        asset,
        start,
        end,
        offset: toInnerFrame({ start: from, offset, timeScale: speed }, start),
        speed,
        loop,
        gain: gain * ownGain,
        fades,
      });
      if (cues.length > maxSounds) checkLimit(cues.length, maxSounds, 'sounds', path());
    }
    for (const { section, path } of playingSections('subsequence', sequence, id)) {
      const child = findSequence(action, section.sequence) as Sequence;
      if (!hasSound(child)) continue;
      const { offset = 0, timeScale = 1, loop } = section;
      const { from, ...played } = narrow(pass, section, sequence);
      const speed = pass.speed * timeScale;
      const period = loop ? (child.frameCount - offset) / speed : played.end - from;
      for (let repeat = Math.floor((played.start - from) / period); played.start < played.end; repeat++) {
        const begins = from + repeat * period;
        if (snap(begins) >= snap(played.end)) break;
        passCount++;
        if (passCount > 10 * maxSounds)
          checkLimit(passCount, 10 * maxSounds, 'passes of sequences that hold sound', path());
        const start = Math.max(played.start, begins);
        const end = Math.min(played.end, begins + period);
        const origin = toOuterFrame({ start: begins, offset, timeScale: speed }, 0);
        visit(action, section.sequence, { ...played, start, end, speed, origin });
      }
    }
  };
  const action = actionOf(document);
  for (const { start, end, shift, part, shot } of joinUnbroken(spansOf(document))) {
    const played = part === 'own' ? action : handleAction(action, handleOf(part, shot.own, shot.in));
    visit(played, undefined, { start, end, origin: 0 - shift, speed: 1, gain: 1, fades: [] });
  }
  return cues.sort((a, b) => a.start - b.start);
}
