/** Writes little-endian numbers to a buffer that grows. */
export class ByteWriter {
  private buffer = new Uint8Array(1024);
  private view = new DataView(this.buffer.buffer);
  private length = 0;

  u8(value: number): void {
    const at = this.reserve(1);
    this.view.setUint8(at, value);
  }

  u32(value: number): void {
    const at = this.reserve(4);
    this.view.setUint32(at, value, true);
  }

  /** A float of 4 or 8 bytes. */
  float(size: number, value: number): void {
    const at = this.reserve(size);
    if (size === 4) this.view.setFloat32(at, value, true);
    else this.view.setFloat64(at, value, true);
  }

  bytes(bytes: Uint8Array): void {
    const at = this.reserve(bytes.length);
    this.buffer.set(bytes, at);
  }

  /** A view of all that has been written. */
  written(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }

  private reserve(size: number): number {
    if (this.length + size > this.buffer.length) {
      const larger = new Uint8Array(Math.max(this.length + size, 2 * this.buffer.length));
      larger.set(this.buffer);
      this.buffer = larger;
      this.view = new DataView(larger.buffer);
    }
    this.length += size;
    return this.length - size;
  }
}
