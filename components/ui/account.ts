/** Who is signed in, and the controls that sign in and out. */
import { html, type TemplateResult } from 'lit';
import type { Api, Caller } from '../client/api.js';
import { canUseSession, signInUrl } from '../client/session.js';
import { button } from './controls.js';
import { styled } from './styled.js';

/** It leaves the page, and comes back to the same address. */
export function signInButton(api: Api, classes = '', onLeave?: () => void): TemplateResult {
  const signIn = (): void => {
    onLeave?.();
    location.assign(signInUrl(api.base, location.href));
  };
  return button('Sign in', signIn, { class: classes });
}

/** The page is loaded again, so that nothing that was read as that person stays on show. */
export function signOutButton(api: Api, onError: (error: unknown) => void, hasText = false): TemplateResult {
  const signOut = (): Promise<void> =>
    api.send('/v1/sign-out', { method: 'POST' }).then(() => location.reload(), onError);
  return button('Sign out', signOut, { icon: 'signOut', text: hasText });
}

/** It shows nothing on a server that has no sign-in, or on another site's page. */
export function renderAccount(api: Api, caller: Caller | undefined, onError: (error: unknown) => void): unknown {
  if (!caller || !canUseSession(api.base)) return '';
  const { person, accountAction } = caller;
  if (!person) return accountAction === 'signIn' ? signInButton(api, 'quiet') : '';
  return html`
    <span class="account bar" ${styled({ flex: 'none' })}>
      <span class="clip muted" dir="auto" title="Signed in as ${person.name}" ${styled({ 'max-width': '24vw' })}>${person.name}</span>
      ${accountAction === 'signOut' ? signOutButton(api, onError) : ''}
    </span>
  `;
}
