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
  const float MAX_TAPS = 64.0, TAPS_PER_TEXEL = 4.0;
  // A disc of this radius spreads as widely as an even block of 3 x 3 texels.
  const float BLOCK_RADIUS = 1.63;

  ivec2 lastTexel;
  float ownBlur, ownRadius, addedSpread;
  // These are sums of colours, each with its weight in alpha.
  vec4 own, spill, neighbours;

  // This is in texels. Reducing, smoothing and enlarging blur too, so their spread is taken off.
  float radiusOf(float blur) {
    float radius = blur / ${2 * REDUCTION}.0;
    return sqrt(max(radius * radius - addedSpread, 0.01));
  }

  vec4 tapAt(vec2 offset) {
    return texelFetch(reduced, clamp(ivec2(gl_FragCoord.xy + offset), ivec2(0), lastTexel), 0);
  }

  float blockWeight(vec2 offset, float radius) {
    float side = min(radius * radius / 8.0, 1.0 / 3.0);
    vec2 weights = mix(vec2(1.0 - 2.0 * side), vec2(side), abs(offset));
    return weights.x * weights.y;
  }

  void addBlockTap(vec2 offset) {
    vec4 tap = tapAt(offset);
    float blur = blurOf(tap.a);
    float front = inFront(blur, ownBlur);
    vec4 color = vec4(tap.rgb, 1.0);
    own += color * (blockWeight(offset, ownRadius) * (1.0 - front));
    spill += color * (blockWeight(offset, radiusOf(blur)) * front * largeShare(blur));
    neighbours += color * (largeShare(blur) * abs(blur));
  }

  void gatherBlock() {
    for (int tap = 0; tap < 9; tap++) addBlockTap(vec2(tap % 3 - 1, tap / 3 - 1));
  }

  // The spiral differs for each texel of a block of 2 x 2. A tap stands for a ring, so its weight grows with its reach.
  void gatherSpiral(float radius) {
    float spacing = radius / min(ceil(TAPS_PER_TEXEL * radius), MAX_TAPS);
    vec2 parity = vec2(ivec2(gl_FragCoord.xy) & 1);
    vec2 direction = (2.0 * parity - 1.0) * 0.7071068;
    for (float reach = spacing * dot(vec3(parity, 0.5), vec3(0.5, 0.25, 0.25)); reach < radius; reach += spacing) {
      vec4 tap = tapAt(reach * direction);
      float blur = blurOf(tap.a);
      float tapRadius = radiusOf(blur);
      float front = inFront(blur, ownBlur);
      vec4 color = vec4(tap.rgb, 1.0);
      vec4 ring = color * (2.0 * reach * spacing);
      own += ring * (reach < ownRadius ? 1.0 - front : 0.0);
      spill += ring * (reach < tapRadius ? front * largeShare(blur) / (tapRadius * tapRadius) : 0.0);
      neighbours += color * (reach < 3.0 ? largeShare(blur) * abs(blur) : 0.0);
      direction = GOLDEN_TURN * direction;
    }
  }

  void main() {
    lastTexel = textureSize(reduced, 0) - 1;
    vec4 centre = tapAt(vec2(0.0));
    ownBlur = blurOf(centre.a);
    float nearestBlur = blurOf(texelFetch(spreadTiles, ivec2(gl_FragCoord.xy) / tileTexels, 0).a);
    float widestBlur = max(abs(ownBlur), -nearestBlur);
    addedSpread = 1.0 + 2.0 * smoothing(widestBlur);
    ownRadius = radiusOf(ownBlur);
    own = neighbours = vec4(centre.rgb, 1.0) * 1e-3;
    spill = vec4(0.0);
    float radius = radiusOf(widestBlur);
    if (radius > BLOCK_RADIUS) gatherSpiral(radius);
    else gatherBlock();

    float cover = min(spill.a, 1.0);
    vec4 sum = own * (largeShare(ownBlur) * (1.0 - cover) / own.a) + spill / max(spill.a, 1.0);
    // A sharp texel takes the colour of any blurred ones around it, so that enlarging spreads no halo from it.
    vec4 color = sum.a > 1e-3 ? sum : neighbours;
    gl_FragColor = vec4(color.rgb / color.a, ownBlur < 0.0 ? sum.a : cover);
  }
`;
