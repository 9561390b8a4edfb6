/** The languages of subtitle tracks and files. */
import { DEFAULT_LANGUAGE } from '../../document/defaults.js';
import { isSameLanguage } from '../../document/language.js';
import type { Track, TrackOf } from '../../document/types.js';
import { language as languageSchema } from '../../document/value-schemas.js';

/** Such as `scene.fr.srt`, `scene.pt-BR.forced.vtt`, or `scene.eng (2).srt` as a browser names a repeated download. */
const NAME_WITH_LANGUAGE =
  /\.([a-z]{2,3})((?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3})){0,2})(?:\.(?:forced|sdh|cc))?(?: ?\(\d+\))?\.\w+$/i;

/** Such as `scene_de.srt` or `scene-pt_BR.srt`. */
const NAME_WITH_SUFFIX = /[-_ ]([a-z]{2})((?:[-_][A-Z]{2})?)(?: ?\(\d+\))?\.\w+$/;

export function isLanguage(tag: string): boolean {
  return languageSchema.safeParse(tag).success;
}

export function isTrackIn(track: Track, language: string): track is TrackOf<'subtitle'> {
  return track.kind === 'subtitle' && isSameLanguage(track.language ?? DEFAULT_LANGUAGE, language);
}

/** Without a dot before them, two letters count only if a language has them as its code. */
function languageInSuffix(fileName: string): string | undefined {
  const [, code, region] = NAME_WITH_SUFFIX.exec(fileName) ?? [];
  const isKnown = code !== undefined && new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code);
  return isKnown ? `${code}${region.replace('_', '-')}` : undefined;
}

/** Three letters count only if they stand for a two-letter language, so that `scene.old.srt` names none. */
export function languageInName(fileName: string): string | undefined {
  const [, code, subtags] = NAME_WITH_LANGUAGE.exec(fileName) ?? [];
  if (code === undefined) return languageInSuffix(fileName);
  const shortCode = code.length === 2 ? code.toLowerCase() : new Intl.Locale(code).language;
  return shortCode?.length === 2 ? `${shortCode}${subtags.replaceAll('_', '-')}` : undefined;
}
