import type { Assets } from '../assets/references.js';
import { type ImportOptions, readImportOptions } from '../document/format-options.js';
import { DEFAULT_LIMITS, type Limits } from '../document/limits.js';
import { asDocument } from '../document/parse.js';
import type { TimelineDocument } from '../document/types.js';
import type { Warning } from '../error.js';
import { encodeUtf8 } from '../text-encoding.js';
import { recognise } from './file-format.js';
import { InputFile } from './input-file.js';
import { listOptions, optionWarning } from './option-warning.js';
import type { Imported } from './result.js';
import { type Format, SYNC_FORMATS } from './sync-formats.js';
import { unknownFormatError } from './unknown-format.js';

export type { Format };

export interface Decoded {
  readonly document: TimelineDocument;
  readonly format: Format;
  readonly warnings: readonly Warning[];
  /** The options that the file needed and was not given, with the values that were used. */
  readonly assumed: ImportOptions;
  /** The names of options that were given, and that its format does not take. */
  readonly ignored: readonly string[];
  /** What a `.timeline` embeds, by id. */
  readonly assets: Assets;
}

function optionWarnings(assumed: ImportOptions, ignored: readonly string[]): Warning[] {
  const warnings: Warning[] = [];
  if (Object.keys(assumed).length > 0) {
    const opening = 'The file does not record these, so they were assumed: ';
    warnings.push(optionWarning('assumed-options', opening, ...listOptions(assumed), '.'));
  }
  if (ignored.length > 0) {
    const opening = 'This format does not take these options, so they had no effect: ';
    const withoutValues = Object.fromEntries(ignored.map((name) => [name, undefined]));
    warnings.push(optionWarning('ignored-options', opening, ...listOptions(withoutValues), '.'));
  }
  return warnings;
}

/** Checks what a reader made, and says which options were assumed and which had no effect. */
export function finishImport(
  { data, warnings = [], used = {}, assets = new Map() }: Imported,
  options: ImportOptions,
  limits: Limits,
): Omit<Decoded, 'format'> {
  const assumed = Object.fromEntries(Object.entries(used).filter(([name]) => !(name in options)));
  const ignored = Object.keys(options).filter((name) => !(name in used));
  return {
    document: asDocument(data as TimelineDocument, limits),
    assets,
    ignored,
    assumed,
    warnings: [...warnings, ...optionWarnings(assumed, ignored)],
  };
}

function toBytes(file: Uint8Array | ArrayBuffer | string): Uint8Array {
  if (typeof file === 'string') return encodeUtf8(file);
  return ArrayBuffer.isView(file) ? file : new Uint8Array(file);
}

/**
 * Reads a `.timeline`, a JSON document, a `.chan`, an engine dump, SRT or WebVTT, telling them apart by content.
 *
 * @throws PlayblastError for any input that it cannot read, naming the byte, the line or the path.
 */
export function decode(
  file: Uint8Array | ArrayBuffer | string,
  importOptions: ImportOptions = {},
  someLimits: Partial<Limits> = {},
): Decoded {
  const options = readImportOptions(importOptions);
  const limits = { ...DEFAULT_LIMITS, ...someLimits };
  const input = new InputFile(toBytes(file), options, limits);
  const format = recognise(SYNC_FORMATS, input);
  if (!format) throw unknownFormatError(input, SYNC_FORMATS);
  const imported = SYNC_FORMATS[format].reader.read(input);
  return { ...finishImport(imported, options, limits), format };
}
