import * as z from 'zod';
import { EXAMPLE_TIME } from '../http/examples.js';
import { idempotencyKeyOf } from '../http/headers.js';
import { type Route, route } from '../http/route.js';
import { bearerToken } from './access-control.js';
import type { Caller } from './caller.js';
import { callerViewOf, callerViewSchema } from './caller-view.js';
import type { LinkService } from './link-service.js';
import { LINK_EXAMPLE, linkSchema, newLinkSchema, unlockSchema } from './schemas.js';

const common = { tag: 'Links', access: 'member' } as const;

export const linkRoutes: Route<LinkService, Caller>[] = [
  route({
    ...common,
    method: 'POST',
    path: '/v1/timelines/{id}/links',
    operationId: 'createLink',
    summary: 'Make a link',
    body: { schema: newLinkSchema, example: { role: 'view', label: 'Director', version: 3 } },
    headers: { 'Idempotency-Key': 'A repeat of the request under the same key gets the same link.' },
    answers: { 201: { description: 'The link.', schema: linkSchema, example: LINK_EXAMPLE } },
    errors: [409, 422, 507],
    async handle({ c, service, caller, params, body, baseUrl }): Promise<Response> {
      const link = await service.create(caller, params.id, body, { baseUrl, idempotencyKey: idempotencyKeyOf(c) });
      return c.json(link, 201);
    },
  }),
  route({
    ...common,
    method: 'GET',
    path: '/v1/timelines/{id}/links',
    operationId: 'listLinks',
    summary: 'List the links that have not been revoked',
    answers: {
      200: {
        description: 'The links, with their tokens.',
        schema: z.strictObject({ items: z.array(linkSchema) }),
        example: { items: [LINK_EXAMPLE] },
      },
    },
    handle: ({ c, service, caller, params, baseUrl }) => c.json({ items: service.list(caller, params.id, baseUrl) }),
  }),
  route({
    ...common,
    method: 'DELETE',
    path: '/v1/timelines/{id}/links/{linkId}',
    operationId: 'revokeLink',
    summary: 'Revoke a link',
    answers: { 204: { description: 'Its token, and any that it was unlocked for, no longer work.' } },
    handle({ c, service, caller, params }): Response {
      service.revoke(caller, params.id, params.linkId);
      return c.body(null, 204);
    },
  }),
  route({
    ...common,
    method: 'GET',
    path: '/v1/caller',
    operationId: 'getCaller',
    summary: 'Find out what a token may do',
    access: 'view',
    answers: {
      200: {
        description: 'Who is calling, and what they may do.',
        schema: callerViewSchema,
        example: { name: 'Director', role: 'approve', mayApprove: true },
      },
    },
    handle: ({ c, caller }) => c.json(callerViewOf(caller)),
  }),
  route({
    ...common,
    method: 'POST',
    path: '/v1/unlock',
    operationId: 'unlock',
    summary: "Exchange a link's token and passphrase for a short-lived token",
    access: 'public',
    body: { schema: unlockSchema, example: { token: 'LINK_TOKEN', passphrase: 'open sesame' } },
    answers: {
      200: {
        description: 'A token with the rights of the link.',
        schema: z.strictObject({ token: z.string(), expiresAt: z.iso.datetime() }),
        example: { token: 'UNLOCKED_TOKEN', expiresAt: EXAMPLE_TIME },
      },
    },
    errors: [401, 429],
    async handle({ c, service, body }): Promise<Response> {
      const linkToken = body.token ?? bearerToken(c.req.raw) ?? c.req.query('token') ?? '';
      return c.json(await service.unlock(linkToken, body.passphrase));
    },
  }),
];
