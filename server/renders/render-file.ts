import { rmSync } from 'node:fs';
import { copyFile, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Assets, assetsOf } from '../../core/assets/references.js';
import { compile } from '../../core/compile/compile.js';
import { asDocument } from '../../core/document/parse.js';
import { cameraIds } from '../../core/document/traverse.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { findShotMovie, shotDocument } from '../../core/editorial/shot-movie.js';
import { PlayblastError, quote } from '../../core/error.js';
import { readJoints } from '../../core/format/gltf/joints.js';
import { framesIn } from '../../core/math/range.js';
import { resolvePicture, resolveRange, type VideoOptions } from '../../core/picture/options.js';
import { chooseLanguage, subtitleLanguagesOf } from '../../core/picture/overlay.js';
import { soundCues } from '../../core/sound/cues.js';
import { type Config, readConfig } from '../config.js';
import { createScripter, measureModel, shotsForChunks } from '../documents/scripting.js';
import { toVideoChunk } from '../renderer/chunk.js';
import { Renderer } from '../renderer/renderer.js';
import { sha256 } from '../sha256.js';
import { replaceFile } from '../store/atomic-file.js';
import { FileCache } from '../store/file-cache.js';
import { checkVideoLength, readVideoOptions } from './options.js';
import { makeVideo, type Progress } from './video.js';

export interface RenderFileOptions extends VideoOptions {
  /** By default, read from the environment. */
  readonly config?: Config;
  /** The models and sounds that the document names, as `importFiles` gives them. */
  readonly assets?: Assets;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress & { readonly frameCount: number }) => void;
}

/** Renders a document to an MP4 file, with no server. The file appears only once it is whole. */
export async function renderFile(
  source: TimelineDocument,
  file: string,
  options: RenderFileOptions = {},
): Promise<void> {
  const { config = readConfig(), signal = new AbortController().signal, onProgress, assets: bytes, ...given } = options;
  const whole = asDocument(source, config.limits);
  const video = readVideoOptions(given);
  const movie = video.shot === undefined ? undefined : findShotMovie(whole, video.shot, video.handles);
  const document = movie ? shotDocument(whole, movie) : whole;
  const timeline = { cameras: cameraIds(document), aspect: document.aspect, movie };
  const picture = resolvePicture(timeline, video, config.limits.maxPixelsPerSide, 2);
  // The scripter would refuse an unknown language too, but only after the models have been read.
  chooseLanguage(subtitleLanguagesOf(document), picture.subtitles);
  const range = resolveRange(document.frameCount, video);
  const frameCount = checkVideoLength(range, config.limits);
  const template = compile(document, { limits: config.limits, joints: await readJoints(bytes ?? new Map()) });
  const { rate } = template;
  const missing = assetsOf(document).find((id) => !bytes?.has(id));
  if (missing) throw new PlayblastError('missing-file', `the asset ${quote(missing)} is not among options.assets`);

  const folder = await mkdtemp(join(tmpdir(), 'playblast-'));
  const assets = Object.fromEntries(assetsOf(document).map((id) => [id, join(folder, sha256(id))]));
  const renderer = new Renderer({ ...config.renderer, slots: config.renderer.slots || 1 }, folder);
  const cache = new FileCache(join(folder, 'cache'), folder, Number.POSITIVE_INFINITY);
  try {
    for (const [id, path] of Object.entries(assets)) await writeFile(path, bytes?.get(id) as Uint8Array);
    const scripter = await createScripter(document, template, (id) => measureModel(assets[id]));
    onProgress?.({ framesDrawn: 0, framesReused: 0, frameCount });
    const { path } = await makeVideo(
      { cache, chunks: renderer, config: config.renderer },
      {
        rate,
        range,
        sourceStart: movie?.sourceStart,
        assets,
        cues: soundCues(document, config.limits.maxSounds),
        shots: shotsForChunks(template),
        chunkOf: async (frames) => toVideoChunk(scripter.script(framesIn(frames), picture), rate, assets),
      },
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
