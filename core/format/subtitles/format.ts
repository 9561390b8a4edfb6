import type { SyncFormat } from '../file-format.js';
import type { Encoded, Imported } from '../result.js';
import type { SubtitleFormat } from './cue.js';
import { exportSubtitles } from './export.js';
import { importSubtitles } from './import.js';
import { readSubtitleFile, subtitleFormatOf } from './read.js';

function rowOf(format: SubtitleFormat): Required<Pick<SyncFormat, 'holds' | 'assets' | 'reader' | 'write'>> {
  return {
    holds: 'subtitles',
    assets: 'none',
    reader: {
      recognisedBy: 'keyword',
      recognises: (file): boolean => subtitleFormatOf(file) === format,
      read: (file): Imported => importSubtitles(readSubtitleFile(file, format), file.options),
    },
    write: (document, request): Encoded => exportSubtitles(document, format, request),
  };
}

export const srtFormat = {
  label: 'SRT',
  noun: 'SRT',
  endings: ['.srt'],
  mediaType: 'application/x-subrip',
  ...rowOf('srt'),
} satisfies SyncFormat;

export const vttFormat = {
  label: 'WebVTT',
  noun: 'WebVTT',
  endings: ['.vtt'],
  mediaType: 'text/vtt',
  ...rowOf('vtt'),
} satisfies SyncFormat;
