/** The shapes of what the core reports, for the OpenAPI description. Tests hold real answers to them. */
import * as z from 'zod';
import { specificStateFields } from '../../core/document/property-schemas.js';
import { LINT_RULES } from '../../core/tables/lint-rules.js';

const numbers = (length: number): z.ZodType => z.array(z.number()).length(length);
const optionalText = z.string().nullable();
const value = z.union([z.number(), z.array(z.number()), z.boolean(), z.string(), z.null()]);
const place = {
  sequenceId: z.number(),
  sequence: optionalText,
  track: z.string(),
  section: z.string(),
  bias: z.number(),
};
const source = z.strictObject({ ...place, blend: z.enum(['absolute', 'relative', 'additive']), frame: z.number() });

const explanations = z.record(
  z.string(),
  z.strictObject({
    value,
    base: value,
    kept: z.array(source),
    contributors: z.array(
      source.extend({
        value,
        weight: z.number(),
        share: z.number().describe('How much of its value reaches the result.'),
      }),
    ),
  }),
);

const share = { weight: z.number(), share: z.number() };

const explainSchema = z.strictObject({
  timeline: explanations,
  objects: z.record(z.string(), explanations),
  constraints: z
    .record(
      z.string(),
      z.array(
        source.extend({
          kind: z.enum(['follow', 'lookAt', 'shake', 'focus']),
          ...share,
          target: z.string().optional(),
          joint: z.string().optional(),
          point: numbers(3).optional().describe('The point in the world that it works from.'),
        }),
      ),
    )
    .optional()
    .describe('By object, its constraints in the order in which they apply.'),
  overlays: z.array(source.extend({ kind: z.enum(['fade', 'subtitle']), ...share })).optional(),
});

const viewSchema = z.strictObject({
  translation: numbers(3),
  rotation: numbers(4),
  fov: z.number(),
  focusDistance: z.number().optional(),
  fStop: z.number().optional(),
  orthoHeight: z.number().optional(),
  blend: z
    .strictObject({ from: z.string(), progress: z.number() })
    .optional()
    .describe('While a cut blends in: the camera of the shot before, and how far the view has come from it.'),
});

export const stateSchema = z.strictObject({
  frame: z.number(),
  camera: optionalText,
  shot: optionalText,
  view: viewSchema.nullable().describe('What is drawn. It is null if there is no camera.'),
  fade: z.strictObject({ color: z.string(), opacity: z.number() }).optional(),
  subtitles: z
    .array(z.strictObject({ language: z.string(), text: z.string(), speaker: z.string().optional() }))
    .optional(),
  objects: z.record(
    z.string(),
    z.strictObject({
      translation: numbers(3),
      rotation: numbers(4),
      scale: numbers(3),
      world: numbers(16).describe('Column-major.'),
      visible: z.boolean(),
      shown: z.boolean().describe('Whether it and all its ancestors are visible.'),
      parent: optionalText,
      joint: z.string().optional().describe('The joint of its parent that holds it.'),
      keyed: z
        .strictObject({ translation: numbers(3), rotation: numbers(4), scale: numbers(3), space: numbers(16) })
        .optional()
        .describe('Its transform before constraints, joints and keepWorld, and the matrix of the space that is in.'),
      ...specificStateFields(),
      clips: z
        .array(
          z.strictObject({
            clip: z.union([z.string(), z.int()]),
            asset: z.string().optional().describe("The model that holds the clip, if that is not the object's own."),
            time: z.number().describe('In seconds, and not wrapped.'),
            loop: z.boolean(),
            weight: z.number(),
            bias: z.number(),
            kept: z.boolean().optional(),
          }),
        )
        .optional(),
    }),
  ),
  explain: explainSchema.optional(),
});

export const fieldSchema = z.strictObject({
  segments: z.array(
    z.strictObject({
      start: z.number(),
      end: z.number(),
      work: z.array(
        z.strictObject({
          kind: z.string(),
          object: optionalText,
          ...place,
          group: z.number(),
          priority: z.number(),
          loop: z
            .looseObject({})
            .optional()
            .describe("A looping sub-sequence's own field, in this same form and in its own frames."),
        }),
      ),
    }),
  ),
});

export const eventsSchema = z.strictObject({
  events: z.array(
    z.strictObject({ frame: z.number(), name: z.string(), payload: z.unknown(), sequenceId: z.number() }),
  ),
});

const findingSchema = z.strictObject({
  rule: z.enum(LINT_RULES),
  severity: z.enum(['error', 'warning']).describe('An error is certainly broken. A warning may be meant.'),
  frame: z.number(),
  endFrame: z.number().optional().describe('For a finding that lasts, the frame after its last.'),
  message: z.string(),
  object: z.string().optional(),
  shot: z.string().optional().describe('The name of the shot that it is in.'),
  path: z.string().optional(),
});

export const lintSchema = z.strictObject({
  findings: z.array(findingSchema).describe('Those that are not waived.'),
  waived: z
    .array(findingSchema.extend({ reason: z.string() }))
    .optional()
    .describe('Those that the document waives, if any.'),
});
