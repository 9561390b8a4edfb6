import { type ErrorCode, PlayblastError } from '../error.js';

/** Reads little-endian numbers, and never past its end. Offsets count from the start of the file. */
export class ByteReader {
  private readonly view: DataView;

  constructor(
    private readonly file: Uint8Array,
    /** The code of the error for a read past the end. */
    private readonly code: ErrorCode,
    public offset = 0,
    readonly end = file.length,
  ) {
    this.view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  }

  get remaining(): number {
    return this.end - this.offset;
  }

  /** An error about the bytes at `offset`. */
  fault(message: string, offset = this.offset): PlayblastError {
    return new PlayblastError(this.code, `at byte ${offset}: ${message}`, { offset });
  }

  /** Call before allocating for a count that the file gives. */
  need(size: number, what: string): void {
    if (size > this.remaining) throw this.fault(`${what} needs ${size} bytes, but only ${this.remaining} are left`);
  }

  u8(): number {
    return this.view.getUint8(this.take(1));
  }

  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  i32(): number {
    return this.view.getInt32(this.take(4), true);
  }

  u64(): bigint {
    return this.view.getBigUint64(this.take(8), true);
  }

  /** A float of 4 or 8 bytes. */
  float(size: number): number {
    return size === 4 ? this.view.getFloat32(this.take(4), true) : this.view.getFloat64(this.take(8), true);
  }

  /** A view, not a copy. */
  bytes(size: number): Uint8Array {
    const start = this.take(size);
    return this.file.subarray(start, start + size);
  }

  /** A reader of the next `size` bytes, which this one skips. */
  slice(size: number, what: string): ByteReader {
    this.need(size, what);
    const start = this.take(size);
    return new ByteReader(this.file, this.code, start, start + size);
  }

  private take(size: number): number {
    this.need(size, 'the next field');
    this.offset += size;
    return this.offset - size;
  }
}
