import { compile } from '../../compile/compile.js';
import { spansOf } from '../../document/cut.js';
import { DEFAULT_DUMP_SETTINGS, type DumpSettings } from '../../document/dump-settings.js';
import type { ExportOptions } from '../../document/format-options.js';
import { checkLimit, type Limits } from '../../document/limits.js';
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import type { Warning } from '../../error.js';
import type { JointSource } from '../../evaluate/joints.js';
import { Player } from '../../evaluate/player.js';
import { frameRate } from '../../math/frame-rate.js';
import { framesIn } from '../../math/range.js';
import { droppedFraming } from '../dropped-framing.js';
import { droppedLook } from '../dropped-look.js';
import type { Encoded } from '../result.js';
import { chooseObjects, droppedChannels, followsBlends, unknownJoints, worldPoseAt } from '../subject/follow.js';
import type { TransformKey } from '../subject/staging.js';
import { droppedLenses } from './dropped-lenses.js';
import { isolate } from './own-keys.js';
import { plainKeys } from './plain-keys.js';
import { toDumpSpace } from './space.js';
import { writeDump } from './write.js';

const BAKED_WARNING: Warning = {
  code: 'baked',
  message:
    'A dump holds only hold and linear keys of one transform, ' +
    'so the motion was baked to a key a frame, in world space.',
};

const AS_CUT_WARNING: Warning = {
  code: 'as-cut',
  message: 'This shows the timeline as cut. To change it in the game and merge it back, export with uncut=true.',
};

/** The frames on which a shot starts that does not carry on the action of the frame before. */
function jumpsOf(document: TimelineDocument): Set<number> {
  const spans = spansOf(document);
  const jumps = spans.slice(1).filter((span, index) => {
    const before = spans[index];
    const isUnbroken = span.shift === before.shift && span.part === 'own' && before.part === 'own';
    return span.shot !== before.shot && !isUnbroken;
  });
  return new Set(jumps.map(({ start }) => start));
}

/** Makes a key a frame, in world space. The frame before a cut holds, so that an engine does not sweep across it. */
function bake(
  document: TimelineDocument,
  chosen: readonly SceneObject[],
  withBlends: boolean,
  limits: Limits,
  joints: JointSource | undefined,
): TransformKey[] {
  checkLimit(document.frameCount, limits.maxKeys, 'keys when baked', 'frameCount');
  const player = new Player(compile(document, { limits, joints }));
  const poses = framesIn({ start: 0, end: document.frameCount }).map((frame) =>
    worldPoseAt(player, chosen, frame, withBlends),
  );
  const jumps = jumpsOf(document);
  return poses.map((pose, frame) => {
    const next = poses[frame + 1] ?? pose;
    return { ...pose, frame, isHold: jumps.has(frame + 1) || (next.id !== pose.id && !next.isBlending) };
  });
}

export function exportDump(
  whole: TimelineDocument,
  options: ExportOptions,
  limits: Limits,
  joints?: JointSource,
): Encoded {
  const chosen = chooseObjects(whole, options.object);
  const withBlends = followsBlends(whole, chosen, options);
  const isOneObject = chosen.length === 1 && !withBlends;
  const document = isOneObject ? isolate(whole, chosen[0]) : whole;
  const subject = chosen[0].kind === 'camera' ? 'camera' : 'actor';
  const settings: DumpSettings = {
    ...DEFAULT_DUMP_SETTINGS,
    subject,
    ...chosen.find(({ dump }) => dump)?.dump,
    ...options,
  };
  const plain = isOneObject ? plainKeys(document, chosen[0]) : undefined;
  const { numerator, denominator } = frameRate(document.fps);
  const fps = Math.round(numerator / denominator);
  const records = (plain ?? bake(document, chosen, withBlends, limits, joints)).map((key) =>
    toDumpSpace(key, settings),
  );
  const dump = { frameCount: document.frameCount, fps, loop: document.loop ?? false, records };

  const warnings: Warning[] = [];
  if (!plain) warnings.push(BAKED_WARNING, ...unknownJoints(document, joints));
  if (document.cut) warnings.push(AS_CUT_WARNING);
  if (denominator !== 1) {
    const message = `A dump's rate is a whole number, so ${document.fps} became ${fps}.`;
    warnings.push({ code: 'rounded-rate', message });
  }
  warnings.push(...droppedLenses(whole, chosen), ...droppedFraming(whole, chosen));
  warnings.push(...droppedChannels(whole, chosen, ['translation', 'rotation', 'scale']));
  if (subject === 'camera') warnings.push(...droppedLook(whole, chosen));
  return { bytes: writeDump(dump, settings.layout), warnings };
}
