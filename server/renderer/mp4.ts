/** The ffmpeg arguments that decide a video's bytes. */
import type { FrameRate } from '../../core/math/frame-rate.js';
import { barHeightOf } from '../../core/picture/burn-in-bars.js';
import type { PictureFormat, Quality } from '../../core/picture/types.js';
import { splitOptions } from './ffmpeg.js';

/**
 * The page has already applied BT.709's matrix, so both sides are tagged and ffmpeg converts nothing. The pixels keep
 * sRGB's transfer function. Tagged with BT.709's, they would look paler in Safari than the stills do.
 */
const COLOR =
  '-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -chroma_sample_location center';

/** `stitchable` keeps the stream's headers the same in every chunk, so that chunks can be joined by copying. */
const ENCODER_SETTINGS: Readonly<Record<Quality, string>> = {
  draft: '-preset ultrafast -qp 22 -x264-params stitchable=1:cabac=1:deblock=1',
  full: '-preset veryfast -crf 18 -x264-params stitchable=1:scenecut=0:bframes=0',
};

/** Every frame lasts a whole number of these ticks. */
function timescale({ numerator }: FrameRate): number {
  return numerator * Math.ceil(10_000 / numerator);
}

function encodingArguments(quality: Quality): string[] {
  return splitOptions(`-filter_threads 1 -c:v libx264 ${ENCODER_SETTINGS[quality]} -threads 1 ${COLOR}`);
}

function outputArguments(rate: FrameRate, file: string): string[] {
  const options = splitOptions(`-video_track_timescale ${timescale(rate)} -fflags +bitexact -f mp4 -y`);
  return [...options, `file:${file}`];
}

/**
 * Makes raw I420 on standard input into one closed group of pictures. It uses one thread, so that the result does not
 * depend on the machine. Other chunks use the other cores.
 */
export function chunkArguments({ width, height, quality }: PictureFormat, rate: FrameRate, file: string): string[] {
  const input = splitOptions(`
    -f rawvideo -pixel_format yuv420p -video_size ${width}x${height}
    -framerate ${rate.numerator}/${rate.denominator} ${COLOR} -threads 1 -i pipe:0`);
  return [...input, ...encodingArguments(quality), ...outputArguments(rate, file)];
}

/**
 * Encodes the chunk in `baseFile` again, with two bars laid over it. Standard input gives the bars as raw RGBA: for each
 * frame the top bar, and then the bottom one.
 */
export function burnInArguments(format: PictureFormat, rate: FrameRate, baseFile: string, file: string): string[] {
  const { width, height, quality } = format;
  const bar = barHeightOf(format);
  const fps = `${rate.numerator}/${rate.denominator}`;
  const base = [...splitOptions(`-f mp4 -r ${fps} -threads 1 -i`), `file:${baseFile}`];
  const bars = splitOptions(
    `-f rawvideo -pixel_format rgba -video_size ${width}x${2 * bar} -framerate ${fps} -threads 1 -i pipe:0`,
  );
  const graph = [
    '[1:v]split[first][second]',
    `[first]crop=${width}:${bar}:0:0[top]`,
    `[second]crop=${width}:${bar}:0:${bar}[bottom]`,
    '[0:v][top]overlay=0:0[half]',
    `[half][bottom]overlay=0:${height - bar}`,
  ];
  const filters = ['-filter_complex_threads', '1', '-filter_complex', graph.join(';')];
  return [...base, ...bars, ...filters, ...encodingArguments(quality), ...outputArguments(rate, file)];
}

/** Copies the chunks that a list on standard input names, and any sound, into one video. With `startTime`, it has a timecode track. */
export function joinArguments(
  rate: FrameRate,
  file: string,
  soundFile: string | undefined,
  startTime?: string,
): string[] {
  const videoInput = splitOptions('-f concat -safe 0 -auto_convert 0 -protocol_whitelist pipe,fd,file -i pipe:0');
  const soundInput = soundFile ? ['-f', 'mp4', '-i', `file:${soundFile}`] : [];
  const copying = splitOptions('-c copy -movflags +faststart');
  const timing = startTime ? ['-r', `${rate.numerator}/${rate.denominator}`, '-timecode', startTime] : [];
  return [...videoInput, ...soundInput, ...copying, ...timing, ...outputArguments(rate, file)];
}

export interface ChunkFile {
  readonly path: string;
  readonly frameCount: number;
}

/**
 * The list for ffmpeg's concat demuxer. Each duration is a difference of rounded totals, so that no error builds up
 * over thousands of chunks.
 */
export function joinList(chunks: readonly ChunkFile[], { numerator, denominator }: FrameRate): string {
  const microseconds = (frames: number): number => Math.round((frames * denominator * 1e6) / numerator);
  let list = '';
  let start = 0;
  for (const { path, frameCount } of chunks) {
    const end = start + frameCount;
    const escapedPath = path.replaceAll("'", "'\\''");
    list += `file 'file:${escapedPath}'\nduration ${microseconds(end) - microseconds(start)}us\n`;
    start = end;
  }
  return list;
}
