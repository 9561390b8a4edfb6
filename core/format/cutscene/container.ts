/** The bytes of a `.cutscene`: a header, and then tables of fixed-size records. `docs/cutscene-file.md` describes them. */
import { encodeUtf8 } from '../../text-encoding.js';
import { ByteWriter } from '../byte-writer.js';
import type { BakedCurve } from './curve-set.js';
import type { StringTable } from './string-table.js';

/** The first bytes of a `.cutscene`. */
export const CUTSCENE_MAGIC = 'PBCS';
const VERSION = 1;
const ALIGNMENT = 8;
/** The largest number that a key holds. Sums and differences of such numbers stay finite in 32 bits. */
const MAX_NUMBER = 1e30;

/** The tables, in the order of the header. */
const TABLE_NAMES = [
  'text',
  'strings',
  'curves',
  'keys',
  'objects',
  'properties',
  'clips',
  'assets',
  'subtitles',
  'events',
  'sounds',
] as const;

type TableName = (typeof TABLE_NAMES)[number];

/** A field of a record. A plain number is a 32-bit integer, and −1 stands for none. */
export type Field = number | { readonly f32: number } | { readonly f64: number };

function writeFields(writer: ByteWriter, fields: readonly Field[]): void {
  for (const field of fields) {
    if (typeof field === 'number') writer.u32(field >>> 0);
    else if ('f32' in field) writer.float(4, field.f32);
    else writer.float(8, field.f64);
  }
}

export class Container {
  private readonly tables = new Map(TABLE_NAMES.map((name) => [name, { writer: new ByteWriter(), count: 0 }]));

  constructor(private readonly strings: StringTable) {}

  countOf(name: TableName): number {
    return this.table(name).count;
  }

  /** Returns the record's index. */
  add(name: TableName, fields: readonly Field[]): number {
    const table = this.table(name);
    writeFields(table.writer, fields);
    return table.count++;
  }

  addCurve({ width, keys }: BakedCurve): number {
    const table = this.table('keys');
    const index = this.add('curves', [table.count, keys.length / (1 + width), width]);
    for (const number of keys) table.writer.float(4, Math.max(-MAX_NUMBER, Math.min(MAX_NUMBER, number || 0)));
    table.count += keys.length;
    return index;
  }

  /** `fields` are those of the header that come after its size and before its tables. */
  finish(fields: readonly Field[]): Uint8Array<ArrayBuffer> {
    this.addStrings();
    const own = new ByteWriter();
    writeFields(own, fields);
    const padded = (size: number): number => Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    const tables = [...this.tables.values()];
    const offsets = [padded(12 + own.written().length + 8 * tables.length)];
    for (const { writer } of tables) offsets.push(offsets[offsets.length - 1] + padded(writer.written().length));
    const size = offsets[tables.length];

    const header = new ByteWriter();
    header.bytes(encodeUtf8(CUTSCENE_MAGIC));
    writeFields(header, [VERSION, size, ...fields, ...tables.flatMap(({ count }, index) => [offsets[index], count])]);
    const bytes = new Uint8Array(size);
    bytes.set(header.written());
    for (const [index, { writer }] of tables.entries()) bytes.set(writer.written(), offsets[index]);
    return bytes;
  }

  private table(name: TableName): { writer: ByteWriter; count: number } {
    return this.tables.get(name) as { writer: ByteWriter; count: number };
  }

  /** A zero byte ends a text, so one inside it becomes the replacement character. */
  private addStrings(): void {
    const text = this.table('text');
    for (const string of this.strings.texts) {
      const bytes = encodeUtf8(`${string.replaceAll('\0', '\uFFFD')}\0`);
      this.add('strings', [text.count]);
      text.writer.bytes(bytes);
      text.count += bytes.length;
    }
  }
}
