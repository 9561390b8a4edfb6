/** Reads who a proxy in front of the server has signed in. */
import { isUtf8 } from 'node:buffer';
import ipaddr from 'ipaddr.js';
import { peerAddressOf } from '../http/peer-address.js';
import type { ProxyConfig } from '../sign-in-config.js';
import { displayName, type Person } from './person.js';

function isFromProxy(request: Request, { addresses }: ProxyConfig): boolean {
  const address = peerAddressOf(request);
  if (address === undefined || !ipaddr.isValid(address)) return false;
  const peer = ipaddr.process(address);
  return addresses.some((entry) => {
    if (!ipaddr.isValidCIDR(entry)) return `${ipaddr.process(entry)}` === `${peer}`;
    const [base, bits] = ipaddr.parseCIDR(entry);
    return base.kind() === peer.kind() && peer.match(base, bits);
  });
}

/** Node reads a header as Latin-1, and most proxies write UTF-8. */
function headerText({ headers }: Request, name: string | undefined): string {
  const text = (name && headers.get(name)) || '';
  const bytes = Buffer.from(text, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : text;
}

/** Returns undefined if the request names nobody, or did not come from one of the proxy's addresses. */
export function personFromProxy(request: Request, proxy: ProxyConfig): Person | undefined {
  const subject = headerText(request, proxy.userHeader);
  if (subject === '' || !isFromProxy(request, proxy)) return undefined;
  const groups = headerText(request, proxy.groupsHeader).split(/[,|]/);
  return {
    subject,
    name: displayName([headerText(request, proxy.nameHeader), subject]),
    email: subject.includes('@') ? subject : undefined,
    groups: groups.map((group) => group.trim()).filter(Boolean),
  };
}
