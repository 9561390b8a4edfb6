/** Puts a file of subtitles into a timeline, in place of those in the same language. */

import { DEFAULT_LANGUAGE } from '../document/defaults.js';
import type { ImportOptions } from '../document/format-options.js';
import { isSameLanguage } from '../document/language.js';
import type { Limits } from '../document/limits.js';
import { asDocument } from '../document/parse.js';
import type { Sequence, TimelineDocument, Track } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import { quote, type Warning } from '../error.js';
import { InputFile } from '../format/input-file.js';
import type { Cue, SubtitleFile, SubtitleFormat } from '../format/subtitles/cue.js';
import { flattenSubtitles } from '../format/subtitles/flatten.js';
import { isTrackIn, languageInName } from '../format/subtitles/language.js';
import { readSubtitleFile, subtitleFormatOf } from '../format/subtitles/read.js';
import { subtitleLanguagesOf } from '../picture/overlay.js';
import { toActionCues } from './action-cues.js';
import type { UploadFile } from './upload.js';

/** A model's buffer may be huge, so no more of a file than this is decoded in order to recognise it. */
const SNIFFED_BYTES = 2 ** 20;

export interface NamedSubtitles extends SubtitleFile {
  readonly format: SubtitleFormat;
}

export interface MergedSubtitles {
  readonly document: TimelineDocument;
  readonly warnings: readonly Warning[];
}

/** Undefined for a file of any other kind. The `language` is that of the file's name, or else of its header. */
export function readSubtitles({ name = '', bytes }: UploadFile, limits: Limits): NamedSubtitles | undefined {
  if (!subtitleFormatOf(new InputFile(bytes.subarray(0, SNIFFED_BYTES), {}, limits))) return undefined;
  const input = new InputFile(bytes, {}, limits);
  const format = subtitleFormatOf(input);
  if (!format) return undefined;
  const file = readSubtitleFile(input, format);
  return { ...file, format, language: languageInName(name) ?? file.language };
}

/** A file that names no language has the one that an export would have by default. A known one keeps its spelling. */
export function languageFor(document: TimelineDocument, file: SubtitleFile, options: ImportOptions): string {
  const known = subtitleLanguagesOf(document);
  const language = options.language ?? file.language ?? known[0] ?? DEFAULT_LANGUAGE;
  return known.find((other) => isSameLanguage(other, language)) ?? language;
}

/** The first track in the language keeps its place and its name, and any others go. */
export function withSubtitleTrack(tracks: readonly Track[], language: string, cues: readonly Cue[]): Track[] {
  const first = tracks.find((track) => isTrackIn(track, language));
  if (!first) return [...tracks, { kind: 'subtitle', language, sections: cues }];
  const others = tracks.filter((track) => track === first || !isTrackIn(track, language));
  return others.map((track) => (track === first ? { ...first, sections: cues } : track));
}

export function lateWarnings(cues: readonly Cue[], { frameCount }: Sequence): Warning[] {
  const count = cues.filter(({ start }) => start >= frameCount).length;
  if (count === 0) return [];
  const fact = `${count} of the ${cues.length} subtitles start after the last frame, and will not show`;
  return [{ code: 'late-subtitles', message: `${fact}. Their times count from the first frame, which is 00:00:00.` }];
}

/**
 * The cues are in the timeline's frames, as those of an export are, so they also replace the language's subtitles in every
 * shot. If the timeline already shows exactly these, it stays as it is.
 */
export function mergeSubtitles(
  base: TimelineDocument,
  language: string,
  cues: readonly Cue[],
  limits: Limits,
): MergedSubtitles {
  const isKnown = subtitleLanguagesOf(base).includes(language);
  const old = isKnown ? flattenSubtitles(asDocument(base, limits), language, limits) : [];
  if (isKnown && isEqual(old, cues)) return { document: base, warnings: [] };
  const warnings = lateWarnings(cues, base);
  const texts = new Set(cues.map(({ text }) => text));
  if (old.length > 0 && old.every(({ text }) => !texts.has(text))) {
    const message = `This replaces every line in ${quote(language)} with other words. If the file is a translation, give its language.`;
    warnings.push({ code: 'replaced-subtitles', message });
  }
  const sequences = { ...base.sequences };
  const emptied = Object.entries(sequences).filter(([, { tracks }]) =>
    tracks.some((track) => isTrackIn(track, language)),
  );
  for (const [id, sequence] of emptied) {
    sequences[id] = { ...sequence, tracks: sequence.tracks.filter((track) => !isTrackIn(track, language)) };
  }
  if (emptied.length > 0) {
    const message = `The subtitles in ${quote(language)} are now all in the root, so they no longer move with their shots.`;
    warnings.push({ code: 'moved-subtitles', message });
  }
  return {
    document: {
      ...base,
      sequences,
      tracks: withSubtitleTrack(base.tracks, language, toActionCues(base, language, cues, limits)),
    },
    warnings,
  };
}
