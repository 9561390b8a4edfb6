import * as z from 'zod';
import { uploadOf } from '../assets/receive-upload.js';
import type { Caller } from '../auth/caller.js';
import { isNotModified, preconditionsOf } from '../http/etag.js';
import { type AppContext, NOT_MODIFIED, type Route, route } from '../http/route.js';
import { savedAnswer, summaryAnswer, TIMELINE_UPLOAD, VERSION_EXAMPLE } from './examples.js';
import { cursorField, nextField } from './list-page.js';
import type { SaveRequest, SaveResult } from './saver.js';
import {
  putQuery,
  type SaveOptions,
  saveQuery,
  summaryView,
  versionQuery,
  versionSchema,
  versionView,
} from './schemas.js';
import type { TimelineService } from './service.js';
import { etagOf } from './timeline.js';

function saveRequestOf(c: AppContext, options: SaveOptions): SaveRequest {
  return { receive: uploadOf(c, 'timeline'), options, preconditions: preconditionsOf(c), signal: c.req.raw.signal };
}

function sendSaveResult(c: AppContext, result: SaveResult, baseUrl: string): Response {
  const { timeline, version, warnings, assumed } = result;
  const body = { ...summaryView(timeline, version), warnings, assumed };
  if (!result.isNew) return c.json(body, 200, { ETag: etagOf(version) });
  return c.json(body, 201, { ETag: etagOf(version), Location: `${baseUrl}/v1/timelines/${timeline.id}` });
}

export const timelineRoutes: Route<TimelineService, Caller>[] = [
  route({
    method: 'POST',
    path: '/v1/timelines',
    operationId: 'createTimeline',
    tag: 'Timelines',
    summary: 'Store a new timeline',
    access: 'member',
    query: saveQuery,
    upload: TIMELINE_UPLOAD,
    answers: { 201: savedAnswer('Its first version.') },
    async handle({ c, service, caller, query, baseUrl }): Promise<Response> {
      const result = await service.create(caller, saveRequestOf(c, query));
      return sendSaveResult(c, result, baseUrl);
    },
  }),
  route({
    method: 'GET',
    path: '/v1/timelines/{id}',
    operationId: 'getTimeline',
    tag: 'Timelines',
    summary: 'Get the summary of a timeline',
    access: 'view',
    query: versionQuery,
    answers: { 200: summaryAnswer('The summary.'), 304: NOT_MODIFIED },
    handle({ c, service, caller, params, query }): Response {
      const { timeline, version } = service.get(caller, params.id, query.version);
      const headers = { ETag: etagOf(version), 'Cache-Control': 'private, no-cache' };
      if (isNotModified(c, headers.ETag)) return c.body(null, 304, headers);
      return c.json(summaryView(timeline, version), 200, headers);
    },
  }),
  route({
    method: 'PUT',
    path: '/v1/timelines/{id}',
    operationId: 'saveTimeline',
    tag: 'Timelines',
    summary: 'Save a new version',
    description:
      'Creates the timeline under this id if there is none. A document that equals the latest makes no new version.',
    access: 'edit',
    query: putQuery,
    upload: TIMELINE_UPLOAD,
    headers: {
      'If-Match': 'Saves only if this is still the ETag of the latest version.',
      'If-None-Match': '`*` saves only if there is no such timeline.',
    },
    answers: { 200: savedAnswer('The latest version.'), 201: savedAnswer('The timeline was created.') },
    errors: [409, 412],
    async handle({ c, service, caller, params, query, baseUrl }): Promise<Response> {
      const result = await service.save(caller, params.id, saveRequestOf(c, query));
      return sendSaveResult(c, result, baseUrl);
    },
  }),
  route({
    method: 'DELETE',
    path: '/v1/timelines/{id}',
    operationId: 'deleteTimeline',
    tag: 'Timelines',
    summary: 'Delete a timeline',
    description: 'Cancels its renders and revokes its links. It can be restored until it is pruned.',
    access: 'admin',
    headers: { 'If-Match': 'Deletes only if this is still the ETag of the latest version.' },
    answers: { 204: { description: 'Deleted.' } },
    errors: [412],
    handle({ c, service, caller, params }): Response {
      service.delete(caller, params.id, preconditionsOf(c));
      return c.body(null, 204);
    },
  }),
  route({
    method: 'POST',
    path: '/v1/timelines/{id}/restore',
    operationId: 'restoreTimeline',
    tag: 'Timelines',
    summary: 'Restore a deleted timeline',
    description: 'Every version comes back. Its links stay revoked.',
    access: 'admin',
    answers: { 200: summaryAnswer('The latest version.') },
    handle({ c, service, caller, params }): Response {
      const { timeline, version } = service.restore(caller, params.id);
      return c.json(summaryView(timeline, version), 200, { ETag: etagOf(version) });
    },
  }),
  route({
    method: 'GET',
    path: '/v1/timelines/{id}/versions',
    operationId: 'listVersions',
    tag: 'Timelines',
    summary: 'List versions, the oldest first',
    description: 'A pinned link sees only its own.',
    access: 'view',
    query: z.strictObject({ limit: z.int().min(1).max(1000).default(1000), cursor: cursorField }),
    answers: {
      200: {
        description: 'A page.',
        schema: z.strictObject({ items: z.array(versionSchema), next: nextField }),
        example: { items: [VERSION_EXAMPLE], next: null },
      },
    },
    handle({ c, service, caller, params, query }): Response {
      const page = service.listVersions(caller, params.id, query);
      return c.json({ items: page.items.map(versionView), next: page.next });
    },
  }),
];
