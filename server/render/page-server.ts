import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { type Deferred, deferred } from '../deferred.js';
import { packageFile } from '../package-files.js';

const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="/page.js"></script>';
const POLICY = "default-src 'none'; script-src 'self'; connect-src 'self'";

/**
 * All that a render page can reach: its own code, and one socket at an unguessable address. It listens on loopback,
 * apart from the service's own port.
 */
export class PageServer {
  private readonly expected = new Map<string | undefined, Deferred<WebSocket>>();
  private readonly server: Server = createServer((request, response) => this.answer(request, response));
  private readonly sockets = new WebSocketServer({ noServer: true });

  private constructor(readonly bundle: Buffer) {
    this.server.on('upgrade', (request, socket, head) => {
      const arrival = this.expected.get(request.url);
      if (arrival && this.expected.delete(request.url))
        this.sockets.handleUpgrade(request, socket, head, arrival.resolve);
      else socket.destroy();
    });
  }

  static async start(): Promise<PageServer> {
    const pages = new PageServer(await readFile(packageFile('dist/bundles/render-page.js')));
    await once(pages.server.listen(0, '127.0.0.1'), 'listening');
    return pages;
  }

  /** Has `visit` open the page at an address of its own, and resolves with that page's socket. */
  async connect(visit: (url: string) => Promise<unknown>): Promise<WebSocket> {
    const [path, arrival] = [`/${randomUUID()}`, deferred<WebSocket>()];
    this.expected.set(path, arrival);
    try {
      await visit(`http://127.0.0.1:${(this.server.address() as AddressInfo).port}/#${path}`);
      return await arrival.promise;
    } finally {
      this.expected.delete(path);
    }
  }

  dispose(): void {
    for (const socket of this.sockets.clients) socket.terminate();
    this.server.close();
    this.server.closeAllConnections();
  }

  private answer({ url }: IncomingMessage, response: ServerResponse): void {
    if (url === '/')
      response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Security-Policy': POLICY }).end(PAGE);
    else if (url === '/page.js') response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(this.bundle);
    else response.writeHead(404).end();
  }
}
