/** The viewport's canvas, with the buttons, the caption and any note's drawing that lie over it. */

import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { aspectOf } from '../../../core/document/defaults.js';
import { SUBTITLES_OFF, subtitleLanguagesOf } from '../../../core/picture/overlay.js';
import { strokesOn } from '../../../core/review/drawing.js';
import { renderDrawing } from '../../notes/drawing.js';
import { button, type Choice, select } from '../../ui/controls.js';
import { actionButton } from '../context/actions.js';
import type { Editor } from '../context/editor.js';
import { keysFor } from '../context/keymaps.js';
import type { PickRequest } from '../context/target-picker.js';
import { shownLanguage } from '../model/add-overlay.js';
import { nameOf } from '../model/names.js';
import { targetChoices } from '../panels/target-fields.js';
import type { Viewport } from '../viewport/viewport.js';
import { settingButton } from './setting-button.js';

/** The most pressing thing that there is to tell the user about the viewport, if anything. */
function captionOf({ session, host }: Editor, { camera, isFlying, errorMessage, input }: Viewport): string {
  if (!session.isFocusPlayed) return `This use of ${session.focus.labels.at(-1)} does not play this frame.`;
  if (input.readout) return input.readout;
  if (session.unkeyedCommands.length > 0) {
    return `Not keyed yet. Press ${keysFor(host.element.keymap, 'key')} to keep this pose.`;
  }
  if (isFlying && camera) return `Flying ${nameOf(camera)}: moving the view moves the camera`;
  if (errorMessage) return errorMessage;
  const isEmpty = session.shown.objects.length === 0 && !session.isReadOnly;
  return isEmpty ? 'Add an object, or drop dumps, a timeline or a model here.' : '';
}

/** A drawing was made over the camera's picture, so it shows only through the camera. */
function renderNoteDrawing({ notes, settings, session }: Editor, { camera }: Viewport): unknown {
  if (!camera || settings.tab !== 'notes') return '';
  const note = notes?.items.find(({ id }) => id === notes.activeId);
  const strokes = note ? strokesOn(note, session.frame) : [];
  return strokes.length > 0 ? renderDrawing(strokes, aspectOf(session.shown)) : '';
}

function languageSelect(editor: Editor): unknown {
  const { session, settings } = editor;
  const languages = subtitleLanguagesOf(session.document);
  if (languages.length === 0) return '';
  const chosen = shownLanguage(session.document, settings.subtitles);
  const choose = (subtitles: string): void => editor.set({ subtitles });
  return select('Subtitles', chosen, [...languages, [SUBTITLES_OFF, 'No subtitles']], choose);
}

function renderButtons(editor: Editor, viewport: Viewport, label: string): TemplateResult {
  const { isReadOnly, state } = editor.session;
  const { isFlying } = viewport;
  const isThroughCamera = viewport.camera !== undefined;
  const hasCamera = state.camera !== null;
  const toggleFlying = (): void => {
    viewport.isFlying = !isFlying;
    viewport.isThroughCamera = true;
    editor.host.update();
  };
  const lookButton = actionButton(editor, 'lookThrough', {
    icon: isThroughCamera ? 'camera' : 'eye',
    text: true,
    label,
    pressed: isThroughCamera,
    disabled: !hasCamera,
    class: 'look',
  });
  const framingButton = isThroughCamera
    ? settingButton(editor, 'showsThirds', 'Thirds', { icon: 'thirds' })
    : actionButton(editor, 'frameSelected', { icon: 'focus' });
  const flyButton = button('Fly the camera', toggleFlying, { icon: 'fly', pressed: isFlying && isThroughCamera });
  return html`
    <div class="overlay bar">
      ${lookButton}
      ${framingButton}
      ${isThroughCamera ? languageSelect(editor) : ''}
      ${!isReadOnly && hasCamera ? flyButton : ''}
      ${!isReadOnly && !isThroughCamera ? actionButton(editor, 'keyView', { icon: 'aim' }) : ''}
    </div>
  `;
}

/** What is being picked, with a list for those who cannot or would rather not point at it. */
function renderPicking({ picker, session }: Editor, { prompt, excluded }: PickRequest): TemplateResult {
  const choices: Choice[] = [['', 'Or choose…'], ...targetChoices(session.shown.objects, excluded)];
  return html`
    <div class="caption picking bar" role="group" aria-label=${prompt}>
      <span role="status">${prompt}</span>
      ${select('Choose from a list', '', choices, (object) => object && picker.choose({ object }))}
      ${button('Cancel picking', () => picker.cancel(), { icon: 'close', keys: 'Esc' })}
    </div>
  `;
}

export function renderViewport(editor: Editor, viewport: Viewport): TemplateResult {
  const { session, settings, host } = editor;
  const { camera, isFlying } = viewport;
  const label = camera ? [session.state.shot, nameOf(camera)].filter(Boolean).join(' · ') : 'Free view';
  const dependencies = [
    settings,
    session.document,
    label,
    isFlying,
    session.isReadOnly,
    session.state.camera,
    host.element.keymap,
  ];
  const { request } = editor.picker;
  const caption = request ? '' : captionOf(editor, viewport);
  return html`
    <div class="viewport ${request ? 'is-picking' : ''}" part="viewport">
      ${viewport.surface.canvas}
      ${renderNoteDrawing(editor, viewport)}
      ${guard(dependencies, () => renderButtons(editor, viewport, label))}
      ${caption ? html`<p class="caption">${caption}</p>` : ''}
      ${request ? renderPicking(editor, request) : ''}
    </div>
  `;
}
