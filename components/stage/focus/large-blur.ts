/** The shaders that prepare the small picture for `GATHER`, and that smooth its result. */
import { BLUR_CODE, REDUCTION } from './blur-code.js';

/** A blur's radius is at most this many tiles. */
export const REACH_TILES = 2;

/** Writes the alpha of the nearest surface around each texel of the small picture to red, and of the farthest to green. */
export const DEPTH_RANGE = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D picture;
  float alphaAt(float x, float y) {
    ivec2 size = textureSize(picture, 0);
    vec2 uv = (gl_FragCoord.xy * ${REDUCTION}.0 + vec2(x, y)) * pixel;
    return texelFetch(picture, clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1), 0).a;
  }
  void main() {
    vec4 corners = vec4(alphaAt(-4.5, -4.5), alphaAt(4.5, -4.5), alphaAt(-4.5, 4.5), alphaAt(4.5, 4.5));
    float centre = alphaAt(0.5, 0.5);
    vec2 nearer = min(corners.xy, corners.zw);
    vec2 farther = max(corners.xy, corners.zw);
    gl_FragColor = vec4(min(centre, min(nearer.x, nearer.y)), max(centre, max(farther.x, farther.y)), 0.0, 1.0);
  }
`;

/**
 * Makes the small picture, each texel from 6 × 6 pixels. Beside a surface that is sharp or nearly so, a texel holds the
 * background alone, so that the surface gets no halo.
 */
export const REDUCE = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D picture, depthRange;
  void main() {
    vec2 range = texelFetch(depthRange, ivec2(gl_FragCoord.xy), 0).rg;
    vec4 sum = vec4(0.0);
    vec4 background = vec4(0.0);
    float nearest = 1.0;
    float farthest = 0.0;
    for (int index = 0; index < 9; index++) {
      vec2 offset = 2.0 * vec2(index % 3 - 1, index / 3 - 1);
      vec4 tap = textureLod(picture, (gl_FragCoord.xy * ${REDUCTION}.0 + offset) * pixel, 0.0);
      sum += vec4(tap.rgb, 1.0) * (3.0 - 0.5 * abs(offset.x)) * (3.0 - 0.5 * abs(offset.y));
      background += vec4(tap.rgb, 1.0) * step(range.y - 0.02, tap.a);
      nearest = min(nearest, tap.a);
      farthest = max(farthest, tap.a);
    }
    // A tap that straddles an edge has an alpha between those of the two surfaces.
    if (farthest - nearest > 0.01) nearest = min(nearest, range.x);
    bool isBesideSharp = largeShare(blurOf(range.x)) < 0.5 && range.y - range.x > 0.04;
    if (!isBesideSharp) gl_FragColor = vec4(sum.rgb / sum.a, nearest);
    else if (background.a > 0.0) gl_FragColor = vec4(background.rgb / background.a, range.y);
    else gl_FragColor = vec4(sum.rgb / sum.a, range.x);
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
  uniform sampler2D reduced, gathered, spreadTiles, depthRange;
  uniform int tileTexels;
  void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float ownBlur = blurOf(texelFetch(reduced, texel, 0).a);
    float nearestBlur = blurOf(texelFetch(spreadTiles, ivec2(gl_FragCoord.xy / float(tileTexels)), 0).a);
    vec2 texelSize = 1.0 / vec2(textureSize(gathered, 0));
    // A less blurred surface close by must not be spread as widely as its background.
    float closeBlur = blurOf(texelFetch(depthRange, texel, 0).r);
    float backgroundBlur = ownBlur > 0.0 && largeShare(max(closeBlur, 0.0)) > 0.0 ? min(ownBlur, closeBlur) : ownBlur;
    vec2 offset = 0.5 * texelSize * smoothing(max(abs(backgroundBlur), -nearestBlur));
    gl_FragColor = 0.25 * (
      textureLod(gathered, pictureUv - offset, 0.0) +
      textureLod(gathered, pictureUv + offset, 0.0) +
      textureLod(gathered, pictureUv + vec2(offset.x, -offset.y), 0.0) +
      textureLod(gathered, pictureUv + vec2(-offset.x, offset.y), 0.0));
  }
`;
