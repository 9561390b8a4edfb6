import * as z from 'zod';
import { folderField } from '../folder-path.js';
import { EXAMPLE_BASE_URL } from '../http/examples.js';
import { idempotencyKeyOf } from '../http/headers.js';
import { type Route, route } from '../http/route.js';
import type { Caller } from './caller.js';
import type { FolderLinkService } from './link-folder-service.js';
import { LINK_EXAMPLE, linkSchema, newLinkSchema } from './schemas.js';

const folderLinkSchema = linkSchema.omit({ version: true, embedUrl: true }).extend({ folder: z.string() });

const newFolderLinkSchema = newLinkSchema.omit({ version: true }).extend({
  folder: folderField.describe('The link reaches whatever lies in it or under it, now or later.'),
});

export type FolderLinkView = z.infer<typeof folderLinkSchema>;
export type NewFolderLink = z.output<typeof newFolderLinkSchema>;

const { version: _version, embedUrl: _embedUrl, ...SHARED_EXAMPLE } = LINK_EXAMPLE;
const EXAMPLE = {
  ...SHARED_EXAMPLE,
  role: 'approve',
  folder: 'act1',
  url: `${EXAMPLE_BASE_URL}/queue?token=LINK_TOKEN`,
};

const common = { tag: 'Links', access: 'member' } as const;

export const folderLinkRoutes: Route<FolderLinkService, Caller>[] = [
  route({
    ...common,
    method: 'POST',
    path: '/v1/folder-links',
    operationId: 'createFolderLink',
    summary: 'Make a link to a folder',
    body: { schema: newFolderLinkSchema, example: { folder: 'act1', role: 'approve', label: 'Director' } },
    headers: { 'Idempotency-Key': 'A repeat of the request under the same key gets the same link.' },
    answers: { 201: { description: 'The link.', schema: folderLinkSchema, example: EXAMPLE } },
    errors: [404, 409, 422, 507],
    async handle({ c, service, caller, body, baseUrl }): Promise<Response> {
      return c.json(await service.create(caller, body, { baseUrl, idempotencyKey: idempotencyKeyOf(c) }), 201);
    },
  }),
  route({
    ...common,
    method: 'GET',
    path: '/v1/folder-links',
    operationId: 'listFolderLinks',
    summary: 'List the links to folders that have not been revoked',
    query: z.strictObject({ folder: folderField.optional().describe('Lists only this folder and its subfolders.') }),
    answers: {
      200: {
        description: 'The links, with their tokens.',
        schema: z.strictObject({ items: z.array(folderLinkSchema) }),
        example: { items: [EXAMPLE] },
      },
    },
    handle: ({ c, service, caller, query, baseUrl }) =>
      c.json({ items: service.list(caller, query.folder ?? '', baseUrl) }),
  }),
  route({
    ...common,
    method: 'DELETE',
    path: '/v1/folder-links/{linkId}',
    operationId: 'revokeFolderLink',
    summary: 'Revoke a link to a folder',
    answers: { 204: { description: 'Its token, and any that it was unlocked for, no longer work.' } },
    handle({ c, service, caller, params }): Response {
      service.revoke(caller, params.linkId);
      return c.body(null, 204);
    },
  }),
];
