/** A browser adds a cookie, and a proxy its header, whichever page has asked for the request. */
import { ServiceError } from '../service-error.js';

/**
 * Whether a page of another origin made the request. A neighbouring host of the same company counts as another. To
 * follow a hyperlink does not count, since it changes nothing, and the page that it was on cannot read the answer.
 */
export function isFromAnotherSite({ headers, method }: Request, publicUrl: string): boolean {
  const origin = headers.get('origin');
  if (origin !== null && origin !== new URL(publicUrl).origin) return true;
  const site = headers.get('sec-fetch-site');
  if (site === null || site === 'same-origin' || site === 'none') return false;
  return !(method === 'GET' && headers.get('sec-fetch-dest') === 'document');
}

export function requireSameOrigin(request: Request, publicUrl: string): void {
  if (!isFromAnotherSite(request, publicUrl)) return;
  throw new ServiceError(
    'forbidden',
    `Being signed in counts only on the pages at ${publicUrl}, and this request came from another site. ` +
      'Send a token, or use a link.',
  );
}
