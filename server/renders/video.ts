import { setMaxListeners } from 'node:events';
import type { Shot } from '../../core/analyze/shots.js';
import type { FrameRange } from '../../core/math/range.js';
import { timecode } from '../../core/math/timecode.js';
import type { RendererConfig } from '../config.js';
import { ffmpegProgram } from '../programs/locate.js';
import type { VideoChunk } from '../renderer/chunk.js';
import { Ffmpeg } from '../renderer/ffmpeg.js';
import { type ChunkFile, joinArguments, joinList } from '../renderer/mp4.js';
import { messageOf, ServiceError } from '../service-error.js';
import { cacheKey, type FileCache, type Lease, type Maker } from '../store/file-cache.js';
import { ChunkFiles, type ChunkTools, wrongLength } from './chunk-files.js';
import { type PlannedChunk, planChunks } from './chunk-plan.js';
import { obtainChangedFirst } from './drawing-order.js';
import type { EarlierScriptHash } from './earlier-version.js';
import { makeSoundtrack, type SoundRequest } from './soundtrack.js';

/** The time allowed for joining, for each chunk. It is many times what that takes. */
const JOIN_MS_PER_CHUNK = 200;

export interface VideoRequest extends SoundRequest {
  /** The shots of the whole timeline. Without them, chunks are counted from frame 0. */
  readonly shots?: readonly Shot[];
  /** With this, the shots that differ from the earlier version are drawn before the others. */
  readonly earlierScriptHash?: EarlierScriptHash;
  /** The source time of frame 0. With this, the video has a timecode track. */
  readonly sourceStart?: number;
  chunkOf(range: FrameRange): Promise<VideoChunk>;
}

export interface Progress {
  readonly framesDrawn: number;
  /** Frames that were in the cache, that another job was drawing, or that repeat the one before. */
  readonly framesReused: number;
}

export interface VideoTools extends ChunkTools {
  readonly config: RendererConfig;
}

/** A killed or hung ffmpeg gets a second try. */
async function joinWithRetry(join: () => Promise<void>, { onRetry }: VideoTools, signal: AbortSignal): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await join();
      return;
    } catch (error) {
      if (signal.aborted || error instanceof ServiceError) throw error;
      const reason = messageOf(error);
      if (attempt === 2) throw new ServiceError('render-failed', `The chunks could not be joined: ${reason}`);
      onRetry?.(reason);
    }
  }
}

async function areIntact(cache: FileCache, keys: readonly string[]): Promise<boolean> {
  for (const key of keys) {
    const lease = await cache.find(key);
    if (!lease) return false;
    lease.release();
  }
  return true;
}

/**
 * Renders the chunks that the cache lacks, a few at a time, and joins them all. The caller releases the video. With
 * `mayRedraw`, it starts over once if a chunk is lost before the join.
 */
export async function makeVideo(
  tools: VideoTools,
  request: VideoRequest,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
  mayRedraw = true,
): Promise<Lease> {
  const { cache, chunks, config } = tools;
  const { rate, sourceStart } = request;
  const startTime = sourceStart === undefined ? undefined : timecode(sourceStart + request.range.start, rate);
  const chunkFiles = new ChunkFiles(tools, await chunks.fingerprint());
  const ffmpeg = ffmpegProgram(config);
  if (!ffmpeg) throw new ServiceError('no-renderer', 'ffmpeg is not installed. Run `playblast setup`.');
  let sound: Lease | undefined;
  const plan = planChunks(request.range, rate, request.shots ?? []);
  const leases = new Map<PlannedChunk, Lease>();
  const failure = new AbortController();
  const stop = (): void => failure.abort(signal.reason);
  let framesDrawn = 0;
  let framesReused = 0;

  const obtain = async (planned: PlannedChunk, chunk: VideoChunk): Promise<void> => {
    const { lease, drawnCount } = await chunkFiles.obtain(chunk, failure.signal);
    leases.set(planned, lease);
    framesDrawn += drawnCount;
    framesReused += chunk.frameCount - drawnCount;
    onProgress({ framesDrawn, framesReused });
  };
  const fail = (error: unknown): undefined => {
    failure.abort(error);
  };

  signal.throwIfAborted();
  signal.addEventListener('abort', stop);
  setMaxListeners(0, failure.signal);
  try {
    const mixing = makeSoundtrack(cache, ffmpeg, request, failure.signal).catch(fail);
    await obtainChangedFirst(plan, {
      chunkOf: (planned) => request.chunkOf(planned),
      earlierScriptHash: request.earlierScriptHash,
      isDrawn: (chunk) => chunkFiles.isDrawn(chunk),
      obtain,
      concurrency: () => chunks.concurrency,
      failure,
    });
    sound = await mixing;
    failure.signal.throwIfAborted();
    const parts = plan.map((planned) => leases.get(planned) as Lease);
    const files: ChunkFile[] = parts.map(({ path }, i) => ({ path, frameCount: plan[i].end - plan[i].start }));
    const partKeys = parts.map(({ key }) => key);
    if (sound) partKeys.push(sound.key);
    const join: Maker = (file, abort) => {
      const args = joinArguments(rate, file, sound?.path, startTime);
      const limitMs = config.chunkTimeoutMs + JOIN_MS_PER_CHUNK * files.length;
      const joinAndCount = async (): Promise<void> => {
        await new Ffmpeg(ffmpeg, args, abort).end(limitMs, joinList(files, rate));
        const reason = await wrongLength(file, request.range.end - request.range.start);
        if (reason) throw new Error(reason);
      };
      return joinWithRetry(joinAndCount, tools, abort);
    };
    try {
      return await cache.obtain(cacheKey('video', startTime ? [...partKeys, startTime] : partKeys), join, signal);
    } catch (error) {
      if (!mayRedraw || signal.aborted || (await areIntact(cache, partKeys))) throw error;
      // A chunk was damaged or removed while the others were being drawn. Its frames have been reported already.
      return await makeVideo(tools, request, signal, () => undefined, false);
    }
  } finally {
    signal.removeEventListener('abort', stop);
    for (const lease of [...leases.values(), sound]) lease?.release();
  }
}
