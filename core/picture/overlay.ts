/** What is painted over a frame's scene: its fade, and its subtitles in one language. */
import { DEFAULT_LANGUAGE } from '../document/defaults.js';
import { isSameLanguage } from '../document/language.js';
import { allSequences } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { PlayblastError, quote } from '../error.js';
import type { State } from '../evaluate/state.js';
import type { Overlay } from './types.js';

/** The choice of subtitles that shows none. */
export const SUBTITLES_OFF = 'off';

/** Steps finer than this change no pixel, and must not give a frame another key in the cache. */
const OPACITY_STEPS = 1024;

/** The languages of a document's subtitle tracks, each once, with those of the root sequence first. */
export function subtitleLanguagesOf(document: TimelineDocument): string[] {
  const languages: string[] = [];
  for (const [, { tracks }] of allSequences(document)) {
    for (const track of tracks) {
      if (track.kind !== 'subtitle') continue;
      const { language = DEFAULT_LANGUAGE } = track;
      if (!languages.some((known) => isSameLanguage(known, language))) languages.push(language);
    }
  }
  return languages;
}

/**
 * The language to show for the picture option `subtitles`, which is the first of `languages` by default. It is undefined
 * if none shows. @throws PlayblastError if the option is neither `off` nor one of `languages`.
 */
export function chooseLanguage(languages: readonly string[], wanted: string | undefined): string | undefined {
  if (wanted === undefined) return languages[0];
  if (isSameLanguage(wanted, SUBTITLES_OFF)) return undefined;
  const found = languages.find((language) => isSameLanguage(language, wanted));
  if (found) return found;
  const message =
    languages.length > 0
      ? `there are no subtitles in ${quote(wanted)}; choose from ${[...languages, SUBTITLES_OFF].map(quote).join(', ')}`
      : `there are no subtitles in ${quote(wanted)}, or in any other language`;
  throw new PlayblastError('invalid-option', message, { path: 'subtitles' });
}

/** The overlay of a frame. With no `language`, it has no subtitles. It has no field for what does not show. */
export function overlayOf(state: Pick<State, 'fade' | 'subtitles'>, language: string | undefined): Overlay {
  const { fade, subtitles = [] } = state;
  const opacity = Math.round((fade?.opacity ?? 0) * OPACITY_STEPS) / OPACITY_STEPS;
  const lines = subtitles
    .filter((line) => language !== undefined && isSameLanguage(line.language, language) && line.text.trim() !== '')
    .map(({ text, speaker }) => ({ text, ...(speaker && { speaker }) }));
  return {
    ...(fade && opacity > 0 && { fade: { color: fade.color, opacity } }),
    ...(lines.length > 0 && { subtitles: lines }),
  };
}
