/** Bounds what each object of a rig draws, at rest and under any blend of the model's clips. */
import { hiddenNodesOf } from '../assets/hidden-nodes.js';
import type { Rig } from '../assets/rigs.js';
import { assetScale } from '../document/defaults.js';
import type { ModelObject } from '../document/types.js';
import { grow, reachOf, transformBox, unite } from '../math/box.js';
import { compose, type Matrix, multiplyMatrices, positionOf } from '../math/matrix.js';
import { IDENTITY } from '../math/quaternion.js';
import { type Box, dot, length, ONE, times, type Vector3, ZERO } from '../math/vector.js';
import type { Drawable, PlacedBox } from './drawable.js';
import type { ModelBounds, NodeBounds } from './model-bounds.js';

/** Where a node can be once a clip has turned it or one of its ancestors. */
interface Range {
  /** The node's origin is within `radius` of this box. */
  readonly pivots: Box;
  readonly radius: number;
  /** A length in the node's space is at most this many times as long. */
  readonly maxScale: number;
}

/** Where a node is, in the space of the nearest object above it. */
interface Placement {
  /** That object. If there is none, the space is the world's. */
  readonly placer: ModelObject | undefined;
  readonly rest: Matrix;
  /** It is undefined if no clip moves the node. */
  readonly range: Range | undefined;
}

/** An upper bound on how much a matrix stretches a length. It is exact for a matrix without shear. */
function maxStretch(matrix: Matrix): number {
  const axes = [0, 4, 8].map((at): Vector3 => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  const sums = axes.map((axis) => axes.reduce((sum, other) => sum + Math.abs(dot(axis, other)), 0));
  return Math.sqrt(Math.max(...sums));
}

function placementBy(placer: ModelObject | undefined): Placement {
  const scale = times(ONE, placer ? assetScale(placer) : 1);
  return { placer, rest: compose(ZERO, IDENTITY, scale), range: undefined };
}

function rangeWithin(parent: Placement, { rest, motion }: NodeBounds): Range | undefined {
  if (parent.range) {
    const { pivots, radius, maxScale } = parent.range;
    const offset = length(motion ? reachOf(motion.translations) : positionOf(rest));
    const ownScale = motion ? motion.maxScale : maxStretch(rest);
    return { pivots, radius: radius + maxScale * offset, maxScale: maxScale * ownScale };
  }
  if (!motion) return undefined;
  const pivots = transformBox(motion.translations, parent.rest);
  return { pivots, radius: 0, maxScale: maxStretch(parent.rest) * motion.maxScale };
}

function placeNodes({ whole, claims }: Rig, { nodes }: ModelBounds): Map<number, Placement> {
  const root = placementBy(whole);
  const placements = new Map<number, Placement>();
  for (const [index, node] of nodes) {
    const claim = claims.get(index);
    if (claim) {
      placements.set(index, placementBy(claim));
      continue;
    }
    const parent = placements.get(node.parent ?? -1) ?? root;
    const rest = multiplyMatrices(parent.rest, node.rest);
    placements.set(index, { placer: parent.placer, rest, range: rangeWithin(parent, node) });
  }
  return placements;
}

/** Adds a box in a node's space to what its placer already holds. */
function addBox(earlier: PlacedBox | undefined, box: Box, { placer, rest, range }: Placement): PlacedBox {
  const atRest = transformBox(box, rest);
  const animated = range ? grow(range.pivots, range.radius + range.maxScale * length(reachOf(box))) : atRest;
  return { placer, atRest: unite(earlier?.atRest, atRest), animated: unite(earlier?.animated, animated) };
}

/** What one node of a rig draws. */
export interface NodeDrawable extends Drawable {
  readonly node: number;
  readonly owner: ModelObject;
  /** Where the node, or each joint that moves it, rests within the object that places it. */
  readonly rests: readonly Matrix[];
  /** Whether a clip may move it or change its shape. */
  readonly isPosed: boolean;
}

interface DrawnNode {
  readonly index: number;
  readonly owner: ModelObject;
  readonly isMorphed: boolean;
  readonly needsWhole: boolean;
  readonly pieces: readonly { readonly box: Box; readonly placement: Placement }[];
}

type BoxesByPlacer = Map<ModelObject | undefined, PlacedBox>;

function drawnNodesOf(rig: Rig, bounds: ModelBounds): DrawnNode[] {
  const { whole, claims } = rig;
  const placements = placeNodes(rig, bounds);
  const hidden = hiddenNodesOf(bounds.tree, rig);
  const drawn: DrawnNode[] = [];
  for (const [index, { vertexBoxes, isMorphed }] of bounds.nodes) {
    const isClaimed = claims.has(index);
    const owner = isClaimed || whole ? placements.get(index)?.placer : undefined;
    if (!owner || vertexBoxes.length === 0 || hidden.has(index)) continue;
    // An unclaimed node shows only while the whole does. The whole's clips also set morph weights and pose joints.
    const needsWhole = !isClaimed || isMorphed || vertexBoxes.some(({ node }) => !claims.has(node));
    const pieces = vertexBoxes.map(({ node, box }) => ({ box, placement: placements.get(node) as Placement }));
    drawn.push({ index, owner, isMorphed, needsWhole, pieces });
  }
  return drawn;
}

function addPieces(boxes: BoxesByPlacer, { pieces }: DrawnNode): BoxesByPlacer {
  for (const { box, placement } of pieces) {
    boxes.set(placement.placer, addBox(boxes.get(placement.placer), box, placement));
  }
  return boxes;
}

function drawableOf(owner: ModelObject, animator: ModelObject | undefined, boxes: BoxesByPlacer): Drawable {
  const needs = [owner, animator, ...boxes.keys()].filter((object) => object !== undefined);
  return { owner, animator, boxes: [...boxes.values()], needs: [...new Set(needs)], isLit: true };
}

/** One drawable for each node of the rig that draws anything. */
export function nodeDrawables(rig: Rig, bounds: ModelBounds): NodeDrawable[] {
  return drawnNodesOf(rig, bounds).map((drawn): NodeDrawable => {
    const { index, owner, isMorphed, needsWhole, pieces } = drawn;
    const drawable = drawableOf(owner, needsWhole ? rig.whole : undefined, addPieces(new Map(), drawn));
    const rests = pieces.map(({ placement }) => placement.rest);
    const isPosed = isMorphed || pieces.some(({ placement }) => placement.range !== undefined);
    return { ...drawable, owner, node: index, rests, isPosed };
  });
}

/** One drawable for each object of the rig that draws anything. */
export function rigDrawables(rig: Rig, bounds: ModelBounds): Drawable[] {
  const boxesByOwner = new Map<ModelObject, BoxesByPlacer>();
  const ownersThatNeedWhole = new Set<ModelObject>();
  for (const drawn of drawnNodesOf(rig, bounds)) {
    boxesByOwner.set(drawn.owner, addPieces(boxesByOwner.get(drawn.owner) ?? new Map(), drawn));
    if (drawn.needsWhole) ownersThatNeedWhole.add(drawn.owner);
  }
  return [...boxesByOwner].map(([owner, boxes]) =>
    drawableOf(owner, ownersThatNeedWhole.has(owner) ? rig.whole : undefined, boxes),
  );
}
