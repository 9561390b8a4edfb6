/** Finds the joints of glTF models by name, and poses them. */
import { matchNames } from '../../assets/match-names.js';
import type { Assets } from '../../assets/references.js';
import { sniffAsset } from '../../assets/sniff.js';
import type { ClipState } from '../../evaluate/clips.js';
import type { JointSource, PosedNode } from '../../evaluate/joints.js';
import { prepareDecoders } from './accessors.js';
import type { Animation } from './animations.js';
import { type NodePose, poseClips } from './clip-pose.js';
import { type Glb, readGlb } from './glb.js';
import { matrixOf, restOf } from './hierarchy.js';
import { type AnimatedNodes, readAnimatedNodes, retarget } from './retarget.js';

/** A joint and its ancestors, with only the channels that move them. Posing a whole character would cost far more. */
class JointChain {
  private readonly nodes: number[] = [];
  private readonly rest: readonly NodePose[];
  private readonly animations = new WeakMap<AnimatedNodes, readonly Animation[]>();

  constructor(
    private readonly model: AnimatedNodes,
    joint: number,
  ) {
    for (let node: number | undefined = joint; node !== undefined; node = model.hierarchy.parents[node]) {
      this.nodes.push(node);
    }
    this.rest = this.nodes.map((node) => ({ ...restOf(model.nodes[node]), weights: [] }));
  }

  pose(clips: readonly ClipState[], modelOf: ModelLookup): PosedNode[] {
    const animationsOf = (asset: string | undefined): readonly Animation[] => {
      const source = asset === undefined ? this.model : modelOf(asset);
      return source ? this.animationsFrom(source) : [];
    };
    const poses = poseClips(this.rest, animationsOf, clips);
    return this.nodes.map((node, link) => ({ node, matrix: matrixOf(poses[link]) }));
  }

  /** The channels of the result name a node by its place in the chain. */
  private animationsFrom(source: AnimatedNodes): readonly Animation[] {
    const known = this.animations.get(source);
    if (known) return known;
    const links = new Map(this.nodes.map((node, link) => [node, link]));
    const animations = retarget(source, this.model).map((animation) => ({
      ...animation,
      channels: animation.channels.flatMap((channel) => {
        const link = links.get(channel.node);
        return link === undefined || channel.property === 'weights' ? [] : [{ ...channel, node: link }];
      }),
    }));
    this.animations.set(source, animations);
    return animations;
  }
}

/** Gives a model by its asset's id, or undefined for one that is not at hand. */
export type ModelLookup = (asset: string) => AnimatedNodes | undefined;

/** The index of the node that a joint's name means. Names match as they do between a clip and a character. */
export function findJoint({ nodes }: AnimatedNodes, joint: string): number | undefined {
  const names = nodes.map(({ name }) => name);
  return matchNames([joint], names).get(0);
}

/** `modelOf` is asked only about models whose joints are used, and about the files of their clips. */
export function modelJoints(modelOf: ModelLookup): JointSource {
  const chains = new WeakMap<AnimatedNodes, Map<string, JointChain | undefined>>();
  return {
    chainOf(asset, joint, clips): PosedNode[] | undefined {
      const model = modelOf(asset);
      if (!model) return undefined;
      const ofModel = chains.get(model) ?? new Map<string, JointChain | undefined>();
      chains.set(model, ofModel);
      if (!ofModel.has(joint)) {
        const node = findJoint(model, joint);
        ofModel.set(joint, node === undefined ? undefined : new JointChain(model, node));
      }
      return ofModel.get(joint)?.pose(clips, modelOf);
    },
  };
}

/** The joints of the models among a document's assets, for `compile`. A model is read when first needed. */
export async function readJoints(assets: Assets): Promise<JointSource> {
  const files = new Map<string, Glb>();
  for (const [id, bytes] of assets) {
    if (sniffAsset(bytes) !== 'glb') continue;
    const glb = readGlb(bytes);
    await prepareDecoders(glb.gltf);
    files.set(id, glb);
  }
  const models = new Map<string, AnimatedNodes>();
  return modelJoints((id) => {
    const glb = files.get(id);
    if (glb && !models.has(id)) models.set(id, readAnimatedNodes(glb));
    return models.get(id);
  });
}
