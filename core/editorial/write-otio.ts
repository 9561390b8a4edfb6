/** Writes a cut as OpenTimelineIO. */
import { movieFileOf } from './clips.js';
import type { OutgoingClip, OutgoingCut } from './outgoing-cut.js';

function timeOf(value: number, { rate }: OutgoingCut): object {
  return { OTIO_SCHEMA: 'RationalTime.1', rate: rate.numerator / rate.denominator, value };
}

function rangeOf(start: number, length: number, cut: OutgoingCut): object {
  return { OTIO_SCHEMA: 'TimeRange.1', start_time: timeOf(start, cut), duration: timeOf(length, cut) };
}

function itemOf(schema: string, name: string): object {
  return { OTIO_SCHEMA: schema, name, metadata: {}, source_range: null, effects: [], markers: [], enabled: true };
}

function clipOf({ name, start, sourceStart, length, markers }: OutgoingClip, cut: OutgoingCut): object {
  const file = movieFileOf(name);
  return {
    ...itemOf('Clip.1', name),
    source_range: rangeOf(sourceStart, length, cut),
    media_reference: {
      OTIO_SCHEMA: 'ExternalReference.1',
      name: file,
      metadata: {},
      target_url: file,
      available_range: rangeOf(sourceStart - cut.handles, length + 2 * cut.handles, cut),
    },
    markers: markers.map((marker) => ({
      OTIO_SCHEMA: 'Marker.2',
      name: marker.text,
      metadata: {},
      color: marker.color,
      marked_range: rangeOf(sourceStart + marker.frame - start, marker.length, cut),
    })),
  };
}

export function writeOtio(cut: OutgoingCut): string {
  const track = { ...itemOf('Track.1', 'V1'), kind: 'Video', children: cut.clips.map((clip) => clipOf(clip, cut)) };
  const timeline = {
    OTIO_SCHEMA: 'Timeline.1',
    name: cut.title,
    metadata: {},
    global_start_time: timeOf(cut.recordStart, cut),
    tracks: { ...itemOf('Stack.1', 'tracks'), children: [track] },
  };
  return `${JSON.stringify(timeline, null, 2)}\n`;
}
