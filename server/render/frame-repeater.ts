import type { ByteSink } from './page-channel.js';

/** Cuts a stream into frames, and passes each on as many times as it shows. */
export class FrameRepeater {
  private readonly frame: Buffer;
  private filled = 0;
  private index = 0;

  constructor(
    frameBytes: number,
    private readonly repeats: readonly number[],
    private readonly sink: ByteSink,
  ) {
    this.frame = Buffer.allocUnsafe(frameBytes);
  }

  get isComplete(): boolean {
    return this.index === this.repeats.length && this.filled === 0;
  }

  async take(bytes: Buffer): Promise<void> {
    for (let at = 0; at < bytes.length; ) {
      const copied = bytes.copy(this.frame, this.filled, at);
      at += copied;
      this.filled += copied;
      if (this.filled < this.frame.length) return;
      for (let left = this.repeats[this.index++]; left > 0; left--) await this.sink(this.frame);
      this.filled = 0;
    }
  }
}
