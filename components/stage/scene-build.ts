import { Color, LinearSRGBColorSpace, type Material, Mesh } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { fromHex } from '../../core/math/color.js';
import type { DrawState, Quality, StaticScene } from '../../core/picture/types.js';
import { Backdrop } from './backdrop.js';
import type { LayerBoxes } from './changes.js';
import { blurUnitOf } from './focus/focus-passes.js';
import { Lighting } from './lighting.js';
import type { Model } from './model.js';
import { Models } from './models.js';
import { Primitives } from './primitives.js';
import type { SharedUniforms } from './shading.js';
import type { StageCamera } from './stage-camera.js';
import { alphaOfBlur, BLEND_KEEPING_ALPHA, SurfaceEffects } from './surface-effects.js';

const PATH_COLOR = '#ffd84d';

/** The frame buffer holds sRGB, but three takes it for linear. Calling a colour linear stops three converting it. */
function storedColor(hex: string): Color {
  return new Color().setRGB(...fromHex(hex), LinearSRGBColorSpace);
}

function pathsThrough(points: readonly number[]): LineSegments2 {
  const material = new LineMaterial(BLEND_KEEPING_ALPHA);
  material.color = storedColor(PATH_COLOR);
  return new LineSegments2(new LineSegmentsGeometry().setPositions([...points]), material);
}

/** The three.js objects of one static scene. */
export class SceneBuild {
  readonly lighting: Lighting;
  readonly primitives: Primitives;
  readonly models: Models;
  readonly backdrop: Backdrop;
  readonly paths: LineSegments2 | undefined;
  readonly background: Color;
  /** With focus, it holds the blur of what is infinitely far. */
  backgroundAlpha = 1;
  readonly hasShadows: boolean;
  private readonly effects = new SurfaceEffects();

  constructor(
    { environment, objects, paths }: StaticScene,
    assets: ReadonlyMap<string, Model>,
    private readonly uniforms: SharedUniforms,
    quality: Quality,
  ) {
    const isFull = quality === 'full';
    this.lighting = new Lighting(objects, uniforms);
    this.hasShadows = isFull && this.lighting.hasSun;
    const { lampCount } = this.lighting;
    const variant = { hasShadows: this.hasShadows, hasHighlights: isFull, lampCount, effects: this.effects };
    this.primitives = new Primitives(objects, uniforms, variant);
    this.models = new Models(objects, assets, uniforms, variant);
    this.backdrop = new Backdrop(environment, uniforms, variant);
    this.paths = paths.length > 0 ? pathsThrough(paths) : undefined;
    this.background = storedColor(environment.background ?? '#000');
  }

  /** Sets the lights, the atmosphere and the shaders up for one frame. */
  prepare(drawStates: ReadonlyMap<string, DrawState>, camera: StageCamera): void {
    const { blur, format } = camera;
    const atmosphere = this.lighting.atmosphereIn(drawStates);
    this.lighting.update(drawStates, camera, atmosphere);
    this.backdrop.setAtmosphere(atmosphere !== undefined);
    this.effects.set({ hasAtmosphere: atmosphere !== undefined, hasFocus: blur !== undefined });
    this.backgroundAlpha = 1;
    if (!blur) return;
    const atInfinity = blur.pixelsAtInfinity / blurUnitOf(format);
    this.uniforms.blurCurve.value.set(atInfinity, atInfinity * blur.focusDistance);
    this.backgroundAlpha = alphaOfBlur(atInfinity);
  }

  /** Boxes around every surface that shows. */
  surfaceBoxes(): LayerBoxes {
    const { primitives, models, backdrop } = this;
    return {
      scenery: models.boxes('scenery'),
      foreground: [...models.boxes('foreground'), ...primitives.boxes(), ...backdrop.boxes()],
    };
  }

  /** Frees everything but the materials, which it returns. */
  dispose(): Material[] {
    const { primitives, models, backdrop, paths } = this;
    const meshes = [...primitives.visible.children, ...primitives.casters.children, ...backdrop.children, paths].filter(
      (object) => object instanceof Mesh,
    );
    for (const { geometry } of meshes) geometry.dispose();
    models.dispose();
    return [...meshes.map(({ material }) => material as Material), ...models.materials];
  }
}
