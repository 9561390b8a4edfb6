/** A request costs about the same whatever its size, so frames go in batches of about this many bytes. */
const BATCH_BYTES = 6_000_000;

/** Posts frames in order. One batch travels while the next fills, and no more, so a slow encoder slows the page. */
export class FrameSender {
  private readonly batch: Uint8Array<ArrayBuffer>;
  private filled = 0;
  private travelling: Promise<void> | undefined;

  constructor(
    private readonly url: string,
    private readonly frameBytes: number,
    frameCount: number,
  ) {
    this.batch = new Uint8Array(frameBytes * Math.max(1, Math.min(frameCount, Math.floor(BATCH_BYTES / frameBytes))));
  }

  /** Where the next frame goes. Fill it, then call `push`. */
  get next(): Uint8Array {
    return this.batch.subarray(this.filled, this.filled + this.frameBytes);
  }

  async push(): Promise<void> {
    this.filled += this.frameBytes;
    if (this.filled === this.batch.length) await this.post();
  }

  /** Resolves once the server has taken every frame. */
  async finish(): Promise<void> {
    if (this.filled > 0) await this.post();
    await this.travelling;
  }

  private async post(): Promise<void> {
    await this.travelling;
    const body = new Blob([this.batch.subarray(0, this.filled)]);
    this.filled = 0;
    this.travelling = fetch(this.url, { method: 'POST', body }).then(({ ok, status }) => {
      if (!ok) throw new Error(`the frames were refused with status ${status}`);
    });
    // It is awaited later; until then, a failure must not count as unhandled.
    this.travelling.catch(() => undefined);
  }
}
