import { ATMOSPHERE_PRESETS, type AtmospherePresetName } from '../../../core/tables/atmosphere-presets.js';
import type { Outcome } from './change.js';
import { KeyframeEditor } from './keyframe-editor.js';
import { addObject } from './object-edits.js';
import type { Session } from './session.js';

export const ATMOSPHERE_PRESET_NAMES = Object.keys(ATMOSPHERE_PRESETS) as readonly AtmospherePresetName[];

/**
 * Gives an atmosphere a preset's values, as if each had been typed, and selects it. Without `id` it takes the scene's
 * first atmosphere, and adds one if there is none.
 */
export function applyAtmosphere(
  session: Session,
  preset: AtmospherePresetName,
  isAutoKey: boolean,
  id?: string,
): Outcome {
  const { values } = ATMOSPHERE_PRESETS[preset];
  const object = id ?? session.shown.objects.find(({ kind }) => kind === 'atmosphere')?.id;
  if (object === undefined) return addObject(session, 'atmosphere', values);
  const change = new KeyframeEditor(session, object).edit(values, isAutoKey);
  return change instanceof Error ? change : { ...change, selection: { object } };
}
