import { html, type TemplateResult } from 'lit';
import type { SceneObject } from '../../../core/document/types.js';
import { fromEuler } from '../../../core/math/euler.js';
import { ATMOSPHERE_PRESETS, type AtmospherePresetName } from '../../../core/tables/atmosphere-presets.js';
import { PRIMITIVE_KINDS } from '../../../core/tables/object-kinds.js';
import { fieldsOfType, TRACK_KIND_NAMES, TRACK_KINDS, type TrackKindName } from '../../../core/tables/track-kinds.js';
import { button } from '../../ui/controls.js';
import { dialog } from '../../ui/dialog.js';
import { chooseFiles } from '../../ui/files.js';
import type { IconName } from '../../ui/icons.js';
import { addActions } from '../context/add-actions.js';
import type { Editor } from '../context/editor.js';
import type { LibraryCache } from '../context/library-cache.js';
import { sourceFields } from '../context/section-sources.js';
import { ATMOSPHERE_PRESET_NAMES, applyAtmosphere } from '../model/atmosphere.js';
import { EDITOR_KINDS } from '../model/editor-kinds.js';
import { nameOf } from '../model/names.js';
import { addObject } from '../model/object-edits.js';
import { startImport } from './import.js';
import { LibraryBrowser } from './library-browser.js';
import { markersDialog } from './markers.js';
import { openShotDialog } from './shot.js';

/** A model is added by importing a file. */
const ADDED_KINDS = ['camera', 'light', ...PRIMITIVE_KINDS, 'empty'] as const;
/** The height in metres at which a new object stands on the ground, where that is not half a metre. */
const REST_HEIGHTS: Partial<Record<SceneObject['kind'], number>> = { capsule: 1, plane: 0, empty: 0 };

function tile(editor: Editor, label: string, icon: IconName, run: () => unknown, disabled = false): TemplateResult {
  const choose = (): void => {
    editor.open(undefined);
    run();
  };
  return button(label, choose, { icon, text: true, class: 'tile', disabled });
}

function importFiles(editor: Editor): void {
  chooseFiles((files) => startImport(editor, files));
}

/** A camera starts at the view, and anything else on the ground where the view is aimed. */
function initialPose(editor: Editor, kind: SceneObject['kind']): object {
  const { view, target } = editor.viewport.eye();
  if (kind === 'camera')
    return { translation: view.translation.map((part) => Number(part.toFixed(3))), rotation: view.rotation };
  const toHalfMetres = (metres: number): number => Math.round(2 * metres) / 2 + 0;
  const x = toHalfMetres(target[0]);
  const z = toHalfMetres(target[2]);
  if (kind === 'light') return { translation: [x, 4, z], rotation: fromEuler([-50, 40, 0], 'ZXY') };
  return { translation: [x, REST_HEIGHTS[kind] ?? 0.5, z] };
}

function atmosphereTile(editor: Editor, preset: AtmospherePresetName): TemplateResult {
  const { session, settings } = editor;
  return tile(editor, ATMOSPHERE_PRESETS[preset].label, 'atmosphere', () => {
    session.apply(applyAtmosphere(session, preset, settings.autoKey));
    editor.set({ tab: 'inspect' });
  });
}

function addObjectDialog(editor: Editor, browser: LibraryBrowser | undefined): TemplateResult {
  const { session, viewport } = editor;
  const add = (kind: SceneObject['kind']): void => {
    // A first camera must not take the view over.
    if (session.state.camera === null) viewport.isThroughCamera = false;
    session.apply(addObject(session, kind, initialPose(editor, kind)));
    editor.set({ tab: 'inspect' });
  };
  const body = html`
    <div class="tiles">
      ${ADDED_KINDS.map((kind) => tile(editor, kind[0].toUpperCase() + kind.slice(1), kind, () => add(kind)))}
      ${tile(editor, 'Model…', 'model', () => importFiles(editor))}
    </div>
    <h3>Atmosphere</h3>
    <div class="tiles">${ATMOSPHERE_PRESET_NAMES.map((name) => atmosphereTile(editor, name))}</div>
    ${browser?.render()}
  `;
  return dialog('Add an object', () => editor.open(undefined), body, { shape: browser && 'wide' });
}

export function openAddObjectDialog(editor: Editor): void {
  const browser = editor.library && new LibraryBrowser(editor, editor.library);
  editor.open(() => addObjectDialog(editor, browser));
}

/** The library by itself, for the sounds and clips that are added at the playhead. */
function openLibraryDialog(editor: Editor, library: LibraryCache): void {
  const browser = new LibraryBrowser(editor, library);
  editor.open(() => dialog('Add from the library', () => editor.open(undefined), browser.render(), { shape: 'wide' }));
}

function trackTiles(editor: Editor, kind: TrackKindName): TemplateResult[] {
  const { session } = editor;
  const { addLabel, canAdd } = EDITOR_KINDS[kind];
  const needsFile = fieldsOfType(kind, 'asset').some(({ required }) => required);
  if (needsFile) return [tile(editor, addLabel, kind, () => importFiles(editor))];
  const fields = sourceFields(editor, kind, session.object?.id);
  const lacksObject = TRACK_KINDS[kind].hasObject && !session.object;
  const lacksSource = fieldsOfType(kind, 'clip').some(({ name }) => fields[name] === undefined);
  const isDisabled = lacksObject || lacksSource || canAdd?.(session) === false;
  return addActions(editor, kind).map(({ label, icon, run }) => tile(editor, label, icon ?? kind, run, isDisabled));
}

export function addTrackDialog(editor: Editor): TemplateResult {
  const { library } = editor;
  const { object } = editor.session;
  const timelineKinds = TRACK_KIND_NAMES.filter((kind) => !TRACK_KINDS[kind].hasObject);
  const objectKinds = TRACK_KIND_NAMES.filter((kind) => TRACK_KINDS[kind].hasObject && kind !== 'shake');
  const body = html`
    <div class="tiles">
      ${timelineKinds.map((kind) => trackTiles(editor, kind))}
      ${tile(editor, 'Marker…', 'marker', () => editor.open(() => markersDialog(editor)))}
      ${tile(editor, 'Time…', 'clock', () => openShotDialog(editor))}
      ${library && tile(editor, 'Library…', 'folder', () => openLibraryDialog(editor, library))}
    </div>
    <h3>${object ? `For ${nameOf(object)}` : 'For a selected object'}</h3>
    <div class="tiles">${objectKinds.map((kind) => trackTiles(editor, kind))}</div>
    <h3>Shake</h3>
    <div class="tiles">${trackTiles(editor, 'shake')}</div>
  `;
  return dialog('Add at the playhead', () => editor.open(undefined), body);
}
