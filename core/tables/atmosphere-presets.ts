import type { PropertyValues } from './properties.js';

export type AtmospherePresetName = 'day' | 'dusk' | 'night' | 'interior';

export interface AtmospherePreset {
  readonly label: string;
  /** Every property of an atmosphere, so that one preset replaces all that another has set. */
  readonly values: Pick<
    PropertyValues,
    'exposure' | 'ambient' | 'skyColor' | 'horizonColor' | 'fogColor' | 'fogDistance'
  >;
}

/** Starting points for an atmosphere. Each is made for a sun of intensity 1, and none changes a light. */
export const ATMOSPHERE_PRESETS: Readonly<Record<AtmospherePresetName, AtmospherePreset>> = {
  day: {
    label: 'Day',
    values: {
      exposure: 0,
      ambient: 1,
      skyColor: '#6f9fd8',
      horizonColor: '#d9e3ec',
      fogColor: '#d9e3ec',
      fogDistance: 1000,
    },
  },
  dusk: {
    label: 'Dusk',
    values: {
      exposure: 0,
      ambient: 1.7,
      skyColor: '#2f4a94',
      horizonColor: '#ffb070',
      fogColor: '#c98f86',
      fogDistance: 320,
    },
  },
  night: {
    label: 'Night',
    values: {
      exposure: -1,
      ambient: 6,
      skyColor: '#101c48',
      horizonColor: '#4a68a4',
      fogColor: '#34486f',
      fogDistance: 140,
    },
  },
  interior: {
    label: 'Interior',
    values: {
      exposure: 0,
      ambient: 3.5,
      skyColor: '#564e47',
      horizonColor: '#7d7165',
      fogColor: '#7d7165',
      fogDistance: 200,
    },
  },
};
