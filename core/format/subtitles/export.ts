import { listOf } from '../../document/expectation.js';
import { isSameLanguage } from '../../document/language.js';
import type { TimelineDocument } from '../../document/types.js';
import { PlayblastError, quote } from '../../error.js';
import { frameRate } from '../../math/frame-rate.js';
import { subtitleLanguagesOf } from '../../picture/overlay.js';
import { encodeUtf8 } from '../../text-encoding.js';
import type { WriteRequest } from '../file-format.js';
import type { Encoded } from '../result.js';
import { frameToMs, type SubtitleFormat } from './cue.js';
import { writeSpeech } from './cue-text.js';
import { flattenSubtitles } from './flatten.js';

function chooseLanguage(document: TimelineDocument, wanted: string | undefined): string {
  const languages = subtitleLanguagesOf(document);
  if (languages.length === 0) {
    throw new PlayblastError('invalid-option', 'the timeline has no subtitles to write');
  }
  const language = wanted === undefined ? languages[0] : languages.find((own) => isSameLanguage(own, wanted));
  if (language !== undefined) return language;
  const message = `the timeline has no subtitles in ${quote(wanted)}; expected ${listOf(languages)}`;
  throw new PlayblastError('invalid-option', message, { path: 'language' });
}

function formatTime(ms: number, format: SubtitleFormat): string {
  const pad = (value: number, digits: number): string => `${Math.floor(value)}`.padStart(digits, '0');
  const clock = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map((part) => pad(part, 2)).join(':');
  return `${clock}${format === 'srt' ? ',' : '.'}${pad(ms % 1000, 3)}`;
}

/** Writes the subtitles of one language. Time 0 is the timeline's first frame, as it is in a video. */
export function exportSubtitles(
  document: TimelineDocument,
  format: SubtitleFormat,
  { options, limits }: WriteRequest,
): Encoded {
  const language = chooseLanguage(document, options.language);
  const rate = frameRate(document.fps);
  const timeOf = (frame: number): string => formatTime(frameToMs(frame, rate), format);
  const blocks = flattenSubtitles(document, language, limits).map((cue, index) => {
    const number = format === 'srt' ? `${index + 1}\n` : '';
    return `${number}${timeOf(cue.start)} --> ${timeOf(cue.end)}\n${writeSpeech(cue, format)}\n\n`;
  });
  const header = format === 'vtt' ? `WEBVTT\nLanguage: ${language}\n\n` : '';
  const message = `No subtitle in ${quote(language)} shows on any frame, so the file has none.`;
  return {
    bytes: encodeUtf8(header + blocks.join('')),
    warnings: blocks.length === 0 ? [{ code: 'no-subtitles', message }] : [],
  };
}
