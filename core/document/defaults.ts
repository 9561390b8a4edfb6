import { fovOfLens } from '../math/lens.js';
import type { FrameRange } from '../math/range.js';
import { PROPERTIES } from '../tables/properties.js';
import { TRACK_KINDS } from '../tables/track-kinds.js';
import type { CameraObject, ModelObject, Section, Sequence, TimelineDocument } from './types.js';

export const DEFAULT_FOV: number = PROPERTIES.fov.default;
export const DEFAULT_NEAR = 0.1;
export const DEFAULT_FAR = 1000;
/** The shape of the picture of a document that has no `aspect`, unless a render asks for another. */
export const DEFAULT_ASPECT = 16 / 9;
export const DEFAULT_BIAS: number = TRACK_KINDS.subsequence.fields.bias.default;
/** The language of a subtitle track that names none. */
export const DEFAULT_LANGUAGE = 'en';
export const DEFAULT_SURFACE_COLOR = PROPERTIES.color.default;
export const DEFAULT_LIGHT_COLOR = PROPERTIES.color.defaultByKind.light;

/** The length of a sequence in the frames of its own tracks. For a root that has been cut, it is that of the action. */
export function ownFrameCount(sequence: Sequence & Pick<TimelineDocument, 'cut'>): number {
  return sequence.cut?.actionFrameCount ?? sequence.frameCount;
}

/** The frames on which a section is active, in the sequence that holds it. */
export function activeRange(section: Section, owner: Sequence): FrameRange {
  return { start: section.start ?? 0, end: section.end ?? ownFrameCount(owner) };
}

/** The shape of a document's or a version's picture, as its width divided by its height. */
export function aspectOf({ aspect }: { readonly aspect?: number | null }): number {
  return aspect ?? DEFAULT_ASPECT;
}

/** A camera's vertical field of view while nothing animates it, whether it gives that as `fov` or as `focalLength`. */
export function restFov({ fov, focalLength }: CameraObject, aspect: number): number {
  return focalLength === undefined ? (fov ?? DEFAULT_FOV) : fovOfLens(focalLength, aspect);
}

/** The metres in one unit of a model. */
export function assetScale({ assetUnits }: Pick<ModelObject, 'assetUnits'>): number {
  return assetUnits === 'cm' ? 0.01 : 1;
}
