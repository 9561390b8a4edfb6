import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { type IconName, icon } from './icons.js';
import { singleClick } from './single-click.js';

export interface ButtonOptions {
  readonly icon?: IconName;
  /** Shows the label beside the icon. */
  readonly text?: boolean;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  /** For the tooltip. */
  readonly keys?: string;
  readonly class?: string;
  /** Acts on every click of a quick series, as Undo or Next frame should. Otherwise a double click acts once. */
  readonly repeats?: boolean;
}

export function button(
  label: string,
  onClick: (event: MouseEvent) => unknown,
  options: ButtonOptions = {},
): TemplateResult {
  const isIconOnly = options.icon !== undefined && !options.text;
  const plainTooltip = isIconOnly ? label : nothing;
  return html`
    <button
      type="button"
      class="${isIconOnly ? 'quiet icon' : ''} ${options.class ?? ''}"
      aria-label=${label}
      title=${options.keys ? `${label} (${options.keys})` : plainTooltip}
      aria-pressed=${options.pressed ?? nothing}
      ?disabled=${options.disabled}
      @click=${options.repeats ? onClick : singleClick(onClick)}
    >
      ${options.icon && icon(options.icon)}
      ${isIconOnly ? nothing : html`<span>${label}</span>`}
    </button>
  `;
}

export const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

/** A value, or a value and its label. */
export type Choice = string | readonly [value: string, label: string];

export function select(
  label: string,
  value: string,
  choices: readonly Choice[],
  onChange: (value: string) => unknown,
): TemplateResult {
  const pairs = choices.map((choice) => (typeof choice === 'string' ? [choice, choice] : choice));
  return html`
    <select aria-label=${label} @change=${(event: Event): unknown => onChange(inputOf(event).value)}>
      ${pairs.map(([id, text]) => html`<option value=${id} .selected=${live(id === value)}>${text}</option>`)}
    </select>
  `;
}

export function textInput(
  label: string,
  value: string,
  onChange: (value: string) => unknown,
  placeholder = '',
): TemplateResult {
  return html`
    <input
      aria-label=${label}
      .value=${value}
      placeholder=${placeholder}
      spellcheck="false"
      @change=${(event: Event): unknown => onChange(inputOf(event).value)}
    />
  `;
}

/** A field for text of several lines. Enter starts a new line, and the text is reported when the field is left. */
export function textArea(label: string, value: string, onChange: (value: string) => unknown): TemplateResult {
  return html`
    <textarea
      rows="3"
      aria-label=${label}
      .value=${value}
      @change=${(event: Event): unknown => onChange(inputOf(event).value)}
    ></textarea>
  `;
}

export function checkbox(label: string, value: boolean, onChange: (value: boolean) => unknown): TemplateResult {
  return html`
    <input
      type="checkbox"
      aria-label=${label}
      .checked=${live(value)}
      @change=${(event: Event): unknown => onChange(inputOf(event).checked)}
    />
  `;
}

export function field(label: unknown, ...controls: unknown[]): TemplateResult {
  return html`
    <div class="field">
      <span class="field-label">${label}</span>
      <span class="bar">${controls}</span>
    </div>
  `;
}
