import { aspectOf } from '../../../core/document/defaults.js';
import { resizeCanvas } from '../../ui/surface.js';
import type { Editor } from '../context/editor.js';
import type { StripShot } from '../model/shot-list.js';

const HEIGHT_PIXELS = 72;
/** Nothing is drawn until the editor has been still for this long. */
const REST_MS = 400;
const BETWEEN_MS = 40;
const MAX_DRAWN = 100;

interface Thumbnail {
  readonly canvas: HTMLCanvasElement;
  /** The template that it shows. It is a new one after each edit, and when models have loaded. */
  drawnFrom?: unknown;
}

/** A picture of the middle of each shot. They are drawn one at a time while the editor is at rest. */
export class ShotThumbnails {
  private thumbnails = new Map<string, Thumbnail>();
  private ordered: readonly Thumbnail[] = [];
  private shots: readonly StripShot[] = [];
  private timer: number | undefined;

  constructor(private readonly editor: Editor) {
    editor.signal.addEventListener('abort', () => clearTimeout(this.timer));
  }

  /** A canvas for each shot. A shot that is trimmed or moved keeps its picture until that is drawn again. */
  canvasesFor(shots: readonly StripShot[]): HTMLCanvasElement[] {
    if (shots !== this.shots) {
      const kept = new Map<string, Thumbnail>();
      for (const { label, own } of shots) {
        let key = `${own.start} ${label}`;
        while (kept.has(key)) key += '+';
        kept.set(key, this.thumbnails.get(key) ?? { canvas: document.createElement('canvas') });
      }
      this.thumbnails = kept;
      this.ordered = [...kept.values()];
      this.shots = shots;
    }
    return this.ordered.map(({ canvas }) => canvas);
  }

  /** Call it after each render, which puts the drawing off. */
  schedule(delayMs = REST_MS): void {
    clearTimeout(this.timer);
    if (!this.editor.signal.aborted) this.timer = window.setTimeout(() => this.drawNext(), delayMs);
  }

  private drawNext(): void {
    const { session, playback, viewport, host } = this.editor;
    if (session.cancelGesture || playback.isPlaying || !host.isVisible) return;
    const { template } = session.player;
    const index = this.ordered.findIndex(({ canvas, drawnFrom }) => canvas.isConnected && drawnFrom !== template);
    if (index < 0 || index >= MAX_DRAWN) return;
    const thumbnail = this.ordered[index];
    const { start, end } = this.shots[index];
    resizeCanvas(thumbnail.canvas, Math.round(HEIGHT_PIXELS * aspectOf(session.shown)), HEIGHT_PIXELS);
    if (!viewport.drawThumbnail(thumbnail.canvas, Math.floor((start + end) / 2))) return;
    thumbnail.drawnFrom = template;
    this.schedule(BETWEEN_MS);
  }
}
