import { Box3, Group, Mesh, PlaneGeometry, type ShaderMaterial, Vector2, Vector3 } from 'three';
import { fromHex } from '../../core/math/color.js';
import { clamp } from '../../core/math/vector.js';
import type { StaticScene } from '../../core/picture/types.js';
import {
  FRAGMENT_SHADING,
  type ShadingVariant,
  type SharedUniforms,
  shadedMaterial,
  VERTEX_SHADING,
} from './shading.js';
import { createSky } from './sky.js';
import type { StageCamera } from './stage-camera.js';

const HAZE = '#aab6c2';
const GROUND = '#868c8a';
/** Above this height the grid's cells grow tenfold for each tenfold of height, so that it stays readable. */
const METRE_GRID_CEILING = 40;

const GROUND_VARYINGS = /* glsl */ `
  // This is the offset from the eye, measured in cells of the fine grid.
  varying vec2 fromEye;
  flat varying vec4 grid, haze;
  flat varying vec3 color, inShade, addedBySun;
`;

const GROUND_VERTEX = /* glsl */ `
  ${VERTEX_SHADING}
  ${GROUND_VARYINGS}
  uniform vec3 groundColor;
  uniform vec2 gridPhase, gridStrength;
  uniform float reachInCells;
  void main() {
    fromEye = position.xz * reachInCells;
    grid = vec4(gridPhase, gridStrength);
    haze = vec4(hazeColor, 1.0 / reachInCells);
    color = groundColor;
    inShade = ambientLight(vec3(0.0, 1.0, 0.0));
    addedBySun = sunLight * max(sunDirection.y, 0.0);
    #if LAMPS == 0 && !defined(SHADOWS)
      inShade = sqrt(inShade + addedBySun);
    #endif
    vec3 worldPosition = (modelMatrix * vec4(position, 1.0)).xyz;
    setShadowCoord(worldPosition, vec3(0.0));
    setEffects(worldPosition);
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0));
  }
`;

const GROUND_FRAGMENT = /* glsl */ `
  ${FRAGMENT_SHADING}
  ${GROUND_VARYINGS}
  uniform vec3 groundPosition;
  uniform float cellMetres;

  // How much of a pixel the lines across x and z cover. A line thinner than a pixel is drawn a pixel wide and
  // fainter, and where cells shrink to a few pixels they give way to their average, so nothing shimmers.
  float covered(vec2 cell, vec2 pixel, vec2 sharpness, float halfLine) {
    vec2 width = halfLine * sharpness;
    vec2 fromLine = abs(cell - roundEven(cell)) * sharpness;
    vec2 cover = clamp(max(width, 0.5) + 0.5 - fromLine, 0.0, 1.0) * min(width + width, 1.0);
    cover = mix(cover, vec2(2.0 * halfLine), clamp(pixel - 0.75, 0.0, 1.0));
    return max(cover.x, cover.y);
  }

  void main() {
    vec2 cell = fromEye + grid.xy;
    vec2 pixel = max(fwidth(fromEye), 1e-9);
    vec2 sharpness = (1.0 / 1.5) / pixel;
    float lines = grid.z * covered(cell, 5.0 * pixel, sharpness, 0.012)
      + grid.w * covered(0.1 * cell, 0.5 * pixel, 10.0 * sharpness, 0.003);

    #if LAMPS > 0
      vec3 worldPosition = groundPosition + vec3(fromEye.x, 0.0, fromEye.y) * cellMetres;
      vec3 light = sqrt(inShade + addedBySun * sunVisibility() + lampLight(worldPosition, vec3(0.0, 1.0, 0.0)));
    #elif defined(SHADOWS)
      vec3 light = sqrt(inShade + addedBySun * sunVisibility());
    #else
      vec3 light = inShade;
    #endif
    float clear = max(1.0 - length(fromEye) * haze.w, 0.0);
    clear *= clear;
    vec4 surface = finishSurface((color + lines) * light);
    gl_FragColor = vec4(mix(haze.rgb, surface.rgb, clear * clear), surface.a);
  }
`;

/** Where the ground's patch is centred, how far it reaches, and the height that its grid is drawn for. */
function patchFor(camera: StageCamera, groundY: number): { centre: Vector3; reach: number; height: number } {
  const { position, direction, view } = camera;
  const height = view.orthoHeight ?? Math.abs(position.y - groundY);
  const reach = Math.max(600, 100 * height);
  if (view.orthoHeight === undefined) return { centre: position, reach: Math.min(view.far, reach), height };
  // An orthographic picture is the same from any distance, so the patch lies where the camera looks.
  const depth = direction.y === 0 ? 0 : (groundY - position.y) / direction.y;
  return { centre: camera.pointAt(clamp(depth, 0, view.far)), reach, height };
}

/** The sky and the ground. They are drawn last, so that pixels which objects cover are never shaded for them. */
export class Backdrop extends Group {
  readonly ground: Mesh<PlaneGeometry, ShaderMaterial> | undefined;
  private readonly sky: Mesh;
  private readonly background: string | undefined;

  constructor(
    { background, ground = true, groundHeight = 0 }: StaticScene['environment'],
    private readonly shared: SharedUniforms,
    variant: ShadingVariant,
  ) {
    super();
    this.background = background;
    if (ground) {
      const material = shadedMaterial(shared, variant, {
        vertexShader: GROUND_VERTEX,
        fragmentShader: GROUND_FRAGMENT,
        // A floor of the user's own, at the same height, must win.
        polygonOffset: true,
        polygonOffsetFactor: 1,
        polygonOffsetUnits: 4,
        uniforms: {
          groundColor: { value: new Vector3() },
          groundPosition: { value: new Vector3() },
          gridPhase: { value: new Vector2() },
          gridStrength: { value: new Vector2() },
          cellMetres: { value: 1 },
          reachInCells: { value: 1 },
        },
      });
      this.ground = new Mesh(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2), material);
      this.ground.position.y = groundHeight;
      this.add(this.ground);
    }
    this.sky = createSky(shared, variant);
    this.add(this.sky);
    for (const child of this.children) child.frustumCulled = false;
  }

  /** Call before each frame. An atmosphere has a sky of its own, which takes the place of a plain background. */
  setAtmosphere(hasAtmosphere: boolean): void {
    const background = hasAtmosphere ? undefined : this.background;
    const haze = this.shared.hazeColor.value;
    if (!hasAtmosphere) haze.fromArray(fromHex(background ?? HAZE));
    this.sky.visible = !background;
    const groundColor: Vector3 | undefined = this.ground?.material.uniforms.groundColor.value;
    groundColor?.fromArray(fromHex(GROUND));
    if (background) groundColor?.lerp(haze, 0.3);
  }

  /** The box around the ground, if there is one. It has no edges. */
  boxes(): Box3[] {
    if (!this.ground) return [];
    const { y } = this.ground.position;
    const far = Number.POSITIVE_INFINITY;
    return [new Box3(new Vector3(-far, y, -far), new Vector3(far, y, far))];
  }

  /** The ground is a patch that follows the camera, and has faded out by its edge or the far plane. */
  follow(camera: StageCamera): void {
    if (!this.ground) return;
    const { centre, reach, height } = patchFor(camera, this.ground.position.y);
    const level = Math.log10(Math.max(1, height / METRE_GRID_CEILING));
    const cell = 10 ** Math.floor(level);
    const blend = level % 1;
    const { groundPosition, gridPhase, gridStrength, cellMetres, reachInCells } = this.ground.material.uniforms;
    this.ground.position.setX(centre.x).setZ(centre.z);
    this.ground.scale.setScalar(reach);
    groundPosition.value.copy(this.ground.position);
    gridPhase.value.set((centre.x / cell) % 10, (centre.z / cell) % 10);
    gridStrength.value.set(0.17 * (1 - blend), level < 1 ? 0.17 : 0.17 * Math.min(1, 4 * blend));
    cellMetres.value = cell;
    reachInCells.value = reach / cell;
  }
}
