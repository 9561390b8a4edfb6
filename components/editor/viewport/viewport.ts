/** The 3D view: what it looks through, and what it draws. `ViewportInput` takes its pointer. */

import { aspectOf } from '../../../core/document/defaults.js';
import type { SceneObject } from '../../../core/document/types.js';
import type { Target } from '../../../core/evaluate/constraint.js';
import { positionOf } from '../../../core/math/matrix.js';
import { type Box, times, type Vector3 } from '../../../core/math/vector.js';
import type { View } from '../../../core/picture/types.js';
import { viewOfState } from '../../../core/picture/view.js';
import { distance, type Point } from '../../ui/drag.js';
import { Surface } from '../../ui/surface.js';
import { inPerspective, type Navigation, type Orbit, orbitAround, START_ORBIT, viewOf } from '../../viewport/orbit.js';
import { Projector } from '../../viewport/projector.js';
import type { Editor, Settings, ViewportControls } from '../context/editor.js';
import { activeConstraints, decidingConstraint } from '../model/active-constraints.js';
import { isSameTarget, targetLabel } from '../model/targets.js';
import { orbitFraming } from './frame-objects.js';
import { type Handle, handlesFor } from './gizmo.js';
import { drawGizmo } from './gizmo-drawing.js';
import { drawBounds, drawMarker, drawThirds, hasMarker, letterbox, SELECTED_COLOR } from './guides.js';
import { ViewportInput } from './input.js';
import { drawMotion, type MotionPath, traceMotion } from './motion-path.js';
import { SceneLayer } from './scene-layer.js';
import { dotAt, drawDots, drawPickLabel, drawTargetLines, type JointDot, jointDots } from './target-picking.js';

type Camera = Extract<SceneObject, { kind: 'camera' }>;

const MAX_MARKERS = 200;

export class Viewport implements ViewportControls {
  readonly surface = new Surface((context) => this.paint(context));
  readonly input: ViewportInput;
  isThroughCamera = true;
  isFlying = false;
  orbit: Orbit = START_ORBIT;
  private readonly scene: SceneLayer;
  private hasLoaded = false;
  /** Whether `orbit` has been chosen, and so is worth keeping. */
  private hasOwnView = false;
  /** The last motion path, and what it was traced for. */
  private motion: { template: unknown; focusId: number; objectId: string; path: MotionPath } | undefined;

  constructor(private readonly editor: Editor) {
    this.input = new ViewportInput(editor, this);
    this.scene = new SceneLayer(editor, this.surface);
  }

  /** Why there is no picture. It is empty unless something has failed. */
  get errorMessage(): string {
    return this.scene.errorMessage;
  }

  /** The camera that is looked through: the shot's, or one that is being flown. */
  get camera(): Camera | undefined {
    const { object, shown, state } = this.editor.session;
    if (!this.isThroughCamera) return undefined;
    return this.isFlying && object?.kind === 'camera'
      ? object
      : (shown.objects.find(({ id }) => id === state.camera) as Camera | undefined);
  }

  get projector(): Projector {
    const { camera, surface } = this;
    const { width, height } = surface;
    const { shown, state } = this.editor.session;
    // A camera that is flown shows its own view, even while its cut blends in.
    const view = camera && viewOfState(shown, state, this.isFlying ? camera.id : undefined);
    return view
      ? new Projector(view, letterbox(width, height, aspectOf(shown)))
      : new Projector(viewOf(this.orbit), { x: 0, y: 0, width, height });
  }

  /** The selected object, if it can be worked on in this view. */
  get editableObject(): SceneObject | undefined {
    const { session, playback, picker } = this.editor;
    const { object } = session;
    if (session.isReadOnly || playback.isPlaying || picker.request) return undefined;
    return object === this.camera || object?.kind === 'atmosphere' ? undefined : object;
  }

  handles(projector = this.projector): Handle[] {
    const { editableObject, editor } = this;
    return editableObject
      ? handlesFor(editor.session.state.objects[editableObject.id].world, editor.settings, projector)
      : [];
  }

  motionPath(): MotionPath | undefined {
    const { session } = this.editor;
    const { object, focus } = session;
    const { template } = session.player;
    if (!object || object === this.camera || session.isReadOnly) return undefined;
    const { motion } = this;
    if (motion?.template === template && motion.focusId === focus.id && motion.objectId === object.id)
      return motion.path;
    const path = traceMotion(session, object.id);
    this.motion = { template, focusId: focus.id, objectId: object.id, path };
    return path;
  }

  /**
   * The current view as an orbit. Through a camera, its target is at the depth of what a Look at aims it at, or else of
   * whatever is in the middle of the picture.
   * It is orthographic only while such a camera is flown, since the user's own view is always in perspective.
   */
  currentOrbit(): Orbit {
    if (!this.camera) return this.orbit;
    const { projector } = this;
    const { view, backward } = projector;
    const aim = decidingConstraint(activeConstraints(this.editor.session, this.camera.id), 'rotation')?.point;
    const depth = aim
      ? projector.depthOf(aim)
      : this.scene.painter?.pick(view.translation, times(backward, -1))?.distance;
    const orbit = orbitAround(view, depth);
    return this.isFlying ? orbit : inPerspective(orbit);
  }

  eye(): { view: View; target: Vector3 } {
    return { view: this.projector.view, target: this.currentOrbit().target };
  }

  /** Leaves the camera for a view of the user's own. */
  look(orbit: Orbit): void {
    this.orbit = inPerspective(orbit);
    this.isThroughCamera = false;
    this.isFlying = false;
    this.hasOwnView = true;
    this.editor.set({});
  }

  frame(what: 'selected' | 'all'): void {
    const from = this.hasOwnView ? this.currentOrbit() : START_ORBIT;
    this.look(orbitFraming(this.editor.session, what, from, (id) => this.boundsOf(id)));
  }

  navigate(how: Navigation, dx: number, dy: number): void {
    this.input.nudge(how, dx, dy);
  }

  grab(tool: Settings['tool']): void {
    this.input.grab(tool);
  }

  /** The id of the object at a pixel: a marker, or else the nearest surface. */
  pick(point: Point): string | undefined {
    const { shown, state } = this.editor.session;
    const { projector, camera } = this;
    const isNear = ({ id, kind }: SceneObject): boolean => {
      const onScreen = projector.toScreen(positionOf(state.objects[id].world));
      return onScreen !== undefined && distance(onScreen, point) < (kind === 'camera' ? 18 : 9);
    };
    const marker = camera ? undefined : shown.objects.filter(hasMarker).find(isNear);
    const { from, direction } = projector.rayThrough(point);
    const hit = marker?.id ?? this.scene.painter?.pick(from, direction)?.id;
    // The parts of an actor's proxy stand for the actor.
    const parent = hit && state.objects[hit].parent;
    return parent && hit.startsWith(`${parent}.`) ? parent : hit;
  }

  /** What a click on a pixel picks as a target: a joint, or else an object. */
  targetAt(point: Point): Target | undefined {
    const dot = dotAt(this.jointDots(), point);
    if (dot) return dot.target;
    const object = this.pick(point);
    return object === undefined || object === this.editor.picker.request?.excluded ? undefined : { object };
  }

  drawThumbnail(canvas: HTMLCanvasElement, frame: number): boolean {
    return this.scene.paintThumbnail(canvas, frame);
  }

  boundsOf(id: string): Box | undefined {
    return this.scene.painter?.boundsOf(id);
  }

  /** Call it after each render. The viewport holds a scene only while it can be seen. */
  update(): void {
    if (!this.editor.host.isVisible) {
      this.dispose();
      return;
    }
    this.surface.invalidate();
    this.scene.load();
  }

  dispose(): void {
    this.scene.dispose();
  }

  private paint(context: CanvasRenderingContext2D): void {
    const { session, host } = this.editor;
    if (!host.isVisible) return;
    const { projector, camera } = this;
    this.scene.paint(context, projector, camera !== undefined && !this.isFlying);
    context.save();
    this.drawGuides(context, projector);
    context.restore();
    if (this.hasLoaded || !this.scene.isComplete) return;
    this.hasLoaded = true;
    if (!camera && !this.hasOwnView && session.shown.objects.length > 0) this.frame('all');
    host.emit('load');
  }

  private drawGuides(context: CanvasRenderingContext2D, projector: Projector): void {
    const { session, settings, playback } = this.editor;
    const { shown, object } = session;
    const { camera, editableObject, input } = this;
    if (camera && settings.showsThirds) drawThirds(context, projector.picture);

    const showsAllMarkers = !camera && !session.isReadOnly;
    const marked = showsAllMarkers ? shown.objects : shown.objects.filter((other) => other === editableObject);
    for (const other of marked.filter(hasMarker).slice(0, MAX_MARKERS))
      drawMarker(context, other, session, projector, other === object);

    const box = editableObject && this.boundsOf(editableObject.id);
    if (box) drawBounds(context, box, projector);
    const motion = playback.isPlaying && camera ? undefined : this.motionPath();
    if (motion) drawMotion(context, motion, projector, SELECTED_COLOR);
    if (editableObject) drawTargetLines(context, session, editableObject.id, projector);
    if (!input.isGrabbing) drawGizmo(context, this.handles(projector), input.highlighted);
    if (this.editor.picker.request) this.drawPicking(context);
  }

  private jointDots(): JointDot[] {
    const { session, picker } = this.editor;
    const dots = jointDots(session, this.projector, picker.request?.excluded);
    return dots.filter(({ target }) => !isSameTarget(target, picker.request?.holder));
  }

  private drawPicking(context: CanvasRenderingContext2D): void {
    const { pointer } = this.input;
    const dots = this.jointDots();
    const hovered = pointer && dotAt(dots, pointer);
    drawDots(context, dots, hovered);
    const target = pointer && (hovered?.target ?? this.targetAt(pointer));
    if (target) drawPickLabel(context, targetLabel(this.editor.session.shown, target), pointer, this.surface.width);
  }
}
