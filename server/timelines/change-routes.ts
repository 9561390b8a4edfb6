import * as z from 'zod';
import type { Caller } from '../auth/caller.js';
import { folderField } from '../folder-path.js';
import { preconditionsOf } from '../http/etag.js';
import { type Route, route } from '../http/route.js';
import { webhookField } from '../webhooks/schemas.js';
import type { TimelineService } from './service.js';

export const timelineChangeRoutes: Route<TimelineService, Caller>[] = [
  route({
    method: 'PATCH',
    path: '/v1/timelines/{id}',
    operationId: 'changeTimeline',
    tag: 'Timelines',
    summary: 'Move a timeline to a folder, or set its webhook',
    description: 'A field that is left out stays as it is. Setting the webhook takes the role admin.',
    access: 'member',
    headers: { 'If-Match': 'Changes it only if this is still the ETag of the latest version.' },
    body: {
      schema: z.strictObject({
        folder: folderField.optional().describe('A path such as `act1/gate`. Empty is the top level.'),
        webhook: webhookField.nullable().optional().describe('Is told of notes and decisions. null removes it.'),
      }),
      example: { folder: 'act1/gate' },
    },
    answers: {
      200: {
        description: 'The folder and the webhook now.',
        schema: z.strictObject({
          id: z.string(),
          folder: z.string(),
          webhook: z.string().nullable().optional().describe('Only an admin is told it.'),
        }),
        example: { id: 'gate-reveal', folder: 'act1/gate', webhook: null },
      },
    },
    errors: [412],
    handle: ({ c, service, caller, params, body }) =>
      c.json(service.change(caller, params.id, body, preconditionsOf(c))),
  }),
];
