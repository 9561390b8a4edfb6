/** Prepares a document for rendering. The server and `renderFile` both do it here, so that they make the same chunks. */

import { readFile } from 'node:fs/promises';
import { type Shot, shotsOf } from '../../core/analyze/shots.js';
import { WorkBudget } from '../../core/analyze/work-budget.js';
import { clipAssetsOf } from '../../core/assets/clip-assets.js';
import { assetsOf } from '../../core/assets/references.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { PlayblastError } from '../../core/error.js';
import type { CutSpan, Template } from '../../core/evaluate/template.js';
import { prepareDecoders } from '../../core/format/gltf/accessors.js';
import { readModelBounds } from '../../core/format/gltf/bounds.js';
import { widenForClips } from '../../core/format/gltf/clip-bounds.js';
import { withClipPoses } from '../../core/format/gltf/clip-size.js';
import { readGlb } from '../../core/format/gltf/glb.js';
import { inspectModel } from '../../core/format/gltf/inspect.js';
import { type AnimatedNodes, readAnimatedNodes } from '../../core/format/gltf/retarget.js';
import type { ModelBounds } from '../../core/picture/model-bounds.js';
import type { ModelSize } from '../../core/picture/motion.js';
import { Scripter } from '../../core/picture/scripter.js';

/** A render waits for the list of shots, so its budget is small. It is in the units of a `WorkBudget`. */
const CUTS_WORK = 5_000_000;

/** All that a scripter needs to know of a model. */
export interface ModelMeasures {
  readonly size: ModelSize;
  readonly bounds: ModelBounds | undefined;
  readonly animated: AnimatedNodes;
}

export async function measureModel(path: string): Promise<ModelMeasures> {
  const glb = readGlb(await readFile(path));
  await prepareDecoders(glb.gltf);
  const bounds = await readModelBounds(glb);
  return { size: inspectModel(glb.gltf, glb.binary), bounds, animated: readAnimatedNodes(glb) };
}

/** `measure` is called once with the id of each model that the document names. */
export async function createScripter(
  document: TimelineDocument,
  template: Template,
  measure: (id: string) => Promise<ModelMeasures>,
): Promise<Scripter> {
  const models = new Map<string, ModelMeasures>();
  for (const id of assetsOf(document, 'model')) models.set(id, await measure(id));
  const animatedOf = (id: string): AnimatedNodes => (models.get(id) as ModelMeasures).animated;
  const sizes = new Map([...models].map(([id, { size }]) => [id, withClipPoses(size, id, animatedOf)]));
  const clipFiles = clipAssetsOf(document).map(animatedOf);
  const widened = new Map<string, ModelBounds | undefined>();
  for (const [id, { bounds, animated }] of models)
    widened.set(id, bounds && widenForClips(bounds, animated, clipFiles));
  return new Scripter(
    document,
    template,
    (id) => sizes.get(id),
    (id) => widened.get(id),
  );
}

/**
 * Makes each handle a shot of its own, and gives every shot a clock that counts from where it starts in the action. The
 * frames that a re-cut keeps then stay in the chunks that they were in.
 */
function splitAtSpans(shots: readonly Shot[], spans: readonly CutSpan[], actionShots: readonly Shot[]): Shot[] {
  return shots.flatMap((shot) => {
    const within = spans.filter(({ start, end }) => start < shot.end && end > shot.start);
    return within.map(({ shift, isHandle, ...span }): Shot => {
      const start = Math.max(shot.start, span.start);
      const own = isHandle ? undefined : actionShots.find(({ end }) => end > start + shift);
      const { scale, shift: ownShift } = own?.clock ?? { scale: 1, shift: -(own?.start ?? 0) };
      const clock = { scale, shift: ownShift + scale * shift };
      return { ...shot, start, end: Math.min(shot.end, span.end), actionStart: start + shift, clock };
    });
  });
}

/** The shots at which chunks start. A timeline whose shots are too much work to list has none, and still renders. */
export function shotsForChunks(template: Template, onStep?: () => void): Shot[] {
  try {
    const list = (listed: Template): Shot[] =>
      shotsOf(listed, new WorkBudget({ units: CUTS_WORK, action: 'list the shots of' }, onStep));
    const { spans } = template;
    if (!spans) return list(template);
    const action = spans.find(({ isHandle }) => !isHandle)?.action;
    return splitAtSpans(list(template), spans, action ? list(action) : []);
  } catch (error) {
    if (error instanceof PlayblastError && error.code === 'limit-exceeded') return [];
    throw error;
  }
}
