/** The schemas that follow from the table of track kinds. */
import * as z from 'zod';
import {
  COMMON_SECTION_FIELDS,
  type NumbersField,
  type SectionField,
  type SectionFields,
} from '../tables/section-fields.js';
import { TRACK_KIND_NAMES, type TRACK_KINDS, type TrackKindName, trackKindRow } from '../tables/track-kinds.js';
import { channelsSchema } from './property-schemas.js';
import {
  asset,
  color,
  described,
  frame,
  id,
  language,
  libraryName,
  name,
  numberIn,
  value,
  vector,
} from './value-schemas.js';

const eventSchema = z.strictObject({ frame, name: name.min(1), payload: z.unknown().optional() });

const joint = name.min(1);

const subjectSchema = z
  .union([id, z.strictObject({ object: id, joint: joint.optional() })])
  .meta({ title: 'an id, or { "object": id, "joint": name }' });

const AXES_TITLE = 'a number that is not negative, or a list of three';

/** The schema of each type of field. `valueSchema` narrows those that hold numbers, choices and objects. */
const FIELD_SCHEMAS = {
  number: value,
  vector,
  point: z.tuple([value, value]),
  axes: z.union([value, vector]),
  joint,
  color,
  text: name,
  subjects: z.array(subjectSchema),
  takes: z.array(id),
  choice: z.string(),
  object: id,
  asset,
  libraryName,
  boolean: z.boolean(),
  sequence: id,
  clip: z.union([name, z.int().min(0)]),
  bindings: z.record(id, id),
  channels: channelsSchema.default({}),
  events: z.array(eventSchema).default([]),
} satisfies Record<SectionField['type'], z.ZodType>;

function numbersSchema({ type, range }: NumbersField): z.ZodType {
  const part = numberIn(range);
  if (type === 'point') return z.tuple([part, part]);
  const parts = z.tuple([part, part, part]);
  return type === 'vector' ? parts : z.union([part, parts]).meta({ title: AXES_TITLE });
}

function valueSchema(field: SectionField): z.ZodType {
  if (field.type === 'number') return field.isWhole ? numberIn(field.range).int() : numberIn(field.range);
  if (field.type === 'vector' || field.type === 'point' || field.type === 'axes') return numbersSchema(field);
  if (field.type === 'choice') return z.enum(Object.keys(field.choices));
  if (field.type === 'object' && field.nullable) return id.nullable();
  return FIELD_SCHEMAS[field.type];
}

/** The type that `valueSchema` returns for a field. */
type ValueSchema<Field extends SectionField> = Field extends { choices: infer Choices }
  ? z.ZodEnum<{ [Choice in keyof Choices & string]: Choice }>
  : Field extends { nullable: true }
    ? z.ZodNullable<typeof id>
    : (typeof FIELD_SCHEMAS)[Field['type']];

/** A checked section always has a field that is required, or that is filled in when it is missing. */
function fieldSchema(field: SectionField): z.ZodType {
  const schema = valueSchema(field);
  const isAlwaysPresent = field.required || schema instanceof z.ZodDefault;
  return described(isAlwaysPresent ? schema : schema.optional(), field.description);
}

/** The type that `fieldSchema` returns for a field. */
type FieldSchema<Field extends SectionField> = Field extends { required: true } | { type: 'channels' | 'events' }
  ? ValueSchema<Field>
  : z.ZodOptional<ValueSchema<Field>>;

type Shape<Fields extends SectionFields> = { -readonly [Name in keyof Fields]: FieldSchema<Fields[Name]> };

function shapeOf<Fields extends SectionFields>(fields: Fields): Shape<Fields> {
  const entries = Object.entries(fields).map(([fieldName, field]) => [fieldName, fieldSchema(field)]);
  return Object.fromEntries(entries) as Shape<Fields>;
}

const MUTED = z.boolean().optional().describe('Stops it from playing.');
const sectionFields = { id: id.optional(), name: name.optional(), muted: MUTED, ...shapeOf(COMMON_SECTION_FIELDS) };
const trackFields = { id: id.optional(), name: name.optional(), priority: value.optional(), muted: MUTED };

const LANGUAGE_FIELD = { language: language.optional().describe('A language tag. en by default.') };

/** The fields that every section has. */
export const sectionSchema = z.strictObject(sectionFields);

type Strict<Fields extends z.ZodRawShape> = z.ZodObject<Fields, z.core.$strict>;

type SectionSchema<Kind extends TrackKindName> = Strict<
  typeof sectionFields & Shape<(typeof TRACK_KINDS)[Kind]['fields']>
>;

type TrackSchema<Kind extends TrackKindName> = Strict<
  { kind: z.ZodLiteral<Kind>; sections: z.ZodDefault<z.ZodArray<SectionSchema<Kind>>> } & typeof trackFields &
    ((typeof TRACK_KINDS)[Kind]['hasObject'] extends true ? { object: typeof id } : unknown) &
    ((typeof TRACK_KINDS)[Kind] extends { hasLanguage: true } ? typeof LANGUAGE_FIELD : unknown)
>;

type AnyTrackSchema = { [Kind in TrackKindName]: TrackSchema<Kind> }[TrackKindName];

function trackSchemaOf(kind: TrackKindName): z.ZodObject {
  const { hasObject, hasLanguage, fields } = trackKindRow(kind);
  const objectField = hasObject ? { object: id } : undefined;
  const section = z.strictObject({ ...sectionFields, ...shapeOf<SectionFields>(fields) });
  return z.strictObject({
    kind: z.literal(kind),
    ...trackFields,
    ...objectField,
    ...(hasLanguage && LANGUAGE_FIELD),
    sections: z.array(section).default([]),
  });
}

export const trackSchema = z
  .discriminatedUnion('kind', TRACK_KIND_NAMES.map(trackSchemaOf) as [AnyTrackSchema, ...AnyTrackSchema[]])
  .meta({ id: 'track' });

export function sectionSchemaOf(kind: TrackKindName): z.ZodType {
  const { shape } = trackSchema.options[TRACK_KIND_NAMES.indexOf(kind)];
  return shape.sections.unwrap().element;
}

/** The fields of a user's own track that the compiler reads, once its kind is registered. */
export const customTrackSchema = z.looseObject({
  ...trackFields,
  object: id.optional(),
  sections: z.array(z.looseObject(sectionFields)).default([]),
});
