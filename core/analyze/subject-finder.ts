/** Works out what there is to see of a shot's subject, and what may hide it. */
import { matchNames } from '../assets/match-names.js';
import type { SceneObject, TimelineDocument } from '../document/types.js';
import type { Target } from '../evaluate/constraint.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { readObjectStates } from '../evaluate/state.js';
import { unite } from '../math/box.js';
import { positionOf } from '../math/matrix.js';
import { add, type Box, times, type Vector3 } from '../math/vector.js';
import type { Body } from './geometry/body.js';
import type { Subject } from './geometry/sighting.js';
import type { LintModels } from './geometry/surface.js';
import type { Scenery } from './scenery.js';

export interface FoundSubject extends Subject {
  /** The bodies that may hide it. They leave out itself, and what it holds. */
  readonly others: readonly Body[];
  /** The middle of it. */
  readonly centre: Vector3;
  /** Whether it is visible, and has been spawned. */
  readonly isShown: boolean;
  /** It is false for a model that is not at hand, unless the subject is a joint whose place is known. */
  readonly isKnown: boolean;
}

function centreOf(bodies: readonly Body[]): Vector3 | undefined {
  const box = bodies.reduce<Box | undefined>((all, { worldBox }) => unite(all, worldBox), undefined);
  return box && times(add(box.min, box.max), 0.5);
}

export class SubjectFinder {
  private readonly objects: ReadonlyMap<string, SceneObject>;
  private readonly jointNodes = new Map<string, number | undefined>();

  constructor(
    document: TimelineDocument,
    private readonly evaluator: Evaluator,
    private readonly scenery: Scenery,
    private readonly models: LintModels | undefined,
  ) {
    this.objects = new Map(document.objects.map((object) => [object.id, object]));
  }

  /** Finds a subject on the frame that the evaluator last ran. It is undefined if there is no such object. */
  find({ object: id, joint }: Target): FoundSubject | undefined {
    const { scene, joints } = this.evaluator.template;
    const row = scene.indexOf.get(id);
    if (row === undefined) return undefined;
    const { own, others } = this.sortBodies(id, row);
    const origin = positionOf(this.evaluator.solver().spaceOfJoint(row, joint).matrix);
    const isShown = readObjectStates(this.evaluator, [id]).get(id)?.shown === true;
    const asset = scene.rigOf(row)?.asset;
    if (joint !== undefined && asset !== undefined && joints.chainOf(asset, joint, [])) {
      const node = this.nodeOf(asset, joint);
      const ofModel = own.filter((body) => scene.rigOf(scene.indexOf.get(body.id) as number)?.asset === asset);
      const bodies = ofModel.map((body) => ({ ...body, parts: body.parts.filter((part) => part.node === node) }));
      return { bodies, point: origin, centre: origin, others, isShown, isKnown: true };
    }
    const point = own.length === 0 ? origin : undefined;
    const isKnown = ![...this.scenery.unknown].some((model) => this.isPartOf(model, id));
    return { bodies: own, point, centre: centreOf(own) ?? origin, others, isShown, isKnown };
  }

  /** What an attachment has given the subject to hold is in neither list. */
  private sortBodies(id: string, row: number): { own: Body[]; others: Body[] } {
    const { scene } = this.evaluator.template;
    const rig = scene.rigOf(row);
    const claims = rig?.whole === row ? [...rig.claims.values()].map((claim) => scene.ids[claim]) : [];
    const selves = [id, ...claims];
    const own: Body[] = [];
    const others: Body[] = [];
    for (const body of this.scenery.bodies.values()) {
      const lineage = this.scenery.lineageOf(body.id);
      if (!selves.some((self) => lineage.has(self))) others.push(body);
      else if (selves.some((self) => this.isPartOf(body.id, self))) own.push(body);
    }
    return { own, others };
  }

  /** Whether an object is `whole`, or hangs from it at rest. */
  private isPartOf(id: string, whole: string): boolean {
    let next: string | undefined = id;
    while (next !== undefined && next !== whole) next = this.objects.get(next)?.parent;
    return next === whole;
  }

  private nodeOf(asset: string, joint: string): number | undefined {
    const key = `${asset} ${joint}`;
    if (!this.jointNodes.has(key)) {
      this.jointNodes.set(key, matchNames([joint], this.models?.nodeNamesOf(asset) ?? []).get(0));
    }
    return this.jointNodes.get(key);
  }
}
