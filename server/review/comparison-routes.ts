import * as z from 'zod';
import type { Caller } from '../auth/caller.js';
import { NOT_MODIFIED, type Route, route } from '../http/route.js';
import { versionQuery } from '../timelines/schemas.js';
import { sendJsonRead } from '../timelines/send-read.js';
import type { ComparisonService } from './comparison-service.js';

const range = z.strictObject({ start: z.int(), end: z.int() });

const common = { tag: 'Review', access: 'view' } as const;

export const comparisonRoutes: Route<ComparisonService, Caller>[] = [
  route({
    ...common,
    method: 'GET',
    path: '/v1/timelines/{id}/diff',
    operationId: 'diffVersions',
    summary: 'Find the frames that differ from another version, and how',
    query: versionQuery.extend({
      base: z.union([z.int().min(1), z.enum(['latest', 'approved'])]).describe('The version to compare with.'),
    }),
    answers: {
      200: {
        description: 'The difference.',
        schema: z.strictObject({
          ranges: z.array(range).describe('The frames whose state differs, or that only one version has.'),
          playRanges: z
            .array(range)
            .describe('The frames that look or sound different. A camera that is not live does not count.'),
          changes: z.array(range.extend({ object: z.string().optional(), property: z.string(), message: z.string() })),
          alignment: z
            .array(range.extend({ baseStart: z.int() }))
            .optional()
            .describe(
              'After a re-cut, the frames that `base` has too, and where each range starts there. These are compared.',
            ),
        }),
        example: {
          ranges: [{ start: 32, end: 61 }],
          playRanges: [{ start: 32, end: 61 }],
          changes: [
            {
              object: 'cam',
              property: 'translation',
              start: 32,
              end: 61,
              message: 'cam is up to 0.4 m lower on frames 32 to 60',
            },
          ],
        },
      },
      304: NOT_MODIFIED,
    },
    errors: [422, 429],
    handle({ c, service, caller, params, query }): Promise<Response> {
      const read = service.diff(caller, params.id, query);
      // A base that is not a number can come to mean another version, so the answer is cached like one for the latest.
      const cachedQuery = typeof query.base === 'number' ? query : {};
      return sendJsonRead(c, cachedQuery, read);
    },
  }),
  route({
    ...common,
    method: 'POST',
    path: '/v1/timelines/{id}/preview',
    operationId: 'getPreview',
    summary: 'Get the video that review pages play, starting it if need be',
    description: 'A draft is rendered first, then the full video. Everyone shares them, so ask as often as you like.',
    query: versionQuery,
    answers: {
      200: {
        description: 'How far it is.',
        schema: z.strictObject({
          version: z.int(),
          video: z.strictObject({ renderId: z.string(), quality: z.enum(['draft', 'full']) }).nullable(),
          progress: z.number(),
          error: z.string().nullable(),
          earlierVersion: z
            .int()
            .nullable()
            .describe('While there is no video, the newest earlier version that has one.'),
        }),
        example: { version: 4, video: null, progress: 0.4, error: null, earlierVersion: 3 },
      },
    },
    handle: async ({ c, service, caller, params, query }) =>
      c.json(await service.preview(caller, params.id, query.version)),
  }),
];
