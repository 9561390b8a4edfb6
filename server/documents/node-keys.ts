/** Names each node of a model by its content, so that it can be recognised in another export of the model. */
import { createHash } from 'node:crypto';
import { readAccessor, viewBytes } from '../../core/format/gltf/accessors.js';
import type { Glb } from '../../core/format/gltf/glb.js';
import { nodeTreeOf } from '../../core/format/gltf/node-tree.js';
import type { NodeKeys } from '../../core/picture/frame-contents.js';

/** The lists that a field's number points into. */
const LIST_BY_FIELD: Readonly<Record<string, string>> = {
  mesh: 'meshes',
  material: 'materials',
  indices: 'accessors',
  inverseBindMatrices: 'accessors',
  input: 'accessors',
  output: 'accessors',
  index: 'textures',
  sampler: 'samplers',
  source: 'images',
  bufferView: 'bufferViews',
};
/** Every number within these fields is the index of an accessor. */
const ACCESSOR_MAPS = ['attributes', 'targets'];
const UNDRAWN_FIELDS = ['name', 'extras'];

const digest = (content: string | NodeJS.ArrayBufferView): string =>
  createHash('sha256').update(content).digest('base64');

/** Hashes parts of a model, with each index replaced by the hash of what it points to. */
class ContentHasher {
  private readonly known = new Map<string, string>();

  constructor(private readonly glb: Glb) {}

  hash(value: unknown): string {
    return digest(JSON.stringify(this.resolve(value, '')) ?? '');
  }

  private resolve(value: unknown, field: string): unknown {
    const isAccessorMap = ACCESSOR_MAPS.includes(field);
    if (typeof value === 'number') {
      if (isAccessorMap) return this.entry('accessors', value);
      return Object.hasOwn(LIST_BY_FIELD, field) ? this.entry(LIST_BY_FIELD[field], value) : value;
    }
    if (Array.isArray(value)) return value.map((item) => this.resolve(item, isAccessorMap ? field : ''));
    if (typeof value !== 'object' || value === null) return value;
    const fields = Object.entries(value).filter(([name]) => !UNDRAWN_FIELDS.includes(name));
    fields.sort(([a], [b]) => (a < b ? -1 : 1));
    return fields.map(([name, inner]) => {
      // The attributes of a Draco mesh are numbered within its own stream.
      if (name === 'KHR_draco_mesh_compression') {
        return [name, inner.attributes, this.entry('bufferViews', inner.bufferView)];
      }
      return [name, this.resolve(inner, isAccessorMap ? field : name)];
    });
  }

  private entry(list: string, index: number): string {
    const name = `${list} ${index}`;
    const known = this.known.get(name);
    if (known !== undefined) return known;
    // An entry that leads back to itself then ends the search.
    this.known.set(name, name);
    const hash = this.hashEntry(list, index);
    this.known.set(name, hash);
    return hash;
  }

  private hashEntry(list: string, index: number): string {
    const { glb } = this;
    const entry = (glb.gltf[list] as unknown[])[index];
    if (entry === undefined) return '';
    if (list === 'bufferViews') return digest(viewBytes(glb, index));
    if (list !== 'accessors') return this.hash(entry);
    const { type, count, bufferView, sparse } = glb.gltf.accessors[index];
    const hasData = bufferView !== undefined || sparse !== undefined;
    return `${type} ${count} ${hasData ? digest(readAccessor(glb, index)) : ''}`;
  }
}

/** Describes the channels of each node. Those that name no node, such as a material's, are listed under -1. */
function channelsByNode({ gltf }: Glb, hasher: ContentHasher): Map<number, string[]> {
  const found = new Map<number, string[]>();
  for (const [clip, { name, channels, samplers }] of gltf.animations.entries()) {
    const seconds = samplers.reduce((most, { input }) => Math.max(most, gltf.accessors[input].max?.[0] ?? 0), 0);
    for (const { sampler, target } of channels) {
      const { node = -1, ...property } = target;
      const list = found.get(node) ?? [];
      list.push(JSON.stringify([clip, name, seconds, property, hasher.hash(samplers[sampler])]));
      found.set(node, list);
    }
  }
  return found;
}

/** The keys of each node that has a mesh, by its index. Call `prepareDecoders` first. */
export function readNodeKeys(glb: Glb): Map<number, NodeKeys> {
  const { nodes, skins } = glb.gltf;
  const { order, parents } = nodeTreeOf(glb.gltf);
  const hasher = new ContentHasher(glb);
  const channels = channelsByNode(glb, hasher);
  const sharedMotion = channels.has(-1) ? digest(JSON.stringify(channels.get(-1))) : undefined;
  const poses = new Map<number, string>();
  for (const index of order) {
    // The clips of other files find a node by its name.
    const { name, matrix, translation, rotation, scale } = nodes[index];
    const own = [name, matrix, translation, rotation, scale, channels.get(index)];
    poses.set(index, digest(JSON.stringify([poses.get(parents[index] ?? -1), own])));
  }
  const keys = new Map<number, NodeKeys>();
  for (const index of order) {
    const { mesh, skin, weights, extensions } = nodes[index];
    if (mesh === undefined) continue;
    const { joints = [], inverseBindMatrices } = skins[skin ?? -1] ?? {};
    const instancing = extensions?.EXT_mesh_gpu_instancing;
    const jointPoses = joints.map((joint) => poses.get(joint));
    keys.set(index, {
      surface: hasher.hash({ mesh, weights, instancing, inverseBindMatrices, jointPoses }),
      motion: digest(JSON.stringify([poses.get(index), sharedMotion])),
      isAlwaysAnimated: sharedMotion !== undefined || channels.has(index),
    });
  }
  return keys;
}
