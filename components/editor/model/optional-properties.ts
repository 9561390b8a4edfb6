/** Switches on and off the properties that an object may lack, such as an f-stop or fog. */
import type { SceneObject } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { type PropertyName, propertyRow } from '../../../core/tables/properties.js';
import type { Outcome } from './change.js';
import { KeyframeEditor } from './keyframe-editor.js';
import { nameOf } from './names.js';
import type { Session } from './session.js';

/** The table's defaults for these have almost no effect, so they start from values that show. */
export const FIRST_VALUES: Partial<Record<PropertyName, number>> = { fStop: 2.8, fogDistance: 100 };

export function switchProperty(session: Session, object: SceneObject, name: PropertyName, isOn: boolean): Outcome {
  const { id } = object;
  const row = propertyRow(name);
  if (isOn) {
    const shown = name === 'fogColor' ? session.state.objects[id].horizonColor : undefined;
    return { command: { type: 'setObject', object: id, set: { [name]: shown ?? FIRST_VALUES[name] ?? row.default } } };
  }
  const command: Command = { type: 'setObject', object: id, unset: [name] };
  if (new KeyframeEditor(session, id).playerAfter(command).objectState(id)[name] === undefined) return { command };
  return new Error(
    `Keys or a target give ${nameOf(object)} its ${row.label.toLowerCase()}. Remove those to switch it off.`,
  );
}
