/** What lint needs to know of a shape or a model to cast rays at it. */
import type { NodeTree } from '../../assets/hidden-nodes.js';
import type { ClipState } from '../../evaluate/clips.js';
import type { Matrix } from '../../math/matrix.js';
import type { Box, Vector3 } from '../../math/vector.js';

export interface Segment {
  readonly from: Vector3;
  readonly to: Vector3;
}

/** Which faces a segment can hit: all of them, or only those that are drawn when seen from its start. */
export type Faces = 'all' | 'drawn';

/** A rigid mesh or shape, in its own space. */
export interface Surface {
  readonly box: Box;
  /** It is false for glass and for cut-outs, through which a subject may show. */
  readonly isOpaque: boolean;
  /** The work that the first call of `hit` takes, in the units of a `WorkBudget`. */
  readonly setUpWork: number;
  /** How far along a segment it is first hit, from 0 to 1. It is undefined if the segment misses it. */
  hit(segment: Segment, faces: Faces): number | undefined;
  /** Only a solid has this. */
  contains?(point: Vector3): boolean;
}

export interface ModelPart {
  readonly surface: Surface;
  /** The node whose mesh it is of. */
  readonly meshNode: number;
  /** The node that it moves with. For a part of a skin, that is a joint. */
  readonly node: number;
  /** Its transform within `node`, if it has one. */
  readonly matrix?: Matrix;
}

export interface ModelGeometry {
  readonly tree: NodeTree;
  readonly parts: readonly ModelPart[];
  /** By node, its transform within its parent while these clips play. */
  poseOf(clips: readonly ClipState[]): readonly Matrix[];
}

/** The models of a document, by their assets' ids. Each method gives undefined for a model that is not at hand. */
export interface LintModels {
  /** The name of each node, by its index. */
  nodeNamesOf(asset: string): readonly (string | undefined)[] | undefined;
  /** Without this, models hide nothing, and are not walls. It is called once for each model. */
  geometryOf?(asset: string): ModelGeometry | undefined;
}
