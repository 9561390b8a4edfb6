/** Turns one job of the queue into a video: the document threads write its scripts, and a renderer draws them. */

import { framesIn } from '../../core/math/range.js';
import type { RendererConfig } from '../config.js';
import type { Documents } from '../documents/documents.js';
import type { DocumentFile } from '../documents/tasks.js';
import type { ChunkRenderer } from '../renderer/chunk.js';
import type { FileCache, Lease } from '../store/file-cache.js';
import { checkFile } from '../store/integrity.js';
import { earlierScriptHashes } from './earlier-version.js';
import type { Render } from './queue.js';
import { makeVideo, type VideoRequest } from './video.js';

export interface RenderJobDependencies {
  readonly documents: Pick<Documents, 'run'>;
  readonly cache: FileCache;
  readonly config: RendererConfig;
  /** The document of a stored version, if it has not been pruned. */
  findDocument(timelineId: string, version: number): DocumentFile | undefined;
  /** Calls `make` with whatever draws this video's chunks: this machine's renderer, or a group of a farm's workers. */
  withChunkRenderer(signal: AbortSignal, make: (chunks: ChunkRenderer) => Promise<Lease>): Promise<Lease>;
  /** Called when joining the chunks fails and is tried again. */
  onRetry(reason: string): void;
}

/** Makes the `render` function of a `RenderQueue`. */
export function createRenderJob(dependencies: RenderJobDependencies): Render {
  const { documents, cache, config, findDocument, withChunkRenderer, onRetry } = dependencies;
  const render: Render = async (job, whole, signal, onProgress) => {
    const { rate, range, picture } = job.spec;
    const { movie } = picture;
    const document = movie ? { ...whole, movie } : whole;
    // What is made from an asset is cached under the asset's id, so a damaged one would outlast its repair.
    for (const [id, path] of Object.entries(document.assets)) await checkFile(path, id);
    const { timelineId, version } = job;
    const hasEarlier = timelineId !== null && version !== null && !movie;
    const earlier = hasEarlier ? findDocument(timelineId, version - 1) : undefined;
    const request: VideoRequest = {
      rate,
      range,
      sourceStart: movie?.sourceStart,
      assets: document.assets,
      cues: await documents.run('cues', [document], signal),
      shots: await documents.run('cuts', [document], signal),
      earlierScriptHash:
        earlier && earlierScriptHashes(documents, { current: document, earlier, rate, picture }, signal),
      chunkOf: (frames) => documents.run('videoChunk', [document, framesIn(frames), picture], signal),
    };
    return withChunkRenderer(signal, (chunks) =>
      makeVideo({ cache, chunks, config, onRetry }, request, signal, onProgress),
    );
  };
  render.checkPicture = async (document, picture): Promise<void> => {
    await documents.run('videoChunk', [document, [0], picture]);
  };
  return render;
}
