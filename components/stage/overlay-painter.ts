/** Paints fades and subtitles on a 2D canvas, for the render page, the editor and the review page alike. */
import { MIN_BAR_PIXELS } from '../../core/picture/burn-in-bars.js';
import type { Overlay, PictureArea, Subtitle } from '../../core/picture/types.js';
import { wrapText } from './wrap-text.js';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const FONTS = '"DejaVu Sans", Verdana, "Droid Sans Fallback", sans-serif';
const TEXT_COLOR = '#ffffff';
const SPEAKER_COLOR = '#ffdf8e';
const OUTLINE_COLOR = 'rgb(0 0 0 / 85%)';

/** The text's size, as a share of the side of a square with the picture's area. It is 30 pixels at 1280 × 720. */
const SIZE_SHARE = 1 / 32;
const MIN_SIZE_PIXELS = 9;
/** These three are shares of the text's size. */
const SPEAKER_SIZE = 0.72;
const LINE_HEIGHT = 1.28;
const OUTLINE_WIDTH = 0.17;
/** These three are shares of the picture's sides. The margin is more than a burn-in's bar, whether or not one shows. */
const MAX_WIDTH = 0.86;
const MAX_HEIGHT = 0.5;
const BOTTOM_MARGIN = 0.065;
const SHRINK_FACTOR = 0.85;

/** Matches a text whose first letter is of a script that is written from right to left. */
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

interface Line {
  readonly text: string;
  readonly size: number;
  readonly color: string;
  readonly direction: CanvasDirection;
}

const fontOf = (size: number): string => `${size}px ${FONTS}`;
const heightOf = (lines: readonly Line[]): number => lines.reduce((sum, { size }) => sum + LINE_HEIGHT * size, 0);

function linesOf(context: Context, text: string, size: number, color: string, maxWidth: number): Line[] {
  context.font = fontOf(size);
  return text.split(/[\r\n]+/).flatMap((paragraph) => {
    const direction = RIGHT_TO_LEFT.test(paragraph) ? 'rtl' : 'ltr';
    const wrapped = wrapText(paragraph, maxWidth, (part) => context.measureText(part).width);
    return wrapped.map((line): Line => ({ text: line, size, color, direction }));
  });
}

/** The lines from the top down. Text that would cover too much of the picture is made smaller. */
function layOut(context: Context, subtitles: readonly Subtitle[], { width, height }: PictureArea): Line[] {
  const maxWidth = MAX_WIDTH * width;
  let size = Math.max(MIN_SIZE_PIXELS, SIZE_SHARE * Math.sqrt(width * height));
  for (;;) {
    const lines = subtitles.flatMap(({ text, speaker = '' }) => [
      ...linesOf(context, speaker, Math.max(MIN_SIZE_PIXELS, SPEAKER_SIZE * size), SPEAKER_COLOR, maxWidth),
      ...linesOf(context, text, size, TEXT_COLOR, maxWidth),
    ]);
    if (heightOf(lines) <= MAX_HEIGHT * height || size === MIN_SIZE_PIXELS) return lines;
    size = Math.max(MIN_SIZE_PIXELS, SHRINK_FACTOR * size);
  }
}

function paintSubtitles(context: Context, subtitles: readonly Subtitle[], area: PictureArea): void {
  const lines = layOut(context, subtitles, area);
  const centre = area.x + area.width / 2;
  const margin = Math.max(MIN_BAR_PIXELS + 1, BOTTOM_MARGIN * area.height);
  let top = area.y + area.height - margin - heightOf(lines);
  context.textAlign = 'center';
  context.textBaseline = 'alphabetic';
  context.lineJoin = 'round';
  context.strokeStyle = OUTLINE_COLOR;
  for (const { text, size, color, direction } of lines) {
    const baseline = Math.round(top + 0.95 * size);
    context.font = fontOf(size);
    context.direction = direction;
    context.lineWidth = Math.max(2, OUTLINE_WIDTH * size);
    context.strokeText(text, centre, baseline);
    context.fillStyle = color;
    context.fillText(text, centre, baseline);
    top += LINE_HEIGHT * size;
  }
}

/** Paints the fade and then the subtitles over the picture at `area`, and nothing outside it. */
export function paintOverlay(context: Context, { fade, subtitles }: Overlay, area: PictureArea): void {
  if (!fade && !subtitles) return;
  const { x, y, width, height } = area;
  context.save();
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
  if (fade) {
    context.globalAlpha = fade.opacity;
    context.fillStyle = fade.color;
    context.fillRect(x, y, width, height);
    context.globalAlpha = 1;
  }
  if (subtitles) paintSubtitles(context, subtitles, area);
  context.restore();
}
