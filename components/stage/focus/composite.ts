/** The shaders that draw small blurs at full resolution, and put the finished picture together. */
import { BLUR_CODE, REDUCTION } from './blur-code.js';

/** Writes the alpha of the nearest surface around each texel of the small picture to red, and of the farthest to green. */
export const DEPTH_RANGE = /* glsl */ `
  uniform sampler2D picture;
  uniform vec2 pixel;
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

/** Most pixels take only three look-ups. Software runs a branch only for the groups of pixels that need it. */
export const COMPOSITE = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D picture, smoothed, depthRange;
  uniform vec2 pixel, toReduced;
  const float LEAST_BLUR = 1.5;

  bool isSmall(float blur) {
    return abs(blur) > LEAST_BLUR && largeShare(blur) < 1.0;
  }

  // With the centre, these four taps spread as widely as a disc does. They are evenly spaced along both axes.
  mat4 tapsAround(float blur) {
    float radius = 0.39 * sqrt(max(blur * blur - LEAST_BLUR * LEAST_BLUR, 0.0));
    vec2 first = radius * vec2(0.894, 0.447) * pixel;
    vec2 second = radius * vec2(-0.447, 0.894) * pixel;
    return mat4(
      textureLod(picture, pictureUv + first, 0.0),
      textureLod(picture, pictureUv - first, 0.0),
      textureLod(picture, pictureUv + second, 0.0),
      textureLod(picture, pictureUv - second, 0.0));
  }

  vec4 tapsInFront(mat4 taps, float blur) {
    return vec4(
      inFront(blurOf(taps[0].a), blur),
      inFront(blurOf(taps[1].a), blur),
      inFront(blurOf(taps[2].a), blur),
      inFront(blurOf(taps[3].a), blur));
  }

  void main() {
    vec4 centre = textureLod(picture, pictureUv, 0.0);
    vec2 range = texelFetch(depthRange, ivec2(gl_FragCoord.xy) / ${REDUCTION}, 0).rg;
    // Anti-aliasing mixes the alphas of two surfaces at an edge. Such a pixel counts as part of the nearer one.
    float margin = max(0.15 * (range.y - range.x), 0.01);
    bool isEdge = fwidth(centre.a) > margin && centre.a < range.y - margin;
    float blur = blurOf(isEdge ? min(range.x, centre.a) : centre.a);
    float nearestBlur = blurOf(range.x);

    vec3 color = centre.rgb;
    if (isSmall(blur)) {
      mat4 taps = tapsAround(blur);
      vec4 weights = 1.0 - tapsInFront(taps, blur);
      color = (color + (taps * weights).rgb) / (1.0 + dot(weights, vec4(1.0)));
    }
    vec4 large = textureLod(smoothed, pictureUv * toReduced, 0.0);
    color = mix(color, large.rgb, max(largeShare(blur), large.a));
    if (isSmall(nearestBlur) && inFront(nearestBlur, blur) > 0.0) {
      mat4 taps = tapsAround(nearestBlur);
      vec4 weights = tapsInFront(taps, blur) * (0.2 * (1.0 - largeShare(nearestBlur)) * (1.0 - large.a));
      color = color * (1.0 - dot(weights, vec4(1.0))) + (taps * weights).rgb;
    }
    gl_FragColor = vec4(color, 1.0);
  }
`;
