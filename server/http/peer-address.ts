/** The address at the other end of a request's connection, which no header can change. */
import { type AppContext, nodeBindings } from './route.js';

const addresses = new WeakMap<Request, string>();

/** Keeps the address with the request, since a socket forgets it when it closes. */
export function recordPeerAddress(c: AppContext): void {
  const address = nodeBindings(c).incoming?.socket.remoteAddress;
  if (address !== undefined) addresses.set(c.req.raw, address);
}

/** Returns undefined for a request that came through no socket. */
export function peerAddressOf(request: Request): string | undefined {
  return addresses.get(request);
}
