export type ShakePresetName = 'handHeld' | 'running' | 'vehicle' | 'impact';

export interface ShakePreset {
  readonly label: string;
  /** Metres, degrees and hertz. */
  readonly values: { readonly translation: number; readonly rotation: number; readonly frequency: number };
  /** How long it takes to die away. Without this, it goes on for the whole shot. */
  readonly seconds?: number;
}

export const SHAKE_PRESETS: Readonly<Record<ShakePresetName, ShakePreset>> = {
  handHeld: { label: 'Hand-held', values: { translation: 0.01, rotation: 0.5, frequency: 0.8 } },
  running: { label: 'Running', values: { translation: 0.05, rotation: 1.5, frequency: 2.5 } },
  vehicle: { label: 'Vehicle', values: { translation: 0.008, rotation: 0.25, frequency: 8 } },
  impact: { label: 'Impact', values: { translation: 0.08, rotation: 2.5, frequency: 11 }, seconds: 0.6 },
};

export const SHAKE_PRESET_NAMES = Object.keys(SHAKE_PRESETS) as readonly ShakePresetName[];
