import { toHex } from '../math/color.js';
import { compose, type Matrix, multiplyMatrices, type Transform } from '../math/matrix.js';
import type { Quaternion } from '../math/quaternion.js';
import { clamp, type Vector3 } from '../math/vector.js';
import { clampBounds } from '../tables/number-range.js';
import { OBJECT_KINDS, type ObjectKind } from '../tables/object-kinds.js';
import {
  hasProperty,
  type PropertyValues,
  SPECIFIC_PROPERTIES,
  type SpecificProperty,
  specificRow,
} from '../tables/properties.js';
import { type ClipState, readClips } from './clips.js';
import type { Evaluator } from './evaluator.js';
import { type FadeState, readFade, type SubtitleState, shownSubtitles, subtitleOf } from './overlays.js';
import type { Pose } from './pose.js';
import { Mask, NONE, Offset, ROW } from './row-layout.js';
import type { ViewState } from './view-solver.js';
import type { SolvedObject } from './write-solved.js';

export interface KeyedTransform extends Transform {
  /** The matrix from the space that the transform is in to the world. */
  readonly space: Matrix;
}

/** One object on one frame. It also holds each property of its kind, such as a camera's `fov` or a light's `color`. */
export interface ObjectState extends Partial<Pick<PropertyValues, SpecificProperty>> {
  readonly translation: Vector3;
  readonly rotation: Quaternion;
  readonly scale: Vector3;
  /** Its matrix from local to world space, as 16 numbers in column-major order. */
  readonly world: Matrix;
  /** Whether the object itself is visible. A spawnable object is not visible until it is spawned. */
  readonly visible: boolean;
  /** Whether it and all its ancestors are visible. */
  readonly shown: boolean;
  readonly parent: string | null;
  /** The joint of its parent that holds it. Its transform is still within the parent itself. */
  readonly joint?: string;
  /** If constraints, a joint or `keepWorld` have changed its transform, this is the one that its keys gave it. */
  readonly keyed?: KeyedTransform;
  /** The clips that a model plays, from the lowest bias up. */
  readonly clips?: readonly ClipState[];
}

/** Everything about one frame, as plain data. */
export interface State {
  readonly frame: number;
  /** The id of the camera that the picture is seen through. */
  readonly camera: string | null;
  /** The name of the current shot. */
  readonly shot: string | null;
  /** What is drawn. It is the camera's own view, except while a cut blends in. It is null if there is no camera. */
  readonly view: ViewState | null;
  /** What covers the picture, if anything does. */
  readonly fade?: FadeState;
  /** The lines that show, in every language, if there are any. */
  readonly subtitles?: readonly SubtitleState[];
  readonly objects: Readonly<Record<string, ObjectState>>;
}

function vectorAt(values: Float64Array, at: number): Vector3 {
  return [values[at] + 0, values[at + 1] + 0, values[at + 2] + 0];
}

interface PropertyReader {
  readonly name: SpecificProperty;
  /** Reads the property from the row that starts at `values[at]`. */
  read(values: Float64Array, at: number): number | string | boolean;
}

/** Blending can overshoot, so a reader brings its value back into range. */
function readerOf(name: SpecificProperty): PropertyReader {
  const row = specificRow(name);
  const slot = Offset[name];
  if (row.type === 'color') return { name, read: (values, at) => toHex(vectorAt(values, at + slot)) };
  if (row.type === 'boolean') return { name, read: (values, at) => values[at + slot] !== 0 };
  const { min, max } = clampBounds(row.range);
  return { name, read: (values, at) => clamp(values[at + slot], min, max) };
}

function readersOf(kind: ObjectKind): PropertyReader[] {
  return SPECIFIC_PROPERTIES.filter((name) => hasProperty(kind, name)).map(readerOf);
}

const READERS = new Map(OBJECT_KINDS.map((kind) => [kind, readersOf(kind)]));

function keyedTransformOf({ keyed, space }: SolvedObject): KeyedTransform {
  const copy = <Numbers extends readonly number[]>(numbers: Numbers): Numbers =>
    numbers.map((value) => value + 0) as readonly number[] as Numbers;
  return {
    translation: copy(keyed.translation),
    rotation: copy(keyed.rotation),
    scale: copy(keyed.scale),
    space: copy(space),
  };
}

function objectState(
  { pose, solved }: Evaluator,
  row: number,
  parentRow: number,
  parent: ObjectState | undefined,
): ObjectState {
  const { values, scene } = pose;
  const solution = solved.size > 0 ? solved.get(row) : undefined;
  const at = row * ROW;
  const translation = vectorAt(values, at + Offset.translation);
  const rotation: Quaternion = [...vectorAt(values, at + Offset.rotation), values[at + Offset.rotation + 3] + 0];
  const scale = vectorAt(values, at + Offset.scale);
  const local = compose(translation, rotation, scale);
  const visible = values[at + Offset.visible] !== 0 && values[at + Offset.spawned] !== 0;
  const state = {
    translation,
    rotation,
    scale,
    world: (solution?.world ?? (parent ? multiplyMatrices(parent.world, local) : local)).map((value) => value + 0),
    visible,
    shown: visible && (parent?.shown ?? true),
    parent: parent ? scene.ids[parentRow] : null,
  };
  const fields: Record<string, unknown> = state;
  for (const { name, read } of READERS.get(scene.kinds[row]) ?? []) {
    if (!specificRow(name).isOptional || pose.has(row, Mask[name])) fields[name] = read(values, at);
  }
  if (solution?.joint !== undefined) fields.joint = solution.joint;
  if (solution) fields.keyed = keyedTransformOf(solution);
  return state;
}

/** The id in the timeline's `camera` slot. */
export function cameraOf({ values, scene }: Pose): string | null {
  return scene.ids[values[scene.ids.length * ROW + Offset.camera]] ?? null;
}

/**
 * Works out one object's state, and those of its ancestors that `known` lacks. An object that closes a cycle of parents
 * gets no parent.
 */
function stateWithAncestors(evaluator: Evaluator, first: number, known: Map<number, ObjectState>): ObjectState {
  const parentOf = (row: number): number => evaluator.pose.values[row * ROW + Offset.parent];
  const chain = new Set<number>();
  for (let row = first; row !== NONE && !known.has(row) && !chain.has(row); row = parentOf(row)) chain.add(row);
  for (const row of [...chain].reverse()) {
    const parentRow = parentOf(row);
    known.set(row, objectState(evaluator, row, parentRow, known.get(parentRow)));
  }
  return known.get(first) as ObjectState;
}

export function readObjectStates(evaluator: Evaluator, ids: readonly string[]): Map<string, ObjectState> {
  const { pose } = evaluator;
  const known = new Map<number, ObjectState>();
  let clips: ReturnType<typeof readClips> | undefined;
  return new Map(
    ids.map((id) => {
      const row = pose.scene.indexOf.get(id);
      if (row === undefined) throw new RangeError(`No object has the id ${JSON.stringify(id)}`);
      const state = stateWithAncestors(evaluator, row, known);
      if (pose.scene.kinds[row] !== 'model') return [id, state];
      clips ??= readClips(evaluator);
      return [id, { ...state, clips: clips.get(id) ?? [] }];
    }),
  );
}

export function shotOf({ values, scene, tokens }: Pose): string | null {
  return tokens.texts[values[scene.ids.length * ROW + Offset.shot]] ?? null;
}

/** Copies a pose out, and works out world matrices. */
export function readState(evaluator: Evaluator, frame: number): State {
  const { pose } = evaluator;
  const objects = Object.fromEntries(readObjectStates(evaluator, pose.scene.ids));
  const fade = readFade(evaluator.active.list);
  const subtitles = shownSubtitles(evaluator.active.list).map((activation) => ({ ...subtitleOf(activation) }));
  return {
    frame,
    camera: cameraOf(pose),
    shot: shotOf(pose),
    view: evaluator.view(),
    ...(fade && { fade }),
    ...(subtitles.length > 0 && { subtitles }),
    objects,
  };
}
