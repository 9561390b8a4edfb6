import { NearestFilter, type Texture, Vector2, type WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Rectangle } from '../screen-box.js';
import { ScreenPass } from '../screen-pass.js';
import { clipTo } from '../target-tiles.js';
import type { PictureSize } from '../tile-set.js';
import { BLUR_VERTEX, MAX_BLUR_UNITS, REDUCTION } from './blur-code.js';
import { COMPOSITE } from './composite.js';
import { GATHER } from './gather.js';
import { DEPTH_RANGE, NEAREST_IN_TILE, REACH_TILES, REDUCE, SMOOTH, SPREAD_TILES } from './large-blur.js';

/** The largest blur, as a share of the picture's longer side. */
const MAX_BLUR_SHARE = 1 / 8;
/** Even a small picture can have a blur of this many pixels. */
const LEAST_MAX_BLUR = 96;
/** A texel of the small picture depends on no pixel further away than this, apart from the reach of its tiles. */
const FILTER_MARGIN_PIXELS = 20;

/** The size in pixels of the blur that the picture's alpha counts in. */
export function blurUnitOf({ width, height }: PictureSize): number {
  return Math.max(LEAST_MAX_BLUR, MAX_BLUR_SHARE * Math.max(width, height)) / MAX_BLUR_UNITS;
}

interface Step {
  readonly pass: ScreenPass;
  readonly target: WebGLRenderTarget;
  /** Whether a texel depends only on the pixels close to it. */
  readonly isLocal: boolean;
}

function createTarget(width: number, height: number, isFiltered: boolean): WebGLRenderTarget {
  const filters = isFiltered ? {} : { minFilter: NearestFilter, magFilter: NearestFilter };
  return new WebGLRenderTarget(Math.ceil(width), Math.ceil(height), { depthBuffer: false, ...filters });
}

/** Blurs a picture whose alpha holds each pixel's blur. It keeps every step, so that a part can be done again alone. */
export class FocusPasses {
  /** The finished picture. It is opaque. */
  readonly output: WebGLRenderTarget;
  private readonly steps: readonly Step[];
  private readonly tilePixels: number;

  constructor(
    private readonly renderer: WebGLRenderer,
    picture: Texture,
    private readonly size: PictureSize,
  ) {
    const { width, height } = size;
    const blurUnit = blurUnitOf(size);
    const maxBlur = blurUnit * MAX_BLUR_UNITS;
    const tileTexels = Math.ceil(maxBlur / 2 / REDUCTION / REACH_TILES);
    this.tilePixels = tileTexels * REDUCTION;
    const smallTarget = (isFiltered: boolean): WebGLRenderTarget =>
      createTarget(width / REDUCTION, height / REDUCTION, isFiltered);
    const tileTarget = (): WebGLRenderTarget => createTarget(width / this.tilePixels, height / this.tilePixels, false);
    const targets = {
      reduced: smallTarget(false),
      depthRange: smallTarget(false),
      tiles: tileTarget(),
      spreadTiles: tileTarget(),
      gathered: smallTarget(true),
      smoothed: smallTarget(true),
    };
    this.output = createTarget(width, height, false);
    const uniforms = {
      ...Object.fromEntries(Object.entries(targets).map(([name, { texture }]) => [name, { value: texture }])),
      picture: { value: picture },
      pictureSize: { value: new Vector2(width, height) },
      blurUnitPixels: { value: blurUnit },
      tileTexels: { value: tileTexels },
    };
    const step = (shader: string, target: WebGLRenderTarget, isLocal = false): Step => ({
      pass: new ScreenPass(shader, uniforms, BLUR_VERTEX),
      target,
      isLocal,
    });
    this.steps = [
      step(DEPTH_RANGE, targets.depthRange, true),
      step(REDUCE, targets.reduced, true),
      step(NEAREST_IN_TILE, targets.tiles),
      step(SPREAD_TILES, targets.spreadTiles),
      step(GATHER, targets.gathered),
      step(SMOOTH, targets.smoothed),
      step(COMPOSITE, this.output),
    ];
  }

  /** Brings `output` up to date after a part of the picture has been drawn. It returns the part that may have changed. */
  update(drawn: Rectangle): Rectangle {
    const near = this.grow(drawn, FILTER_MARGIN_PIXELS);
    const far = this.grow(drawn, FILTER_MARGIN_PIXELS + (REACH_TILES + 1) * this.tilePixels);
    for (const { pass, target, isLocal } of this.steps) {
      clipTo(this.renderer, target, isLocal ? near : far);
      pass.draw(this.renderer);
    }
    return far;
  }

  dispose(): void {
    for (const { pass, target } of this.steps) {
      pass.dispose();
      target.dispose();
    }
  }

  private grow({ left, bottom, right, top }: Rectangle, pixels: number): Rectangle {
    const x = pixels / this.size.width;
    const y = pixels / this.size.height;
    return {
      left: Math.max(0, left - x),
      bottom: Math.max(0, bottom - y),
      right: Math.min(1, right + x),
      top: Math.min(1, top + y),
    };
  }
}
