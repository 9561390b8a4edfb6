/** Getting a baked cutscene and its header from the server and from the command line. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJoints } from '../../core/gltf.js';
import { decode, encode } from '../../core/index.js';
import { repositoryPath } from '../support/fixtures.js';
import { newFolder } from '../support/folders.js';
import { formOf, square } from '../support/models.js';
import { serve } from '../support/service.js';

const example = repositoryPath('examples/hand-over.timeline');

test("the server and the command line bake with the models' joints, in the axes and units that are asked for", async () => {
  const { document, assets } = decode(readFileSync(example));
  const expected = Buffer.from(
    encode(document, 'cutscene', { axes: 'lh-z-up', units: 'cm', joints: await readJoints(assets) }).bytes,
  );
  const { call } = await serve();
  await call('PUT', '/v1/timelines/baked', readFileSync(example));
  const { bytes } = await call('GET', '/v1/timelines/baked/file?format=cutscene&axes=lh-z-up&units=cm');
  const output = join(newFolder(), 'scene.cutscene');
  const flags = ['--axes', 'lh-z-up', '--units', 'cm'];
  execFileSync(process.execPath, [repositoryPath('dist/server/cli/main.js'), 'convert', example, output, ...flags], {
    stdio: 'pipe',
  });
  expect([expected.equals(bytes), expected.equals(readFileSync(output)), expected.includes('courier.glb\0')]).toEqual([
    true,
    true,
    true,
  ]);
  expect(`${Buffer.from((await call('GET', '/playblast.h')).bytes)}`).toBe(
    readFileSync(repositoryPath('runtime/playblast.h'), 'utf8'),
  );
});

test('an asset keeps the name of its file, and sending it again in any way makes no new version', async () => {
  const { call } = await serve();
  const documentWith = (asset) =>
    JSON.stringify({ fps: 24, frameCount: 2, objects: [{ id: 'sign', kind: 'model', asset }] });
  const upload = (name) =>
    call('PUT', '/v1/timelines/named', formOf(['timeline', documentWith(name)], ['asset', square(), name]));
  const { json: first } = await upload('props/sign.glb');
  const again = [await upload('renamed.glb'), await call('PUT', '/v1/timelines/named', documentWith(first.assets[0]))];
  expect(again.map(({ json }) => json.version)).toEqual([1, 1]);
  const { bytes } = await call('GET', '/v1/timelines/named/file?format=cutscene');
  expect(Buffer.from(bytes).includes('\0sign.glb\0')).toBe(true);
});
