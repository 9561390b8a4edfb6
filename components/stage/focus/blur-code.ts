/**
 * What the passes of the focus blur share. A blur is the diameter of a circle of confusion in pixels of the picture, and
 * is negative in front of the focus, so the smaller of two blurs is always the nearer surface.
 */

/** Large blurs are worked out in a picture this many times smaller. */
export const REDUCTION = 4;

/** Blurs below the first of these sizes are drawn at full resolution, and those above the second in the small picture. */
const SMALL_BLUR_PIXELS = 6.5;
const LARGE_BLUR_PIXELS = 8.5;

export const BLUR_CODE = /* glsl */ `
  uniform float blurUnit, maxBlur;
  varying vec2 pictureUv;

  // This is the inverse of alphaOfBlur.
  float blurOf(float alpha) {
    float share = 2.0 * alpha - 1.0;
    return clamp(blurUnit * share / (1.001 - abs(share)), -maxBlur, maxBlur);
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
    return clamp(abs(blur) / 8.0 - 1.25, 0.0, 1.0);
  }
`;
