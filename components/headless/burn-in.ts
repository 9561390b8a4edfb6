import type { BurnIn } from '../../core/picture/types.js';

const FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace';
const BAR_SHARE = 1 / 20;

/** Paints the two bars of text. Only their rows pass through a canvas, which is a tenth of the picture. */
export class BurnInPainter {
  private readonly context: OffscreenCanvasRenderingContext2D;
  private readonly barHeight: number;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.barHeight = Math.min(height >> 1, Math.max(14, Math.round(Math.min(height, width * 0.6) * BAR_SHARE)));
    const canvas = new OffscreenCanvas(width, Math.max(1, this.barHeight));
    this.context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    this.context.font = `${Math.round(this.barHeight * 0.56)}px ${FONTS}`;
    this.context.textBaseline = 'middle';
  }

  /** `pixels` is RGBA, with the bottom row first. */
  paint(pixels: Uint8Array, { name, shot, frame, timecode, lens }: BurnIn): void {
    if (this.barHeight === 0) return;
    this.paintBar(pixels, this.height - this.barHeight, name, shot);
    this.paintBar(pixels, 0, lens, `${frame}  ${timecode}`);
  }

  private paintBar(pixels: Uint8Array, firstRow: number, left: string, right: string): void {
    const { context, width, barHeight } = this;
    const bar = pixels.subarray(4 * width * firstRow, 4 * width * (firstRow + barHeight));
    const margin = barHeight / 2;
    context.resetTransform();
    context.putImageData(new ImageData(new Uint8ClampedArray(bar), width, barHeight), 0, 0);
    context.fillStyle = 'rgb(0 0 0 / 58%)';
    context.fillRect(0, 0, width, barHeight);
    context.setTransform(1, 0, 0, -1, 0, barHeight);
    context.fillStyle = '#fff';
    const rightText = this.shorten(right, 0.6 * width);
    const rightWidth = context.measureText(rightText).width;
    context.fillText(rightText, width - margin - rightWidth, 0.54 * barHeight);
    context.fillText(this.shorten(left, width - rightWidth - 3 * margin), margin, 0.54 * barHeight);
    bar.set(context.getImageData(0, 0, width, barHeight).data);
  }

  private shorten(text: string, room: number): string {
    const letters = [...text];
    let shown = text;
    for (let taken = this.context.measureText(shown).width; taken > room && letters.length > 0; ) {
      letters.length = Math.max(0, Math.min(letters.length - 1, Math.floor((letters.length * room) / taken)));
      shown = `${letters.join('')}…`;
      taken = this.context.measureText(shown).width;
    }
    return shown;
  }
}
