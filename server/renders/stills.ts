import sharp, { type Sharp } from 'sharp';
import { PlayblastError } from '../../core/error.js';
import { frameStamp, type Numbering } from '../../core/math/frame-number.js';
import type { FrameRate } from '../../core/math/frame-rate.js';
import type { Picture } from '../../core/picture/options.js';
import type { Documents } from '../documents/documents.js';
import type { DocumentFile } from '../documents/tasks.js';
import type { StillRenderer } from '../renderer/chunk.js';
import type { Requester, Scheduler } from '../scheduler/scheduler.js';
import { cacheKey } from '../store/file-cache.js';
import { layOutSheet, sheetSize, type Tile } from './contact-sheet.js';

export type ImageFormat = 'png' | 'jpg' | 'webp';

export interface StillsDependencies {
  readonly documents: Pick<Documents, 'read'>;
  readonly scheduler: Scheduler;
  readonly renderer: Pick<StillRenderer, 'drawPixels'>;
  readonly maxPixelsPerSide: number;
}

export interface ContactSheet extends Numbering {
  readonly frames: readonly number[];
  readonly columns: number;
  /** Describes one tile. */
  readonly picture: Picture;
}

/** Each encoder favours speed: a still is wanted at once, and is often looked at once. */
const ENCODERS: Readonly<Record<ImageFormat, (image: Sharp) => Sharp>> = {
  png: (image) => image.png({ compressionLevel: 1 }),
  jpg: (image) => image.jpeg({ quality: 90, chromaSubsampling: '4:4:4', optimiseCoding: false }),
  webp: (image) => image.webp({ quality: 90, effort: 0 }),
};

/** Draws stills and contact sheets, each in a slot of the scheduler. */
export class Stills {
  constructor(private readonly dependencies: StillsDependencies) {
    // Every image is new, so libvips's own cache would only hold memory.
    sharp.cache(false);
  }

  still(
    requester: Requester,
    file: DocumentFile,
    frame: number,
    picture: Picture,
    format: ImageFormat,
  ): Promise<Buffer> {
    return this.dependencies.scheduler.run(requester, {
      key: cacheKey(file.hash, frame, picture, format),
      run: async (signal) => {
        const { pixels } = await this.draw(file, frame, picture, signal);
        return ENCODERS[format](sharp(pixels, { raw: { ...picture, channels: 3 } })).toBuffer();
      },
    });
  }

  /** Returns a JPEG of the stored model at `path`. */
  thumbnail(requester: Requester, assetId: string, path: string): Promise<Buffer> {
    const { scheduler, documents, renderer } = this.dependencies;
    return scheduler.run(requester, {
      key: cacheKey('thumbnail', assetId),
      run: async (signal) => {
        const chunk = await documents.read('thumbnailChunk', [assetId, path], signal);
        const pixels = await renderer.drawPixels(chunk, signal);
        signal.throwIfAborted();
        const { width, height } = chunk;
        return ENCODERS.jpg(sharp(pixels, { raw: { width, height, channels: 3 } })).toBuffer();
      },
    });
  }

  /** Returns a JPEG. `charge` is called if the sheet has to be drawn, and may throw. */
  async contactSheet(
    requester: Requester,
    file: DocumentFile,
    sheet: ContactSheet,
    charge: () => void,
  ): Promise<Buffer> {
    const { scheduler, maxPixelsPerSide } = this.dependencies;
    const { width, height } = sheetSize(sheet.frames.length, sheet.columns, sheet.picture);
    if (Math.max(width, height) > maxPixelsPerSide) {
      const message = `this makes a sheet of ${width} × ${height}; the limit is ${maxPixelsPerSide} pixels a side`;
      throw new PlayblastError('invalid-option', message, { path: 'width' });
    }
    return scheduler.run(requester, {
      key: cacheKey(file.hash, sheet),
      admit: charge,
      run: (signal) => this.drawSheet(file, sheet, signal),
    });
  }

  /** Each tile waits for a browser by itself, so that another caller's still waits for one tile at most. */
  private async drawSheet(file: DocumentFile, sheet: ContactSheet, signal: AbortSignal): Promise<Buffer> {
    const { frames, columns, picture } = sheet;
    const chosen = await this.dependencies.documents.read('sheetFrames', [file, frames], signal);
    const tiles: Tile[] = [];
    for (const { frame, shot } of chosen) {
      const { pixels, rate } = await this.draw(file, frame, picture, signal);
      const stamp = frameStamp(frame, sheet, rate);
      const label = `${stamp.frame}  ${stamp.timecode}  ${shot ?? ''}`;
      tiles.push({ pixels, label });
    }
    return ENCODERS.jpg(layOutSheet(tiles, columns, picture)).toBuffer();
  }

  /** Returns the RGB pixels of a frame, and the timeline's frame rate. */
  private async draw(
    file: DocumentFile,
    frame: number,
    picture: Picture,
    signal: AbortSignal,
  ): Promise<{ pixels: Buffer; rate: FrameRate }> {
    const { documents, renderer } = this.dependencies;
    const chunk = await documents.read('chunk', [file, [frame], picture], signal);
    const pixels = await renderer.drawPixels(chunk, signal);
    signal.throwIfAborted();
    return { pixels, rate: chunk.rate };
  }
}
