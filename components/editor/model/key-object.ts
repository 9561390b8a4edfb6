/** Sets a key on the selected object, as the Key button does. */
import type { SceneObject } from '../../../core/document/types.js';
import { type PropertyName, SPECIFIC_PROPERTIES } from '../../../core/tables/properties.js';
import { batch, type Outcome } from './change.js';
import { KeyframeEditor } from './keyframe-editor.js';
import type { Session } from './session.js';

/** What a key sets by default: the transform and an animated lens, or everything that an atmosphere has. */
function usualProperties({ kind }: SceneObject, keyframes: KeyframeEditor): PropertyName[] {
  if (kind === 'atmosphere') return SPECIFIC_PROPERTIES.filter((name) => keyframes.before[name] !== undefined);
  if (kind !== 'camera') return ['translation', 'rotation', 'scale'];
  return keyframes.isAnimated('fov') ? ['translation', 'rotation', 'fov'] : ['translation', 'rotation'];
}

/** Keys the selected object as it shows, with any unkeyed pose. By default it keys the whole transform. */
export function keySelectedObject(session: Session, properties?: readonly PropertyName[]): Outcome {
  const { object, unkeyedCommands } = session;
  if (!object) return new Error('Select an object to key.');
  const keyframes = new KeyframeEditor(session, object.id);
  const usual = usualProperties(object, keyframes);
  const values = Object.fromEntries((properties ?? usual).map((property) => [property, keyframes.before[property]]));
  const change = keyframes.key(values, true);
  return change instanceof Error ? change : { ...change, command: batch([...unkeyedCommands, change.command]) };
}
