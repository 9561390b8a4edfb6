/** The bar between the viewport and the timeline: playing, the frame, keying, and the choice of panel. */

import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { frameNumber } from '../../../core/math/frame-number.js';
import { timecode } from '../../../core/math/timecode.js';
import { button, inputOf } from '../../ui/controls.js';
import { singleClick } from '../../ui/single-click.js';
import { formatNumber } from '../../ui/words.js';
import { actionButton } from '../context/actions.js';
import type { Editor, Settings } from '../context/editor.js';
import { markersDialog } from '../dialogs/markers.js';
import { type Counter, counterOf, goToTyped } from '../model/playhead.js';
import { settingButton } from './setting-button.js';

function renderPlayButtons(editor: Editor, isLooping: boolean): TemplateResult {
  const { playback, host } = editor;
  const icon = playback.isPlaying ? 'pause' : 'play';
  const label = playback.isPlaying ? 'Pause' : 'Play';
  const toggleLoop = (): void => {
    playback.loops = !isLooping;
    playback.range = undefined;
    host.update();
  };
  return html`
    ${actionButton(editor, 'toStart', { icon: 'start', class: 'roomy' })}
    ${actionButton(editor, 'previousKey', { icon: 'back', repeats: true })}
    ${actionButton(editor, 'play', { icon, label, class: 'play' })}
    ${actionButton(editor, 'nextKey', { icon: 'on', repeats: true })}
    ${button('Loop', toggleLoop, { icon: 'loop', pressed: isLooping })}
  `;
}

/** A count of frames means little beside a number such as 1012, so a numbered timeline shows its first and its last. */
function lengthText(counter: Counter): string {
  const { frameCount, startFrame } = counter;
  return startFrame ? `${startFrame}–${frameNumber(frameCount - 1, counter)}` : `${frameCount}`;
}

function renderTime(editor: Editor): TemplateResult {
  const { session, settings } = editor;
  const { rate } = session.player.template;
  const counter = counterOf(session);
  const seek = (event: Event): void => {
    const input = inputOf(event);
    goToTyped(session, input.value);
    input.value = formatNumber(frameNumber(counterOf(session).frame, counter), 2);
  };
  const toggleTimecode = singleClick(() => editor.set({ showsTimecode: !settings.showsTimecode }));
  return html`
    <input
      class="counter"
      aria-label="Frame"
      title="A frame, a timecode, or a step such as +12"
      inputmode="decimal"
      .value=${formatNumber(frameNumber(counter.frame, counter), 2)}
      @change=${seek}
    />
    <span class="muted roomy">/ ${lengthText(counter)}</span>
    <button
      type="button"
      class="quiet timecode"
      title="Show timecode on the ruler"
      aria-pressed=${settings.showsTimecode}
      @click=${toggleTimecode}
    >
      ${timecode(frameNumber(Math.max(0, counter.frame), counter), rate)}
    </button>
  `;
}

function renderKeyingButtons(editor: Editor): TemplateResult {
  return html`
    ${actionButton(editor, 'key', { icon: 'addKey', text: true, label: 'Key', class: 'shrinks' })}
    ${settingButton(editor, 'autoKey', 'Auto-key', { icon: 'autoKey', text: true, class: 'quiet shrinks' })}
    ${settingButton(editor, 'snapsFrames', 'Snap to frames', { icon: 'magnet', class: 'roomy' })}
    ${button('Markers', () => editor.open(() => markersDialog(editor)), { icon: 'marker', class: 'roomy' })}
    <i class="rule"></i>
  `;
}

function panelButton(editor: Editor, panel: Settings['panel'], label: string): TemplateResult {
  return button(label, () => editor.set({ panel }), {
    icon: panel,
    text: true,
    pressed: editor.settings.panel === panel,
    class: 'quiet shrinks panel-switch',
  });
}

/** During playback only the time is drawn again. */
export function renderTransport(editor: Editor): TemplateResult {
  const { session, playback, settings, host } = editor;
  const isLooping = playback.loops || playback.range !== undefined;
  const dependencies = [settings, playback.isPlaying, isLooping, session.isReadOnly, host.element.keymap];
  return html`
    <div class="transport bar">
      ${guard(dependencies, () => renderPlayButtons(editor, isLooping))}
      ${renderTime(editor)}
      <span class="grow"></span>
      ${guard(dependencies, () => (session.isReadOnly ? '' : renderKeyingButtons(editor)))}
      ${guard(dependencies, () => panelButton(editor, 'sheet', 'Dope sheet'))}
      ${guard(dependencies, () => panelButton(editor, 'curves', 'Curves'))}
    </div>
  `;
}
