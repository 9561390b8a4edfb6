/** What the import dialog calls its options and choices. */
import { dumpSettingsSchema } from '../../../core/document/dump-settings.js';
import type { ImportOptions } from '../../../core/document/format-options.js';
import type { OptionMention, Warning } from '../../../core/error.js';
import { wordWarning } from '../../../core/format/option-warning.js';
import type { Use } from '../../../core/import/drop/plan.js';
import { ROTATION_ORDERS } from '../../../core/math/euler.js';

export type OptionName = Exclude<keyof ImportOptions, 'horizontalFov'>;

interface OptionField {
  readonly label: string;
  /** The label of each value. A field with none takes a number or a word. */
  readonly values?: Readonly<Record<string, string>>;
}

function labelledAsIs(values: readonly string[]): Record<string, string> {
  return Object.fromEntries(values.map((value) => [value, value]));
}

const UNITS = { cm: 'Centimetres', m: 'Metres' };

/** In the order of the dialog. */
export const OPTION_FIELDS: Readonly<Record<OptionName, OptionField>> = {
  subject: { label: 'It moves', values: { camera: 'A camera', actor: 'An actor' } },
  axes: {
    label: 'Axes',
    values: {
      'lh-y-up': 'Left-handed, Y up',
      'rh-y-up': 'Right-handed, Y up',
      'rh-z-up': 'Z up, as in Blender',
      'lh-z-up': 'Z up, as in Unreal',
    },
  },
  units: { label: 'Units', values: UNITS },
  quaternion: { label: 'Quaternions', values: labelledAsIs(dumpSettingsSchema.shape.quaternion.options) },
  layout: { label: 'Layout', values: labelledAsIs(dumpSettingsSchema.shape.layout.options) },
  rotationOrder: { label: 'Euler order', values: labelledAsIs(ROTATION_ORDERS) },
  fps: { label: 'Rate' },
  startFrame: { label: 'Start frame' },
  fov: { label: 'Vertical fov' },
  clip: { label: 'Animation', values: {} },
  otherClips: { label: 'Other animations', values: { play: 'Play too', skip: 'Do not play' } },
  assetUnits: { label: 'Model units', values: UNITS },
  language: { label: 'Language' },
  collision: { label: 'Collision hulls', values: { hide: 'Hide', show: 'Draw' } },
};

function nameField({ option, value }: OptionMention): string {
  const { label, values } = OPTION_FIELDS[option as OptionName] ?? { label: option };
  return value === undefined ? label : `${label} = ${values?.[value] ?? value}`;
}

/** A warning's text, with each option named by the label of its field. */
export function warningText(warning: Warning): string {
  return wordWarning(warning, nameField);
}

const USE_LABELS: Readonly<Record<Use['action'], string>> = {
  'new-scene': 'A new scene',
  'add-camera': 'A new camera',
  'add-actor': 'A new actor',
  'replace-keys': 'The keys of',
  'add-cutscene': 'New cameras and animation',
  'update-cutscene': 'Animation of the same objects',
  'add-scenery': 'Scenery',
  'add-prop': 'A prop or a character',
  'replace-model': 'The model of',
  'add-clip': 'A clip played by',
  'add-sound': 'A new sound',
  'replace-sound': 'The sound of',
  'set-subtitles': 'Subtitles',
  'set-shot-subtitles': 'Subtitles of this shot',
  skip: 'Nothing: leave it out',
};

/** `nameOf` gives what people call the object or the track that is replaced. */
export function useLabel({ action, target }: Use, nameOf: (target: string) => string): string {
  return target === undefined ? USE_LABELS[action] : `${USE_LABELS[action]} ${nameOf(target)}`;
}
