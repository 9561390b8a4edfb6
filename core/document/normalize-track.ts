import { PlayblastError } from '../error.js';
import { snap } from '../math/ticks.js';
import { CHANNELS, type ChannelName } from '../tables/channels.js';
import { isInRange } from '../tables/number-range.js';
import { propertyRow } from '../tables/properties.js';
import { pathTo } from './path.js';
import { channelEntries, isCustomTrack } from './traverse.js';
import type { BuiltInTrack, EventKey, Key, Section, SectionOf, Track } from './types.js';

function invalid(path: string, message: string): PlayblastError {
  return new PlayblastError('invalid-document', message, { path });
}

function byFrame(a: { frame: number }, b: { frame: number }): number {
  return a.frame - b.frame;
}

function sortKeys(keys: Key[], path: () => string): void {
  if (keys.every((key, index) => index === 0 || snap(keys[index - 1].frame) < snap(key.frame))) return;
  const seen = new Set<number>();
  keys.forEach(({ frame }, index) => {
    if (seen.has(snap(frame))) throw invalid(pathTo(path(), index, 'frame'), `a second key on frame ${frame}`);
    seen.add(snap(frame));
  });
  keys.sort(byFrame);
}

const LENS_KEYS = { range: { above: 0 }, expectedKey: 'more than 0 millimetres' };

/** Refuses an absolute key outside its property's range, if the property's row asks for that. */
function checkKeyRange(name: ChannelName, keys: readonly Key[], path: () => string): void {
  const row = propertyRow(CHANNELS[name].property);
  if (row.type !== 'number' || row.expectedKey === undefined) return;
  const { range = {}, expectedKey } = CHANNELS[name].isLens ? LENS_KEYS : row;
  const index = keys.findIndex(({ value }) => !isInRange(Number(value), range));
  if (index >= 0) throw invalid(pathTo(path(), index, 'value'), `expected ${expectedKey}, found ${keys[index].value}`);
}

function normalizeChannels({ channels, blend = 'absolute' }: SectionOf<'keys'>, path: () => string): void {
  for (const [name, keys] of channelEntries(channels)) {
    const channelPath = (): string => pathTo(path(), 'channels', name);
    if (keys.length === 0) {
      Reflect.deleteProperty(channels, name);
    } else if (CHANNELS[name].isEuler && channels.rotation?.length) {
      throw invalid(channelPath(), 'one section cannot hold both euler and rotation');
    } else if (CHANNELS[name].isLens && channels.fov?.length) {
      throw invalid(channelPath(), 'one section cannot hold both focalLength and fov');
    }
    if (blend === 'absolute') checkKeyRange(name, keys, channelPath);
    sortKeys(keys as Key[], channelPath);
  }
}

export function checkSectionRange({ start, end }: Section, path: () => string): void {
  if (end !== undefined && end < (start ?? 0)) {
    throw invalid(pathTo(path(), 'end'), `expected at least the start, ${start ?? 0}, found ${end}`);
  }
}

/**
 * Applies the rules of a section that its schema cannot state, sorts its keys and drops its empty channels. It works
 * in place, so whatever may be out of order must be a fresh copy.
 */
export function normalizeSection(kind: BuiltInTrack['kind'], section: Section, path: () => string): void {
  checkSectionRange(section, path);
  if (kind === 'keys') normalizeChannels(section as SectionOf<'keys'>, path);
  if (kind === 'event') ((section as SectionOf<'event'>).keys as EventKey[]).sort(byFrame);
}

export function normalizeTrack(track: Track, trackPath: string): void {
  if (isCustomTrack(track)) return;
  for (const [index, section] of track.sections.entries()) {
    normalizeSection(track.kind, section, () => pathTo(trackPath, 'sections', index));
  }
}
