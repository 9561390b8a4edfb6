/**
 * The lighting that every surface shares. Shading pixels is most of a frame's cost with no GPU, so this stands in
 * for three's physical model: colours stay in sRGB, and light is applied as its square root, which is gamma 2.
 *
 * Mesa checks the bounds of a uniform each time that a pixel reads it. The shaders that cover most of a picture
 * therefore get their constants as flat varyings, which cost it almost nothing.
 */
import {
  type DepthTexture,
  type IUniform,
  Matrix4,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Vector2,
  Vector3,
  Vector4,
} from 'three';
import { FRAGMENT_EFFECTS, type SurfaceEffects, VERTEX_EFFECTS } from './surface-effects.js';

export const MAX_LAMPS = 12;

/** What decides the shaders' code. */
export interface ShadingVariant {
  readonly hasShadows: boolean;
  readonly hasHighlights: boolean;
  /** Lights other than the one sun that casts shadows. */
  readonly lampCount: number;
  /** The parts of the code that can change from frame to frame. */
  readonly effects: SurfaceEffects;
}

const vectors = (): Vector4[] => Array.from({ length: MAX_LAMPS }, () => new Vector4());

/** One stage's uniforms. Its materials all hold these same objects. */
export class SharedUniforms {
  /** The direction toward the sun. */
  readonly sunDirection = { value: new Vector3() };
  readonly sunLight = { value: new Vector3() };
  /** The strength of the light from the sky and the ground. */
  readonly ambient = { value: 0 };
  /** A position with w = 1, or the direction toward a sun with w = 0. */
  readonly lampPositions = { value: vectors() };
  /** A lamp's light, and in w the inverse square of its range, which is 0 if it has none. */
  readonly lampLights = { value: vectors() };
  /** Where a spot points, and the cosine at which its light ends. All four are multiplied by how sharply it ends. */
  readonly lampCones = { value: vectors() };
  readonly shadowMatrix = { value: new Matrix4() };
  readonly shadowMap: IUniform<DepthTexture | null> = { value: null };
  /** The centre of the part of the shadow map that is used, and how many times narrower than the map it is. */
  readonly shadowWindow = { value: new Vector3() };
  /** The size of one texel of the shadow map, in metres. */
  readonly shadowTexel = { value: 0 };
  readonly pixelAtOneMetre = { value: 0 };
  /** The width of a drawn point, in texels of the frame buffer. */
  readonly pointSize = { value: 0 };
  /** The colour that distance fades to. */
  readonly hazeColor = { value: new Vector3() };
  /** An atmosphere's light on a surface that faces up, sideways and down. */
  readonly lightFromSky = { value: new Vector3() };
  readonly lightFromHorizon = { value: new Vector3() };
  readonly lightFromGround = { value: new Vector3() };
  /** An atmosphere's colours, after its exposure. */
  readonly skyColor = { value: new Vector3() };
  readonly horizonColor = { value: new Vector3() };
  /** What an atmosphere's exposure multiplies the light of unlit and emissive surfaces by. */
  readonly exposure = { value: 1 };
  /** How many times the fog halves what shows of a surface, for each metre. */
  readonly fogDensity = { value: 0 };
  /** It takes a point in the world to a vector whose length is the number of those halvings. */
  readonly fogMatrix = { value: new Matrix4() };
  /** The blur at a depth is `x - y / depth`, in the unit that `blurUnitOf` gives. It is negative in front of the focus. */
  readonly blurCurve = { value: new Vector2() };
}

const DAYLIGHT = /* glsl */ `
  uniform vec3 sunDirection, sunLight, hazeColor;
  uniform float ambient;
  const vec3 FROM_SKY = vec3(0.42, 0.46, 0.54);
  const vec3 FROM_GROUND = vec3(0.2, 0.19, 0.17);

  #ifdef ATMOSPHERE
    uniform vec3 lightFromSky, lightFromHorizon, lightFromGround;
    uniform float exposure;
  #else
    const float exposure = 1.0;
  #endif

  // The sky is brightest a little off the zenith, so that two walls in shade still differ.
  vec3 ambientLight(vec3 normal) {
    #ifdef ATMOSPHERE
      float rise = dot(normal, vec3(-0.3, 0.95, -0.08));
      return mix(lightFromHorizon, rise > 0.0 ? lightFromSky : lightFromGround, abs(rise));
    #else
      return ambient * mix(FROM_GROUND, FROM_SKY, dot(normal, vec3(-0.3, 0.35, -0.08)) + 0.65);
    #endif
  }
`;

export const VERTEX_SHADING = /* glsl */ `
  ${DAYLIGHT}
  ${VERTEX_EFFECTS}
  #ifdef SHADOWS
    uniform mat4 shadowMatrix;
    uniform float shadowTexel, pixelAtOneMetre;
    varying vec3 shadowCoord;
  #endif

  // Looking the shadow up a little off the surface keeps the surface from shadowing itself. Set gl_Position first.
  void setShadowCoord(vec3 worldPosition, vec3 normal) {
    #ifdef SHADOWS
      float lift = 1.5 * shadowTexel;
      #ifdef SIMPLIFIED
        // A shape is drawn with as few triangles as look right, so its faces may sag a pixel inside the shape that casts.
        lift += pixelAtOneMetre * gl_Position.w;
      #endif
      shadowCoord = (shadowMatrix * vec4(worldPosition + normal * lift, 1.0)).xyz;
    #endif
  }
`;

export const FRAGMENT_SHADING = /* glsl */ `
  ${DAYLIGHT}
  ${FRAGMENT_EFFECTS}
  #ifdef SHADOWS
    uniform sampler2DShadow shadowMap;
    uniform vec3 shadowWindow;
    varying vec3 shadowCoord;

    float sunVisibility() {
      vec2 fromCentre = abs(shadowCoord.xy - shadowWindow.xy);
      float outside = clamp(max(fromCentre.x, fromCentre.y) * shadowWindow.z * 20.0 - 9.0, 0.0, 1.0);
      return max(textureLod(shadowMap, vec3(shadowCoord.xy, min(shadowCoord.z, 0.9999)), 0.0), outside);
    }
  #else
    float sunVisibility() { return 1.0; }
  #endif

  #if LAMPS > 0
    uniform vec4 lampPositions[LAMPS], lampLights[LAMPS], lampCones[LAMPS];
  #endif

  // This gives the share of the sun's light that a glossy surface reflects toward the eye.
  float specular(vec3 toEye, vec3 normal, vec3 toSun) {
    float gloss = max(dot(normal, normalize(normalize(toEye) + toSun)), 0.0);
    return 0.1 * gloss / (40.0 - 39.0 * gloss);
  }

  vec3 lampLight(vec3 worldPosition, vec3 normal) {
    vec3 light = vec3(0.0);
    #if LAMPS > 0
      for (int i = 0; i < LAMPS; i++) {
        vec3 toward = lampPositions[i].xyz - worldPosition * lampPositions[i].w;
        float distanceSquared = dot(toward, toward);
        float inverseDistance = inversesqrt(max(distanceSquared, 0.01));
        toward *= inverseDistance;
        float cone = clamp(dot(-toward, lampCones[i].xyz) - lampCones[i].w, 0.0, 1.0);
        float shareOfRange = distanceSquared * lampLights[i].w;
        float fade = max(1.0 - shareOfRange * shareOfRange, 0.0) * cone * cone;
        light += lampLights[i].rgb * (max(dot(normal, toward), 0.0) * inverseDistance * inverseDistance * fade);
      }
    #endif
    return light;
  }
`;

/** A material whose shaders can use the code above. */
export function shadedMaterial(
  shared: SharedUniforms,
  variant: ShadingVariant,
  parameters: ShaderMaterialParameters,
): ShaderMaterial {
  const material = new ShaderMaterial({
    ...parameters,
    uniforms: { ...shared, ...parameters.uniforms },
    defines: {
      SHADOWS: variant.hasShadows,
      HIGHLIGHTS: variant.hasHighlights,
      LAMPS: variant.lampCount,
      ...parameters.defines,
    },
  });
  variant.effects.add(material);
  return material;
}
