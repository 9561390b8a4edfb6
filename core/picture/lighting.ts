/** What a scene's lights decide for every frame, whether or not they show on it. */
import type { SceneObject } from '../document/types.js';
import { RADIANS_PER_DEGREE } from '../math/quaternion.js';
import type { Vector3 } from '../math/vector.js';

export type Light = Extract<SceneObject, { kind: 'light' }>;

export interface LightingPlan {
  /** The sun that casts shadows: the brightest at rest, and the first of equals. */
  readonly sun: Light | undefined;
  /** What every light's intensity is multiplied by. */
  readonly exposure: number;
  /** The strength of the light from the sky and the ground. It is 1 in a scene with no lights, which gets a sun too. */
  readonly ambient: number;
}

/** Points toward the sun of a scene that has no lights. It is not of unit length. */
export const DEFAULT_SUN_DIRECTION: Vector3 = [0.5, 0.78, 0.38];

/** The brightest lamp of a scene with no sun lights a surface fully from this far, or nearer if it is dim. */
const LAMP_REACH_METRES = 5;

/** What a surface reflects of a sun of intensity 1, under an atmosphere at exposure 0 or with automatic exposure. */
export const SUN_EXPOSURE = 0.85;

/** The width of a spot that has no `cone`, in degrees. It is glTF's default too. */
const DEFAULT_CONE = 90;
/** A spot with no `innerCone` has its full strength within this share of its cone, which is about three quarters. */
const INNER_CONE_SHARE = Math.acos(Math.SQRT1_2 + 1 / 8) / (45 * RADIANS_PER_DEGREE);

/** The whole widths of a spot's cones, in degrees. The inner one is never the wider. */
export function conesOf({ cone = DEFAULT_CONE, innerCone }: Light): { cone: number; innerCone: number } {
  return { cone, innerCone: Math.min(cone, innerCone ?? INNER_CONE_SHARE * cone) };
}

/** Those of a light's range and cones that its type uses. */
export function falloffOf({ type, range, cone, innerCone }: Light): Pick<Light, 'range' | 'cone' | 'innerCone'> {
  if (type === 'spot') return { range, cone, innerCone };
  return type === 'point' ? { range } : {};
}

/** The names of those of a light's range and cones that are set, and that its type does not use. */
export function idleFalloffFields(light: Light): string[] {
  const used = falloffOf(light);
  return (['range', 'cone', 'innerCone'] as const).filter((name) => light[name] !== used[name]);
}

export function isSun({ type = 'sun' }: Light): boolean {
  return type === 'sun';
}

function restIntensity({ intensity = 1 }: Light): number {
  return intensity;
}

/** Lights come in physical units over many powers of ten, so exposure is set as a camera would: by the rest pose. */
function exposureFor(lights: readonly Light[]): number {
  const sunlight = lights.filter(isSun).reduce((sum, light) => sum + restIntensity(light), 0);
  if (sunlight > 0) return SUN_EXPOSURE / sunlight;
  return 1 / lights.reduce((most, light) => Math.max(most, restIntensity(light) / LAMP_REACH_METRES ** 2), 1);
}

/** Plans the lighting for the objects of a `StaticScene`. */
export function planLighting(objects: readonly SceneObject[]): LightingPlan {
  const lights = objects.filter((object) => object.kind === 'light');
  const sun: Light | undefined = lights.filter(isSun).sort((a, b) => restIntensity(b) - restIntensity(a))[0];
  const ambientWithLights = sun ? 0.7 : 0.25;
  return { sun, exposure: exposureFor(lights), ambient: lights.length === 0 ? 1 : ambientWithLights };
}
