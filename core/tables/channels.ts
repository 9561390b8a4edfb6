/** The channels of a keys section, worked out from the table of keyed properties. */
import { PROPERTIES, PROPERTY_NAMES, type PropertyName, type PropertyWith } from './properties.js';
import type { PropertyType } from './property-row.js';

export const AXES = ['x', 'y', 'z'] as const;

/** The name of one axis of a vector, such as `scale.x`. */
export type AxisOf<Name extends string> = `${Name}.${(typeof AXES)[number]}`;

export type VectorProperty = PropertyWith<{ type: 'vector' }>;

/** For each channel, the type of its keys' values. */
export type ChannelTypes = { [Name in PropertyName]: (typeof PROPERTIES)[Name]['type'] } & {
  [Name in AxisOf<VectorProperty | 'euler'>]: 'number';
} & { euler: 'vector'; focalLength: 'number' };

export type ChannelName = keyof ChannelTypes;

export interface Channel {
  readonly name: ChannelName;
  /** The property that it drives. */
  readonly property: PropertyName;
  /** The type of its keys' values. */
  readonly type: PropertyType;
  /** If it drives one axis of a vector or of Euler angles, the index of that axis. */
  readonly axis?: number;
  /** Whether it gives the rotation as Euler angles, in degrees. */
  readonly isEuler: boolean;
  /** Whether it gives the field of view as a lens, in millimetres. */
  readonly isLens?: true;
}

function withAxes(vector: Channel): Channel[] {
  const axes = AXES.map((letter, axis): Channel => {
    const name = `${vector.name}.${letter}` as ChannelName;
    return { ...vector, name, type: 'number', axis };
  });
  return [vector, ...axes];
}

function channelsOf(property: PropertyName): Channel[] {
  const { type } = PROPERTIES[property];
  const whole: Channel = { name: property, property, type, isEuler: false };
  if (type === 'rotation') return [whole, ...withAxes({ name: 'euler', property, type: 'vector', isEuler: true })];
  if (property === 'fov') return [whole, { ...whole, name: 'focalLength', isLens: true }];
  return type === 'vector' ? withAxes(whole) : [whole];
}

/** Every channel, in the order in which they apply. A vector comes before its axes, so that they override it. */
export const CHANNEL_LIST: readonly Channel[] = PROPERTY_NAMES.flatMap(channelsOf);

export const CHANNELS = Object.fromEntries(CHANNEL_LIST.map((channel) => [channel.name, channel])) as Readonly<
  Record<ChannelName, Channel>
>;
