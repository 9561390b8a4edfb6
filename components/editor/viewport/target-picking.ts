/** Shows joints as dots while a target is being picked, and finds the one under the pointer. */
import type { Target } from '../../../core/evaluate/constraint.js';
import { positionOf } from '../../../core/math/matrix.js';
import { distance, type Point } from '../../ui/drag.js';
import type { Projector } from '../../viewport/projector.js';
import { activeConstraints } from '../model/active-constraints.js';
import type { Session } from '../model/session.js';
import { jointNames, worldOfTarget } from '../model/targets.js';
import { SELECTED_COLOR, strokeOutlined } from './guides.js';

export interface JointDot {
  readonly target: Target;
  readonly point: Point;
}

/** A model with more named nodes than this is a level. Its nodes are chosen from the inspector's list. */
const MAX_JOINTS = 300;
/** Only the nearest models have dots, so that a crowd stays quick and legible. */
const MAX_MODELS = 8;
const DOT_COLOR = '#5ce1e6';
const PICK_PIXELS = 7;
const LABEL = { height: 20, padding: 6, gap: 12 };

export function jointDots(session: Session, projector: Projector, excluded: string | undefined): JointDot[] {
  const { shown, state } = session;
  const isOnScreen = (id: string): boolean => projector.depthOf(positionOf(state.objects[id].world)) > -2;
  const depthOf = (id: string): number => Math.abs(projector.depthOf(positionOf(state.objects[id].world)));
  const models = shown.objects
    .filter((object) => object.kind === 'model' && object.node === undefined && object.id !== excluded)
    .map(({ id }) => id)
    .filter((id) => state.objects[id].shown && isOnScreen(id))
    .sort((a, b) => depthOf(a) - depthOf(b));
  return models.slice(0, MAX_MODELS).flatMap((object) => {
    const names = jointNames(session, object);
    return (names.length > MAX_JOINTS ? [] : names).flatMap((joint) => {
      const target = { object, joint };
      const point = projector.toScreen(positionOf(worldOfTarget(session, target)));
      return point ? [{ target, point }] : [];
    });
  });
}

export function dotAt(dots: readonly JointDot[], point: Point): JointDot | undefined {
  const near = dots.filter((dot) => distance(dot.point, point) <= PICK_PIXELS);
  return near.sort((a, b) => distance(a.point, point) - distance(b.point, point))[0];
}

export function drawDots(context: CanvasRenderingContext2D, dots: readonly JointDot[], hovered?: JointDot): void {
  for (const dot of [...dots, ...(hovered ? [hovered] : [])]) {
    context.beginPath();
    context.arc(...dot.point, dot === hovered ? 5 : 3, 0, 2 * Math.PI);
    context.strokeStyle = 'rgb(0 0 0 / 70%)';
    context.lineWidth = 2;
    context.stroke();
    context.fillStyle = dot === hovered ? SELECTED_COLOR : DOT_COLOR;
    context.fill();
  }
}

/** Names what a click would pick, beside the pointer and within the viewport's width. */
export function drawPickLabel(context: CanvasRenderingContext2D, text: string, [x, y]: Point, width: number): void {
  const { height, padding, gap } = LABEL;
  context.font = '12px system-ui, sans-serif';
  context.textBaseline = 'middle';
  const boxWidth = context.measureText(text).width + 2 * padding;
  const left = Math.max(0, Math.min(x + gap, width - boxWidth));
  const top = Math.max(0, y - gap - height);
  context.beginPath();
  context.roundRect(left, top, boxWidth, height, 4);
  context.fillStyle = 'rgb(0 0 0 / 80%)';
  context.fill();
  context.fillStyle = '#ffffff';
  context.fillText(text, left + padding, top + height / 2);
}

/** Draws a dashed line from an object to each target that it follows, and to each point that it aims or focuses at. */
export function drawTargetLines(
  context: CanvasRenderingContext2D,
  session: Session,
  id: string,
  projector: Projector,
): void {
  const from = positionOf(session.state.objects[id].world);
  context.save();
  context.setLineDash([4, 4]);
  context.beginPath();
  for (const { kind, target, joint, point, share } of activeConstraints(session, id)) {
    if (target === undefined || share === 0) continue;
    const to = kind === 'follow' ? positionOf(worldOfTarget(session, { object: target, joint })) : point;
    projector.trace(context, [from, to]);
  }
  strokeOutlined(context, SELECTED_COLOR, 1, 2);
  context.restore();
}
