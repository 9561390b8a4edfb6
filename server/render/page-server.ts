import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { packageFile } from '../package-files.js';

/** Takes a piece of the stream of frames, and resolves when it is ready for the next. */
export type ByteSink = (bytes: Buffer) => Promise<void> | void;

const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="/page.js"></script>';
const POLICY = "default-src 'none'; script-src 'self'; connect-src 'self'";

/**
 * All that a render page can reach: its own code, and an unguessable address for the frames of the script in hand.
 * It listens on loopback, apart from the service's own port.
 */
export class PageServer {
  private readonly sinks = new Map<string, ByteSink>();
  private readonly server: Server = createServer((request, response) => void this.answer(request, response));

  private constructor(readonly bundle: Buffer) {}

  static async start(): Promise<PageServer> {
    const pages = new PageServer(await readFile(packageFile('dist/bundles/render-page.js')));
    // The page's connection must outlast a slow frame, or a batch could be posted to one that is closing.
    Object.assign(pages.server, { keepAliveTimeout: 0, requestTimeout: 0 });
    await once(pages.server.listen(0, '127.0.0.1'), 'listening');
    return pages;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Runs `use` with an address whose posts go to `sink`. Once `sink` throws, they are refused. */
  async receive<T>(sink: ByteSink, use: (url: string) => Promise<T>): Promise<T> {
    const path = `/frames/${randomUUID()}`;
    this.sinks.set(path, sink);
    try {
      return await use(path);
    } finally {
      this.sinks.delete(path);
    }
  }

  dispose(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? '';
    if (path === '/')
      return void response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Security-Policy': POLICY }).end(PAGE);
    if (path === '/page.js')
      return void response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(this.bundle);
    try {
      for await (const bytes of request) {
        try {
          await this.sinks.get(path)?.(bytes);
        } catch {
          this.sinks.delete(path);
        }
      }
      response.writeHead(this.sinks.has(path) ? 204 : 410).end();
    } catch {
      // The page has gone, which its driver learns by itself.
      response.destroy();
    }
  }
}
