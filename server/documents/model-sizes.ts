import { withClipPoses } from '../../core/format/gltf/clip-size.js';
import { readGlb } from '../../core/format/gltf/glb.js';
import { type AnimatedNodes, readAnimatedNodes } from '../../core/format/gltf/retarget.js';
import type { ModelSize } from '../../core/picture/model-size.js';
import { type AssetFiles, readAssetInfo } from '../store/asset-files.js';
import { readCheckedFile } from '../store/integrity.js';

/** Gives the nodes and the clips of stored models. It reads a file only when it is first asked about. */
export function storedModels(paths: AssetFiles): (id: string) => AnimatedNodes {
  const animated = new Map<string, AnimatedNodes>();
  return (id) => {
    const nodes = animated.get(id) ?? readAnimatedNodes(readGlb(readCheckedFile(paths[id], id)));
    animated.set(id, nodes);
    return nodes;
  };
}

/** Gives the sizes of stored models. It reads a file only when it is asked about, and its clips only if one is posed. */
export function storedSizes(paths: AssetFiles): (id: string) => ModelSize | undefined {
  const sizes = new Map<string, ModelSize | undefined>();
  const animatedOf = storedModels(paths);
  return (id) => {
    if (!sizes.has(id)) {
      const { model } = readAssetInfo(id, paths[id]);
      sizes.set(id, model && withClipPoses(model, id, animatedOf));
    }
    return sizes.get(id);
  };
}
