/** The frames on which two versions differ, and how, in words. */

import { compile } from '../compile/compile.js';
import { aspectOf } from '../document/defaults.js';
import type { TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import { readClips } from '../evaluate/clips.js';
import { Evaluator } from '../evaluate/evaluator.js';
import { Mask, Offset, ROW } from '../evaluate/row-layout.js';
import { firstTakeOf } from '../evaluate/shots.js';
import { cameraOf, type ObjectState, readObjectStates } from '../evaluate/state.js';
import type { Scene, Template } from '../evaluate/template.js';
import type { SolvedObject } from '../evaluate/write-solved.js';
import { type FrameRange, mergeRanges } from '../math/range.js';
import { areSameNumbers } from '../picture/frame-change.js';
import { SPECIFIC_PROPERTIES, specificRow } from '../tables/properties.js';
import { type AlignedRange, newFrames } from './alignment.js';
import { DifferenceRuns, type Explanation } from './difference-runs.js';
import { eventChanges } from './event-changes.js';
import { camerasInUse, KnockOns } from './knock-ons.js';
import { markerChanges, muteChanges } from './mark-changes.js';
import { hasSameKeys, objectDifferences, type PropertyDifference, unwordedDifference } from './object-differences.js';
import { PictureComparer } from './picture-comparer.js';
import { type ModelLookup, PicturedVersion } from './pictured-version.js';
import { alignedSoundRanges, findRecut } from './recut.js';
import { areTakes } from './shot-changes.js';
import { type Change, lengthChanges, soundChanges, staticChanges } from './static-changes.js';
import {
  blendDifferences,
  cutDifferences,
  effectsOf,
  overlayDifferences,
  subjectDifferences,
} from './timeline-differences.js';
import { evaluateFrame, STATE_WORK, WorkBudget } from './work-budget.js';

export type { Change };

export interface Difference {
  /** The whole frames whose state differs, or that only one version has. A take counts only where it looks different. */
  readonly ranges: readonly FrameRange[];
  /** The frames of the newer version that look or sound different. What is hidden or idle does not count. */
  readonly playRanges: readonly FrameRange[];
  readonly changes: readonly Change[];
  /** After a re-cut, the frames that both versions have. Each is compared with its counterpart, wherever that is. */
  readonly alignment?: readonly AlignedRange[];
}

const MAX_CHANGES = 500;
const TOLERANCE = 1e-7;
/** A blend solves two cameras in each version, once to be worded and once for the picture. */
const BLEND_WORK = 8 * STATE_WORK;
/** Setting an optional property changes a state, even if the value is the one that its row holds by default. */
const OPTIONAL_MASKS = SPECIFIC_PROPERTIES.filter((name) => specificRow(name).isOptional).map((name) => Mask[name]);
const TRANSFORM = ['translation', 'rotation', 'scale'];
/** The static changes that alter the state of their frames. */
const STATE_CHANGES = ['frameCount', 'added', 'removed'];
/** The static changes that alter how their frames play, whatever is drawn. */
const PLAY_CHANGES = ['frameCount', 'fps', 'sound'];

/** Adds a frame to sorted ranges. It must not lie before the last frame that was added. */
function addFrame(ranges: FrameRange[], frame: number): void {
  const last = ranges.at(-1);
  if (last?.end === frame) ranges[ranges.length - 1] = { start: last.start, end: frame + 1 };
  else if (last?.end !== frame + 1) ranges.push({ start: frame, end: frame + 1 });
}

/** Each frame of the newer version that the older one has too, with its number there. */
function* framePairs(ranges: readonly AlignedRange[]): Generator<[frame: number, baseFrame: number]> {
  for (const { start, end, baseStart } of ranges) {
    for (let frame = start; frame < end; frame++) yield [frame, baseStart + frame - start];
  }
}

/** An object that both versions have, with its row in each. */
interface SharedObject {
  readonly id: string;
  readonly olderRow: number;
  readonly newerRow: number;
}

function sharedObjects(older: Scene, newer: Scene): SharedObject[] {
  return newer.ids.flatMap((id, newerRow) => {
    const olderRow = older.indexOf.get(id);
    return olderRow === undefined ? [] : [{ id, olderRow, newerRow }];
  });
}

/** A row holds neither an object's joint, nor the keys that a constraint has replaced, nor any shear. */
function isSolvedSame(a: SolvedObject | undefined, b: SolvedObject | undefined): boolean {
  if (!a || !b) return a === b;
  const numbersOf = ({ keyed, world }: SolvedObject): number[] => [
    ...keyed.translation,
    ...keyed.rotation,
    ...keyed.scale,
    ...world,
  ];
  return a.joint === b.joint && areSameNumbers(numbersOf(a), numbersOf(b), TOLERANCE);
}

/** The ids whose own values differ. It compares rows of numbers, which is far quicker than making states. */
function changedObjects(older: Evaluator, newer: Evaluator, shared: readonly SharedObject[]): string[] {
  const olderClips = readClips(older);
  const newerClips = readClips(newer);
  const differs = ({ id, olderRow, newerRow }: SharedObject): boolean => {
    const olderAt = olderRow * ROW;
    const newerAt = newerRow * ROW;
    // Every keyed property lies before `parent`, whose number is a row, and so differs between versions.
    for (let slot = 0; slot < Offset.parent; slot++) {
      if (Math.abs(older.pose.values[olderAt + slot] - newer.pose.values[newerAt + slot]) > TOLERANCE) return true;
    }
    if (OPTIONAL_MASKS.some((mask) => older.pose.has(olderRow, mask) !== newer.pose.has(newerRow, mask))) return true;
    if (!isSolvedSame(older.solved.get(olderRow), newer.solved.get(newerRow))) return true;
    const olderParent = older.pose.scene.ids[older.pose.values[olderAt + Offset.parent]];
    const newerParent = newer.pose.scene.ids[newer.pose.values[newerAt + Offset.parent]];
    return olderParent !== newerParent || !isEqual(olderClips.get(id), newerClips.get(id));
  };
  return shared.filter(differs).map(({ id }) => id);
}

/** Whether a difference may come from a constraint, an attachment or a focus target, and not from the object's keys. */
function maySolve(a: ObjectState, b: ObjectState, property: string): boolean {
  if (property === 'focusDistance') return true;
  return TRANSFORM.includes(property) && Boolean(a.keyed || b.keyed) && hasSameKeys(a, b, property);
}

/** Whether a change adds or removes the camera of a take, which alters no frame by being there. */
function isTakeCameraChange({ object = '', property }: Change): boolean {
  return (property === 'added' || property === 'removed') && firstTakeOf(object) !== object;
}

/** A light's rest intensity sets the exposure even while its keys hide that intensity from every state. */
function exposureChanges(older: PicturedVersion, newer: PicturedVersion, frameCount: number): Change[] {
  const hasLight = ({ drawn }: PicturedVersion): boolean => [...drawn.values()].some(({ kind }) => kind === 'light');
  const gain = newer.lighting.exposure / older.lighting.exposure;
  if (Math.abs(gain - 1) <= TOLERANCE || !hasLight(older) || !hasLight(newer)) return [];
  const message = `The exposure is ${gain > 1 ? 'higher' : 'lower'}, since it follows the lights' rest intensities`;
  return [{ start: 0, end: frameCount, property: 'exposure', message }];
}

/**
 * Plays both versions through, a whole frame at a time. Pass their templates if you have them. A timeline with no
 * camera is framed around all that it shows, and its models count toward that only if `modelOf` gives their sizes.
 *
 * @throws PlayblastError if the work passes `budget`.
 */
export function diff(
  base: TimelineDocument,
  next: TimelineDocument,
  templates: readonly Template[] = [compile(base), compile(next)],
  modelOf: ModelLookup = (): undefined => undefined,
  budget = new WorkBudget(),
): Difference {
  const sharedFrameCount = Math.min(base.frameCount, next.frameCount);
  for (const template of templates) budget.checkPlayback(template, sharedFrameCount);
  const evaluators = templates.map((template) => new Evaluator(template, {}));
  const older = new PicturedVersion(base, evaluators[0], modelOf, budget);
  const newer = new PicturedVersion(next, evaluators[1], modelOf, budget);
  const pictures = new PictureComparer(older, newer);
  const shared = sharedObjects(templates[0].scene, templates[1].scene);
  const stateRanges: FrameRange[] = [];
  const pictureRanges: FrameRange[] = [];
  const runs = new DifferenceRuns(MAX_CHANGES);
  const names = new Map(next.objects.map(({ id, name }) => [id, name]));
  const nameOf = (id: string): string => names.get(id) ?? id;
  const knockOns = new KnockOns([base, next], evaluators, nameOf);
  let isExposureSeen = false;
  const { aligned, changes: shotChanges, takeCameras, isSideEffect } = findRecut(base, next, templates, budget);
  const compared = aligned ?? [{ start: 0, end: sharedFrameCount, baseStart: 0 }];
  for (const [frame, baseFrame] of framePairs(compared)) {
    budget.spend(evaluateFrame(older.evaluator, baseFrame));
    budget.spend(evaluateFrame(newer.evaluator, frame));
    const record = (object: string | undefined, difference: PropertyDifference, explanation?: Explanation): void => {
      runs.add(frame, object, difference, explanation);
      addFrame(stateRanges, frame);
    };
    const [was, is] = evaluators.map(effectsOf);
    const overlays = overlayDifferences(was, is);
    // Another take, and a name that a re-cut has changed, are worded among the changes to the shots.
    const isOtherTake = areTakes(cameraOf(older.evaluator.pose), cameraOf(newer.evaluator.pose));
    const cuts = isOtherTake
      ? []
      : cutDifferences(older.evaluator.pose, newer.evaluator.pose).filter(
          ({ property }) => !aligned || property !== 'shot',
        );
    for (const difference of [...cuts, ...blendDifferences(was, is), ...overlays]) record(undefined, difference);
    for (const difference of subjectDifferences(was, is)) runs.add(frame, undefined, difference);
    const ids = changedObjects(older.evaluator, newer.evaluator, shared);
    const isBlending = Boolean(was.blended || is.blended);
    budget.spend(shared.length + 2 * STATE_WORK * ids.length + (isBlending ? BLEND_WORK : 0));
    const before = readObjectStates(older.evaluator, ids);
    const after = readObjectStates(newer.evaluator, ids);
    const inUse = [camerasInUse(older.evaluator, was), camerasInUse(newer.evaluator, is)];
    for (const id of ids) {
      const uses = inUse.filter((cameras) => cameras.includes(id)).length;
      // A take's tracks drive its own camera, so the camera that it replaces comes to rest.
      if (takeCameras.has(id) && uses < 2 && knockOns.isBareCamera(id)) continue;
      const isUnseen = uses === 0 && knockOns.isBareCamera(id);
      const [a, b] = [before.get(id), after.get(id)] as ObjectState[];
      for (const difference of objectDifferences(a, b, [aspectOf(base), aspectOf(next)])) {
        const { property } = difference;
        const explanation = maySolve(a, b, property) ? knockOns.explain(id, property) : undefined;
        if (explanation && isUnseen && !knockOns.isEdited(id, property)) record(id, unwordedDifference(property));
        else record(id, difference, explanation);
      }
    }
    isExposureSeen ||= older.atmosphere() === undefined && newer.atmosphere() === undefined;
    const isCovered = was.fade?.opacity === 1 && is.fade?.opacity === 1;
    const looksDifferent = overlays.length > 0 || (!isCovered && pictures.differs(ids, isBlending));
    if (looksDifferent) addFrame(pictureRanges, frame);
    if (looksDifferent && isOtherTake) addFrame(stateRanges, frame);
  }
  const exposure = isExposureSeen ? exposureChanges(older, newer, next.frameCount) : [];
  const length = aligned ? [] : lengthChanges(base, next);
  const sound = soundChanges(base, next, aligned && alignedSoundRanges(base, next, aligned, budget));
  const statics = staticChanges(base, next).filter(
    (change) => !isTakeCameraChange(change) || !takeCameras.has(change.object ?? null),
  );
  const added = aligned ? newFrames(aligned, next.frameCount) : [];
  const fixedChanges = [...length, ...statics.filter((change) => !isTakeCameraChange(change)), ...sound, ...exposure];
  const isWorded = (change: Change): boolean => !isSideEffect(change);
  const marks = [...muteChanges(base, next), ...markerChanges(base, next, compared)];
  const events = eventChanges([base, next], templates, compared, budget);
  const worded = [...shotChanges, ...length, ...statics, ...sound.filter(isWorded), ...exposure, ...marks, ...events];
  const rangesOf = (properties: readonly string[]): FrameRange[] =>
    fixedChanges.filter(({ property }) => properties.includes(property)).map(({ start, end }) => ({ start, end }));
  const played = rangesOf(PLAY_CHANGES).map(({ start, end }) => ({ start, end: Math.min(end, next.frameCount) }));
  return {
    ranges: mergeRanges([...stateRanges, ...added, ...rangesOf(STATE_CHANGES)]),
    playRanges: mergeRanges([...pictureRanges, ...added, ...played]),
    changes: [...worded.slice(0, MAX_CHANGES), ...runs.changes(nameOf, next).filter(isWorded)],
    ...(aligned && { alignment: aligned }),
  };
}
