/** How the API takes and shows a timeline and its versions. */
import * as z from 'zod';
import { importOptionsSchema } from '../../core/document/format-options.js';
import { folderField } from '../folder-path.js';
import { isoTime } from '../iso-time.js';
import type { Timeline, Version } from './timeline.js';

const versionField = z
  .union([z.int().min(1), z.enum(['latest', 'approved'])])
  .optional()
  .describe("A version's number, `latest` or `approved`. By default the latest, or the one that a link is pinned to.");

export const versionQuery = z.strictObject({ version: versionField });
export const uploadQuery = importOptionsSchema.extend({
  name: z
    .string()
    .min(1)
    .max(1024)
    .optional()
    .describe("Names the timeline, in place of the document's own name. A dump has none."),
  asset: z
    .array(z.string())
    .max(100)
    .optional()
    .describe('The id of a stored asset, used as if it were an `asset` part. It can be repeated.'),
});

export const saveQuery = uploadQuery.extend({
  message: z.string().max(2000).optional().describe('Says what changed.'),
  folder: folderField
    .optional()
    .describe('Puts the timeline in a folder such as `act1/gate`. A link may not move one.'),
});

export const putQuery = saveQuery.extend({
  merge: z
    .boolean()
    .optional()
    .describe("Replaces only the uploaded objects' keys, and keeps the rest of the latest version."),
  force: z
    .array(z.string())
    .optional()
    .describe('With `merge`, objects whose keys are replaced even if both sides have changed them.'),
});

export type UploadOptions = z.output<typeof uploadQuery>;
export type SaveOptions = z.output<typeof putQuery>;

export const warningsSchema = z.array(z.strictObject({ code: z.string(), message: z.string() }));

export const versionSchema = z.strictObject({
  version: z.int(),
  name: z.string(),
  fps: z.union([z.int(), z.string()]),
  frameCount: z.int(),
  startFrame: z.int().describe('The number that people see for frame 0. The API itself counts from 0.'),
  aspect: z.number().nullable().describe("The picture's width divided by its height, if the document sets it."),
  format: z.string().describe('Of the file that was uploaded.'),
  message: z.string().nullable(),
  savedBy: z.string().describe("A token's name or a link's label."),
  savedAt: z.iso.datetime(),
});

export const summarySchema = z.strictObject({
  id: z.string(),
  ...versionSchema.shape,
  cameras: z.array(z.string()),
  assets: z.array(z.string()).describe('The ids of its models and sounds.'),
  warnings: warningsSchema,
  createdAt: z.iso.datetime(),
  deletedAt: z.iso.datetime().nullable(),
});

export const savedSchema = summarySchema.extend({
  assumed: importOptionsSchema.describe('The options that the file needed and was not given.'),
});

export function versionView(version: Version): z.infer<typeof versionSchema> {
  return {
    version: version.version,
    name: version.name,
    fps: version.fps,
    frameCount: version.frameCount,
    startFrame: version.startFrame ?? 0,
    aspect: version.aspect ?? null,
    format: version.uploadFormat,
    message: version.message,
    savedBy: version.savedBy,
    savedAt: isoTime(version.savedAt),
  };
}

export function summaryView(timeline: Timeline, version: Version): z.infer<typeof summarySchema> {
  return {
    id: timeline.id,
    ...versionView(version),
    cameras: [...version.cameras],
    assets: [...version.assets],
    warnings: [...version.warnings],
    createdAt: isoTime(timeline.createdAt),
    deletedAt: isoTime(timeline.deletedAt),
  };
}
