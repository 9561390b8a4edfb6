import * as z from 'zod';
import { readValue } from '../../core/document/read-value.js';
import type { FrameRange } from '../../core/math/range.js';
import type { VideoOptions } from '../../core/picture/options.js';
import type { ServiceLimits } from '../config.js';
import { ServiceError } from '../service-error.js';
import { handlesSchema } from '../timelines/file-schemas.js';

export const pictureOptionsSchema = z.strictObject({
  width: z
    .int()
    .min(1)
    .optional()
    .describe("In pixels. 1280 by default. Given alone, it keeps the timeline's aspect, or 16:9."),
  height: z.int().min(1).optional().describe("In pixels. Given alone, it keeps the timeline's aspect, or 16:9."),
  quality: z.enum(['full', 'draft']).optional().describe('full by default. draft has no anti-aliasing or shadows.'),
  camera: z.string().min(1).optional().describe('The id of a camera to look through, whatever the cuts.'),
  burnIn: z.boolean().optional().describe('Shows the name, shot, frame, timecode and lens.'),
  subtitles: z
    .string()
    .min(1)
    .optional()
    .describe("The language of the subtitles, or off. By default, that of the timeline's first subtitle track."),
  shot: z
    .string()
    .min(1)
    .optional()
    .describe("Shows only this shot, by its name or its clip's, with a timecode track."),
  handles: handlesSchema.describe('The frames of the action to show before and after that shot. 0 by default.'),
});

export const videoOptionsSchema = pictureOptionsSchema.extend({
  from: z.int().min(0).optional().describe('The first frame. 0 by default.'),
  to: z.int().min(1).optional().describe('The frame after the last. The end by default.'),
});

export function readVideoOptions(options: unknown): VideoOptions {
  return readValue(videoOptionsSchema, options, '', 'invalid-option');
}

/** Returns the number of frames in a range, and refuses one that is too long to render. */
export function checkVideoLength({ start, end }: FrameRange, { maxRenderFrames }: ServiceLimits): number {
  const count = end - start;
  if (count <= maxRenderFrames) return count;
  throw new ServiceError(
    'render-too-long',
    `This is ${count} frames, and the limit for one render is ${maxRenderFrames}. Render a part with from and to.`,
  );
}
