/** What a row of the table of file formats must say. The table itself is in `table.ts`. */

import type { Assets } from '../assets/references.js';
import type { ExportOptions } from '../document/format-options.js';
import type { Limits } from '../document/limits.js';
import type { TimelineDocument } from '../document/types.js';
import type { JointSource } from '../evaluate/joints.js';
import type { InputFile } from './input-file.js';
import type { Encoded, Imported } from './result.js';

/**
 * The ways of recognising a file, in the order in which formats are tried. A binary layout goes before a keyword
 * because an engine dump can start with any bytes: one of 123 frames starts with "{".
 */
export const RECOGNITION_ORDER = ['magic-number', 'binary-layout', 'keyword', 'syntax'] as const;

export const BINARY_MEDIA_TYPE = 'application/octet-stream';

interface FormatDescription {
  /** Its name on a button, such as "Engine dump". */
  readonly label: string;
  /** Its name in a sentence, such as "an engine dump". */
  readonly noun: string;
  /** The endings that choose it for an output, with their dots. A download gets the first. */
  readonly endings: readonly [string, ...string[]];
  readonly mediaType: string;
  /** Whether it holds a whole timeline, the motion of one object, or the subtitles of one language. */
  readonly holds: 'timeline' | 'object' | 'subtitles';
  /** Whether it holds a whole timeline as it plays, in a game's axes and units, and so needs the models' joints. */
  readonly isBaked?: true;
  /**
   * What it does with a document's models and sounds: it can embed them all, it embeds only the models, it names them
   * by id so that they must travel beside it, or it leaves them out.
   */
  readonly assets: 'embeds-all' | 'embeds-models' | 'names' | 'none';
}

export interface Recogniser {
  readonly recognisedBy: (typeof RECOGNITION_ORDER)[number];
  /** Whether the content is of this format, even if it is damaged. It never throws, and never sees the file's name. */
  recognises(file: InputFile): boolean;
}

/** What a caller may give to a writer. */
export interface WriteOptions extends ExportOptions {
  readonly assets?: Assets;
  /** Where the joints of the document's models are, from `readJoints`. Motion that depends on a joint needs them. */
  readonly joints?: JointSource;
}

export interface WriteRequest {
  /** Checked options. They are empty for a format that holds a whole timeline. */
  readonly options: ExportOptions;
  readonly assets: Assets | undefined;
  readonly joints: JointSource | undefined;
  readonly limits: Limits;
}

/** A format that is part of `playblast/core`, and that `decode` and `encode` therefore know. */
export interface SyncFormat extends FormatDescription {
  /** Absent if the format is only written. `read` throws a `PlayblastError` for a damaged file. */
  readonly reader?: Recogniser & { read(file: InputFile): Imported };
  /** Absent if the format is only read. */
  readonly write?: (document: TimelineDocument, request: WriteRequest) => Encoded;
}

/** Checks the file that is being read as a model, keeps it as an asset, and returns that asset. */
export type StoreAsAsset = () => Promise<{ readonly id: string; readonly bytes: Uint8Array }>;

/** A format whose code is large, so that its reader and its writer load it with `import()` when they are called. */
export interface AsyncFormat extends FormatDescription {
  readonly reader?: Recogniser & { read(file: InputFile, storeAsAsset: StoreAsAsset): Promise<Imported> };
  readonly write?: (document: TimelineDocument, request: WriteRequest) => Promise<Encoded>;
}

export type FileFormat = SyncFormat | AsyncFormat;

/** The names of the rows of `Table` that have a reader, or that have a writer. */
export type NamesWith<Table, Field extends 'reader' | 'write'> = {
  [Name in keyof Table]: Table[Name] extends Record<Field, unknown> ? Name : never;
}[keyof Table];

/** The names of the rows of `table` that have a reader, or that have a writer, in the table's order. */
export function namesWith<Table extends Record<string, FileFormat>, Field extends 'reader' | 'write'>(
  table: Table,
  field: Field,
): NamesWith<Table, Field>[] {
  return Object.keys(table).filter((name) => table[name][field] !== undefined) as NamesWith<Table, Field>[];
}

/** The name of the row of `table` that recognises a file. */
export function recognise<Table extends Record<string, FileFormat>>(
  table: Table,
  file: InputFile,
): NamesWith<Table, 'reader'> | undefined {
  for (const method of RECOGNITION_ORDER) {
    for (const [name, { reader }] of Object.entries(table)) {
      if (reader?.recognisedBy === method && reader.recognises(file)) return name as NamesWith<Table, 'reader'>;
    }
  }
  return undefined;
}

/** Formats in the order in which a sentence lists them. One with no ending of its own, such as a dump, comes last. */
export function inListedOrder(formats: readonly FileFormat[]): FileFormat[] {
  return formats.toSorted((a, b) => a.endings.length - b.endings.length);
}
