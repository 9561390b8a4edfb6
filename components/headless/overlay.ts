/** Lays fades and subtitles over raw pixels. Passing each whole frame through a canvas would cost more than drawing it. */
import { fromHex } from '../../core/math/color.js';
import type { Overlay, PictureArea, Script, Subtitle } from '../../core/picture/types.js';
import { paintOverlay } from '../stage/overlay-painter.js';

const OPAQUE = 0xff000000;
const RED_AND_BLUE = 0x00ff00ff;
const GREEN = 0x0000ff00;
const FULL_WEIGHT = 256;

/** Mixes two RGBA pixels, with `weight` 256ths of `over`. Red and blue share one multiplication. */
function mixPixels(under: number, over: number, weight: number): number {
  const rest = FULL_WEIGHT - weight;
  const redAndBlue = Math.imul(under & RED_AND_BLUE, rest) + Math.imul(over & RED_AND_BLUE, weight) + 0x00800080;
  const green = Math.imul(under & GREEN, rest) + Math.imul(over & GREEN, weight) + 0x00008000;
  return OPAQUE | ((redAndBlue >>> 8) & RED_AND_BLUE) | ((green >>> 8) & GREEN);
}

/** The pixels that some subtitles cover: where each lies in the image, and its RGBA. */
interface TextPixels {
  readonly places: readonly number[];
  readonly colors: readonly number[];
}

/** Paints the overlays of one script. */
export class OverlayCompositor {
  private readonly area: PictureArea;
  private lastText: { readonly key: string; readonly pixels: TextPixels } | undefined;

  constructor(private readonly script: Script) {
    this.area = script.area ?? { x: 0, y: 0, width: script.width, height: script.height };
  }

  /** `image` is RGBA, with the bottom row first. */
  paint(image: Uint8Array, { fade, subtitles }: Overlay): void {
    const pixels = new Int32Array(image.buffer, image.byteOffset, image.length / 4);
    if (fade) this.paintFade(pixels, fade);
    if (!subtitles) return;
    const { places, colors } = this.textPixelsOf(subtitles);
    for (let index = 0; index < places.length; index++) {
      const alpha = colors[index] >>> 24;
      pixels[places[index]] = mixPixels(pixels[places[index]], colors[index], alpha + (alpha >> 7));
    }
  }

  /** Where a row of the area starts in the image. Rows are counted from the area's top. */
  private startOf(row: number): number {
    const { width, height } = this.script;
    return (height - 1 - this.area.y - row) * width + this.area.x;
  }

  private paintFade(pixels: Int32Array, { color, opacity }: NonNullable<Overlay['fade']>): void {
    const [red, green, blue] = fromHex(color).map((part) => Math.round(255 * part));
    const over = red | (green << 8) | (blue << 16);
    const weight = Math.round(FULL_WEIGHT * opacity);
    for (let row = 0; row < this.area.height; row++) {
      const start = this.startOf(row);
      const end = start + this.area.width;
      for (let at = start; at < end; at++) pixels[at] = mixPixels(pixels[at], over, weight);
    }
  }

  private textPixelsOf(subtitles: readonly Subtitle[]): TextPixels {
    const key = JSON.stringify(subtitles);
    if (this.lastText?.key !== key) this.lastText = { key, pixels: this.rasterize(subtitles) };
    return this.lastText.pixels;
  }

  private rasterize(subtitles: readonly Subtitle[]): TextPixels {
    const { width, height } = this.area;
    const canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    paintOverlay(context, { subtitles }, { x: 0, y: 0, width, height });
    const painted = new Int32Array(context.getImageData(0, 0, width, height).data.buffer);
    const places: number[] = [];
    const colors: number[] = [];
    for (let at = 0; at < painted.length; at++) {
      if (painted[at] === 0) continue;
      places.push(this.startOf(Math.floor(at / width)) + (at % width));
      colors.push(painted[at]);
    }
    return { places, colors };
  }
}
