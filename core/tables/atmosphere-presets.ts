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
      exposure: -0.5,
      ambient: 1,
      skyColor: '#34457c',
      horizonColor: '#f4a56c',
      fogColor: '#b98a80',
      fogDistance: 160,
    },
  },
  night: {
    label: 'Night',
    values: {
      exposure: -2,
      ambient: 2,
      skyColor: '#16224a',
      horizonColor: '#46608f',
      fogColor: '#34466b',
      fogDistance: 120,
    },
  },
  interior: {
    label: 'Interior',
    values: {
      exposure: 0,
      ambient: 2,
      skyColor: '#4a433d',
      horizonColor: '#6e6358',
      fogColor: '#6e6358',
      fogDistance: 200,
    },
  },
};
