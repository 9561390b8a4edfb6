/** Converts transforms to a game's axes and units, in the same way as a dump's. */
import { DEFAULT_DUMP_SETTINGS, type DumpSettings } from '../../document/dump-settings.js';
import { type Matrix, positionOf } from '../../math/matrix.js';
import { conjugate, IDENTITY, type Quaternion, rotate } from '../../math/quaternion.js';
import { add, ONE, times, type Vector3, ZERO } from '../../math/vector.js';
import { keepsLocalAxes, toDumpSpace, UNITS_PER_METRE } from '../dump/space.js';

/** A matrix as its translation, its rotation, and the 3 × 3 matrix that applies before that rotation. */
export interface EngineTransform {
  readonly translation: Vector3;
  readonly rotation: Quaternion;
  /** The diagonal of that 3 × 3 matrix. */
  readonly scale: Vector3;
  /** Its other six numbers, in column-major order. They are zero unless an uneven scale above shears the object. */
  readonly shear: readonly number[];
}

/** The axes and units of a baked cutscene for which none are asked. */
export const BAKED_SPACE = { axes: 'rh-y-up', units: 'm' } as const;

const UNIT_AXES: readonly Vector3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export class EngineSpace {
  readonly unitsPerMetre: number;
  private readonly settings: DumpSettings;
  /** The document's three axes, as directions in the game. */
  private readonly axes: readonly Vector3[];

  constructor({ axes, units }: Pick<DumpSettings, 'axes' | 'units'>) {
    this.unitsPerMetre = UNITS_PER_METRE[units];
    this.settings = { ...DEFAULT_DUMP_SETTINGS, axes, units: 'm', quaternion: 'xyzw', subject: 'actor' };
    this.axes = UNIT_AXES.map((axis) => this.convert(axis, IDENTITY, false).translation);
  }

  /** `aims` is set for a camera or a light, which in Blender's axes goes on looking along its own −Z. */
  transformOf(matrix: Matrix, rotation: Quaternion, aims: boolean): EngineTransform {
    const turned = this.convert(positionOf(matrix), rotation, aims);
    const keepsAxes = keepsLocalAxes({ ...this.settings, subject: aims ? 'camera' : 'actor' });
    const columns = [0, 4, 8].map((at) => rotate(conjugate(rotation), [matrix[at], matrix[at + 1], matrix[at + 2]]));
    const [x, y, z] = keepsAxes ? columns : this.inGameAxes(columns);
    return {
      translation: times(turned.translation, this.unitsPerMetre),
      rotation: turned.rotation,
      scale: [x[0], y[1], z[2]],
      shear: [x[1], x[2], y[0], y[2], z[0], z[1]],
    };
  }

  private convert(
    translation: Vector3,
    rotation: Quaternion,
    aims: boolean,
  ): Pick<EngineTransform, 'translation' | 'rotation'> {
    const key = { frame: 0, isHold: false, translation, rotation, scale: ONE };
    return toDumpSpace(key, { ...this.settings, subject: aims ? 'camera' : 'actor' });
  }

  /** The columns of the 3 × 3 matrix that does in the game's axes what these do in the document's. */
  private inGameAxes(columns: readonly Vector3[]): Vector3[] {
    const combine = (vectors: readonly Vector3[], factors: readonly number[]): Vector3 =>
      vectors.reduce((sum, vector, i) => add(sum, times(vector, factors[i])), ZERO);
    return [0, 1, 2].map((gameAxis) =>
      combine(
        this.axes,
        combine(
          columns,
          this.axes.map((axis) => axis[gameAxis]),
        ),
      ),
    );
  }
}
