import { compile } from '../../compile/compile.js';
import { checkLimit } from '../../document/limits.js';
import type { TimelineDocument } from '../../document/types.js';
import { Player } from '../../evaluate/player.js';
import { toEuler, toEulerNear } from '../../math/euler.js';
import { frameNumber } from '../../math/frame-number.js';
import { times } from '../../math/vector.js';
import { encodeUtf8 } from '../../text-encoding.js';
import { droppedFraming } from '../dropped-framing.js';
import { droppedLook } from '../dropped-look.js';
import type { WriteRequest } from '../file-format.js';
import { listOptions, optionWarning } from '../option-warning.js';
import type { Encoded } from '../result.js';
import {
  chooseObjects,
  droppedChannels,
  followsBlends,
  unknownJoints,
  type WorldPose,
  worldPoseAt,
} from '../subject/follow.js';

/** A turn is followed between frames, so that a spin of up to four turns a frame is counted in full. */
const STEPS_PER_FRAME = 8;

function formatNumber(value: number): string {
  return value.toFixed(6).replace(/^-(0\.0+)$/, '$1');
}

/** Writes a row for each frame, in world space, under the number that people see for it. */
export function exportChan(document: TimelineDocument, { options, limits, joints }: WriteRequest): Encoded {
  const { rotationOrder = 'ZXY', units = 'm' } = options;
  const chosen = chooseObjects(document, options.object);
  checkLimit(document.frameCount, limits.maxKeys, 'rows', 'frameCount');
  const player = new Player(compile(document, { limits, joints }));
  const withBlends = followsBlends(document, chosen, options);
  const poseAt = (frame: number): WorldPose => worldPoseAt(player, chosen, frame, withBlends);
  let degrees = toEuler(poseAt(0).rotation, rotationOrder);
  const rows: string[] = [];
  for (let frame = 0; frame < document.frameCount; frame++) {
    for (let stepsBack = frame > 0 ? STEPS_PER_FRAME - 1 : 0; stepsBack >= 0; stepsBack--) {
      const { rotation } = poseAt(frame - stepsBack / STEPS_PER_FRAME);
      degrees = toEulerNear(rotation, rotationOrder, degrees);
    }
    const { translation, fov } = poseAt(frame);
    const numbers = [...times(translation, units === 'cm' ? 100 : 1), ...degrees];
    if (fov !== undefined) numbers.push(fov);
    rows.push(`${frameNumber(frame, document)}\t${numbers.map(formatNumber).join('\t')}\n`);
  }
  const unrecorded = optionWarning(
    'unrecorded-options',
    'A .chan does not record these, so give them to whatever reads it: ',
    ...listOptions({ fps: document.fps, rotationOrder, units }),
    '.',
  );
  return {
    bytes: encodeUtf8(rows.join('')),
    warnings: [
      unrecorded,
      ...droppedFraming(document, chosen),
      ...droppedChannels(document, chosen, ['translation', 'rotation', 'fov']),
      ...(chosen[0].kind === 'camera' ? droppedLook(document, chosen) : []),
      ...unknownJoints(document, joints),
    ],
  };
}
