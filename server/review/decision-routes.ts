import * as z from 'zod';
import type { Decision } from '../../core/review/notes.js';
import type { Caller } from '../auth/caller.js';
import { idempotencyKeyOf } from '../http/headers.js';
import { type Route, route } from '../http/route.js';
import type { DecisionService } from './decision-service.js';
import { decisionSchema, newDecisionSchema } from './schemas.js';

const EXAMPLE: Decision = {
  id: '0b9d4e7f1a2c3b5d6e8f9a01',
  version: 3,
  status: 'approved',
  author: 'Director',
  createdAt: '2026-03-02T09:30:00.000Z',
};

export const decisionRoutes: Route<DecisionService, Caller>[] = [
  route({
    method: 'POST',
    path: '/v1/timelines/{id}/decisions',
    operationId: 'createDecision',
    tag: 'Review',
    summary: 'Approve a version or a shot, or ask for changes',
    description:
      '`version=approved` then means the highest version whose last decision approves it. A decision on a shot never counts for that.',
    access: 'approve',
    body: {
      schema: newDecisionSchema,
      example: { version: 3, status: 'approved', author: 'Director' },
    },
    headers: { 'Idempotency-Key': 'A repeat of the request under the same key gets the same decision.' },
    answers: { 201: { description: 'The decision.', schema: decisionSchema, example: EXAMPLE } },
    errors: [422, 429, 507],
    async handle({ c, service, caller, params, body, baseUrl }): Promise<Response> {
      const request = { baseUrl, idempotencyKey: idempotencyKeyOf(c), signal: c.req.raw.signal };
      const { shot } = body;
      if (shot === undefined) return c.json(service.create(caller, params.id, body, request), 201);
      return c.json(await service.createOnShot(caller, params.id, { ...body, shot }, request), 201);
    },
  }),
  route({
    method: 'GET',
    path: '/v1/timelines/{id}/decisions',
    operationId: 'listDecisions',
    tag: 'Review',
    summary: 'List the decisions, the oldest first',
    access: 'view',
    query: z.strictObject({
      withShots: z.boolean().default(false).describe('Also lists the decisions on single shots.'),
    }),
    answers: {
      200: {
        description: 'Of every version that the caller may see.',
        schema: z.strictObject({ items: z.array(decisionSchema) }),
        example: { items: [EXAMPLE] },
      },
    },
    handle: ({ c, service, caller, params, query }) => c.json({ items: service.list(caller, params.id, query) }),
  }),
];
