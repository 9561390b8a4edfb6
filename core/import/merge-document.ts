/** Merges a file that is no dump into a timeline. There is no check for conflicts. */

import { withAsset } from '../assets/references.js';
import { channelEntries } from '../document/traverse.js';
import type { ModelObject, SceneObject, TimelineDocument, Track, TrackOf } from '../document/types.js';
import { PlayblastError } from '../error.js';
import { isLandmark } from '../format/subject/landmarks.js';
import type { ReadableFormat } from '../format/table.js';
import { alignIds } from './rebind/align-ids.js';
import type { FindAsset } from './rebind/model-changes.js';

/** The most entries that a document allows in `hiddenNodes`. */
const MAX_HIDDEN_NODES = 100;

const isDrawn = (object: SceneObject): boolean =>
  !['camera', 'light', 'empty', 'atmosphere'].includes(object.kind) && !isLandmark(object);

const isWholeModel = (object: SceneObject): boolean => object.kind === 'model' && object.node === undefined;

/**
 * A timeline takes a file's models if it draws nothing yet, or if it was made from that same glTF. Any other timeline
 * has models of its own, which the file only copies, as an export from here does.
 */
function takesModelsOf(base: TimelineDocument, upload: TimelineDocument): boolean {
  if (!base.objects.some((object) => object.kind === 'model' || isDrawn(object))) return true;
  const wholeModels = new Set(base.objects.filter(isWholeModel).map(({ id }) => id));
  return upload.objects.some((object) => isWholeModel(object) && wholeModels.has(object.id));
}

/** The objects of the upload that the timeline has or is to get, by id. */
function incomingObjects(
  upload: TimelineDocument,
  known: ReadonlySet<string>,
  takesModels: boolean,
): Map<string, SceneObject> {
  const isWanted = ({ id, kind }: SceneObject): boolean =>
    takesModels || known.has(id) || (kind !== 'model' && kind !== 'empty');
  const wanted = upload.objects.filter((object) => !isLandmark(object) && isWanted(object));
  const incoming = new Map(wanted.map((object) => [object.id, object]));
  for (const { id, parent } of incoming.values()) {
    const isOrphan = parent !== undefined && !known.has(parent) && !incoming.has(parent);
    if (isOrphan) incoming.delete(id);
  }
  return incoming;
}

/** Takes from `tracks` and their sections any id that one of the `kept` tracks or sections has. */
function withoutTakenIds(tracks: readonly TrackOf<'keys'>[], kept: readonly Track[]): TrackOf<'keys'>[] {
  const trackIds = new Set(kept.map(({ id }) => id));
  const keptSections = kept.flatMap(({ sections }) => (Array.isArray(sections) ? sections : []));
  const sectionIds = new Set(keptSections.map(({ id }) => id));
  return tracks.map((track) => ({
    ...track,
    id: trackIds.has(track.id) ? undefined : track.id,
    sections: track.sections.map((section) => ({
      ...section,
      id: sectionIds.has(section.id) ? undefined : section.id,
    })),
  }));
}

/** What is left of a track without any channel but those of focus. */
function focusPartOf(track: TrackOf<'keys'>): TrackOf<'keys'>[] {
  const sections = track.sections.flatMap((section) => {
    const channels = channelEntries(section.channels).filter(([name]) => name === 'focusDistance' || name === 'fStop');
    return channels.length > 0 ? [{ ...section, channels: Object.fromEntries(channels) }] : [];
  });
  return sections.length > 0 ? [{ ...track, sections }] : [];
}

/** The new tracks of an object go where its first old one was, so that an unchanged file gives an equal document. */
function replaceKeysTracks(old: readonly Track[], fresh: readonly TrackOf<'keys'>[], keepsFocus: boolean): Track[] {
  const keyedObjects = new Set(fresh.map(({ object }) => object));
  const isReplaced = (track: Track): boolean => track.kind === 'keys' && keyedObjects.has(track.object);
  const remainsOf = (track: Track): Track[] => (keepsFocus && track.kind === 'keys' ? focusPartOf(track) : []);
  const kept = old.flatMap((track) => (isReplaced(track) ? remainsOf(track) : track));
  let unplaced = withoutTakenIds(fresh, kept);
  const tracks: Track[] = [];
  for (const track of old) {
    if (track.kind === 'keys' && isReplaced(track)) {
      tracks.push(...unplaced.filter(({ object }) => object === track.object), ...remainsOf(track));
      unplaced = unplaced.filter(({ object }) => object !== track.object);
    } else {
      tracks.push(track);
    }
  }
  return [...tracks, ...unplaced];
}

/** The object hides what it hid before, and what the upload hides. With the same file, it keeps its name in the library. */
function withModelOf(object: ModelObject, fresh: ModelObject): ModelObject {
  const isSameFile = fresh.asset === object.asset;
  const library = fresh.library ?? (isSameFile ? object.library : undefined);
  const nodeName = fresh.nodeName ?? (isSameFile && fresh.node === object.node ? object.nodeName : undefined);
  const hidden = [...new Set([...(object.hiddenNodes ?? []), ...(fresh.hiddenNodes ?? [])])];
  const hiddenNodes = fresh.hiddenNodes ? hidden.slice(0, MAX_HIDDEN_NODES) : object.hiddenNodes;
  return { ...withAsset(object, { asset: fresh.asset, library }), node: fresh.node, nodeName, hiddenNodes };
}

/**
 * The `keys` tracks in the upload's root replace those of the same objects, and its new objects are added. Set
 * `keepsFocus` for a format that has no keys of focus, so that the timeline's own stay.
 */
export function mergeDocument(base: TimelineDocument, upload: TimelineDocument, keepsFocus = false): TimelineDocument {
  if (upload.fps !== base.fps) {
    const message = `the upload has ${upload.fps} frames a second and the timeline has ${base.fps}`;
    throw new PlayblastError('merge-conflict', message);
  }
  const known = new Set(base.objects.map(({ id }) => id));
  const takesModels = takesModelsOf(base, upload);
  const incoming = incomingObjects(upload, known, takesModels);
  const updated = base.objects.map((object) => {
    const fresh = incoming.get(object.id);
    const takesModel = takesModels && fresh?.kind === 'model' && object.kind === 'model';
    return takesModel ? withModelOf(object, fresh) : object;
  });
  const added = [...incoming.values()].filter(({ id }) => !known.has(id));
  const tracks = upload.tracks.filter((track) => track.kind === 'keys').filter(({ object }) => incoming.has(object));
  return {
    ...base,
    frameCount: Math.max(base.frameCount, upload.frameCount),
    objects: [...updated, ...added],
    tracks: replaceKeysTracks(base.tracks, tracks, keepsFocus),
  };
}

/**
 * Merges a file that has been read in `format`. The ids in a Playblast document are the user's own, and those of any
 * other file's objects are first matched to the timeline's by their nodes. Call `followReplacedModels` afterwards.
 */
export function mergeScene(
  base: TimelineDocument,
  upload: TimelineDocument,
  format: ReadableFormat,
  find: FindAsset,
): TimelineDocument {
  const hasOwnIds = format === 'json' || format === 'timeline';
  return mergeDocument(base, hasOwnIds ? upload : alignIds(base, upload, find), !hasOwnIds);
}
