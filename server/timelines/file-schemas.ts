import * as z from 'zod';
import { exportOptionsSchema } from '../../core/document/format-options.js';
import { WRITABLE_FORMATS } from '../../core/format/table.js';
import { versionQuery } from './schemas.js';

export const fileQuery = versionQuery.extend({
  format: z
    .enum([...WRITABLE_FORMATS, 'original'])
    .default('timeline')
    .describe(
      '`original` is the dump, `.chan`, JSON or subtitle file as it was uploaded, and otherwise the `.timeline`.',
    ),
  embed: z.boolean().optional().describe('Puts the models and sounds inside a `.timeline`.'),
  ...exportOptionsSchema.shape,
});

export type FileOptions = z.output<typeof fileQuery>;
