/** How the API takes and shows notes and decisions. */
import * as z from 'zod';
import { fovSchema } from '../../core/document/schema.js';
import type { Note } from '../../core/review/notes.js';
import { EXAMPLE_TIME } from '../http/examples.js';
import { versionQuery } from '../timelines/schemas.js';

const share = z.number().min(-1).max(2);

const metres = z.number().min(-1e9).max(1e9);

export const drawingSchema = z
  .array(
    z.strictObject({
      kind: z.enum(['pen', 'arrow']),
      color: z.string().regex(/^#[0-9a-fA-F]{6}$/, 'a colour such as "#ff3b6b"'),
      points: z.array(z.tuple([share, share])),
      frameOffset: z
        .int()
        .min(0)
        .optional()
        .describe('In a note on a range, how many frames after its first this was drawn. Left out, it is on all.'),
    }),
  )
  .describe(
    'Strokes, whose points run from 0 to 1 across and down the picture. ' +
      'An arrow goes from its first point to its last.',
  );

export const angleSchema = z
  .strictObject({
    translation: z.tuple([metres, metres, metres]),
    rotation: z
      .tuple([share, share, share, share])
      .refine((parts) => Math.hypot(...parts) > 0.5, 'a unit quaternion [x, y, z, w]'),
    fov: fovSchema,
  })
  .describe('A suggested view, in world space.');

const byField = z
  .strictObject({
    kind: z.enum(['person', 'token', 'link', 'local']).describe('Only for `person` is the author’s name verified.'),
    id: z.string().optional(),
    name: z.string().optional().describe('A person’s name, a token’s name or a link’s label.'),
  })
  .optional()
  .describe('Who really made it, if that was recorded. A link is told no ids or labels but its own.');

export const noteSchema = z.strictObject({
  id: z.string(),
  version: z.int(),
  frame: z.int(),
  endFrame: z.int().nullable(),
  shot: z.string().nullable(),
  currentFrame: z.int().describe('Where it lies in the version that was asked for, having followed its shot.'),
  currentEndFrame: z.int().nullable(),
  isShotGone: z.boolean(),
  isPictureCut: z.boolean().optional().describe('Set if its shot is still there, and no longer shows its picture.'),
  framesCutFromStart: z.int().optional().describe('How many of the first frames of its range are no longer shown.'),
  replyTo: z.string().nullable(),
  text: z.string(),
  author: z.string(),
  by: byField,
  drawing: drawingSchema.nullable(),
  angle: angleSchema.nullable(),
  resolved: z.boolean(),
  createdAt: z.iso.datetime(),
  editedAt: z.iso.datetime().nullable(),
});

export const noteListQuery = versionQuery.extend({
  format: z.enum(['json', 'csv']).default('json'),
  limit: z.int().min(1).max(1000).optional().describe('Asks for a page of at most this many notes.'),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'the `next` of the page before')
    .optional()
    .describe('The `next` of the page before.'),
  since: z
    .string()
    .max(100)
    .optional()
    .describe('A `revision`. Only what has changed since then is listed, or the answer is 410 if that is not known.'),
  withPlaces: z.boolean().optional().describe('With `since`, also says where every note lies in the version.'),
});

export const noteListSchema = z.strictObject({
  items: z.array(noteSchema),
  next: z.string().nullable().optional().describe('In a page: the cursor of the next one, or null on the last.'),
  revision: z.string().optional().describe('In a page, or with `since`. Of several pages, keep that of the first.'),
  deleted: z.array(z.string()).optional().describe('With `since`: the ids of the notes that have been deleted.'),
  places: z
    .array(
      noteSchema.pick({
        id: true,
        currentFrame: true,
        currentEndFrame: true,
        isShotGone: true,
        isPictureCut: true,
        framesCutFromStart: true,
      }),
    )
    .optional()
    .describe('With `withPlaces`.'),
});

export const NOTE_EXAMPLE: Note = {
  id: '7c1e9a52d3b84f60a1c2e3d4',
  version: 3,
  frame: 96,
  endFrame: null,
  shot: 'sh020',
  currentFrame: 108,
  currentEndFrame: null,
  isShotGone: false,
  replyTo: null,
  text: 'Hold on the knight for longer.',
  author: 'Director',
  drawing: null,
  angle: null,
  resolved: false,
  createdAt: EXAMPLE_TIME,
  editedAt: null,
};

const authorField = z
  .string()
  .max(100)
  .regex(/\S/, 'a name')
  .describe('As typed. The name of a person who has signed in replaces it.');
const text = z.string().max(10_000);

export const keyField = z.string().optional().describe('From the answer that made the note.');

export const newNoteSchema = z.strictObject({
  frame: z.int().min(0).optional().describe('A reply has its thread’s.'),
  endFrame: z.int().min(1).optional().describe('The frame after the last of a range.'),
  version: z.int().min(1).optional().describe('The latest by default.'),
  replyTo: z.string().optional(),
  text,
  author: authorField,
  drawing: drawingSchema.optional(),
  angle: angleSchema.optional(),
});

export const noteChangeSchema = z.strictObject({
  text: text.min(1).optional(),
  resolved: z.boolean().optional(),
  key: keyField,
});

const status = z.enum(['approved', 'changesRequested']);

const shotField = z.string().optional().describe('The `id` of a shot. Left out, the decision is on the whole version.');

export const decisionSchema = z.strictObject({
  id: z.string(),
  version: z.int(),
  shot: shotField,
  status,
  author: z.string(),
  by: byField,
  createdAt: z.iso.datetime(),
});

export const newDecisionSchema = z.strictObject({
  version: z.int().min(1),
  shot: shotField,
  status,
  author: authorField,
});

export type NoteListQuery = z.input<typeof noteListQuery>;
export type NewNote = z.output<typeof newNoteSchema>;
export type NoteChange = z.output<typeof noteChangeSchema>;
export type NewDecision = z.output<typeof newDecisionSchema>;
