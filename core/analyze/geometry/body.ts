/** The surfaces that move with one object. */
import { hiddenNodesOf } from '../../assets/hidden-nodes.js';
import type { Rig } from '../../assets/rigs.js';
import { assetScale } from '../../document/defaults.js';
import type { ModelObject } from '../../document/types.js';
import type { ClipState } from '../../evaluate/clips.js';
import { transformBox, unite } from '../../math/box.js';
import { compose, invert, type Matrix, multiplyMatrices } from '../../math/matrix.js';
import { IDENTITY } from '../../math/quaternion.js';
import { type Box, ONE, times, ZERO } from '../../math/vector.js';
import type { ModelGeometry, ModelPart, Surface } from './surface.js';

export const NO_TRANSFORM = compose(ZERO, IDENTITY, ONE);

/** A surface within an object. */
export class Part {
  /** The box around it, in the object's space. */
  readonly box: Box;
  private inverse: Matrix | undefined;

  constructor(
    readonly surface: Surface,
    readonly matrix: Matrix,
    /** For a part of a model, the node that it moves with. */
    readonly node?: number,
    /** The name of its node, if it is a rigid mesh that its object's own name does not stand for. */
    readonly name?: string,
  ) {
    this.box = transformBox(surface.box, matrix);
  }

  /** The matrix from the object's space to the surface's. It is undefined for a part that is scaled to nothing. */
  get toSurface(): Matrix | undefined {
    this.inverse ??= invert(this.matrix);
    return this.inverse;
  }
}

/** All that an object draws, in its own space. */
export interface Shape {
  readonly parts: readonly Part[];
  readonly box: Box;
}

/** An object that shows on one frame. */
export interface Body extends Shape {
  readonly id: string;
  readonly world: Matrix;
  /** The inverse of `world`. */
  readonly toLocal: Matrix;
  readonly worldBox: Box;
}

/** There must be at least one part. */
export function shapeOf(parts: readonly Part[]): Shape {
  return { parts, box: parts.reduce((all, { box }) => unite(all, box), parts[0].box) };
}

/** It is undefined for an object that is scaled to nothing. */
export function bodyOf(id: string, shape: Shape, world: Matrix): Body | undefined {
  const toLocal = invert(world);
  return toLocal && { ...shape, id, world, toLocal, worldBox: transformBox(shape.box, world) };
}

interface NodePlace {
  /** The nearest object above the node. */
  readonly placer: ModelObject | undefined;
  /** The node's matrix in that object's space. */
  readonly matrix: Matrix;
}

function placeBy(placer: ModelObject | undefined): NodePlace {
  return { placer, matrix: compose(ZERO, IDENTITY, times(ONE, placer ? assetScale(placer) : 1)) };
}

/** Shares the parts of one copy of a model among the objects that place it. */
export class RigShapes {
  /** By the ids of the rig's objects. One that draws nothing has no entry. */
  shapes = new Map<string, Shape>();
  private readonly drawn: readonly ModelPart[];
  private clipsText: string | undefined;

  constructor(
    readonly rig: Rig,
    private readonly geometry: ModelGeometry,
  ) {
    const hidden = hiddenNodesOf(geometry.tree, rig);
    this.drawn = geometry.parts.filter(
      ({ meshNode }) => !hidden.has(meshNode) && (rig.whole || rig.claims.has(meshNode)),
    );
  }

  /** How many nodes and parts a pose has to place. */
  get size(): number {
    return this.geometry.tree.order.length + this.drawn.length;
  }

  isPosedBy(clips: readonly ClipState[]): boolean {
    return JSON.stringify(clips) === this.clipsText;
  }

  pose(clips: readonly ClipState[]): void {
    this.clipsText = JSON.stringify(clips);
    const places = this.placeNodes(this.geometry.poseOf(clips));
    const partsById = new Map<string, Part[]>();
    for (const { surface, meshNode, node, matrix } of this.drawn) {
      const place = places[node];
      if (!place?.placer) continue;
      const parts = partsById.get(place.placer.id) ?? [];
      const placed = matrix ? multiplyMatrices(place.matrix, matrix) : place.matrix;
      const isNamed = node === meshNode && this.drawn.length > 1 && !this.rig.claims.has(node);
      parts.push(new Part(surface, placed, node, isNamed ? this.geometry.tree.names[node] : undefined));
      partsById.set(place.placer.id, parts);
    }
    this.shapes = new Map([...partsById].map(([id, parts]) => [id, shapeOf(parts)]));
  }

  private placeNodes(locals: readonly Matrix[]): (NodePlace | undefined)[] {
    const { order, parents } = this.geometry.tree;
    const root = placeBy(this.rig.whole);
    const places: NodePlace[] = [];
    for (const node of order) {
      const claim = this.rig.claims.get(node);
      const { placer, matrix } = places[parents[node] ?? -1] ?? root;
      places[node] = claim ? placeBy(claim) : { placer, matrix: multiplyMatrices(matrix, locals[node]) };
    }
    return places;
  }
}
