import { BLUR_CODE, REDUCTION } from './blur-code.js';

/**
 * Draws small blurs at full resolution, and mixes in the large ones. It runs on every pixel, and Mesa runs both sides of
 * a branch, so one set of four taps serves either the pixel's own blur or that of a nearer surface which spills over it.
 */
export const COMPOSITE = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D picture, smoothed, depthRange;
  // A blur up to this size is no wider than a pixel's own anti-aliasing.
  const float LEAST_BLUR = 1.7;

  // With the centre, these four taps spread as widely as a disc does. They are evenly spaced along both axes.
  mat4 tapsAround(float blur) {
    float radius = 0.38 * sqrt(max(blur * blur - LEAST_BLUR * LEAST_BLUR, 0.0));
    vec2 first = radius * vec2(0.894, 0.447) * pixel;
    vec2 second = radius * vec2(-0.447, 0.894) * pixel;
    return mat4(
      textureLod(picture, pictureUv + first, 0.0),
      textureLod(picture, pictureUv - first, 0.0),
      textureLod(picture, pictureUv + second, 0.0),
      textureLod(picture, pictureUv - second, 0.0));
  }

  void main() {
    vec4 centre = textureLod(picture, pictureUv, 0.0);
    vec4 large = textureLod(smoothed, reducedUv, 0.0);
    vec2 range = texelFetch(depthRange, ivec2(gl_FragCoord.xy * ${1 / REDUCTION}), 0).rg;
    // Anti-aliasing mixes the alphas of two surfaces at an edge. Such a pixel counts as part of the nearer one.
    float margin = max(0.15 * (range.y - range.x), 0.02);
    bool isEdge = fwidth(centre.a) > margin && centre.a < range.y - margin;
    float alpha = isEdge ? min(range.x, centre.a) : centre.a;
    float blur = blurOf(alpha);
    float nearestBlur = blurOf(range.x);
    bool isSpilledOver = range.x < alpha - margin && abs(nearestBlur) > LEAST_BLUR && largeShare(nearestBlur) < 1.0;

    mat4 taps = tapsAround(isSpilledOver ? nearestBlur : blur);
    vec4 isInFront = step(vec4(taps[0].a, taps[1].a, taps[2].a, taps[3].a), vec4(alpha - margin));
    float largeWeight = max(largeShare(blur), large.a);
    float frontWeight = isSpilledOver ? 1.0 - max(largeShare(nearestBlur) * largeShare(blur), large.a) : 0.0;
    float behindWeight = abs(blur) > LEAST_BLUR ? 1.0 - largeWeight : 0.0;
    vec4 weights = 0.2 * mix(vec4(behindWeight), vec4(frontWeight), isInFront);
    vec3 base = mix(centre.rgb, large.rgb, largeWeight);
    vec3 replaced = mix(centre.rgb, large.rgb, isSpilledOver ? largeShare(blur) : 0.0);
    gl_FragColor = vec4(base + (taps * weights).rgb - replaced * dot(weights, vec4(1.0)), 1.0);
  }
`;
