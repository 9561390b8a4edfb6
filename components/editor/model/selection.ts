import { allSequences } from '../../../core/document/traverse.js';
import type {
  BuiltInTrack,
  ChannelName,
  Key,
  Section,
  SectionOf,
  Sequence,
  TimelineDocument,
} from '../../../core/document/types.js';
import { CHANNEL_LIST } from '../../../core/tables/channels.js';
import type { Focus } from './focus.js';

/** An event section's keys are edited as if they were one more channel. */
export type KeyChannel = ChannelName | 'events';

/** Some keys of one channel, in the focused sequence. */
export interface KeySet {
  readonly track: string;
  readonly section: string;
  readonly channel: KeyChannel;
  readonly frames: readonly number[];
  /** For events, which may share a frame: the index in its section of the event on each of `frames`. */
  readonly indices?: readonly number[];
}

/** A section of the focused sequence. */
export interface SectionId {
  readonly track: string;
  readonly section: string;
}

export interface Selection {
  readonly object?: string;
  readonly track?: string;
  /** A section of `track`. */
  readonly section?: string;
  /** The sections that are selected along with `section`. Without that, they count for nothing. */
  readonly others?: readonly SectionId[];
  /** The channel that the curve editor shows. With no `keys`, it is what Delete removes. */
  readonly channel?: KeyChannel;
  readonly keys?: readonly KeySet[];
  /** Whether the track itself was picked, and so is what Delete removes. */
  readonly isTrack?: boolean;
}

/** The first object that has keys, or else the first object, with its keys track in the root. */
export function initialSelection(document: TimelineDocument): Selection {
  const tracks = allSequences(document).flatMap(([, sequence]) => sequence.tracks);
  const keyedIds = new Set(tracks.flatMap((track) => (track.kind === 'keys' ? [track.object] : [])));
  const object = document.objects.find(({ id }) => keyedIds.has(id)) ?? document.objects[0];
  const track = document.tracks.find((candidate) => candidate.kind === 'keys' && candidate.object === object?.id);
  return { object: object?.id, track: track?.id as string | undefined };
}

export function trackIn({ tracks }: Sequence, id: string | undefined): BuiltInTrack | undefined {
  if (id === undefined) return undefined;
  return tracks.find((track) => track.id === id && !track.kind.startsWith('x-')) as BuiltInTrack | undefined;
}

export function sectionIn(sequence: Sequence, address: Pick<Selection, 'track' | 'section'>): Section | undefined {
  const track = trackIn(sequence, address.track);
  return track && sectionsOf(track).find(({ id }) => id === address.section);
}

export function channelsOf(section: Section): KeyChannel[] {
  if ('keys' in section) return ['events'];
  if (!('channels' in section)) return [];
  return Object.keys(section.channels as object).filter((name) => !name.startsWith('x-')) as KeyChannel[];
}

export const sectionsOf = (track: BuiltInTrack): readonly Section[] => track.sections;

const CHANNEL_ORDER: readonly KeyChannel[] = CHANNEL_LIST.map(({ name }) => name);

/** The channels that any section of a track has, in the order of the table of properties. */
export function trackChannels(track: BuiltInTrack): KeyChannel[] {
  const channels = new Set(sectionsOf(track).flatMap(channelsOf));
  return [...channels].sort((a, b) => CHANNEL_ORDER.indexOf(a) - CHANNEL_ORDER.indexOf(b));
}

export function keysIn(section: Section | undefined, channel: KeyChannel): readonly Key[] {
  if (!section) return [];
  if (channel === 'events') return ((section as SectionOf<'event'>).keys ?? []) as unknown as readonly Key[];
  return (section as SectionOf<'keys'>).channels?.[channel] ?? [];
}

/** Tests whether a key of a set's channel, at an index, is in the set. */
export function membershipOf({ frames, indices }: KeySet): (key: Key, index: number) => boolean {
  const frameOf = new Map((indices ?? frames).map((identity, i) => [identity, frames[i]]));
  return ({ frame }, index) => frameOf.get(indices ? index : frame) === frame;
}

export function keysOfSet(sequence: Sequence, set: KeySet): Key[] {
  return keysIn(sectionIn(sequence, set), set.channel).filter(membershipOf(set));
}

/** The set of those of a channel's keys that pass a test. */
export function keySetOf(
  { track, section, channel }: Omit<KeySet, 'frames'>,
  keys: readonly Key[],
  isWanted: (key: Key, index: number) => boolean,
): KeySet {
  const indices = keys.flatMap((key, index) => (isWanted(key, index) ? [index] : []));
  const frames = indices.map((index) => keys[index].frame);
  return { track, section, channel, frames, ...(channel === 'events' && { indices }) };
}

/** The keys of a track, or of one of its channels, on the frames from `from` to `to`, both included. */
export function keysBetween(track: BuiltInTrack, only: KeyChannel | undefined, from: number, to: number): KeySet[] {
  const sets = (track.sections as readonly Section[]).flatMap((section) =>
    (only ? [only] : channelsOf(section)).map((channel) => {
      const address = { track: track.id as string, section: section.id as string, channel };
      return keySetOf(address, keysIn(section, channel), ({ frame }) => frame >= from && frame <= to);
    }),
  );
  return sets.filter(({ frames }) => frames.length > 0);
}

const channelId = ({ track, section, channel }: KeySet): string => JSON.stringify([track, section, channel]);

/** The keys of `a`, with those of `b` added or removed. */
export function combine(a: readonly KeySet[], b: readonly KeySet[], how: 'add' | 'remove'): KeySet[] {
  const channels = new Map<string, { set: KeySet; frameOf: Map<number, number> }>();
  const take = (set: KeySet, isAdded: boolean): void => {
    const channel = channels.get(channelId(set)) ?? { set, frameOf: new Map<number, number>() };
    channels.set(channelId(set), channel);
    for (const [i, identity] of (set.indices ?? set.frames).entries()) {
      if (isAdded) channel.frameOf.set(identity, set.frames[i]);
      else channel.frameOf.delete(identity);
    }
  };
  for (const set of a) take(set, true);
  for (const set of b) take(set, how === 'add');
  return [...channels.values()]
    .filter(({ frameOf }) => frameOf.size > 0)
    .map(({ set, frameOf }) => ({
      ...set,
      frames: [...frameOf.values()],
      ...(set.indices && { indices: [...frameOf.keys()] }),
    }));
}

/**
 * `base` with these keys. If none of them is on its track, the track and the object of the first are selected instead,
 * so that what is highlighted is always what the keys belong to.
 */
export function withKeys(focus: Focus, base: Selection, keys: readonly KeySet[]): Selection {
  const track = trackIn(focus.sequence, keys[0]?.track);
  if (!track || keys.some((set) => set.track === base.track)) return { ...base, keys };
  const object = 'object' in track ? focus.resolve(track.object) : base.object;
  return { object, track: track.id, channel: base.channel === keys[0].channel ? base.channel : undefined, keys };
}

/** Whether every key of `b` is in `a`. */
export const holdsAll = (a: readonly KeySet[], b: readonly KeySet[]): boolean => combine(b, a, 'remove').length === 0;
export const countOf = (sets: readonly KeySet[] = []): number =>
  sets.reduce((sum, { frames }) => sum + frames.length, 0);

/** The first and the last frame of some keys. With no keys, they are Infinity and -Infinity. */
export function spanOf(sets: readonly KeySet[]): { first: number; last: number } {
  let first = Number.POSITIVE_INFINITY;
  let last = Number.NEGATIVE_INFINITY;
  for (const { frames } of sets) {
    for (const frame of frames) {
      first = Math.min(first, frame);
      last = Math.max(last, frame);
    }
  }
  return { first, last };
}
