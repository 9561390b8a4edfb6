import { listOf } from '../document/expectation.js';
import { readExportOptions } from '../document/format-options.js';
import { DEFAULT_LIMITS, type Limits } from '../document/limits.js';
import { asDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { PlayblastError, quote } from '../error.js';
import { type FileFormat, namesWith, type WriteOptions, type WriteRequest } from './file-format.js';
import type { Encoded } from './result.js';
import { type Format, SYNC_FORMATS } from './sync-formats.js';

/** Checks a caller's options, and fills in the limits that the caller left out. */
export function toWriteRequest(
  format: FileFormat,
  { assets, joints, ...options }: WriteOptions,
  limits: Partial<Limits>,
): WriteRequest {
  return {
    options: format.holds === 'timeline' && !format.isBaked ? {} : readExportOptions(options),
    assets,
    joints,
    limits: { ...DEFAULT_LIMITS, ...limits },
  };
}

/** Writes a document. A `.timeline` embeds any `assets`; a dump, a `.chan` and subtitles take the other options. */
export function encode(
  source: TimelineDocument,
  format: Format = 'timeline',
  options: WriteOptions = {},
  limits: Partial<Limits> = {},
): Encoded {
  const document = asDocument(source, limits);
  const names = namesWith(SYNC_FORMATS, 'write');
  const name = names.find((candidate) => candidate === format);
  if (!name) {
    throw new PlayblastError('invalid-option', `expected ${listOf(names)}, found ${quote(format)}`, { path: 'format' });
  }
  const row = SYNC_FORMATS[name];
  return row.write(document, toWriteRequest(row, options, limits));
}
