import { html, type TemplateResult } from 'lit';
import type { Clash, Side } from '../../../core/edit/merge/clash.js';
import { button } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import type { Editor } from '../context/editor.js';
import { type Choices, type Conflict, isDecided } from '../saving/conflict.js';

export interface ConflictPrompt {
  readonly conflict: Conflict;
  readonly title: string;
  readonly introduction: string;
  /** What to call each side, such as "Mine" and "Theirs". */
  readonly sideNames: Readonly<Record<Side, string>>;
  readonly confirmLabel: string;
  /** It is called once every clash has a choice, after the dialog has closed. */
  confirm(choices: Choices): unknown;
  /** It is called if the dialog is closed without confirming. */
  cancel?(): void;
  /** Further buttons, for the dialog's last row. */
  readonly extras?: unknown;
}

const SIDES = ['mine', 'theirs'] as const;

/** A file of the library is called by its version, once the server has said which that is. */
function describeSide({ library }: Editor, clash: Clash, side: Side): string {
  const use = clash.assets?.[side];
  const entry = use?.library === undefined ? undefined : library?.entry(use.library);
  const known = entry?.versions.findLast(({ asset }) => asset === use?.asset);
  if (!entry || !known) return clash[side];
  return `version ${known.version} of ${entry.name}${known.message ? `: ${known.message}` : ''}`;
}

/** Lists every clash, and lets the user choose a side in each. Closing it changes nothing. */
export function openConflictDialog(editor: Editor, prompt: ConflictPrompt): void {
  const { conflict, sideNames } = prompt;
  const choices = new Map<string, Side>();
  let clashes = conflict.clashes(choices);

  const choose = (chosen: readonly Clash[], side: Side): void => {
    for (const { id } of chosen) choices.set(id, side);
    clashes = conflict.clashes(choices);
    editor.host.update();
  };
  const close = (): void => {
    editor.open(undefined);
    prompt.cancel?.();
  };
  const confirm = (): void => {
    editor.open(undefined);
    prompt.confirm(choices);
  };

  const option = (clash: Clash, side: Side): TemplateResult => html`
    <button
      type="button"
      class="option"
      aria-pressed=${choices.get(clash.id) === side}
      @click=${(): void => choose([clash], side)}
    >
      <b>${sideNames[side]}</b>
      <span>${describeSide(editor, clash, side)}</span>
    </button>
  `;
  const row = (clash: Clash): TemplateResult => html`
    <div class="clash" role="group" aria-label=${clash.subject}>
      <p class="prose">${clash.subject}</p>
      ${SIDES.map((side) => option(clash, side))}
    </div>
  `;
  const chooseAllButtons = (): TemplateResult => html`
    <div class="bar">
      <span class="muted grow">${clashes.length} clashes</span>
      ${SIDES.map((side) => button(`All ${sideNames[side].toLowerCase()}`, () => choose(clashes, side)))}
    </div>
  `;
  const body = (): TemplateResult => html`
    <p class="prose">${prompt.introduction}</p>
    ${clashes.length > 1 ? chooseAllButtons() : ''}
    <div class="clashes">${clashes.map(row)}</div>
    <div class="bar">
      ${prompt.extras}
      <span class="grow"></span>
      ${button(prompt.confirmLabel, confirm, { class: 'primary', disabled: !isDecided(clashes, choices) })}
    </div>
  `;
  editor.open(() => dialog(prompt.title, close, body(), { staysOpen: true }));
}
