/** Takes the fields that a cut needs from the JSON of an OTIO file, and checks them. Any others are ignored. */
import { pathTo } from '../document/path.js';
import { isRecord } from '../document/read-value.js';
import { PlayblastError, quote } from '../error.js';

export interface OtioTime {
  readonly rate: number;
  readonly value: number;
}

export interface OtioMarker {
  readonly time: OtioTime;
  readonly text: string;
  readonly color: string;
}

/** A track, a clip, a gap, a transition or a nested stack. */
export interface OtioItem {
  /** Its schema, without the version. */
  readonly type: string;
  /** Its own name, and then those of its media. */
  readonly names: readonly string[];
  readonly media: string | undefined;
  readonly markers: readonly OtioMarker[];
  readonly isEnabled: boolean;
  readonly changesSpeed: boolean;
  readonly range: { readonly start: OtioTime; readonly duration: OtioTime } | undefined;
}

export interface OtioTrack extends OtioItem {
  readonly isSound: boolean;
  readonly children: readonly OtioItem[];
}

const fieldOf = (value: unknown, name: string): unknown => (isRecord(value) ? value[name] : undefined);

function mismatch(expected: string, found: unknown, path: string): PlayblastError {
  return new PlayblastError('invalid-document', `expected ${expected}, found ${quote(found)}`, { path });
}

function typeOf(value: unknown): string {
  const schema = fieldOf(value, 'OTIO_SCHEMA');
  return typeof schema === 'string' ? schema.split('.')[0] : '';
}

function readTime(time: unknown, path: string): OtioTime {
  const rate = fieldOf(time, 'rate');
  const value = fieldOf(time, 'value');
  if (typeof rate !== 'number' || !(rate > 0)) throw mismatch('a number above 0', rate, pathTo(path, 'rate'));
  if (typeof value !== 'number' || !Number.isFinite(value)) throw mismatch('a number', value, pathTo(path, 'value'));
  return { rate, value };
}

function readRange(range: unknown, path: string): OtioItem['range'] {
  if (range === null || range === undefined) return undefined;
  const timeOf = (name: string): OtioTime => readTime(fieldOf(range, name), pathTo(path, name));
  return { start: timeOf('start_time'), duration: timeOf('duration') };
}

const isName = (name: unknown): name is string => typeof name === 'string' && name !== '';

function readMarkers(item: unknown, path: string): OtioMarker[] {
  return [fieldOf(item, 'markers')].flat().flatMap((marker, index) => {
    const range = readRange(fieldOf(marker, 'marked_range'), pathTo(path, 'markers', index, 'marked_range'));
    const text = [fieldOf(marker, 'name'), fieldOf(marker, 'comment')].find(isName) ?? '';
    const color = fieldOf(marker, 'color');
    return range ? [{ time: range.start, text, color: isName(color) ? color : '' }] : [];
  });
}

function readItem(item: unknown, path: string): OtioItem {
  const type = typeOf(item);
  if (!type) throw mismatch('an object with an OTIO_SCHEMA', item, path);
  const key = fieldOf(item, 'active_media_reference_key');
  const active = fieldOf(fieldOf(item, 'media_references'), typeof key === 'string' ? key : 'DEFAULT_MEDIA');
  const media = fieldOf(item, 'media_reference') ?? active;
  const names = [fieldOf(item, 'name'), fieldOf(media, 'target_url'), fieldOf(media, 'name')];
  const effects = [fieldOf(item, 'effects')].flat();
  return {
    type,
    names: names.filter(isName),
    media: names.slice(1).find(isName),
    markers: readMarkers(item, path),
    isEnabled: fieldOf(item, 'enabled') !== false,
    changesSpeed: effects.some((effect) => /Time|Freeze/.test(typeOf(effect)) && fieldOf(effect, 'time_scalar') !== 1),
    range:
      readRange(fieldOf(item, 'source_range'), pathTo(path, 'source_range')) ??
      readRange(fieldOf(media, 'available_range'), pathTo(path, 'media_reference', 'available_range')),
  };
}

function readChildren<Child>(parent: unknown, path: string, read: (child: unknown, path: string) => Child): Child[] {
  const children = fieldOf(parent, 'children');
  if (!Array.isArray(children)) throw mismatch('a list', children, pathTo(path, 'children'));
  return children.map((child, index) => read(child, pathTo(path, 'children', index)));
}

function readTrack(track: unknown, path: string): OtioTrack {
  const isSound = fieldOf(track, 'kind') === 'Audio';
  return { ...readItem(track, path), isSound, children: readChildren(track, path, readItem) };
}

/** @throws PlayblastError naming the place, if `data` is no OTIO timeline. */
export function readOtioTimeline(data: unknown): {
  start: OtioTime | undefined;
  tracks: OtioTrack[];
  markers: OtioMarker[];
} {
  if (typeOf(data) !== 'Timeline') {
    const message = `expected an OTIO timeline, found JSON whose OTIO_SCHEMA is ${quote(fieldOf(data, 'OTIO_SCHEMA'))}`;
    throw new PlayblastError('unknown-format', message);
  }
  const start = fieldOf(data, 'global_start_time');
  return {
    start: start ? readTime(start, 'global_start_time') : undefined,
    tracks: readChildren(fieldOf(data, 'tracks'), 'tracks', readTrack),
    markers: readMarkers(fieldOf(data, 'tracks'), 'tracks'),
  };
}
