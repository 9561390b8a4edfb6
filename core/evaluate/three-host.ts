import type { Binding, Host, LiveProperty } from './live-objects.js';

type Axes = Record<'x' | 'y' | 'z', number>;

interface ThreeColor {
  r: number;
  g: number;
  b: number;
  setRGB(r: number, g: number, b: number, colorSpace?: 'srgb'): unknown;
}

/** The parts of a three.js `Object3D` that a timeline can drive. */
export interface ThreeObject {
  readonly position: Axes;
  readonly scale: Axes;
  readonly quaternion: Axes & { w: number; fromArray(values: ArrayLike<number>, at?: number): unknown };
  visible: boolean;
  readonly parent: ThreeObject | null;
  add(child: never): unknown;
  removeFromParent(): unknown;
  getObjectByName(name: string): ThreeObject | undefined;
}

interface Extras {
  fov?: number;
  intensity?: number;
  color?: ThreeColor;
  material?: { color?: ThreeColor };
  updateProjectionMatrix?(): void;
}

function bindNumber<Field extends string>(
  target: { [F in Field]?: number },
  field: Field,
  changed?: () => void,
): Binding | undefined {
  const saved = target[field];
  if (saved === undefined) return undefined;
  return {
    set(values, at): void {
      target[field] = values[at];
      changed?.();
    },
    restore(): void {
      target[field] = saved;
      changed?.();
    },
  };
}

function bindVector(vector: Axes): Binding {
  const { x, y, z } = vector;
  return {
    set(values, at): void {
      vector.x = values[at];
      vector.y = values[at + 1];
      vector.z = values[at + 2];
    },
    restore: () => void Object.assign(vector, { x, y, z }),
  };
}

function bindColor(color: ThreeColor | undefined): Binding | undefined {
  if (!color) return undefined;
  const { r, g, b } = color;
  return {
    set: (values, at) => void color.setRGB(values[at], values[at + 1], values[at + 2], 'srgb'),
    restore: () => void color.setRGB(r, g, b),
  };
}

/**
 * Drives three.js objects, without importing three. `find` maps an object's id to yours; by default it is the
 * descendant of `root` with that `name`. An object that a section detaches goes under `root`.
 */
export function threeHost(
  root: ThreeObject,
  find: (id: string) => ThreeObject | undefined = (id): ThreeObject | undefined => root.getObjectByName(id),
): Host {
  const adopt = (parent: ThreeObject, child: ThreeObject): void => {
    for (let above: ThreeObject | null = parent; above; above = above.parent) if (above === child) return;
    if (child.parent !== parent) parent.add(child as never);
  };

  const bindParent = (object: ThreeObject): Binding => {
    const saved = object.parent;
    let index = Number.NaN;
    let parent = root;
    return {
      set(values, at, ids): void {
        if (values[at] !== index) parent = (values[at] < 0 ? undefined : find(ids[values[at]])) ?? root;
        index = values[at];
        adopt(parent, object);
      },
      restore: () => void (saved ? adopt(saved, object) : object.removeFromParent()),
    };
  };

  const bind = (object: ThreeObject & Extras, property: LiveProperty): Binding | undefined => {
    const { quaternion, visible } = object;
    switch (property) {
      case 'translation':
        return bindVector(object.position);
      case 'scale':
        return bindVector(object.scale);
      case 'rotation': {
        const saved = [quaternion.x, quaternion.y, quaternion.z, quaternion.w];
        return {
          set: (values, at) => void quaternion.fromArray(values, at),
          restore: () => void quaternion.fromArray(saved),
        };
      }
      case 'visible':
        return {
          set(values, at): void {
            object.visible = values[at] !== 0;
          },
          restore(): void {
            object.visible = visible;
          },
        };
      case 'fov':
        return bindNumber(object, 'fov', () => object.updateProjectionMatrix?.());
      case 'intensity':
        return bindNumber(object, 'intensity');
      case 'color':
        return bindColor(object.color ?? object.material?.color);
      case 'parent':
        return bindParent(object);
      default:
        return bindNumber(property.startsWith('scale') ? object.scale : object.position, property.at(-1) as keyof Axes);
    }
  };

  return {
    bind(id, property): Binding | undefined {
      const object = find(id);
      return object && bind(object, property);
    },
  };
}
