import { rigsOf } from '../assets/rigs.js';
import { aspectOf, assetScale, restFov } from '../document/defaults.js';
import { numbersOf } from '../document/handles.js';
import type { ModelObject, SceneObject, TimelineDocument } from '../document/types.js';
import { Mask, NONE, Offset, ROW } from '../evaluate/row-layout.js';
import type { Scene, SceneRig } from '../evaluate/template.js';
import { toEuler } from '../math/euler.js';
import { normalize } from '../math/quaternion.js';
import { PROPERTY_NAMES, propertyRow, restValue } from '../tables/properties.js';

const OPTIONAL_PROPERTIES = PROPERTY_NAMES.filter((name) => propertyRow(name).isOptional);

/** A row of defaults for each kind is copied, since few objects set more than their transform. */
const defaultRows = new Map<SceneObject['kind'], Float64Array>();

function defaultRowOf(kind: SceneObject['kind']): Float64Array {
  const known = defaultRows.get(kind);
  if (known) return known;
  const row = new Float64Array(ROW);
  for (const name of PROPERTY_NAMES) row.set(numbersOf(restValue({ kind }, name)), Offset[name]);
  defaultRows.set(kind, row);
  return row;
}

function rigsByRow(objects: readonly SceneObject[], indexOf: Scene['indexOf']): Map<number, SceneRig> {
  const rowOf = (object: ModelObject | undefined): number => (object ? (indexOf.get(object.id) as number) : NONE);
  const byRow = new Map<number, SceneRig>();
  for (const rig of rigsOf(objects)) {
    const claims = new Map([...rig.claims].map(([node, object]) => [node, rowOf(object)]));
    for (const member of [rig.whole, ...rig.claims.values()]) {
      if (!member) continue;
      byRow.set(rowOf(member), {
        asset: rig.asset,
        whole: rowOf(rig.whole),
        claims,
        metresPerUnit: assetScale(member),
      });
    }
  }
  return byRow;
}

/** Lays out the objects' rest values in rows. A row holds every property, even those that its kind does not have. */
export function compileScene(document: Pick<TimelineDocument, 'objects' | 'aspect'>): Scene {
  const { objects } = document;
  const aspect = aspectOf(document);
  const ids = objects.map(({ id }) => id);
  const indexOf = new Map(ids.map((id, index) => [id, index]));
  const rest = new Float64Array((objects.length + 1) * ROW);
  const restEuler = new Float64Array(objects.length * 3);
  const setMasks = new Int32Array(objects.length);
  const orthoHeights = new Map<number, number>();
  const focusTargets = new Map<number, number>();
  objects.forEach((object, index) => {
    const at = index * ROW;
    rest.set(defaultRowOf(object.kind), at);
    for (const name of PROPERTY_NAMES)
      if (name in object) rest.set(numbersOf(restValue(object, name)), at + Offset[name]);
    for (const name of OPTIONAL_PROPERTIES) if (name in object) setMasks[index] |= Mask[name];
    const rotation = normalize(restValue(object, 'rotation'));
    rest.set(rotation, at + Offset.rotation);
    rest[at + Offset.spawned] = Number(!object.spawnable);
    rest[at + Offset.parent] = object.parent === undefined ? NONE : (indexOf.get(object.parent) ?? NONE);
    restEuler.set(toEuler(rotation, 'ZXY'), index * 3);
    if (object.kind !== 'camera') return;
    rest[at + Offset.fov] = restFov(object, aspect);
    if (object.orthoHeight !== undefined) orthoHeights.set(index, object.orthoHeight);
    const focusTarget = object.focusOn === undefined ? undefined : indexOf.get(object.focusOn);
    if (focusTarget !== undefined) focusTargets.set(index, focusTarget);
  });
  const timeline = objects.length * ROW;
  rest[timeline + Offset.camera] = objects.findIndex(({ kind }) => kind === 'camera');
  rest[timeline + Offset.shot] = NONE;
  const spawnables = objects.flatMap(({ spawnable }, index) => (spawnable ? [index] : []));
  const kinds = objects.map(({ kind }) => kind);
  // Only joints need the rigs, and finding those of a large level is slow.
  let rigs: Map<number, SceneRig> | undefined;
  const rigOf = (row: number): SceneRig | undefined => {
    rigs ??= rigsByRow(objects, indexOf);
    return rigs.get(row);
  };
  return { ids, kinds, indexOf, rest, restEuler, spawnables, setMasks, aspect, orthoHeights, focusTargets, rigOf };
}
