import * as z from 'zod';
import { PlayblastError } from '../error.js';
import { ROTATION_ORDERS } from '../math/euler.js';
import { dumpSettingsSchema } from './dump-settings.js';
import { readValue } from './read-value.js';
import { fovSchema, fpsSchema, MAX_FRAME } from './schema.js';
import { language } from './value-schemas.js';

const settings = dumpSettingsSchema.partial().extend({
  rotationOrder: z
    .enum(ROTATION_ORDERS)
    .optional()
    .describe("A .chan's turns, in the order applied. ZXY by default; Blender writes XYZ."),
});

export const importOptionsSchema = settings.extend({
  fps: fpsSchema
    .optional()
    .describe('The rate of a .chan or of subtitles alone (24 by default), or of a glTF (read from its keys).'),
  startFrame: z
    .int()
    .min(-MAX_FRAME)
    .max(MAX_FRAME)
    .optional()
    .describe("The file's own frame, such as 1001, on which the timeline starts. People still see it by that number."),
  clip: z.string().min(1).optional().describe('The animation of a glTF to play, by its name or by its index from 0.'),
  otherClips: z
    .enum(['play', 'skip'])
    .optional()
    .describe("Whether a glTF's animations of other nodes play along with the chosen one. play by default."),
  assetUnits: dumpSettingsSchema.shape.units
    .optional()
    .describe('What the models of the upload were built in. m by default.'),
  collision: z
    .enum(['hide', 'show'])
    .optional()
    .describe("Whether the collision hulls in the upload's models are drawn. hide by default."),
  fov: fovSchema.optional().describe("The camera's vertical field of view, in degrees. 40 by default."),
  horizontalFov: fovSchema.optional().describe('The same, across a 16:9 picture.'),
  language: language
    .optional()
    .describe("The language of SRT or WebVTT subtitles. By default the file's name or header says."),
});

export const exportOptionsSchema = settings.extend({
  object: z
    .string()
    .min(1)
    .optional()
    .describe('The object to write as a dump or a .chan. By default the camera, as cut.'),
  language: language.optional().describe("The language of SRT or WebVTT subtitles. By default the first track's."),
});

/** What a file may not record about itself. */
export type ImportOptions = Readonly<z.infer<typeof importOptionsSchema>>;
export type ExportOptions = Readonly<z.infer<typeof exportOptionsSchema>>;

export function readImportOptions(options: unknown): ImportOptions {
  const read = readValue(importOptionsSchema, options, '', 'invalid-option');
  if (read.fov !== undefined && read.horizontalFov !== undefined) {
    throw new PlayblastError('invalid-option', 'give either this or fov, not both', { path: 'horizontalFov' });
  }
  return read;
}

export function readExportOptions(options: unknown): ExportOptions {
  return readValue(exportOptionsSchema, options, '', 'invalid-option');
}
