/** What a format of one transform exports: which object, and where it is on a frame. */

import type { ExportOptions } from '../../document/format-options.js';
import { nearestName } from '../../document/nearest-name.js';
import { allSequences, channelEntries, sectionsOfKind } from '../../document/traverse.js';
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import { PlayblastError, quote, type Warning } from '../../error.js';
import type { JointSource } from '../../evaluate/joints.js';
import type { Player } from '../../evaluate/player.js';
import { decompose } from '../../math/matrix.js';
import { CHANNELS } from '../../tables/channels.js';
import { PROPERTY_NAMES, type PropertyName } from '../../tables/properties.js';
import { blendedCameras, movesByJoints } from './constraints.js';
import { SUBJECT_ID, type TransformKey } from './staging.js';

/** One object, or several cameras to follow as they are cut. */
export function chooseObjects(document: TimelineDocument, id: string | undefined): SceneObject[] {
  const { objects } = document;
  if (id !== undefined) {
    const object = objects.find((candidate) => candidate.id === id);
    if (object) return [object];
    const hint = nearestName(
      id,
      objects.map((candidate) => candidate.id),
    );
    throw new PlayblastError('invalid-option', `no object has the id ${quote(id)}${hint}`, { path: 'object' });
  }
  const cameras = objects.filter(({ kind }) => kind === 'camera');
  const hasCuts = allSequences(document).some(([, sequence]) => sectionsOfKind('cameraCut', sequence).length > 0);
  if (hasCuts && cameras.length > 1) return cameras;
  // The camera that watches a lone actor is the import's invention; the actor is what the user sent.
  const chosen = objects.find((object) => object.id === SUBJECT_ID) ?? cameras[0];
  if (chosen) return [chosen];
  throw new PlayblastError('invalid-option', 'the timeline has no camera, so name the object to write', {
    path: 'object',
  });
}

export interface WorldPose extends Pick<TransformKey, 'translation' | 'rotation' | 'scale'> {
  readonly id: string;
  readonly fov: number | undefined;
  readonly isBlending: boolean;
}

/** Whether an export of the `chosen` objects is the camera as cut, in a timeline whose cuts blend. */
export function followsBlends(
  document: TimelineDocument,
  chosen: readonly SceneObject[],
  options: ExportOptions,
): boolean {
  return options.object === undefined && chosen[0].kind === 'camera' && blendedCameras(document).length > 0;
}

/** With `withBlends`, a frame on which a cut blends in gives the view that is drawn. */
export function worldPoseAt(
  player: Player,
  chosen: readonly SceneObject[],
  frame: number,
  withBlends: boolean,
): WorldPose {
  player.seek(frame);
  const id = chosen.length > 1 ? (player.camera as string) : chosen[0].id;
  const state = player.objectState(id);
  const { world, fov } = state;
  const { translation, rotation, scale } = state.parent === null ? state : decompose(world);
  const view = withBlends ? player.view : null;
  if (!view?.blend) return { id, translation, rotation, scale, fov, isBlending: false };
  return { id, translation: view.translation, rotation: view.rotation, scale, fov: view.fov, isBlending: true };
}

/** A warning if motion depends on joints, and the writer was not told where they are. */
export function unknownJoints(document: TimelineDocument, joints: JointSource | undefined): Warning[] {
  if (joints || !movesByJoints(document)) return [];
  const message =
    "The timeline uses joints, but its models were not given, so each is taken to be at its object's origin.";
  return [{ code: 'unknown-joints', message }];
}

/** The properties that have keys on any of these objects, in the order of the table of properties. */
export function keyedProperties(document: TimelineDocument, objects: readonly SceneObject[]): PropertyName[] {
  const ids = new Set(objects.map(({ id }) => id));
  const keyed = new Set(
    allSequences(document)
      .flatMap(([, sequence]) => sectionsOfKind('keys', sequence))
      .filter(({ track }) => ids.has(track.object))
      .flatMap(({ section }) => channelEntries(section.channels))
      .map(([name]) => CHANNELS[name].property),
  );
  return PROPERTY_NAMES.filter((name) => keyed.has(name));
}

/** A warning if the chosen objects have keys on any property but the ones that a format `holds`. */
export function droppedChannels(
  document: TimelineDocument,
  chosen: readonly SceneObject[],
  holds: readonly PropertyName[],
): Warning[] {
  const dropped = keyedProperties(document, chosen).filter((name) => !holds.includes(name));
  if (dropped.length === 0) return [];
  return [{ code: 'dropped-channels', message: `This format has no place for keys of: ${dropped.join(', ')}.` }];
}
