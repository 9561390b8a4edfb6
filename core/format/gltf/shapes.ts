/** The primitives as meshes: the same ones are drawn and exported. */
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import type { SceneObject } from '../../document/types.js';

export type Primitive = Exclude<SceneObject, { kind: 'empty' | 'camera' | 'light' | 'model' | 'atmosphere' }>;
export type Shape = Primitive['kind'];

interface ShapeInfo {
  /** Half of its size along each axis. */
  readonly extent: readonly [number, number, number];
  readonly isRound: boolean;
  build(sides: number): BufferGeometry;
}

const CUBE = [0.5, 0.5, 0.5] as const;

export const SHAPES: Readonly<Record<Shape, ShapeInfo>> = {
  box: { extent: CUBE, isRound: false, build: () => new BoxGeometry() },
  plane: { extent: [0.5, 0, 0.5], isRound: false, build: () => new PlaneGeometry().rotateX(-Math.PI / 2) },
  sphere: { extent: CUBE, isRound: true, build: (sides) => new SphereGeometry(0.5, sides, sides / 2) },
  cylinder: { extent: CUBE, isRound: true, build: (sides) => new CylinderGeometry(0.5, 0.5, 1, sides) },
  cone: { extent: CUBE, isRound: true, build: (sides) => new ConeGeometry(0.5, 1, sides, 3) },
  capsule: { extent: [0.5, 1, 0.5], isRound: true, build: (sides) => new CapsuleGeometry(0.5, 1, sides / 4, sides) },
};

export function isPrimitive(object: SceneObject): object is Primitive {
  return Object.hasOwn(SHAPES, object.kind);
}
