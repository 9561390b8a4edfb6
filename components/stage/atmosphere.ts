/** Turns the state of an atmosphere into uniforms. As in the shaders, light is the square of an sRGB colour. */
import { type Matrix4, Vector3 } from 'three';
import { fromHex } from '../../core/math/color.js';
import type { DrawState } from '../../core/picture/types.js';
import { PROPERTIES } from '../../core/tables/properties.js';
import type { SharedUniforms } from './shading.js';
import type { StageCamera } from './stage-camera.js';
import { rollOff } from './surface-effects.js';

/** At its `fogDistance`, fog leaves a twentieth of a surface showing. */
const FOG_HALVINGS = Math.log2(20);
/** The share of the sky's own brightness that lights a surface, at an `ambient` of 1. */
const AMBIENT_SHARE = 0.7;
/** Light that has bounced is greyer than the sky that it came from. */
const AMBIENT_SATURATION = 0.6;
const LUMINANCE = new Vector3(0.2126, 0.7152, 0.0722);
const GROUND_REFLECTANCE = new Vector3(0.5, 0.45, 0.38);

/** Colours are sRGB, before exposure. */
export interface Atmosphere {
  /** What its exposure multiplies all light by. */
  readonly gain: number;
  readonly ambient: number;
  readonly sky: Vector3;
  readonly horizon: Vector3;
  /** The colour that distance fades to. */
  readonly fog: Vector3;
  /** It is 0 if there is no fog. */
  readonly fogDensity: number;
}

const colorOf = (hex: string): Vector3 => new Vector3(...fromHex(hex));

export function readAtmosphere(state: DrawState): Atmosphere {
  const { exposure = PROPERTIES.exposure.default, ambient = PROPERTIES.ambient.default } = state;
  const { skyColor = PROPERTIES.skyColor.default, horizonColor = PROPERTIES.horizonColor.default } = state;
  const { fogColor = horizonColor, fogDistance } = state;
  return {
    gain: 2 ** exposure,
    ambient,
    sky: colorOf(skyColor),
    horizon: colorOf(horizonColor),
    fog: colorOf(fogDistance === undefined ? horizonColor : fogColor),
    fogDensity: fogDistance === undefined ? 0 : FOG_HALVINGS / fogDistance,
  };
}

/** What the sun of a scene with no lights is multiplied by. It follows the horizon, so it is warm at dusk and dim at night. */
export function defaultSunUnder({ horizon, gain }: Atmosphere): Vector3 {
  return horizon.clone().divide(colorOf(PROPERTIES.horizonColor.default)).multiplyScalar(gain);
}

/** The ambient light from a part of the sky of which the horizon's colour fills `horizonShare`. */
function ambientFrom({ sky, horizon, ambient, gain }: Atmosphere, horizonShare: number): Vector3 {
  const light = sky.clone().multiply(sky).lerp(horizon.clone().multiply(horizon), horizonShare);
  const grey = new Vector3().setScalar(light.dot(LUMINANCE));
  return grey.lerp(light, AMBIENT_SATURATION).multiplyScalar(AMBIENT_SHARE * ambient * gain);
}

/** Fog thickens with the distance from the eye, or with depth in an orthographic view. */
function setFogMatrix(matrix: Matrix4, density: number, camera: StageCamera): void {
  if (camera.view.orthoHeight === undefined) {
    matrix.makeTranslation(camera.position.clone().negate());
  } else {
    const { x, y, z } = camera.direction;
    matrix.set(x, y, z, camera.depthOf(new Vector3()), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
  }
  matrix.multiplyScalar(density);
}

export function setAtmosphereUniforms(uniforms: SharedUniforms, atmosphere: Atmosphere, camera: StageCamera): void {
  const { gain, sky, horizon, fog, fogDensity } = atmosphere;
  const colorGain = Math.sqrt(gain);
  uniforms.exposure.value = gain;
  uniforms.skyColor.value.copy(sky).multiplyScalar(colorGain);
  uniforms.horizonColor.value.copy(horizon).multiplyScalar(colorGain);
  uniforms.hazeColor.value.fromArray(fog.toArray().map((part) => rollOff(colorGain * part)));
  uniforms.lightFromSky.value.copy(ambientFrom(atmosphere, 0.12));
  uniforms.lightFromHorizon.value.copy(ambientFrom(atmosphere, 0.3)).multiplyScalar(0.9);
  uniforms.lightFromGround.value.copy(ambientFrom(atmosphere, 0.4)).multiply(GROUND_REFLECTANCE);
  uniforms.fogDensity.value = fogDensity;
  setFogMatrix(uniforms.fogMatrix.value, fogDensity, camera);
}
