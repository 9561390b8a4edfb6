import { html, type TemplateResult } from 'lit';
import type { Api, ApiError } from '../client/api.js';
import { remember } from '../client/storage.js';
import { signInButton, signOutButton } from '../ui/account.js';
import { icon } from '../ui/icons.js';

export interface TokenPromptOptions {
  readonly api: Api;
  /** Why the server would not list its timelines. */
  readonly refusal: ApiError;
  /** Whether the server has a provider to sign in to. */
  readonly hasSignIn: boolean;
  useToken(token: string): unknown;
  onError(error: unknown): void;
}

function renderTokenAdvice(): TemplateResult {
  return html`
    <h2>This server needs a token</h2>
    <p>
      Whoever runs it can make you one with <kbd>playblast token add NAME</kbd>.
      It is kept in this browser until you sign out.
    </p>
  `;
}

/** A token that is kept would be sent in place of the session, so signing in forgets it. */
function renderSignIn(api: Api): TemplateResult {
  return html`
    <h2>Sign in to Playblast</h2>
    <p>Use your company account.</p>
    ${signInButton(api, 'primary', () => remember('token', undefined))}
    <p>Or use a token. This browser will keep it.</p>
  `;
}

function renderRefusedPerson({ api, refusal, hasSignIn, onError }: TokenPromptOptions): TemplateResult {
  return html`
    <h2>You do not have access to this page</h2>
    <p>${refusal.message}</p>
    ${hasSignIn ? signOutButton(api, onError, true) : ''}
  `;
}

export function renderTokenPrompt(options: TokenPromptOptions): TemplateResult {
  const { api, refusal, hasSignIn, useToken } = options;
  const submit = (event: Event): void => {
    event.preventDefault();
    const input = (event.target as HTMLFormElement).querySelector('input') as HTMLInputElement;
    useToken(input.value.trim());
  };
  const isPersonRefused = !api.token && (refusal.code === 'no-role' || (hasSignIn && refusal.status === 403));
  const invitation = hasSignIn ? renderSignIn(api) : renderTokenAdvice();
  return html`
    <form class="empty" @submit=${submit}>
      ${icon('lock', 26)}
      ${isPersonRefused ? renderRefusedPerson(options) : invitation}
      <input type="password" aria-label="Token" placeholder="Token" autocomplete="current-password" required />
      <button class=${hasSignIn ? '' : 'primary'}>Continue</button>
      <p class="danger" role="alert">${api.token ? 'That token is not valid for this page.' : ''}</p>
    </form>
  `;
}
