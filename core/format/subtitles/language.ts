/** The languages of subtitle tracks and files. */
import { DEFAULT_LANGUAGE } from '../../document/defaults.js';
import { isSameLanguage } from '../../document/language.js';
import type { Track, TrackOf } from '../../document/types.js';
import { language as languageSchema } from '../../document/value-schemas.js';

/** Such as `scene.fr.srt`, `scene.pt-BR.forced.vtt`, or `scene.eng (2).srt` as a browser names a repeated download. */
const NAME_WITH_LANGUAGE =
  /\.([a-z]{2,3})((?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3})){0,2})(?:\.(?:forced|sdh|cc))?(?: ?\(\d+\))?\.\w+$/i;

export function isLanguage(tag: string): boolean {
  return languageSchema.safeParse(tag).success;
}

export function isTrackIn(track: Track, language: string): track is TrackOf<'subtitle'> {
  return track.kind === 'subtitle' && isSameLanguage(track.language ?? DEFAULT_LANGUAGE, language);
}

/** Three letters count only if they stand for a two-letter language, so that `scene.old.srt` names none. */
export function languageInName(fileName: string): string | undefined {
  const [, code, subtags] = NAME_WITH_LANGUAGE.exec(fileName) ?? [];
  if (code === undefined) return undefined;
  const shortCode = code.length === 2 ? code.toLowerCase() : new Intl.Locale(code).language;
  return shortCode?.length === 2 ? `${shortCode}${subtags.replaceAll('_', '-')}` : undefined;
}
