/** The keys and buttons of both keymaps. `Mod` is Ctrl, or Cmd on a Mac. */
import type { KeymapName } from '../../ui/mode-view.js';
import type { Navigation } from '../../viewport/orbit.js';

const COMMON = {
  play: ['Space'],
  stepBack: ['ArrowLeft'],
  stepOn: ['ArrowRight'],
  toStart: ['Shift+ArrowLeft'],
  toEnd: ['Shift+ArrowRight'],
  loopIn: ['['],
  loopOut: [']'],
  clearLoop: ['\\'],
  undo: ['Mod+Z'],
  redo: ['Mod+Shift+Z', 'Mod+Y'],
  copy: ['Mod+C'],
  paste: ['Mod+V'],
  remove: ['Delete', 'Backspace'],
  selectAll: ['Mod+A'],
  nudgeBack: ['Alt+ArrowLeft'],
  nudgeOn: ['Alt+ArrowRight'],
  mute: ['H'],
  split: ['K'],
  addMarker: ['M'],
  nextMarker: ['Shift+M'],
  previousMarker: ['Alt+M'],
  leave: ['U'],
  cut: ['Shift+C'],
  orbitLeft: ['4'],
  orbitRight: ['6'],
  orbitUp: ['8'],
  orbitDown: ['2'],
  panLeft: ['Mod+4'],
  panRight: ['Mod+6'],
  panUp: ['Mod+8'],
  panDown: ['Mod+2'],
  dollyIn: ['=', '+'],
  dollyOut: ['-'],
  zoomIn: ['PageUp'],
  zoomOut: ['PageDown'],
  keyView: ['Shift+K'],
  save: ['Mod+S'],
  help: ['?'],
} as const;

const KEYS = {
  maya: {
    ...COMMON,
    moveTool: ['W'],
    rotateTool: ['E'],
    scaleTool: ['R'],
    key: ['S'],
    keyTranslation: ['Shift+W'],
    keyRotation: ['Shift+E'],
    keyScale: ['Shift+R'],
    previousKey: [','],
    nextKey: ['.'],
    frameSelected: ['F'],
    frameAll: ['A'],
    duplicate: ['Mod+D'],
    lookThrough: ['C'],
  },
  blender: {
    ...COMMON,
    grabMove: ['G'],
    grabRotate: ['R'],
    grabScale: ['S'],
    key: ['I'],
    remove: ['X', 'Delete', 'Backspace'],
    selectAll: ['A', 'Mod+A'],
    previousKey: ['ArrowDown'],
    nextKey: ['ArrowUp'],
    frameSelected: ['NumpadDecimal', '.'],
    frameAll: ['Home'],
    duplicate: ['Shift+D'],
    lookThrough: ['0'],
  },
} as const;

export type Shortcut = keyof (typeof KEYS)['maya'] | keyof (typeof KEYS)['blender'];

/** Those with the left button alone let a trackpad do everything. */
const TRACKPAD = { orbit: ['Alt+Left', 'Left'], pan: ['Alt+Shift+Left', 'Shift+Left'], dolly: ['Mod+Alt+Left'] };

export const BUTTONS: Readonly<Record<KeymapName, Record<Navigation, readonly string[]>>> = {
  maya: {
    orbit: TRACKPAD.orbit,
    pan: ['Alt+Middle', ...TRACKPAD.pan, 'Middle'],
    dolly: ['Alt+Right', ...TRACKPAD.dolly],
  },
  blender: {
    orbit: ['Middle', ...TRACKPAD.orbit],
    pan: ['Shift+Middle', ...TRACKPAD.pan],
    dolly: ['Mod+Middle', ...TRACKPAD.dolly],
  },
};

const known = (name: string): KeymapName => (name === 'blender' ? name : 'maya');
const IS_MAC = /Mac|iP/.test(navigator.platform);
const SYMBOLS: Readonly<Record<string, string>> = {
  Mod: IS_MAC ? '⌘' : 'Ctrl',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  NumpadDecimal: 'Numpad .',
};

export const spell = (chord: string): string => chord.replace(/[A-Za-z]+/g, (word) => SYMBOLS[word] ?? word);

export function keysFor(keymap: string, shortcut: string): string | undefined {
  const chord = (KEYS[known(keymap)] as Partial<Record<string, readonly string[]>>)[shortcut]?.[0];
  return chord && spell(chord);
}

function chordOf(
  { ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent | MouseEvent,
  key: string,
  countsShift = true,
): string {
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && countsShift && 'Shift', key]
    .filter(Boolean)
    .join('+');
}

/** The name that a key has in the keymaps. */
function keyName({ key, code }: KeyboardEvent): string {
  if (code === 'NumpadDecimal') return code;
  if (key === ' ') return 'Space';
  // On a keyboard with no Latin letters, a key counts by where it lies.
  if (/^[^ -~]$/.test(key) && code.startsWith('Key')) return code.slice('Key'.length);
  return key.length === 1 ? key.toUpperCase() : key;
}

function findBinding<Name extends string>(
  bindings: Partial<Record<Name, readonly string[]>>,
  chord: string,
): Name | undefined {
  const names = Object.keys(bindings) as Name[];
  return names.find((name) => bindings[name]?.includes(chord));
}

export function shortcutOf(keymap: string, event: KeyboardEvent): Shortcut | undefined {
  const key = keyName(event);
  // Shift is part of how a symbol is typed, and that differs between keyboards.
  const countsShift = /^[A-Z]/.test(key);
  return findBinding<Shortcut>(KEYS[known(keymap)], chordOf(event, key, countsShift));
}

export function navigationOf(keymap: string, event: MouseEvent): Navigation | undefined {
  const button = ['Left', 'Middle', 'Right'][event.button];
  return findBinding<Navigation>(BUTTONS[known(keymap)], chordOf(event, button));
}
