/**
 * The table of built-in track kinds. A row gives a kind its schema, the checks of what it refers to, its part in merges
 * and lint, and its place in the editor. What a kind does when it plays is in `compile/kinds.ts`.
 */
import { EvaluationGroup } from './evaluation-groups.js';
import {
  COMMON_SECTION_FIELDS,
  DURATION,
  LIBRARY_FIELD,
  PLAYBACK_FIELDS,
  type SectionField,
  type SectionFields,
  TARGET_FIELDS,
} from './section-fields.js';

export interface TrackKindRow {
  /** Its name in the editor. */
  readonly label: string;
  /** The hue of its sections in the dope sheet, in degrees. */
  readonly hue: number;
  /** Whether its sections divide the timeline into shots. The dope sheet lists such tracks first. */
  readonly makesShots?: true;
  /** Whether the track has an `object`, which its sections act on. */
  readonly hasObject: boolean;
  /** Whether the track has a `language`. */
  readonly hasLanguage?: true;
  /** Its evaluation group. */
  readonly group: number;
  /** Whether lint reports a section that a higher bias hides whenever it plays. */
  readonly reportsHidden?: true;
  /** Whether its sections add up, as sounds do. If so, a merge keeps both of two that were added in the same place. */
  readonly sectionsAddUp?: true;
  /** The fields that its sections have besides the common ones, in the order of the schema. */
  readonly fields: SectionFields;
  /** The fields that the inspector shows, in order. They are its own, and the common ones that have an effect on it. */
  readonly editedFields: readonly string[];
}

const RANGE = ['start', 'end'] as const;
const EASES = ['easeIn', 'easeOut'] as const;
const PLAYBACK = ['offset', 'timeScale', 'loop'] as const;

const TARGET = ['target', 'joint', 'offset', 'local', 'lag'] as const;

const ROWS = {
  keys: {
    label: 'Keys',
    hue: 225,
    hasObject: true,
    group: EvaluationGroup.properties,
    reportsHidden: true,
    fields: { channels: { type: 'channels', label: 'Channels' } },
    editedFields: [...RANGE, ...EASES, 'weight', 'blend', 'before', 'after', 'whenFinished'],
  },
  cameraCut: {
    label: 'Camera cuts',
    hue: 212,
    makesShots: true,
    hasObject: false,
    group: EvaluationGroup.camera,
    reportsHidden: true,
    fields: {
      camera: { type: 'object', label: 'Camera', objectKind: 'camera', required: true },
      blendIn: {
        type: 'number',
        label: 'Blend in',
        description: 'The frames over which the view eases from the shot before.',
        default: 0,
        range: DURATION,
        step: 1,
      },
      subjects: { type: 'subjects', label: 'Subjects', description: 'What the shot must show. Lint checks it.' },
      takes: { type: 'takes', label: 'Takes', description: 'The cameras of its takes, of which `camera` is one.' },
    },
    editedFields: ['camera', ...RANGE, 'blendIn', 'subjects', 'whenFinished'],
  },
  subsequence: {
    label: 'Shots',
    hue: 268,
    makesShots: true,
    hasObject: false,
    group: EvaluationGroup.hierarchy,
    fields: {
      sequence: { type: 'sequence', label: 'Sequence', required: true },
      ...PLAYBACK_FIELDS,
      bias: { type: 'number', label: 'Bias', default: 100, range: { min: -1e9, max: 1e9 }, step: 1 },
      bindings: {
        type: 'bindings',
        label: 'Bindings',
        description: "From the child's object ids to the ones they drive here.",
      },
      takes: { type: 'takes', label: 'Takes', description: 'The sequences of its takes, of which `sequence` is one.' },
    },
    editedFields: ['sequence', ...RANGE, ...EASES, 'weight', ...PLAYBACK, 'bias', 'bindings'],
  },
  event: {
    label: 'Events',
    hue: 225,
    hasObject: false,
    group: EvaluationGroup.events,
    fields: { keys: { type: 'events', label: 'Events' } },
    editedFields: RANGE,
  },
  clip: {
    label: 'Clips',
    hue: 150,
    hasObject: true,
    group: EvaluationGroup.properties,
    fields: {
      clip: {
        type: 'clip',
        label: 'Clip',
        description: "The name or the index of one of the model's animations.",
        required: true,
      },
      asset: {
        type: 'asset',
        label: 'From',
        description: "Another model that holds the clip. Its nodes are matched to the object's by name.",
        assetKind: 'model',
      },
      library: LIBRARY_FIELD,
      ...PLAYBACK_FIELDS,
    },
    editedFields: ['clip', ...RANGE, ...EASES, 'weight', ...PLAYBACK, 'whenFinished'],
  },
  audio: {
    label: 'Sound',
    hue: 182,
    hasObject: false,
    group: EvaluationGroup.events,
    sectionsAddUp: true,
    fields: {
      asset: { type: 'asset', label: 'Sound', assetKind: 'sound', required: true },
      library: LIBRARY_FIELD,
      ...PLAYBACK_FIELDS,
      gain: {
        type: 'number',
        label: 'Gain',
        description: 'Multiplies the amplitude: 0.5 is 6 dB down.',
        default: 1,
        range: { min: 0, max: 1000 },
        step: 0.01,
      },
    },
    editedFields: [...RANGE, ...EASES, 'gain', ...PLAYBACK],
  },
  spawn: {
    label: 'Spawn',
    hue: 40,
    hasObject: true,
    group: EvaluationGroup.spawn,
    fields: {},
    editedFields: RANGE,
  },
  attach: {
    label: 'Attach',
    hue: 330,
    hasObject: true,
    group: EvaluationGroup.attachment,
    reportsHidden: true,
    fields: {
      parent: {
        type: 'object',
        label: 'Parent',
        controlLabel: 'Attach to',
        description: 'null detaches the object.',
        nullable: true,
        required: true,
      },
      joint: { type: 'joint', label: 'Joint', description: "A node of the parent's model, by name.", of: 'parent' },
      keepWorld: {
        type: 'boolean',
        label: 'Keep place',
        controlLabel: 'Keep its place in the world',
        description: "Offsets the object, so that it does not jump on the section's first frame.",
      },
    },
    editedFields: ['parent', 'joint', 'keepWorld', ...RANGE, 'whenFinished'],
  },
  follow: {
    label: 'Follow',
    hue: 20,
    hasObject: true,
    group: EvaluationGroup.constraints,
    fields: TARGET_FIELDS,
    editedFields: [...TARGET, ...RANGE, ...EASES, 'weight'],
  },
  lookAt: {
    label: 'Look at',
    hue: 55,
    hasObject: true,
    group: EvaluationGroup.constraints,
    fields: {
      ...TARGET_FIELDS,
      screen: {
        type: 'point',
        label: 'In frame',
        description: "Where the target sits in a camera's frame, from -1 to 1, with y up.",
        range: { min: -1, max: 1 },
        step: 0.01,
      },
    },
    editedFields: [...TARGET, 'screen', ...RANGE, ...EASES, 'weight'],
  },
  shake: {
    label: 'Shake',
    hue: 0,
    hasObject: true,
    group: EvaluationGroup.constraints,
    sectionsAddUp: true,
    fields: {
      translation: {
        type: 'axes',
        label: 'Position',
        description: 'The most that it moves along each of its own axes, in metres.',
        range: { min: 0, max: 1e6 },
        step: 0.002,
      },
      rotation: {
        type: 'axes',
        label: 'Rotation',
        description: 'The most that it turns about each of its own axes, in degrees.',
        range: { min: 0, max: 360 },
        step: 0.05,
      },
      frequency: {
        type: 'number',
        label: 'Frequency',
        description: 'Hertz.',
        default: 1,
        range: { above: 0, max: 1000 },
        step: 0.05,
      },
      seed: {
        type: 'number',
        label: 'Seed',
        default: 0,
        range: { min: -(2 ** 31), max: 2 ** 32 - 1 },
        step: 1,
        isWhole: true,
      },
      offset: { ...PLAYBACK_FIELDS.offset, description: 'The frame of its noise on which it starts.' },
    },
    editedFields: ['translation', 'rotation', 'frequency', 'seed', ...RANGE, ...EASES, 'weight'],
  },
  focus: {
    label: 'Focus',
    hue: 95,
    hasObject: true,
    group: EvaluationGroup.constraints,
    fields: TARGET_FIELDS,
    editedFields: [...TARGET, ...RANGE, ...EASES, 'weight'],
  },
  fade: {
    label: 'Fades',
    hue: 245,
    hasObject: false,
    group: EvaluationGroup.overlays,
    fields: { color: { type: 'color', label: 'Colour', default: '#000000' } },
    editedFields: ['color', ...RANGE, ...EASES, 'weight'],
  },
  subtitle: {
    label: 'Subtitles',
    hue: 300,
    hasObject: false,
    hasLanguage: true,
    group: EvaluationGroup.overlays,
    fields: {
      text: { type: 'text', label: 'Text', required: true },
      speaker: { type: 'text', label: 'Speaker' },
    },
    editedFields: ['text', 'speaker', ...RANGE],
  },
} as const satisfies Record<string, TrackKindRow>;

export type TrackKindName = keyof typeof ROWS;

type FieldName<Kind extends TrackKindName> = keyof (typeof ROWS)[Kind]['fields'] | keyof typeof COMMON_SECTION_FIELDS;

/** TypeScript checks here that each of a kind's `editedFields` is a field that it has. */
export const TRACK_KINDS = ROWS satisfies { [Kind in TrackKindName]: { editedFields: readonly FieldName<Kind>[] } };

export const TRACK_KIND_NAMES = Object.keys(TRACK_KINDS) as readonly TrackKindName[];

/** A kind's row, typed so that code which handles any kind can read its optional fields. */
export function trackKindRow(kind: TrackKindName): TrackKindRow {
  return TRACK_KINDS[kind];
}

export type NamedField<Field extends SectionField = SectionField> = Field & { readonly name: string };

/** The fields that the inspector shows for a section of this kind, in order. */
export function editedFieldsOf(kind: TrackKindName): NamedField[] {
  const { fields, editedFields } = trackKindRow(kind);
  const allFields: SectionFields = { ...COMMON_SECTION_FIELDS, ...fields };
  return editedFields.map((name) => ({ ...allFields[name], name }));
}

export type FieldOf<Type extends SectionField['type']> = NamedField & { readonly type: Type };

/** A kind's own fields of one type. For example, those of the type `object` are the ones that name objects. */
export function fieldsOfType<Type extends SectionField['type']>(kind: TrackKindName, type: Type): FieldOf<Type>[] {
  const fields = Object.entries(trackKindRow(kind).fields).map(([name, field]): NamedField => ({ ...field, name }));
  return fields.filter((field): field is FieldOf<Type> => field.type === type);
}

/** The fields of one type over all kinds, each with the kind that has it. */
export function allFieldsOfType<Type extends SectionField['type']>(
  type: Type,
): { readonly kind: TrackKindName; readonly field: FieldOf<Type> }[] {
  return TRACK_KIND_NAMES.flatMap((kind) => fieldsOfType(kind, type).map((field) => ({ kind, field })));
}
