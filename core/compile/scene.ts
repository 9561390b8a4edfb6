import { DEFAULT_FOV, DEFAULT_LIGHT_COLOR, DEFAULT_SURFACE_COLOR } from '../document/defaults.js';
import type { SceneObject } from '../document/types.js';
import { NONE, ROW, Slot } from '../evaluate/properties.js';
import type { Scene } from '../evaluate/template.js';
import { fromHex } from '../math/color.js';
import { toEuler } from '../math/euler.js';
import { IDENTITY, normalize } from '../math/quaternion.js';
import { ONE, ZERO } from '../math/vector.js';

export function compileScene(objects: readonly SceneObject[]): Scene {
  const ids = objects.map(({ id }) => id);
  const indexOf = new Map(ids.map((id, index) => [id, index]));
  const rest = new Float64Array((objects.length + 1) * ROW);
  const restEuler = new Float64Array(objects.length * 3);
  objects.forEach((object, index) => {
    const at = index * ROW;
    const rotation = normalize(object.rotation ?? IDENTITY);
    const color = 'color' in object ? object.color : undefined;
    rest.set(object.translation ?? ZERO, at + Slot.translation);
    rest.set(rotation, at + Slot.rotation);
    rest.set(object.scale ?? ONE, at + Slot.scale);
    rest.set(
      fromHex(color ?? (object.kind === 'light' ? DEFAULT_LIGHT_COLOR : DEFAULT_SURFACE_COLOR)),
      at + Slot.color,
    );
    rest[at + Slot.fov] = (object.kind === 'camera' ? object.fov : undefined) ?? DEFAULT_FOV;
    rest[at + Slot.intensity] = (object.kind === 'light' ? object.intensity : undefined) ?? 1;
    rest[at + Slot.visible] = Number(object.visible ?? true);
    rest[at + Slot.spawned] = Number(!object.spawnable);
    rest[at + Slot.parent] = object.parent === undefined ? NONE : (indexOf.get(object.parent) ?? NONE);
    restEuler.set(toEuler(rotation, 'ZXY'), index * 3);
  });
  const timeline = objects.length * ROW;
  rest[timeline + Slot.camera] = objects.findIndex(({ kind }) => kind === 'camera');
  rest[timeline + Slot.shot] = NONE;
  const spawnables = objects.flatMap(({ spawnable }, index) => (spawnable ? [index] : []));
  return { ids, kinds: objects.map(({ kind }) => kind), indexOf, rest, restEuler, spawnables };
}
