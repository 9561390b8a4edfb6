/** The objects and joints that constraints, attachments and cuts can name. */

import type { TimelineDocument } from '../../../core/document/types.js';
import type { Target } from '../../../core/evaluate/constraint.js';
import type { Matrix } from '../../../core/math/matrix.js';
import type { Vector3 } from '../../../core/math/vector.js';
import { localIdOf } from './focus.js';
import type { Session } from './session.js';

/** An object, or a joint of its model. It has the object's own id, whatever the bindings of an open shot. */
export interface PickedTarget extends Target {
  /** How far above its origin the object is best aimed at, in metres. */
  readonly aimHeight?: number;
}

/** The offset with which a Look at or a Focus starts. */
export function aimOffset({ aimHeight }: PickedTarget): Vector3 | undefined {
  return aimHeight ? [0, Number(aimHeight.toFixed(2)), 0] : undefined;
}

/** The names of an object's joints. There are none unless it is a whole model that has loaded. */
export function jointNames(session: Session, id: string): readonly string[] {
  const object = session.shown.objects.find((candidate) => candidate.id === id);
  return (object?.kind === 'model' && object.node === undefined && session.jointNames.get(object.asset)) || [];
}

export function worldOfTarget({ player, state }: Session, { object, joint }: Target): Matrix {
  return joint === undefined ? state.objects[object].world : player.jointWorld(object, joint);
}

/** A target as a section of the focused sequence must name it. */
export function localTarget({ shown, focus }: Session, { object, joint }: Target): Target | Error {
  const id = localIdOf(shown, focus, object);
  return id instanceof Error ? id : { object: id, ...(joint !== undefined && { joint }) };
}

/** Such as "Hero" or "Hero › Hand". */
export function targetLabel({ objects }: TimelineDocument, { object, joint }: Target): string {
  const name = objects.find(({ id }) => id === object)?.name || object;
  return joint === undefined ? name : `${name} › ${joint}`;
}

export function isSameTarget(a: Target, b: Target | undefined): boolean {
  return a.object === b?.object && a.joint === b.joint;
}
