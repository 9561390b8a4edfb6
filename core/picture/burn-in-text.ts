import type { SceneObject, TimelineDocument } from '../document/types.js';
import type { State } from '../evaluate/state.js';
import { frameStamp } from '../math/frame-number.js';
import { frameRate } from '../math/frame-rate.js';
import { focalLengthMm } from '../math/lens.js';
import type { BurnIn, View } from './types.js';

/** Names the lens of a view, in a picture `aspect` times as wide as high. */
export function lensText({ fov, orthoHeight }: View, aspect: number): string {
  if (orthoHeight !== undefined) return `ortho ${Number(orthoHeight.toPrecision(3))} m`;
  const lensMm = focalLengthMm(fov, aspect);
  return `${lensMm.toFixed(lensMm < 100 ? 1 : 0)} mm`;
}

/** The texts of one frame's burn-in. `title` is shown for a document that has no name. */
export function burnInOf(
  document: TimelineDocument,
  { frame, shot }: State,
  camera: SceneObject | undefined,
  lens: string,
  title = 'Untitled',
): BurnIn {
  return {
    name: document.name || title,
    shot: shot ?? '',
    ...frameStamp(frame, document, frameRate(document.fps)),
    lens: camera ? `${camera.name ?? camera.id} · ${lens}` : lens,
  };
}
