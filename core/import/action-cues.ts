/** A file of subtitles counts in the timeline's frames, while their tracks count in the action's. */

import { actionOf, spansOf } from '../document/cut.js';
import type { Limits } from '../document/limits.js';
import { asDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import type { Cue } from '../format/subtitles/cue.js';
import { flattenSubtitles } from '../format/subtitles/flatten.js';
import { overlaps } from '../math/range.js';

/** Makes one cue of those that say the same and touch, as the parts of a cue that spans a cut do. */
function joinTouching(cues: readonly Cue[]): Cue[] {
  const joined: Cue[] = [];
  for (const cue of cues.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && cue.start <= last.end && isEqual({ ...cue, start: last.start, end: last.end }, last)) {
      joined[joined.length - 1] = { ...last, end: Math.max(last.end, cue.end) };
    } else {
      joined.push(cue);
    }
  }
  return joined;
}

/**
 * The cues on the frames of the action that they lie over. A handle's frames are another shot's too, so a cue is put
 * there only if it lies nowhere else. The subtitles of parts that the cut leaves out are kept.
 */
export function toActionCues(
  document: TimelineDocument,
  language: string,
  cues: readonly Cue[],
  limits: Limits,
): readonly Cue[] {
  if (!document.cut) return cues;
  const spans = spansOf(document);
  const moved = cues.flatMap((cue) => {
    const under = spans.filter((span) => overlaps(span, cue));
    const own = under.filter(({ part }) => part === 'own');
    return (own.length > 0 ? own : under).map(({ start, end, shift }) => ({
      ...cue,
      start: Math.max(cue.start, start) + shift,
      end: Math.min(cue.end, end) + shift,
    }));
  });
  const shown = spans.map(({ start, end, shift }) => ({ start: start + shift, end: end + shift }));
  const existing = flattenSubtitles(asDocument(actionOf(document), limits), language, limits);
  return joinTouching([...moved, ...existing.filter((cue) => !shown.some((range) => overlaps(range, cue)))]);
}
