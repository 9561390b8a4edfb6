/** Reads the numbers of one moment that a cutscene's curves hold. */
import { DEFAULT_FAR, DEFAULT_FOV, DEFAULT_NEAR } from '../../document/defaults.js';
import type { CameraObject, SceneObject, TimelineDocument } from '../../document/types.js';
import type { ClipState } from '../../evaluate/clips.js';
import type { Evaluator } from '../../evaluate/evaluator.js';
import { readFade } from '../../evaluate/overlays.js';
import { NONE } from '../../evaluate/row-layout.js';
import { cameraOf, type ObjectState, shotOf } from '../../evaluate/state.js';
import { fromHex } from '../../math/color.js';
import { compose } from '../../math/matrix.js';
import { IDENTITY } from '../../math/quaternion.js';
import { inverseOf, nest, toLocalRotation } from '../../math/space.js';
import { ONE, ZERO } from '../../math/vector.js';
import { SPECIFIC_PROPERTIES, specificRow } from '../../tables/properties.js';
import type { Reading, Readings } from './curve-set.js';
import type { EngineSpace, EngineTransform } from './engine-space.js';
import type { StringTable } from './string-table.js';
import { positions, ROTATION, SCALE, SHEAR, steps, values } from './tolerances.js';

/** What tells one of an object's clips from another. */
export type ClipIdentity = Omit<ClipState, 'time' | 'weight'> & { readonly repeat: number };

export const PROPERTY_PREFIX = 'property ';
export const CLIP_TIME_PREFIX = 'time ';
export const CLIP_WEIGHT_PREFIX = 'weight ';

export class MomentReader {
  constructor(
    private readonly document: TimelineDocument,
    private readonly space: EngineSpace,
    private readonly strings: StringTable,
  ) {}

  object(evaluator: Evaluator, row: number, state: ObjectState): Readings {
    const { kind } = this.document.objects[row];
    const aims = kind === 'camera' || kind === 'light';
    const solver = evaluator.solver();
    const { world, rotation } = solver.place(row);
    const parent = state.parent === null ? NONE : (evaluator.template.scene.indexOf.get(state.parent) as number);
    const joint = state.joint === undefined ? NONE : this.strings.indexOf(state.joint);
    const transform = this.space.transformOf(state.world, rotation, aims);
    const readings = new Map<string, Reading>([
      ...this.transformReadings('', transform),
      ['shear', { measure: SHEAR, value: transform.shear }],
      ['status', { measure: steps(4), value: [Number(state.visible), Number(state.shown), parent, joint] }],
      ...this.propertyReadings(state),
      ...clipReadings(state.clips ?? []),
    ]);
    const holder = parent === NONE ? undefined : solver.spaceOfJoint(parent, state.joint);
    const fromWorld = holder && inverseOf(holder);
    if (!holder || !fromWorld) return readings;
    const offset = this.space.transformOf(nest(fromWorld, world).matrix, toLocalRotation(holder, rotation), aims);
    return new Map([...readings, ...this.transformReadings('offset ', offset)]);
  }

  timeline(evaluator: Evaluator): Readings {
    const { indexOf } = evaluator.template.scene;
    const view = evaluator.view();
    const rowOf = (id: string | null | undefined): number => indexOf.get(id ?? '') ?? NONE;
    const row = rowOf(cameraOf(evaluator.pose));
    const shot = shotOf(evaluator.pose);
    const { near = DEFAULT_NEAR, far = DEFAULT_FAR } = (this.document.objects[row] ?? {}) as Partial<CameraObject>;
    const {
      translation = ZERO,
      rotation = IDENTITY,
      fov = DEFAULT_FOV,
      focusDistance = 0,
      fStop,
      orthoHeight = 0,
      blend,
    } = view ?? {};
    const placed = this.space.transformOf(compose(translation, rotation, ONE), rotation, true);
    const toUnits = (metres: number): number => metres * this.space.unitsPerMetre;
    const fade = readFade(evaluator.active.list);
    const readings = new Map<string, Reading>([
      ...this.transformReadings('', placed),
      ['fov', { measure: values(1), value: [fov] }],
      ['focus', { measure: values(2), value: [toUnits(focusDistance), fStop === undefined ? 0 : 1 / fStop] }],
      ['projection', { measure: values(3), value: [near, far, orthoHeight].map(toUnits) }],
      [
        'cut',
        { measure: steps(3), value: [row, rowOf(blend?.from), shot === null ? NONE : this.strings.indexOf(shot)] },
      ],
      ['blend', { measure: values(1), value: [blend?.progress ?? 1] }],
      ['fade', { measure: values(1), value: [fade?.opacity ?? 0] }],
    ]);
    if (fade) readings.set('fade color', { measure: values(3), value: fromHex(fade.color) });
    return readings;
  }

  private transformReadings(prefix: string, { translation, rotation, scale }: EngineTransform): [string, Reading][] {
    return [
      [`${prefix}translation`, { measure: positions(this.space.unitsPerMetre), value: translation }],
      [`${prefix}rotation`, { measure: ROTATION, value: rotation }],
      [`${prefix}scale`, { measure: SCALE, value: scale }],
    ];
  }

  /** An optional number is 0 while an object lacks it. */
  private propertyReadings(state: ObjectState): [string, Reading][] {
    return SPECIFIC_PROPERTIES.flatMap((name): [string, Reading][] => {
      const value = state[name];
      if (value === undefined) return [];
      if (typeof value === 'string') return [[PROPERTY_PREFIX + name, { measure: values(3), value: fromHex(value) }]];
      const row = specificRow(name);
      const factor = row.type === 'number' && row.unit === 'm' ? this.space.unitsPerMetre : 1;
      return [[PROPERTY_PREFIX + name, { measure: values(1), value: [Number(value) * factor], absent: [0] }]];
    });
  }
}

function clipReadings(clips: readonly ClipState[]): [string, Reading][] {
  const counts = new Map<string, number>();
  return clips.flatMap(({ time, weight, ...fields }): [string, Reading][] => {
    const repeat = counts.get(JSON.stringify(fields)) ?? 0;
    counts.set(JSON.stringify(fields), repeat + 1);
    const identity = JSON.stringify({ ...fields, repeat } satisfies ClipIdentity);
    return [
      [CLIP_TIME_PREFIX + identity, { measure: values(1), value: [time] }],
      [CLIP_WEIGHT_PREFIX + identity, { measure: values(1), value: [weight], absent: [0] }],
    ];
  });
}

/** The numbers of an object that no key can change, by name. Lengths are in the game's units. */
export function fixedProperties(object: SceneObject, unitsPerMetre: number): [string, number][] {
  const fields = object as Record<string, unknown>;
  const factors = {
    near: unitsPerMetre,
    far: unitsPerMetre,
    orthoHeight: unitsPerMetre,
    range: unitsPerMetre,
    cone: 1,
    innerCone: 1,
  };
  return Object.entries(factors).flatMap(([name, factor]): [string, number][] =>
    typeof fields[name] === 'number' ? [[name, fields[name] * factor]] : [],
  );
}
