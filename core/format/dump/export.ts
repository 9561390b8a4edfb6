import { compile } from '../../compile/compile.js';
import { DEFAULT_DUMP_SETTINGS, type DumpSettings } from '../../document/dump-settings.js';
import type { ExportOptions } from '../../document/format-options.js';
import { checkLimit, type Limits } from '../../document/limits.js';
import { nearestName } from '../../document/nearest-name.js';
import { allSequences, sectionsOfKind } from '../../document/traverse.js';
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import { PlayblastError, quote, type Warning } from '../../error.js';
import { Player } from '../../evaluate/player.js';
import { frameRate } from '../../math/frame-rate.js';
import { positionOf, rotationOf, scaleOf } from '../../math/matrix.js';
import { plainKeys } from './plain-keys.js';
import { type TransformKey, toDumpSpace } from './space.js';
import { SUBJECT_ID } from './staging.js';
import { writeDump } from './write.js';

/** The object to write, or undefined for whichever camera each frame is cut to. */
function chooseObject(document: TimelineDocument, id: string | undefined): SceneObject | undefined {
  const { objects } = document;
  if (id !== undefined) {
    const object = objects.find((candidate) => candidate.id === id);
    if (object) return object;
    const hint = nearestName(
      id,
      objects.map((candidate) => candidate.id),
    );
    throw new PlayblastError('invalid-option', `no object has the id ${quote(id)}${hint}`, { path: 'object' });
  }
  const cameras = objects.filter(({ kind }) => kind === 'camera');
  const hasCuts = allSequences(document).some(([, sequence]) => sectionsOfKind('cameraCut', sequence).length > 0);
  if (hasCuts && cameras.length > 1) return undefined;
  // The camera that watches a lone actor is the import's invention; the actor is what the user sent.
  const chosen = objects.find((object) => object.id === SUBJECT_ID && object.dump) ?? cameras[0];
  if (chosen) return chosen;
  throw new PlayblastError('invalid-option', 'the timeline has no camera, so name the object to write', {
    path: 'object',
  });
}

/** A key a frame, in world space. The frame before a cut holds, so that an engine does not sweep across it. */
function bake(document: TimelineDocument, object: SceneObject | undefined, limits: Limits): TransformKey[] {
  checkLimit(document.frameCount, limits.maxKeys, 'keys when baked', 'frameCount');
  const player = new Player(compile(document, { limits }));
  const keys: TransformKey[] = [];
  let lastId: string | undefined;
  for (let frame = 0; frame < document.frameCount; frame++) {
    player.seek(frame);
    const id = object?.id ?? (player.camera as string);
    const state = player.objectState(id);
    const { world } = state;
    const { translation, rotation, scale } =
      state.parent === null
        ? state
        : { translation: positionOf(world), rotation: rotationOf(world), scale: scaleOf(world) };
    if (frame > 0 && id !== lastId) keys[frame - 1] = { ...keys[frame - 1], isHold: true };
    keys.push({ frame, isHold: false, translation, rotation, scale });
    lastId = id;
  }
  return keys;
}

function droppedChannels(document: TimelineDocument, ids: readonly string[]): string[] {
  const names = allSequences(document)
    .flatMap(([, sequence]) => sectionsOfKind('keys', sequence))
    .flatMap(({ track, section }) => (ids.includes(track.object) ? Object.keys(section.channels) : []));
  return ['fov', 'color', 'intensity', 'visible'].filter((name) => names.includes(name));
}

export function exportDump(
  document: TimelineDocument,
  options: ExportOptions,
  limits: Limits,
): { bytes: Uint8Array<ArrayBuffer>; warnings: Warning[] } {
  const { object: id, ...given } = options;
  const object = chooseObject(document, id);
  const sources = object ? [object] : document.objects.filter(({ kind }) => kind === 'camera');
  const subject = sources[0].kind === 'camera' ? 'camera' : 'actor';
  const settings: DumpSettings = {
    ...DEFAULT_DUMP_SETTINGS,
    subject,
    ...sources.find(({ dump }) => dump)?.dump,
    ...given,
  };
  const plain = object && plainKeys(document, object);
  const { numerator, denominator } = frameRate(document.fps);
  const fps = Math.round(numerator / denominator);
  const dropped = droppedChannels(
    document,
    sources.map((source) => source.id),
  );

  const warnings: Warning[] = [];
  if (!plain) {
    const message =
      'A dump holds only hold and linear keys of one transform, so the motion was baked to a key a frame, in world space.';
    warnings.push({ code: 'baked', message });
  }
  if (denominator !== 1)
    warnings.push({
      code: 'rounded-rate',
      message: `A dump's rate is a whole number, so ${document.fps} became ${fps}.`,
    });
  if (dropped.length > 0)
    warnings.push({ code: 'dropped-channels', message: `A dump has no place for keys of: ${dropped.join(', ')}.` });
  const records = (plain ?? bake(document, object, limits)).map((key) => toDumpSpace(key, settings));
  return {
    bytes: writeDump({ frameCount: document.frameCount, fps, loop: document.loop ?? false, records }, settings.layout),
    warnings,
  };
}
