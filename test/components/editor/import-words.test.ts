import { expect, test } from 'vitest';
import { readFiles, writeFile } from '../../../components/editor/saving/formats.js';
import { warningText } from '../../../components/editor/saving/import-words.js';
import { DEFAULT_LIMITS } from '../../../core/document/limits.js';
import { importFiles } from '../../../core/gltf.js';
import { Drop } from '../../../core/import/drop/drop.js';
import { documentWith } from '../../support/documents.js';
import { fixture } from '../../support/fixtures.js';
import { altered } from '../../support/models.js';

const FLY = { part: 'timeline', name: 'cam.bin', bytes: fixture('dumps/flythrough.bin') };
const HUGE_LEVEL = {
  part: 'asset',
  name: 'level.glb',
  bytes: altered(fixture('blender/level.glb'), (gltf) => {
    for (const node of gltf.nodes) node.scale = [1000, 1000, 1000];
  }),
};

test("the dialog's warnings name its fields", async () => {
  const document = documentWith({ objects: [] });
  const { warnings } = await new Drop([FLY, HUGE_LEVEL], DEFAULT_LIMITS).read({ document, title: '', frame: 0 });
  expect(warnings.map(warningText)).toEqual([
    expect.stringContaining('try Model units = Centimetres, or Units = Metres.'),
  ]);
});

test("the API's warnings name its options, and hold nothing more", async () => {
  const { warnings } = await importFiles([FLY, HUGE_LEVEL]);
  expect(warnings[0]).toEqual({
    code: 'scale-mismatch',
    message: expect.stringContaining('try assetUnits=cm, or units=m.'),
  });
});

test("an opened file's notice names the fields", async () => {
  const { warnings } = await readFiles([FLY], {});
  expect(warnings[0].message).toContain('Axes = Left-handed, Y up');
});

test("a download's notice names the fields", async () => {
  const { warnings } = await writeFile(documentWith({}), 'chan', undefined, { object: 'a' });
  expect(warnings[0].message).toContain('Rate = 30, Euler order = ZXY, Units = Metres.');
});

test('a download keeps to the limits that it is given', async () => {
  const writing = writeFile(documentWith({}), 'chan', undefined, { object: 'a' }, { ...DEFAULT_LIMITS, maxKeys: 10 });
  await expect(writing).rejects.toMatchObject({ code: 'limit-exceeded' });
});
