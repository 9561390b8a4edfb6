import * as z from 'zod';
import { exportOptionsSchema } from '../../core/document/format-options.js';
import { CUT_FORMAT_NAMES } from '../../core/editorial/formats.js';
import { MAX_HANDLES } from '../../core/editorial/shot-movie.js';
import { WRITABLE_FORMATS } from '../../core/format/table.js';
import { versionQuery } from './schemas.js';

export const handlesSchema = z.int().min(0).max(MAX_HANDLES).optional();

export const cutOptionsSchema = z.strictObject({
  uncut: z.boolean().optional().describe('Writes the whole action, as it was before any re-cut. The game needs this.'),
  handles: handlesSchema.describe('For OTIO or an EDL, the handles that the shot movies are rendered with.'),
});

export const fileQuery = versionQuery.extend({
  format: z
    .enum([...WRITABLE_FORMATS, ...CUT_FORMAT_NAMES, 'original'])
    .default('timeline')
    .describe(
      '`original` is the dump, `.chan`, JSON or subtitle file as it was uploaded, and otherwise the `.timeline`.',
    ),
  embed: z.boolean().optional().describe('Puts the models and sounds inside a `.timeline`.'),
  ...cutOptionsSchema.shape,
  ...exportOptionsSchema.shape,
});

export type FileOptions = z.output<typeof fileQuery>;
