import { html } from 'lit';
import type { ShownIdentity } from '../../core/review/notes.js';
import { describeOrigin } from '../../core/review/origin.js';
import { icon } from '../ui/icons.js';

/**
 * Goes after an author's name. A verified name gets a mark that cannot be typed. A typed one gets the token or the link
 * that it came through, if there was one.
 */
export function renderOrigin(by: ShownIdentity | undefined): unknown {
  if (!by || by.kind === 'local') return '';
  if (by.kind === 'person') {
    return html`<span class="origin verified" title="This person signed in.">${icon('lock', 11)}Verified</span>`;
  }
  const origin = describeOrigin(by);
  return html`<span class="origin muted clip" title="The name was typed, and came ${origin}.">${origin}</span>`;
}
