/** Divides a model into the rigid parts at which lint casts rays. */
import type { DecoderModule } from 'draco3d';
import type { ModelPart, Surface } from '../../core/analyze/geometry/surface.js';
import { isRecord } from '../../core/document/read-value.js';
import { normalized, readAccessor } from '../../core/format/gltf/accessors.js';
import type { Glb } from '../../core/format/gltf/glb.js';
import {
  BoxBuilder,
  hasTriangles,
  instanceMatrices,
  type Primitive,
  vectorAt,
  WEIGHTS_PER_SET,
  weightSetCountOf,
} from '../../core/format/gltf/vertex-data.js';
import type { Box } from '../../core/math/vector.js';
import { type MeshData, type MeshMaterial, MeshSurface } from './mesh-surface.js';
import { readTriangles, triangleCountOf } from './model-triangles.js';

function materialOf({ gltf }: Glb, { material = -1 }: Primitive): MeshMaterial {
  const { alphaMode = 'OPAQUE', doubleSided, extensions } = gltf.materials[material] ?? {};
  const transmission = isRecord(extensions) ? extensions.KHR_materials_transmission : undefined;
  const isGlass = isRecord(transmission) && Number(transmission.transmissionFactor) > 0;
  return { isOpaque: alphaMode === 'OPAQUE' && !isGlass, isDoubleSided: doubleSided === true };
}

function boxOf({ positions, indices }: MeshData): Box {
  const box = new BoxBuilder();
  for (const vertex of indices) box.add(positions, vertex);
  return box;
}

/** The triangles that each joint moves most, by the joint's place in the skin. */
function trianglesByJoint(indices: Uint32Array, joints: Float32Array, weights: Float32Array): Map<number, number[]> {
  const byJoint = new Map<number, number[]>();
  for (let first = 0; first < indices.length; first += 3) {
    let strongest = WEIGHTS_PER_SET * indices[first];
    for (let corner = first; corner < first + 3; corner++) {
      const start = WEIGHTS_PER_SET * indices[corner];
      for (let at = start; at < start + WEIGHTS_PER_SET; at++) if (weights[at] > weights[strongest]) strongest = at;
    }
    const own = byJoint.get(joints[strongest]) ?? [];
    own.push(indices[first], indices[first + 1], indices[first + 2]);
    byJoint.set(joints[strongest], own);
  }
  return byJoint;
}

/** Nodes that share a mesh share its surfaces. Morph targets are left out. */
export class PartReader {
  private readonly rigid = new Map<Primitive, Surface>();
  private readonly skinned = new Map<Primitive, Map<number, Surface>>();

  constructor(
    private readonly glb: Glb,
    private readonly draco: DecoderModule | undefined,
  ) {}

  *partsOf(meshNode: number): Generator<ModelPart> {
    const { gltf } = this.glb;
    const { mesh = -1, skin = -1, extensions } = gltf.nodes[meshNode];
    const instancing = extensions?.EXT_mesh_gpu_instancing;
    for (const primitive of gltf.meshes[mesh]?.primitives ?? []) {
      const isDrawn = hasTriangles(primitive) && 'POSITION' in primitive.attributes;
      if (!isDrawn || triangleCountOf(this.glb, primitive) === 0) continue;
      if (gltf.skins[skin] && weightSetCountOf(primitive) > 0) {
        yield* this.skinParts(meshNode, primitive, skin);
        continue;
      }
      const part = { surface: this.rigidSurface(primitive), meshNode, node: meshNode };
      if (!instancing) {
        yield part;
        continue;
      }
      const matrices = instanceMatrices(gltf, instancing.attributes, (index) => readAccessor(this.glb, index));
      for (const matrix of matrices) yield { ...part, matrix };
    }
  }

  /** The box is the one that the file declares, so that a mesh that no ray comes near is never decoded. */
  private rigidSurface(primitive: Primitive): Surface {
    const known = this.rigid.get(primitive);
    if (known) return known;
    const read = (): MeshData => {
      const { indices, attributes } = readTriangles(this.glb, primitive, ['POSITION'], this.draco);
      return { indices, positions: attributes[0] };
    };
    const accessor = this.glb.gltf.accessors[primitive.attributes.POSITION];
    const [min, max] = [accessor.min, accessor.max].map((end) => end?.map((value) => normalized(accessor, value)));
    const box =
      min?.length === 3 && max?.length === 3 ? { min: vectorAt(min, 0), max: vectorAt(max, 0) } : boxOf(read());
    const surface = new MeshSurface(box, materialOf(this.glb, primitive), triangleCountOf(this.glb, primitive), read);
    this.rigid.set(primitive, surface);
    return surface;
  }

  /** Each triangle of a skin is taken to move rigidly with its strongest joint. */
  private skinParts(meshNode: number, primitive: Primitive, skin: number): ModelPart[] {
    const { joints, inverseBindMatrices } = this.glb.gltf.skins[skin];
    const inverses = inverseBindMatrices === undefined ? undefined : readAccessor(this.glb, inverseBindMatrices);
    const surfaces = this.skinned.get(primitive) ?? this.splitSkin(primitive);
    this.skinned.set(primitive, surfaces);
    return [...surfaces].map(([joint, surface]) => {
      const matrix = inverses && [...inverses.subarray(16 * joint, 16 * joint + 16)];
      return { surface, meshNode, node: joints[joint], matrix };
    });
  }

  private splitSkin(primitive: Primitive): Map<number, Surface> {
    const { indices, attributes } = readTriangles(
      this.glb,
      primitive,
      ['POSITION', 'JOINTS_0', 'WEIGHTS_0'],
      this.draco,
    );
    const [positions, joints, weights] = attributes;
    const material = materialOf(this.glb, primitive);
    const surfaces = new Map<number, Surface>();
    for (const [joint, corners] of trianglesByJoint(indices, joints, weights)) {
      const data = { positions, indices: new Uint32Array(corners) };
      surfaces.set(joint, new MeshSurface(boxOf(data), material, corners.length / 3, () => data));
    }
    return surfaces;
  }
}
