/** The inspector's lines for an object's keyed properties. Each is made from its row in the table of properties. */

import { html, type TemplateResult } from 'lit';
import { aspectOf } from '../../../core/document/defaults.js';
import type { SceneObject } from '../../../core/document/types.js';
import type { ConstraintExplanation } from '../../../core/evaluate/explain-effects.js';
import { toEuler, toEulerNear } from '../../../core/math/euler.js';
import { focalLengthMm, fovOfLens } from '../../../core/math/lens.js';
import type { Vector3 } from '../../../core/math/vector.js';
import { AXES } from '../../../core/tables/channels.js';
import { type PropertyName, propertiesOf, propertyRow } from '../../../core/tables/properties.js';
import type { NumberRow, RotationRow, VectorRow } from '../../../core/tables/property-row.js';
import { button, checkbox } from '../../ui/controls.js';
import { icon } from '../../ui/icons.js';
import { singleClick } from '../../ui/single-click.js';
import { formatNumber } from '../../ui/words.js';
import { keyObject } from '../context/actions.js';
import type { Editor } from '../context/editor.js';
import { activeConstraints, constraintLabel, decidingConstraint, selectSource } from '../model/active-constraints.js';
import type { Outcome } from '../model/change.js';
import { keyedDegrees, keyStatus } from '../model/key-status.js';
import { vectorOf } from '../model/key-writing.js';
import { keyedState } from '../model/keyed-state.js';
import { KeyframeEditor, type Values } from '../model/keyframe-editor.js';
import { switchProperty } from '../model/optional-properties.js';
import type { Session } from '../model/session.js';
import { colorInput } from './color-input.js';
import { limitsOf, type NumberField, numberField, shortNumber } from './number-field.js';
import { applyChoice } from './target-fields.js';
import { renderWhy } from './why.js';

/** One property of one object. */
interface Target {
  readonly editor: Editor;
  readonly id: string;
  readonly name: PropertyName;
}

const LENS_LIMITS_MM = { min: 1, max: 2000 };

/** A rest pose is a quaternion, which many sets of degrees give. The last that was entered is the one to show. */
const typedDegrees = new WeakMap<Session, { readonly id: string; readonly degrees: Vector3 }>();

const withAxis = (vector: Vector3, axis: number, part: number): Vector3 =>
  vectorOf((i) => (i === axis ? part : vector[i]));

/** A number field whose edits are keyed. `valuesFor` gives the object's values for a number in the field. */
function keyedNumber(
  { editor: { session, settings }, id }: Target,
  options: Omit<NumberField, 'begin'>,
  valuesFor: (shown: number) => Values,
): TemplateResult {
  const begin = (): ((shown: number) => Outcome) => {
    const keyframes = new KeyframeEditor(session, id);
    return (shown) => keyframes.edit(valuesFor(shown), settings.autoKey);
  };
  return numberField(session, { ...options, begin });
}

function vectorControls(target: Target, { label, step }: VectorRow, vector: Vector3): TemplateResult[] {
  return AXES.map((letter, axis) => {
    const options = {
      label: `${label} ${letter.toUpperCase()}`,
      value: shortNumber(vector[axis]),
      step,
      class: letter,
    };
    return keyedNumber(target, options, (part) => ({ [target.name]: withAxis(vector, axis, part) }));
  });
}

function shownDegrees(session: Session, id: string): Vector3 {
  const { rotation } = keyedState(session.state.objects[id]);
  const typed = typedDegrees.get(session);
  const near = keyedDegrees(session, id) ?? (typed?.id === id ? typed.degrees : undefined);
  return near ? toEulerNear(rotation, 'ZXY', near) : toEuler(rotation, 'ZXY');
}

function rotationControls(target: Target, { label, step }: RotationRow): TemplateResult[] {
  const { editor, id } = target;
  const shown = shownDegrees(editor.session, id);
  return AXES.map((letter, axis) => {
    const value = Number(shown[axis].toFixed(1));
    return keyedNumber(target, { label: `${label} ${letter.toUpperCase()}`, value, step, class: letter }, (part) => {
      const degrees = withAxis(shown, axis, part);
      typedDegrees.set(editor.session, { id, degrees });
      return { euler: degrees };
    });
  });
}

function lensControl(target: Target, { label, step }: NumberRow, fov: number): TemplateResult {
  const aspect = aspectOf(target.editor.session.shown);
  const value = Number(focalLengthMm(fov, aspect).toFixed(1));
  const options = { label: `${label} in millimetres`, value, step, ...LENS_LIMITS_MM };
  return html`
    ${keyedNumber(target, options, (millimetres) => ({ [target.name]: fovOfLens(millimetres, aspect) }))}
    <span class="muted unit">mm · ${formatNumber(fov, 1)}°</span>
  `;
}

function numberControl(target: Target, { label, step, range, unit }: NumberRow, value: number): TemplateResult {
  return html`
    ${keyedNumber(target, { label, value: shortNumber(value), step, ...limitsOf(range) }, (next) => ({ [target.name]: next }))}
    ${unit ? html`<span class="muted unit">${unit}</span>` : ''}
  `;
}

function controlsOf(target: Target): unknown {
  const { editor, id, name } = target;
  const { session, settings } = editor;
  const row = propertyRow(name);
  const value = keyedState(session.state.objects[id])[name];
  const setValue = (next: string | boolean): boolean =>
    session.apply(new KeyframeEditor(session, id).edit({ [name]: next }, settings.autoKey));
  switch (row.type) {
    case 'vector':
      return vectorControls(target, row, value as Vector3);
    case 'rotation':
      return rotationControls(target, row);
    case 'number':
      if (row.shownAs === 'focalLength') return lensControl(target, row, value as number);
      return numberControl(target, row, value as number);
    case 'color':
      return colorInput(row.label, value as string, setValue);
    case 'boolean':
      return checkbox(row.label, value as boolean, setValue);
  }
}

/** Fields would have no effect on a value that a constraint decides, so a button leads to that section instead. */
function constraintButton({ editor: { session }, id }: Target, source: ConstraintExplanation): TemplateResult {
  const label = constraintLabel(session.shown, source);
  const go = singleClick(() => selectSource(session, id, source));
  return html`
    <button type="button" class="decided" title=${label} @click=${go}>
      ${icon(source.kind, 14)}<span class="clip">${label}</span>
    </button>
  `;
}

/** A property that an object may lack has a switch, and has its controls only while it is on. */
function optionalControls(target: Target, object: SceneObject): unknown {
  const { editor, id, name } = target;
  const { session } = editor;
  const value = session.state.objects[id][name];
  const toggle = (isOn: boolean): void => applyChoice(editor, switchProperty(session, object, name, isOn));
  const box = checkbox(`Use ${propertyRow(name).label.toLowerCase()}`, value !== undefined, toggle);
  if (value === undefined) return box;
  // With `focusOn`, only a key can set the distance.
  const hasTarget = name === 'focusDistance' && 'focusOn' in object && object.focusOn !== undefined;
  const isMeasured = hasTarget && session.focus.id === 0 && !keyStatus(session, id, name);
  return [
    box,
    isMeasured ? html`<span class="muted">${formatNumber(value as number, 2)} m</span>` : controlsOf(target),
  ];
}

function propertyLine(
  target: Target,
  object: SceneObject,
  constraints: readonly ConstraintExplanation[],
): TemplateResult {
  const { editor, id, name } = target;
  const { label, isOptional } = propertyRow(name);
  const decider = decidingConstraint(constraints, name);
  const ownControls = (): unknown => (isOptional ? optionalControls(target, object) : controlsOf(target));
  const isOff = editor.session.state.objects[id][name] === undefined;
  const isExplained = editor.settings.why === name;
  const toggleWhy = singleClick(() => editor.set({ why: isExplained ? undefined : name }));
  const keyClass = `keying ${keyStatus(editor.session, id, name) ?? ''}`;
  return html`
    <div class="property">
      <button
        type="button"
        class="quiet label"
        title="Why this value?"
        aria-label="Why this ${label.toLowerCase()}?"
        aria-expanded=${isExplained}
        @click=${toggleWhy}
      >${label}</button>
      <span class="bar">${decider ? constraintButton(target, decider) : ownControls()}</span>
      ${button(`Key ${label.toLowerCase()}`, () => keyObject(editor, [name]), { icon: 'key', class: keyClass, disabled: isOff })}
    </div>
    ${isExplained ? renderWhy(editor, id, name) : ''}
  `;
}

export function propertyFields(editor: Editor, object: SceneObject): TemplateResult[] {
  const { id, kind } = object;
  const isOrthographic = object.kind === 'camera' && object.orthoHeight !== undefined;
  const constraints = activeConstraints(editor.session, id);
  return propertiesOf(kind)
    .filter((name) => !propertyRow(name).hiddenOn?.includes(kind) && !(isOrthographic && name === 'fov'))
    .map((name) => propertyLine({ editor, id, name }, object, constraints));
}
