/** Reads the video tracks of an OpenTimelineIO file. */
import * as z from 'zod';
import { PlayblastError, quote } from '../error.js';
import type { FrameRate } from '../math/frame-rate.js';
import {
  checkRate,
  gapWarning,
  type IncomingCut,
  type IncomingTrack,
  SOUND_WARNING,
  speedWarning,
  transitionWarning,
} from './incoming-cut.js';

const time = z.object({ rate: z.number().positive(), value: z.number() });
const range = z.object({ start_time: time, duration: time });
const text = z.string().nullish();
const reference = z.object({ name: text, target_url: text, available_range: range.nullish() });
const common = { OTIO_SCHEMA: z.string(), name: text, enabled: z.boolean().optional() };
const item = z.object({
  ...common,
  source_range: range.nullish(),
  media_reference: reference.nullish(),
  media_references: z.record(z.string(), reference).optional(),
  active_media_reference_key: z.string().optional(),
  effects: z.array(z.object({ OTIO_SCHEMA: z.string(), time_scalar: z.number().optional() })).nullish(),
});
const track = z.object({ ...common, kind: text, children: z.array(item).default([]) });
const timeline = z.object({ global_start_time: time.nullish(), tracks: z.object({ children: z.array(track) }) });

type Item = z.output<typeof item>;
type Time = z.output<typeof time>;

const typeOf = ({ OTIO_SCHEMA }: { OTIO_SCHEMA: string }): string => OTIO_SCHEMA.split('.')[0];

function mediaOf(clip: Item): z.output<typeof reference> | undefined {
  return clip.media_reference ?? clip.media_references?.[clip.active_media_reference_key ?? 'DEFAULT_MEDIA'];
}

function rangeOf(clip: Item): z.output<typeof range> | undefined {
  return clip.source_range ?? mediaOf(clip)?.available_range ?? undefined;
}

/** A rate that was written as 23.976 or 29.97 counts the timeline's own frames. */
function toFrames({ value, rate: own }: Time, { numerator, denominator }: FrameRate): number {
  const ratio = numerator / denominator / own;
  return Math.round(Math.abs(ratio - 1) < 0.0005 ? value : value * ratio);
}

function changesSpeed({ effects }: Item): boolean {
  return (effects ?? []).some((effect) => /Time|Freeze/.test(typeOf(effect)) && effect.time_scalar !== 1);
}

function readTrack(name: string, children: readonly Item[], rate: FrameRate): IncomingTrack {
  const read: IncomingTrack = { name, clips: [], warnings: [] };
  let gap = 0;
  for (const [index, child] of children.entries()) {
    const type = typeOf(child);
    const media = mediaOf(child);
    const names = [child.name, media?.target_url, media?.name].flatMap((each) => each || []);
    const label = names[0] ?? '';
    const shown = rangeOf(child);
    if (type === 'Transition') {
      const neighbour = children[index + 1]?.name || children[index - 1]?.name || label;
      read.warnings.push(transitionWarning('dissolve', neighbour));
    } else if (type === 'Gap' || type === 'Filler' || child.enabled === false) {
      gap += shown ? toFrames(shown.duration, rate) : 0;
    } else if (type !== 'Clip') {
      const message = `${quote(label)} is a nested sequence, and was left out. Flatten it, and export again.`;
      read.warnings.push({ code: 'dropped-nest', message });
    } else {
      if (!shown) throw new PlayblastError('invalid-document', `the clip ${quote(label)} has no range`);
      if (gap > 0) read.warnings.push(gapWarning(gap, label));
      if (changesSpeed(child)) read.warnings.push(speedWarning(label));
      gap = 0;
      const length = toFrames(shown.duration, rate);
      if (length > 0) read.clips.push({ names, sourceStart: toFrames(shown.start_time, rate), length });
    }
  }
  return read;
}

/** @throws PlayblastError if `data` is no OTIO timeline, or is at another rate. */
export function readOtio(data: unknown, rate: FrameRate): IncomingCut {
  const schema = (data as { OTIO_SCHEMA?: unknown } | null)?.OTIO_SCHEMA;
  if (typeof schema !== 'string' || !schema.startsWith('Timeline.')) {
    const message = `expected an OTIO timeline, found JSON whose OTIO_SCHEMA is ${quote(schema)}`;
    throw new PlayblastError('unknown-format', message);
  }
  const parsed = timeline.safeParse(data);
  if (!parsed.success) {
    const [{ message, path }] = parsed.error.issues;
    throw new PlayblastError('invalid-document', message, { path: z.core.toDotPath(path) });
  }
  const { global_start_time: start, tracks } = parsed.data;
  const filled = tracks.children.filter(({ children, enabled }) => children.length > 0 && enabled !== false);
  const video = filled.filter(({ kind }) => kind !== 'Audio');
  const timed = start ?? video.flatMap(({ children }) => children.map(rangeOf)).find(Boolean)?.duration;
  if (timed) checkRate(timed.rate, rate);
  return {
    tracks: video.map(({ name, children }, index) => readTrack(name || `V${index + 1}`, children, rate)),
    warnings: video.length < filled.length ? [SOUND_WARNING] : [],
  };
}
