import { rmSync } from 'node:fs';
import { copyFile, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compile } from '../../core/compile/compile.js';
import { cameraIds } from '../../core/document/traverse.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { framesIn } from '../../core/math/range.js';
import { settlePicture, settleRange, type VideoOptions } from '../../core/picture/options.js';
import { Scripter } from '../../core/picture/scripter.js';
import { type Config, readConfig } from '../config.js';
import { toChunk } from '../render/chunk.js';
import { Renderer } from '../render/renderer.js';
import { replaceFile } from '../store/atomic-file.js';
import { FileCache } from './file-cache.js';
import { checkVideoLength, readVideoOptions } from './options.js';
import { makeVideo, type Progress } from './video.js';

export interface RenderFileOptions extends VideoOptions {
  /** By default, read from the environment. */
  readonly config?: Config;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress & { readonly frameCount: number }) => void;
}

/** Renders a document to an MP4 file, with no server. The file appears only once it is whole. */
export async function renderFile(
  document: TimelineDocument,
  file: string,
  options: RenderFileOptions = {},
): Promise<void> {
  const { config = readConfig(), signal = new AbortController().signal, onProgress, ...given } = options;
  const video = readVideoOptions(given);
  const picture = settlePicture(cameraIds(document), video, config.limits.maxPixelsPerSide, 2);
  const range = settleRange(document.frameCount, video);
  const frameCount = checkVideoLength(range, config.limits);
  const template = compile(document, { limits: config.limits });
  const { rate } = template;
  const scripter = new Scripter(document, template);

  const folder = await mkdtemp(join(tmpdir(), 'playblast-'));
  const renderer = new Renderer({ ...config.renderer, slots: config.renderer.slots || 1 }, folder);
  const cache = new FileCache(join(folder, 'cache'), folder, Number.POSITIVE_INFINITY);
  try {
    onProgress?.({ framesDrawn: 0, framesReused: 0, frameCount });
    const { path } = await makeVideo(
      { cache, chunks: renderer, join: renderer.join.bind(renderer) },
      { rate, range, chunkOf: async (frames) => toChunk(scripter.script(framesIn(frames), picture), rate) },
      signal,
      (progress) => onProgress?.({ ...progress, frameCount }),
    );
    await replaceFile(file, (draft) => copyFile(path, draft));
  } finally {
    await renderer.dispose();
    await cache.settled();
    rmSync(folder, { recursive: true, force: true });
  }
}
