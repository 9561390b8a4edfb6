/** The framing rules on the triangles of models. */
import { readFileSync } from 'node:fs';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { BoxGeometry, PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { GlbOutput } from '../../../core/format/gltf/export/output.js';
import { readJoints } from '../../../core/gltf.js';
import { compile, decode, lint } from '../../../core/index.js';
import { lintModelsOf } from '../../../server/documents/lint-models.js';
import { sha256 } from '../../../server/sha256.js';
import { documentWith, keys, keysTrack } from '../../support/documents.js';
import { altered, finish, HAS_SAMPLES, primitiveOf, sample, square } from '../../support/models.js';

const CAM = { id: 'cam', kind: 'camera', translation: [0, 0, 10] };
const HERO = { id: 'hero', kind: 'box' };
const shotOf = (...subjects) => ({ kind: 'cameraCut', sections: [{ name: 'sh010', camera: 'cam', subjects }] });
const dolly = keysTrack('cam', { 'translation.z': keys([0, 10.05], [100, 0.05]) });

/** A model with a node `Wall`, and a node `Post` far above it. */
function modelOf(geometry, change = (_node, _output) => {}) {
  const output = new GlbOutput();
  const { document } = output;
  const mesh = document.createMesh().addPrimitive(primitiveOf(output, geometry, document.createMaterial()));
  const node = document.createNode('Wall').setMesh(mesh);
  change(node, output);
  return finish(output, [node, document.createNode('Post').setMesh(mesh).setTranslation([0, 900, 0])]);
}

/** One mesh at z = 5, with a doorway from x = −1 to 1. */
const LEVEL = await modelOf(mergeGeometries([-3, 3].map((x) => new BoxGeometry(4, 4, 0.4).translate(x, 0, 5))));

async function lintWith(document, assets) {
  const template = compile(document, { joints: await readJoints(assets) });
  return lint(document, template, undefined, await lintModelsOf(document, (id) => assets.get(id)));
}

function findings(bytes, objects, ...tracks) {
  const asset = sha256(bytes);
  const placed = objects.map((object) => (object.kind ? object : { ...object, kind: 'model', asset }));
  return lintWith(documentWith({ objects: placed, tracks }), new Map([[asset, bytes]]));
}
const found = async (...given) =>
  (await findings(...given)).map(({ rule, frame, endFrame }) => [rule, frame, endFrame]);
const HIDDEN = [['subject-hidden', 0, 100]];

test('a subject shows through a doorway, and is hidden by the wall beside it', async () => {
  expect(await found(LEVEL, [CAM, HERO, { id: 'level' }], shotOf('hero'))).toEqual([]);
  expect(await findings(LEVEL, [CAM, HERO, { id: 'level', translation: [3, 0, 0] }], shotOf('hero'))).toMatchObject([
    { message: 'In the shot "sh010", "hero" is hidden behind "Wall" of "level" on frames 0 to 99.' },
  ]);
});

test('a camera passes a doorway, and going through the wall is one finding', async () => {
  expect(await found(LEVEL, [CAM, { id: 'level' }], dolly)).toEqual([]);
  expect(await found(LEVEL, [CAM, { id: 'level', translation: [3, 0, 0] }], dolly)).toEqual([
    ['camera-through-wall', 49, 54],
  ]);
});

test('hidden nodes, claimed nodes and units count', async () => {
  const across = { id: 'level', translation: [3, 0, 0] };
  const withHero = (...objects) => found(LEVEL, [CAM, HERO, ...objects], shotOf('hero'));
  expect(await withHero({ ...across, hiddenNodes: ['Wall'] })).toEqual([]);
  expect(await withHero(across, { id: 'wall', node: 0 })).toEqual([]);
  expect(await withHero({ id: 'level' }, { id: 'wall', node: 0, translation: [3, 0, 0] })).toEqual(HIDDEN);
  expect(await withHero({ ...across, assetUnits: 'cm' })).toEqual([]);
  expect(await withHero({ ...across, assetUnits: 'cm', scale: [100, 100, 100] })).toEqual(HIDDEN);
});

test('glass hides nothing, and nor does a one-sided wall from behind', async () => {
  const pane = await modelOf(new PlaneGeometry(4, 4));
  const seenThrough = (bytes, rotation) =>
    found(bytes, [CAM, HERO, { id: 'pane', translation: [0, 0, 5], rotation }], shotOf('hero'));
  expect(await seenThrough(pane, [0, 0, 0, 1])).toEqual(HIDDEN);
  expect(await seenThrough(pane, [0, 1, 0, 0])).toEqual([]);
  const glass = altered(pane, (gltf) => Object.assign(gltf.materials[0], { alphaMode: 'BLEND' }));
  expect(await seenThrough(glass, [0, 0, 0, 1])).toEqual([]);
});

test('each instance of a mesh counts', async () => {
  const posts = await modelOf(new BoxGeometry(2, 2, 2), (node, output) => {
    const instances = output.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    node.setExtension(
      'EXT_mesh_gpu_instancing',
      instances.setAttribute('TRANSLATION', output.addFloats([9, 0, 5, 0, 0, 5], 'VEC3')),
    );
  });
  expect(await found(posts, [CAM, HERO, { id: 'posts' }], shotOf('hero'))).toEqual(HIDDEN);
});

test.runIf(HAS_SAMPLES).each(['BoxDraco.glb', 'BoxMeshopt.glb'])('%s is decoded', async (name) => {
  const box = { id: 'box', translation: [0, 0, 5], scale: [2, 2, 2] };
  expect(await found(sample(name), [CAM, HERO, box], shotOf('hero'))).toEqual(HIDDEN);
});

test('a skin is where its clip puts it, as a subject and as what hides one', async () => {
  const right = { kind: 'clip', object: 'actor', sections: [{ clip: 'Right', timeScale: 0.3 }] };
  const actor = { id: 'actor', translation: [0, 0, 7] };
  const rulesOf = async (...subjects) => {
    const [[rule, frame, endFrame]] = await found(square(), [CAM, HERO, actor], shotOf(...subjects), right);
    return [rule, frame > 0, endFrame < 100];
  };
  expect(await rulesOf('hero')).toEqual(['subject-hidden', false, true]);
  expect(await rulesOf('actor')).toEqual(['subject-out-of-frame', true, false]);
  expect(await rulesOf({ object: 'actor', joint: 'Joint' })).toEqual(['subject-out-of-frame', true, false]);
});

test('a joint that the model lacks is found, with the nearest name', async () => {
  const aim = { kind: 'lookAt', object: 'cam', sections: [{ target: 'actor', joint: 'Jont', start: 0 }] };
  expect(await findings(square(), [CAM, { id: 'actor' }], aim)).toMatchObject([
    { rule: 'unknown-joint', message: 'The model of "actor" has no joint "Jont"; the nearest is "Joint".' },
  ]);
});

test('a mesh that is too much work stops the framing rules, and not the others', async () => {
  const huge = altered(LEVEL, (gltf) =>
    Object.assign(gltf.accessors[gltf.meshes[0].primitives[0].indices], { count: 3e7 }),
  );
  const idle = keysTrack('level', { fov: keys([0, 9]) });
  expect(await found(huge, [CAM, { id: 'level' }], dolly, idle)).toEqual([
    ['no-effect', 0, undefined],
    ['incomplete', 49, undefined],
  ]);
});

test('the gate example has no findings, even with the knight as the subject of its cuts', async () => {
  const { document, assets } = decode(readFileSync('examples/gate-reveal.timeline'));
  const [cuts, ...others] = document.tracks;
  const sections = cuts.sections.map((section) => ({ ...section, subjects: ['knight'] }));
  expect(await lintWith({ ...document, tracks: [{ ...cuts, sections }, ...others] }, assets)).toEqual([]);
});
