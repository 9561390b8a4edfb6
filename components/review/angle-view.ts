/** The 3D scene of a paused frame, for suggesting an angle. It loads on demand, so watching needs no WebGL. */
import { compile, recompile } from '../../core/compile/compile.js';
import { aspectOf } from '../../core/document/defaults.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { evaluate } from '../../core/evaluate/player.js';
import type { State } from '../../core/evaluate/state.js';
import { focalLengthMm, fovOfLens } from '../../core/math/lens.js';
import { normalize, rotate } from '../../core/math/quaternion.js';
import { overlayOf, subtitleLanguagesOf } from '../../core/picture/overlay.js';
import type { View } from '../../core/picture/types.js';
import { viewOfState } from '../../core/picture/view.js';
import type { Angle } from '../../core/review/notes.js';
import type { TimelineSource } from '../client/api.js';
import { AssetStore } from '../client/asset-store.js';
import { fetchVersion } from '../client/stored-version.js';
import { distance, type Point, pointIn } from '../ui/drag.js';
import type { ElementHost } from '../ui/mode-view.js';
import { Surface } from '../ui/surface.js';
import type { Navigation } from '../viewport/orbit.js';
import {
  DOLLY_PIXELS,
  inPerspective,
  navigated,
  type Orbit,
  orbitAround,
  START_ORBIT,
  viewOf,
  wheelPixels,
} from '../viewport/orbit.js';
import { type PaintedScene, Painter } from '../viewport/painter.js';

export interface AngleOptions {
  /** The view to open on. Without it, that is the shot's camera. */
  readonly start?: Angle;
  /** Called with each change that the reviewer makes to the view. Without it, they are only looking. */
  readonly onChange?: (angle: Angle) => void;
}

/** Its bit in `PointerEvent.buttons`. */
const MIDDLE_BUTTON = 4;

function startingView(document: TimelineDocument, state: State, start: Angle | undefined): View {
  const freeView = viewOf(START_ORBIT);
  if (start) return { ...freeView, ...start, rotation: normalize(start.rotation) };
  return viewOfState(document, state) ?? freeView;
}

export class AngleView {
  readonly surface = new Surface((context) => this.paint(context));
  /** What one finger or the left button does. Two fingers always pan and dolly. */
  dragMode: Navigation = 'orbit';
  private orbit: Orbit;
  private hasMoved = false;
  /** Whether the reviewer has changed the view in any way, if only its lens. */
  private hasChanged = false;
  private readonly painter: Painter;
  private scene: PaintedScene;
  private readonly pointers = new Map<number, Point>();

  constructor(
    private readonly host: ElementHost,
    source: TimelineSource,
    document: TimelineDocument,
    readonly frame: number,
    private readonly options: AngleOptions,
    private readonly report: (error: unknown) => void,
  ) {
    const { start } = options;
    const template = compile(document);
    const state = evaluate(template, frame);
    this.orbit = orbitAround(startingView(document, state, start), undefined);
    this.scene = { document, template, state, isSettled: true, isPlaying: false };
    this.painter = new Painter({
      assets: new AssetStore(source.api, report),
      staticUrl: host.staticUrl,
      invalidate: (): void => this.surface.invalidate(),
      report,
      onJointsChanged: (): void => this.useJoints(),
    });
    const { canvas } = this.surface;
    canvas.addEventListener('pointerdown', (event) => {
      // Until the element has the focus, a swipe scrolls the page around it.
      if (event.pointerType === 'touch' && !host.element.matches(':focus-within')) return;
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, pointIn(canvas, event));
    });
    for (const type of ['pointerup', 'pointercancel'] as const)
      canvas.addEventListener(type, ({ pointerId }) => this.pointers.delete(pointerId));
    canvas.addEventListener('pointermove', (event) => this.follow(event));
    canvas.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
  }

  get isSuggestion(): boolean {
    return this.options.onChange !== undefined;
  }

  /** An angle is always in perspective, even while an orthographic shot is still shown as it is. */
  get angle(): Angle {
    const { translation, rotation, fov } = viewOf(inPerspective(this.orbit));
    return { translation, rotation, fov };
  }

  get lensMm(): number {
    return focalLengthMm(this.orbit.fov, aspectOf(this.scene.document));
  }

  set lensMm(millimetres: number) {
    this.fov = fovOfLens(millimetres, aspectOf(this.scene.document));
  }

  set fov(fov: number) {
    this.setOrbit({ ...this.orbitToChange(), fov });
    this.host.update();
  }

  navigate(how: Navigation, dx: number, dy: number): void {
    this.setOrbit(navigated(this.orbitToChange(), how, dx, dy, this.surface.height));
    this.hasMoved = true;
  }

  dispose(): void {
    this.painter.dispose();
  }

  /** Props and cameras may depend on joints, which are known only once the models have loaded. */
  private useJoints(): void {
    const { document } = this.scene;
    const template = recompile(this.scene.template, document, { joints: this.painter.joints });
    const state = evaluate(template, this.frame);
    this.scene = { ...this.scene, template, state };
    if (!this.hasChanged) this.orbit = orbitAround(startingView(document, state, this.options.start), undefined);
  }

  /** Until the view has been moved, it circles whatever is in the middle of the picture. */
  private orbitToChange(): Orbit {
    if (this.hasMoved) return this.orbit;
    const view = viewOf(this.orbit);
    const hit = this.painter.pick(view.translation, rotate(view.rotation, [0, 0, -1]));
    return inPerspective(orbitAround(view, hit?.distance));
  }

  private setOrbit(orbit: Orbit): void {
    this.orbit = orbit;
    this.hasChanged = true;
    this.surface.invalidate();
    this.options.onChange?.(this.angle);
  }

  private follow(event: PointerEvent): void {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const point = pointIn(this.surface.canvas, event);
    const dx = point[0] - before[0];
    const dy = point[1] - before[1];
    this.pointers.set(event.pointerId, point);
    const otherFinger = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (otherFinger) {
      const spread = Math.max(1, distance(point, otherFinger)) / Math.max(1, distance(before, otherFinger));
      this.navigate('dolly', DOLLY_PIXELS * Math.log(spread), 0);
      this.navigate('pan', dx / 2, dy / 2);
      return;
    }
    const isPanning = event.shiftKey || (event.buttons & MIDDLE_BUTTON) !== 0;
    this.navigate(isPanning ? 'pan' : this.dragMode, dx, dy);
  }

  private wheel(event: WheelEvent): void {
    if (!this.host.element.matches(':focus-within')) return;
    event.preventDefault();
    this.navigate('dolly', 0, -wheelPixels(event, event.deltaY) / 4);
  }

  /** Until the view is changed it is the shot's, with its focus, fade and subtitles. They would hide any other angle. */
  private picture(): { scene: PaintedScene; view: View } {
    const { scene } = this;
    const view = viewOf(this.orbit);
    if (this.hasChanged || this.options.start) return { scene, view };
    const overlay = overlayOf(scene.state, subtitleLanguagesOf(scene.document)[0]);
    const { focusDistance, fStop } = scene.state.view ?? {};
    return { scene: { ...scene, overlay }, view: { ...view, focusDistance, fStop } };
  }

  private paint(context: CanvasRenderingContext2D): void {
    const { width, height, density } = this.surface;
    const { scene, view } = this.picture();
    try {
      this.painter.paint(context, scene, view, { x: 0, y: 0, width, height }, density);
    } catch {
      this.report(new Error('This browser has no WebGL, which stepping into the scene needs.'));
    }
  }
}

export async function openAngleView(
  host: ElementHost,
  source: TimelineSource,
  version: number,
  frame: number,
  options: AngleOptions,
  report: (error: unknown) => void,
): Promise<AngleView> {
  const { document } = await fetchVersion(source, version);
  return new AngleView(host, source, document, frame, options, report);
}
