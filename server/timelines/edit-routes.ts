import * as z from 'zod';
import type { Command } from '../../core/edit/command.js';
import { uploadOf } from '../assets/receive-upload.js';
import type { Caller } from '../auth/caller.js';
import { preconditionsOf } from '../http/etag.js';
import { idempotencyKeyOf } from '../http/headers.js';
import { type AppContext, FILE_SCHEMA, type Route, route } from '../http/route.js';
import type { EditResult, EditService } from './edit-service.js';
import { SUMMARY_EXAMPLE } from './examples.js';
import { saveQuery, summarySchema, summaryView, warningsSchema } from './schemas.js';
import { etagOf } from './timeline.js';

const { message } = saveQuery.shape;

const editedSchema = summarySchema.extend({
  changed: z.boolean().describe('Whether a version was saved, or in a dry run would be.'),
  warnings: warningsSchema,
});

const conformedSchema = editedSchema.extend({
  shots: z
    .array(z.strictObject({ name: z.string().nullable(), in: z.number(), out: z.number() }))
    .describe('The new cut, in frames of the action.'),
  unmatched: z.array(z.string()).describe('The clips that match no shot, and were left out.'),
});

const EDITED_EXAMPLE = { ...SUMMARY_EXAMPLE, changed: true, warnings: [] };
const COMMON = { method: 'POST', tag: 'Timelines', access: 'edit', errors: [409, 412, 422] } as const;
const IF_MATCH = { 'If-Match': 'Saves only if this is still the ETag of the latest version.' };

function sendResult(c: AppContext, { timeline, version, ...report }: EditResult): Response {
  return c.json({ ...summaryView(timeline, version), ...report }, 200, { ETag: etagOf(version) });
}

export const editRoutes: Route<EditService, Caller>[] = [
  route({
    ...COMMON,
    path: '/v1/timelines/{id}/edits',
    operationId: 'editTimeline',
    summary: 'Apply commands, and save a version',
    description: 'All the commands apply, or none does. If they change nothing, there is no new version.',
    headers: { ...IF_MATCH, 'Idempotency-Key': 'A repeat of the request under the same key is not applied again.' },
    body: {
      schema: z.strictObject({ commands: z.array(z.unknown()).describe('Commands, each with a `type`.'), message }),
      example: { commands: [{ type: 'setDocument', set: { loop: true } }], message: 'Loop it' },
    },
    answers: { 200: { description: 'The resulting version.', schema: editedSchema, example: EDITED_EXAMPLE } },
    async handle({ c, service, caller, params, body }): Promise<Response> {
      const result = await service.edit(caller, params.id, {
        commands: body.commands as Command[],
        message: body.message,
        preconditions: preconditionsOf(c),
        idempotencyKey: idempotencyKeyOf(c),
      });
      return sendResult(c, result);
    },
  }),
  route({
    ...COMMON,
    path: '/v1/timelines/{id}/conform',
    operationId: 'conformTimeline',
    summary: 'Re-cut as an OTIO file or an EDL says',
    description: 'Clips are matched to shots by name. A cut that the timeline has already makes no new version.',
    headers: IF_MATCH,
    query: z.strictObject({
      message,
      dryRun: z.boolean().optional().describe('Reports, and saves nothing.'),
      exportedFrom: z
        .int()
        .min(1)
        .optional()
        .describe('The version that the cut was exported from. By default, the one that its clips fit best.'),
    }),
    upload: {
      required: true,
      description: 'An OpenTimelineIO file or a CMX 3600 EDL.',
      content: { 'application/octet-stream': { schema: FILE_SCHEMA } },
    },
    answers: {
      200: {
        description: 'The resulting version, and what could not be kept.',
        schema: conformedSchema,
        example: { ...EDITED_EXAMPLE, shots: [{ name: 'sh010', in: 0, out: 120 }], unmatched: [] },
      },
    },
    async handle({ c, service, caller, params, query }): Promise<Response> {
      const request = { ...query, receive: uploadOf(c, 'timeline'), preconditions: preconditionsOf(c) };
      return sendResult(c, await service.conform(caller, params.id, request));
    },
  }),
];
