/** How a field of a section is described, and the fields that several kinds of track share. */
import { MAX_FRAME, type NumberRange } from './number-range.js';
import type { ObjectKind } from './object-kinds.js';

interface FieldOfType<Type extends string> {
  readonly type: Type;
  /** The label of its line in the inspector. Neighbouring fields with the same label share a line. */
  readonly label: string;
  /** The accessible name of its control, if that differs from `label`. */
  readonly controlLabel?: string;
  /** Its description in the JSON Schema. */
  readonly description?: string;
  readonly required?: true;
}

export interface NumberField extends FieldOfType<'number'> {
  readonly default?: number;
  readonly range: NumberRange;
  /** How much one step of a drag changes it. */
  readonly step: number;
  readonly isWhole?: true;
}

/** A field that holds several numbers, each 0 by default. `axes` is three numbers, or one that stands for all three. */
export interface NumbersField extends FieldOfType<'vector' | 'point' | 'axes'> {
  /** The range of each number. */
  readonly range: NumberRange;
  /** How much one step of a drag changes a number. */
  readonly step: number;
}

/** A field that holds the name of a node of a model. */
export interface JointField extends FieldOfType<'joint'> {
  /** The field of the same section that names the model's object. */
  readonly of: string;
}

export interface ColorField extends FieldOfType<'color'> {
  readonly default: string;
}

export interface ChoiceField extends FieldOfType<'choice'> {
  readonly default: string;
  /** The label of each value. */
  readonly choices: Readonly<Record<string, string>>;
}

/** A field that holds an object's id. Bindings apply to it. */
export interface ObjectField extends FieldOfType<'object'> {
  /** The kind that the object must have, if any. */
  readonly objectKind?: ObjectKind;
  /** Whether it may be null, which names no object. */
  readonly nullable?: true;
}

/** A field that holds an asset's id. */
export interface AssetField extends FieldOfType<'asset'> {
  readonly assetKind: 'model' | 'sound';
}

export type SectionField =
  | NumberField
  | NumbersField
  | JointField
  | ColorField
  | ChoiceField
  | ObjectField
  | AssetField
  /** The name in the library of which the section's asset is a version. */
  | FieldOfType<'libraryName'>
  /** True or false. It is false by default. */
  | FieldOfType<'boolean'>
  /** Text that people read, which may have several lines. */
  | FieldOfType<'text'>
  /** A list of objects' ids, each alone or with a joint. Bindings apply to them. */
  | FieldOfType<'subjects'>
  /** The ids among which a shot's camera or sequence is chosen. One that no longer exists is ignored. */
  | FieldOfType<'takes'>
  /** The id of one of the document's sequences. */
  | FieldOfType<'sequence'>
  /** The name or the index of an animation of the track's model. */
  | FieldOfType<'clip'>
  /** A map from the object ids of a sub-sequence to those of its owner. */
  | FieldOfType<'bindings'>
  /** Keys, by channel. */
  | FieldOfType<'channels'>
  /** A list of events. */
  | FieldOfType<'events'>;

export type SectionFields = Readonly<Record<string, SectionField>>;

const ANY_FRAME = { min: -MAX_FRAME, max: MAX_FRAME };
export const DURATION = { min: 0, max: MAX_FRAME };

const EXTRAPOLATIONS = {
  constant: 'Hold',
  linear: 'Linear',
  cycle: 'Cycle',
  cycleOffset: 'Cycle, offset',
  oscillate: 'Oscillate',
} as const;

/** Every section accepts these, besides `id` and `name`. A kind's `editedFields` lists the ones that it uses. */
export const COMMON_SECTION_FIELDS = {
  start: { type: 'number', label: 'Frames', controlLabel: 'Start', default: 0, range: ANY_FRAME, step: 1 },
  /** By default, a section ends with its sequence. */
  end: { type: 'number', label: 'Frames', controlLabel: 'End', range: ANY_FRAME, step: 1 },
  before: {
    type: 'choice',
    label: 'Before keys',
    controlLabel: 'Before the keys',
    default: 'constant',
    choices: EXTRAPOLATIONS,
  },
  after: {
    type: 'choice',
    label: 'After keys',
    controlLabel: 'After the keys',
    default: 'constant',
    choices: EXTRAPOLATIONS,
  },
  blend: {
    type: 'choice',
    label: 'Blend',
    default: 'absolute',
    choices: { absolute: 'Absolute', relative: 'Relative', additive: 'Additive' },
  },
  weight: { type: 'number', label: 'Weight', default: 1, range: { min: 0, max: 1e6 }, step: 0.01 },
  easeIn: { type: 'number', label: 'Ease in, out', controlLabel: 'Ease in', default: 0, range: DURATION, step: 1 },
  easeOut: { type: 'number', label: 'Ease in, out', controlLabel: 'Ease out', default: 0, range: DURATION, step: 1 },
  whenFinished: {
    type: 'choice',
    label: 'When done',
    controlLabel: 'When it is done',
    default: 'restore',
    choices: { restore: 'Restore', keep: 'Keep' },
  },
} as const satisfies SectionFields;

/** Every section that names an asset has this field too. */
export const LIBRARY_FIELD = {
  type: 'libraryName',
  label: 'Library',
  description: 'The name in the library of which `asset` is a version.',
} as const satisfies SectionField;

/** The fields of a section that plays something with frames of its own: a sequence, a clip or a sound. */
export const PLAYBACK_FIELDS = {
  offset: {
    type: 'number',
    label: 'Offset',
    description: 'The frame of its own on which it starts.',
    default: 0,
    range: ANY_FRAME,
    step: 1,
  },
  timeScale: { type: 'number', label: 'Speed', default: 1, range: { above: 0, max: 1e6 }, step: 0.01 },
  loop: { type: 'boolean', label: 'Loop', controlLabel: 'Loop the section' },
} as const satisfies SectionFields;

/** The most frames that a constraint may lag by. Each of them is evaluated, so they cost time. */
export const MAX_LAG = 240;

/** The fields of a section that works from a point on another object. */
export const TARGET_FIELDS = {
  target: { type: 'object', label: 'Target', required: true },
  joint: { type: 'joint', label: 'Joint', description: "A node of the target's model, by name.", of: 'target' },
  offset: {
    type: 'vector',
    label: 'Offset',
    description: "Metres from the target, along the world's axes.",
    range: {},
    step: 0.02,
  },
  local: {
    type: 'boolean',
    label: 'Local',
    controlLabel: 'Turn the offset with the target',
    description: "Puts `offset` along the target's axes.",
  },
  lag: {
    type: 'number',
    label: 'Lag',
    description: "The target's place is its mean over this frame and this many before.",
    default: 0,
    range: { min: 0, max: MAX_LAG },
    step: 1,
    isWhole: true,
  },
} as const satisfies SectionFields;
