/** The surfaces of a scene, placed in the world frame by frame. */
import { rigsOf } from '../assets/rigs.js';
import { isPrimitive } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { NONE, Offset, ROW } from '../evaluate/row-layout.js';
import { type ObjectState, readObjectStates } from '../evaluate/state.js';
import { type Body, bodyOf, NO_TRANSFORM, Part, RigShapes, type Shape, shapeOf } from './geometry/body.js';
import { SHAPE_SURFACES } from './geometry/shape-surfaces.js';
import type { LintModels, ModelGeometry } from './geometry/surface.js';
import { STATE_WORK } from './work-budget.js';

/** The work of posing one node or one part of a model, in the units of a `WorkBudget`. */
const POSE_WORK = 4;

/** `animated`, and everything that hangs from them at rest. */
function withDescendants({ objects }: TimelineDocument, animated: readonly string[]): Set<string> {
  const children = new Map<string | undefined, string[]>();
  for (const { id, parent } of objects) {
    const siblings = children.get(parent) ?? [];
    siblings.push(id);
    children.set(parent, siblings);
  }
  const found = new Set(animated);
  for (const id of found) for (const child of children.get(id) ?? []) found.add(child);
  return found;
}

export class Scenery {
  /** The objects that show on the frame of the last `update`, by id. */
  readonly bodies = new Map<string, Body>();
  /** The model objects whose geometry is not at hand. */
  readonly unknown = new Set<string>();
  private readonly shapes = new Map<string, Shape>();
  private readonly rigs: RigShapes[] = [];
  /** The objects that have surfaces and that can change. The others are placed once. */
  private readonly moving: readonly string[];
  private stale: readonly string[];

  constructor(
    document: TimelineDocument,
    private readonly evaluator: Evaluator,
    animated: readonly string[],
    models: LintModels | undefined,
    private readonly spend: (units: number) => void,
  ) {
    const changing = withDescendants(document, animated);
    for (const object of document.objects) {
      if (isPrimitive(object))
        this.shapes.set(object.id, shapeOf([new Part(SHAPE_SURFACES[object.kind], NO_TRANSFORM)]));
    }
    const drawn = [...this.shapes.keys()];
    const geometries = new Map<string, ModelGeometry | undefined>();
    for (const rig of rigsOf(document.objects)) {
      if (!geometries.has(rig.asset)) geometries.set(rig.asset, models?.geometryOf?.(rig.asset));
      const geometry = geometries.get(rig.asset);
      spend(geometry?.parts.length ?? 0);
      if (geometry) this.rigs.push(new RigShapes(rig, geometry));
      for (const member of [rig.whole, ...rig.claims.values()]) {
        if (!member) continue;
        if (geometry) drawn.push(member.id);
        else this.unknown.add(member.id);
        // The clips of the whole also move the nodes under a claimed one.
        if (rig.whole && changing.has(rig.whole.id)) changing.add(member.id);
      }
    }
    this.moving = drawn.filter((id) => changing.has(id));
    this.stale = drawn;
  }

  /** Places the objects on the frame that the evaluator last ran. */
  update(): void {
    this.spend(STATE_WORK * this.stale.length);
    const states = readObjectStates(this.evaluator, this.stale);
    for (const rig of this.rigs) this.pose(rig, states);
    for (const [id, { shown, world }] of states) {
      const shape = this.shapes.get(id);
      const body = shown && shape && bodyOf(id, shape, world);
      if (body) this.bodies.set(id, body);
      else this.bodies.delete(id);
    }
    this.stale = this.moving;
  }

  /** An object, and then what it hangs from on this frame, up to the top. */
  lineageOf(id: string): Set<string> {
    const { values, scene } = this.evaluator.pose;
    const lineage = new Set<string>();
    let row = scene.indexOf.get(id) ?? NONE;
    for (; row !== NONE && !lineage.has(scene.ids[row]); row = values[row * ROW + Offset.parent]) {
      lineage.add(scene.ids[row]);
    }
    this.spend(lineage.size);
    return lineage;
  }

  private pose(rig: RigShapes, states: ReadonlyMap<string, ObjectState>): void {
    const { whole } = rig.rig;
    if (whole && !states.has(whole.id)) return;
    const clips = (whole && states.get(whole.id)?.clips) ?? [];
    if (rig.isPosedBy(clips)) return;
    this.spend(POSE_WORK * rig.size);
    rig.pose(clips);
    for (const [id, shape] of rig.shapes) this.shapes.set(id, shape);
  }
}
