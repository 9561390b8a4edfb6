/** Keeps a view open when its user's session ends, so that they lose nothing, and asks them to sign in again. */
import { html, type TemplateResult } from 'lit';
import { type Api, needsSignIn } from '../client/api.js';
import { signInUrl } from '../client/session.js';
import type { ElementHost, ModeView } from '../ui/mode-view.js';

/** Signing in takes another tab, so that this one keeps its edits and its undo history. */
function renderPrompt({ base }: Api): TemplateResult {
  return html`
    <div class="notices" role="alert">
      <div class="notice card bar" part="notice">
        <span class="prose danger">Your session has ended. Your work is still here.</span>
        <a class="button" aria-label="Sign in again" href=${signInUrl(base, 'auth/done')} target="_blank">Sign in again</a>
      </div>
    </div>
  `;
}

/** The prompt goes by itself, since a view that has lost its stream of updates keeps asking the server. */
export async function openWithSessionPrompt(
  host: ElementHost,
  open: (host: ElementHost) => Promise<ModeView>,
): Promise<ModeView> {
  if (host.source.kind !== 'timeline') return open(host);
  const { api } = host.source;
  api.onSessionChange = (): void => host.update();
  const fail = (error: unknown): void => {
    if (!needsSignIn(error)) host.fail(error);
  };
  // The host has getters, which a copy would read only once.
  const view = await open(Object.assign(Object.create(host), { fail }));
  const renderView = view.render.bind(view);
  view.render = (): TemplateResult => html`${renderView()}${api.hasSessionEnded ? renderPrompt(api) : ''}`;
  return view;
}
