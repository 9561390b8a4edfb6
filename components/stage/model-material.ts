/** A model's materials, in the stage's own shading. */
import {
  Color,
  DoubleSide,
  type IUniform,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector3,
  Vector4,
} from 'three';
import { weightSetsOf } from './detail/weight-sets.js';
import { type Part, uvNameOf } from './part.js';
import {
  FRAGMENT_SHADING,
  type ShadingVariant,
  type SharedUniforms,
  shadedMaterial,
  VERTEX_SHADING,
} from './shading.js';
import { BLEND_KEEPING_ALPHA, WRITE_ALPHA_ALONE } from './surface-effects.js';

const GLOSSY_BELOW_ROUGHNESS = 0.7;

/** three skins with four weights. This takes its place for a mesh that has more, whose weights add up to 1. */
const MANY_WEIGHTS = /* glsl */ `
  #if defined(USE_SKINNING) && WEIGHT_SETS > 1
    #define MANY_WEIGHTS
    attribute vec4 skinIndex1, skinWeight1;
    #if WEIGHT_SETS > 2
      attribute vec4 skinIndex2, skinWeight2;
    #endif
    #if WEIGHT_SETS > 3
      attribute vec4 skinIndex3, skinWeight3;
    #endif

    mat4 blendJoints(vec4 joints, vec4 weights) {
      return weights.x * getBoneMatrix(joints.x) + weights.y * getBoneMatrix(joints.y) +
        weights.z * getBoneMatrix(joints.z) + weights.w * getBoneMatrix(joints.w);
    }

    mat4 blendAllJoints() {
      mat4 sum = blendJoints(skinIndex, skinWeight) + blendJoints(skinIndex1, skinWeight1);
      #if WEIGHT_SETS > 2
        sum += blendJoints(skinIndex2, skinWeight2);
      #endif
      #if WEIGHT_SETS > 3
        sum += blendJoints(skinIndex3, skinWeight3);
      #endif
      return bindMatrixInverse * sum;
    }
  #endif
`;

const VERTEX = /* glsl */ `
  #include <morphtarget_pars_vertex>
  #include <skinning_pars_vertex>
  ${MANY_WEIGHTS}
  ${VERTEX_SHADING}
  uniform mat3 baseTransform, emissiveTransform;
  uniform float pointSize;
  // The depth pass and the surface must put a vertex in exactly the same place.
  invariant gl_Position;
  varying vec3 worldPosition, direction;
  varying vec2 baseUv, emissiveUv;
  varying vec4 tint;

  void main() {
    vec3 objectNormal = normal;
    vec3 transformed = position;
    #include <morphnormal_vertex>
    #include <morphtarget_vertex>
    #if defined(MANY_WEIGHTS)
      mat4 skinMatrix = blendAllJoints();
      objectNormal = mat3(skinMatrix) * objectNormal;
      transformed = (skinMatrix * vec4(transformed, 1.0)).xyz;
    #elif defined(USE_SKINNING)
      #include <skinbase_vertex>
      #include <skinnormal_vertex>
      #include <skinning_vertex>
      // Quantised weights do not add up to exactly 1.
      transformed /= dot(skinWeight, vec4(1.0));
    #endif
    vec4 local = vec4(transformed, 1.0);
    #ifdef USE_INSTANCING
      local = instanceMatrix * local;
      // The cofactors turn a normal as the inverse transpose does, but for their sign in a mirrored instance.
      mat3 axes = mat3(instanceMatrix);
      mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
      objectNormal = cofactors * objectNormal * sign(dot(axes[0], cofactors[0]));
    #endif
    #ifdef BATCHED
      // A batch's matrices are relative to the camera's position, so that far from the origin nothing trembles.
      worldPosition = cameraPosition + local.xyz;
      direction = objectNormal;
      gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * local.xyz, 1.0);
    #else
      worldPosition = (modelMatrix * local).xyz;
      direction = (normalMatrix * objectNormal) * mat3(viewMatrix);
      gl_Position = projectionMatrix * (modelViewMatrix * local);
    #endif
    direction *= inversesqrt(max(dot(direction, direction), 1e-30));
    #ifdef BASE_UV
      baseUv = (baseTransform * vec3(BASE_UV, 1.0)).xy;
    #endif
    #ifdef EMISSIVE_UV
      emissiveUv = (emissiveTransform * vec3(EMISSIVE_UV, 1.0)).xy;
    #endif
    #if defined(USE_COLOR_ALPHA)
      tint = vec4(sqrt(color.rgb), color.a);
    #elif defined(USE_COLOR)
      tint = vec4(sqrt(color.rgb), 1.0);
    #endif
    #ifdef FACETED
      // With no normal, the shadow is looked up a little toward the eye.
      setShadowCoord(worldPosition, 2.0 * normalize(cameraPosition - worldPosition));
    #elif defined(DOUBLE_SIDED)
      setShadowCoord(worldPosition, dot(direction, sunDirection) < 0.0 ? -direction : direction);
    #else
      setShadowCoord(worldPosition, direction);
    #endif
    setEffects(worldPosition);
    gl_PointSize = pointSize;
  }
`;

const SURFACE = /* glsl */ `
  uniform vec4 baseColor;
  uniform vec3 emissiveColor;
  uniform sampler2D baseMap, emissiveMap;
  varying vec3 worldPosition, direction;
  varying vec2 baseUv, emissiveUv;
  varying vec4 tint;

  vec4 surfaceColor() {
    vec4 surface = baseColor;
    #ifdef BASE_UV
      surface *= texture2D(baseMap, baseUv);
    #endif
    #if defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
      surface *= tint;
    #endif
    #ifdef CUTOFF
      if (surface.a < CUTOFF) discard;
    #endif
    return surface;
  }
`;

const FRAGMENT = /* glsl */ `
  ${FRAGMENT_SHADING}
  ${SURFACE}

  void main() {
    vec4 surface = surfaceColor();
    #ifdef FACETED
      vec3 normal = normalize(cross(dFdx(worldPosition), dFdy(worldPosition)));
    #else
      vec3 normal = direction * inversesqrt(max(dot(direction, direction), 1e-12));
      #ifdef DOUBLE_SIDED
        if (!gl_FrontFacing) normal = -normal;
      #endif
    #endif
    #ifndef UNLIT
      float sun = max(dot(normal, sunDirection), 0.0) * sunVisibility();
      vec3 light = ambientLight(normal) + sunLight * sun + lampLight(worldPosition, normal);
      vec3 lit = surface.rgb * surface.rgb * light;
      #if defined(EMISSIVE_UV)
        vec3 texel = texture2D(emissiveMap, emissiveUv).rgb;
        lit += exposure * emissiveColor * texel * texel;
      #elif defined(EMISSIVE)
        lit += exposure * emissiveColor;
      #endif
      #if defined(HIGHLIGHTS) && defined(GLOSSY)
        lit += sunLight * (sun * specular(cameraPosition - worldPosition, normal, sunDirection));
      #endif
      surface.rgb = sqrt(lit);
    #else
      surface.rgb *= sqrt(exposure);
    #endif
    gl_FragColor = finishSurface(surface.rgb);
    #ifdef BLENDED
      gl_FragColor.a = surface.a;
    #endif
  }
`;

/** Exporters often mark hair, or a whole character, as blended. It must still come into focus. */
const BLUR_OF_BLENDED = /* glsl */ `
  ${FRAGMENT_SHADING}
  ${SURFACE}

  void main() {
    if (surfaceColor().a < 0.5) discard;
    gl_FragColor = vec4(alphaAt(gl_FragCoord.w));
  }
`;

const SOLID_DEPTH = 'void main() { gl_FragColor = vec4(1.0); }';
const CUT_OUT_DEPTH = `${SURFACE} void main() { gl_FragColor = surfaceColor(); }`;

function mapping(
  name: 'base' | 'emissive',
  texture: Texture | null | undefined,
  { geometry }: Part,
): { uv: string | false; uniforms: Record<string, IUniform> } {
  const uv = uvNameOf(texture, geometry);
  if (!texture || !uv) return { uv: false, uniforms: {} };
  texture.updateMatrix();
  return { uv, uniforms: { [`${name}Map`]: { value: texture }, [`${name}Transform`]: { value: texture.matrix } } };
}

function parametersOf(part: Part, isBatched: boolean): ShaderMaterialParameters {
  const { geometry, material, mode } = part;
  const base = mapping('base', material.map, part);
  const emissive = mapping('emissive', material.emissiveMap, part);
  const color = material.color.clone().convertLinearToSRGB();
  const emitted = (material.emissive?.clone() ?? new Color(0)).multiplyScalar(material.emissiveIntensity ?? 1);
  return {
    vertexShader: VERTEX,
    side: material.side,
    vertexColors: geometry.hasAttribute('color'),
    uniforms: {
      baseColor: { value: new Vector4(color.r, color.g, color.b, material.opacity) },
      emissiveColor: { value: new Vector3().setFromColor(emitted) },
      ...base.uniforms,
      ...emissive.uniforms,
    },
    defines: {
      BATCHED: isBatched,
      WEIGHT_SETS: weightSetsOf(geometry).length,
      SIMPLIFIED: true,
      BASE_UV: base.uv,
      EMISSIVE_UV: emissive.uv,
      EMISSIVE: emitted.r + emitted.g + emitted.b > 0,
      ...Object.fromEntries(
        [base.uv, emissive.uv].flatMap((uv) => (uv && uv !== 'uv' ? [[`USE_${uv.toUpperCase()}`, '']] : [])),
      ),
      CUTOFF: material.alphaTest > 0 && material.alphaTest.toFixed(4),
      FACETED: mode === 'Mesh' && !geometry.hasAttribute('normal'),
      UNLIT: mode !== 'Mesh' || material.type === 'MeshBasicMaterial',
      GLOSSY: material.roughness < GLOSSY_BELOW_ROUGHNESS,
      BLENDED: material.transparent,
    },
  };
}

/** The materials that one part is drawn with. */
export interface PartMaterials {
  readonly surface: ShaderMaterial;
  /** It draws into the shadow map. A part that casts no shadow has none. */
  readonly caster: ShaderMaterial | undefined;
  /** It draws depth alone, before any surface. A part that cannot hide what is behind it has none. */
  readonly occluder: ShaderMaterial | undefined;
  /** It writes the focus blur of a part that blends, where that is mostly opaque. Other parts write it with their colour. */
  readonly blur: ShaderMaterial | undefined;
}

/** `isBatched` says that the part is drawn through `ModelBatches`. */
export function createMaterials(
  part: Part,
  isBatched: boolean,
  shared: SharedUniforms,
  variant: ShadingVariant,
): PartMaterials {
  const { transparent, alphaTest, type } = part.material;
  const parameters = parametersOf(part, isBatched);
  const surface = shadedMaterial(shared, variant, {
    ...parameters,
    fragmentShader: FRAGMENT,
    transparent,
    depthWrite: !transparent,
    ...(transparent && BLEND_KEEPING_ALPHA),
  });
  const depthOnly = { ...parameters, fragmentShader: alphaTest > 0 ? CUT_OUT_DEPTH : SOLID_DEPTH, colorWrite: false };
  const casts = variant.hasShadows && part.mode === 'Mesh' && !transparent && type !== 'MeshBasicMaterial';
  // Both sides cast, since a level's walls and roofs often have only one.
  const caster = casts ? new ShaderMaterial({ ...depthOnly, side: DoubleSide }) : undefined;
  // An occluder lies a little behind its own surface, so that the surface always passes the depth test.
  const pushedBack = { polygonOffset: true, polygonOffsetFactor: 0.5, polygonOffsetUnits: 4 };
  const occluder = isBatched && alphaTest === 0 ? new ShaderMaterial({ ...depthOnly, ...pushedBack }) : undefined;
  const blurOnly = { ...parameters, fragmentShader: BLUR_OF_BLENDED, ...WRITE_ALPHA_ALONE };
  const blur = transparent ? shadedMaterial(shared, variant, blurOnly) : undefined;
  return { surface, caster, occluder, blur };
}
