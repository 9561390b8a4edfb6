/** Beside the picture: the notes with the field for a new one, what has changed, and faults of framing. */
import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Decision } from '../../core/review/notes.js';
import { STATUS_WORDS } from '../notes/model/decisions.js';
import { renderPending } from '../notes/note-forms.js';
import { type NotesPanel, renderNotes } from '../notes/notes-panel.js';
import { renderOrigin } from '../notes/origin-view.js';
import { button, select } from '../ui/controls.js';
import { timeAgo } from '../ui/words.js';
import { renderComposer } from './composer-view.js';
import { renderFraming } from './framing-view.js';
import { renderChangesBanner } from './header-view.js';
import type { ReviewSession } from './review-session.js';
import { renderShotBanner, renderShots } from './shots-view.js';

const MAX_CHANGES = 100;

function renderComparison(session: ReviewSession): TemplateResult {
  const { current, compared } = session.playback;
  const choices = session.versions.items
    .filter(({ version }) => version !== current.version)
    .reverse()
    .map(({ version }) => [`${version}`, `Compare with v${version}`] as const);
  if (choices.length === 0) return html`<p class="muted">There is no other version to compare with.</p>`;
  const compare = (text: string): void => session.compare(Number(text) || undefined);
  const layoutButton = (layout: ReviewSession['layout'], label: string): TemplateResult =>
    button(label, () => session.set('layout', layout), { pressed: session.layout === layout });
  const chosen = `${compared?.version ?? ''}`;
  return html`
    ${select('Version to compare with', chosen, [['', 'Compare with nothing'], ...choices], compare)}
    ${compared && html`<div class="bar">${layoutButton('side', 'Side by side')}${layoutButton('wipe', 'Wipe')}</div>`}
  `;
}

function renderDifference(session: ReviewSession): unknown {
  const { base, difference, failure } = session.changes;
  if (base === undefined) return '';
  const heading = html`<h3>Since v${base}</h3>`;
  if (failure) return html`${heading}<p class="prose danger">The changes could not be found. ${failure}</p>`;
  if (!difference) return html`${heading}<p class="muted">Comparing…</p>`;
  const rows = difference.changes.slice(0, MAX_CHANGES).map(
    ({ start, message }) => html`
      <li><button type="button" class="quiet entry" @click=${(): void => session.seek(start)}>${message}</button></li>
    `,
  );
  const noChanges = html`<li class="muted">Nothing that plays has changed.</li>`;
  return html`
    ${heading}
    <ul>${rows.length > 0 ? rows : noChanges}</ul>
  `;
}

function renderDecision({ version, shot, status, author, by, createdAt }: Decision): TemplateResult {
  return html`
    <li>
      <b class=${status === 'approved' ? 'good' : 'danger'}>${STATUS_WORDS[status]}</b> v${version}
      ${shot === undefined ? '' : html`<bdi>${shot}</bdi>`}
      <span class="muted prose">· <bdi>${author}</bdi>, ${timeAgo(createdAt)}</span>
      ${renderOrigin(by)}
    </li>
  `;
}

function renderChanges(session: ReviewSession): TemplateResult {
  const { message, savedBy } = session.current.summary;
  const history = session.decisions.all.toReversed().map(renderDecision);
  const isBannerTaken = !session.shots.reel && renderShotBanner(session) !== undefined;
  return html`
    ${isBannerTaken ? renderChangesBanner(session) : ''}
    <div class="changes stack">
      ${renderComparison(session)}
      ${message ? html`<p class="prose"><b>${savedBy}:</b> ${message}</p>` : ''}
      ${renderDifference(session)}
      ${history.length > 0 ? html`<h3>Decisions</h3><ul class="stack">${history}</ul>` : ''}
    </div>
  `;
}

const TAB_LABELS = { notes: 'Notes', shots: 'Shots', changes: 'Changes', framing: 'Framing' };

/** The tab for framing is there only while there are findings. It stands alone if the others would be empty. */
function tabsOf({ notes, versions, framing, shots }: ReviewSession): ReviewSession['tab'][] {
  const tabs: ReviewSession['tab'][] = notes ? ['notes'] : [];
  if (notes || versions.items.length > 1) tabs.push('changes');
  if (tabs.length > 0 && shots.hasShots) tabs.push('shots');
  if (framing.hasFraming) tabs.push('framing');
  return tabs;
}

export function renderSide(session: ReviewSession): TemplateResult {
  const { notes, composer } = session;
  const tabs = tabsOf(session);
  const tab = tabs.includes(session.tab) ? session.tab : tabs[0];
  const counts = {
    notes: notes?.threads.filter(({ resolved }) => !resolved).length,
    shots: session.shots.unapprovedCount,
    changes: session.changes.difference?.changes.length,
    framing: session.framing.findings.length,
  };
  const panel: NotesPanel | undefined = notes && {
    notes,
    numbering: session.current.summary,
    report: session.report,
    ask: (question) => session.ask(question),
    notify: (notice) => session.notify(notice),
    show: (note) => session.showNote(note),
  };
  const tabButton = (name: typeof tab, count = 0): TemplateResult => html`
    <button type="button" role="tab" class="quiet" aria-selected=${name === tab}
      @click=${(): void => session.set('tab', name)}>
      ${TAB_LABELS[name]}${count > 0 ? html`<span class="muted">${count}${name === 'shots' ? ' left' : ''}</span>` : ''}
    </button>
  `;
  // Each tab gets an element of its own, so that it does not open where the other was scrolled to.
  const tabPanel = html`
    <div class="scroll grow" role="tabpanel" tabindex="0" aria-label=${TAB_LABELS[tab]}>
      ${tab === 'notes' && panel ? renderNotes(panel) : ''}
      ${tab === 'shots' ? renderShots(session) : ''}
      ${tab === 'changes' ? renderChanges(session) : ''}
      ${tab === 'framing' ? renderFraming(session) : ''}
    </div>
  `;
  return html`
    <div class="side" part="notes">
      <div class="bar tabs" role="tablist">
        ${tabs.map((name) => tabButton(name, counts[name]))}
      </div>
      ${keyed(tab, tabPanel)}
      ${panel && renderPending(panel)}
      ${composer && renderComposer(session, composer)}
    </div>
  `;
}
