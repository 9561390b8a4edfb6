import {
  Box3,
  DoubleSide,
  FrontSide,
  Frustum,
  Matrix4,
  Mesh,
  OrthographicCamera,
  type Raycaster,
  ShaderMaterial,
  Sphere,
  Vector3,
} from 'three';
import type { SceneObject } from '../../core/document/types.js';
import { isPrimitive, type Primitive, SHAPES, type Shape } from '../../core/format/gltf/shapes.js';
import { fromHex } from '../../core/math/color.js';
import { scaleOf } from '../../core/math/matrix.js';
import type { DrawState } from '../../core/picture/types.js';
import { Batches, INSTANCE_SIZE, VERTEX_INSTANCING } from './batches.js';
import type { Changes } from './changes.js';
import { sidesFor } from './round-sides.js';
import {
  FRAGMENT_SHADING,
  type ShadingVariant,
  type SharedUniforms,
  shadedMaterial,
  VERTEX_SHADING,
} from './shading.js';
import type { ViewCamera } from './stage-camera.js';

/** A primitive has one colour, and sides enough to look round, so daylight is worked out at its corners. */
const VARYINGS = /* glsl */ `
  varying vec3 inShade;
  varying float facingSun;
  flat varying vec3 addedBySun;
  #if LAMPS > 0 || defined(HIGHLIGHTS)
    varying vec3 toEye, direction;
    flat varying vec3 albedo, toSun, sunSpecular;
  #endif
`;

const VERTEX = /* glsl */ `
  ${VERTEX_INSTANCING}
  ${VERTEX_SHADING}
  ${VARYINGS}
  void main() {
    vec3 worldPosition = instancePosition();
    // The cofactors turn a normal as the inverse transpose does, and exist even where a scale is zero.
    vec3 worldNormal = normal * mat3(cross(rowY.xyz, rowZ.xyz), cross(rowZ.xyz, rowX.xyz), cross(rowX.xyz, rowY.xyz));
    worldNormal *= inversesqrt(max(dot(worldNormal, worldNormal), 1e-30));
    #ifdef DOUBLE_SIDED
      if (dot(worldNormal, cameraPosition - worldPosition) < 0.0) worldNormal = -worldNormal;
    #endif
    vec3 linearColor = colorAndLit.rgb * colorAndLit.rgb;
    inShade = linearColor * mix(vec3(exposure), ambientLight(worldNormal), colorAndLit.a);
    facingSun = dot(worldNormal, sunDirection);
    addedBySun = linearColor * sunLight * colorAndLit.a;
    #if LAMPS > 0 || defined(HIGHLIGHTS)
      toEye = cameraPosition - worldPosition;
      direction = worldNormal;
      albedo = linearColor * colorAndLit.a;
      toSun = sunDirection;
      sunSpecular = sunLight * colorAndLit.a;
    #endif
    gl_Position = projectionMatrix * (viewMatrix * vec4(worldPosition, 1.0));
    setShadowCoord(worldPosition, worldNormal);
    setEffects(worldPosition);
  }
`;

const FRAGMENT = /* glsl */ `
  ${FRAGMENT_SHADING}
  ${VARYINGS}
  void main() {
    float sun = max(facingSun, 0.0) * sunVisibility();
    vec3 lit = inShade + addedBySun * sun;
    #if LAMPS > 0 || defined(HIGHLIGHTS)
      vec3 normal = direction * inversesqrt(max(dot(direction, direction), 1e-12));
    #endif
    #if LAMPS > 0
      lit += albedo * lampLight(cameraPosition - toEye, normal);
    #endif
    #ifdef HIGHLIGHTS
      lit += sunSpecular * (sun * specular(toEye, normal, toSun));
    #endif
    gl_FragColor = finishSurface(sqrt(max(lit, 0.0)));
  }
`;

const CASTER_VERTEX = /* glsl */ `
  ${VERTEX_INSTANCING}
  void main() { gl_Position = projectionMatrix * (viewMatrix * vec4(instancePosition(), 1.0)); }
`;

interface Item {
  readonly object: Primitive;
  readonly instance: Float32Array;
  readonly box: Box3;
  readonly sphere: Sphere;
  /** The radius of its widest curve, in metres. */
  radius: number;
  isShown: boolean;
}

/** A scene's boxes, spheres and the like. */
export class Primitives {
  readonly visible: Batches;
  readonly casters: Batches;
  private readonly items = new Map<string, Item>();
  private readonly frustum = new Frustum();

  constructor(objects: readonly SceneObject[], shared: SharedUniforms, variant: ShadingVariant) {
    const counts = new Map<Shape, number>();
    for (const object of objects.filter(isPrimitive)) {
      const instance = new Float32Array(INSTANCE_SIZE);
      this.items.set(object.id, { object, instance, box: new Box3(), sphere: new Sphere(), radius: 0, isShown: false });
      counts.set(object.kind, (counts.get(object.kind) ?? 0) + 1);
    }
    const sideOf = (shape: Shape): typeof DoubleSide | typeof FrontSide => (shape === 'plane' ? DoubleSide : FrontSide);
    this.visible = new Batches(counts, (shape) =>
      shadedMaterial(shared, variant, {
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        defines: { SIMPLIFIED: SHAPES[shape].isRound },
        side: sideOf(shape),
      }),
    );
    this.casters = new Batches(
      counts,
      (shape) => new ShaderMaterial({ vertexShader: CASTER_VERTEX, side: sideOf(shape), colorWrite: false }),
    );
  }

  /** Sets a primitive's state. It does nothing if no primitive has the id. */
  apply(id: string, { world, shown, color }: DrawState, changes: Changes): void {
    const item = this.items.get(id);
    if (!item) return;
    const { instance, object, box } = item;
    const before = item.isShown ? box.clone() : undefined;
    const [x, y, z] = scaleOf(world);
    // Every shape is its own mirror image, so a mirrored one is drawn unmirrored, with its faces the right way out.
    for (let row = 0; row < 3; row++) {
      instance.set([world[row] * (x < 0 ? -1 : 1), world[row + 4], world[row + 8], world[row + 12]], 4 * row);
    }
    instance.set([...fromHex(color ?? '#000'), object.unlit ? 0 : 1], 12);
    box.max.fromArray(SHAPES[object.kind].extent);
    box.min.copy(box.max).negate();
    box.applyMatrix4(new Matrix4().fromArray(world)).getBoundingSphere(item.sphere);
    item.radius = Math.max(Math.abs(x), object.kind === 'sphere' ? y : 0, z) / 2;
    item.isShown = shown;
    changes.add('foreground', before, shown ? box : undefined);
  }

  /** The boxes around all that shows. */
  boxes(): Box3[] {
    return [...this.items.values()].filter(({ isShown }) => isShown).map(({ box }) => box);
  }

  /** The boxes around all that casts a shadow. An unlit primitive stands for a marker or a glow, and casts none. */
  casterBoxes(): Box3[] {
    return this.casterItems().map(({ box }) => box);
  }

  /** The box around one, if it shows. */
  boxesOf(id: string): Box3[] {
    const item = this.items.get(id);
    return item?.isShown ? [item.box] : [];
  }

  /** Every one that a ray hits, with the distance. */
  hits(raycaster: Raycaster, drawStates: ReadonlyMap<string, DrawState>): { id: string; distance: number }[] {
    return [...this.items]
      .filter(([, { isShown, box }]) => isShown && raycaster.ray.intersectsBox(box))
      .flatMap(([id, { object }]) => {
        const mesh = new Mesh(SHAPES[object.kind].build(16), new ShaderMaterial({ side: DoubleSide }));
        mesh.matrixWorld.fromArray((drawStates.get(id) as DrawState).world);
        return raycaster
          .intersectObject(mesh)
          .slice(0, 1)
          .map(({ distance }) => ({ id, distance }));
      });
  }

  fillCasters(texelMetres: number): void {
    this.casters.empty();
    for (const { object, instance, radius } of this.casterItems()) {
      this.casters.put(object.kind, sidesFor(object.kind, (1.5 * radius) / texelMetres), instance);
    }
  }

  /** Gathers what the camera sees, nearest first, so that hidden pixels are not shaded. */
  fillVisible(camera: ViewCamera, pixelAtOneMetre: number): void {
    this.frustum.setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const eye = new Vector3().copy(camera.position);
    const seen = [...this.items.values()]
      .filter(({ isShown, box }) => isShown && this.frustum.intersectsBox(box))
      .map((item) => ({ item, distance: item.sphere.center.distanceTo(eye) }))
      .sort((a, b) => a.distance - b.distance);
    this.visible.empty();
    for (const { item, distance } of seen) {
      const { kind } = item.object;
      const metresPerPixel = camera instanceof OrthographicCamera ? pixelAtOneMetre : distance * pixelAtOneMetre;
      this.visible.put(kind, sidesFor(kind, item.radius / metresPerPixel), item.instance);
    }
  }

  private casterItems(): Item[] {
    return [...this.items.values()].filter(({ isShown, object }) => isShown && !object.unlit);
  }
}
