/** What the element shows in place of a timeline that it could not open. */

import { html, type TemplateResult } from 'lit';
import type { Answers } from '../client/answers.js';
import { type Api, ApiError, type Source } from '../client/api.js';
import { messageOf } from '../client/error-message.js';
import { canUseSession } from '../client/session.js';
import { signInButton } from '../ui/account.js';
import { sentenceClass } from '../ui/words.js';

const EXPLANATIONS: Readonly<Record<string, readonly [title: string, advice: string]>> = {
  'link-expired': ['This link has expired', 'Ask whoever sent it for a new one.'],
  'link-revoked': ['This link no longer works', 'It has been revoked. Ask whoever sent it for a new one.'],
  unauthorized: ['This link is not valid', 'It may have been cut short when it was copied.'],
};

/** Opens the timeline again. It is given the token to use from then on, if a passphrase has been exchanged for one. */
type Retry = (token?: string) => void;

/** It is not a `<form>`, because a sandboxed frame may forbid submitting one. */
function passphrasePrompt(api: Api, retry: Retry): TemplateResult {
  const unlock = async ({ currentTarget }: Event): Promise<void> => {
    const prompt = (currentTarget as HTMLElement).parentElement as HTMLElement;
    const passphrase = (prompt.querySelector('input') as HTMLInputElement).value;
    if (passphrase === '') return;
    try {
      const { token } = await api.json<Answers['unlock']>('/v1/unlock', { json: { passphrase } });
      retry(token);
    } catch (error) {
      (prompt.querySelector('output') as HTMLOutputElement).value = messageOf(error);
    }
  };
  const unlockOnEnter = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') void unlock(event);
  };
  return html`
    <div class="empty">
      <h2>This link has a passphrase</h2>
      <input type="password" aria-label="Passphrase" placeholder="Passphrase" @keydown=${unlockOnEnter} />
      <button type="button" class="primary" @click=${unlock}>Open</button>
      <output class="danger"></output>
    </div>
  `;
}

function signInPrompt(api: Api): TemplateResult {
  if (!canUseSession(api.base)) {
    return html`
      <div class="empty" role="alert">
        <h2>This timeline needs a link</h2>
        <p class="prose">Being signed in does not count inside another page. Share in the editor makes a link to embed.</p>
      </div>
    `;
  }
  return html`<div class="empty"><h2>Sign in to open this timeline</h2>${signInButton(api, 'primary')}</div>`;
}

export function loadErrorView(error: unknown, source: Source | undefined, retry: Retry): TemplateResult {
  const code = error instanceof ApiError ? error.code : '';
  if (code === 'passphrase-required' && source?.kind === 'timeline') return passphrasePrompt(source.api, retry);
  if (code === 'sign-in-required' && source?.kind === 'timeline') return signInPrompt(source.api);
  const explanation = EXPLANATIONS[code];
  const [title, advice] = explanation ?? ['This timeline cannot be opened', messageOf(error)];
  return html`
    <div class="empty" role="alert">
      <h2>${title}</h2>
      <p class="prose ${sentenceClass(advice)}">${advice}</p>
      ${explanation ? '' : html`<button type="button" @click=${(): void => retry()}>Try again</button>`}
    </div>
  `;
}
