/** Guesses what a dump or a `.chan` moves: an object that the scene already has, or a new camera or actor. */
import { compile } from '../../compile/compile.js';
import { cameraIds } from '../../document/traverse.js';
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import { PlayblastError } from '../../error.js';
import { Player } from '../../evaluate/player.js';
import { ownSection, transformSectionsOf } from '../../format/dump/own-keys.js';
import { chooseObjects, worldPoseAt } from '../../format/subject/follow.js';
import { SUBJECT_ID } from '../../format/subject/staging.js';
import { spreadFrames } from '../../math/range.js';
import { length, subtract } from '../../math/vector.js';
import { readNamedDump } from '../named-dump.js';
import type { DropPlan, Use } from './plan.js';
import type { DroppedFile } from './sort-files.js';

const CAMERA_NAME = /cam|fly/i;
const COMPARED_KEYS = 12;
const SAME_PLACE_METRES = 1e-3;

/** Whether a file is named after an object, as the editor's downloads and an engine's exports are. */
export function isNamedAfter({ stem }: DroppedFile, { id, name }: SceneObject): boolean {
  return [id, name].some((word) => word?.toLowerCase() === stem.toLowerCase());
}

/** Whether new keys would be all that moves an object. Otherwise they would mix with a parent's or a shot's. */
function takesNewKeys(document: TimelineDocument, { id, parent }: SceneObject): boolean {
  const movers = transformSectionsOf(document, id);
  if (parent !== undefined || movers.length > 1) return false;
  return movers[0]?.sequence === undefined || ownSection(document, id) !== undefined;
}

/** Whether a dump holds the keys that an object was imported with. */
function wasImportedFrom({ document, limits }: DropPlan, file: DroppedFile, { id, dump }: SceneObject): boolean {
  return dump !== undefined && readNamedDump(id, file.bytes, {}, document, limits).record.checksum === dump.checksum;
}

/** Whether a dump's keys lie on the path of the camera as cut, as those of a downloaded camera dump do. */
function followsCamera({ document, limits }: DropPlan, file: DroppedFile, cameras: readonly SceneObject[]): boolean {
  const { id } = cameras.find(({ dump }) => dump) ?? cameras[0];
  const { keys } = readNamedDump(id, file.bytes, { subject: 'camera' }, document, limits);
  if (keys.length === 0) return false;
  const player = new Player(compile(document, { limits }));
  return spreadFrames(keys.length, COMPARED_KEYS).every((index) => {
    const { frame, translation } = keys[index];
    return length(subtract(worldPoseAt(player, cameras, frame, true).translation, translation)) < SAME_PLACE_METRES;
  });
}

/** The objects that the file is an export of: one, or several cameras as cut. */
function sourcesOf(drop: DropPlan, file: DroppedFile): SceneObject[] {
  const { document, scene } = drop;
  const named = document.objects.find((object) => isNamedAfter(file, object));
  if (named) return [named];
  const hasDefault = document.objects.some(({ id, kind }) => kind === 'camera' || id === SUBJECT_ID);
  const byDefault = hasDefault ? chooseObjects(document, undefined) : [];
  if (file.stem === scene.title) return byDefault;
  // Several dumps are a cutscene's parts, and two of those may well hold the same keys.
  if (file.kind !== 'dump' || drop.files.filter(({ kind }) => kind === 'dump').length > 1) return [];
  try {
    const imported = document.objects.find((object) => wasImportedFrom(drop, file, object));
    if (imported) return [imported];
    return byDefault[0]?.kind === 'camera' && followsCamera(drop, file, byDefault) ? byDefault : [];
  } catch (error) {
    // A dump that cannot be read matches nothing. Importing it reports why.
    if (error instanceof PlayblastError) return [];
    throw error;
  }
}

export function guessMotionUse(drop: DropPlan, file: DroppedFile): Use {
  const { document } = drop;
  const [source, ...others] = sourcesOf(drop, file);
  if (source) {
    const isFree = others.length === 0 && !drop.targetsOf('replace-keys').has(source.id);
    if (isFree && takesNewKeys(document, source)) return { action: 'replace-keys', target: source.id };
    return { action: source.kind === 'camera' ? 'add-camera' : 'add-actor' };
  }
  const isAlone = drop.files.filter(({ kind }) => kind === 'dump').length === 1;
  const isCamera =
    file.kind === 'motion' || CAMERA_NAME.test(file.stem) || (isAlone && cameraIds(document).length === 0);
  return { action: isCamera ? 'add-camera' : 'add-actor' };
}
