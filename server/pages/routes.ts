import { extname } from 'node:path';
import type { Caller } from '../auth/caller.js';
import { isNotModified } from '../http/etag.js';
import { acceptsGzip } from '../http/headers.js';
import { type AppContext, NOT_MODIFIED, type Route, route } from '../http/route.js';
import { PAGE_POLICY } from './layout.js';
import type { Bundle, PageService } from './service.js';

const TYPES: Readonly<Record<string, string>> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.jpg': 'image/jpeg',
  '.svg': 'image/svg+xml',
  '.h': 'text/plain',
  '.timeline': 'application/octet-stream',
};

function sendBundle(c: AppContext, { path, plain, gzipped, hash }: Bundle): Response {
  const isGzipped = acceptsGzip(c.req.header('accept-encoding'));
  // A chunk's name holds its hash. Any other file is checked each time, so that an upgrade shows at once.
  const isChunk = /-[A-Z\d]{8}\.js$/.test(path);
  const caching = {
    ETag: isGzipped ? `"${hash}-gzip"` : `"${hash}"`,
    Vary: 'Accept-Encoding',
    'Cache-Control': isChunk ? 'max-age=31536000, immutable' : 'no-cache',
  };
  if (isNotModified(c, caching.ETag)) return c.body(null, 304, caching);
  const headers: Record<string, string> = {
    ...caching,
    'Content-Type': TYPES[extname(path)],
    'Cross-Origin-Resource-Policy': 'cross-origin',
  };
  if (isGzipped) headers['Content-Encoding'] = 'gzip';
  return c.body((isGzipped ? gzipped : plain) as Uint8Array<ArrayBuffer>, 200, headers);
}

const common = { method: 'GET', tag: 'Pages', access: 'public' } as const;

function scriptRoute(file: string, operationId: string, summary: string): Route<PageService, Caller> {
  return route({
    ...common,
    path: `/${file}`,
    operationId,
    summary,
    answers: { 200: { description: 'The script.', types: [TYPES['.js']] }, 304: NOT_MODIFIED },
    handle: async ({ c, service }) => sendBundle(c, await service.bundle(file)),
  });
}

export const pageRoutes: Route<PageService, Caller>[] = [
  route({
    ...common,
    path: '/',
    operationId: 'getHome',
    summary: 'Open the home page',
    answers: { 200: { description: 'The page.', types: ['text/html'] } },
    handle: ({ c, service }) =>
      c.html(service.homePage(), 200, { 'Content-Security-Policy': `${PAGE_POLICY}; frame-ancestors 'self'` }),
  }),
  scriptRoute('timeline-editor.js', 'getElement', 'Get `<timeline-editor>`, as an ES module'),
  scriptRoute('timeline-editor.classic.js', 'getClassicElement', 'Get `<timeline-editor>`, as a classic script'),
  route({
    ...common,
    path: '/playblast.h',
    operationId: 'getRuntimeHeader',
    summary: 'Get the C header that plays a `.cutscene`',
    answers: { 200: { description: 'The header.', types: ['text/plain'] }, 304: NOT_MODIFIED },
    handle: async ({ c, service }) => sendBundle(c, await service.bundle('playblast.h')),
  }),
  route({
    ...common,
    path: '/static/{staticFile}',
    operationId: 'getStaticFile',
    summary: 'Get a file that a page or the element loads',
    description: 'Their names may change with any release.',
    answers: { 200: { description: 'The file.', types: Object.values(TYPES) }, 304: NOT_MODIFIED },
    handle: async ({ c, service, params }) => sendBundle(c, await service.staticFile(params.staticFile)),
  }),
];
