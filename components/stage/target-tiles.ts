/** Clears and copies parts of a render target. */
import type { Color, WebGLRenderer, WebGLRenderTarget } from 'three';
import { type Rectangle, WHOLE_PICTURE } from './screen-box.js';
import type { TileSet } from './tile-set.js';

function texelsOf({ left, bottom, right, top }: Rectangle, { width, height }: WebGLRenderTarget): Rectangle {
  return {
    left: Math.round(left * width),
    bottom: Math.round(bottom * height),
    right: Math.round(right * width),
    top: Math.round(top * height),
  };
}

/** Limits drawing and clearing to a rectangle of a target, and makes that target the current one. */
export function clipTo(renderer: WebGLRenderer, target: WebGLRenderTarget, rectangle: Rectangle): void {
  const { left, bottom, right, top } = texelsOf(rectangle, target);
  target.scissor.set(left, bottom, right - left, top - bottom);
  target.scissorTest = rectangle !== WHOLE_PICTURE;
  renderer.setRenderTarget(target);
}

/** Calls `start` for each rectangle of some tiles. Whatever is drawn afterwards changes no pixel outside them. */
function startTiles(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget,
  tiles: TileSet,
  start: (rectangle: Rectangle) => void,
): void {
  const rectangles = tiles.rectangles();
  const bounds = tiles.bounds();
  if (rectangles.length > 1) {
    // Between the rectangles the depth is made as near as can be, so everything there fails the depth test.
    const { depth } = renderer.state.buffers;
    clipTo(renderer, target, bounds);
    depth.setClear(0);
    renderer.clearDepth();
    depth.setClear(1);
  }
  for (const rectangle of rectangles) start(rectangle);
  clipTo(renderer, target, bounds);
}

/** Clears some tiles, and limits drawing to them. The depth around them is lost. */
export function clearTiles(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget,
  tiles: TileSet,
  color: Color,
  alpha: number,
): void {
  startTiles(renderer, target, tiles, (rectangle) => {
    clipTo(renderer, target, rectangle);
    // `setClearColor` would multiply the colour by the alpha.
    renderer.state.buffers.color.setClear(color.r, color.g, color.b, alpha, false);
    renderer.clear(true, true, false);
  });
}

/** Clears the depth of some tiles, keeps their colour, and limits drawing to them. The depth around them is lost. */
export function clearDepthOfTiles(renderer: WebGLRenderer, target: WebGLRenderTarget, tiles: TileSet): void {
  startTiles(renderer, target, tiles, (rectangle) => {
    clipTo(renderer, target, rectangle);
    renderer.clearDepth();
  });
}

/** Copies colour and depth between two targets of one size and format, neither of which is multisampled. */
export function copyRectangle(
  renderer: WebGLRenderer,
  from: WebGLRenderTarget,
  to: WebGLRenderTarget,
  rectangle: Rectangle,
): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const { left, bottom, right, top } = texelsOf(rectangle, to);
  renderer.setRenderTarget(from);
  const source = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
  clipTo(renderer, to, WHOLE_PICTURE);
  const destination = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
  renderer.state.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
  const both = gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT;
  gl.blitFramebuffer(left, bottom, right, top, left, bottom, right, top, both, gl.NEAREST);
  renderer.state.bindFramebuffer(gl.READ_FRAMEBUFFER, destination);
}

/** Fills some tiles from another target, and limits drawing to them. The depth around them is lost. */
export function copyTiles(
  renderer: WebGLRenderer,
  from: WebGLRenderTarget,
  to: WebGLRenderTarget,
  tiles: TileSet,
): void {
  startTiles(renderer, to, tiles, (rectangle) => copyRectangle(renderer, from, to, rectangle));
}
