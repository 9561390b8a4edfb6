import { PRESENTATION_EXPIRY_MS, PRESENTER_HEARTBEAT_MS } from '../../core/review/dailies.js';
import type { Caller } from '../auth/caller.js';
import { type Route, route } from '../http/route.js';
import { presentSchema, ROOM_EXAMPLE, roomSchema, stopQuery } from './schemas.js';
import type { DailiesService } from './service.js';

const common = { path: '/v1/timelines/{id}/dailies', tag: 'Review', access: 'view' } as const;

export const dailiesRoutes: Route<DailiesService, Caller>[] = [
  route({
    ...common,
    method: 'GET',
    operationId: 'getDailies',
    summary: 'See what is being presented',
    description:
      'Each link has a room of its own. Callers with no link share one for each timeline. ' +
      'The stream of updates carries the same state as the event `dailies`.',
    answers: { 200: { description: "The caller's room.", schema: roomSchema, example: ROOM_EXAMPLE } },
    handle: ({ c, service, caller, params }) => c.json(service.read(caller, params.id)),
  }),
  route({
    ...common,
    method: 'PUT',
    operationId: 'presentInDailies',
    summary: 'Present a frame to the room',
    description:
      `Send the whole view after each change, and every ${PRESENTER_HEARTBEAT_MS / 1000} seconds. The presentation ` +
      `ends after ${PRESENTATION_EXPIRY_MS / 1000} seconds of silence. The answer is 409 if someone else is ` +
      'presenting, or if this presentation has been stopped or taken over. A drawing needs the role `comment`.',
    body: { schema: presentSchema, example: { id: '3fa85f6457174562b3fc2c96', sequence: 0, version: 1, frame: 0 } },
    answers: { 204: { description: 'The caller is presenting.' } },
    errors: [409, 429],
    handle({ c, service, caller, params, body }): Response {
      service.present(caller, params.id, body);
      return c.body(null, 204);
    },
  }),
  route({
    ...common,
    method: 'DELETE',
    operationId: 'stopPresenting',
    summary: 'Stop presenting',
    query: stopQuery,
    answers: { 204: { description: 'That presentation is over. Any other goes on.' } },
    errors: [429],
    handle({ c, service, caller, params, query }): Response {
      service.stop(caller, params.id, query.presentation);
      return c.body(null, 204);
    },
  }),
];
