/** The camera that an import invents for an actor suits a metre cube. This fits it to the actor's real model. */
import { compile } from '../compile/compile.js';
import { aspectOf, restFov } from '../document/defaults.js';
import { NO_LIMITS } from '../document/limits.js';
import type { TimelineDocument } from '../document/types.js';
import { Player } from '../evaluate/player.js';
import type { Template } from '../evaluate/template.js';
import { frameSubject } from '../format/subject/framing.js';
import { SUBJECT_ID } from '../format/subject/staging.js';
import { cornersOf, invert } from '../math/matrix.js';
import { RADIANS_PER_DEGREE } from '../math/quaternion.js';
import { boundsOf } from '../math/vector.js';
import type { ModelSize } from '../picture/model-size.js';
import { boxesOverTime, type FrameBox } from '../picture/motion.js';
import { applyFraming, inventedSideOf } from './invented-camera.js';

const CAMERA_ID = 'camera';
/** A model with a smaller radius, in metres, is lost in a view that was made for the cube. */
const LEAST_RADIUS = 0.25;

function showsWell(template: Template, fov: number, aspect: number, samples: readonly FrameBox[]): boolean {
  const player = new Player(template);
  const slope = Math.tan((fov * RADIANS_PER_DEGREE) / 2);
  const isWhole = ({ frame, box }: FrameBox): boolean => {
    player.seek(frame);
    const toCamera = invert(player.objectState(CAMERA_ID).world);
    if (!toCamera) return false;
    return cornersOf(box, toCamera).every(([x, y, z]) => Math.max(Math.abs(x) / aspect, Math.abs(y)) <= -z * slope);
  };
  const isLargeEnough = ({ box }: FrameBox): boolean => boundsOf([box.min, box.max]).radius >= LEAST_RADIUS;
  return samples.every(isWhole) && samples.some(isLargeEnough);
}

/** Call it when the subject's proxy has just been replaced. A camera that shows the model well stays as it is. */
export function frameActor(document: TimelineDocument, model: ModelSize): TimelineDocument {
  const camera = document.objects.find(({ id }) => id === CAMERA_ID);
  const side = camera?.kind === 'camera' ? inventedSideOf(camera) : undefined;
  if (camera?.kind !== 'camera' || side === undefined) return document;
  const template = compile(document, { limits: NO_LIMITS });
  const subjectAlone = { ...document, objects: document.objects.filter(({ id }) => id === SUBJECT_ID) };
  const samples = boxesOverTime(subjectAlone, template, () => model);
  const aspect = aspectOf(document);
  const fov = restFov(camera, aspect);
  if (samples.length === 0 || showsWell(template, fov, aspect, samples)) return document;
  return applyFraming(document, camera, frameSubject(samples, fov, aspect, side));
}
