/** The panel beside the viewport, and its tabs. */

import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { frameNumber } from '../../../core/math/frame-number.js';
import { button } from '../../ui/controls.js';
import { icon } from '../../ui/icons.js';
import type { Editor, Settings } from '../context/editor.js';
import { findingsOf } from '../context/findings.js';
import { waiveDialog } from '../dialogs/waive.js';
import type { ShownFinding } from '../model/checks.js';
import { countOf, sectionIn, trackIn } from '../model/selection.js';
import { removeWaiver } from '../model/waivers.js';
import { renderKeys } from './keys-panel.js';
import { renderNotesTab } from './notes-tab.js';
import { renderObject } from './object-panel.js';
import { renderScene } from './scene-panel.js';
import { renderSection } from './section-panel.js';
import { renderTrack } from './track-panel.js';

interface Tab {
  readonly name: Settings['tab'];
  readonly label: string;
  /** It shows beside the label, unless it is 0. */
  readonly count?: number;
  render(editor: Editor): unknown;
}

const MAX_FINDINGS = 200;

/** The narrowest selection comes first. */
function renderInspector(editor: Editor): unknown {
  const { focus, selection, object } = editor.session;
  const track = trackIn(focus.sequence, selection.track);
  const section = sectionIn(focus.sequence, selection);
  if (!object && !track && countOf(selection.keys) === 0)
    return html`<p class="empty">Click an object, a key or a section to see it here.</p>`;
  const isAboutObject = !track || 'object' in track || (track.kind === 'cameraCut' && section);
  const panels = html`
    ${selection.keys?.length ? renderKeys(editor, selection.keys) : ''}
    ${track && section ? renderSection(editor, track, section) : ''}
    ${object && isAboutObject ? renderObject(editor, object) : ''}
    ${track ? renderTrack(editor, track) : ''}
  `;
  // Fields are made afresh for each selection, so that half-typed text never lands on another thing.
  return keyed(`${selection.object} ${selection.track} ${selection.section}`, panels);
}

function waiverButton(editor: Editor, finding: ShownFinding): unknown {
  const { session } = editor;
  const { rule, waiver } = finding;
  if (session.isReadOnly || rule === 'incomplete') return '';
  if (!waiver) return button('Waive', () => editor.open(() => waiveDialog(editor, finding)), { class: 'quiet' });
  const label = rule === 'unused-waiver' ? 'Remove' : 'Take back';
  return button(label, () => session.apply(removeWaiver(session.document, waiver)), { class: 'quiet' });
}

function findingEntry(editor: Editor, finding: ShownFinding): TemplateResult {
  const { session } = editor;
  const { frame, message, object, savedVersion, severity, waiver } = finding;
  const label = severity === 'error' && !waiver ? html`<strong>Error:</strong> ` : '';
  const reason = waiver ? html` <i class="muted">Reason: ${waiver.reason}</i>` : '';
  const goToFinding = (): void => {
    session.seek(frame);
    if (object !== undefined) session.select({ object });
  };
  return html`
    <li class="bar">
      <button type="button" class="quiet entry grow" @click=${goToFinding}>
        <b>${frameNumber(Math.round(frame), session.shown)}</b>
        <span>${label}${message}${reason}${savedVersion ? html` <i class="muted">As saved in v${savedVersion}.</i>` : ''}</span>
      </button>
      ${waiverButton(editor, finding)}
    </li>
  `;
}

function renderChecks(editor: Editor): TemplateResult {
  const { checks, session } = editor;
  const entries = findingsOf(editor)
    .slice(0, MAX_FINDINGS)
    .map((finding) => findingEntry(editor, finding));
  const waived = checks
    .waived(editor.dirty)
    .slice(0, MAX_FINDINGS)
    .map((finding) => findingEntry(editor, finding));
  const isCurrent = checks.checked === session.document && !checks.wasCutShort;
  const skipsModels =
    !checks.coversModels(editor.dirty) && session.document.objects.some(({ kind }) => kind === 'model');
  const allClear = html`<p class="empty">${icon('check', 22)}No pops, gaps, hidden sections or faults of framing.</p>`;
  return html`
    <section class="stack">
      ${isCurrent ? '' : button('Check the timeline', () => checks.run(session.document))}
      ${isCurrent && entries.length + waived.length === 0 ? allClear : html`<ul>${entries}</ul>`}
      ${waived.length > 0 ? html`<h3>Waived</h3><ul aria-label="Waived">${waived}</ul>` : ''}
      ${skipsModels ? html`<p class="muted">Framing against models has not been checked yet. The server does that for each saved version.</p>` : ''}
    </section>
  `;
}

function tabsOf(editor: Editor, hasOutliner: boolean): Tab[] {
  const { session, notes } = editor;
  const tabs: Tab[] = [];
  if (!session.isReadOnly) {
    tabs.push({ name: 'inspect', label: 'Inspect', render: renderInspector });
    if (!hasOutliner) tabs.push({ name: 'scene', label: 'Scene', render: renderScene });
  }
  tabs.push({ name: 'checks', label: 'Checks', count: findingsOf(editor).length, render: renderChecks });
  if (notes) {
    const count = notes.threads.filter(({ resolved }) => !resolved).length;
    tabs.push({ name: 'notes', label: 'Notes', count, render: (editor) => renderNotesTab(editor, notes) });
  }
  return tabs;
}

function tabButton(editor: Editor, { name, label, count }: Tab, isCurrent: boolean): TemplateResult {
  const open = (): void => editor.set({ tab: name });
  const badge = count ? html`<span class="count">${count}</span>` : '';
  return html`
    <button type="button" role="tab" class="quiet" aria-selected=${isCurrent} @click=${open}>${label}${badge}</button>
  `;
}

/** With `hasOutliner`, the scene has a column of its own, and no tab. */
export function renderSide(editor: Editor, hasOutliner: boolean): TemplateResult {
  const tabs = tabsOf(editor, hasOutliner);
  const current = tabs.find(({ name }) => name === editor.settings.tab) ?? tabs[0];
  return html`
    <div class="side" part="inspector">
      <div class="bar heading" role="tablist">${tabs.map((tab) => tabButton(editor, tab, tab === current))}</div>
      <div class="scroll grow" role="tabpanel" aria-label=${current.label}>${current.render(editor)}</div>
    </div>
  `;
}
