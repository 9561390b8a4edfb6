/** The inspector's lines for those settings of a camera or a light that cannot be keyed. */

import { html, type TemplateResult } from 'lit';
import { DEFAULT_FAR, DEFAULT_NEAR } from '../../../core/document/defaults.js';
import type { SceneObject } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { RADIANS_PER_DEGREE } from '../../../core/math/quaternion.js';
import { length } from '../../../core/math/vector.js';
import { conesOf, idleFalloffFields, type Light } from '../../../core/picture/lighting.js';
import { viewThrough } from '../../../core/picture/view.js';
import { type Choice, checkbox, field, select } from '../../ui/controls.js';
import { fieldEdit } from '../model/change.js';
import type { Session } from '../model/session.js';
import { numberField } from './number-field.js';
import { NO_OBJECT } from './object-choices.js';
import { targetChoices } from './target-fields.js';

type Camera = Extract<SceneObject, { kind: 'camera' }>;

const PROJECTIONS: readonly Choice[] = [
  ['perspective', 'Perspective'],
  ['orthographic', 'Orthographic'],
];
const LIGHT_TYPES: readonly Choice[] = [
  ['sun', 'Sun'],
  ['point', 'Point'],
  ['spot', 'Spot'],
];
/** The range that a light gets when it is first given one, in metres. */
const FIRST_RANGE = 10;

const unit = (symbol: string): TemplateResult => html`<span class="muted unit">${symbol}</span>`;

function setField({ id }: SceneObject, name: string, value: unknown): Command {
  return { type: 'setObject', object: id, ...fieldEdit(name, value) };
}

function metresField(
  session: Session,
  object: SceneObject,
  label: string,
  name: string,
  value: number,
): TemplateResult {
  const begin =
    () =>
    (metres: number): Command =>
      setField(object, name, metres);
  return numberField(session, { label, value, step: value / 50, min: 0.0001, begin });
}

/** The height that keeps what is as far away as the world's origin at its size in the picture. */
function firstOrthoHeight({ state }: Session, camera: Camera): number {
  const { translation, fov } = viewThrough(camera, state);
  const metres = 2 * Math.max(1, length(translation)) * Math.tan((fov * RADIANS_PER_DEGREE) / 2);
  return Number(metres.toPrecision(2));
}

export function cameraFields(session: Session, camera: Camera): TemplateResult {
  const { near = DEFAULT_NEAR, far = DEFAULT_FAR, orthoHeight } = camera;
  const setProjection = (projection: string): boolean => {
    const height = projection === 'orthographic' ? firstOrthoHeight(session, camera) : undefined;
    return session.apply(setField(camera, 'orthoHeight', height));
  };
  const targets = targetChoices(session.shown.objects, camera.id, camera.focusOn);
  const setFocusOn = (id: string): boolean => session.apply(setField(camera, 'focusOn', id || undefined));
  const projection = orthoHeight === undefined ? 'perspective' : 'orthographic';
  const height = orthoHeight && metresField(session, camera, 'Height of the picture', 'orthoHeight', orthoHeight);
  const nearPlane = metresField(session, camera, 'Near plane', 'near', near);
  const farPlane = metresField(session, camera, 'Far plane', 'far', far);
  return html`
    ${field('Focus on', select('Focus on', camera.focusOn ?? '', [NO_OBJECT, ...targets], setFocusOn))}
    ${field('Projection', select('Projection', projection, PROJECTIONS, setProjection))}
    ${height ? field('Height', height, unit('m')) : ''}
    ${field('Clipping', nearPlane, farPlane)}
  `;
}

function rangeField(session: Session, light: Light): TemplateResult {
  const { range } = light;
  const toggle = (isOn: boolean): boolean => session.apply(setField(light, 'range', isOn ? FIRST_RANGE : undefined));
  const metres = range === undefined ? [] : [metresField(session, light, 'Range in metres', 'range', range), unit('m')];
  return field('Range', checkbox('Limit the range', range !== undefined, toggle), ...metres);
}

function coneFields(session: Session, light: Light): TemplateResult {
  const { cone, innerCone } = conesOf(light);
  const degreesField = (label: string, name: string, value: number, min: number, max: number): TemplateResult => {
    const begin =
      () =>
      (degrees: number): Command =>
        setField(light, name, degrees);
    const options = { label: `${label} in degrees`, value: Number(value.toFixed(1)), step: 0.5, min, max, begin };
    return field(label, numberField(session, options), unit('°'));
  };
  return html`
    ${degreesField('Cone', 'cone', cone, 0.1, 180)}
    ${degreesField('Inner cone', 'innerCone', innerCone, 0, cone)}
  `;
}

export function lightFields(session: Session, light: Light): TemplateResult {
  const { type = 'sun' } = light;
  const setType = (next: string): boolean => {
    const unset = idleFalloffFields({ ...light, type: next as Light['type'] });
    return session.apply({ type: 'setObject', object: light.id, set: { type: next }, unset });
  };
  return html`
    ${field('Type', select('Type of light', type, LIGHT_TYPES, setType))}
    ${type === 'sun' ? '' : rangeField(session, light)}
    ${type === 'spot' ? coneFields(session, light) : ''}
  `;
}
