import * as z from 'zod';
import { drawingSchema } from '../review/schemas.js';

const presentationId = z
  .string()
  .regex(/^[\w-]{8,64}$/, '8 to 64 letters, digits, hyphens or underscores')
  .describe('A random id, which the presenter makes each time that it starts to present.');
const version = z.int().min(1);
const frame = z.int().min(0);
const speed = z.number().min(-8).max(8).describe('Negative in reverse, and 0 while paused.');
const loop = z
  .strictObject({ start: frame, end: z.int().min(1).describe('The frame after the last.') })
  .nullable()
  .describe('The frames that playing repeats.');

export const presentSchema = z.strictObject({
  id: presentationId,
  sequence: z.int().min(0).describe('Rises with each message. One that arrives after a later one is ignored.'),
  takeOver: z.boolean().default(false).describe('Replaces whoever is presenting.'),
  name: z.string().max(100).default('').describe("The presenter's name. That of a sign-in or a token replaces it."),
  version,
  frame,
  speed: speed.default(0),
  loop: loop.default(null),
  drawing: drawingSchema.default([]),
});

export type PresentMessage = z.output<typeof presentSchema>;

export const stopQuery = z.strictObject({ presentation: presentationId });

export const roomSchema = z.strictObject({
  revision: z.int().describe('Of two states, the one with the higher revision was made later.'),
  presentation: z
    .strictObject({
      id: presentationId,
      timelineId: z.string().describe('On a link to a folder, this may be another timeline than the one asked about.'),
      name: z.string().nullable(),
      isVerified: z.boolean().describe('Whether the name comes from a sign-in or a token.'),
      ageMs: z.number().describe('How long ago the server last heard from the presenter.'),
      version,
      frame,
      speed,
      loop,
      drawing: drawingSchema,
    })
    .nullable()
    .describe('It is null while nobody is presenting.'),
});

export const ROOM_EXAMPLE: z.input<typeof roomSchema> = {
  revision: 1893456000000000,
  presentation: {
    id: '3fa85f6457174562b3fc2c96',
    timelineId: 'gate-reveal',
    name: 'Director',
    isVerified: false,
    ageMs: 0,
    version: 1,
    frame: 0,
    speed: 0,
    loop: null,
    drawing: [],
  },
};
