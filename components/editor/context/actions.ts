/** Everything that a key or a button can do. */

import type { TemplateResult } from 'lit';
import { isCustomTrack } from '../../../core/document/traverse.js';
import type { BuiltInTrack } from '../../../core/document/types.js';
import type { PropertyName } from '../../../core/tables/properties.js';
import { type ButtonOptions, button } from '../../ui/controls.js';
import { addCut } from '../model/add-section.js';
import { keyCamera } from '../model/camera-key.js';
import { type Copied, copyKeys, pasteKeys } from '../model/clipboard.js';
import { holdsKeys } from '../model/editor-kinds.js';
import { keySelectedObject } from '../model/key-object.js';
import { addMarker, jumpToMarker } from '../model/markers.js';
import { counterOf, jumpAmong, stepFrame } from '../model/playhead.js';
import { toggleMuted } from '../model/section-groups.js';
import { countOf, keysBetween, withKeys } from '../model/selection.js';
import { duplicateSelected, nudgeSelected, removeSelected } from '../model/selection-edits.js';
import type { Session } from '../model/session.js';
import type { Editor } from './editor.js';
import { keysFor, type Shortcut } from './keymaps.js';

export interface Action {
  readonly label: string;
  readonly group: 'Playing' | 'Animating' | 'Editing' | 'Viewing';
  /** Whether it is off when the timeline is only being viewed. */
  readonly edits?: boolean;
  run(editor: Editor): unknown;
}

const NUDGE_PIXELS = 40;

/** Shared by every editor on the page. */
let clipboard: Copied = [];

/** Keys the selected object as it shows now. */
export function keyObject({ session }: Editor, properties?: readonly PropertyName[]): void {
  session.apply(keySelectedObject(session, properties));
}

/** The tracks whose keys a shortcut acts on: the selected track, or else the selected object's, or else all. */
function activeTracks({ focus, selection }: Session): BuiltInTrack[] {
  const all = focus.sequence.tracks.filter((track) => !isCustomTrack(track) && holdsKeys(track.kind)) as BuiltInTrack[];
  const selected = all.filter(({ id }) => id === selection.track);
  if (selected.length > 0) return selected;
  const ofObject = all.filter((track) => 'object' in track && focus.resolve(track.object) === selection.object);
  return ofObject.length > 0 ? ofObject : all;
}

function selectKeysBetween(session: Session, from: number, to: number): void {
  const { focus, selection } = session;
  const keys = activeTracks(session).flatMap((track) => keysBetween(track, selection.channel, from, to));
  session.select(withKeys(focus, { ...selection, section: undefined }, keys));
}

/** Goes to the next key, and selects it, so that the keyboard alone can reach any. */
function jumpToKey({ session }: Editor, direction: 1 | -1): void {
  const { channel } = session.selection;
  const frames = activeTracks(session)
    .flatMap((track) => keysBetween(track, channel, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY))
    .flatMap((set) => set.frames);
  const frame = jumpAmong(session, frames, direction);
  if (frame !== undefined) selectKeysBetween(session, frame, frame);
}

/** Moves the selected camera, or the live one, to the free view. The free view's lens is not the user's choice. */
function keyView({ session, viewport }: Editor): void {
  const { translation, rotation } = viewport.eye().view;
  const camera = session.object?.kind === 'camera' ? session.object.id : session.state.camera;
  if (session.apply(keyCamera(session, { translation, rotation }, camera))) viewport.isThroughCamera = true;
}

function setLoop(editor: Editor, side: 'start' | 'end'): void {
  const { playback, session } = editor;
  const frame = Math.floor(session.frame);
  const { start = 0, end = session.shown.frameCount } = playback.range ?? {};
  if (side === 'start') playback.range = { start: frame, end: end > frame ? end : session.shown.frameCount };
  else playback.range = { start: start <= frame ? start : 0, end: frame + 1 };
  editor.set({});
}

function clearLoop(editor: Editor): void {
  editor.playback.range = undefined;
  editor.set({});
}

function selectAllKeys({ session }: Editor): void {
  selectKeysBetween(session, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY);
}

/** Frames the timeline if the pointer is over it, and otherwise the viewport. */
function frameHovered({ timeline, viewport }: Editor, what: 'selected' | 'all'): void {
  if (timeline.isHovered) timeline.frame(what);
  else viewport.frame(what);
}

function grab(editor: Editor, tool: 'move' | 'rotate' | 'scale'): void {
  if (editor.timeline.isHovered && tool !== 'rotate') editor.timeline.grab(tool);
  else editor.viewport.grab(tool);
}

const playing = (label: string, run: Action['run']): Action => ({ label, run, group: 'Playing' });
const animating = (label: string, run: Action['run']): Action => ({ label, run, group: 'Animating', edits: true });
const editing = (label: string, run: Action['run']): Action => ({ label, run, group: 'Editing', edits: true });
const viewing = (label: string, run: Action['run']): Action => ({ label, run, group: 'Viewing' });
const navigating = (label: string, how: 'orbit' | 'pan' | 'dolly', x: number, y: number): Action =>
  viewing(label, ({ viewport }) => viewport.navigate(how, x * NUDGE_PIXELS, y * NUDGE_PIXELS));

export const ACTIONS: Readonly<Record<Exclude<Shortcut, 'save' | 'help'>, Action>> = {
  play: playing('Play or pause', ({ playback }) => (playback.isPlaying ? playback.pause() : playback.play())),
  stepBack: playing('Previous frame', ({ session }) => stepFrame(session, -1)),
  stepOn: playing('Next frame', ({ session }) => stepFrame(session, 1)),
  previousKey: playing('Previous key', (editor) => jumpToKey(editor, -1)),
  nextKey: playing('Next key', (editor) => jumpToKey(editor, 1)),
  toStart: playing('Go to start', ({ session }) => counterOf(session).seek(0)),
  toEnd: playing('Go to end', ({ session }) => counterOf(session).seek(counterOf(session).frameCount - 1)),
  previousMarker: playing('Previous marker', ({ session }) => jumpToMarker(session, -1)),
  nextMarker: playing('Next marker', ({ session }) => jumpToMarker(session, 1)),
  loopIn: playing('Loop from here', (editor) => setLoop(editor, 'start')),
  loopOut: playing('Loop to here', (editor) => setLoop(editor, 'end')),
  clearLoop: playing('Clear the loop range', clearLoop),

  moveTool: animating('Move', (editor) => editor.set({ tool: 'move' })),
  rotateTool: animating('Rotate', (editor) => editor.set({ tool: 'rotate' })),
  scaleTool: animating('Scale', (editor) => editor.set({ tool: 'scale' })),
  grabMove: animating('Move, then X, Y, Z or digits', (editor) => grab(editor, 'move')),
  grabRotate: animating('Rotate, likewise', (editor) => grab(editor, 'rotate')),
  grabScale: animating('Scale, likewise', (editor) => grab(editor, 'scale')),
  key: animating('Set a key', (editor) => keyObject(editor)),
  keyTranslation: animating('Key translation', (editor) => keyObject(editor, ['translation'])),
  keyRotation: animating('Key rotation', (editor) => keyObject(editor, ['rotation'])),
  keyScale: animating('Key scale', (editor) => keyObject(editor, ['scale'])),
  keyView: animating('Key the camera from this view', keyView),
  cut: animating('Cut to the selected camera', ({ session }) => session.apply(addCut(session))),

  undo: editing('Undo', ({ session }) => session.undo()),
  redo: editing('Redo', ({ session }) => session.redo()),
  copy: editing('Copy keys', ({ session }) => {
    if (countOf(session.selection.keys) > 0) clipboard = copyKeys(session);
  }),
  paste: editing('Paste keys at the playhead', ({ session }) => session.apply(pasteKeys(session, clipboard))),
  duplicate: editing('Duplicate', ({ session }) => session.apply(duplicateSelected(session))),
  remove: editing('Delete', ({ session }) => session.apply(removeSelected(session))),
  mute: editing('Mute or unmute', ({ session }) => session.apply(toggleMuted(session))),
  split: editing('Split the shot at the playhead', ({ session }) =>
    session.apply({ type: 'splitShot', frame: Math.floor(session.frame) }),
  ),
  addMarker: editing('Add a marker', ({ session }) => session.apply(addMarker(session))),
  selectAll: editing('Select all keys of the track', selectAllKeys),
  nudgeBack: editing('Nudge earlier', ({ session }) => session.apply(nudgeSelected(session, -1))),
  nudgeOn: editing('Nudge later', ({ session }) => session.apply(nudgeSelected(session, 1))),

  lookThrough: viewing('Look through the camera', (editor) => {
    editor.viewport.isThroughCamera = !editor.viewport.isThroughCamera;
    editor.set({});
  }),
  frameSelected: viewing('Frame the selection', (editor) => frameHovered(editor, 'selected')),
  frameAll: viewing('Frame all', (editor) => frameHovered(editor, 'all')),
  leave: viewing('Leave the sub-sequence', ({ session }) => session.enter(session.focus.path.slice(0, -1))),
  zoomIn: viewing('Zoom time in', ({ timeline }) => timeline.zoom(1.5)),
  zoomOut: viewing('Zoom time out', ({ timeline }) => timeline.zoom(1 / 1.5)),
  orbitLeft: navigating('Orbit left', 'orbit', 1, 0),
  orbitRight: navigating('Orbit right', 'orbit', -1, 0),
  orbitUp: navigating('Orbit up', 'orbit', 0, 1),
  orbitDown: navigating('Orbit down', 'orbit', 0, -1),
  panLeft: navigating('Pan left', 'pan', 1, 0),
  panRight: navigating('Pan right', 'pan', -1, 0),
  panUp: navigating('Pan up', 'pan', 0, 1),
  panDown: navigating('Pan down', 'pan', 0, -1),
  dollyIn: navigating('Dolly in', 'dolly', 1, 0),
  dollyOut: navigating('Dolly out', 'dolly', -1, 0),
};

/** A button for an action, whose tooltip shows its keys. */
export function actionButton(
  editor: Editor,
  name: keyof typeof ACTIONS,
  options: ButtonOptions & { readonly label?: string },
): TemplateResult {
  const { label, run } = ACTIONS[name];
  return button(options.label ?? label, () => run(editor), {
    keys: keysFor(editor.host.element.keymap, name),
    ...options,
  });
}
