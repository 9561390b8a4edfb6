/** The shaders that prepare the small picture for `GATHER`, and that smooth its result. */
import { BLUR_CODE, REDUCTION } from './blur-code.js';

/** A blur's radius is at most this many tiles. */
export const REACH_TILES = 2;

/** Makes the small picture. Where a blurred background meets a sharper surface, a texel holds the background alone. */
export const REDUCE = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D picture;
  uniform vec2 pixel;
  void main() {
    vec2 centre = gl_FragCoord.xy * ${REDUCTION}.0 * pixel;
    mat4 taps = mat4(
      textureLod(picture, centre - pixel, 0.0),
      textureLod(picture, centre + pixel, 0.0),
      textureLod(picture, centre + vec2(pixel.x, -pixel.y), 0.0),
      textureLod(picture, centre + vec2(-pixel.x, pixel.y), 0.0));
    vec4 alphas = vec4(taps[0].a, taps[1].a, taps[2].a, taps[3].a);
    float nearest = min(min(alphas.x, alphas.y), min(alphas.z, alphas.w));
    float farthest = max(max(alphas.x, alphas.y), max(alphas.z, alphas.w));
    bool isForeground = largeShare(min(blurOf(nearest), 0.0)) > 0.0;
    vec4 weights = isForeground ? vec4(1.0) : clamp(1.5 - 25.0 * (farthest - alphas), 0.0, 1.0);
    gl_FragColor = vec4((taps * weights).rgb / dot(weights, vec4(1.0)), isForeground ? nearest : farthest);
  }
`;

/** Finds the nearest surface in each tile of the small picture. */
export const NEAREST_IN_TILE = /* glsl */ `
  uniform sampler2D reduced;
  uniform int tileTexels;
  void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * tileTexels;
    ivec2 end = min(first + tileTexels, textureSize(reduced, 0));
    float nearest = 1.0;
    for (int y = first.y; y < end.y; y++) {
      for (int x = first.x; x < end.x; x++) nearest = min(nearest, texelFetch(reduced, ivec2(x, y), 0).a);
    }
    gl_FragColor = vec4(nearest);
  }
`;

/** Finds the nearest surface whose blur reaches each tile. */
export const SPREAD_TILES = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D tiles;
  uniform int tileTexels;
  void main() {
    ivec2 last = textureSize(tiles, 0) - 1;
    float nearest = 1.0;
    for (int y = -${REACH_TILES}; y <= ${REACH_TILES}; y++) {
      for (int x = -${REACH_TILES}; x <= ${REACH_TILES}; x++) {
        float alpha = texelFetch(tiles, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), last), 0).a;
        float gapPixels = length(vec2(max(abs(ivec2(x, y)) - 1, 0) * tileTexels * ${REDUCTION}));
        if (-0.5 * blurOf(alpha) > gapPixels) nearest = min(nearest, alpha);
      }
    }
    gl_FragColor = vec4(nearest);
  }
`;

/** Averages the four spirals of `GATHER`. */
export const SMOOTH = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D reduced, gathered, spreadTiles;
  uniform int tileTexels;
  void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float ownBlur = blurOf(texelFetch(reduced, texel, 0).a);
    float nearestBlur = blurOf(texelFetch(spreadTiles, texel / tileTexels, 0).a);
    vec2 texelSize = 1.0 / vec2(textureSize(gathered, 0));
    vec2 offset = 0.5 * texelSize * smoothing(max(abs(ownBlur), -nearestBlur));
    gl_FragColor = 0.25 * (
      textureLod(gathered, pictureUv - offset, 0.0) +
      textureLod(gathered, pictureUv + offset, 0.0) +
      textureLod(gathered, pictureUv + vec2(offset.x, -offset.y), 0.0) +
      textureLod(gathered, pictureUv + vec2(-offset.x, offset.y), 0.0));
  }
`;
