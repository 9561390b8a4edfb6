/** A lens is keyed as `fov` or as `focalLength`, and one section may not hold both. */
import type { Key, SectionOf } from '../../../core/document/types.js';
import { focalLengthMm, fovOfLens } from '../../../core/math/lens.js';
import { isAbsolute } from './key-targets.js';
import { roundValue } from './key-writing.js';
import type { KeyChannel } from './selection.js';

export type LensChannel = 'fov' | 'focalLength';

const SLOPE_STEP = 1e-4;

/** The channel in which a section keys its lens. Undefined if it does not. */
export function lensChannelOf({ channels }: SectionOf<'keys'>): LensChannel | undefined {
  return (['fov', 'focalLength'] as const).find((name) => channels[name]?.length);
}

/** Keys as a section can take them. Those of a lens are converted to the channel that the section already uses. */
export function fitKeys(
  section: SectionOf<'keys'> | undefined,
  channel: KeyChannel,
  keys: readonly Key[],
  aspect: number,
): { channel: KeyChannel; keys: readonly Key[] } {
  const isLens = channel === 'fov' || channel === 'focalLength';
  const own = isLens && section && isAbsolute(section) ? lensChannelOf(section) : undefined;
  if (own === undefined || own === channel) return { channel, keys };
  const convert = (value: number): number => (own === 'fov' ? fovOfLens : focalLengthMm)(value, aspect);
  const converted = keys.map((key): Key => {
    const value = key.value as number;
    const slope = (convert(value + SLOPE_STEP) - convert(value)) / SLOPE_STEP;
    const scaled = ([frames, change]: readonly number[]): number[] => [frames, roundValue(change * slope)];
    const handles = { ...(key.in && { in: scaled(key.in) }), ...(key.out && { out: scaled(key.out) }) };
    return { ...key, value: roundValue(convert(value)), ...handles };
  });
  return { channel: own, keys: converted };
}
