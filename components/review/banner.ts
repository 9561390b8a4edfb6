import { html, type TemplateResult } from 'lit';

/** A line under the header, with what can be done about it. */
export function banner(text: string, action: TemplateResult, classes = ''): TemplateResult {
  return html`<div class="banner bar ${classes}" role="status"><span class="grow">${text}</span>${action}</div>`;
}
