/** The outliner: the objects and the sequences, above the timeline's settings. */
import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { SceneObject } from '../../../core/document/types.js';
import { button, inputOf } from '../../ui/controls.js';
import { icon } from '../../ui/icons.js';
import { styled } from '../../ui/styled.js';
import type { Editor } from '../context/editor.js';
import { openAddObjectDialog } from '../dialogs/add.js';
import { addSection, reuseSequence } from '../model/add-section.js';
import { showFocus } from '../model/enter.js';
import { type Focus, findFocus } from '../model/focus.js';
import { nameOf } from '../model/names.js';
import { removeSequence } from '../model/removal.js';
import { renderSettings } from './settings-panel.js';

const MAX_LISTED = 400;
/** With more objects than this, the list has a filter. */
const MAX_UNFILTERED = 15;
const MAX_INDENTS = 8;

interface OutlineEntry {
  readonly object: SceneObject;
  readonly depth: number;
}

/** Each object, after its parent. It does not recurse, since a hierarchy may be very deep. */
function outline(objects: readonly SceneObject[]): OutlineEntry[] {
  const childrenOf = new Map<string | undefined, SceneObject[]>();
  for (const object of objects.toReversed()) {
    const siblings = childrenOf.get(object.parent) ?? [];
    siblings.push(object);
    childrenOf.set(object.parent, siblings);
  }
  const entries: OutlineEntry[] = [];
  const stack = (childrenOf.get(undefined) ?? []).map((object) => ({ object, depth: 0 }));
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    entries.push(entry);
    for (const child of childrenOf.get(entry.object.id) ?? []) stack.push({ object: child, depth: entry.depth + 1 });
  }
  return entries;
}

function objectEntry({ session, viewport, picker }: Editor, { object, depth }: OutlineEntry): TemplateResult {
  // The second click of a double click frames the object, if the first one selected it and did not pick it.
  const choose = ({ detail }: MouseEvent): void => {
    if (detail > 1) {
      if (!picker.request && session.selection.object === object.id) viewport.frame('selected');
    } else if (picker.request) {
      picker.choose({ object: object.id });
    } else {
      session.select({ object: object.id });
    }
  };
  return html`
    <li>
      <button
        type="button"
        class="quiet entry"
        aria-current=${object.id === session.selection.object}
        ${styled({ 'padding-left': 6 + 12 * Math.min(depth, MAX_INDENTS) })}
        @click=${choose}
      >
        ${icon(object.kind, 14)}
        <span class="clip">${nameOf(object)}</span>
      </button>
    </li>
  `;
}

function objectList(editor: Editor): TemplateResult {
  const filter = editor.settings.filter.toLowerCase();
  const found = outline(editor.session.shown.objects).filter(({ object }) =>
    nameOf(object).toLowerCase().includes(filter),
  );
  const unlisted = found.length - MAX_LISTED;
  return html`
    <ul aria-label="Objects">${found.slice(0, MAX_LISTED).map((entry) => objectEntry(editor, entry))}</ul>
    ${unlisted > 0 ? html`<p class="muted">And ${unlisted} more. Filter to find them.</p>` : ''}
  `;
}

function openSequence({ session }: Editor, id: string): void {
  const findUse = (): Focus | undefined => findFocus(session.shown, ({ address }) => address.sequence === id);
  // One that nothing plays is placed first, since it can be seen only through the root.
  if (!findUse()) session.apply(addSection(session, 'subsequence', undefined, { sequence: id }));
  const focus = findUse();
  if (!focus) return;
  session.enter(focus.path);
  showFocus(session);
}

function sequenceEntry(editor: Editor, id: string, name: string): TemplateResult {
  const { session } = editor;
  const isOpen = session.focus.address.sequence === id;
  const open = (): void => openSequence(editor, id);
  const reuse = (): boolean => session.apply(reuseSequence(session, id));
  return html`
    <li class="bar">
      <button type="button" class="quiet entry grow" aria-current=${isOpen} @click=${open}>
        ${icon('subsequence', 14)}
        <span class="clip">${name}</span>
      </button>
      ${button(`Use ${name} again at the playhead`, reuse, { icon: 'copy' })}
      ${button(`Delete ${name}`, () => session.apply(removeSequence(session.document, id)), { icon: 'remove' })}
    </li>
  `;
}

function sequenceList(editor: Editor): unknown {
  const sequences = Object.entries(editor.session.shown.sequences).slice(0, MAX_LISTED);
  if (sequences.length === 0) return '';
  return html`
    <section class="stack">
      <h3>Sequences</h3>
      <ul>${sequences.map(([id, { name }]) => sequenceEntry(editor, id, name || id))}</ul>
    </section>
  `;
}

function filterInput(editor: Editor): TemplateResult {
  const { filter } = editor.settings;
  const onInput = (event: Event): void => editor.set({ filter: inputOf(event).value });
  return html`
    <input type="search" aria-label="Filter objects" placeholder="Filter" .value=${filter} @input=${onInput} />
  `;
}

export function renderScene(editor: Editor): TemplateResult {
  const { session, settings } = editor;
  const { shown, selection, focus } = session;
  return html`
    <section class="stack">
      <div class="bar">
        <h3 class="grow">Objects</h3>
        ${button('Add an object', () => openAddObjectDialog(editor), { icon: 'plus' })}
      </div>
      ${shown.objects.length > MAX_UNFILTERED || settings.filter ? filterInput(editor) : ''}
      ${guard([shown.objects, selection.object, settings.filter], () => objectList(editor))}
    </section>
    ${guard([shown.sequences, focus.id], () => sequenceList(editor))}
    ${guard([shown, focus.id], () => renderSettings(editor))}
  `;
}
