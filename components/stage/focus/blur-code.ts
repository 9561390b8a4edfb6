/**
 * What the passes of the focus blur share. A blur is the diameter of a circle of confusion in pixels of the picture, and
 * is negative in front of the focus, so the smaller of two blurs is always the nearer surface.
 */

/** Large blurs are worked out in a picture this many times smaller. */
export const REDUCTION = 4;

/** Blurs below the first of these sizes are drawn at full resolution, and those above the second in the small picture. */
const SMALL_BLUR_PIXELS = 7.5;
const LARGE_BLUR_PIXELS = 9.5;

/** The largest blur, in the unit that the picture's alpha counts in. */
export const MAX_BLUR_UNITS = 10;

/** Mesa reads a flat varying much faster than a uniform. */
const VARYINGS = /* glsl */ `
  varying vec2 pictureUv, reducedUv;
  flat varying vec2 pixel;
  flat varying float blurUnit;
`;

export const BLUR_VERTEX = /* glsl */ `
  ${VARYINGS}
  uniform vec2 pictureSize;
  uniform float blurUnitPixels;
  void main() {
    pictureUv = 0.5 * position.xy + 0.5;
    vec2 reducedSize = pictureSize / ${REDUCTION}.0;
    reducedUv = pictureUv * reducedSize / ceil(reducedSize);
    pixel = 1.0 / pictureSize;
    blurUnit = blurUnitPixels;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

export const BLUR_CODE = /* glsl */ `
  ${VARYINGS}

  // This is the inverse of alphaOfBlur.
  float blurOf(float alpha) {
    float share = 2.0 * alpha - 1.0;
    return blurUnit * clamp(share / (1.001 - abs(share)), -${MAX_BLUR_UNITS}.0, ${MAX_BLUR_UNITS}.0);
  }

  // This gives the share of a blur that comes from the small picture.
  float largeShare(float blur) {
    return clamp((abs(blur) - ${SMALL_BLUR_PIXELS}) / ${(LARGE_BLUR_PIXELS - SMALL_BLUR_PIXELS).toFixed(1)}, 0.0, 1.0);
  }

  // This is 1 for a surface well in front of another, and 0 for one at about its depth or behind it.
  float inFront(float blur, float otherBlur) {
    return clamp((otherBlur - blur) / (1.0 + 0.15 * abs(otherBlur)) - 1.0, 0.0, 1.0);
  }

  // This gives how much of the smoothing pass a blur gets. All of it would widen the least blurs too much.
  float smoothing(float blur) {
    return clamp(abs(blur) / 7.0 - 12.0 / 7.0, 0.0, 1.0);
  }
`;
