import { DepthTexture, FloatType, type IUniform, type Texture, type WebGLRenderer, WebGLRenderTarget } from 'three';
import { FocusPasses } from './focus/focus-passes.js';
import { type Rectangle, WHOLE_PICTURE } from './screen-box.js';
import { ScreenPass } from './screen-pass.js';
import { clipTo } from './target-tiles.js';

/** `supersample` draws the picture larger, and scales it down. */
export type AntiAliasing = 'none' | 'multisample' | 'supersample';

const SAMPLES = 4;
/** At this scale a pixel overlaps four texels, and one bilinear look-up weighs them about as it overlaps them. */
const SUPERSAMPLE_SCALE = 1.5;

const COPY = /* glsl */ `
  uniform sampler2D picture;
  varying vec2 pictureUv;
  void main() { gl_FragColor = textureLod(picture, pictureUv, 0.0); }
`;

/** A target whose depth can be read and copied. */
export function createDepthTarget(width: number, height: number): WebGLRenderTarget {
  return new WebGLRenderTarget(width, height, { depthTexture: new DepthTexture(width, height, FloatType) });
}

/** Holds a stage's picture from one frame to the next, so that only a part of it needs to be drawn again. */
export class FrameBuffer {
  /** What the scene is drawn into. It has a depth texture unless it is multisampled. */
  readonly target: WebGLRenderTarget;
  /** The number of the target's texels across one pixel of the picture. */
  readonly scale: number;
  /** The picture at its final size, for reading a supersampled one. */
  private readonly reduced: WebGLRenderTarget | undefined;
  private readonly copy: ScreenPass;
  /** What `copy` reads. */
  private readonly picture: IUniform<Texture>;
  /** It is made when a frame first has focus blur. */
  private focusPasses: FocusPasses | undefined;
  /** The picture with its focus blur, if the last frame has any. */
  private blurred: WebGLRenderTarget | undefined;
  /** The part of the picture that was drawn last, if it has not been read yet. */
  private unread: Rectangle | undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    readonly width: number,
    readonly height: number,
    readonly antiAliasing: AntiAliasing,
  ) {
    const fitsLarger = SUPERSAMPLE_SCALE * Math.max(width, height) <= renderer.capabilities.maxTextureSize;
    const isSupersampled = antiAliasing === 'supersample' && fitsLarger;
    const isMultisampled = antiAliasing !== 'none' && !isSupersampled;
    this.scale = isSupersampled ? SUPERSAMPLE_SCALE : 1;
    this.target = isMultisampled
      ? new WebGLRenderTarget(width, height, { samples: SAMPLES, resolveDepthBuffer: false })
      : createDepthTarget(Math.ceil(this.scale * width), Math.ceil(this.scale * height));
    if (isSupersampled) this.reduced = new WebGLRenderTarget(width, height, { depthBuffer: false });
    this.picture = { value: this.target.texture };
    this.copy = new ScreenPass(COPY, { picture: this.picture });
  }

  /** Finishes the picture after a part of the target has been drawn. `hasFocus` may change only if that is all of it. */
  finish(drawn: Rectangle, hasFocus: boolean): void {
    if (hasFocus) this.focusPasses ??= new FocusPasses(this.renderer, this.target.texture, this);
    const passes = hasFocus ? this.focusPasses : undefined;
    this.blurred = passes?.output;
    this.picture.value = (this.blurred ?? this.target).texture;
    this.markUnread(passes?.update(drawn) ?? drawn);
  }

  /** Makes `read` read a part of the picture. */
  markUnread(rectangle: Rectangle): void {
    this.unread = this.unread ? WHOLE_PICTURE : rectangle;
  }

  /** Copies the picture to the renderer's canvas. */
  present(): void {
    this.renderer.setRenderTarget(null);
    this.copy.draw(this.renderer);
  }

  /** Starts the work that `read` will wait for. */
  flush(): void {
    if (this.reduced && this.unread && !this.blurred) {
      clipTo(this.renderer, this.reduced, this.unread);
      this.copy.draw(this.renderer);
    }
    this.renderer.getContext().flush();
  }

  /**
   * Brings `out` up to date, after `flush`. It holds RGBA with the bottom row first, and only the rows that were drawn
   * since the last read are written. @throws if the WebGL context is lost.
   */
  read(out: Uint8Array): void {
    const { renderer, width, height, unread } = this;
    if (!unread) return;
    const bottom = Math.round(unread.bottom * height);
    const top = Math.round(unread.top * height);
    const rows = out.subarray(4 * width * bottom, 4 * width * top);
    // When the GPU process dies, a read does nothing, and the context is not yet reported lost. Every drawn pixel is
    // opaque, so a pixel that is still transparent after the read shows that it failed.
    rows[3] = 0;
    rows[rows.length - 1] = 0;
    renderer.readRenderTargetPixels(this.blurred ?? this.reduced ?? this.target, 0, bottom, width, top - bottom, rows);
    if (rows[3] === 0 || rows[rows.length - 1] === 0) throw new Error('the WebGL context was lost');
    this.unread = undefined;
  }

  dispose(): void {
    this.target.dispose();
    this.reduced?.dispose();
    this.focusPasses?.dispose();
    this.copy.dispose();
  }
}
