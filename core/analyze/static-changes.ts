/** What differs between two versions without playing either. */

import { assetUsesOf } from '../assets/references.js';
import type { SceneObject, TimelineDocument } from '../document/types.js';
import { isEqual } from '../edit/difference.js';
import { quote } from '../error.js';
import { framesText } from '../math/frame-number.js';
import { type FrameRange, mergeRanges } from '../math/range.js';
import { type Cue, soundCues } from '../sound/cues.js';

export interface Change extends FrameRange {
  readonly object?: string;
  readonly property: string;
  readonly message: string;
}

/** The fields of an object that no state holds, each with the words for a change of it. */
const STATIC_FIELDS: Readonly<Record<string, string>> = {
  kind: 'has another kind',
  asset: 'has another model',
  node: 'has another node',
  assetUnits: 'has other units',
  hiddenNodes: 'hides other nodes',
  unlit: 'is shaded differently',
  type: 'has another type',
  near: 'has another near plane',
  far: 'has another far plane',
  orthoHeight: 'has another projection',
  focusOn: 'keeps another object in focus',
  range: 'has another range',
  cone: 'has another cone',
  innerCone: 'has another cone',
  showPath: 'has its path shown or hidden',
};

export function lengthChanges(base: TimelineDocument, next: TimelineDocument): Change[] {
  const start = Math.min(base.frameCount, next.frameCount);
  const end = Math.max(base.frameCount, next.frameCount);
  const message = `The timeline is ${end - start} frames ${next.frameCount === end ? 'longer' : 'shorter'}`;
  return start < end ? [{ start, end, property: 'frameCount', message }] : [];
}

function objectChanges(base: TimelineDocument, next: TimelineDocument): Change[] {
  const before = new Map(base.objects.map((object) => [object.id, object]));
  const nextIds = new Set(next.objects.map(({ id }) => id));
  const changeOf = ({ id, name }: SceneObject, property: string, words: string): Change => ({
    start: 0,
    end: next.frameCount,
    object: id,
    property,
    message: `${name ?? id} ${words}`,
  });
  const removed = base.objects.filter(({ id }) => !nextIds.has(id));
  const others = next.objects.flatMap((object) => {
    const old = before.get(object.id) as Record<string, unknown> | undefined;
    if (!old) return [changeOf(object, 'added', 'is new')];
    const fields: Record<string, unknown> = object;
    const field = Object.keys(STATIC_FIELDS).find((name) => !isEqual(old[name], fields[name]));
    return field ? [changeOf(object, field, STATIC_FIELDS[field])] : [];
  });
  return [...removed.map((object) => changeOf(object, 'removed', 'has been removed')), ...others];
}

/** By the id of each asset, the name under which a game loads it, if it has one. */
function assetNames(document: TimelineDocument): Map<string, string> {
  const libraryNames = assetUsesOf(document).flatMap(({ asset, library }) =>
    library ? [[asset, library] as const] : [],
  );
  return new Map([...Object.entries(document.fileNames ?? {}), ...libraryNames]);
}

function assetNameChanges(base: TimelineDocument, next: TimelineDocument): Change[] {
  const before = assetNames(base);
  return [...assetNames(next)].flatMap(([asset, name]) => {
    const old = before.get(asset);
    if (old === undefined || old === name) return [];
    const message = `The asset ${quote(old)} is now named ${quote(name)}`;
    return [{ start: 0, end: next.frameCount, property: 'assetName', message }];
  });
}

function cuesByContent(document: TimelineDocument): Map<string, Cue> {
  const cues = soundCues(document, Number.POSITIVE_INFINITY);
  return new Map(cues.map((cue) => [JSON.stringify(cue), cue]));
}

function soundRanges(base: TimelineDocument, next: TimelineDocument): FrameRange[] {
  const oldCues = cuesByContent(base);
  const newCues = cuesByContent(next);
  const ranges = [...oldCues, ...newCues]
    .filter(([key]) => !oldCues.has(key) || !newCues.has(key))
    .map(([, { start, end }]) => ({ start: Math.floor(start), end: Math.ceil(end) }));
  return mergeRanges(ranges);
}

export function soundChanges(
  base: TimelineDocument,
  next: TimelineDocument,
  ranges = soundRanges(base, next),
): Change[] {
  return ranges.map((range) => ({
    ...range,
    property: 'sound',
    message: `The sound is different on ${framesText(range, next)}`,
  }));
}

/** Leaves out the length and the sound, which depend on how the frames are aligned. */
export function staticChanges(base: TimelineDocument, next: TimelineDocument): Change[] {
  const whole = { start: 0, end: next.frameCount };
  const changes: Change[] = [];
  if (base.fps !== next.fps) {
    changes.push({ ...whole, property: 'fps', message: `The rate is ${next.fps}, and was ${base.fps}` });
  }
  if (Boolean(base.loop) !== Boolean(next.loop)) {
    changes.push({ ...whole, property: 'loop', message: `The timeline ${next.loop ? 'now' : 'no longer'} loops` });
  }
  if (base.aspect !== next.aspect) {
    changes.push({ ...whole, property: 'aspect', message: 'The picture has another aspect ratio' });
  }
  if ((base.startFrame ?? 0) !== (next.startFrame ?? 0)) {
    const message = `The first frame is numbered ${next.startFrame ?? 0}, and was ${base.startFrame ?? 0}`;
    changes.push({ ...whole, property: 'startFrame', message });
  }
  if (!isEqual(base.environment ?? {}, next.environment ?? {})) {
    changes.push({ ...whole, property: 'environment', message: 'The sky or the ground is different' });
  }
  return changes.concat(objectChanges(base, next), assetNameChanges(base, next));
}
