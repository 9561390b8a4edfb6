/** How a page uses the session of a person who has signed in. */

/** Any site may frame the review page, and could trick a person into a click there. A frame therefore has no session. */
function isFramed(): boolean {
  return typeof window !== 'undefined' && window.top !== window;
}

/** The `credentials` of every request to the service. A cookie is sent only by the server's own pages. */
export function sessionCredentials(): RequestCredentials {
  return isFramed() ? 'omit' : 'same-origin';
}

/** Whether being signed in to the server at `base` counts on this page. */
export function canUseSession(base: string): boolean {
  return !isFramed() && new URL(base).origin === location.origin;
}

/** `returnTo` is where signing in ends. It may be relative to the server's home page. */
export function signInUrl(base: string, returnTo: string): string {
  return `${base}/auth/sign-in?${new URLSearchParams({ return: returnTo })}`;
}
