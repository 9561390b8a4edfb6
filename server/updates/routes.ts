import { HEARTBEAT_MS } from '../../core/review/updates.js';
import type { Caller } from '../auth/caller.js';
import { EVENT_STREAM_HEADERS, EventStream } from '../http/event-stream.js';
import { type Route, route } from '../http/route.js';
import { followQuery, sharedStreamSchema } from './schemas.js';
import type { UpdateService } from './service.js';
import type { UpdateSink } from './subscription.js';

/** Marks each update with the place of its subscription in the request. */
function sharedSink(stream: EventStream, index: number): UpdateSink {
  return {
    get roomBytes(): number {
      return stream.roomBytes;
    },
    send(type, json, id): void {
      stream.send(type, `{"subscription":${index},"id":${JSON.stringify(id ?? null)},"data":${json}}`);
    },
  };
}

const common = {
  tag: 'Review',
  answers: { 200: { description: 'Server-sent events.', types: ['text/event-stream'] } },
  errors: [429, 503],
} as const;

export const updateRoutes: Route<UpdateService, Caller>[] = [
  route({
    ...common,
    method: 'GET',
    path: '/v1/timelines/{id}/updates',
    operationId: 'followTimeline',
    summary: 'Follow what happens to a timeline',
    description:
      'The stream starts with `reset`, which means "fetch afresh", or with the missed updates and then `resumed`. ' +
      'Then come the events `version`, `note`, `note-deleted`, `decision`, `render`, `presence` and `dailies`, ' +
      'as far as the caller may see them. Nothing follows `deleted` or `ended`. ' +
      `A comment is sent every ${HEARTBEAT_MS / 1000} seconds.`,
    access: 'view',
    query: followQuery,
    headers: { 'Last-Event-ID': 'Takes the place of `lastEventId`. An `EventSource` sends it by itself.' },
    handle({ c, service, caller, params, query }): Response {
      service.requireMayFollow(caller, params.id);
      service.requireRoom();
      if (c.req.method === 'HEAD') return c.body(null, 200, EVENT_STREAM_HEADERS);
      const lastEventId = c.req.header('last-event-id') ?? query.lastEventId;
      const request = { ...query, timelineId: params.id, lastEventId };
      const stream = new EventStream(c);
      service.serve(stream, [{ identify: () => caller, request, sink: stream }]);
      return stream.response;
    },
  }),
  route({
    ...common,
    method: 'POST',
    path: '/v1/updates',
    operationId: 'followTimelines',
    summary: 'Follow several timelines over one connection',
    description:
      'Each subscription has its own credential, and gets the events of `/v1/timelines/{id}/updates`. Their data is ' +
      '`{ subscription, id, data }`, where `subscription` is its index in the request. One that is refused gets ' +
      '`ended`, and the others go on.',
    access: 'public',
    body: {
      schema: sharedStreamSchema,
      example: { subscriptions: [{ timelineId: 'gate-reveal', token: 'LINK_TOKEN' }] },
    },
    handle({ c, service, body }): Response {
      service.requireRoom();
      const stream = new EventStream(c);
      const wanted = body.subscriptions.map(({ token, ...request }, index) => ({
        identify: (): Caller => service.identify(c.req.raw, token),
        request: { ...request, clientId: body.clientId },
        sink: sharedSink(stream, index),
      }));
      service.serve(stream, wanted);
      return stream.response;
    },
  }),
];
