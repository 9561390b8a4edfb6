/** The rate, the first frame and the length of the timeline that a glTF becomes. */
import type { ImportOptions } from '../../document/format-options.js';
import { isRecord } from '../../document/read-value.js';
import { type Fps, frameRate, MAX_FPS, readFrameRate } from '../../math/frame-rate.js';
import { MAX_FRAME } from '../../tables/number-range.js';
import { checkStartFrame } from '../start-frame.js';
import type { Channel } from './animations.js';
import { toFrame } from './import-keys.js';
import type { Warn } from './import-warning.js';
import type { Gltf } from './schema.js';

const FALLBACK_FPS = 30;
const USUAL_RATES: readonly Fps[] = [24, 30, 25, 60, 50, 48, '24000/1001', '30000/1001', '60000/1001', 120];
/** Keys sparser than this are taken for poses, and not for a sample of every frame. */
const LOWEST_SAMPLED_RATE = 10;
/** Fewer steps of one frame in a row than this may be chance, as in a clip of two keys. */
const MIN_SAMPLED_STEPS = 4;
/** A key that comes less than this before the next is the near side of a jump, and says nothing of the rate. */
const JUMP_SECONDS = 0.002;

export interface Timing {
  readonly fps: Fps;
  /** The file's number for the timeline's frame 0. */
  readonly startFrame: number;
  /** How many frames after the file's time 0 the timeline starts. */
  readonly skippedFrames: number;
  readonly frameCount: number;
}

type Notes = Readonly<Record<string, unknown>>;

function notesIn(extras: unknown): Notes {
  return isRecord(extras) && isRecord(extras.playblast) ? extras.playblast : {};
}

/** What an export or a conversion by Playblast noted in `asset.extras.playblast`. */
export function notesOf({ asset }: Gltf): Notes {
  return notesIn(asset.extras);
}

/** The times of the keys alone do not always show the rate. */
export function notedFps(gltf: Gltf): Fps | undefined {
  const { fps } = notesOf(gltf);
  return (typeof fps === 'number' || typeof fps === 'string') && readFrameRate(fps) ? fps : undefined;
}

/** The file's number for the frame at an animation's time 0. Each take of an FBX has its own. */
export function notedStartFrame(gltf: Gltf, animation = 0): number {
  const startFrame = notesIn(gltf.animations[animation]?.extras).startFrame ?? notesOf(gltf).startFrame;
  const isUsable = typeof startFrame === 'number' && Number.isInteger(startFrame) && Math.abs(startFrame) <= MAX_FRAME;
  return isUsable ? startFrame : 0;
}

function withoutJumps(times: Float32Array): Float32Array {
  return times.filter((time, i) => i + 1 === times.length || Math.abs(times[i + 1] - time) >= JUMP_SECONDS);
}

function isSampledEvery(times: Float32Array, stepSeconds: number): boolean {
  let steps = 0;
  for (let i = 1; i < times.length && steps < MIN_SAMPLED_STEPS; i++) {
    steps = times[i] - times[i - 1] < 1.5 * stepSeconds ? steps + 1 : 0;
  }
  return steps === MIN_SAMPLED_STEPS;
}

/** A rate at which every key falls on a frame. The keys' own spacing goes first only if they sample every frame. */
function guessFps(channels: readonly Channel[]): Fps | undefined {
  const lists = [...new Set(channels.map(({ times }) => times))].map(withoutJumps);
  let step = Number.POSITIVE_INFINITY;
  for (const times of lists)
    for (let i = 1; i < times.length; i++) if (times[i] > times[i - 1]) step = Math.min(step, times[i] - times[i - 1]);
  const sampled = Math.round(1 / step);
  const spaced = sampled >= LOWEST_SAMPLED_RATE && sampled <= MAX_FPS ? [sampled, `${sampled * 1000}/1001`] : [];
  const isSampled = lists.some((times) => isSampledEvery(times, step));
  const candidates = isSampled ? [...spaced, ...USUAL_RATES] : [...USUAL_RATES, ...spaced];
  return candidates.filter(readFrameRate).find((fps) => {
    const rate = frameRate(fps);
    return lists.every((times) => times.every((time) => Number.isInteger(toFrame(time, rate))));
  });
}

function chooseFps(gltf: Gltf, channels: readonly Channel[], options: ImportOptions, warn: Warn): Fps {
  const found = options.fps ?? notedFps(gltf) ?? guessFps(channels);
  if (found !== undefined) return found;
  const opening = `The keys lie on the frames of no usual rate, so ${FALLBACK_FPS} was taken. Set `;
  warn('uneven-keys', opening, { option: 'fps' }, ' to choose another.');
  return FALLBACK_FPS;
}

/** `channels` are those that play. A file with none lasts one second. `fileStart` is its number for time 0. */
export function timingOf(
  gltf: Gltf,
  channels: readonly Channel[],
  fileStart: number,
  options: ImportOptions,
  warn: Warn,
): Timing {
  const fps = chooseFps(gltf, channels, options, warn);
  const rate = frameRate(fps);
  const { startFrame = fileStart } = options;
  if (channels.length === 0) {
    warn('no-keys', 'The file has no animation, so this is one second of it at rest.');
    return { fps, startFrame, skippedFrames: 0, frameCount: Math.ceil(toFrame(1, rate)) };
  }
  const lastSeconds = channels.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
  const lastFrame = fileStart + Math.ceil(toFrame(lastSeconds, rate));
  checkStartFrame(startFrame, lastFrame);

  // A lone key is a constant, wherever it lies.
  const moving = channels.filter(({ times }) => times.length > 1);
  const firstSeconds = moving.reduce((first, { times }) => Math.min(first, times[0]), lastSeconds);
  if (options.startFrame === undefined && moving.length > 0 && firstSeconds >= 1) {
    const firstFrame = fileStart + Math.floor(toFrame(firstSeconds, rate));
    const opening = `Nothing moves before frame ${firstFrame}. To start the timeline there, set `;
    warn('late-start', opening, { option: 'startFrame', value: firstFrame }, '.');
  }
  return { fps, startFrame, skippedFrames: startFrame - fileStart, frameCount: lastFrame - startFrame + 1 };
}
