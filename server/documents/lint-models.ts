/** Gives lint the models of a stored document. */
import { createDecoderModule, type DecoderModule } from 'draco3d';
import type { LintModels, ModelGeometry, ModelPart } from '../../core/analyze/geometry/surface.js';
import { rigsOf } from '../../core/assets/rigs.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { PlayblastError } from '../../core/error.js';
import { prepareDecoders } from '../../core/format/gltf/accessors.js';
import { withClipPoses } from '../../core/format/gltf/clip-size.js';
import { type Glb, readGlb } from '../../core/format/gltf/glb.js';
import { nodeTreeOf } from '../../core/format/gltf/node-tree.js';
import { type AnimatedNodes, readAnimatedNodes } from '../../core/format/gltf/retarget.js';
import { PartReader } from './model-parts.js';

/** A part takes about a kilobyte once it is placed. A model that would pass this many in all is left out. */
const MAX_PARTS = 200_000;

function usesDraco({ gltf }: Glb): boolean {
  return gltf.meshes.some(({ primitives }) =>
    primitives.some(({ extensions }) => extensions?.KHR_draco_mesh_compression),
  );
}

/** It is undefined if there are more than `most`, or if they cannot be read. */
function readParts(
  glb: Glb,
  nodes: readonly number[],
  draco: DecoderModule | undefined,
  most: number,
): ModelPart[] | undefined {
  const reader = new PartReader(glb, draco);
  const parts: ModelPart[] = [];
  try {
    for (const node of nodes) {
      for (const part of reader.partsOf(node)) if (parts.push(part) > most) return undefined;
    }
  } catch (error) {
    if (error instanceof PlayblastError) return undefined;
    throw error;
  }
  return parts;
}

/** `bytesOf` gives the file of an asset. Nothing is kept once the result has been let go. */
export async function lintModelsOf(
  document: TimelineDocument,
  bytesOf: (asset: string) => Uint8Array,
): Promise<LintModels> {
  const files = new Map<string, Glb>();
  const fileOf = (asset: string): Glb => {
    if (!files.has(asset)) files.set(asset, readGlb(bytesOf(asset)));
    return files.get(asset) as Glb;
  };
  const animated = new Map<string, AnimatedNodes>();
  const animatedOf = (asset: string): AnimatedNodes => {
    if (!animated.has(asset)) animated.set(asset, readAnimatedNodes(fileOf(asset)));
    return animated.get(asset) as AnimatedNodes;
  };
  for (const { asset } of rigsOf(document.objects)) await prepareDecoders(fileOf(asset).gltf);
  const draco = [...files.values()].some(usesDraco) ? await createDecoderModule() : undefined;
  let partsLeft = MAX_PARTS;
  return {
    nodeNamesOf: (asset) => fileOf(asset).gltf.nodes.map(({ name }) => name),
    geometryOf(asset): ModelGeometry | undefined {
      const glb = fileOf(asset);
      const tree = nodeTreeOf(glb.gltf);
      const parts = readParts(glb, tree.order, draco, partsLeft);
      if (!parts) return undefined;
      partsLeft -= parts.length;
      const { poseOf } = withClipPoses({ box: undefined, nodeBoxes: [] }, asset, animatedOf);
      return { tree, parts, poseOf: poseOf as ModelGeometry['poseOf'] };
    },
  };
}
