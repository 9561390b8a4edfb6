/** The addresses that a browser visits to sign in and out. A person sees their failures, so those are pages. */

import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import * as z from 'zod';
import { PlayblastError } from '../../core/error.js';
import { toProblem } from '../http/problem.js';
import { type Answer, type AppContext, type Route, route } from '../http/route.js';
import { ServiceError } from '../service-error.js';
import type { Caller } from './caller.js';
import type { Redirect, SignInService } from './sign-in-service.js';

const common = { method: 'GET', tag: 'Sign-in', access: 'public' } as const;

const PAGE_POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

const page = (description: string): Answer => ({ description, types: ['text/html'] });
const FAILURE_PAGES = {
  404: page('The server has no provider.'),
  503: page('The provider cannot be reached.'),
};

/** `body` is markup. */
function sendPage(c: AppContext, status: number, title: string, body: unknown): Response {
  const markup = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="../static/icon.svg">
<link rel="stylesheet" href="../static/page.css">
<main class="message"><h1>${title}</h1>${body}</main>
</html>`;
  return c.html(`${markup}`, status as ContentfulStatusCode, { 'Content-Security-Policy': PAGE_POLICY });
}

/** If `step` is refused, this shows why, and offers another try that returns to `returnTo`. */
async function redirectOrExplain(c: AppContext, step: Promise<Redirect>, returnTo: string): Promise<Response> {
  try {
    const { location, cookie } = await step;
    return c.body(null, 303, { Location: location, 'Set-Cookie': cookie });
  } catch (error) {
    if (!(error instanceof ServiceError || error instanceof PlayblastError)) throw error;
    const { status, code, detail } = toProblem(error, c.get('requestId')).problem;
    const query = new URLSearchParams({ return: code === 'invalid-parameter' ? '' : returnTo });
    const retry = status === 404 ? '' : html`<a href="sign-in?${query}">Try again</a>`;
    return sendPage(c, status, 'Signing in did not work', html`<p>${detail}</p>${retry}`);
  }
}

export const signInRoutes: Route<SignInService, Caller>[] = [
  route({
    ...common,
    path: '/auth/sign-in',
    operationId: 'signIn',
    summary: "Go to the company's provider, to sign in",
    query: z.object({ return: z.string().optional().describe('The address on this server to come back to.') }),
    answers: {
      303: { description: 'On to the provider.' },
      400: page('`return` is not on this server.'),
      ...FAILURE_PAGES,
    },
    handle({ c, service }): Promise<Response> {
      const returnTo = c.req.query('return') ?? '';
      return redirectOrExplain(c, service.start(c.req.raw, returnTo), returnTo);
    },
  }),
  route({
    ...common,
    path: '/auth/callback',
    operationId: 'finishSignIn',
    summary: 'Come back from the provider',
    description: 'Register this address with the provider, as the redirect URI.',
    answers: {
      303: { description: "On to the `return` address, with the session's cookie." },
      400: page('The code or the state is wrong or has been used, or the provider has refused.'),
      ...FAILURE_PAGES,
    },
    handle({ c, service }): Promise<Response> {
      const returnTo = service.returnUrlOfAttempt(c.req.raw) ?? '';
      return redirectOrExplain(c, service.finish(c.req.raw), returnTo);
    },
  }),
  route({
    ...common,
    path: '/auth/done',
    operationId: 'getSignedInPage',
    summary: 'Open the page that ends a sign-in in a tab of its own',
    answers: { 200: page('It says whether the browser is signed in.') },
    handle({ c, service }): Response {
      const person = service.personOf(c.req.raw);
      if (!person) return sendPage(c, 200, 'You are not signed in', html`<a href="../">Open the home page</a>`);
      return sendPage(c, 200, `Signed in as ${person.name}`, html`<p>Close this tab, and go on where you were.</p>`);
    },
  }),
  route({
    ...common,
    method: 'POST',
    path: '/v1/sign-out',
    operationId: 'signOut',
    summary: "End the session that the request's cookie names",
    answers: { 204: { description: 'The cookie no longer works.' } },
    errors: [403, 404],
    handle: ({ c, service }) => c.body(null, 204, { 'Set-Cookie': service.signOut(c.req.raw) }),
  }),
];
