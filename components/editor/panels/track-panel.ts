/** The inspector, for a track. */

import { html, type TemplateResult } from 'lit';
import { activeRange } from '../../../core/document/defaults.js';
import type { BuiltInTrack, Section, TrackOf } from '../../../core/document/types.js';
import { frameNumber } from '../../../core/math/frame-number.js';
import { TRACK_KINDS } from '../../../core/tables/track-kinds.js';
import { button, field, textInput } from '../../ui/controls.js';
import { formatNumber } from '../../ui/words.js';
import { addActions } from '../context/add-actions.js';
import type { Editor } from '../context/editor.js';
import { copyForLanguage, languageOf } from '../model/add-overlay.js';
import { fieldEdit } from '../model/change.js';
import { sectionLabel, trackName } from '../model/names.js';
import { removeTrack } from '../model/section-edits.js';
import { sectionsOf } from '../model/selection.js';

const MAX_LISTED = 100;

function addButton(editor: Editor, track: BuiltInTrack): TemplateResult {
  const [{ run }] = addActions(editor, track.kind, track);
  return button(`Add ${track.kind === 'event' ? 'an event' : 'a section'} at the playhead`, run, { icon: 'plus' });
}

function languageFields(editor: Editor, track: TrackOf<'subtitle'>): TemplateResult {
  const { session } = editor;
  const address = { ...session.focus.address, track: track.id as string };
  const showIn = (subtitles: string, isApplied: boolean): unknown => isApplied && editor.set({ subtitles });
  const setLanguage = (text: string): unknown =>
    showIn(
      text.trim(),
      session.apply({ type: 'setTrack', ...address, ...fieldEdit('language', text.trim() || undefined) }),
    );
  const copy = (text: string): unknown =>
    text.trim() && showIn(text.trim(), session.apply(copyForLanguage(session, track, text.trim())));
  return html`
    ${field('Language', textInput('Language', languageOf(track), setLanguage, 'en'))}
    ${field('Copy for', textInput('Copy the track for another language', '', copy, 'A language, such as fr'))}
  `;
}

function sectionEntry({ session }: Editor, track: BuiltInTrack, section: Section): TemplateResult {
  const { focus, selection, shown } = session;
  const { start, end } = activeRange(section, focus.sequence);
  const select = (): void => session.select({ object: selection.object, track: track.id, section: section.id });
  return html`
    <li>
      <button type="button" class="quiet entry" aria-current=${section.id === selection.section} @click=${select}>
        <span class="grow clip">${sectionLabel(shown, section, focus.resolve) || 'Section'}</span>
        ${formatNumber(frameNumber(start, focus))}–${formatNumber(frameNumber(end, focus))}
      </button>
    </li>
  `;
}

export function renderTrack(editor: Editor, track: BuiltInTrack): TemplateResult {
  const { session } = editor;
  const address = { ...session.focus.address, track: track.id as string };
  const rename = (name: string): boolean =>
    session.apply({ type: 'setTrack', ...address, ...fieldEdit('name', name || undefined) });
  const listed = sectionsOf(track).slice(0, MAX_LISTED);
  return html`
    <section class="stack">
      <div class="bar">
        <h3 class="grow">${TRACK_KINDS[track.kind].label} track</h3>
        ${addButton(editor, track)}
        ${button('Delete the track', () => session.apply(removeTrack(session, track)), { icon: 'remove' })}
      </div>
      ${field('Name', textInput('Name of the track', track.name ?? '', rename, trackName(track, session.object)))}
      ${track.kind === 'subtitle' ? languageFields(editor, track) : ''}
      <ul>${listed.map((section) => sectionEntry(editor, track, section))}</ul>
    </section>
  `;
}
