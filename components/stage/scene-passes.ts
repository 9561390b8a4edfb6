import { type Camera, type Object3D, Scene, type WebGLRenderer } from 'three';
import type { Quality } from '../../core/picture/types.js';
import type { Layer } from './changes.js';
import { type DrawItem, triangleCountOfAll, type Viewer } from './draw-list.js';
import type { FrameBuffer } from './frame-buffer.js';
import { OcclusionTiles } from './occlusion.js';
import type { SceneBuild } from './scene-build.js';
import type { SharedUniforms } from './shading.js';
import { maxErrorFor, type Shortcuts } from './shortcuts.js';
import type { StageCamera, ViewCamera } from './stage-camera.js';
import { clearDepthOfTiles, clearTiles, clipTo } from './target-tiles.js';
import type { TileSet } from './tile-set.js';
import { isSoftware } from './webgl.js';

/** Drawing fewer triangles than this costs less than finding out which of them are hidden. */
const LEAST_CULLED_TRIANGLES = 15_000;
/** As a share of the picture's height. */
const PATH_WIDTH = 1 / 280;
const POINT_PIXELS = 2;
const LAYERS: readonly Layer[] = ['scenery', 'foreground'];

/**
 * Draws the layers of a scene. The scenery always comes before the foreground, so surfaces that coincide are settled
 * the same way whether or not the scenery was kept from an earlier frame.
 */
export class ScenePasses {
  private readonly scene = new Scene();
  private readonly occlusion = new OcclusionTiles();
  /** A GPU draws hidden triangles in less time than it takes to wait for its depth buffer. */
  private readonly readsDepth: boolean;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly uniforms: SharedUniforms,
    private readonly quality: Quality,
    private readonly shortcuts: Shortcuts,
  ) {
    this.readsDepth = isSoftware(renderer);
  }

  /** Draws into the current target, which is the shadow map. */
  drawCasters({ primitives, models }: SceneBuild, sun: Omit<Viewer, 'maxErrorPixels'>): void {
    primitives.fillCasters(sun.pixelSize);
    const meshes = models.casterMeshes({ ...sun, maxErrorPixels: maxErrorFor('shadow', this.shortcuts) });
    this.draw([primitives.casters, ...meshes], sun.camera);
  }

  /** Clears some tiles and draws both layers into them. */
  drawAll(build: SceneBuild, camera: StageCamera, frame: FrameBuffer, tiles: TileSet): void {
    const viewer = this.mainViewer(camera, tiles);
    const items = LAYERS.flatMap((layer) => build.models.itemsSeenBy(viewer, layer));
    this.drawMainRange(build, camera, frame, items, this.startModels(build, camera.main, frame, tiles, items));
    this.drawCloseRange(build, camera, frame, tiles);
  }

  /** Clears some tiles and draws the scenery into them. That leaves out the close range of depth. */
  drawScenery(build: SceneBuild, camera: StageCamera, frame: FrameBuffer, tiles: TileSet): void {
    const items = build.models.itemsSeenBy(this.mainViewer(camera, tiles), 'scenery');
    this.draw(this.startModels(build, camera.main, frame, tiles, items), camera.main);
  }

  /** Draws the foreground over the scenery, in tiles to which drawing is already limited. */
  drawForeground(build: SceneBuild, camera: StageCamera, frame: FrameBuffer, tiles: TileSet): void {
    const items = build.models.itemsSeenBy(this.mainViewer(camera, tiles), 'foreground');
    this.drawMainRange(build, camera, frame, items, build.models.surfaceMeshes(items, camera.main.position));
    this.drawCloseRange(build, camera, frame, tiles);
  }

  dispose(): void {
    this.occlusion.dispose();
  }

  /** A surface that reaches into the close range has every triangle in both, so that its two parts meet. */
  private mainViewer({ main, close, pixelSize }: StageCamera, tiles: TileSet): Viewer {
    const maxErrorPixels = maxErrorFor(this.quality, this.shortcuts);
    return { camera: main, pixelSize, maxErrorPixels, fullDetailWithin: close?.far, tiles };
  }

  /** Draws `meshes`, which are what is left to draw of `items`, and everything else in the main range of depth. */
  private drawMainRange(
    build: SceneBuild,
    camera: StageCamera,
    frame: FrameBuffer,
    items: DrawItem[],
    meshes: Object3D[],
  ): void {
    const { models, backdrop } = build;
    const { main } = camera;
    backdrop.follow(camera);
    this.draw([...meshes, ...this.primitivesAndPaths(build, main, frame), backdrop], main);
    if (camera.blur) this.draw(models.blurMeshes(items), main);
  }

  private drawCloseRange(build: SceneBuild, camera: StageCamera, frame: FrameBuffer, tiles: TileSet): void {
    const { models, backdrop } = build;
    const { close, pixelSize } = camera;
    if (!close) return;

    const viewer = { camera: close, pixelSize, maxErrorPixels: 0, tiles };
    const items = LAYERS.flatMap((layer) => models.itemsSeenBy(viewer, layer));
    const closeMeshes = models.surfaceMeshes(items, close.position);
    const ground = backdrop.ground ? [backdrop.ground] : [];
    clearDepthOfTiles(this.renderer, frame.target, tiles);
    this.draw([...closeMeshes, ...this.primitivesAndPaths(build, close, frame), ...ground], close);
    if (camera.blur) this.draw(models.blurMeshes(items), close);
  }

  /** Clears the tiles and culls the items. It returns the meshes that are still to be drawn for them. */
  private startModels(
    build: SceneBuild,
    camera: Camera,
    frame: FrameBuffer,
    tiles: TileSet,
    items: DrawItem[],
  ): Object3D[] {
    const { renderer, occlusion } = this;
    const { models } = build;
    clearTiles(renderer, frame.target, tiles, build.background, build.backgroundAlpha);
    if (this.shortcuts.occlusionCulling === false) return models.surfaceMeshes(items, camera.position);

    // Drawing the depth of the large surfaces first means that hardly a hidden pixel is shaded.
    const occluders = models.occluderMeshes(items, camera.position);
    const isWorthReading = occluders.length > 0 && triangleCountOfAll(items) >= LEAST_CULLED_TRIANGLES;
    if (!this.readsDepth || !frame.target.depthTexture || !isWorthReading) {
      return [...occluders, ...models.surfaceMeshes(items, camera.position)];
    }
    const bounds = tiles.bounds();
    this.draw(occluders, camera);
    occlusion.read(renderer, frame.target, bounds);
    clipTo(renderer, frame.target, bounds);
    const visible = models.cull(items, (screen) => occlusion.hides(screen));
    return models.surfaceMeshes(visible, camera.position);
  }

  private primitivesAndPaths({ primitives, paths }: SceneBuild, camera: ViewCamera, frame: FrameBuffer): Object3D[] {
    const { uniforms } = this;
    uniforms.pointSize.value = POINT_PIXELS * frame.scale;
    primitives.fillVisible(camera, uniforms.pixelAtOneMetre.value);
    if (!paths) return [primitives.visible];
    paths.material.linewidth = Math.max(1.5, frame.height * PATH_WIDTH);
    return [primitives.visible, paths];
  }

  /** The objects are drawn in their order, except that three leaves those that blend until last. */
  private draw(objects: Object3D[], camera: Camera): void {
    if (objects.length === 0) return;
    this.scene.children = objects;
    this.renderer.render(this.scene, camera);
    this.scene.children = [];
  }
}
