import { Mesh } from 'three';
import { screenTriangle } from './screen-pass.js';
import { type ShadingVariant, type SharedUniforms, shadedMaterial } from './shading.js';
import { FRAGMENT_EFFECTS, VERTEX_EFFECTS } from './surface-effects.js';

/** The sky is seen through a layer of fog this deep, so thin fog hides only its lowest part. */
const FOG_LAYER_METRES = 2;

const VARYINGS = /* glsl */ `
  varying vec3 ray;
  flat varying vec3 haze;
  #ifdef ATMOSPHERE
    flat varying vec3 zenith, horizon, toSun, sunGlow;
    flat varying float fogOverhead;
  #endif
`;

const VERTEX = /* glsl */ `
  uniform vec3 hazeColor, skyColor, horizonColor, sunDirection, sunLight;
  uniform float fogDensity;
  ${VERTEX_EFFECTS}
  ${VARYINGS}
  void main() {
    haze = hazeColor;
    #ifdef ATMOSPHERE
      zenith = skyColor;
      horizon = horizonColor;
      toSun = sunDirection;
      sunGlow = 0.5 * sqrt(sunLight);
      fogOverhead = fogDensity * ${FOG_LAYER_METRES}.0;
    #endif
    setEffects(vec3(0.0));
    vec2 slope = isOrthographic ? vec2(0.0) : position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    ray = vec3(slope, -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  ${FRAGMENT_EFFECTS}
  ${VARYINGS}
  void main() {
    float inverseLength = inversesqrt(dot(ray, ray));
    float rise = ray.y * inverseLength;
    float depth = 1.0 - max(rise, 0.0);
    depth *= depth;
    float clear = clamp(rise * 300.0 + 0.5, 0.0, 1.0);
    #ifdef ATMOSPHERE
      // The horizon's colour reaches higher on the side of the sun, and the sun has a glow around it.
      float towardSun = dot(ray, toSun) * inverseLength;
      depth *= depth;
      vec3 sky = mix(zenith, horizon, depth * mix(depth * depth, 1.0, 0.45 + 0.3 * towardSun));
      float facing = max(towardSun, 0.0);
      sky = rollOff(sky + sunGlow * (facing / (150.0 - 149.0 * facing)));
      clear *= exp2(-fogOverhead / max(rise, 1e-4));
    #else
      vec3 sky = mix(vec3(0.33, 0.53, 0.80), vec3(0.85, 0.89, 0.92), depth * depth);
    #endif
    gl_FragColor = vec4(mix(haze, sky, clear), alphaAt(0.0));
  }
`;

/** The sky, which fills every pixel that nothing else has covered. */
export function createSky(shared: SharedUniforms, variant: ShadingVariant): Mesh {
  const material = shadedMaterial(shared, variant, {
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    depthWrite: false,
  });
  return new Mesh(screenTriangle(), material);
}
