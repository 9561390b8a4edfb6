/** Reads the video tracks of an OpenTimelineIO file. */
import { PlayblastError, quote } from '../error.js';
import type { FrameRate } from '../math/frame-rate.js';
import {
  checkRate,
  gapWarning,
  type IncomingCut,
  type IncomingMarker,
  type IncomingTrack,
  SOUND_WARNING,
  speedWarning,
  transitionWarning,
} from './incoming-cut.js';
import { type OtioItem, type OtioMarker, type OtioTime, readOtioTimeline } from './otio-objects.js';

/** A rate that was written as 23.976 or 29.97 counts the timeline's own frames. */
function toFrames({ value, rate: own }: OtioTime, { numerator, denominator }: FrameRate): number {
  const ratio = numerator / denominator / own;
  return Math.round(Math.abs(ratio - 1) < 0.0005 ? value : value * ratio);
}

function toMarkers(markers: readonly OtioMarker[], rate: FrameRate): IncomingMarker[] {
  return markers.map(({ time, ...fields }) => ({ ...fields, frame: toFrames(time, rate) }));
}

/** `markers` are those of the track and of the whole cut. */
function readTrack(
  name: string,
  children: readonly OtioItem[],
  markers: readonly OtioMarker[],
  rate: FrameRate,
): IncomingTrack {
  const read: IncomingTrack = { name, clips: [], markers: toMarkers(markers, rate), warnings: [] };
  let gap = 0;
  let end = 0;
  for (const [index, child] of children.entries()) {
    const { type, names, media, range, isEnabled, changesSpeed } = child;
    const length = range ? toFrames(range.duration, rate) : 0;
    const recordStart = end;
    end += length;
    const label = names[0] ?? '';
    if (type === 'Transition') {
      const neighbour = children[index + 1]?.names[0] ?? children[index - 1]?.names[0] ?? label;
      read.warnings.push(transitionWarning('dissolve', neighbour));
    } else if (type === 'Gap' || type === 'Filler' || !isEnabled) {
      gap += length;
    } else if (type !== 'Clip') {
      const message = `${quote(label)} is a nested sequence, and was left out. Flatten it, and export again.`;
      read.warnings.push({ code: 'dropped-nest', message });
    } else {
      if (!range) throw new PlayblastError('invalid-document', `the clip ${quote(label)} has no range`);
      if (gap > 0) read.warnings.push(gapWarning(gap, label));
      if (changesSpeed) read.warnings.push(speedWarning(label));
      gap = 0;
      const sourceStart = toFrames(range.start, rate);
      if (length > 0) read.clips.push({ names, media, sourceStart, recordStart, length });
      for (const marker of toMarkers(child.markers, rate)) {
        const offset = marker.frame - sourceStart;
        if (offset >= 0 && offset < length) read.markers.push({ ...marker, frame: recordStart + offset });
      }
    }
  }
  return read;
}

/** @throws PlayblastError if `data` is no OTIO timeline, or is at another rate. */
export function readOtio(data: unknown, rate: FrameRate): IncomingCut {
  const { start, tracks, markers } = readOtioTimeline(data);
  const filled = tracks.filter(({ children, isEnabled }) => children.length > 0 && isEnabled);
  const video = filled.filter(({ isSound }) => !isSound);
  const timed = start ?? video.flatMap(({ children }) => children).find(({ range }) => range)?.range?.duration;
  if (timed) checkRate(timed.rate, rate);
  return {
    tracks: video.map((track, index) =>
      readTrack(track.names[0] ?? `V${index + 1}`, track.children, [...markers, ...track.markers], rate),
    ),
    warnings: video.length < filled.length ? [SOUND_WARNING] : [],
  };
}
