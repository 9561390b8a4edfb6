/** The shape of a document: the one source of its types, its validation and its JSON Schema. */
import * as z from 'zod';
import { MAX_FPS, readFrameRate } from '../math/frame-rate.js';
import { WAIVABLE_RULES } from '../tables/lint-rules.js';
import { MAX_FRAME, MAX_VALUE } from '../tables/number-range.js';
import { PRIMITIVE_KINDS } from '../tables/object-kinds.js';
import { COMMON_PROPERTIES, PROPERTIES } from '../tables/properties.js';
import { dumpSettingsSchema } from './dump-settings.js';
import { propertyFields, specificFields } from './property-schemas.js';
import { trackSchema } from './track-schemas.js';
import { asset, color, frame, id, libraryName, name, numberIn, quaternion, value, vector } from './value-schemas.js';

export { channelsSchema } from './property-schemas.js';
export { customTrackSchema, sectionSchema, sectionSchemaOf } from './track-schemas.js';
export { MAX_FRAME, MAX_VALUE, trackSchema };

const MAX_HIDDEN_NODES = 100;
const MAX_WAIVERS = 1000;

const frameCount = z.int().min(1).max(MAX_FRAME);
const positive = z.number().positive().max(MAX_VALUE);

export const fpsSchema = z
  .union([
    z.number().min(1).max(MAX_FPS),
    z.string().regex(/^\d+\/\d+$/, 'a number with no quotes, or a fraction such as "30000/1001"'),
  ])
  .refine(
    readFrameRate,
    `a whole number from 1 to ${MAX_FPS}, an NTSC rate such as 29.97, or a fraction such as "25/2"`,
  )
  .meta({ title: 'a frame rate, such as 30, 29.97 or "30000/1001"' });

export const fovSchema = numberIn(PROPERTIES.fov.range);

const objectFields = {
  id,
  name: name.optional(),
  parent: id.optional(),
  ...propertyFields(COMMON_PROPERTIES),
  spawnable: z.boolean().optional().describe('Exists only while a spawn section on it is active.'),
  showPath: z.boolean().optional().describe('Draws the line that it travels.'),
  dump: dumpSettingsSchema
    .extend({
      frameCount: frameCount.optional(),
      loop: z.boolean().optional(),
      checksum: name.optional().describe('Of its keys as imported, by which a merge tells who has changed them.'),
    })
    .optional()
    .describe('How it was imported, and so how it is exported by default.'),
};

export const objectSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('empty'), ...objectFields, ...specificFields('empty') }),
  z.strictObject({
    kind: z.enum(PRIMITIVE_KINDS),
    ...objectFields,
    ...specificFields(PRIMITIVE_KINDS[0]),
    unlit: z.boolean().optional().describe('Shows exactly its colour.'),
  }),
  z.strictObject({
    kind: z.literal('camera'),
    ...objectFields,
    ...specificFields('camera'),
    focalLength: positive.optional().describe('The lens in millimetres, on a sensor 36 mm wide. It replaces `fov`.'),
    focusOn: id.optional().describe('The object whose depth is the focus distance.'),
    near: positive.optional(),
    far: positive.optional(),
    orthoHeight: positive.optional().describe('Makes it orthographic: the height of its picture, in metres.'),
  }),
  z.strictObject({
    kind: z.literal('light'),
    ...objectFields,
    type: z.enum(['sun', 'point', 'spot']).optional(),
    ...specificFields('light'),
    range: positive.optional().describe('The distance at which a point or a spot has faded to nothing, in metres.'),
    cone: z.number().positive().max(180).optional().describe("The whole width of a spot's cone, in degrees."),
    innerCone: z.number().min(0).max(180).optional().describe('The width within which a spot has its full strength.'),
  }),
  z.strictObject({
    kind: z.literal('model'),
    ...objectFields,
    ...specificFields('model'),
    asset,
    library: libraryName.optional().describe('The name in the library of which `asset` is a version.'),
    node: z.int().min(0).optional().describe("A glTF node's index. The object's transform replaces that node's own."),
    nodeName: name.min(1).optional().describe("That node's name. When the timeline is saved, it decides `node`."),
    hiddenNodes: z
      .array(name.min(1))
      .max(MAX_HIDDEN_NODES)
      .optional()
      .describe('The names of nodes that are not drawn, nor their descendants. * stands for any text.'),
    assetUnits: dumpSettingsSchema.shape.units.optional().describe('What the model was built in. m by default.'),
  }),
  z.strictObject({ kind: z.literal('atmosphere'), ...objectFields, ...specificFields('atmosphere') }),
]);

export const sequenceSchema = z.strictObject({
  name: name.optional(),
  frameCount,
  tracks: z.array(trackSchema).default([]),
});

const wholeFrame = z.int().min(-MAX_FRAME).max(MAX_FRAME);

const cutShotSchema = z.strictObject({
  start: wholeFrame.min(0).describe("The first of the action's frames that are this shot's own."),
  end: wholeFrame.min(1).describe('The frame after the last of them.'),
  in: wholeFrame.optional().describe("The first of the action's frames that it shows. `start` by default."),
  out: wholeFrame.optional().describe('The frame after the last that it shows. `end` by default.'),
  name: name.min(1).optional().describe('Replaces the name that the shot has in the action.'),
});

const cutSchema = z.strictObject({
  actionFrameCount: frameCount.describe('The length of the action, which the tracks of the root make.'),
  shots: z.array(cutShotSchema),
});

const markerSchema = z.strictObject({ frame, name: name.optional(), color: color.optional() });

const waiverSchema = z.strictObject({
  rule: z.enum(WAIVABLE_RULES),
  reason: name.regex(/\S/, 'a reason that is not blank').describe('Why the finding is acceptable.'),
  object: id.optional().describe('Waives only findings about this object.'),
  shot: name.min(1).optional().describe('Waives only findings in the shots of this name.'),
  path: name.min(1).optional().describe('Waives only findings with this path.'),
  frame: frame.optional().describe('Waives only findings on this frame of the action, counted from 0.'),
});

export const documentSchema = z.strictObject({
  $schema: name.optional(),
  name: name.optional(),
  fps: fpsSchema,
  frameCount,
  startFrame: z.int().min(-MAX_FRAME).max(MAX_FRAME).optional().describe('The number that people see for frame 0.'),
  aspect: z.number().min(0.1).max(10).optional().describe("The picture's width divided by its height."),
  loop: z.boolean().optional(),
  environment: z
    .strictObject({
      background: color.optional().describe('Replaces the sky.'),
      ground: z.boolean().optional(),
      groundHeight: value.optional(),
    })
    .optional(),
  origin: z
    .strictObject({ translation: vector.optional(), rotation: quaternion.optional() })
    .optional()
    .describe('Moves the absolute sections of unparented objects.'),
  cut: cutSchema
    .optional()
    .describe('The parts of the action that the timeline shows, in order. All of it by default.'),
  markers: z.array(markerSchema).optional().describe('Named frames of the timeline. They change no picture.'),
  waivers: z.array(waiverSchema).max(MAX_WAIVERS).optional().describe('The lint findings that are accepted.'),
  fileNames: z.record(id, name).optional().describe('By the id of an asset, the name of the file that it came from.'),
  objects: z.array(objectSchema).default([]),
  tracks: z.array(trackSchema).default([]),
  sequences: z.record(id, sequenceSchema).default({}),
});
