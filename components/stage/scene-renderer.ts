import type { WebGLRenderer } from 'three';
import type { Quality } from '../../core/picture/types.js';
import type { LayerBoxes } from './changes.js';
import { type AntiAliasing, FrameBuffer } from './frame-buffer.js';
import { KeptScenery } from './kept-scenery.js';
import type { SceneBuild } from './scene-build.js';
import { ScenePasses } from './scene-passes.js';
import { WHOLE_PICTURE } from './screen-box.js';
import type { SharedUniforms } from './shading.js';
import type { Shortcuts } from './shortcuts.js';
import type { StageCamera } from './stage-camera.js';
import { SunShadow } from './sun-shadow.js';
import { TileSet } from './tile-set.js';
import { isSoftware } from './webgl.js';

/** Software multisamples small triangles so slowly that, from this many on, drawing a larger picture is quicker. */
const LEAST_SUPERSAMPLED_TRIANGLES = 100_000;

/** Keeps a picture from frame to frame, and decides which parts of it have to be drawn again. */
export class SceneRenderer {
  private readonly passes: ScenePasses;
  private readonly shadow: SunShadow | undefined;
  private readonly isSoftware: boolean;
  private frame: FrameBuffer | undefined;
  private scenery: KeptScenery | undefined;
  /** The view, the focus and the shadows' fit that the frame buffer was last drawn with. */
  private drawnWith = '';

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly uniforms: SharedUniforms,
    private readonly quality: Quality,
    shortcuts: Shortcuts,
  ) {
    this.passes = new ScenePasses(renderer, uniforms, quality, shortcuts);
    this.shadow = quality === 'full' ? new SunShadow(uniforms) : undefined;
    this.isSoftware = isSoftware(renderer);
  }

  /** The picture is kept, so a locked-off shot draws its scenery once even if it has several scripts. */
  startScript(): void {
    this.frame?.markUnread(WHOLE_PICTURE);
    // A multisampled pixel is shaded at its centre even where that is outside the triangle, so on rare occasions it
    // looks up a shadow beyond the bounds that were worked out. That must not pass from one script to another.
    if (!this.frame?.target.depthTexture) this.drawnWith = '';
  }

  /**
   * Brings the picture up to date. `changed` holds the boxes around all that has changed since the last
   * call, and is undefined if anything may have. If the camera is as it was, only those and their shadows are drawn.
   */
  render(build: SceneBuild, camera: StageCamera, changed: LayerBoxes | undefined): FrameBuffer {
    this.uniforms.pixelAtOneMetre.value = camera.pixelSize;
    const frame = this.frameFor(build);
    const shadowFit = this.drawShadows(build, camera, changed);
    const { matrixWorld, projectionMatrix } = camera.whole;
    const drawnWith = [
      ...matrixWorld.elements,
      ...projectionMatrix.elements,
      shadowFit,
      JSON.stringify(camera.blur),
    ].join();
    const outdated = changed && drawnWith === this.drawnWith ? this.withShadows(build, changed) : undefined;
    this.drawnWith = drawnWith;
    if (outdated) this.drawChanges(build, camera, frame, outdated);
    else this.drawWhole(build, camera, frame);
    return frame;
  }

  dispose(): void {
    this.frame?.dispose();
    this.scenery?.dispose();
    this.shadow?.dispose();
    this.passes.dispose();
  }

  private antiAliasingFor({ models }: SceneBuild): AntiAliasing {
    if (this.quality === 'draft') return 'none';
    return this.isSoftware && models.triangleCount >= LEAST_SUPERSAMPLED_TRIANGLES ? 'supersample' : 'multisample';
  }

  private frameFor(build: SceneBuild): FrameBuffer {
    const { width, height } = this.renderer.domElement;
    const antiAliasing = this.antiAliasingFor(build);
    const last = this.frame;
    if (last?.width === width && last.height === height && last.antiAliasing === antiAliasing) return last;
    last?.dispose();
    this.scenery?.dispose();
    this.scenery = undefined;
    this.drawnWith = '';
    this.frame = new FrameBuffer(this.renderer, width, height, antiAliasing);
    return this.frame;
  }

  /** Brings the shadow map up to date. It returns a text that differs whenever the shadows of unchanged things would. */
  private drawShadows(build: SceneBuild, camera: StageCamera, changed: LayerBoxes | undefined): string {
    const { shadow } = this;
    if (!shadow || !build.hasShadows) return '';
    const fit = shadow.fit(camera, [...build.primitives.casterBoxes(), ...build.models.casterBoxes()]);
    const boxes = changed && [...changed.scenery, ...changed.foreground];
    shadow.update(this.renderer, boxes, (sun) => this.passes.drawCasters(build, sun));
    return fit;
  }

  /** Adds the parts of each layer that the changed things can shade. It is undefined if that could be nearly anywhere. */
  private withShadows(build: SceneBuild, changed: LayerBoxes): LayerBoxes | undefined {
    const { shadow } = this;
    if (!shadow || !build.hasShadows) return changed;
    const casters = [...changed.scenery, ...changed.foreground];
    const receivers = build.surfaceBoxes();
    const scenery = shadow.shadedParts(casters, receivers.scenery)?.concat(changed.scenery);
    const foreground = shadow.shadedParts(casters, receivers.foreground)?.concat(changed.foreground);
    return scenery && foreground && { scenery, foreground };
  }

  private drawWhole(build: SceneBuild, camera: StageCamera, frame: FrameBuffer): void {
    const tiles = new TileSet(frame).addAll();
    this.scenery?.forget(tiles);
    this.passes.drawAll(build, camera, frame, tiles);
    frame.finish(tiles.bounds(), camera.blur !== undefined);
  }

  private drawChanges(build: SceneBuild, camera: StageCamera, frame: FrameBuffer, outdated: LayerBoxes): void {
    const { passes } = this;
    const sceneryTiles = new TileSet(frame).addBoxes(outdated.scenery, camera.whole);
    const tiles = new TileSet(frame).addBoxes(outdated.foreground, camera.whole).add(sceneryTiles);
    if (tiles.isEmpty) return;
    this.scenery?.forget(sceneryTiles);
    // WebGL cannot copy into a multisampled buffer. Scenery that is multisampled is quick to draw again.
    if (frame.target.depthTexture && build.models.hasScenery) {
      this.scenery ??= new KeptScenery(this.renderer, frame);
      this.scenery.restore(tiles, (missing) => passes.drawScenery(build, camera, frame, missing));
      passes.drawForeground(build, camera, frame, tiles);
    } else {
      passes.drawAll(build, camera, frame, tiles);
    }
    frame.finish(tiles.bounds(), camera.blur !== undefined);
  }
}
