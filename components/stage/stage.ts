import { Box3, type Raycaster, WebGLRenderer } from 'three';
import { isSameDrawState } from '../../core/picture/frame-change.js';
import type { DrawState, Quality, StaticScene, View } from '../../core/picture/types.js';
import { Changes } from './changes.js';
import type { FrameBuffer } from './frame-buffer.js';
import type { Model } from './model.js';
import { ProgramKeeper } from './program-keeper.js';
import { SceneBuild } from './scene-build.js';
import { SceneRenderer } from './scene-renderer.js';
import { SharedUniforms } from './shading.js';
import type { Shortcuts } from './shortcuts.js';
import { StageCamera } from './stage-camera.js';
import { createRenderer } from './webgl.js';

/**
 * Draws a scene on a canvas. It has no clock and takes no input. It draws again only what has changed, but a picture
 * comes out the same whatever was drawn before it, and whatever hidden objects the scene has.
 */
export class Stage {
  readonly renderer: WebGLRenderer;
  private readonly uniforms = new SharedUniforms();
  private readonly drawStates = new Map<string, DrawState>();
  private readonly changes = new Changes();
  private readonly sceneRenderer: SceneRenderer;
  private readonly programs: ProgramKeeper;
  private readonly ownsRenderer: boolean;
  private build: SceneBuild | undefined;

  /** Stages that take turns can share one renderer, from `createRenderer`. */
  constructor(
    target: HTMLCanvasElement | OffscreenCanvas | WebGLRenderer,
    readonly quality: Quality,
    shortcuts: Shortcuts = {},
  ) {
    this.renderer = target instanceof WebGLRenderer ? target : createRenderer(target);
    this.ownsRenderer = this.renderer !== target;
    this.sceneRenderer = new SceneRenderer(this.renderer, this.uniforms, quality, shortcuts);
    this.programs = new ProgramKeeper(this.renderer);
    this.renderer.domElement.addEventListener('webglcontextrestored', this.forgetPicture);
  }

  /** Makes the next picture be drawn whole, with its shadows. */
  readonly forgetPicture = (): void => this.changes.addEverything();

  /** Call before a run of frames that must stand alone. The whole of its first picture is then read. */
  startScript(): void {
    this.sceneRenderer.startScript();
  }

  /** Sets the size of the picture, in pixels. */
  resize(width: number, height: number): void {
    const canvas = this.renderer.domElement;
    if (width !== canvas.width || height !== canvas.height) this.renderer.setSize(width, height, false);
  }

  /** Replaces the scene. An object shows only once `apply` has given it a state. `assets` holds the models, by id. */
  load(scene: StaticScene, assets: ReadonlyMap<string, Model> = new Map()): void {
    this.unload();
    this.build = new SceneBuild(scene, assets, this.uniforms, this.quality);
  }

  /** Sets the states of some objects, by id. The other objects keep the states that they had. */
  apply(drawStates: Readonly<Record<string, DrawState>>): void {
    const { build, changes } = this;
    for (const [id, drawState] of Object.entries(drawStates)) {
      if (isSameDrawState(this.drawStates.get(id), drawState)) continue;
      this.drawStates.set(id, drawState);
      build?.primitives.apply(id, drawState, changes);
      build?.models.touch(id);
      if (build?.lighting.has(id)) changes.addEverything();
    }
    build?.models.pose(this.drawStates, changes);
  }

  /** The box around what an object draws itself. It is empty if that is nothing. */
  boundsOf(id: string): Box3 {
    const boxes = [...(this.build?.primitives.boxesOf(id) ?? []), ...(this.build?.models.boxesOf(id) ?? [])];
    return boxes.reduce((all, box) => all.union(box), new Box3());
  }

  /** The nearest object that a ray hits. */
  pick(raycaster: Raycaster): { id: string; distance: number } | undefined {
    const hits = [
      ...(this.build?.primitives.hits(raycaster, this.drawStates) ?? []),
      ...(this.build?.models.hits(raycaster) ?? []),
    ];
    return hits.sort((a, b) => a.distance - b.distance)[0];
  }

  draw(view: View): void {
    this.drawOffscreen(view)?.present();
  }

  /** Draws without copying the picture to the canvas. The result lasts until the next call, and needs a scene. */
  drawOffscreen(view: View): FrameBuffer | undefined {
    const { build, sceneRenderer, changes } = this;
    if (!build) return undefined;
    const { width, height } = this.renderer.domElement;
    const camera = new StageCamera(view, { width, height, quality: this.quality });
    build.prepare(this.drawStates, camera);
    const frame = sceneRenderer.render(build, camera, changes.boxes);
    changes.clear();
    return frame;
  }

  dispose(): void {
    this.unload();
    this.programs.dispose();
    this.sceneRenderer.dispose();
    this.renderer.domElement.removeEventListener('webglcontextrestored', this.forgetPicture);
    if (!this.ownsRenderer) return;
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private unload(): void {
    this.programs.retire(this.build?.dispose() ?? []);
    this.build = undefined;
    this.drawStates.clear();
    this.changes.addEverything();
  }
}
