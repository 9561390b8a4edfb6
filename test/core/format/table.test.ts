import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { FORMATS, READABLE_FORMATS, WRITABLE_FORMATS, writeFormat } from '../../../core/format/table.js';
import { importFiles } from '../../../core/gltf.js';
import { repositoryPath } from '../../support/fixtures.js';

const DOCUMENT = {
  fps: 24,
  frameCount: 2,
  objects: [{ id: 'main', kind: 'camera', translation: [1, 2, 3] }],
  tracks: [{ kind: 'subtitle', sections: [{ text: 'Hello.' }] }],
};

/** The source files that a page gets if it bundles `entry` into one file, with nothing left out. */
async function filesBundledWith(entry) {
  const options = { bundle: true, write: false, metafile: true, format: 'esm', logLevel: 'silent' };
  const { metafile } = await build({ ...options, entryPoints: [repositoryPath(entry)] });
  return Object.keys(metafile.inputs);
}

const READ_AND_WRITTEN = WRITABLE_FORMATS.filter((name) => READABLE_FORMATS.includes(name));

test.each(READ_AND_WRITTEN)('what is written as %s is recognised as that', async (name) => {
  const { bytes } = await writeFormat(DOCUMENT, name);
  expect((await importFiles([{ part: 'timeline', bytes }])).format).toBe(name);
});

test('no two formats share an ending', () => {
  const endings = Object.values(FORMATS).flatMap((format) => format.endings);
  expect(endings).toEqual([...new Set(endings)]);
});

test('playblast/core brings in no glTF code', async () => {
  const files = await filesBundledWith('core/index.ts');
  expect(files).toContain('core/format/decode.ts');
  expect(files.filter((file) => file.includes('gltf'))).toEqual([]);
});

test('the built playblast/core/gltf bundles for a browser with no settings', async () => {
  expect(await filesBundledWith('dist/core/gltf.js')).toContain('dist/core/format/gltf/export/library.js');
});
