/** The inspector, for an object. */

import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { ModelObject, SceneObject } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { ATMOSPHERE_PRESETS } from '../../../core/tables/atmosphere-presets.js';
import { button, type Choice, checkbox, field, select, textInput } from '../../ui/controls.js';
import { icon } from '../../ui/icons.js';
import { singleClick } from '../../ui/single-click.js';
import type { Editor } from '../context/editor.js';
import { selectSource } from '../model/active-constraints.js';
import { ATMOSPHERE_PRESET_NAMES, applyAtmosphere } from '../model/atmosphere.js';
import { attachmentOf } from '../model/attachment.js';
import { fieldEdit } from '../model/change.js';
import { nameOf } from '../model/names.js';
import { isShape } from '../model/object-edits.js';
import { removeObject } from '../model/removal.js';
import { reparent } from '../model/reparent.js';
import type { Session } from '../model/session.js';
import { targetLabel } from '../model/targets.js';
import { cameraFields, lightFields } from './camera-light-fields.js';
import { libraryFields } from './library-fields.js';
import { choiceOf, MAX_OBJECT_CHOICES, NO_OBJECT } from './object-choices.js';
import { propertyFields } from './property-fields.js';

const MODEL_UNITS: readonly Choice[] = [
  ['m', 'Metres'],
  ['cm', 'Centimetres'],
];

function setField({ id }: SceneObject, name: string, value: unknown): Command {
  return { type: 'setObject', object: id, ...fieldEdit(name, value) };
}

function parentSelect(editor: Editor, { id, parent = '' }: SceneObject): TemplateResult {
  const { session } = editor;
  const others = session.shown.objects.filter(
    (other, i) => other.id !== id && (i < MAX_OBJECT_CHOICES || other.id === parent),
  );
  const setParent = (parentId: string): void => {
    const object = session.shown.objects.find((candidate) => candidate.id === id);
    session.apply(object && reparent(session, object, parentId || undefined));
    // The list shows the choice even if it was refused, until it is drawn again.
    editor.set({});
  };
  return select('Parent', parent, [NO_OBJECT, ...others.map(choiceOf)], setParent);
}

/** While an Attach section holds the object, a button that leads to that section takes the place of the list. */
function attachmentButton(session: Session, { id }: SceneObject): TemplateResult | undefined {
  const attachment =
    session.state.objects[id].parent === (session.object?.parent ?? null) ? undefined : attachmentOf(session, id);
  if (!attachment) return undefined;
  const label = `Attached to ${targetLabel(session.shown, attachment.target)}`;
  const go = singleClick(() => selectSource(session, id, attachment.source));
  return html`
    <button type="button" class="decided" title=${label} @click=${go}>
      ${icon('attach', 14)}<span class="clip">${label}</span>
    </button>
  `;
}

function flagField(session: Session, object: SceneObject, label: string, name: string): TemplateResult {
  const isSet = Boolean((object as Record<string, unknown>)[name]);
  const toggle = (isOn: boolean): boolean => session.apply(setField(object, name, isOn || undefined));
  return field(label, checkbox(label, isSet, toggle));
}

function hiddenNodesField(session: Session, model: ModelObject): TemplateResult {
  const setNames = (text: string): void => {
    const names = text
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean);
    session.apply(setField(model, 'hiddenNodes', names.length > 0 ? names : undefined));
  };
  const text = model.hiddenNodes?.join(', ') ?? '';
  return field('Hide nodes', textInput('Names of the nodes to hide', text, setNames, 'Roof, Proxy_*'));
}

function nodeField({ node, nodeName }: ModelObject): unknown {
  const name = nodeName ?? node;
  return name === undefined ? '' : field('Node', html`<span class="clip">${name}</span>`);
}

/** The settings of the object's kind that cannot be keyed. */
function kindFields(session: Session, object: SceneObject): unknown {
  if (object.kind === 'camera') return cameraFields(session, object);
  if (object.kind === 'light') return lightFields(session, object);
  if (object.kind === 'model') {
    const setUnits = (units: string): boolean => session.apply(setField(object, 'assetUnits', units));
    const units = select('Units of the model', object.assetUnits ?? 'm', MODEL_UNITS, setUnits);
    return [nodeField(object), field('Built in', units), hiddenNodesField(session, object)];
  }
  return isShape(object.kind) ? flagField(session, object, 'Unlit', 'unlit') : '';
}

function atmospherePresets({ session, settings }: Editor, { id }: SceneObject): TemplateResult {
  const buttons = ATMOSPHERE_PRESET_NAMES.map((name) =>
    button(ATMOSPHERE_PRESETS[name].label, () => session.apply(applyAtmosphere(session, name, settings.autoKey, id))),
  );
  return html`<div class="bar presets" role="group" aria-label="Presets">${buttons}</div>`;
}

export function renderObject(editor: Editor, object: SceneObject): TemplateResult {
  const { session, settings } = editor;
  const rename = (text: string): void => {
    const name = text === '' || text === object.id ? undefined : text;
    session.apply(setField(object, 'name', name));
  };
  const remove = (): boolean => session.apply(removeObject(session.document, object));
  const parents = guard([session.shown.objects, object.id, settings], () => parentSelect(editor, object));
  const placedFields = [
    field('Parent', attachmentButton(session, object) ?? parents),
    kindFields(session, object),
    flagField(session, object, 'Show path', 'showPath'),
  ];
  return html`
    <section class="stack">
      <div class="bar title">
        ${icon(object.kind)}
        ${textInput('Name', nameOf(object), rename)}
        ${button('Delete the object', remove, { icon: 'remove' })}
      </div>
      ${object.kind === 'model' ? libraryFields(editor, object) : ''}
      ${propertyFields(editor, object)}
      ${object.kind === 'atmosphere' ? atmospherePresets(editor, object) : placedFields}
      ${object.spawnable ? flagField(session, object, 'Spawned', 'spawnable') : ''}
    </section>
  `;
}
