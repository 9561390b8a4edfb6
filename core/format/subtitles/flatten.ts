import { compile } from '../../compile/compile.js';
import { isSameLanguage } from '../../document/language.js';
import { checkLimit, type Limits } from '../../document/limits.js';
import type { TimelineDocument } from '../../document/types.js';
import type { Activation } from '../../evaluate/activation.js';
import { ActiveSet } from '../../evaluate/active-set.js';
import { shownSubtitles, subtitleOf } from '../../evaluate/overlays.js';
import { rangeAt } from '../../math/range.js';
import type { Cue } from './cue.js';
import { tidySpeech } from './cue-text.js';

/** A cue that grows for as long as its section shows. */
interface OpenCue extends Cue {
  end: number;
}

/**
 * The subtitles of one language that states show on whole frames, in the root's time and in the order of their starts.
 * Each pass of a loop gives a cue of its own. A section with no text gives none.
 */
export function flattenSubtitles(document: TimelineDocument, language: string, limits: Limits): Cue[] {
  checkLimit(document.frameCount, limits.maxKeys, 'frames to read subtitles from', 'frameCount');
  const template = compile(document, { limits });
  const active = new ActiveSet();
  const cues: OpenCue[] = [];
  const latest = new WeakMap<Activation, OpenCue>();
  let lastActionFrame = Number.NaN;
  for (let frame = 0; frame < document.frameCount; frame++) {
    const span = template.spans && rangeAt(template.spans, frame);
    active.clock.frame = frame + (span?.shift ?? 0);
    const isUnbroken = active.clock.frame === lastActionFrame + 1;
    lastActionFrame = active.clock.frame;
    active.update(span?.action ?? template);
    for (const activation of shownSubtitles(active.list)) {
      const subtitle = subtitleOf(activation);
      if (!isSameLanguage(subtitle.language, language)) continue;
      const open = latest.get(activation);
      const hasRestarted = !isUnbroken || activation.start > active.clock.frame - 1;
      if (open?.end === frame && !hasRestarted) {
        open.end = frame + 1;
        continue;
      }
      const cue = { start: frame, end: frame + 1, ...tidySpeech(subtitle) };
      latest.set(activation, cue);
      cues.push(cue);
    }
    checkLimit(cues.length, limits.maxSections, 'subtitles', 'tracks');
  }
  return cues.filter(({ text }) => text !== '');
}
