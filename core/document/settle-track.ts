import { PlayblastError } from '../error.js';
import { snap } from '../math/ticks.js';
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

function settleChannels({ channels, blend = 'absolute' }: SectionOf<'keys'>, path: () => string): void {
  for (const [name, keys] of channelEntries(channels)) {
    const channelPath = (): string => pathTo(path(), 'channels', name);
    if (keys.length === 0) Reflect.deleteProperty(channels, name);
    else if (name.startsWith('euler') && channels.rotation?.length) {
      throw invalid(channelPath(), 'one section cannot hold both euler and rotation');
    }
    if (name === 'fov' && blend === 'absolute') {
      const index = keys.findIndex(({ value }) => Number(value) <= 0 || Number(value) >= 180);
      if (index >= 0) {
        throw invalid(
          pathTo(channelPath(), index, 'value'),
          `expected degrees between 0 and 180, found ${keys[index].value}`,
        );
      }
    }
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
export function settleSection(kind: BuiltInTrack['kind'], section: Section, path: () => string): void {
  checkSectionRange(section, path);
  if (kind === 'keys') settleChannels(section as SectionOf<'keys'>, path);
  if (kind === 'event') ((section as SectionOf<'event'>).keys as EventKey[]).sort(byFrame);
}

export function settleTrack(track: Track, trackPath: string): void {
  if (isCustomTrack(track)) return;
  for (const [index, section] of track.sections.entries()) {
    settleSection(track.kind, section, () => pathTo(trackPath, 'sections', index));
  }
}
