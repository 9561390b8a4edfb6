/** What one version's pictures are made of, read from an evaluator with the functions that write its scripts. */

import { rigsOf } from '../assets/rigs.js';
import { aspectOf } from '../document/defaults.js';
import type { SceneObject, TimelineDocument } from '../document/types.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { cameraOf, type ObjectState, readObjectStates } from '../evaluate/state.js';
import { drawStateOf } from '../picture/draw-state.js';
import { withDrawnFocus } from '../picture/focus.js';
import { conesOf, type LightingPlan, planLighting } from '../picture/lighting.js';
import { type ModelSize, tracePaths, wholeMotion } from '../picture/motion.js';
import { drawnObjectsOf } from '../picture/scripter.js';
import type { DrawState, View } from '../picture/types.js';
import { viewOfAll, viewOfState } from '../picture/view.js';
import { STATE_WORK, type WorkBudget } from './work-budget.js';

/** Gives the size of a model by its asset's id, if that is known. */
export type ModelLookup = (asset: string) => ModelSize | undefined;

export class PicturedVersion {
  /** The objects that a stage loads, in their order. Atmospheres are apart, since only one of them applies. */
  readonly drawn: ReadonlyMap<string, SceneObject>;
  readonly lighting: LightingPlan;
  /** For each model object, the index of its copy of the model. */
  private readonly rigIndices = new Map<string, number>();
  /** For each copy of a model, the ids of the objects that place it. */
  private readonly rigMembers: readonly (readonly string[])[];
  private readonly atmospheres: readonly string[];
  private readonly cameras: ReadonlyMap<string, Extract<SceneObject, { kind: 'camera' }>>;

  constructor(
    private readonly document: TimelineDocument,
    readonly evaluator: Evaluator,
    private readonly modelOf: ModelLookup,
    private readonly budget: WorkBudget,
  ) {
    const objects = drawnObjectsOf(document, evaluator.template).filter(({ kind }) => kind !== 'atmosphere');
    this.atmospheres = document.objects.filter(({ kind }) => kind === 'atmosphere').map(({ id }) => id);
    this.drawn = new Map(objects.map((object) => [object.id, object]));
    this.lighting = planLighting(objects);
    this.rigMembers = rigsOf(objects).map(({ whole, claims }) => {
      const ids = Array.from(claims.values(), ({ id }) => id);
      if (whole) ids.push(whole.id);
      return ids.sort();
    });
    for (const [index, members] of this.rigMembers.entries()) {
      for (const id of members) this.rigIndices.set(id, index);
    }
    const cameras = document.objects.filter((object) => object.kind === 'camera');
    this.cameras = new Map(cameras.map((camera) => [camera.id, camera]));
  }

  /** What shows on every frame, as data that is equal when it looks the same. */
  backdrop(): unknown {
    const { background, ground = true, groundHeight = 0 } = this.document.environment ?? {};
    return [background?.toLowerCase(), ground && groundHeight, this.lighting.ambient, aspectOf(this.document)];
  }

  /** The drawn paths, in an order that does not depend on that of the objects. */
  paths(): number[] {
    const objects = [...this.document.objects].sort((a, b) => (a.id < b.id ? -1 : 1));
    return tracePaths({ ...this.document, objects }, this.evaluator.template);
  }

  /** The view of a timeline that has no camera. */
  overview(): View | undefined {
    if (this.cameras.size > 0) return undefined;
    return viewOfAll(wholeMotion(this.document, this.evaluator.template, this.modelOf), aspectOf(this.document));
  }

  /** How an object is drawn apart from its draw state, as data that is equal when it is drawn the same. */
  styleOf(id: string): unknown {
    const object = this.drawn.get(id);
    const camera = this.cameras.get(id);
    if (!object) return camera && [camera.near, camera.far, camera.orthoHeight];
    const { sun } = this.lighting;
    if (object.kind === 'light') return [object.type ?? 'sun', object === sun, object.range, conesOf(object)];
    if (object.kind === 'model') return [object.asset, object.node, object.assetUnits ?? 'm', object.hiddenNodes ?? []];
    return [object.kind, 'unlit' in object && Boolean(object.unlit)];
  }

  /** The objects that share a copy of a model with this one, and itself. The same array is given for each of them. */
  rigOf(id: string): readonly string[] | undefined {
    return this.rigMembers[this.rigIndices.get(id) ?? -1];
  }

  /** The view that is drawn, on the frame that the evaluator last ran. */
  view(): View | undefined {
    const state = {
      frame: 0,
      camera: cameraOf(this.evaluator.pose),
      shot: null,
      view: this.evaluator.view(),
      objects: {},
    };
    const view = viewOfState({ objects: [...this.cameras.values()] }, state);
    return view && withDrawnFocus(view, 'full');
  }

  /** The id of the atmosphere that applies on the frame that the evaluator last ran, if one does. */
  atmosphere(): string | undefined {
    if (this.atmospheres.length === 0) return undefined;
    const states = readObjectStates(this.evaluator, this.atmospheres);
    return this.atmospheres.find((id) => states.get(id)?.shown);
  }

  /** How the atmosphere of that frame is drawn. A fog's colour is left out unless there is fog. */
  atmosphereState(): DrawState | undefined {
    const id = this.atmosphere();
    if (id === undefined) return undefined;
    const state = readObjectStates(this.evaluator, [id]).get(id) as ObjectState;
    const fogColor = state.fogDistance === undefined ? undefined : (state.fogColor ?? state.horizonColor);
    return drawStateOf({ id, kind: 'atmosphere' }, { ...state, fogColor });
  }

  /** The draw states of those of `ids` that add something to the frame that the evaluator last ran. */
  visibleDrawStates(ids: readonly string[]): Map<string, DrawState> {
    const drawnIds = ids.filter((id) => this.drawn.has(id));
    this.budget.spend(STATE_WORK * drawnIds.length);
    const shownRigs = new Map<readonly string[], boolean>();
    const drawStates = new Map<string, DrawState>();
    for (const [id, state] of readObjectStates(this.evaluator, drawnIds)) {
      const object = this.drawn.get(id) as SceneObject;
      const isVisible = state.shown ? state.intensity !== 0 : this.mayBeShownJoint(object, shownRigs);
      if (isVisible) drawStates.set(id, drawStateOf(object, state));
    }
    return drawStates;
  }

  /** A hidden node of a model still bends a skin that shows. `shownRigs` remembers the answers for one frame. */
  private mayBeShownJoint(object: SceneObject, shownRigs: Map<readonly string[], boolean>): boolean {
    const rig = this.rigOf(object.id);
    if (!rig || object.kind !== 'model' || this.modelOf(object.asset)?.isSkinned === false) return false;
    const isShown =
      shownRigs.get(rig) ?? [...readObjectStates(this.evaluator, rig).values()].some(({ shown }) => shown);
    shownRigs.set(rig, isShown);
    return isShown;
  }
}
