const BAR_WIDTH = 28;

/** Redraws one line in a terminal. In a log, it adds a line for each tenth instead. */
export class ProgressBar {
  private readonly startedAt = performance.now();
  private shownTenth = -1;

  constructor(private readonly out: { readonly isTTY?: boolean; write(text: string): unknown }) {}

  get seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }

  show(done: number, total: number): void {
    const share = done / total;
    if (!this.out.isTTY && Math.floor(10 * share) === this.shownTenth) return;
    this.shownTenth = Math.floor(10 * share);
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const left = done > 0 && done < total ? `, ${Math.ceil(this.seconds / share - this.seconds)} s left` : '';
    const line = `${bar} ${String(Math.floor(100 * share)).padStart(3)}%  ${done}/${total} frames${left}`;
    this.out.write(this.out.isTTY ? `\r${line}\x1b[K` : `${line}\n`);
  }

  close(): void {
    if (this.out.isTTY) this.out.write('\r\x1b[K');
  }
}
