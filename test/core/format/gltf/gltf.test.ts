import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readGlb } from '../../../../core/format/gltf/glb.js';
import { exportGlb, importFiles } from '../../../../core/gltf.js';
import { compile, decode, encode, evaluate } from '../../../../core/index.js';
import { expectClose } from '../../../support/expect.js';
import { fixture, jsonFixture, repositoryPath } from '../../../support/fixtures.js';
import { altered, HAS_SAMPLES, sample, square, validationErrors } from '../../../support/models.js';
import { upTo } from '../../../support/scenes.js';

const GATE = fixture('blender/gate.glb');
const json = (data) => Buffer.from(JSON.stringify(data));
const read = (bytes, options = {}, ...assets) =>
  importFiles(
    [{ part: 'timeline', bytes }, ...assets.map(([name, content]) => ({ part: 'asset', name, bytes: content }))],
    options,
  );
const failure = (promise) =>
  promise.then(
    () => expect.fail('it was accepted'),
    (error) => `${error.code}: ${error.message}`,
  );

/** A `.gltf` of one node, with its keys in a data: address. */
function animated(times, values, interpolation, target = { node: 0, path: 'translation' }, fields = {}) {
  const data = Buffer.from(Float32Array.from([...times, ...values]).buffer);
  const type = target.node === undefined ? 'SCALAR' : 'VEC3';
  return json({
    asset: { version: '2.0' },
    nodes: [{ name: 'a' }],
    buffers: [{ uri: `data:application/octet-stream;base64,${data.toString('base64')}`, byteLength: data.length }],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'SCALAR', count: times.length },
      {
        bufferView: 0,
        byteOffset: 4 * times.length,
        componentType: 5126,
        type,
        count: values.length / (type === 'VEC3' ? 3 : 1),
      },
    ],
    animations: [{ channels: [{ sampler: 0, target }], samplers: [{ input: 0, output: 1, interpolation }] }],
    ...fields,
  });
}

describe('import', () => {
  test("gate.glb gives Blender's matrices on every frame", async () => {
    const { document, format } = await read(GATE);
    const expected = jsonFixture('blender/gate.expected.json');
    const template = compile(document);
    expect([format, document.fps, document.frameCount]).toEqual(['glb', 24, 97]);
    for (const { frame, camera, world } of expected.frames) {
      const state = evaluate(template, frame);
      expectClose([...state.objects[state.camera].world, state.objects.Camera.fov], [...camera, expected.fov], 1e-3);
      for (const [id, matrix] of Object.entries(world))
        expectClose(state.objects[id].world, matrix, 1e-3, `${id} on ${frame}`);
    }
  });

  const along = (...xs) => xs.flatMap((x) => [x, 0, 0]);
  test.each([
    ['STEP', along(0, 8), 0],
    ['LINEAR', along(0, 8), 2],
    // Hermite at a quarter, from 0 with a slope of 4 to 8 with none: 0.15625 × 8 + 0.140625 × 4.
    ['CUBICSPLINE', along(0, 0, 4, 0, 8, 0), 1.8125],
  ])('%s', async (interpolation, values, x) => {
    const { document } = await read(animated([0, 1], values, interpolation));
    expectClose([document.frameCount, evaluate(compile(document), 6).objects.a.translation[0]], [25, x]);
  });

  test.each([
    [30, 30],
    [25, 25],
    [30_000 / 1001, '30000/1001'],
    [12, 12],
  ])('keys at %d a second', async (rate, fps) => {
    const { document } = await read(
      animated(
        upTo(50).map((frame) => frame / rate),
        along(...upTo(50)),
        'LINEAR',
      ),
    );
    expect([document.fps, document.frameCount]).toEqual([fps, 50]);
  });

  test('a later minor version is read if it needs only 2.0', async () => {
    const asset = { version: '2.1', minVersion: '2.0' };
    const { document } = await read(animated([0, 1], along(0, 8), 'LINEAR', undefined, { asset }));
    expect(evaluate(compile(document), 24).objects.a.translation).toEqual([8, 0, 0]);
  });

  test('a repeated time keeps its last key', async () => {
    const { document } = await read(animated([0, 1, 1], along(0, 4, 8), 'LINEAR'));
    expect(evaluate(compile(document), 24).objects.a.translation).toEqual([8, 0, 0]);
  });

  test('a pointer drives the field of view', async () => {
    const target = {
      path: 'pointer',
      extensions: { KHR_animation_pointer: { pointer: '/cameras/0/perspective/yfov' } },
    };
    const fields = {
      nodes: [{ name: 'a', camera: 0 }],
      cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }],
    };
    const { document } = await read(animated([0, 1], [Math.PI / 6, Math.PI / 2], 'LINEAR', target, fields));
    expectClose(evaluate(compile(document), 12).objects.a.fov, 60, 1e-4);
  });

  test('of animations that compete, the first plays unless clip names another', async () => {
    const jointAt = async (options) =>
      evaluate(compile((await read(square(), options)).document), 24).objects.Joint.translation;
    expect([await jointAt({}), await jointAt({ clip: 'Up' })]).toEqual([
      [4, 0, 0],
      [0, 3, 0],
    ]);
    expect(await failure(read(square(), { clip: 'Dance' }))).toContain('the file has "Right", "Up", "Drop"');
  });

  test('repeated and missing names get ids of their own', async () => {
    const { document } = await read(
      altered(GATE, ({ nodes }) => Object.assign(nodes[13], { name: 'Cart' }) && delete nodes[15].name),
    );
    expect(document.objects.map(({ id }) => id)).toEqual(['Cart', 'Cart.2', 'node15', 'Marker', 'Camera', 'scene']);
  });
});

describe('a bad model is refused by its cause', () => {
  const needing = (uri) => json({ asset: { version: '2.0' }, buffers: [{ uri, byteLength: 4 }] });
  test.each([
    [GATE.subarray(0, 100_000), 'invalid-model: in "timeline": at byte 100000: the model is cut short'],
    [
      altered(GATE, ({ accessors }) => Object.assign(accessors[0], { count: 90_000 })),
      'accessors[0]: its 90000 elements need',
    ],
    [
      altered(GATE, ({ accessors }) => Object.assign(accessors[0], { count: 3e7, bufferView: undefined })),
      'limit-exceeded',
    ],
    [altered(GATE, ({ nodes }) => Object.assign(nodes[0], { mesh: 99 })), 'nodes[0]: this names meshes[99]'],
    [altered(GATE, ({ nodes }) => Object.assign(nodes[13], { children: [14] })), 'its own ancestor'],
    [altered(GATE, (gltf) => gltf.extensionsRequired.push('ACME_secret')), '"ACME_secret"'],
    [altered(GATE, ({ asset }) => Object.assign(asset, { version: '2.1', minVersion: '2.1' })), 'it needs glTF "2.1"'],
    [animated([0, 2, 1], Array(9).fill(0), 'LINEAR'), 'animations[0]: its times go backward at key 2'],
    [needing('My%20Scene.bin'), 'missing-file: in "timeline": it needs "My Scene.bin"'],
    [needing('../../package.json'), 'it needs "../../package.json"'],
    [needing('https://models.example/a.bin'), 'nothing is fetched'],
  ])('case %#', async (bytes, words) => expect(await failure(read(bytes))).toContain(words));

  test('a document is held to its models', async () => {
    const withFox = (asset, clip) =>
      json({
        fps: 24,
        frameCount: 1,
        objects: [{ id: 'a', kind: 'model', asset }],
        tracks: [{ kind: 'clip', object: 'a', sections: [{ clip }] }],
      });
    expect(await failure(read(withFox('sqare.glb', 0), {}, ['square.glb', square()]))).toContain(
      'objects[0].asset: none of the files given is named "sqare.glb"; the nearest is "square.glb"',
    );
    expect(await failure(read(withFox('models\\Square.GLB', 'Run'), {}, ['square.glb', square()]))).toContain(
      '"a" has no clip "Run"; it has "Right"',
    );
  });
});

describe('export', () => {
  const example = () => read(readFileSync(repositoryPath('examples/gate-reveal.timeline')));
  const clipped = {
    fps: '30000/1001',
    frameCount: 9,
    objects: [{ id: 'a', kind: 'model', asset: 's', assetUnits: 'cm' }],
    tracks: [{ kind: 'clip', object: 'a', sections: [{ clip: 'Up' }, { clip: 'Drop' }] }],
  };
  const sources = {
    example,
    gate: () => read(GATE),
    primitives: () => read(fixture('primitives.json')),
    everything: () => read(fixture('everything.json')),
    'a skin and a morph': () => read(json(clipped), {}, ['s', square()]),
    ...(HAS_SAMPLES &&
      Object.fromEntries(
        ['CesiumMan.glb', 'BoxMeshopt.glb', 'BoxDraco.glb'].map((name) => [name, () => read(sample(name))]),
      )),
  };

  test.each(Object.keys(sources))('%s is valid, and reimports to the same poses', async (name) => {
    const { document, assets } = await sources[name]();
    const { bytes } = await exportGlb(document, assets);
    // A mesh is copied as it is, and CesiumMan's own weights do not add up to one.
    expect(await validationErrors(bytes)).toEqual(
      name === 'CesiumMan.glb' ? await validationErrors(new Uint8Array(sample(name))) : [],
    );
    const again = (await read(bytes)).document;
    const [before, after] = [compile(document), compile(again)];
    expect([again.fps, again.frameCount]).toEqual([document.fps, document.frameCount]);
    for (const frame of upTo(document.frameCount).filter((each) => each % 3 === 0)) {
      const [a, b] = [evaluate(before, frame), evaluate(after, frame)];
      const shared = Object.keys(a.objects).filter((id) => b.objects[id] && a.objects[id].shown);
      expect(shared).not.toEqual([]);
      for (const id of shared) expectClose(b.objects[id].world, a.objects[id].world, 1e-3, `${id} on ${frame}`);
      if (a.camera)
        expectClose(
          [...b.objects[b.camera].world.slice(12), b.objects[b.camera].fov],
          [...a.objects[a.camera].world.slice(12), a.objects[a.camera].fov],
          1e-3,
        );
    }
  });

  test('clips are baked', async () => {
    const { document, assets } = await sources['a skin and a morph']();
    const { animations } = readGlb((await exportGlb(document, assets)).bytes).gltf;
    expect(animations[0].channels.map(({ target }) => target.path)).toEqual(['translation', 'weights']);
  });

  test('a .timeline carries its assets', async () => {
    const { document, assets } = await example();
    const again = decode(encode(document, 'timeline', { assets }).bytes);
    expect([again.document, [...again.assets.keys()]]).toEqual([document, [...assets.keys()].sort()]);
    expect(assets.size).toBe(4);
  });
});
