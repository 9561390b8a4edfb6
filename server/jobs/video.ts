import { setMaxListeners } from 'node:events';
import type { FrameRate } from '../../core/math/frame-rate.js';
import type { FrameRange } from '../../core/math/range.js';
import type { Chunk, ChunkRenderer } from '../render/chunk.js';
import type { ChunkFile } from '../render/mp4.js';
import { cacheKey, type FileCache, type Lease } from './file-cache.js';

/** Starting an encoder costs as much as a few frames, and a chunk's script is held in memory. */
const MIN_CHUNK_FRAMES = 10;
const MAX_CHUNK_FRAMES = 60;

export interface VideoRequest {
  readonly rate: FrameRate;
  readonly range: FrameRange;
  chunkOf(range: FrameRange): Promise<Chunk>;
}

export interface Progress {
  readonly framesDrawn: number;
  /** Frames that were in the cache, that another job was drawing, or that repeat the one before. */
  readonly framesReused: number;
}

export interface VideoTools {
  readonly cache: FileCache;
  readonly chunks: ChunkRenderer;
  join(chunks: readonly ChunkFile[], rate: FrameRate, file: string, signal: AbortSignal): Promise<void>;
}

/** Cuts a range at the multiples of about a second, so that overlapping renders share chunks. */
function planChunks({ start, end }: FrameRange, rate: FrameRate): FrameRange[] {
  const size = Math.min(MAX_CHUNK_FRAMES, Math.max(MIN_CHUNK_FRAMES, Math.round(rate.numerator / rate.denominator)));
  const ranges: FrameRange[] = [];
  for (let from = start; from < end; from = ranges[ranges.length - 1].end) {
    ranges.push({ start: from, end: Math.min(end, (Math.floor(from / size) + 1) * size) });
  }
  return ranges;
}

/** Renders the chunks that the cache lacks, a few at a time, and joins them all. The caller releases the video. */
export async function makeVideo(
  tools: VideoTools,
  request: VideoRequest,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Lease> {
  const { cache, chunks } = tools;
  const { rate } = request;
  const fingerprint = await chunks.fingerprint();
  const plan = planChunks(request.range, rate);
  const leases: Lease[] = [];
  const failure = new AbortController();
  const stop = (): void => failure.abort(signal.reason);
  let [next, framesDrawn, framesReused] = [0, 0, 0];

  const work = async (): Promise<void> => {
    while (next < plan.length) {
      failure.signal.throwIfAborted();
      const index = next++;
      const chunk = await request.chunkOf(plan[index]);
      leases[index] = await cache.obtain(
        cacheKey(fingerprint, rate, chunk.scriptHash),
        (file, abort) => chunks.renderChunk(chunk, file, abort),
        failure.signal,
      );
      const drawn = leases[index].isNew ? chunk.drawnCount : 0;
      framesDrawn += drawn;
      framesReused += chunk.frameCount - drawn;
      onProgress({ framesDrawn, framesReused });
    }
  };

  signal.throwIfAborted();
  signal.addEventListener('abort', stop);
  setMaxListeners(0, failure.signal);
  try {
    await Promise.all(Array.from({ length: chunks.concurrency }, () => work().catch((error) => failure.abort(error))));
    failure.signal.throwIfAborted();
    const files = leases.map(({ path }, i) => ({ path, frameCount: plan[i].end - plan[i].start }));
    return await cache.obtain(
      cacheKey(
        'video',
        leases.map(({ key }) => key),
      ),
      (file, abort) => tools.join(files, rate, file, abort),
      signal,
    );
  } finally {
    signal.removeEventListener('abort', stop);
    for (const lease of leases) lease?.release();
  }
}
