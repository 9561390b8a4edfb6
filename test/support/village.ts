/** A level with props far apart, and a cutscene with one shot of each place. */
import { levelOf } from './levels.js';

export const FLOOR = { name: 'Floor', size: [400, 0.1, 60], at: [100, -0.05, 0], color: [0.3, 0.4, 0.3] };
export const CART = { name: 'Cart', size: [2, 1, 1], at: [0, 0.5, 0], color: [0.6, 0.2, 0.05] };
export const TOWER = { name: 'Tower', size: [2, 30, 2], at: [100, 15, 0] };
export const BARN = { name: 'Barn', size: [3, 2, 3], at: [200, 1, 0] };
export const VILLAGE = [FLOOR, CART, TOWER, BARN];

/** Where each shot's camera looks straight down from. The tower's shadow falls across `shade`, which cannot see it. */
const PLACES = { cart: 0, tower: 100, shade: 120, barn: 200 };
const DOWN = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
/** It shines towards +x, from 30 degrees above the horizon. */
const SUN_ROTATION = [-0.183, -0.683, -0.183, 0.683];

export function villageCutscene({ order = Object.keys(PLACES), tracks = [], length = 6 } = {}) {
  const cameras = Object.entries(PLACES).map(([place, x]) => {
    return { id: `${place}Camera`, kind: 'camera', translation: [x, 8, 2], rotation: DOWN };
  });
  const sections = order.map((name, i) => ({
    name,
    camera: `${name}Camera`,
    start: length * i,
    end: length * (i + 1),
  }));
  return {
    name: 'Village',
    fps: 24,
    frameCount: length * order.length,
    objects: [
      ...cameras,
      { id: 'sun', kind: 'light', type: 'sun', rotation: SUN_ROTATION },
      { id: 'level', kind: 'model', asset: 'library:village' },
    ],
    tracks: [{ kind: 'cameraCut', sections }, ...tracks],
  };
}

/** The level, with some fields of one of its parts replaced. */
export const villageWith = (part, fields) =>
  levelOf(VILLAGE.map((own) => (own === part ? { ...own, ...fields } : own)));
