/** A timeline with no camera is seen from one fixed view, in which a subject that travels far is a speck. */
import { compile } from '../compile/compile.js';
import { aspectOf, DEFAULT_FOV, restFov } from '../document/defaults.js';
import { NO_LIMITS } from '../document/limits.js';
import type { TimelineDocument } from '../document/types.js';
import { quote, type Warning } from '../error.js';
import { frameSubject, travelsFar } from '../format/subject/framing.js';
import { boxesOverTime, type FrameBox } from '../picture/motion.js';
import { applyFraming, type Camera, inventedSideOf } from './invented-camera.js';
import type { AssetInfo } from './upload.js';

type FindAsset = (id: string) => AssetInfo | undefined;

const CAMERA_ID = 'followCamera';
/** This many frames are enough to tell whether the subject travels far. */
const TRIAL_FRAMES = 24;

/** Returns a function that measures the document's models on at most so many frames. */
function modelSampler(document: TimelineDocument, find: FindAsset): (maxFrames?: number) => FrameBox[] {
  const template = compile(document, { limits: NO_LIMITS });
  const subject = { ...document, objects: document.objects.filter(({ kind }) => kind !== 'camera') };
  return (maxFrames) => boxesOverTime(subject, template, (id) => find(id)?.model, maxFrames);
}

/** For a new timeline that was made of a model's file. It adds a camera only if there is none and one is needed. */
export function addFollowCamera(
  document: TimelineDocument,
  find: FindAsset,
): { document: TimelineDocument; warnings: Warning[] } {
  const { objects, tracks } = document;
  const isRuledOut = tracks.length === 0 || objects.some(({ kind, id }) => kind === 'camera' || id === CAMERA_ID);
  const sample = isRuledOut ? undefined : modelSampler(document, find);
  if (!sample || !travelsFar(sample(TRIAL_FRAMES))) return { document, warnings: [] };
  const camera: Camera = { id: CAMERA_ID, kind: 'camera', fov: DEFAULT_FOV };
  const framing = frameSubject(sample(), DEFAULT_FOV, aspectOf(document));
  const message = `The file has no camera and its subject travels far, so ${quote(CAMERA_ID)} was added to follow it.`;
  return {
    document: applyFraming({ ...document, objects: [...objects, camera] }, camera, framing),
    warnings: [{ code: 'added-camera', message }],
  };
}

/** For a timeline that a model's file was merged into. The added camera follows the new motion, unless it was aimed. */
export function updateFollowCamera(document: TimelineDocument, find: FindAsset): TimelineDocument {
  const camera = document.objects.find(({ id }) => id === CAMERA_ID);
  const side = camera?.kind === 'camera' ? inventedSideOf(camera) : undefined;
  if (camera?.kind !== 'camera' || side === undefined) return document;
  const samples = modelSampler(document, find)();
  if (samples.length === 0) return document;
  const aspect = aspectOf(document);
  return applyFraming(document, camera, frameSubject(samples, restFov(camera, aspect), aspect, side));
}
