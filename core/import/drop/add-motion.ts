import type { ImportOptions } from '../../document/format-options.js';
import { freeId } from '../../document/ids.js';
import type { CameraObject, SceneObject } from '../../document/types.js';
import { quote } from '../../error.js';
import { ownSection, transformSectionsOf } from '../../format/dump/own-keys.js';
import { type KeysByChannel, keysTrack, proxy, SUBJECT_ID } from '../../format/subject/staging.js';
import { lineUp } from '../line-up.js';
import { readScene } from '../read-scene.js';
import type { DropPlan, FilePlan } from './plan.js';

import { clearKeys, clearLensKeys, isTransform, parentWarnings, subjectOf } from './subject.js';

function withFov(camera: SceneObject, fov: number | undefined): SceneObject {
  const { focalLength: _, ...rest } = camera as CameraObject;
  return { ...rest, fov };
}

/** Adds a file such as a `.chan`. It has no rate of its own, so each of its frames is one frame of the open scene. */
export async function addMotion(drop: DropPlan, plan: FilePlan, options: ImportOptions): Promise<void> {
  const { limits } = drop;
  const target = subjectOf(drop, plan);
  const { id, subject, existing } = target;
  const imported = await readScene(plan.file, drop.upload, { ...options, subject }, limits);
  const { document: staged, warnings } = lineUp(drop.document, imported);
  const channels = ownSection(staged, SUBJECT_ID)?.section.channels as KeysByChannel;
  const camera = staged.objects.find((object) => object.id === SUBJECT_ID && object.kind === 'camera');
  const fov = camera?.kind === 'camera' ? camera.fov : undefined;
  const { rotationOrder, units, fov: assumedFov } = imported.used;
  const needsLens = plan.use.action === 'add-camera' && assumedFov !== undefined;
  plan.options = { rotationOrder, units, ...(needsLens && { fov: assumedFov }) };

  // An existing camera keeps its lens, unless the file has one.
  const bringsLens = camera !== undefined && assumedFov === undefined;
  const cleared = clearKeys(bringsLens ? clearLensKeys(drop.document, id) : drop.document, id, isTransform);
  const added: SceneObject[] = camera ? [{ id, kind: 'camera', fov }] : proxy(id, 1, 0);
  const objects = existing
    ? cleared.objects.map((object) => (object === existing && bringsLens ? withFov(object, fov) : object))
    : [...cleared.objects, ...added];
  const trackId = freeId(id, (candidate) => cleared.tracks.some((track) => track.id === candidate));
  const tracks = keysTrack(trackId, channels).map((track) => ({ ...track, object: id }));
  const frameCount = Math.max(cleared.frameCount, staged.frameCount);
  drop.document = { ...cleared, frameCount, objects, tracks: [...cleared.tracks, ...tracks] };
  const mixed = { code: 'other-tracks', message: `Other sections still move ${quote(id)}, on top of its new keys.` };
  const isMixed = transformSectionsOf(cleared, id).length > 0;
  plan.warnings = [...warnings, ...parentWarnings(target), ...(isMixed ? [mixed] : [])];
}
