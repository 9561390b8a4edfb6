/** Describes what a frame shows, node by node, without naming the files that the nodes come from. */
import { rigsOf } from '../assets/rigs.js';
import type { SceneObject } from '../document/types.js';
import type { State } from '../evaluate/state.js';
import { drawStateOf } from './draw-state.js';
import type { Drawable } from './drawable.js';
import type { BoundsLookup } from './model-bounds.js';
import { Relevance } from './relevance.js';
import { nodeDrawables } from './rig-drawables.js';
import { roundDrawState } from './rounding.js';
import { drawablesOf } from './scene-drawables.js';
import type { PictureFormat, StaticScene, View } from './types.js';

/** Hashes of one node of a model, which depend on neither its index nor the rest of the file. */
export interface NodeKeys {
  /** Of its mesh, materials, textures and skin. */
  readonly surface: string;
  /** Of all that decides its pose while a clip plays. */
  readonly motion: string;
  /** Whether a clip can change it even without moving it. */
  readonly isAlwaysAnimated: boolean;
}

/** Gives the keys of a model's nodes, by their indices. */
export type NodeKeysLookup = (asset: string) => ReadonlyMap<number, NodeKeys> | undefined;

interface Part extends Drawable {
  /** Names all of it that no frame changes. */
  readonly key: string;
  /** Names what clips do to it. It is undefined if they do nothing. */
  readonly motion: string | undefined;
}

const roundToMicrons = (value: number): number => Math.round(value * 1e6) / 1e6;

const describeObject = ({ id: _, ...fields }: SceneObject): string => JSON.stringify(fields);

/** A model whose nodes cannot be told apart is one part, which is named by its file. */
function partsOf(objects: readonly SceneObject[], boundsOf: BoundsLookup, keysOf: NodeKeysLookup): Part[] {
  const parts: Part[] = [];
  const divided = new Set<string>();
  for (const rig of rigsOf(objects)) {
    const bounds = boundsOf(rig.asset);
    const keys = keysOf(rig.asset);
    if (!bounds || !keys) continue;
    divided.add(rig.asset);
    for (const { node, rests, isPosed, ...drawable } of nodeDrawables(rig, bounds)) {
      const { surface, motion, isAlwaysAnimated } = keys.get(node) as NodeKeys;
      const key = `${surface} ${rests.flat().map(roundToMicrons)}`;
      parts.push({ ...drawable, key, motion: isPosed || isAlwaysAnimated ? motion : undefined });
    }
  }
  const others = objects.filter((object) => object.kind !== 'model' || !divided.has(object.asset));
  for (const drawable of drawablesOf(others, boundsOf).drawables) {
    parts.push({ ...drawable, key: describeObject(drawable.owner), motion: '' });
  }
  return parts.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
}

/** Frames with equal descriptions, views and environments have the same picture. */
export class FrameContents {
  readonly partCount: number;
  private readonly relevance: Relevance;

  constructor(scene: StaticScene, boundsOf: BoundsLookup, keysOf: NodeKeysLookup) {
    const parts = partsOf(scene.objects, boundsOf, keysOf);
    this.partCount = parts.length;
    this.relevance = new Relevance(scene, parts);
  }

  /** One line for each light, and for each part that may be in view or cast a shadow into it. */
  describe(states: State['objects'], view: View, format: PictureFormat): string[] {
    const known = new Map<SceneObject, { pose: string; clips: string }>();
    const stateOf = (object: SceneObject): { pose: string; clips: string } => {
      let described = known.get(object);
      if (!described) {
        const { clips = [], ...pose } = roundDrawState(drawStateOf(object, states[object.id]));
        described = { pose: JSON.stringify(pose), clips: clips.length > 0 ? JSON.stringify(clips) : '' };
        known.set(object, described);
      }
      return described;
    };
    const lines = this.relevance.lightingOn(states).map((object) => describeObject(object) + stateOf(object).pose);
    for (const { key, motion, needs } of this.relevance.drawablesSeen(states, view, format) as Part[]) {
      const described = needs.map(stateOf);
      const clips = motion === undefined ? '' : described.map((state) => state.clips).join('');
      lines.push(`${key} ${described.map((state) => state.pose)} ${clips && motion + clips}`);
    }
    return lines;
  }
}
