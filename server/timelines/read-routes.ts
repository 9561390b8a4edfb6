import * as z from 'zod';
import type { Caller } from '../auth/caller.js';
import { NOT_MODIFIED, type Route, route } from '../http/route.js';
import { eventsSchema, fieldSchema, lintSchema, stateSchema } from './read-schemas.js';
import type { ReadService } from './read-service.js';
import { versionQuery } from './schemas.js';
import { sendJsonRead } from './send-read.js';

const rangeQuery = versionQuery.extend({
  from: z.number().min(0).optional().describe('The first frame. 0 by default.'),
  to: z.number().min(0).optional().describe('The frame after the last. The end by default.'),
});
export const STATE_EXAMPLE = {
  frame: 12.5,
  camera: 'cam',
  shot: 'sh010',
  view: { translation: [0, 2, 8], rotation: [0, 0, 0, 1], fov: 40 },
  objects: {
    cam: {
      translation: [0, 2, 8],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
      world: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 8, 1],
      visible: true,
      shown: true,
      parent: null,
      fov: 40,
    },
  },
};

export const FIELD_EXAMPLE = {
  segments: [
    {
      start: 0,
      end: 60,
      work: [
        {
          kind: 'keys',
          track: 'move',
          section: 'push',
          object: 'cam',
          sequence: null,
          sequenceId: 0,
          bias: 0,
          group: 200,
          priority: 0,
        },
      ],
    },
    { start: 60, end: 120, work: [] },
  ],
};

const common = { method: 'GET', tag: 'Reads', access: 'view', errors: [429] } as const;

export const readRoutes: Route<ReadService, Caller>[] = [
  route({
    ...common,
    path: '/v1/timelines/{id}/frames/{frame}.json',
    operationId: 'getState',
    summary: 'Get the state of a frame',
    query: versionQuery.extend({
      explain: z.boolean().default(false).describe('Adds the sections behind each value, with bias and weight.'),
    }),
    answers: { 200: { description: 'The state.', schema: stateSchema, example: STATE_EXAMPLE }, 304: NOT_MODIFIED },
    handle: ({ c, service, caller, params, query }) =>
      sendJsonRead(c, query, service.state(caller, params.id, params.frame, query)),
  }),
  route({
    ...common,
    path: '/v1/timelines/{id}/field',
    operationId: 'getField',
    summary: 'Get the evaluation field',
    query: rangeQuery,
    answers: {
      200: {
        description: 'Ranges in which the same sections play, each with its work in order.',
        schema: fieldSchema,
        example: FIELD_EXAMPLE,
      },
      304: NOT_MODIFIED,
    },
    handle: ({ c, service, caller, params, query }) => sendJsonRead(c, query, service.field(caller, params.id, query)),
  }),
  route({
    ...common,
    path: '/v1/timelines/{id}/events',
    operationId: 'getEvents',
    summary: 'List the events of one pass',
    query: rangeQuery,
    answers: {
      200: {
        description: 'In order, in root frames.',
        schema: eventsSchema,
        example: { events: [{ frame: 10, name: 'boom', payload: { size: 2 }, sequenceId: 0 }] },
      },
      304: NOT_MODIFIED,
    },
    handle: ({ c, service, caller, params, query }) => sendJsonRead(c, query, service.events(caller, params.id, query)),
  }),
  route({
    ...common,
    path: '/v1/timelines/{id}/lint',
    operationId: 'lintTimeline',
    summary: 'Find likely mistakes',
    query: versionQuery,
    answers: {
      200: {
        description: 'By frame.',
        schema: lintSchema,
        example: {
          findings: [
            {
              rule: 'position-pop',
              severity: 'warning',
              frame: 85,
              object: 'cam',
              message: '"cam" jumps 15.36 m in one frame.',
            },
          ],
        },
      },
      304: NOT_MODIFIED,
    },
    handle: ({ c, service, caller, params, query }) =>
      sendJsonRead(c, query, service.lint(caller, params.id, query.version)),
  }),
];
