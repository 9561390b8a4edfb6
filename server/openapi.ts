/** Makes `openapi.yaml` from the routes. No service needs to be running. */

import { stringify } from 'yaml';
import * as z from 'zod';
import { isOpenToLinks, ROLES_WITH } from './auth/caller.js';
import { describeApi, jsonSchema } from './http/openapi.js';
import type { Access } from './http/route.js';
import { VERSION } from './package-files.js';
import { jobViewSchema } from './renders/job-view.js';
import { JOB_EXAMPLE } from './renders/schemas.js';
import { ROUTES } from './route-table.js';

const INTRODUCTION = `Turns keyframed game timelines into MP4 previews.

Send a token as \`Authorization: Bearer TOKEN\`. A server on loopback with no token set needs none.
Errors are \`application/problem+json\`, with a stable \`code\`. An unknown parameter is an error.
A later release may add fields to any answer.`;

const PATH_PARAMETERS: Readonly<Record<string, { description: string; example: string }>> = {
  id: { description: "The timeline's id.", example: 'gate-reveal' },
  frame: { description: 'From 0. It may be fractional.', example: '0' },
  renderId: { description: "The job's id.", example: JOB_EXAMPLE.id },
  assetId: { description: "The asset's id.", example: '5f'.repeat(32) },
  name: { description: 'The name in the library. It may hold slashes.', example: 'levels/town' },
  staticFile: { description: "The file's name.", example: 'page.css' },
  commentId: { description: "The note's id.", example: '7c1e9a52d3b84f60a1c2e3d4' },
  draftId: { description: "The editor's own name for its draft.", example: '3fa85f6457174562b3fc2c96' },
  linkId: { description: "The link's id.", example: '9a8b7c6d5e4f3a2b1c0d9e8f' },
  file: { description: "The file's name.", example: 'reference.js' },
  workerId: { description: "The worker's own name for itself.", example: 'render-07-5f5f5f5f' },
  hash: { description: "The file's SHA-256.", example: '5f'.repeat(32) },
  taskId: { description: "The task's id.", example: '5f5f5f5f-5f5f-4f5f-9f5f-5f5f5f5f5f5f' },
};

const ERRORS: Readonly<Record<number, readonly [code: string, detail: string]>> = {
  400: ['invalid-parameter', 'widht: unknown field; the nearest is "width"'],
  401: ['unauthorized', 'Send a token, as "Authorization: Bearer TOKEN".'],
  403: ['forbidden', 'This link is for another timeline.'],
  404: ['not-found', 'There is no timeline "gate-reveal".'],
  409: ['not-ready', 'The render is still running.'],
  410: ['video-expired', 'The video has left the cache. Render it again.'],
  412: ['precondition-failed', 'The latest version is 4. Nothing was saved.'],
  413: ['too-large', 'The limit for a timeline is 134217728 bytes.'],
  416: ['range-not-satisfiable', 'The file has 1000 bytes.'],
  422: [
    'invalid-dump',
    'the dump fits no layout. In the nearest, cks-count8-bool1, at byte 252: the frame rate is 0; expected 1 to 240',
  ],
  429: ['queue-full', 'The queue is full, with 100 renders.'],
  500: ['internal', 'Something went wrong inside the server. Its log has the details.'],
  501: ['not-implemented', 'Only format=json is offered.'],
  503: ['no-renderer', 'The renderer is still starting.'],
  507: ['disk-full', "The server's disk is full, so this was not saved."],
};

function renderEnded(): object {
  const schema = z.strictObject({
    type: z.enum(['render.done', 'render.failed', 'render.cancelled']),
    timestamp: z.iso.datetime(),
    data: jobViewSchema,
  });
  const example = { type: 'render.done', timestamp: JOB_EXAMPLE.finishedAt, data: JOB_EXAMPLE };
  return {
    operationId: 'renderEnded',
    summary: 'A render has ended',
    description: 'Signed as Standard Webhooks describes. Every try has the same `webhook-id`.',
    requestBody: { content: { 'application/json': { schema: jsonSchema(schema, 'output'), example } } },
    responses: { '2XX': { description: 'Received. Anything else is tried again, except 410.' } },
  };
}

function describeAccess(access: Access): { sentence: string; schemes: string[] } {
  if (access === 'public') return { sentence: 'Needs no token.', schemes: [] };
  return {
    sentence: `Roles: ${ROLES_WITH[access].join(', ')}.`,
    schemes: isOpenToLinks(access) ? ['bearer', 'link', 'session'] : ['bearer', 'session'],
  };
}

export function openApiYaml(): string {
  const description = describeApi(ROUTES, {
    info: { title: 'Playblast', version: VERSION, description: INTRODUCTION },
    pathParameters: PATH_PARAMETERS,
    errorExamples: ERRORS,
    webhooks: { renderEnded: { post: renderEnded() } },
    securitySchemes: {
      bearer: { type: 'http', scheme: 'bearer' },
      link: { type: 'apiKey', in: 'query', name: 'token', description: "A link's token only." },
      session: {
        type: 'apiKey',
        in: 'cookie',
        name: 'playblast_session',
        description: "Set by signing in. It works only from the server's own pages.",
      },
    },
    describeAccess,
  });
  const yaml = stringify(description, { aliasDuplicateObjects: false, lineWidth: 120 });
  return `# Generated from the routes by \`npm run generate\`.\n${yaml}`;
}
