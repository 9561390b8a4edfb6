/** How the focused sequence keys an object. It reads the tracks, since asking the evaluator on each frame is slow. */
import type { Key, SectionOf } from '../../../core/document/types.js';
import type { Vector3 } from '../../../core/math/vector.js';
import { CHANNELS, type Channel, type ChannelName } from '../../../core/tables/channels.js';
import type { PropertyName } from '../../../core/tables/properties.js';
import { valueAt, vectorOf } from './key-writing.js';
import { channelsOf, keysIn } from './selection.js';
import type { Session } from './session.js';

interface KeyedChannel {
  readonly section: SectionOf<'keys'>;
  readonly channel: Channel;
  readonly keys: readonly Key[];
}

function keyedChannels({ focus }: Session, id: string, property: PropertyName): KeyedChannel[] {
  const sections = focus.sequence.tracks.flatMap((track) =>
    track.kind === 'keys' && !track.muted && focus.resolve(track.object) === id
      ? track.sections.filter(({ muted }) => !muted)
      : [],
  );
  return sections.flatMap((section) =>
    channelsOf(section)
      .map((name) => CHANNELS[name as ChannelName])
      .filter((channel) => channel.property === property)
      .map((channel) => ({ section, channel, keys: keysIn(section, channel.name) })),
  );
}

/** `keyed` if the property has a key on the current frame, and `animated` if it has keys only on others. */
export function keyStatus(session: Session, id: string, property: PropertyName): 'keyed' | 'animated' | undefined {
  const { localFrame } = session;
  const channels = keyedChannels(session, id, property);
  if (channels.length === 0) return undefined;
  return channels.some(({ keys }) => keys.some(({ frame }) => frame === localFrame)) ? 'keyed' : 'animated';
}

/** The degrees that the object's Euler keys give on the current frame. Undefined if it has no such keys. */
export function keyedDegrees(session: Session, id: string): Vector3 | undefined {
  const channels = keyedChannels(session, id, 'rotation').filter(({ channel }) => channel.isEuler);
  if (channels.length === 0) return undefined;
  const degrees = [0, 0, 0];
  for (const { section, channel, keys } of channels) {
    const numbers = valueAt(section, keys)(session.localFrame);
    degrees.splice(channel.axis ?? 0, numbers.length, ...numbers);
  }
  return vectorOf((axis) => degrees[axis]);
}
