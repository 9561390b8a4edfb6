import { DEFAULT_LANGUAGE } from '../../document/defaults.js';
import type { ImportOptions } from '../../document/format-options.js';
import { MAX_FRAME } from '../../document/schema.js';
import { type Fps, frameRate } from '../../math/frame-rate.js';
import type { Imported } from '../result.js';
import { type Cue, msToFrame, type SubtitleFile, subtitleError } from './cue.js';

/** The rate of a timeline that is made of subtitles alone. */
export const DEFAULT_SUBTITLE_FPS = 24;

/** A file's cues on the nearest whole frames. Each shows for at least one. */
export function cuesInFrames({ cues }: SubtitleFile, fps: Fps): Cue[] {
  const rate = frameRate(fps);
  return cues.map(({ startMs, endMs, line, ...speech }) => {
    const start = msToFrame(startMs, rate);
    const end = Math.max(start + 1, msToFrame(endMs, rate));
    if (end > MAX_FRAME) throw subtitleError(line, `this ends on frame ${end}; the limit is ${MAX_FRAME}`);
    return { start, end, ...speech };
  });
}

export function lastEndOf(cues: readonly Cue[]): number {
  return cues.reduce((last, { end }) => Math.max(last, end), 0);
}

/** Makes a timeline that holds only a file's subtitles, and ends with them. */
export function importSubtitles(file: SubtitleFile, options: ImportOptions): Imported {
  const { fps = DEFAULT_SUBTITLE_FPS, language = file.language ?? DEFAULT_LANGUAGE } = options;
  const sections = cuesInFrames(file, fps);
  const needsLanguage = options.language !== undefined || file.language === undefined;
  return {
    data: { fps, frameCount: lastEndOf(sections), tracks: [{ kind: 'subtitle', language, sections }] },
    warnings: file.warnings,
    used: { fps, ...(needsLanguage && { language }) },
  };
}
