/** The rows of the table of file formats that `decode` and `encode` know. `table.ts` has the whole table. */

import { chanFormat } from './chan/format.js';
import { cutsceneFormat } from './cutscene/format.js';
import { dumpFormat } from './dump/format.js';
import type { SyncFormat } from './file-format.js';
import { jsonFormat } from './json/format.js';
import { srtFormat, vttFormat } from './subtitles/format.js';
import { timelineFormat } from './timeline/format.js';

export const SYNC_FORMATS = {
  timeline: timelineFormat,
  json: jsonFormat,
  cutscene: cutsceneFormat,
  dump: dumpFormat,
  chan: chanFormat,
  srt: srtFormat,
  vtt: vttFormat,
} satisfies Record<string, SyncFormat>;

export type Format = keyof typeof SYNC_FORMATS;
