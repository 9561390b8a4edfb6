import {
  BufferAttribute,
  BufferGeometry,
  Group,
  Mesh,
  type PerspectiveCamera,
  PlaneGeometry,
  type ShaderMaterial,
  Vector2,
  Vector3,
  Vector4,
} from 'three';
import { fromHex } from '../../core/math/color.js';
import type { Setting } from '../../core/picture/types.js';
import {
  FRAGMENT_SHADING,
  type ShadingVariant,
  type SharedUniforms,
  shadedMaterial,
  VERTEX_SHADING,
} from './shading.js';

const HAZE = '#aab6c2';
const GROUND = '#868c8a';
/** Above this height the grid's cells grow tenfold for each tenfold of height, so that it stays readable. */
const METRE_GRID_CEILING = 40;

const SKY_VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }
`;

const SKY_FRAGMENT = /* glsl */ `
  uniform vec3 hazeColor;
  varying vec3 ray;
  void main() {
    float rise = ray.y * inversesqrt(dot(ray, ray));
    float depth = 1.0 - max(rise, 0.0);
    depth *= depth;
    vec3 sky = mix(vec3(0.33, 0.53, 0.80), vec3(0.85, 0.89, 0.92), depth * depth);
    gl_FragColor = vec4(mix(hazeColor, sky, clamp(rise * 300.0 + 0.5, 0.0, 1.0)), 1.0);
  }
`;

const GROUND_VERTEX = /* glsl */ `
  ${VERTEX_SHADING}
  varying vec2 fromEye;
  void main() {
    vec3 place = (modelMatrix * vec4(position, 1.0)).xyz;
    fromEye = position.xz * modelMatrix[0][0];
    placeInShadow(place, vec3(0.0));
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0));
  }
`;

const GROUND_FRAGMENT = /* glsl */ `
  ${FRAGMENT_SHADING}
  uniform vec3 groundColor, groundPlace;
  uniform vec4 gridPhase, gridScale;
  uniform vec2 gridStrength;
  uniform float fadeScale;
  varying vec2 fromEye;
  const vec4 HALF_LINE = vec4(0.012, 0.012, 0.003, 0.003);

  void main() {
    // Fine lines across x and z, then coarse ones. A line thinner than a pixel is drawn a pixel wide and
    // fainter, and where cells shrink to a few pixels they give way to their average, so nothing shimmers.
    vec4 cell = fromEye.xyxy * gridScale + gridPhase;
    vec4 pixel = fwidth(fromEye).xyxy * gridScale;
    vec4 drawn = max(HALF_LINE, pixel * 0.75);
    vec4 cover = clamp((drawn - abs(fract(cell) - 0.5)) / (pixel * 1.5) + 0.5, 0.0, 1.0) * HALF_LINE / drawn;
    cover = mix(cover, 2.0 * HALF_LINE, clamp(pixel * 5.0 - 0.75, 0.0, 1.0));
    float lines = dot(max(cover.xz, cover.yw), gridStrength);

    vec3 place = groundPlace + vec3(fromEye.x, 0.0, fromEye.y);
    vec3 light = lightOn(place, vec3(0.0, 1.0, 0.0), max(sunDirection.y, 0.0) * sunVisibility());
    float clear = max(1.0 - length(fromEye) * fadeScale, 0.0);
    clear *= clear;
    gl_FragColor = vec4(mix(hazeColor, (groundColor + lines) * sqrt(light), clear * clear), 1.0);
  }
`;

/** The sky and the ground. They are drawn last, so that pixels which objects cover are never shaded for them. */
export class Backdrop extends Group {
  private readonly ground: Mesh<PlaneGeometry, ShaderMaterial> | undefined;

  constructor(
    { background, ground = true, groundHeight = 0 }: Setting['environment'],
    shared: SharedUniforms,
    variant: ShadingVariant,
  ) {
    super();
    shared.hazeColor.value.fromArray(fromHex(background ?? HAZE));
    if (ground) {
      const groundColor = new Vector3(...fromHex(GROUND));
      const material = shadedMaterial(shared, variant, {
        vertexShader: GROUND_VERTEX,
        fragmentShader: GROUND_FRAGMENT,
        // A floor of the user's own, at the same height, must win.
        polygonOffset: true,
        polygonOffsetFactor: 1,
        polygonOffsetUnits: 4,
        uniforms: {
          groundColor: { value: background ? groundColor.lerp(shared.hazeColor.value, 0.3) : groundColor },
          groundPlace: { value: new Vector3() },
          gridPhase: { value: new Vector4() },
          gridScale: { value: new Vector4() },
          gridStrength: { value: new Vector2() },
          fadeScale: { value: 0 },
        },
      });
      this.ground = new Mesh(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2), material);
      this.ground.position.y = groundHeight;
      this.add(this.ground);
    }
    if (!background) {
      const screen = new BufferGeometry().setAttribute(
        'position',
        new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3),
      );
      this.add(
        new Mesh(
          screen,
          shadedMaterial(shared, variant, {
            vertexShader: SKY_VERTEX,
            fragmentShader: SKY_FRAGMENT,
            depthWrite: false,
          }),
        ),
      );
    }
    for (const child of this.children) child.frustumCulled = false;
  }

  /** The ground is a patch that follows the camera, and has faded out by its edge or the far plane. */
  follow({ position, far }: PerspectiveCamera): void {
    if (!this.ground) return;
    const height = Math.abs(position.y - this.ground.position.y);
    const reach = Math.min(far, Math.max(600, 100 * height));
    const level = Math.log10(Math.max(1, height / METRE_GRID_CEILING));
    const [fine, blend] = [10 ** -Math.floor(level), level % 1];
    const { groundPlace, gridPhase, gridScale, gridStrength, fadeScale } = this.ground.material.uniforms;
    this.ground.position.setX(position.x).setZ(position.z);
    this.ground.scale.setScalar(reach);
    groundPlace.value.copy(this.ground.position);
    gridScale.value.set(fine, fine, fine / 10, fine / 10);
    gridPhase.value.fromArray(
      [fine, fine / 10].flatMap((scale) => [position.x, position.z].map((at) => (at * scale + 0.5) % 1)),
    );
    gridStrength.value.set(0.17 * (1 - blend), level < 1 ? 0.17 : 0.17 * Math.min(1, 4 * blend));
    fadeScale.value = 1 / reach;
  }
}
