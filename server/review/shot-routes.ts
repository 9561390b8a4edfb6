import * as z from 'zod';
import type { Caller } from '../auth/caller.js';
import { NOT_MODIFIED, type Route, route } from '../http/route.js';
import { versionQuery } from '../timelines/schemas.js';
import { sendRead } from '../timelines/send-read.js';
import type { ShotList, ShotService } from './shot-service.js';

const range = z.strictObject({ start: z.int(), end: z.int() });

const shotSchema = range.extend({
  id: z.string().describe('What a decision calls it: its name or else its camera, numbered from the second use.'),
  name: z.string().nullable(),
  camera: z.string().nullable(),
  actionStart: z.int().describe('The frame of the action that shows on `start`.'),
  actionEnd: z.int().describe('The frame of the action after the last that it shows.'),
  status: z
    .enum(['awaitingReview', 'changesRequested', 'approved'])
    .optional()
    .describe('A decision holds in later versions for as long as the shot looks and sounds the same.'),
  lastApproved: range
    .extend({ version: z.int() })
    .optional()
    .describe('If the shot has changed since it was approved, where the approved one lies.'),
});

function shotListJson({ shots, markers: all }: ShotList): string {
  const items = shots.map(({ id, name, camera, start, end, actionStart, status, lastApproved }) => {
    return { id, name, camera, start, end, actionStart, actionEnd: actionStart + end - start, status, lastApproved };
  });
  const markers = all.map(({ frame, name, color }) => ({ frame, name, color }));
  return JSON.stringify({ items, ...(markers.length > 0 && { markers }) });
}

export const shotRoutes: Route<ShotService, Caller>[] = [
  route({
    method: 'GET',
    path: '/v1/timelines/{id}/shots',
    operationId: 'listShots',
    tag: 'Review',
    summary: 'List the shots, and which are approved',
    access: 'view',
    query: versionQuery.extend({
      withStatus: z.boolean().default(true).describe('Without the status, no versions are compared, which is quicker.'),
    }),
    answers: {
      200: {
        description: 'Runs of frames with one name and one camera.',
        schema: z.strictObject({
          items: z.array(shotSchema),
          markers: z
            .array(z.strictObject({ frame: z.number(), name: z.string().optional(), color: z.string().optional() }))
            .optional()
            .describe('The markers of the timeline, if it has any.'),
        }),
        example: {
          items: [
            {
              id: 'sh010',
              name: 'sh010',
              camera: 'crane',
              start: 0,
              end: 72,
              actionStart: 0,
              actionEnd: 72,
              status: 'approved',
            },
          ],
        },
      },
      304: NOT_MODIFIED,
    },
    errors: [422, 429],
    handle({ c, service, caller, params, query }): Promise<Response> {
      const read = service.list(caller, params.id, query);
      // A status can change at any time, so the answer is cached like one for the latest version.
      const cachedQuery = query.withStatus ? {} : query;
      return sendRead(c, cachedQuery, read, (list) => ({ type: 'application/json', body: shotListJson(list) }));
    },
  }),
];
