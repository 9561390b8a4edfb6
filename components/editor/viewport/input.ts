import { distance, drag, isPageSwipe, type Point, pointIn } from '../../ui/drag.js';
import { type Navigation, navigated, type Orbit, wheelPixels } from '../../viewport/orbit.js';
import type { Editor, Settings } from '../context/editor.js';
import { editDrag, endGesture } from '../context/gesture.js';
import { startGrab } from '../context/grab.js';
import { navigationOf } from '../context/keymaps.js';
import type { Outcome } from '../model/change.js';
import { flyCamera } from './fly-camera.js';
import { handleAt } from './gizmo.js';
import { type Constraint, Manipulation } from './manipulation.js';
import type { PathKey } from './motion-path.js';
import { pressTarget } from './press-target.js';
import type { Viewport } from './viewport.js';

const WHEEL_GESTURE_MS = 350;

/** Takes a changed view. It moves the user's own eye, or returns the edit of the camera that is being flown. */
type ViewHandler = (orbit: Orbit) => Outcome | undefined;

/** The viewport's pointer and wheel. */
export class ViewportInput {
  /** The handle that is hovered or held. */
  highlighted: Constraint | undefined;
  isGrabbing = false;
  /** How far the current gesture has gone, for a person to read. */
  readout = '';
  /** Where the pointer last was. */
  pointer: Point | undefined;
  /** Whether the press is the second of a double click, whose first may have been on a dialog that has since closed. */
  private isSecondPress = false;
  private readonly touches = new Map<number, Point>();
  private stopNavigating: (() => void) | undefined;
  /** Turns of the wheel that follow closely are one gesture. */
  private wheelGesture: { orbit: Orbit; applyView: ViewHandler; timer: number } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly viewport: Viewport,
  ) {
    const { canvas } = viewport.surface;
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('mousedown', ({ detail }) => {
      this.isSecondPress = detail > 1;
    });
    canvas.addEventListener('pointermove', (event) => this.hover(event));
    for (const type of ['pointerup', 'pointercancel'] as const)
      canvas.addEventListener(type, ({ pointerId }) => this.touches.delete(pointerId));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
  }

  /** Moves the view as a drag of so many pixels would. While a camera is flown, a quick series is one undo step. */
  nudge(how: Navigation, dx: number, dy: number): void {
    const { session } = this.editor;
    const wheelGesture = this.wheelGesture ?? {
      orbit: this.viewport.currentOrbit(),
      applyView: this.viewHandler(),
      timer: 0,
    };
    const finish = (close: () => void): void => {
      clearTimeout(wheelGesture.timer);
      this.wheelGesture = undefined;
      session.cancelGesture = undefined;
      close();
    };
    wheelGesture.orbit = navigated(wheelGesture.orbit, how, dx, dy, this.viewport.projector.picture.height);
    const change = wheelGesture.applyView(wheelGesture.orbit);
    const refusal = change && session.preview(change);
    if (!this.viewport.isFlying) return;
    clearTimeout(wheelGesture.timer);
    wheelGesture.timer = window.setTimeout(() => finish(() => endGesture(session, refusal)), WHEEL_GESTURE_MS);
    this.wheelGesture = wheelGesture;
    session.cancelGesture = (): void => finish(() => session.discard());
  }

  grab(tool: Settings['tool']): void {
    const { editor, viewport } = this;
    const { canvas, width, height } = viewport.surface;
    const { object } = editor.session;
    if (!object) return;
    const from = this.pointer ?? [0.7 * width, 0.5 * height];
    const manipulation = new Manipulation(
      editor.session,
      object.id,
      { tool, space: editor.settings.space },
      viewport.projector,
      from,
    );
    this.isGrabbing = true;
    this.readout = 'Move the pointer, or type X, Y, Z and a number';
    startGrab(editor, canvas, from, {
      change: ({ point, axis, typed, isSnapping }) =>
        this.manipulate(manipulation, point, axis === undefined ? [] : [axis], isSnapping, typed),
      finish: (): void => {
        this.isGrabbing = false;
        this.readout = '';
      },
    });
  }

  private manipulate(
    manipulation: Manipulation,
    point: Point,
    constraint: Constraint,
    togglesSnap: boolean,
    typed?: number,
    autoKey = this.editor.settings.autoKey,
  ): Outcome {
    const { snapsGizmo } = this.editor.settings;
    const values = manipulation.valuesAt(point, constraint, snapsGizmo !== togglesSnap, typed);
    this.readout = manipulation.readout;
    return manipulation.pose.edit(values, autoKey);
  }

  private viewHandler(): ViewHandler {
    const { viewport, editor } = this;
    const { session, settings } = editor;
    const { camera } = viewport;
    if (!camera || !viewport.isFlying)
      return (orbit): undefined => {
        viewport.look(orbit);
      };
    return flyCamera(session, camera, settings.autoKey);
  }

  private press(event: PointerEvent): void {
    const { editor, viewport } = this;
    const { session } = editor;
    const point = pointIn(viewport.surface.canvas, event);
    if (this.isGrabbing || isPageSwipe(event)) return;
    this.isSecondPress = false;
    if (this.wheelGesture) session.commit();
    if (event.pointerType === 'touch') this.touches.set(event.pointerId, point);
    if (this.touches.size > 1) {
      this.stopNavigating?.();
      return;
    }
    const { editableObject, projector } = viewport;
    const isPlain = event.button === 0 && !event.altKey;
    const keys = viewport.motionPath()?.keys ?? [];
    const scene = { handles: viewport.handles(), keys, projector, tool: editor.settings.tool };
    const { handle, key } = isPlain && editableObject ? pressTarget(point, scene) : {};
    const how = navigationOf(editor.host.element.keymap, event);
    const pick = (): void => {
      if (isPlain && !this.isSecondPress) this.click(point);
    };
    if (editableObject && (handle || key))
      this.dragObject(event, point, editableObject.id, handle?.constraint ?? [], key);
    else if (how) this.dragView(event, how, pick);
  }

  /** While a target is asked for, a click picks that. Otherwise it selects. */
  private click(point: Point): void {
    const { viewport } = this;
    const { session, picker } = this.editor;
    if (!picker.request) {
      session.select({ object: viewport.pick(point) });
      return;
    }
    const target = viewport.targetAt(point);
    if (target) picker.choose(target);
  }

  /** A key on the path is dragged by going to its frame, and moving the object there. */
  private dragObject(
    event: PointerEvent,
    from: Point,
    id: string,
    constraint: Constraint,
    key: PathKey | undefined,
  ): void {
    const { session, settings } = this.editor;
    const { projector } = this.viewport;
    if (key) {
      session.seekLocal(key.frame);
      session.select({ object: id, track: key.keys[0].track, keys: key.keys });
    }
    const manipulation = new Manipulation(
      session,
      id,
      key ? { tool: 'move', space: 'world' } : settings,
      projector,
      from,
    );
    editDrag(session, event, {
      change: (dx, dy, { ctrlKey, metaKey }): Outcome => {
        const to: Point = [from[0] + dx, from[1] + dy];
        const autoKey = settings.autoKey || key !== undefined;
        return this.manipulate(manipulation, to, constraint, ctrlKey || metaKey, undefined, autoKey);
      },
      finish: (): void => {
        this.readout = '';
        this.highlighted = undefined;
      },
    });
  }

  private dragView(event: PointerEvent, how: Navigation, click: () => unknown): void {
    const { viewport } = this;
    const start = viewport.currentOrbit();
    const applyView = this.viewHandler();
    const { height } = viewport.projector.picture;
    const move = (dx: number, dy: number): Outcome | undefined => applyView(navigated(start, how, dx, dy, height));
    if (viewport.isFlying) editDrag(this.editor.session, event, { change: move, click });
    else this.stopNavigating = drag(event, { move, end: (hasMoved) => hasMoved || click() });
  }

  /** Two fingers pan by moving together, and dolly by pinching. */
  private moveTouch(pointerId: number, point: Point): void {
    const before = this.touches.get(pointerId);
    if (!before) return;
    this.touches.set(pointerId, point);
    const other = [...this.touches].find(([id]) => id !== pointerId)?.[1];
    if (!other) return;
    const spread = Math.max(1, distance(point, other)) / Math.max(1, distance(before, other));
    this.nudge('pan', (point[0] - before[0]) / 2, (point[1] - before[1]) / 2);
    this.nudge('dolly', 200 * Math.log(spread), 0);
  }

  private hover(event: PointerEvent): void {
    const { viewport } = this;
    const point = pointIn(viewport.surface.canvas, event);
    this.moveTouch(event.pointerId, point);
    this.pointer = point;
    const highlighted = event.buttons === 0 ? handleAt(viewport.handles(), point)?.constraint : this.highlighted;
    if (highlighted?.join() !== this.highlighted?.join() || this.editor.picker.request) viewport.surface.invalidate();
    this.highlighted = highlighted;
  }

  private wheel(event: WheelEvent): void {
    if (!this.editor.host.element.matches(':focus-within')) return;
    event.preventDefault();
    if (this.editor.session.cancelGesture && !this.wheelGesture) return;
    const dx = wheelPixels(event, event.deltaX);
    const dy = wheelPixels(event, event.deltaY);
    if (event.shiftKey) this.nudge('pan', -dx, -dy);
    else this.nudge('dolly', 0, -dy / 4);
  }
}
