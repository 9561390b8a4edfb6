/** A timeline as a list of shots that can be trimmed and moved, and the document that shows such a list. */
import { compile } from '../compile/compile.js';
import { actionOf, type PlacedShot, placeShots } from '../document/cut.js';
import { ownFrameCount } from '../document/defaults.js';
import { DEFAULT_LIMITS, NO_LIMITS } from '../document/limits.js';
import { nearestName } from '../document/nearest-name.js';
import { markChecked } from '../document/parse.js';
import type { CutShot, Marker, TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import { listShots, type Shot } from '../evaluate/shots.js';
import type { Template } from '../evaluate/template.js';
import type { FrameRange } from '../math/range.js';
import { clamp } from '../math/vector.js';
import type { ShotAddress } from './command.js';
import { refusal } from './fields.js';

/** One shot of a timeline. All its frames are the action's. */
export interface ListedShot {
  /** The name that people see. */
  readonly name: string | null;
  readonly camera: string | null;
  /** Its name in the action, which `name` may replace. */
  readonly ownName: string | null;
  readonly own: FrameRange;
  readonly in: number;
  readonly out: number;
}

/** A batch may nest sequences without bound before its check at the end, so these two limits still hold. */
const EXPANSION_LIMITS = {
  maxInstances: 10 * DEFAULT_LIMITS.maxInstances,
  maxSections: 10 * DEFAULT_LIMITS.maxSections,
};

const actionTemplates = new WeakMap<TimelineDocument, Template>();
const actionShots = new WeakMap<TimelineDocument, readonly Shot[]>();

/** The template of the uncut action. It knows no joints, since they decide no shot. */
export function actionTemplateOf(document: TimelineDocument): Template {
  // Within a batch a document may not be whole yet, and is checked at the end, so a copy is marked here.
  const template =
    actionTemplates.get(document) ??
    compile(markChecked({ ...actionOf(document) }), { limits: { ...NO_LIMITS, ...EXPANSION_LIMITS } });
  actionTemplates.set(document, template);
  return template;
}

/** The shots of the uncut action. */
export function actionShotsOf(document: TimelineDocument): readonly Shot[] {
  const shots = actionShots.get(document) ?? listShots(actionTemplateOf(document));
  actionShots.set(document, shots);
  return shots;
}

/** The action's own cuts may have changed since the timeline was cut, so one shot of the cut may hold several. */
function shotsWithin(placed: PlacedShot, shots: readonly Shot[]): ListedShot[] {
  const { own } = placed;
  const out = placed.in + placed.end - placed.start;
  const first = clamp(placed.in, own.start, own.end - 1);
  const last = clamp(out - 1, own.start, own.end - 1);
  const shown = shots.filter(({ start, end }) => start <= last && end > first);
  const pieces = shown.length > 0 ? shown : [{ ...own, name: null, camera: shots[shots.length - 1].camera }];
  return pieces.map(({ start, end, name, camera }, index): ListedShot => {
    const isLast = index === pieces.length - 1;
    return {
      name: placed.name ?? name,
      camera,
      ownName: name,
      own: {
        start: placed.in < own.start && index === 0 ? own.start : start,
        end: isLast && out > Math.min(end, own.end) ? own.end : end,
      },
      in: index === 0 ? placed.in : start,
      out: isLast ? out : end,
    };
  });
}

/** The shots in the order in which they play. */
export function cutListOf(document: TimelineDocument): ListedShot[] {
  const shots = actionShotsOf(document);
  return placeShots(document).flatMap((placed) => shotsWithin(placed, shots));
}

export const lengthOf = (shot: Pick<ListedShot, 'in' | 'out'>): number => shot.out - shot.in;

/** The frame of the timeline on which each shot starts, and then the timeline's length. */
export function startsOf(list: readonly ListedShot[]): number[] {
  const starts = [0];
  for (const shot of list) starts.push(starts[starts.length - 1] + lengthOf(shot));
  return starts;
}

/** @throws PlayblastError if no shot, or more than one, has that name. */
export function findShot(list: readonly ListedShot[], address: ShotAddress): number {
  if (typeof address === 'number') {
    if (list[address]) return address;
    throw refusal(`expected the index of a shot, from 0 to ${list.length - 1}, found ${address}`);
  }
  const labels = list.map(({ name, camera }) => name ?? camera ?? '');
  const indices = labels.flatMap((label, index) => (label === address ? [index] : []));
  if (indices.length === 1) return indices[0];
  if (indices.length > 1) {
    throw refusal(
      `${indices.length} shots have the name ${quote(address)}; give the index of one: ${indices.join(', ')}`,
    );
  }
  const hint = typeof address === 'string' ? nearestName(address, new Set(labels.filter(Boolean))) : '';
  throw refusal(`no shot has the name ${quote(address)}${hint}`);
}

/** The shot as a document's `cut` holds it, without the fields that have their default values. */
export function toCutShot({ name, ownName, own, in: first, out }: ListedShot): CutShot {
  return {
    ...(name !== null && name !== ownName && { name }),
    start: own.start,
    end: own.end,
    ...(first !== own.start && { in: first }),
    ...(out !== own.end && { out }),
  };
}

/** Whether the shots are those of the action, whole and in its order. */
function isUncut(shots: readonly CutShot[], document: TimelineDocument): boolean {
  const own = actionShotsOf(document);
  const isPlain = (shot: CutShot, index: number): boolean =>
    Object.keys(shot).length === 2 && shot.start === own[index].start && shot.end === own[index].end;
  return shots.length === own.length && shots.every(isPlain);
}

/** A marker stays on its picture. If that has been cut, it goes to the nearest frame of its shot, or else is dropped. */
function moveMarkers(
  markers: readonly Marker[],
  before: readonly ListedShot[],
  after: readonly ListedShot[],
): Marker[] {
  const oldStarts = startsOf(before);
  const newStarts = startsOf(after);
  return markers.flatMap((marker) => {
    const index = clamp(
      oldStarts.findLastIndex((start) => start <= marker.frame),
      0,
      before.length - 1,
    );
    const shot = before[index];
    const action = marker.frame - oldStarts[index] + shot.in;
    const distanceTo = (other: ListedShot): number => Math.max(other.in - action, action - (other.out - 1), 0);
    const [nearest] = after
      .filter(({ own }) => own.start < shot.own.end && own.end > shot.own.start)
      .filter((other) => distanceTo(other) < 1 || other.name === shot.name)
      .sort((a, b) => distanceTo(a) - distanceTo(b) || Number(b.name === shot.name) - Number(a.name === shot.name));
    if (!nearest) return [];
    const kept = distanceTo(nearest) < 1 && action >= nearest.in ? action : clamp(action, nearest.in, nearest.out - 1);
    return [{ ...marker, frame: newStarts[after.indexOf(nearest)] + kept - nearest.in }];
  });
}

/** The fields of a document that shows these shots. `cut` is undefined if they are the whole action. */
export function cutFields(
  document: TimelineDocument,
  list: readonly ListedShot[],
): Pick<TimelineDocument, 'frameCount' | 'cut' | 'markers'> {
  const shots = list.map(toCutShot);
  return {
    frameCount: startsOf(list)[list.length],
    cut: isUncut(shots, document) ? undefined : { ...document.cut, actionFrameCount: ownFrameCount(document), shots },
    markers: document.markers && moveMarkers(document.markers, cutListOf(document), list),
  };
}
