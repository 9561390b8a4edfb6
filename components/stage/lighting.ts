import { Vector3 } from 'three';
import type { SceneObject } from '../../core/document/types.js';
import { fromHex } from '../../core/math/color.js';
import { RADIANS_PER_DEGREE } from '../../core/math/quaternion.js';
import {
  conesOf,
  DEFAULT_SUN_DIRECTION,
  falloffOf,
  isSun,
  type Light,
  planLighting,
  SUN_EXPOSURE,
} from '../../core/picture/lighting.js';
import type { DrawState } from '../../core/picture/types.js';
import { type Atmosphere, defaultSunUnder, readAtmosphere, setAtmosphereUniforms } from './atmosphere.js';
import { MAX_LAMPS, type SharedUniforms } from './shading.js';
import type { StageCamera } from './stage-camera.js';

const TO_DEFAULT_SUN = new Vector3(...DEFAULT_SUN_DIRECTION).normalize();
const DEFAULT_SUN_LIGHT = new Vector3(0.74, 0.68, 0.56);
/** The hardest edge of a spot is this share of its cone, measured in cosines, so that it is not jagged. */
const HARDEST_EDGE_SHARE = 0.02;
const LEAST_EDGE = 1e-7;

/** The cosine at which a lamp's light ends, and the inverse of the span of cosines over which it fades. */
function edgeOf(lamp: Light): { cosine: number; sharpness: number } {
  if (lamp.type !== 'spot') return { cosine: -2, sharpness: 8 };
  const { cone, innerCone } = conesOf(lamp);
  const cosine = Math.cos((cone / 2) * RADIANS_PER_DEGREE);
  const span = Math.cos((innerCone / 2) * RADIANS_PER_DEGREE) - cosine;
  return { cosine, sharpness: 1 / Math.max(span, HARDEST_EDGE_SHARE * (1 - cosine), LEAST_EDGE) };
}

/** Turns a scene's lights and its atmosphere into uniforms. A scene with none gets a sun and a sky. */
export class Lighting {
  readonly lampCount: number;
  readonly hasSun: boolean;
  private readonly sun: Light | undefined;
  private readonly lamps: readonly Light[];
  private readonly automaticExposure: number;
  private readonly atmosphereIds: readonly string[];
  private readonly ids: ReadonlySet<string>;

  constructor(
    objects: readonly SceneObject[],
    private readonly uniforms: SharedUniforms,
  ) {
    const lights = objects.filter((object) => object.kind === 'light');
    const { sun, exposure, ambient } = planLighting(objects);
    this.atmosphereIds = objects.filter(({ kind }) => kind === 'atmosphere').map(({ id }) => id);
    this.ids = new Set([...lights.map(({ id }) => id), ...this.atmosphereIds]);
    this.sun = sun;
    this.lamps = lights.filter((light) => light !== this.sun);
    this.lampCount = Math.min(this.lamps.length, MAX_LAMPS);
    this.hasSun = lights.length === 0 || this.sun !== undefined;
    this.automaticExposure = exposure;
    uniforms.ambient.value = ambient;
    uniforms.sunDirection.value.copy(TO_DEFAULT_SUN);
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  /** The first atmosphere that is shown. */
  atmosphereIn(drawStates: ReadonlyMap<string, DrawState>): Atmosphere | undefined {
    const shown = this.atmosphereIds.map((id) => drawStates.get(id)).find((drawState) => drawState?.shown);
    return shown && readAtmosphere(shown);
  }

  /** Where there are too many lamps, those that are brightest at the camera shine. */
  update(drawStates: ReadonlyMap<string, DrawState>, camera: StageCamera, atmosphere: Atmosphere | undefined): void {
    const { uniforms } = this;
    const exposure = atmosphere ? SUN_EXPOSURE * atmosphere.gain : this.automaticExposure;
    if (this.sun) {
      const { light, backward } = this.read(this.sun, drawStates, exposure);
      uniforms.sunLight.value.copy(light);
      uniforms.sunDirection.value.copy(backward);
    } else {
      uniforms.sunLight.value.copy(DEFAULT_SUN_LIGHT).multiplyScalar(this.hasSun ? 1 : 0);
      if (atmosphere) uniforms.sunLight.value.multiply(defaultSunUnder(atmosphere));
    }
    if (atmosphere) setAtmosphereUniforms(uniforms, atmosphere, camera);
    const lamps = this.lamps.map((lamp) => {
      const read = this.read(lamp, drawStates, exposure);
      return {
        ...read,
        lamp,
        brightness: read.light.length() / (isSun(lamp) ? 1 : 1 + camera.distanceSquaredTo(read.worldPosition)),
      };
    });
    if (lamps.length > MAX_LAMPS) lamps.sort((a, b) => b.brightness - a.brightness);
    lamps.slice(0, MAX_LAMPS).forEach(({ lamp, light, worldPosition, backward }, i) => {
      const { x, y, z } = isSun(lamp) ? backward : worldPosition;
      const { range = Number.POSITIVE_INFINITY } = falloffOf(lamp);
      const { cosine, sharpness } = edgeOf(lamp);
      uniforms.lampPositions.value[i].set(x, y, z, isSun(lamp) ? 0 : 1);
      uniforms.lampLights.value[i].set(light.x, light.y, light.z, 1 / range ** 2);
      uniforms.lampCones.value[i].set(-backward.x, -backward.y, -backward.z, cosine).multiplyScalar(sharpness);
    });
  }

  /** A light shines down its own −Z. */
  private read(
    { id }: Light,
    drawStates: ReadonlyMap<string, DrawState>,
    exposure: number,
  ): Record<'light' | 'worldPosition' | 'backward', Vector3> {
    const drawState = drawStates.get(id);
    if (!drawState?.shown) return { light: new Vector3(), worldPosition: new Vector3(), backward: TO_DEFAULT_SUN };
    const color = new Vector3(...fromHex(drawState.color ?? '#fff'));
    const backward = new Vector3().fromArray(drawState.world, 8);
    return {
      light: color.multiply(color).multiplyScalar((drawState.intensity ?? 1) * exposure),
      worldPosition: new Vector3().fromArray(drawState.world, 12),
      backward: backward.lengthSq() > 0 ? backward.normalize() : TO_DEFAULT_SUN,
    };
  }
}
