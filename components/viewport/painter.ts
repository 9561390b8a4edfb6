/** Draws a scene into a 2D canvas. It is the only part of the element that brings in three.js. */
import { Raycaster, Vector3 as ThreeVector, type WebGLRenderer } from 'three';
import { assetsOf } from '../../core/assets/references.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { type JointSource, NO_JOINTS } from '../../core/evaluate/joints.js';
import type { State } from '../../core/evaluate/state.js';
import type { Template } from '../../core/evaluate/template.js';
import { modelJoints } from '../../core/format/gltf/joints.js';
import type { Box, Vector3 } from '../../core/math/vector.js';
import { staticSceneOf } from '../../core/picture/scripter.js';
import type { Overlay, Quality, StaticScene, View } from '../../core/picture/types.js';
import type { AssetStore } from '../client/asset-store.js';
import type { Model } from '../stage/model.js';
import { ModelLibrary } from '../stage/model-library.js';
import { paintOverlay } from '../stage/overlay-painter.js';
import { Stage } from '../stage/stage.js';
import { createRenderer } from '../stage/webgl.js';
import { resizeCanvas } from '../ui/surface.js';
import { AdaptiveQuality, BEST_LEVEL, type QualityLevel } from './adaptive-quality.js';
import type { Rectangle } from './projector.js';

export interface PainterHost {
  readonly assets: AssetStore;
  readonly staticUrl: string;
  /** Asks for the picture to be drawn again. */
  invalidate(): void;
  report(error: unknown): void;
  /** Without this, a lost WebGL context is replaced when the picture is next drawn. */
  onContextLost?(): void;
  /** Called when `Painter.joints` has been replaced, so that the document can be compiled again with it. */
  onJointsChanged?(): void;
}

export interface PaintedScene {
  readonly document: TimelineDocument;
  readonly template: Template;
  readonly state: State;
  /** It is false during a drag, when traced paths are left as they were. */
  readonly isSettled: boolean;
  /** A scene that is playing never counts as at rest, however long each frame lasts. */
  readonly isPlaying: boolean;
  /**
   * The fade and the subtitles to paint over the picture, as the video has them. Pass `overlayOf(state, language)` from
   * `core/picture/overlay.ts` while looking through the shot's camera, and leave it out for a free view.
   */
  readonly overlay?: Overlay;
}

type PixelSize = readonly [width: number, height: number];

/** A stage, and the `sceneInputs` that it has loaded. */
interface LoadedStage {
  readonly stage: Stage;
  sceneInputs: readonly unknown[];
}

/** Shared resources are freed only after this long, so that the next version's scene can still use the models. */
const FREE_DELAY_MS = 3000;

/** A browser allows only about sixteen WebGL contexts, so all viewports draw with this one and copy the result. */
let shared: WebGLRenderer | undefined;
let library: ModelLibrary | undefined;
const painters = new Set<Painter>();

function sharedRenderer(): WebGLRenderer {
  if (shared && !shared.getContext().isContextLost()) return shared;
  const canvas = document.createElement('canvas');
  canvas.addEventListener('webglcontextlost', () => {
    if (canvas !== shared?.domElement) return;
    for (const { host } of painters) {
      host.onContextLost?.();
      host.invalidate();
    }
  });
  shared = createRenderer(canvas);
  return shared;
}

/** WebGL calls only queue work for the graphics process. Reading a pixel waits until that work is done. */
function waitForPicture(renderer: WebGLRenderer): void {
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

function pixelSizeOf({ width, height }: Rectangle, density: number, { scale }: QualityLevel): PixelSize {
  return [Math.max(1, Math.round(width * density * scale)), Math.max(1, Math.round(height * density * scale))];
}

function differs(inputs: readonly unknown[], lastInputs: readonly unknown[]): boolean {
  return inputs.some((input, index) => input !== lastInputs[index]);
}

/** A picture that changes is drawn as well as the device can keep up with, and is drawn again at its best at rest. */
export class Painter {
  isLoading = false;
  /** The joints of the models that have loaded, for `compile`. It is a new object each time that those change. */
  joints: JointSource = NO_JOINTS;
  private readonly stages = new Map<Quality, LoadedStage>();
  /** The stage that drew the last picture, and so has the objects where they are seen. */
  private stage: Stage | undefined;
  private models: ReadonlyMap<string, Model> = new Map();
  private requestedModelIds = '';
  private staticScene:
    | { readonly of: TimelineDocument; readonly value: StaticScene; readonly text: string }
    | undefined;
  /** A copy of the last picture, so that drawing over it again costs no 3D. */
  private readonly copy = document.createElement('canvas');
  private drawnInputs: readonly unknown[] = [];
  private drawnLevel = BEST_LEVEL;
  private readonly adaptiveQuality = new AdaptiveQuality();
  private restTimer: number | undefined;
  private isAtRest = false;

  /** Frees the WebGL context and the parsed models in a moment, unless a painter is using them by then. */
  static freeSharedResources(): void {
    setTimeout(() => {
      if (painters.size > 0) return;
      shared?.dispose();
      if (shared && !shared.getContext().isContextLost()) shared.forceContextLoss();
      shared = undefined;
      void library?.dispose();
      library = undefined;
    }, FREE_DELAY_MS);
  }

  constructor(readonly host: PainterHost) {
    painters.add(this);
  }

  /**
   * It returns only once the picture is finished, so no picture ever waits in a queue behind another.
   *
   * @throws if there is no WebGL.
   */
  paint(context: CanvasRenderingContext2D, scene: PaintedScene, view: View, at: Rectangle, density: number): void {
    const { adaptiveQuality } = this;
    const staticScene = this.staticSceneFor(scene);
    const sceneInputs = [sharedRenderer(), staticScene.text, this.models];
    const inputs = [...sceneInputs, scene.state, JSON.stringify(view), at.width, at.height, density];
    const hasChanged = differs(inputs, this.drawnInputs);
    if (hasChanged || scene.isPlaying) this.cancelRest();
    if (hasChanged || this.isAtRest) {
      const level = hasChanged ? adaptiveQuality.movingLevel : BEST_LEVEL;
      const stage = this.stageFor(level.quality, staticScene.value, sceneInputs);
      const milliseconds = this.draw(stage, scene.state, view, pixelSizeOf(at, density, level));
      if (hasChanged) adaptiveQuality.recordMoving(milliseconds);
      else adaptiveQuality.recordResting(milliseconds);
      this.drawnInputs = inputs;
      this.drawnLevel = level;
      this.cancelRest();
    }
    if (this.drawnLevel !== BEST_LEVEL && !scene.isPlaying) this.awaitRest();
    context.drawImage(this.copy, at.x, at.y, at.width, at.height);
    if (scene.overlay) paintOverlay(context, scene.overlay, at);
  }

  /**
   * Fills a canvas with another state of the scene that was last painted, which showed `current`. False if there is no
   * such scene yet.
   */
  paintThumbnail(canvas: HTMLCanvasElement, state: State, view: View, current: State): boolean {
    const { stage } = this;
    if (!stage || this.isLoading || stage.renderer.getContext().isContextLost()) return false;
    stage.resize(canvas.width, canvas.height);
    stage.apply(state.objects);
    stage.draw(view);
    canvas.getContext('2d')?.drawImage(stage.renderer.domElement, 0, 0);
    // Picking and bounds read the objects where the stage has them.
    stage.apply(current.objects);
    return true;
  }

  /**
   * Resolves once a document's models are ready to draw. `paint` calls it too, and meanwhile draws without them. A model
   * that fails is reported, and leaves the others to show.
   */
  async loadModels(document: TimelineDocument): Promise<void> {
    const { assets, staticUrl, report, invalidate } = this.host;
    const ids = assetsOf(document, 'model');
    if (ids.join() === this.requestedModelIds) return;
    this.requestedModelIds = ids.join();
    this.isLoading = true;
    library ??= new ModelLibrary(staticUrl);
    const results = await Promise.all(ids.map((id) => library?.load([id], () => assets.bytes(id)).catch(report)));
    if (ids.join() !== this.requestedModelIds) return;
    const models = new Map(results.flatMap((result) => Array.from(result ?? [])));
    this.models = models;
    this.joints = modelJoints((id) => models.get(id));
    this.isLoading = false;
    for (const [id, { animations }] of this.models) {
      const clips = animations.map(({ name }, index) => name || index);
      assets.clips.set(id, clips);
    }
    // A traced path may follow a joint.
    this.staticScene = undefined;
    this.host.onJointsChanged?.();
    invalidate();
  }

  /** The names of a model's nodes, each once, with parents before their children. It is empty until the model has loaded. */
  jointNames(asset: string): string[] {
    const model = this.models.get(asset);
    if (!model) return [];
    return [...new Set(model.hierarchy.order.flatMap((node) => model.nodes[node].name || []))];
  }

  boundsOf(id: string): Box | undefined {
    const box = this.stage?.boundsOf(id);
    return box && !box.isEmpty() ? { min: box.min.toArray(), max: box.max.toArray() } : undefined;
  }

  pick(from: Vector3, direction: Vector3): { id: string; distance: number } | undefined {
    return this.stage?.pick(new Raycaster(new ThreeVector(...from), new ThreeVector(...direction).normalize()));
  }

  dispose(): void {
    this.cancelRest();
    for (const { stage } of this.stages.values()) stage.dispose();
    painters.delete(this);
    void library?.trim(new Set([...painters].flatMap(({ models }) => [...models.keys()])));
  }

  private staticSceneFor({ document, template, isSettled }: PaintedScene): { value: StaticScene; text: string } {
    const builtFrom = this.staticScene?.of;
    const isOutdated = builtFrom !== document && (isSettled || builtFrom?.objects !== document.objects);
    if (!this.staticScene || isOutdated) {
      const fresh = staticSceneOf(document, template);
      const value = isSettled ? fresh : { ...fresh, paths: this.staticScene?.value.paths ?? [] };
      this.staticScene = { of: isSettled ? document : { ...document }, value, text: JSON.stringify(value) };
      void this.loadModels(document);
    }
    return this.staticScene;
  }

  /** Each quality has a stage of its own, so a run of drafts leaves the picture that the full stage has kept. */
  private stageFor(quality: Quality, staticScene: StaticScene, sceneInputs: readonly unknown[]): Stage {
    const renderer = sharedRenderer();
    let loaded = this.stages.get(quality);
    if (loaded?.stage.renderer !== renderer) {
      loaded = { stage: new Stage(renderer, quality), sceneInputs: [] };
      this.stages.set(quality, loaded);
    }
    if (differs(sceneInputs, loaded.sceneInputs)) {
      loaded.stage.load(staticScene, this.models);
      loaded.sceneInputs = sceneInputs;
    }
    return loaded.stage;
  }

  /** Draws into `copy`, and returns the milliseconds that the page and the graphics process took. */
  private draw(stage: Stage, state: State, view: View, [width, height]: PixelSize): number {
    const startMs = performance.now();
    this.stage = stage;
    stage.resize(width, height);
    stage.apply(state.objects);
    stage.draw(view);
    waitForPicture(stage.renderer);
    resizeCanvas(this.copy, width, height);
    this.copy.getContext('2d')?.drawImage(stage.renderer.domElement, 0, 0);
    return performance.now() - startMs;
  }

  private awaitRest(): void {
    this.restTimer ??= window.setTimeout(() => {
      this.isAtRest = true;
      this.host.invalidate();
    }, this.adaptiveQuality.restDelayMs);
  }

  private cancelRest(): void {
    clearTimeout(this.restTimer);
    this.restTimer = undefined;
    this.isAtRest = false;
  }
}
