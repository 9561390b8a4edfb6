/** The pages that a link's URLs name, and what tells wikis and chat programs how to show them. */
import * as z from 'zod';
import type { Caller } from '../auth/caller.js';
import { type Answer, type Route, route } from '../http/route.js';
import { ServiceError } from '../service-error.js';
import { PAGE_POLICY } from './layout.js';
import { linkPageHtml, queuePageHtml } from './link-page.js';
import type { LinkPageService } from './link-page-service.js';
import { OEMBED_EXAMPLE, oembedSchema } from './oembed.js';

const PAGE_ANSWER: Answer = {
  description: 'The page. Any site may frame it. It says so if its link has expired or been revoked.',
  types: ['text/html'],
};

function linkPageRoute(kind: 'review' | 'embed', summary: string, description: string): Route<LinkPageService, Caller> {
  return route({
    method: 'GET',
    path: `/${kind}/{id}`,
    operationId: `get${kind[0].toUpperCase()}${kind.slice(1)}Page`,
    tag: 'Pages',
    summary,
    description,
    access: 'public',
    answers: { 200: PAGE_ANSWER },
    handle({ c, service, params, baseUrl }): Response {
      const query = c.req.query();
      const url = `${baseUrl}/${kind}/${encodeURIComponent(params.id)}${new URL(c.req.url).search}`;
      const card = service.findCard(params.id, query.token ?? '', baseUrl);
      const page = linkPageHtml({ kind, timelineId: params.id, url, baseUrl, query, card });
      // Outline embeds a page only if it has no frame-ancestors and no embedder policy.
      return c.html(page, 200, { 'Content-Security-Policy': PAGE_POLICY });
    },
  });
}

/** A bound that is absent, or is no positive number, sets no limit. */
function readBound(text: string | undefined): number {
  const pixels = Number(text);
  return pixels >= 1 ? Math.floor(pixels) : Number.POSITIVE_INFINITY;
}

export const linkPageRoutes: Route<LinkPageService, Caller>[] = [
  linkPageRoute('review', "Open a link's review page", 'The query takes `token`, `version`, `frame` and `theme`.'),
  linkPageRoute(
    'embed',
    'Open the element, for an iframe',
    "The query takes `version`, and each of the element's attributes but `src`.",
  ),
  route({
    method: 'GET',
    path: '/queue',
    operationId: 'getQueuePage',
    tag: 'Pages',
    summary: "Open the page of a folder's link",
    description: 'The query takes `token` and `theme`.',
    access: 'public',
    answers: { 200: PAGE_ANSWER },
    handle({ c, service, baseUrl }): Response {
      const query = c.req.query();
      const url = `${baseUrl}/queue${new URL(c.req.url).search}`;
      const page = queuePageHtml({ url, query, card: service.findFolderCard(query.token ?? '') });
      return c.html(page, 200, { 'Content-Security-Policy': PAGE_POLICY });
    },
  }),
  route({
    method: 'GET',
    path: '/oembed',
    operationId: 'getOembed',
    tag: 'Pages',
    summary: 'Describe a link for embedding',
    access: 'public',
    query: z.object({
      url: z.string().describe("A link's `url` or `embedUrl`."),
      format: z.string().optional().describe('Only `json`.'),
      maxwidth: z.int().optional(),
      maxheight: z.int().optional(),
    }),
    answers: { 200: { description: 'oEmbed 1.0, of the type `rich`.', schema: oembedSchema, example: OEMBED_EXAMPLE } },
    errors: [401, 404, 501],
    handle({ c, service, baseUrl }): Response {
      const { url = '', format = 'json', maxwidth, maxheight } = c.req.query();
      if (format !== 'json') throw new ServiceError('not-implemented', 'Only format=json is offered.');
      const bounds = { width: readBound(maxwidth), height: readBound(maxheight) };
      return c.json(service.oembed(url, bounds, baseUrl));
    },
  }),
];
