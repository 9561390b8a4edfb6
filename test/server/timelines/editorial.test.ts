import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeCut } from '../../../core/editorial/formats.js';
import { decode } from '../../../core/format/decode.js';
import { repositoryPath } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { square } from '../../support/models.js';
import { numbersIn, upTo } from '../../support/scenes.js';
import { expectProblem, sharedServer } from '../../support/service.js';
import { edited, LENGTHEN, SWAP, threeShots } from '../../support/shot-scenes.js';
import { FFMPEG } from '../../support/video.js';

const server = sharedServer({ PLAYBLAST_TOKEN: 'the-server-token' });
const store = (fields = {}) => server.store(Buffer.from(JSON.stringify(threeShots(fields))));
const edit = (timeline, commands, headers = {}) => server.call('POST', `${timeline}/edits`, { commands }, headers);

describe('edits', () => {
  test('save one version, once for each key, and none if nothing changes', async () => {
    const timeline = await store();
    const key = { 'Idempotency-Key': 'trim' };
    const answers = await Promise.all([edit(timeline, [LENGTHEN], key), edit(timeline, [LENGTHEN], key)]);
    answers.push(await edit(timeline, [LENGTHEN], key));
    for (const { json } of answers) expect(json).toMatchObject({ version: 2, frameCount: 97, changed: true });
    expectProblem(await edit(timeline, [SWAP], key), 422, 'idempotency-mismatch');
    expect((await edit(timeline, [SWAP, SWAP])).json).toMatchObject({ version: 2, changed: false });
    expectProblem(await edit(timeline, [SWAP], { 'If-Match': '"stale"' }), 412, 'precondition-failed');
  });

  test('name the command that failed, and save nothing', async () => {
    const timeline = await store();
    const commands = [
      null,
      7,
      {},
      { type: 'constructor' },
      { type: 'trimShot', shot: 'sh021', end: 1 },
      { type: 'trimShot', shot: 'sh020', ned: 1 },
      { type: 'batch' },
      { type: 'insertObject' },
      { type: 'insertTrack', value: 3 },
      { type: 'editKeys', track: 0 },
      { type: 'setDocument', set: { fps: 'fast' } },
      { type: 'setDocument', unset: 5 },
      { type: 'removeObject', object: 'other' },
    ];
    for (const command of commands) {
      const { status, json } = await edit(timeline, [LENGTHEN, command, SWAP]);
      expect([command, status, json.path]).toEqual([command, 422, expect.stringMatching(/^commands\[1\]/)]);
    }
    expect((await server.get(timeline)).json.version).toBe(1);
  });

  test("through a link cannot name another's asset", async () => {
    const timeline = await store();
    const asset = (await server.call('POST', '/v1/assets', square())).json.id;
    const body = { commands: [{ type: 'insertObject', value: { id: 'prop', kind: 'model', asset } }] };
    const link = server.as((await server.link(timeline, { role: 'edit' })).token);
    expectProblem(await link.call('POST', `${timeline}/edits`, body), 422, 'missing-file');
    expect((await server.call('POST', `${timeline}/edits`, body)).json.assets).toEqual([asset]);
  });
});

test.each(['otio', 'edl'])('%s has the notes for those who may read them, and conforms', async (format) => {
  const timeline = await store({ markers: [{ frame: 3, name: 'Bell' }] });
  const path = `${timeline}/file?format=${format}&version=1`;
  const etag = (await server.get(path)).headers.get('etag');
  await server.call('POST', `${timeline}/comments`, { frame: 40, text: 'Lower\n002 it', author: 'Director' });
  const { bytes } = await server.get(path, { 'If-None-Match': etag });
  expect(`${bytes}`).toMatch(/Bell.*Director: Lower/s);
  const viewer = server.as((await server.link(timeline, { role: 'view' })).token);
  expect(`${(await viewer.get(path)).bytes}`).not.toContain('Director');

  const conform = async (file, query = '') => (await server.call('POST', `${timeline}/conform${query}`, file)).json;
  const recut = writeCut(edited(threeShots(), LENGTHEN, SWAP), format);
  expect(await conform(bytes)).toMatchObject({ version: 1, changed: false, warnings: [] });
  expect(await conform(recut, '?dryRun=true')).toMatchObject({ version: 1, changed: true });
  expect(await conform(recut)).toMatchObject({ version: 2, frameCount: 97 });
});

test('the server knows a dump that went out as cut, even after another re-cut', async () => {
  const timeline = await store({ fps: 30 });
  const [object] = threeShots().objects.filter(({ kind }) => kind === 'camera');
  const merge = (bytes) => {
    const form = new FormData();
    form.append(`camera.${object.id}`, new Blob([bytes]));
    return server.call('PUT', `${timeline}?merge=true`, form);
  };
  await edit(timeline, [LENGTHEN]);
  const path = `${timeline}/file?format=dump&object=${object.id}`;
  const [asCut, uncut] = [await server.get(path), await server.get(`${path}&uncut=true`)];
  expect([asCut, uncut].map(({ bytes }) => decode(bytes).document.frameCount)).toEqual([97, 90]);
  await edit(timeline, [SWAP]);
  for (const { bytes } of [asCut, uncut]) expect((await merge(bytes)).json.version).toBe(3);
});

test('a re-cut draws only its new frames', async () => {
  const timeline = await store({ fps: 24 });
  await server.render(timeline);
  await edit(timeline, [LENGTHEN]);
  expect((await server.render(timeline)).framesDrawn).toBe(7);
  await edit(timeline, [SWAP]);
  const swapped = await server.render(timeline);
  expect(swapped.framesDrawn).toBe(0);
  expect(numbersIn(swapped.video)).toEqual([...upTo(30), ...upTo(90, 60), ...upTo(67, 30)]);
});

test.each([
  [24, 0, '01:00:01:02'],
  [23.976, 0, '01:00:01:02'],
  [29.97, 1774, '01:01:00;02'],
])("a shot's movie at %s has its handles, and the timecode of its clip", async (fps, startFrame, start) => {
  const timeline = await store({ fps, startFrame });
  await edit(timeline, [SWAP]);
  const { video } = await server.render(timeline, { shot: 'sh020', handles: 4 });
  const file = join(newFolder(), 'sh020.mp4');
  writeFileSync(file, video);
  expect(numbersIn(video)).toEqual(upTo(64, 26));
  expect(`${spawnSync(FFMPEG, ['-i', file]).stderr}`).toMatch(new RegExp(`tmcd.*timecode +: ${start}`, 's'));
  expect((await server.get(`${timeline}/frames/37.png?shot=sh020&handles=4&width=64`)).status).toBe(200);
  expect((await server.get(`${timeline}/frames/38.png?shot=sh020&handles=4&width=64`)).status).toBeGreaterThan(399);
  expectProblem(await server.call('POST', `${timeline}/renders`, { shot: 'sh02' }), 400, 'invalid-parameter', 'sh020');
});

function commandLine() {
  const cwd = newFolder();
  const run = (...words) =>
    execFileSync(process.execPath, [repositoryPath('dist/server/cli/main.js'), ...words], { cwd, stdio: 'pipe' });
  return { cwd, run };
}

test('the command line writes a cut, and conforms to one', () => {
  const { cwd, run } = commandLine();
  const recut = edited(threeShots(), LENGTHEN, SWAP);
  writeFileSync(join(cwd, 'whole.json'), JSON.stringify(threeShots()));
  writeFileSync(join(cwd, 'recut.json'), JSON.stringify(recut));
  run('convert', 'recut.json', 'cut.edl');
  expect(`${run('conform', 'whole.json', 'cut.edl', '-o', 'out.json')}`).toBe(
    'sh010\t0\t30\nsh030\t60\t90\nsh020\t30\t67\n',
  );
  expect(JSON.parse(readFileSync(join(cwd, 'out.json'), 'utf8')).cut).toEqual(recut.cut);
});

test('the command line conforms to a cut from before time was inserted, given the timeline that it came from', () => {
  const { cwd, run } = commandLine();
  const longer = edited(threeShots(), { type: 'insertTime', frame: 10, count: 6 });
  writeFileSync(join(cwd, 'old.json'), JSON.stringify(threeShots()));
  writeFileSync(join(cwd, 'new.json'), JSON.stringify(longer));
  writeFileSync(join(cwd, 'cut.edl'), writeCut(edited(threeShots(), SWAP), 'edl'));
  const words = ['conform', 'new.json', 'cut.edl', '--dry-run'];
  expect(() => run(...words)).toThrow('--exported-from');
  expect(`${run(...words, '--exported-from', 'old.json')}`).toBe('sh010\t0\t36\nsh030\t66\t96\nsh020\t36\t66\n');
});

test('a cut from before time was inserted follows its pictures, unless it is said to be of the latest version', async () => {
  const timeline = await store();
  const file = Buffer.from(writeCut(threeShots(), 'edl'));
  await edit(timeline, [{ type: 'insertTime', frame: 10, count: 6 }]);
  const send = (query) => server.call('POST', `${timeline}/conform?dryRun=true${query}`, file);
  for (const query of ['', '&exportedFrom=1'])
    expect((await send(query)).json).toMatchObject({ changed: false, warnings: [{ code: 'earlier-version' }] });
  expect((await send('&exportedFrom=2')).json).toMatchObject({ changed: true, warnings: [] });
  expectProblem(await send('&exportedFrom=9'), 404, 'not-found');
});
