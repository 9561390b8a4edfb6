/** A glTF as a timeline. */
import type { ImportOptions } from '../../document/format-options.js';
import { checkLimit, type Limits } from '../../document/limits.js';
import type { Key, SceneObject, Track } from '../../document/types.js';
import type { Warning } from '../../error.js';
import { frameRate } from '../../math/frame-rate.js';
import { optionWarning } from '../option-warning.js';
import type { Imported } from '../result.js';
import { shiftTracks } from '../shift-tracks.js';
import { keysTrack } from '../subject/staging.js';
import { prepareDecoders } from './accessors.js';
import { type Animation, readAnimations } from './animations.js';
import { readGlb } from './glb.js';
import { chooseAnimations } from './import-animations.js';
import { importedAspect } from './import-cameras.js';
import { keysOf } from './import-keys.js';
import { objectsOfNodes } from './import-objects.js';
import { stageImport } from './import-staging.js';
import { notedFps, notedStartFrame, notesOf, timingOf } from './import-time.js';
import { withAnimatedCameraFirst } from './import-view.js';
import type { Warn } from './import-warning.js';

const MAX_WARNINGS = 50;

/** Morph weights have no keys of their own, so each chosen animation that drives some plays as a clip. */
function morphTracks(
  objects: readonly SceneObject[],
  animations: readonly Animation[],
  chosen: readonly number[],
): Track[] {
  const whole = objects.find((object) => object.kind === 'model' && object.node === undefined);
  if (!whole) return [];
  return chosen.flatMap((index): Track[] => {
    const { name, channels } = animations[index];
    const hasWeights = channels.some(({ property }) => property === 'weights');
    return hasWeights ? [{ kind: 'clip', object: whole.id, name, sections: [{ name, clip: index }] }] : [];
  });
}

/** The options that have no value unless they are given. */
function givenOptions({ clip, otherClips, startFrame }: ImportOptions): ImportOptions {
  const entries = Object.entries({ clip, otherClips, startFrame });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Reads a `.glb` that has passed `checkModel`, and that is stored under the id `asset`. */
export async function importGltf(
  bytes: Uint8Array,
  asset: string,
  options: ImportOptions,
  limits: Limits,
): Promise<Imported> {
  const glb = readGlb(bytes);
  const { gltf } = glb;
  await prepareDecoders(gltf);
  const warnings: Warning[] = [];
  const warn: Warn = (code, ...parts) => {
    if (warnings.length < MAX_WARNINGS) warnings.push(optionWarning(code, ...parts));
  };
  const animations = readAnimations(glb);
  const isFromFbx = notesOf(gltf).takes === true;
  // The takes of a converted FBX are alternatives, even where they move different nodes.
  const otherClips = options.otherClips ?? (isFromFbx ? 'skip' : undefined);
  const chosen = chooseAnimations(animations, { clip: options.clip, otherClips }, warn);
  const channels = chosen.flatMap((index) => animations[index].channels);
  const keyed = channels.filter(({ property }) => property !== 'weights');
  checkLimit(
    keyed.reduce((count, { times }) => count + times.length, 0),
    limits.maxKeys,
    'keys',
    'animations',
  );
  const fileStart = notedStartFrame(gltf, chosen[0]);
  const { fps, startFrame, skippedFrames, frameCount } = timingOf(gltf, channels, fileStart, options, warn);
  const rate = frameRate(fps);
  const { objects: inFileOrder, ids } = objectsOfNodes(
    gltf,
    keyed.map(({ node }) => node),
    asset,
    warn,
  );

  const byObject = new Map<string, Record<string, Key[]>>();
  for (const channel of keyed) {
    const id = ids.get(channel.node);
    if (id !== undefined) byObject.set(id, { ...byObject.get(id), [channel.property]: keysOf(channel, rate) });
  }
  // An export from here already has the camera that it is seen through first.
  const isOwnExport = gltf.asset.generator === 'Playblast';
  const objects = isOwnExport ? inFileOrder : withAnimatedCameraFirst(inFileOrder, byObject, warn);
  const aspect = importedAspect(gltf, ids, objects.find(({ kind }) => kind === 'camera')?.id, warn);

  const dropped = chosen.flatMap((index) => animations[index].dropped);
  if (dropped.length > 0)
    warn('dropped-channels', `Animation of these was dropped: ${[...new Set(dropped)].slice(0, 10).join(', ')}.`);
  const staged = stageImport(glb, objects, options);
  const keysTracks = [...byObject].flatMap(([id, own]) => keysTrack(id, own));
  const tracks = shiftTracks([...keysTracks, ...morphTracks(objects, animations, chosen)], -skippedFrames);
  // An FBX file and an export from here record their rate, so nothing is assumed about it.
  const recordsRate = isFromFbx || notedFps(gltf) !== undefined;
  const usedRate = recordsRate && options.fps === undefined ? {} : { fps };
  return {
    data: {
      fps,
      frameCount,
      ...(startFrame !== 0 && { startFrame }),
      aspect,
      environment: staged.environment,
      objects: staged.objects,
      tracks,
    },
    warnings: [...warnings, ...staged.warnings],
    used: { ...usedRate, ...givenOptions(options), ...staged.used },
  };
}
