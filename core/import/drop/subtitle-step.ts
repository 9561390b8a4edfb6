/** Each file of subtitles takes the place of those in its language, in the whole timeline or in the open shot. */
import type { Sequence } from '../../document/types.js';
import { PlayblastError, quote } from '../../error.js';
import type { SubtitleFile } from '../../format/subtitles/cue.js';
import { cuesInFrames, lastEndOf } from '../../format/subtitles/import.js';
import { frameRate, framesToSeconds } from '../../math/frame-rate.js';
import { languageFor, lateWarnings, mergeSubtitles, readSubtitles, withSubtitleTrack } from '../merge-subtitles.js';
import { type DropPlan, isEmptyScene, type Use } from './plan.js';

const IN_TIMELINE: Use = { action: 'set-subtitles' };
const IN_SHOT: Use = { action: 'set-shot-subtitles' };

/** A file whose subtitles go on after the shot has ended was timed for the whole timeline. */
function fitsIn({ frameCount }: Sequence, { cues }: SubtitleFile, drop: DropPlan): boolean {
  const seconds = framesToSeconds(frameCount, frameRate(drop.document.fps));
  return cues.every(({ startMs }) => startMs < 1000 * seconds);
}

export async function addSubtitles(drop: DropPlan): Promise<void> {
  const { shot, limits } = drop;
  const isAlone = isEmptyScene(drop.document);
  const taken = new Set<string>();
  for (const file of drop.remaining('subtitles')) {
    const content = readSubtitles(file, limits) as SubtitleFile;
    const sequence = shot && drop.document.sequences[shot.sequence];
    const guess = sequence && fitsIn(sequence, content, drop) ? IN_SHOT : IN_TIMELINE;
    const plan = drop.decide(file, shot ? [IN_SHOT, IN_TIMELINE] : [IN_TIMELINE], guess);
    await drop.carryOut(plan, (options) => {
      const language = languageFor(drop.document, content, options);
      plan.options = { language };
      if (taken.has(language)) {
        throw new PlayblastError('invalid-option', `another of these files is also in ${quote(language)}`);
      }
      taken.add(language);
      const cues = cuesInFrames(content, drop.document.fps);
      if (sequence && plan.use.action === IN_SHOT.action) {
        drop.setTracks(shot, withSubtitleTrack(sequence.tracks, language, cues));
        plan.warnings = [...content.warnings, ...lateWarnings(cues, sequence)];
        return;
      }
      const frameCount = Math.max(drop.document.frameCount, isAlone ? lastEndOf(cues) : 0);
      const { document, warnings } = mergeSubtitles({ ...drop.document, frameCount }, language, cues, limits);
      drop.document = document;
      plan.warnings = [...content.warnings, ...warnings];
    });
  }
}
