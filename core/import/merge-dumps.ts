/** Brings the keys of dumps into a timeline that an animator may have worked on since. */

import { freeId } from '../document/ids.js';
import { allSequences, channelEntries, findSequence, sectionsOfKind } from '../document/traverse.js';
import type { SceneObject, Sequence, TimelineDocument, Track } from '../document/types.js';
import { actionShotsOf } from '../edit/cut-list.js';
import { PlayblastError, quote, type Warning } from '../error.js';
import { firstTakeOf } from '../evaluate/shots.js';
import { loopSequenceId, ownSection, transformSectionsOf } from '../format/dump/own-keys.js';
import { TRANSFORM_CHANNEL } from '../format/dump/plain-keys.js';
import { keysTrack } from '../format/subject/staging.js';
import { frameNumber, type Numbering } from '../math/frame-number.js';
import { mergeRanges } from '../math/range.js';
import { addDumpObject, checkRates, fitLoops } from './cutscene.js';
import { constraintsByObject } from './lineage/baked-constraints.js';
import { isReturnedCut } from './lineage/cut-exports.js';
import { decideMerge } from './lineage/decide-merge.js';
import { isAsCut, type MergeContext } from './lineage/export-records.js';
import type { NamedDump } from './named-dump.js';

const MAX_NAMED_RANGES = 8;

/** Such as "frames 1 to 39, 60". A frame that is not whole is named as the one that it lies in. */
function framesText(frames: readonly number[], numbering: Numbering): string {
  const numbers = frames.map((frame) => frameNumber(Math.floor(frame), numbering));
  const ranges = mergeRanges(numbers.map((start) => ({ start, end: start + 1 })));
  const named = ranges
    .slice(0, MAX_NAMED_RANGES)
    .map(({ start, end }) => (end - start === 1 ? `${start}` : `${start} to ${end - 1}`));
  const more = ranges.length > MAX_NAMED_RANGES ? ' and more' : '';
  return `${frames.length === 1 ? 'frame' : 'frames'} ${named.join(', ')}${more}`;
}

/** The keys of a dump that loops lie in a sequence of their own, which counts from 0. */
function ownNumbering(document: TimelineDocument, id: string): Numbering {
  return ownSection(document, id)?.sequence === undefined ? document : {};
}

/** `conflicts` holds the frames of the edits that each object would lose. */
function conflictError(document: TimelineDocument, conflicts: ReadonlyMap<string, readonly number[]>): PlayblastError {
  const ids = [...conflicts.keys()];
  const losses = [...conflicts]
    .filter(([, frames]) => frames.length > 0)
    .map(
      ([id, frames]) =>
        `The dump of ${quote(id)} would undo the edits on ${framesText(frames, ownNumbering(document, id))}.`,
    );
  const sentences = [
    `both the upload and the timeline have changed the keys of ${ids.map(quote).join(', ')},`,
    "and the upload does not show that it was made from the timeline's latest keys.",
    ...losses,
    `Nothing was saved. Export the timeline's keys to the game, or send force=${ids.join()} to replace them`,
  ];
  return new PlayblastError('merge-conflict', sentences.join(' '));
}

function bakedError(document: TimelineDocument, id: string): PlayblastError {
  const sentences = [
    `the dump of ${quote(id)} was made from an export with its ${constraintsByObject(document).get(id)} baked in,`,
    'which the timeline would apply a second time. Nothing was saved. Make the change in the timeline instead,',
    `or remove what was baked from the timeline and send force=${id} to take the dump's keys`,
  ];
  return new PlayblastError('merge-conflict', sentences.join(' '));
}

function withSequence(document: TimelineDocument, id: string | undefined, change: Partial<Sequence>): TimelineDocument {
  if (id === undefined) return { ...document, ...change };
  return { ...document, sequences: { ...document.sequences, [id]: { ...document.sequences[id], ...change } } };
}

/** Gives the object's own section the dump's transform keys. Its other channels and its settings stay. */
function replaceKeys(start: TimelineDocument, { id, channels, record }: NamedDump): TimelineDocument {
  const document = {
    ...start,
    objects: start.objects.map((object) => (object.id === id ? { ...object, dump: record } : object)),
  };
  const [own] = allSequences(document).flatMap(([sequence, owner]) =>
    sectionsOfKind('keys', owner).flatMap((found) =>
      found.track.object === id && found.section.id === id ? [{ ...found, sequence }] : [],
    ),
  );
  if (!own) {
    const trackId = freeId(id, (candidate) => document.tracks.some((track) => track.id === candidate));
    return {
      ...document,
      tracks: [...document.tracks, ...keysTrack(id, channels).map((track) => ({ ...track, id: trackId }))],
    };
  }
  const others = channelEntries(own.section.channels).filter(([name]) => !TRANSFORM_CHANNEL.test(name));
  const section = { ...own.section, channels: { ...Object.fromEntries(others), ...channels } };
  const track = { ...own.track, sections: own.track.sections.map((old) => (old === own.section ? section : old)) };
  const { tracks } = findSequence(document, own.sequence) as Sequence;
  const keyed = withSequence(document, own.sequence, {
    tracks: tracks.map((old) => (old === own.track ? track : old)),
  });
  if (own.sequence !== loopSequenceId(id)) return keyed;
  const retime = (player: Track): Track =>
    player.kind === 'subsequence'
      ? {
          ...player,
          sections: player.sections.map((old) => (old.sequence === own.sequence ? { ...old, loop: record.loop } : old)),
        }
      : player;
  return withSequence({ ...keyed, tracks: keyed.tracks.map(retime) }, own.sequence, { frameCount: record.frameCount });
}

const longestDump = ({ objects }: TimelineDocument): number =>
  Math.max(0, ...objects.map(({ dump }) => dump?.frameCount ?? 0));

/** The timeline's length follows its longest dump, unless someone has given it another. It then only grows. */
function lengthAfterMerge(base: TimelineDocument, merged: TimelineDocument): number {
  const before = longestDump(base);
  const after = longestDump(merged);
  if (base.frameCount === before) return after;
  return after > before ? Math.max(after, base.frameCount) : base.frameCount;
}

function checkSubject(object: SceneObject, { id, record }: NamedDump): void {
  const isSentAsCamera = record.subject === 'camera';
  if ((object.kind === 'camera') === isSentAsCamera) return;
  const sentAs = isSentAsCamera ? 'a camera' : 'an actor';
  throw new PlayblastError('merge-conflict', `${quote(id)} was sent as ${sentAs}, but its kind is ${object.kind}`);
}

/** A take has its own copy of a camera's keys, which a dump of that camera does not reach. */
function takeWarnings(document: TimelineDocument, id: string): Warning[] {
  const isTake = (camera: string | null): boolean => camera !== id && firstTakeOf(camera) === id;
  if (!document.objects.some((object) => isTake(object.id))) return [];
  const shots = actionShotsOf(document).filter(({ camera }) => isTake(camera));
  return shots.map(({ name, camera }) => ({
    code: 'other-take',
    message: `The new keys of ${quote(id)} do not show in ${name ?? 'its shot'}, whose take has the camera ${quote(camera)}. Switch to take 1 to see them.`,
  }));
}

/** What to tell of an object whose keys were replaced. `frames` are those of the edits that the dump changed. */
function replacementWarnings(document: TimelineDocument, id: string, frames: readonly number[]): Warning[] {
  const warnings: Warning[] = [];
  if (frames.length > 0) {
    const origin = `The dump of ${quote(id)} was made from its exported keys`;
    const where = framesText(frames, ownNumbering(document, id));
    warnings.push({ code: 'changed-edits', message: `${origin}, and changes the edits on ${where}.` });
  }
  if (transformSectionsOf(document, id).length > 1) {
    warnings.push({ code: 'other-tracks', message: `Other sections still move ${quote(id)}, on top of its new keys.` });
  }
  return warnings;
}

/** @throws PlayblastError naming each object whose keys both sides have changed, and the frames of its edits. */
export function mergeDumps(
  base: TimelineDocument,
  dumps: readonly NamedDump[],
  fov: number,
  context: MergeContext,
): { document: TimelineDocument; warnings: Warning[] } {
  checkRates(dumps, base.fps);
  const exportRecords = context.exportRecords?.filter((record) => !isAsCut(record));
  let document = base;
  const warnings: Warning[] = [];
  const conflicts = new Map<string, readonly number[]>();
  for (const dump of dumps) {
    const object = document.objects.find(({ id }) => id === dump.id);
    if (!object) {
      document = addDumpObject(document, dump, fov);
      continue;
    }
    checkSubject(object, dump);
    if (isReturnedCut(document, object, dump, context)) continue;
    const { action, frames } = decideMerge(document, object, dump, { ...context, exportRecords });
    if (action === 'baked') throw bakedError(document, dump.id);
    if (action === 'conflict') conflicts.set(dump.id, frames);
    if (action === 'replace') {
      document = replaceKeys(document, dump);
      warnings.push(...replacementWarnings(document, dump.id, frames), ...takeWarnings(base, dump.id));
    }
  }
  if (conflicts.size > 0) throw conflictError(document, conflicts);
  if (document === base) return { document, warnings };

  document = { ...document, frameCount: lengthAfterMerge(base, document) };
  // A timeline of one dump loops if that dump does.
  const records = document.objects.flatMap(({ dump }) => dump ?? []);
  if (records.length === 1) document = { ...document, loop: records[0].loop };
  return { document: fitLoops(document), warnings };
}
