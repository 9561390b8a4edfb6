// A little low-poly modelling kit: coloured solids, merged into one mesh for each node of a .glb.
import { BoxGeometry, Color, CylinderGeometry, Euler, IcosahedronGeometry, Matrix4, Quaternion, Vector3 } from 'three';
import { createIo } from '../../dist/core/format/gltf/export/io.js';
import { KHRMaterialsUnlit } from '../../dist/core/format/gltf/export/library.js';
import { GlbOutput } from '../../dist/core/format/gltf/export/output.js';

let seed = 7;
/** The same series on every run. */
export function random(low = 0, high = 1) {
  seed = (seed * 16_807) % 2_147_483_647;
  return low + ((high - low) * seed) / 2_147_483_647;
}

export const turn = (x, y, z) =>
  new Quaternion().setFromEuler(new Euler(...[x, y, z].map((degrees) => (degrees * Math.PI) / 180)));

function solid(geometry, color, at, { degrees = [0, 0, 0], scale = [1, 1, 1] } = {}) {
  const flat = geometry.index ? geometry.toNonIndexed() : geometry;
  flat
    .applyMatrix4(new Matrix4().compose(new Vector3(...at), turn(...degrees), new Vector3(...scale)))
    .computeVertexNormals();
  return { geometry: flat, color: new Color(color).multiplyScalar(random(0.9, 1.08)) };
}

export const box = (color, at, size, options) => solid(new BoxGeometry(...size), color, at, options);
export const drum = (color, at, [top, bottom, height, sides], options) =>
  solid(new CylinderGeometry(top, bottom, height, sides), color, at, options);
export const rock = (color, at, radius, options) => solid(new IcosahedronGeometry(radius, 0), color, at, options);

export const ball = (color, at, radius, options) => solid(new IcosahedronGeometry(radius, 1), color, at, options);

export class Modeller {
  output = new GlbOutput();
  document = this.output.document;
  matte = this.document.createMaterial().setMetallicFactor(0);
  glow = this.document
    .createMaterial()
    .setExtension('KHR_materials_unlit', this.document.createExtension(KHRMaterialsUnlit).createUnlit());

  node(name, solids, { material = this.matte, translation = [0, 0, 0], pitch = 0, children = [] } = {}) {
    const { document, output } = this;
    const merged = (read) => output.addFloats(solids.flatMap(read), 'VEC3');
    const positionsOf = ({ geometry }) => [...geometry.attributes.position.array];
    const normalsOf = ({ geometry }) => [...geometry.attributes.normal.array];
    const colorsOf = ({ geometry, color }) => {
      const clamped = color.toArray().map((part) => Math.min(1, part));
      return Array(geometry.attributes.position.count).fill(clamped).flat();
    };
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', merged(positionsOf))
      .setAttribute('NORMAL', merged(normalsOf))
      .setAttribute('COLOR_0', merged(colorsOf))
      .setMaterial(material);
    const node = document.createNode(name).setTranslation(translation);
    if (pitch !== 0) node.setRotation(turn(pitch, 0, 0).toArray());
    node.setMesh(document.createMesh().addPrimitive(primitive));
    for (const child of children) node.addChild(child);
    return node;
  }

  /** `pose` gives `[node, path, value]` rows for a share of the clip from 0 to 1. */
  clip(name, seconds, pose) {
    const { document, output } = this;
    const shares = Array.from({ length: 25 }, (_, i) => i / 24);
    const times = shares.map((share) => share * seconds);
    const input = output.addFloats(times, 'SCALAR');
    const poses = shares.map(pose);
    const animation = document.createAnimation(name);
    for (const [index, [node, path]] of poses[0].entries()) {
      const numbers = poses.flatMap((rows) => [...rows[index][2]]);
      const values = output.addFloats(numbers, path === 'rotation' ? 'VEC4' : 'VEC3');
      const sampler = document.createAnimationSampler().setInput(input).setOutput(values);
      const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel);
    }
  }

  /** Resolves with the bytes of the `.glb`. */
  finish(nodes) {
    const scene = this.document.createScene();
    for (const node of nodes) scene.addChild(node);
    this.document.getRoot().setDefaultScene(scene);
    return createIo().writeBinary(this.document);
  }
}
