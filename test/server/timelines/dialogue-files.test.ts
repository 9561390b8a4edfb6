import { expect, test } from 'vitest';
import { compile, decode, evaluate } from '../../../core/index.js';
import { armWith, DIALOGUE } from '../../support/dialogue-files.js';
import { expectClose } from '../../support/expect.js';
import { formOf } from '../../support/models.js';
import { expectProblem, NO_RENDERER, sharedServer } from '../../support/service.js';

const server = sharedServer(NO_RENDERER);
const GERMAN = '1\n00:00:00,250 --> 00:00:00,500\n<b>Mara:</b> Nimm.\n\n';
const store = (...more) => server.store(formOf(['timeline', DIALOGUE], ['asset', armWith('Hand'), 'arm.glb'], ...more));

test('subtitles are uploaded beside a timeline, and downloaded by language', async () => {
  const path = await store(['asset', GERMAN, 'scene.de.srt']);
  const german = await server.get(`${path}/file?format=srt&language=de`);
  expect(`${german.bytes}`).toBe(GERMAN);
  expect(german.headers.get('content-disposition')).toContain('.de.srt');
  expect(`${(await server.get(`${path}/file?format=vtt`)).bytes}`).toContain('<v Mara>Tiens.');
  expect((await server.get(`${path}/file?format=srt&language=it`)).json.detail).toContain('expected fr or de');
  expect((await server.get(`${path}/file?format=dump&language=de`)).json.detail).toContain('only format=srt and');
});

test('subtitles are merged, and a damaged file is refused with its line', async () => {
  const path = await store();
  await server.call('PUT', `${path}?merge=true&language=fr`, GERMAN);
  const { json } = await server.get(`${path}/file?format=json`);
  expect([json.objects.length, json.tracks.at(-1).sections]).toMatchObject([5, [{ start: 6, end: 12, text: 'Nimm.' }]]);
  const refused = await server.call('PUT', `${path}?merge=true`, GERMAN.replace('500', '5o0'));
  expectProblem(refused, 422, 'invalid-subtitles', 'line 2');
});

test("a dump follows the models' joints, and is skipped when it comes back", async () => {
  const path = await store();
  const { bytes } = await server.get(`${path}/file?format=dump&object=close`);
  const { json: state } = await server.get(`${path}/frames/12.json`);
  expectClose(evaluate(compile(decode(bytes).document), 12).objects.subject.world, state.objects.close.world, 1e-4);
  const { json } = await server.call('PUT', `${path}?merge=true`, formOf(['camera.close', bytes]));
  expect(json.version).toBe(1);
});

test('a changed dump of a prop that a joint holds is refused', async () => {
  const path = await store();
  const { bytes } = await server.get(`${path}/file?format=dump&object=cup`);
  // The translation of the first key follows the count, the frame and the interpolation.
  bytes.writeFloatLE(500, 16);
  const refused = await server.call('PUT', `${await store()}?merge=true`, formOf(['actor.cup', bytes]));
  expectProblem(refused, 409, 'merge-conflict', 'its attachment baked in');
});
