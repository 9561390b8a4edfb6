import { BufferAttribute, BufferGeometry, DoubleSide, FrontSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Faces, Segment, Surface } from '../../core/analyze/geometry/surface.js';
import type { Box } from '../../core/math/vector.js';

export interface MeshData {
  readonly positions: Float32Array;
  /** Three vertices for each triangle. The surface reorders them. */
  readonly indices: Uint32Array;
}

export interface MeshMaterial {
  readonly isOpaque: boolean;
  readonly isDoubleSided: boolean;
}

/** The work of decoding one triangle and sorting it into a tree, in the units of a `WorkBudget`. */
const TRIANGLE_WORK = 3;

/** Triangles that are read, and sorted into a bounding volume hierarchy, only once a ray reaches their box. */
export class MeshSurface implements Surface {
  readonly isOpaque: boolean;
  readonly setUpWork: number;
  private tree: MeshBVH | undefined;

  constructor(
    readonly box: Box,
    private readonly material: MeshMaterial,
    triangleCount: number,
    private readonly read: () => MeshData,
  ) {
    this.isOpaque = material.isOpaque;
    this.setUpWork = TRIANGLE_WORK * triangleCount;
  }

  hit({ from, to }: Segment, faces: Faces): number | undefined {
    this.tree ??= this.build();
    const origin = new Vector3(...from);
    const direction = new Vector3(...to).sub(origin);
    const length = direction.length();
    if (length === 0) return undefined;
    const side = faces === 'all' || this.material.isDoubleSided ? DoubleSide : FrontSide;
    const hit = this.tree.raycastFirst(new Ray(origin, direction.divideScalar(length)), side, 0, length);
    return hit ? hit.distance / length : undefined;
  }

  private build(): MeshBVH {
    const { positions, indices } = this.read();
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new BufferAttribute(positions, 3));
    geometry.setIndex(new BufferAttribute(indices, 1));
    return new MeshBVH(geometry, { verbose: false });
  }
}
