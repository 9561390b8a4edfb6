/** Decides which objects can affect a frame's picture, from that frame alone. */
import type { SceneObject } from '../document/types.js';
import type { State } from '../evaluate/state.js';
import { distanceToBox, grow, unite } from '../math/box.js';
import { type Box, length, times, type Vector3 } from '../math/vector.js';
import { type Drawable, worldBoxOf } from './drawable.js';
import { frustumOf, sweepTouches, touches, type Volume, volumeOf } from './frustum.js';
import { DEFAULT_SUN_DIRECTION, type Light, planLighting } from './lighting.js';
import type { PictureFormat, StaticScene, View } from './types.js';

/**
 * A shadow's edge is blurred over a few texels of the shadow map, which is coarser for a far caster and for a camera
 * with a far near plane or a large orthographic picture. The blur is at most the largest of these four distances.
 */
const BLUR_METRES = 0.25;
const BLUR_PER_NEAR = 2.5;
const BLUR_PER_DISTANCE = 0.025;
const BLUR_PER_DIAGONAL = 0.01;

const EVERYWHERE: Box = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };

export class Relevance {
  private readonly lights: readonly Light[];
  private readonly atmospheres: readonly SceneObject[];
  private readonly sun: Light | undefined;
  private readonly needsByOwner: ReadonlyMap<SceneObject, Drawable['needs']>;
  private readonly ground: Box | undefined;

  constructor(
    { objects, environment }: StaticScene,
    private readonly drawables: readonly Drawable[],
  ) {
    const { ground = true, groundHeight = 0 } = environment;
    this.lights = objects.filter((object) => object.kind === 'light');
    this.atmospheres = objects.filter((object) => object.kind === 'atmosphere');
    this.sun = planLighting(objects).sun;
    this.needsByOwner = new Map(drawables.map(({ owner, needs }) => [owner, needs]));
    this.ground = ground
      ? { min: [-Infinity, groundHeight, -Infinity], max: [Infinity, groundHeight, Infinity] }
      : undefined;
  }

  /** The lights, the atmosphere, and all the objects that decide what is in view or what may cast a shadow onto something in view. */
  objectsOn(states: State['objects'], view: View, format: PictureFormat): Set<SceneObject> {
    const relevant = new Set<SceneObject>(this.lightingOn(states));
    for (const { owner } of this.drawablesSeen(states, view, format)) relevant.add(owner);
    // Thousands of objects may share one list of needs.
    const added = new Set<Drawable['needs']>();
    // The loop also visits what it adds. An object that is kept as a joint draws its own surfaces too.
    for (const object of relevant) {
      const needs = states[object.id].shown ? this.needsByOwner.get(object) : undefined;
      if (!needs || added.has(needs)) continue;
      added.add(needs);
      for (const needed of needs) relevant.add(needed);
    }
    return relevant;
  }

  /** The lights, and the atmosphere that shows. */
  lightingOn(states: State['objects']): readonly SceneObject[] {
    const atmosphere = this.atmospheres.find(({ id }) => states[id].shown);
    return atmosphere ? [...this.lights, atmosphere] : this.lights;
  }

  /** The drawables whose surfaces or shadows may be in view. */
  drawablesSeen(states: State['objects'], view: View, format: PictureFormat): Drawable[] {
    const seen: Drawable[] = [];
    const frustum = frustumOf(view, format);
    const castersOutOfView: { drawable: Drawable; box: Box }[] = [];
    let receivers: Box | undefined;
    for (const drawable of this.drawables) {
      if (!states[drawable.owner.id].shown) continue;
      const box = worldBoxOf(drawable, states);
      if (!box || touches(box, frustum)) {
        seen.push(drawable);
        if (drawable.isLit) receivers = unite(receivers, box ?? EVERYWHERE);
      } else if (drawable.isLit) {
        castersOutOfView.push({ drawable, box });
      }
    }

    const toSun = format.quality === 'full' ? this.directionToSun(states) : undefined;
    if (!toSun) return seen;
    const sunlight = times(toSun, -1);
    const seenReceivers = [receivers, this.ground].flatMap((box): Volume[] =>
      box ? [[...frustum, ...volumeOf(box)]] : [],
    );
    const diagonalMetres = (view.orthoHeight ?? 0) * Math.hypot(1, format.width / format.height);
    const leastBlur = Math.max(BLUR_METRES, BLUR_PER_NEAR * view.near, BLUR_PER_DIAGONAL * diagonalMetres);
    for (const { drawable, box } of castersOutOfView) {
      const distance = distanceToBox(view.translation, box);
      const blurred = grow(box, Math.max(leastBlur, BLUR_PER_DISTANCE * distance));
      if (seenReceivers.some((volume) => sweepTouches(blurred, sunlight, volume))) seen.push(drawable);
    }
    return seen;
  }

  /** It is undefined while no sun shines. */
  private directionToSun(states: State['objects']): Vector3 | undefined {
    if (!this.sun) return this.lights.length === 0 ? DEFAULT_SUN_DIRECTION : undefined;
    const { shown, intensity, world } = states[this.sun.id];
    if (!shown || intensity === 0) return undefined;
    const backward: Vector3 = [world[8], world[9], world[10]];
    return length(backward) > 0 ? backward : DEFAULT_SUN_DIRECTION;
  }
}
