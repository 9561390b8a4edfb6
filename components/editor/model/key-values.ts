/** A key's value in the units that an animator reads: degrees for a quaternion, and millimetres for a lens. */

import { DEFAULT_ASPECT } from '../../../core/document/defaults.js';
import { numbersOf } from '../../../core/document/handles.js';
import type { ChannelName, Key, SectionOf } from '../../../core/document/types.js';
import { toHex } from '../../../core/math/color.js';
import { fromEuler, toEuler, toEulerNear } from '../../../core/math/euler.js';
import { focalLengthMm, fovOfLens } from '../../../core/math/lens.js';
import { normalize, type Quaternion } from '../../../core/math/quaternion.js';
import { clamp, type Vector3 } from '../../../core/math/vector.js';
import { CHANNELS } from '../../../core/tables/channels.js';
import { propertyRow } from '../../../core/tables/properties.js';
import { isAbsolute } from './key-targets.js';

const SHORTEST_LENS_MM = 1;

type Numbers = readonly number[];

export interface Units {
  /** Such as "mm". It is empty for a plain number. */
  readonly symbol: string;
  /** Whether it shows a field of view as a focal length. */
  readonly isLens?: boolean;
  /** From a channel's own numbers. A rotation takes the degrees that are nearest to `near`. */
  show(numbers: Numbers, near?: Numbers): Numbers;
  /** The value of a key that shows as these numbers. */
  store(shown: Numbers): Key['value'];
}

const plain = (symbol: string): Units => ({
  symbol,
  show: (numbers) => numbers,
  store: (shown) => (shown.length === 1 ? shown[0] : shown),
});

const lens = (aspect: number): Units => ({
  symbol: 'mm',
  isLens: true,
  show: ([fov]) => [focalLengthMm(clamp(fov, 0.01, 179.99), aspect)],
  store: ([millimetres]) => fovOfLens(Math.max(SHORTEST_LENS_MM, millimetres), aspect),
});

const FOCAL_LENGTH: Units = { ...plain('mm'), store: ([millimetres]) => Math.max(SHORTEST_LENS_MM, millimetres) };

const QUATERNION: Units = {
  symbol: '°',
  show(numbers, near): Numbers {
    const rotation = normalize(numbers as Quaternion);
    return near ? toEulerNear(rotation, 'ZXY', near as Vector3) : toEuler(rotation, 'ZXY');
  },
  store: (degrees) => fromEuler(degrees as Vector3, 'ZXY'),
};

/** `aspect` is the shape of the picture, for which a lens is given. */
export function unitsOf(section: SectionOf<'keys'>, channel: ChannelName, aspect = DEFAULT_ASPECT): Units {
  const { property, type } = CHANNELS[channel];
  if (channel === 'focalLength') return isAbsolute(section) ? FOCAL_LENGTH : plain('mm');
  const row = propertyRow(property);
  if (type === 'rotation') return QUATERNION;
  if (row.type === 'color') return { ...plain(''), store: (parts) => toHex(parts as Vector3) };
  if (row.type === 'boolean') return { ...plain(''), store: ([amount]) => amount > 0.5 };
  // An offset to a field of view is no lens, so it stays in degrees.
  const isLens = row.type === 'number' && row.shownAs === 'focalLength' && isAbsolute(section);
  return isLens ? lens(aspect) : plain(row.unit);
}

/** A key with one of the numbers that it shows replaced. */
export function withShownPart(key: Key, units: Units, part: number, value: number, near?: Numbers): Key {
  return { ...key, value: units.store(units.show(numbersOf(key.value), near).with(part, value)) };
}

/** The shown units in one of the channel's own, at a key. Handles are shown at this scale, so they follow the curve. */
export function handleScale(units: Units, key: Key): number {
  if (!units.isLens) return 1;
  const fov = key.value as number;
  const step = 1e-4;
  return (units.show([fov + step])[0] - units.show([fov])[0]) / step || 1;
}
