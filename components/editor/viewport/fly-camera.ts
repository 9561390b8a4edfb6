import type { SceneObject } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { isSameView } from '../../../core/picture/frame-change.js';
import { viewThrough } from '../../../core/picture/view.js';
import { type Orbit, viewOf } from '../../viewport/orbit.js';
import { batch, type Outcome } from '../model/change.js';
import { PoseEditor } from '../model/pose-editor.js';
import type { Session } from '../model/session.js';

const TOLERANCE = 1e-6;

/**
 * Starts a gesture that moves a camera with the view. The result gives the edit for each orbit on the way. A dolly
 * changes an orthographic camera's height, which has no keys.
 */
export function flyCamera(
  session: Session,
  camera: Extract<SceneObject, { kind: 'camera' }>,
  autoKey: boolean,
): (orbit: Orbit) => Outcome {
  const pose = new PoseEditor(session, camera.id);
  const start = viewThrough(camera, session.state);
  return (orbit) => {
    const view = viewOf(orbit);
    const move = pose.edit(pose.valuesFor(view, start), autoKey);
    if (view.orthoHeight === undefined || view.orthoHeight === start.orthoHeight) return move;
    const orthoHeight = Number(view.orthoHeight.toPrecision(4));
    const resize: Command = { type: 'setObject', object: camera.id, set: { orthoHeight } };
    const { translation, rotation } = view;
    if (isSameView(start, { ...start, translation, rotation }, TOLERANCE)) return { command: resize };
    return move instanceof Error ? move : { ...move, command: batch([move.command, resize]) };
  };
}
