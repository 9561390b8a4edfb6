/** Puts real models in a document, in place of what an import invented. */
import { compile } from '../compile/compile.js';
import { assetScale, DEFAULT_FAR, DEFAULT_NEAR } from '../document/defaults.js';
import type { ImportOptions } from '../document/format-options.js';
import { freeId } from '../document/ids.js';
import type { Limits } from '../document/limits.js';
import { allSequences } from '../document/traverse.js';
import type { ModelObject, SceneObject, TimelineDocument } from '../document/types.js';
import { quote, type Warning } from '../error.js';
import { Player } from '../evaluate/player.js';
import type { ModelInfo } from '../format/gltf/inspect.js';
import { setUpModel } from '../format/gltf/model-setup.js';
import { optionWarning } from '../format/option-warning.js';
import { isLandmark } from '../format/subject/landmarks.js';
import { SUBJECT_ID } from '../format/subject/staging.js';
import { positionOf } from '../math/matrix.js';
import { spreadFrames } from '../math/range.js';
import { boundsOf, clamp, length, subtract, times } from '../math/vector.js';
import { boxAround, extentsAtRest } from '../picture/model-size.js';
import { frameActor } from './frame-actor.js';
import type { AssetInfo } from './upload.js';

/** A model for the object with this id. */
export interface Prop extends Pick<ModelObject, 'id' | 'asset' | 'assetUnits'> {
  /** Whether its part named the id. Otherwise it is scenery, and gets another id if that one is taken. */
  readonly isNamed: boolean;
  /** A character or a prop needs the ground and the landmarks that a level replaces. */
  readonly keepsGround: boolean;
  /** With this, the model's hulls and lower levels of detail are hidden, and an invented camera is fitted to it. */
  readonly model?: ModelInfo;
  readonly collision?: ImportOptions['collision'];
}

export interface AddedProps {
  readonly document: TimelineDocument;
  /** The ids of the objects that were added as scenery. */
  readonly scenery: string[];
  readonly warnings: Warning[];
  /** The options that the models needed. */
  readonly used: ImportOptions;
}

const SUSPICIOUS_SIZE_RATIO = 60;
const LARGEST_LIKELY_ACTOR_METRES = 50;

/** Removes some objects, except those that a track or a child still needs. */
function without(document: TimelineDocument, isSpare: (object: SceneObject) => boolean): SceneObject[] {
  const named = JSON.stringify(
    allSequences(document).map(([, { tracks }]) => tracks),
    (field, value) => (field === 'channels' ? undefined : value),
  );
  const parents = new Set(document.objects.map(({ parent }) => parent));
  return document.objects.filter(
    (object) => !isSpare(object) || parents.has(object.id) || named.includes(JSON.stringify(object.id)),
  );
}

function giveModel(document: TimelineDocument, { id, asset, assetUnits }: Prop): TimelineDocument {
  const objects = without(
    document,
    (object) => object.parent === id && [`${id}.body`, `${id}.front`].includes(object.id),
  );
  const asModel = (object: SceneObject): SceneObject => {
    const { name, parent, translation, rotation, scale, visible, spawnable, dump } = object;
    const kept =
      object.kind === 'model' ? object : { id, name, parent, translation, rotation, scale, visible, spawnable, dump };
    const library = object.kind === 'model' && object.asset === asset ? object.library : undefined;
    const whole = { asset, library, node: undefined, nodeName: undefined };
    return { ...kept, kind: 'model', ...whole, ...(assetUnits && { assetUnits }) };
  };
  return { ...document, objects: objects.map((object) => (object.id === id ? asModel(object) : object)) };
}

/** The object that a prop belongs to, or a free id if it belongs to none. */
function idFor({ objects }: TimelineDocument, prop: Prop, scenery: readonly string[]): string {
  const fits = (object: SceneObject): boolean =>
    prop.isNamed
      ? !['camera', 'light', 'atmosphere'].includes(object.kind)
      : object.kind === 'model' && !object.dump && object.node === undefined && !scenery.includes(object.id);
  return freeId(prop.id, (candidate) => objects.some((object) => object.id === candidate && !fits(object)));
}

function addModel(document: TimelineDocument, { id, asset, assetUnits, keepsGround }: Prop): TimelineDocument {
  const object: SceneObject = { id, kind: 'model', asset, assetUnits };
  if (keepsGround) return { ...document, objects: [...document.objects, object] };
  const { groundHeight: _, ...environment } = document.environment ?? {};
  return {
    ...document,
    environment: { ground: false, ...environment },
    objects: [...without(document, isLandmark), object],
  };
}

/** Hides the spare meshes of the model that the object `id` places. What the object hides already stays hidden. */
export function hideSpareNodes(
  document: TimelineDocument,
  id: string,
  model: ModelInfo,
  collision: ImportOptions['collision'],
): Omit<AddedProps, 'scenery'> {
  const { hiddenNodes: earlier, ...fields } = document.objects.find((object) => object.id === id) as ModelObject;
  const { hiddenNodes, warnings, used } = setUpModel(model, { id, hiddenNodes: earlier, collision });
  const changed = { ...fields, ...(hiddenNodes && { hiddenNodes }) };
  const objects = document.objects.map((object) => (object.id === id ? changed : object));
  return { document: { ...document, objects }, warnings, used };
}

/** A prop whose id is an actor's or a model's becomes that object's model. Any other is added as scenery. */
export function addProps(start: TimelineDocument, props: readonly Prop[]): AddedProps {
  let document = start;
  const scenery: string[] = [];
  const warnings: Warning[] = [];
  let used: ImportOptions = {};
  for (const prop of props) {
    const id = idFor(document, prop, scenery);
    const owner = document.objects.find((object) => object.id === id);
    document = owner ? giveModel(document, { ...prop, id }) : addModel(document, { ...prop, id });
    if (!owner && !prop.keepsGround) scenery.push(id);
    if (!prop.model) continue;
    const hidden = hideSpareNodes(document, id, prop.model, prop.collision);
    const replacesProxy = id === SUBJECT_ID && owner?.kind === 'empty';
    document = replacesProxy ? frameActor(hidden.document, prop.model) : hidden.document;
    warnings.push(...hidden.warnings);
    used = { ...used, ...hidden.used };
  }
  return { document, scenery, warnings, used };
}

function sizeOf(
  object: SceneObject,
  find: (id: string) => AssetInfo | undefined,
): ReturnType<typeof boundsOf> | undefined {
  if (object.kind !== 'model') return undefined;
  const model = find(object.asset)?.model;
  const box = model && boxAround(extentsAtRest(model.layout, object));
  return box && boundsOf([box.min, box.max].map((end) => times(end, assetScale(object))));
}

const metres = (size: number): string => `${Number(size.toPrecision(2)).toLocaleString('en-US')} m`;

/** Gives cameras that have no clipping planes of their own ones that suit the scenery, and warns of unlikely sizes. */
export function fitToScenery(
  document: TimelineDocument,
  ids: readonly string[],
  find: (id: string) => AssetInfo | undefined,
  limits: Limits,
): { document: TimelineDocument; warnings: Warning[] } {
  const warnings = document.objects.flatMap((object): Warning[] => {
    const isActor = object.dump || (object.kind === 'model' && find(object.asset)?.model?.isCharacter);
    const across = isActor ? 2 * (sizeOf(object, find)?.radius ?? 0) : 0;
    if (across <= LARGEST_LIKELY_ACTOR_METRES) return [];
    const fact = `The model of ${quote(object.id)} is ${metres(across)} across.`;
    const remedy = { option: 'assetUnits', value: 'cm' };
    return [optionWarning('scale-mismatch', `${fact} If it was built in centimetres, try `, remedy, '.')];
  });
  const boxes = document.objects.flatMap((object) => (ids.includes(object.id) && sizeOf(object, find)) || []);
  if (boxes.length === 0) return { document, warnings };
  const level = boundsOf(boxes.flatMap(({ min, max }) => [min, max]));
  const tracked = document.objects.filter(({ kind, dump }) => kind === 'camera' || dump).slice(0, 50);
  const player = new Player(compile(document, { limits }));
  const motion = boundsOf(
    spreadFrames(document.frameCount, 200).flatMap((frame) => {
      player.seek(frame);
      return tracked.map(({ id }) => positionOf(player.objectState(id).world));
    }),
  );
  const reach = motion.radius + length(motion.centre);
  if (motion.radius > 0 && Math.max(level.radius / reach, motion.radius / level.radius) > SUSPICIOUS_SIZE_RATIO) {
    const [inCentimetres, inMetres] = level.radius > reach ? ['assetUnits', 'units'] : ['units', 'assetUnits'];
    const fact = `The scenery is ${metres(2 * level.radius)} across, and the motion ${metres(2 * motion.radius)}.`;
    const remedies = [{ option: inCentimetres, value: 'cm' }, ', or ', { option: inMetres, value: 'm' }];
    warnings.push(optionWarning('scale-mismatch', `${fact} If that is wrong, try `, ...remedies, '.'));
  }
  const span = level.radius + motion.radius + length(subtract(level.centre, motion.centre));
  const far = Math.max(DEFAULT_FAR, Number((1.1 * span).toPrecision(2)));
  // Depth is kept finest with the near plane far out, but it must stay well inside the camera's height.
  const widest = clamp((motion.min[1] - level.min[1]) / 10, DEFAULT_NEAR, far / 10_000);
  const near = Number(Math.max(1e-4, Math.min(widest, span / 50)).toPrecision(2));
  const fit = (object: SceneObject): SceneObject => {
    if (object.kind !== 'camera' || object.near !== undefined) return object;
    let camera = object;
    if (near !== DEFAULT_NEAR && near < (object.far ?? far)) camera = { ...camera, near };
    if (far > (object.far ?? DEFAULT_FAR) && (object.dump || !object.far)) camera = { ...camera, far };
    return camera;
  };
  return { document: { ...document, objects: document.objects.map(fit) }, warnings };
}
