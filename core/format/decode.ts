import { type ImportOptions, readImportOptions } from '../document/format-options.js';
import { DEFAULT_LIMITS, type Limits } from '../document/limits.js';
import { parseDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import { importDump } from './dump/import.js';
import { misfitError, readDump, tryLayouts } from './dump/read.js';
import { readJson } from './json.js';
import { readText } from './text.js';
import { isTimelineFile } from './timeline/container.js';
import { readTimeline } from './timeline/timeline-file.js';

export type Format = 'timeline' | 'json' | 'dump';

export interface Decoded {
  readonly document: TimelineDocument;
  readonly format: Format;
  readonly warnings: readonly Warning[];
  /** The options that the file needed and was not given, with the values that were used. */
  readonly assumed: ImportOptions;
}

function ignored(options: ImportOptions): Warning[] {
  const message = `Only an engine dump takes these options, so they had no effect: ${Object.keys(options).join(', ')}.`;
  return Object.keys(options).length > 0 ? [{ code: 'ignored-options', message }] : [];
}

/**
 * Reads a `.timeline`, a JSON document or an engine dump, telling them apart by content.
 *
 * @throws PlayblastError for any input that it cannot read, naming the byte or the path.
 */
export function decode(
  bytes: Uint8Array,
  importOptions: ImportOptions = {},
  someLimits: Partial<Limits> = {},
): Decoded {
  const options = readImportOptions(importOptions);
  const limits = { ...DEFAULT_LIMITS, ...someLimits };
  if (bytes.length === 0) throw new PlayblastError('empty-file', 'the file is empty', { offset: 0 });
  if (isTimelineFile(bytes)) {
    return {
      document: parseDocument(readTimeline(bytes, limits), limits),
      format: 'timeline',
      warnings: ignored(options),
      assumed: {},
    };
  }

  // Dumps go before text, because one of 123 frames starts with "{".
  const tried = tryLayouts(bytes, limits, options.layout);
  const fits = tried.filter(({ faults }) => faults.length === 0);
  if (fits.length > 0) {
    const { data, warnings, assumed } = importDump(readDump(bytes, fits, limits), fits[0].layout.name, options);
    return { document: parseDocument(data, limits), format: 'dump', warnings, assumed };
  }

  const file = readText(bytes);
  if (!file) throw misfitError(bytes, tried, options.layout !== undefined);
  const opening = file.text.trimStart();
  if (opening === '') throw new PlayblastError('empty-file', 'the file holds only blank space', { offset: 0 });
  if (!/^[{[/]/.test(opening)) {
    throw new PlayblastError(
      'unknown-format',
      `this is not a .timeline, JSON or an engine dump: it starts with ${quote(opening)}`,
      { offset: 0 },
    );
  }
  return {
    document: parseDocument(readJson(file), limits),
    format: 'json',
    warnings: [...file.warnings, ...ignored(options)],
    assumed: {},
  };
}
