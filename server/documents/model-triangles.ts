/** Reads the triangles of a model's primitives, however they are stored. */
import type { DecoderModule } from 'draco3d';
import { normalized, readAccessor, viewBytes, WIDTHS } from '../../core/format/gltf/accessors.js';
import type { Glb } from '../../core/format/gltf/glb.js';
import { modelError } from '../../core/format/gltf/schema.js';
import type { Primitive } from '../../core/format/gltf/vertex-data.js';

export interface Triangles {
  /** Three vertices for each triangle. */
  readonly indices: Uint32Array;
  /** The numbers of each attribute that was asked for, in the same order. */
  readonly attributes: readonly Float32Array[];
}

const TRIANGLE_STRIP = 5;
const TRIANGLE_FAN = 6;

/** About how many triangles a primitive has. Nothing is decoded. */
export function triangleCountOf({ gltf }: Glb, { indices, attributes, mode }: Primitive): number {
  const corners = gltf.accessors[indices ?? attributes.POSITION]?.count ?? 0;
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? corners : Math.floor(corners / 3);
}

function toTriangleList(corners: Uint32Array, mode: number | undefined): Uint32Array {
  if (mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return corners.subarray(0, 3 * Math.floor(corners.length / 3));
  const list = new Uint32Array(3 * Math.max(0, corners.length - 2));
  for (let i = 0; 3 * i < list.length; i++) {
    const isOdd = i % 2;
    const own = mode === TRIANGLE_FAN ? [0, i + 1, i + 2] : [i, i + 1 + isOdd, i + 2 - isOdd];
    list.set(
      own.map((corner) => corners[corner]),
      3 * i,
    );
  }
  return list;
}

/** Copies out `count` numbers of four bytes each, which `write` puts in the decoder's memory. */
function copyOut(draco: DecoderModule, count: number, write: (bytes: number, at: number) => void): ArrayBuffer {
  const at = draco._malloc(4 * count);
  write(4 * count, at);
  const { buffer } = draco.HEAPU8.slice(at, at + 4 * count);
  draco._free(at);
  return buffer;
}

function decodeDraco(glb: Glb, primitive: Primitive, names: readonly string[], draco: DecoderModule): Triangles {
  const packing = primitive.extensions?.KHR_draco_mesh_compression;
  const { bufferView, attributes: ids } = packing as NonNullable<typeof packing>;
  const bytes = viewBytes(glb, bufferView);
  const decoder = new draco.Decoder();
  const buffer = new draco.DecoderBuffer();
  const mesh = new draco.Mesh();
  try {
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok())
      throw modelError('its Draco data is damaged', 'bufferViews', bufferView);
    const corners = copyOut(draco, 3 * mesh.num_faces(), (size, at) => decoder.GetTrianglesUInt32Array(mesh, size, at));
    const attributes = names.map((name) => {
      const accessor = glb.gltf.accessors[primitive.attributes[name]];
      if (ids[name] === undefined) return readAccessor(glb, primitive.attributes[name]);
      const attribute = decoder.GetAttributeByUniqueId(mesh, ids[name]);
      const numbers = copyOut(draco, WIDTHS[accessor.type] * mesh.num_points(), (size, at) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco.DT_FLOAT32, size, at),
      );
      const values = new Float32Array(numbers);
      // Draco itself scales whole numbers only if its own attribute is marked as normalised.
      const isScaled = values.every((value) => Math.abs(value) <= 1);
      return isScaled ? values : values.map((value) => normalized(accessor, value));
    });
    return { indices: new Uint32Array(corners), attributes };
  } finally {
    for (const object of [decoder, buffer, mesh]) draco.destroy(object);
  }
}

/** `names` are attributes that the primitive has. `draco` is needed only if it is compressed with Draco. */
export function readTriangles(
  glb: Glb,
  primitive: Primitive,
  names: readonly string[],
  draco: DecoderModule | undefined,
): Triangles {
  if (primitive.extensions?.KHR_draco_mesh_compression)
    return decodeDraco(glb, primitive, names, draco as DecoderModule);
  const { attributes, indices, mode } = primitive;
  const corners =
    indices === undefined
      ? new Uint32Array(glb.gltf.accessors[attributes.POSITION].count).map((_, vertex) => vertex)
      : new Uint32Array(readAccessor(glb, indices));
  return {
    indices: toTriangleList(corners, mode),
    attributes: names.map((name) => readAccessor(glb, attributes[name])),
  };
}
