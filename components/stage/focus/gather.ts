import { BLUR_CODE, REDUCTION } from './blur-code.js';

/**
 * Blurs the small picture. It averages each texel's own disc without what is in front of it, and lays over that the
 * nearer surfaces whose discs reach it. Alpha says how much of a sharp surface those cover.
 */
export const GATHER = /* glsl */ `
  ${BLUR_CODE}
  uniform sampler2D reduced, spreadTiles;
  uniform int tileTexels;
  const mat2 GOLDEN_TURN = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);
  const float MAX_TAPS = 56.0, TAPS_PER_TEXEL = 3.5;
  // Up to this square of a radius, a texel and its four diagonal neighbours can spread as widely as the disc.
  const float CORNERS_SPREAD = 3.2;

  ivec2 lastTexel;
  float ownBlur, ownSpread, widestBlur;
  // These are sums of colours, each with its weight in alpha.
  vec4 own, spill, neighbours;

  // A spread is the square of a radius in texels. Reducing, smoothing and enlarging blur too, so theirs is taken off.
  float spreadOf(float blur, float smoothedBlur) {
    float radius = blur * ${1 / (2 * REDUCTION)};
    return max(radius * radius - 1.2 - 2.0 * smoothing(smoothedBlur), 0.01);
  }

  vec4 tapAt(vec2 offset) {
    return texelFetch(reduced, clamp(ivec2(gl_FragCoord.xy + offset), ivec2(0), lastTexel), 0);
  }

  void gatherCorners() {
    for (int corner = 0; corner < 4; corner++) {
      vec4 tap = tapAt(vec2(corner & 1, corner >> 1) * 2.0 - 1.0);
      float blur = blurOf(tap.a);
      float front = inFront(blur, ownBlur);
      vec4 color = vec4(tap.rgb, 1.0);
      own += color * (ownSpread / 16.0 * (1.0 - front));
      float spread = spreadOf(blur, blur);
      spill += color * (spread <= CORNERS_SPREAD ? spread / 16.0 * front * largeShare(blur) : 0.0);
      neighbours += color * (largeShare(blur) * abs(blur));
    }
  }

  // The spiral differs for each texel of a block of 2 x 2. A tap stands for a ring, so its weight grows with its reach.
  void gatherSpiral(float radius) {
    float spacing = radius / min(ceil(TAPS_PER_TEXEL * radius), MAX_TAPS);
    vec2 parity = vec2(ivec2(gl_FragCoord.xy) & 1);
    vec2 direction = (2.0 * parity - 1.0) * 0.7071068;
    for (float reach = spacing * dot(vec3(parity, 0.5), vec3(0.5, 0.25, 0.25)); reach < radius; reach += spacing) {
      vec4 tap = tapAt(reach * direction);
      float blur = blurOf(tap.a);
      float spread = spreadOf(blur, widestBlur);
      float front = inFront(blur, ownBlur);
      vec4 ring = vec4(tap.rgb, 1.0) * (2.0 * reach * spacing);
      own += ring * (reach * reach < ownSpread ? 1.0 - front : 0.0);
      spill += ring * (reach * reach < spread && spread > CORNERS_SPREAD ? front / spread : 0.0);
      direction = GOLDEN_TURN * direction;
    }
  }

  void main() {
    lastTexel = textureSize(reduced, 0) - 1;
    vec4 centre = tapAt(vec2(0.0));
    ownBlur = blurOf(centre.a);
    float nearestBlur = blurOf(texelFetch(spreadTiles, ivec2(gl_FragCoord.xy / float(tileTexels)), 0).a);
    widestBlur = max(abs(ownBlur), -nearestBlur);
    float widestSpread = spreadOf(widestBlur, widestBlur);
    ownSpread = spreadOf(ownBlur, widestBlur);
    neighbours = vec4(centre.rgb, 1.0) * 1e-3;
    own = vec4(centre.rgb, 1.0) * max(1.0 - ownSpread / 4.0, 1e-3);
    spill = vec4(0.0);
    gatherCorners();
    if (widestSpread > CORNERS_SPREAD) {
      own = vec4(centre.rgb, 1.0) * 1e-3;
      gatherSpiral(sqrt(widestSpread));
    }

    float cover = min(spill.a, 1.0);
    vec4 sum = own * (largeShare(ownBlur) * (1.0 - cover) / own.a) + spill / max(spill.a, 1.0);
    // A sharp texel takes the colour of any blurred ones around it, so that enlarging spreads no halo from it.
    vec4 color = sum.a > 1e-3 ? sum : neighbours;
    gl_FragColor = vec4(color.rgb / color.a, ownBlur < 0.0 ? sum.a : cover);
  }
`;
