/** Names what each shot looks and sounds like, so that an approval can follow a shot from version to version. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type Shot, shotsOf } from '../../core/analyze/shots.js';
import { STATE_WORK, type WorkBudget } from '../../core/analyze/work-budget.js';
import type { Template } from '../../core/evaluate/template.js';
import { prepareDecoders } from '../../core/format/gltf/accessors.js';
import { readGlb } from '../../core/format/gltf/glb.js';
import { FrameContents, type NodeKeys } from '../../core/picture/frame-contents.js';
import { pathsInView } from '../../core/picture/prune-scene.js';
import type { Scripter } from '../../core/picture/scripter.js';
import type { Cue } from '../../core/sound/cues.js';
import { describeSounds } from '../../core/sound/heard.js';
import type { AssetFiles } from '../store/asset-files.js';
import { readNodeKeys } from './node-keys.js';
import { REVIEW_PICTURE } from './picture-keys.js';

export interface FingerprintedShot extends Shot {
  /**
   * A SHA-256 of the shot's pictures and sound. Of a model it holds only the nodes that the shot may see, or whose
   * shadows it may see. It does not depend on the shot's name or place. Compare only fingerprints from one release.
   */
  readonly fingerprint: string;
}

interface Playable {
  readonly template: Template;
  readonly scripter: Scripter;
  readonly cues: readonly Cue[];
  readonly assets: AssetFiles;
}

async function contentsOf({ staticScene, boundsOf }: Scripter, assets: AssetFiles): Promise<FrameContents> {
  const keys = new Map<string, ReadonlyMap<number, NodeKeys>>();
  for (const object of staticScene.objects) {
    if (object.kind !== 'model' || keys.has(object.asset)) continue;
    const glb = readGlb(await readFile(assets[object.asset]));
    await prepareDecoders(glb.gltf);
    keys.set(object.asset, readNodeKeys(glb));
  }
  return new FrameContents(staticScene, boundsOf, (asset) => keys.get(asset));
}

/** @throws PlayblastError if the work passes `budget`. */
export async function fingerprintShots(
  { template, scripter, cues, assets }: Playable,
  budget: WorkBudget,
): Promise<FingerprintedShot[]> {
  const { rate, scene } = template;
  const { staticScene } = scripter;
  budget.checkPlayback(template);
  const contents = await contentsOf(scripter, assets);
  return shotsOf(template, budget).map((shot) => {
    const hash = createHash('sha256');
    hash.update(JSON.stringify([rate, staticScene.environment, describeSounds(cues, shot)]));
    for (let frame = shot.start; frame < shot.end; frame++) {
      budget.spend(STATE_WORK * (1 + scene.ids.length + contents.partCount));
      const { state, view, overlay, format } = scripter.frameAt(frame, REVIEW_PICTURE);
      const paths = pathsInView({ ...format, staticScene, frames: [{ view }] });
      hash.update(JSON.stringify([format.width, format.height, view, overlay, paths]));
      hash.update(contents.describe(state.objects, view, format).join('\n'));
    }
    return { ...shot, fingerprint: hash.digest('hex') };
  });
}
