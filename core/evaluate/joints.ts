/** How evaluation learns where the joints of models are. A document holds only the ids of its models. */
import type { Matrix } from '../math/matrix.js';
import type { ClipState } from './clips.js';

export interface PosedNode {
  /** Its index in the model's file. */
  readonly node: number;
  /** Its transform within its parent node, in the model's units. */
  readonly matrix: Matrix;
}

export interface JointSource {
  /**
   * The node with the name `joint`, and then its ancestors up to the top of the model, as `clips` pose them. It is
   * undefined if the model is not known, or has no such node. The same arguments must always give the same answer.
   */
  chainOf(asset: string, joint: string, clips: readonly ClipState[]): readonly PosedNode[] | undefined;
}

/** Without models, a joint is taken to be at the origin of its object. */
export const NO_JOINTS: JointSource = { chainOf: () => undefined };
