import { html, type TemplateResult } from 'lit';
import { button } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import type { KeymapName } from '../../ui/mode-view.js';
import type { Navigation } from '../../viewport/orbit.js';
import { ACTIONS, type Action } from '../context/actions.js';
import type { Editor } from '../context/editor.js';
import { BUTTONS, keysFor, spell } from '../context/keymaps.js';

const GESTURES = [
  ['Zoom time', 'Mod+Wheel'],
  ['Pan time', 'Shift+Wheel'],
  ['Set the loop range', 'Shift+drag the ruler'],
  ['Copy keys', 'Alt+drag'],
  ['Stretch keys', 'Drag their grips'],
  ['Break a handle', 'Alt+drag'],
  ['Snap the gizmo', 'Mod+drag'],
  ['Select several sections', 'Shift+click'],
  ['Roll a cut', 'Mod+drag its edge'],
  ['Slip a shot', 'Alt+drag it'],
  ['Open a shot', 'Double-click'],
  ['Cancel a drag', 'Esc'],
];

interface Row {
  readonly label: string;
  /** A row with none is left out, because the keymap has no key for it. */
  readonly keys: string | undefined;
}

const NAVIGATION_LABELS = { orbit: 'Orbit', pan: 'Pan', dolly: 'Dolly' } as const;

function actionRows(keymap: KeymapName, group: Action['group']): Row[] {
  return Object.entries(ACTIONS)
    .filter(([, action]) => action.group === group)
    .map(([name, { label }]) => ({ label, keys: keysFor(keymap, name) }));
}

function pointerRows(keymap: KeymapName): Row[] {
  const navigations = Object.entries(BUTTONS[keymap]).map(([navigation, chords]) => ({
    label: NAVIGATION_LABELS[navigation as Navigation],
    keys: chords.slice(0, 2).map(spell).join(' or '),
  }));
  const gestures = GESTURES.map(([label, chord]) => ({ label, keys: spell(chord) }));
  return [...navigations, ...gestures];
}

function renderRow({ label, keys }: Row): TemplateResult {
  return html`
    <li class="bar">
      <span class="grow">${label}</span>
      <kbd>${keys}</kbd>
    </li>
  `;
}

function renderGroup(title: string, rows: readonly Row[]): TemplateResult {
  return html`
    <div>
      <h3>${title}</h3>
      <ul>${rows.filter(({ keys }) => keys).map(renderRow)}</ul>
    </div>
  `;
}

/** The list of keys. It is made from the keymap, so the two cannot disagree. */
export function helpDialog(editor: Editor): TemplateResult {
  const { element } = editor.host;
  const keymap: KeymapName = element.keymap === 'blender' ? 'blender' : 'maya';
  const keymapButton = (name: KeymapName, label: string): TemplateResult => {
    const choose = (): void => {
      element.keymap = name;
      editor.host.emit('keymap-change', { keymap: name });
    };
    return button(label, choose, { pressed: keymap === name });
  };
  const saveRow = { label: 'Save', keys: keysFor(keymap, 'save') };
  const body = html`
    <div class="bar">
      ${keymapButton('maya', 'Maya and Unreal')}
      ${keymapButton('blender', 'Blender')}
    </div>
    <div class="columns">
      ${renderGroup('Playing', actionRows(keymap, 'Playing'))}
      ${renderGroup('Animating', actionRows(keymap, 'Animating'))}
      ${renderGroup('Editing', [...actionRows(keymap, 'Editing'), saveRow])}
      ${renderGroup('Viewing', actionRows(keymap, 'Viewing'))}
      ${renderGroup('Pointer', pointerRows(keymap))}
    </div>
  `;
  return dialog('Keys', () => editor.open(undefined), body, { shape: 'wide' });
}
