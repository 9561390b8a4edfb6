import { expect, test } from 'vitest';
import { compile } from '../../../core/compile/compile.js';
import { actionOf } from '../../../core/document/cut.js';
import { DEFAULT_LIMITS } from '../../../core/document/limits.js';
import { parseDocument } from '../../../core/document/parse.js';
import { Player } from '../../../core/evaluate/player.js';
import { decode } from '../../../core/format/decode.js';
import { encode } from '../../../core/format/encode.js';
import { writeFormat } from '../../../core/format/table.js';
import { Drop } from '../../../core/import/drop/drop.js';
import { importFiles } from '../../../core/import/import-files.js';
import { exportRecordsOf } from '../../../core/import/lineage/export-records.js';
import { readNamedDump } from '../../../core/import/named-dump.js';
import { staticSceneOf } from '../../../core/picture/scripter.js';
import { edited, LENGTHEN, SWAP, threeShots } from '../../support/shot-scenes.js';

function walk(frameCount, distance) {
  const translation = [
    { frame: 0, value: [0, 0, 0] },
    { frame: frameCount - 1, value: [distance, 0, 0] },
  ];
  const tracks = [{ kind: 'keys', object: 'hero', sections: [{ channels: { translation } }] }];
  return encode({ fps: 30, frameCount, objects: [{ id: 'hero', kind: 'box' }], tracks }, 'dump', { object: 'hero' })
    .bytes;
}

const merge = async (base, bytes, part = 'actor.hero') => (await importFiles([{ part, bytes }], {}, { base })).document;
const exportHero = (document) => encode(document, 'dump', { object: 'hero' }).bytes;
const keysIn = (bytes) => readNamedDump('hero', bytes, { subject: 'actor' }, undefined, DEFAULT_LIMITS).keys;
const recutWalk = async () => edited(await merge(threeShots({ fps: 30 }), walk(90, 89)), LENGTHEN, SWAP);

async function drop(document, name, bytes) {
  return new Drop([{ name, bytes }], DEFAULT_LIMITS).read({ document, title: 'Intro', frame: 0 });
}

test('dumps go into the action, and the cut stays', async () => {
  const recut = await recutWalk();
  expect(await merge(recut, walk(90, 89))).toEqual(recut);
  const dropped = (await drop(recut, 'hero.bin', walk(120, 5))).document;
  for (const longer of [await merge(recut, walk(120, 5)), dropped]) {
    expect(longer).toMatchObject({ frameCount: 97, cut: { ...recut.cut, actionFrameCount: 120 } });
    expect(keysIn(exportHero(actionOf(longer)))).toEqual(keysIn(walk(120, 5)));
  }
});

test('a dump shows the timeline as cut, and holds before each jump', async () => {
  const keys = keysIn(exportHero(await recutWalk()));
  expect([29, 30, 60, 96].map((frame) => Math.round(keys[frame].translation[0]))).toEqual([29, 60, 30, 66]);
  expect(keys.filter(({ isHold }) => isHold).map(({ frame }) => frame)).toEqual([29, 59]);
});

test('a .chan and a .glb show the timeline as cut, and the .glb does not sweep across a jump', async () => {
  const recut = await recutWalk();
  const rows = `${Buffer.from(encode(recut, 'chan', { object: 'hero' }).bytes)}`.split('\n');
  expect([29, 30, 60].map((frame) => Math.round(Number(rows[frame].split('\t')[1])))).toEqual([29, 60, 30]);
  const player = new Player(compile(await merge(undefined, (await writeFormat(recut, 'glb')).bytes, 'timeline')));
  const xAt = (frame) => {
    player.seek(frame);
    return Math.round(player.objectState('hero').world[12]);
  };
  expect([29.25, 30, 59.25, 60].map(xAt)).toEqual([29, 60, 89, 30]);
});

test('a re-cut changes no drawn path', async () => {
  const traced = edited(await merge(threeShots({ fps: 30 }), walk(90, 89)), {
    type: 'setObject',
    object: 'hero',
    set: { showPath: true },
  });
  const [whole, recut] = [traced, edited(traced, SWAP, { type: 'removeShot', shot: 0 })].map((document) =>
    staticSceneOf(document, compile(document)),
  );
  expect(whole.paths).not.toEqual([]);
  expect(recut).toEqual(whole);
});

test('an export as cut that was recorded is known after the cut has gone', async () => {
  const recut = await recutWalk();
  const exportRecords = exportRecordsOf(recut, { object: 'hero' }, exportHero(recut), DEFAULT_LIMITS);
  const inGame = structuredClone(decode(exportHero(recut), { subject: 'actor' }).document);
  for (const key of inGame.tracks.find(({ object }) => object === 'subject').sections[0].channels.translation)
    key.value[0] += 0.5;
  const files = [{ part: 'actor.hero', bytes: encode(parseDocument(inGame), 'dump').bytes }];
  const context = { base: parseDocument(actionOf(recut)), exportRecords };
  await expect(importFiles(files, {}, context)).rejects.toThrow('cut a second time');
  expect((await importFiles(files, {}, { ...context, force: ['hero'] })).document.frameCount).toBe(97);
});

test('a muted track is not exported', async () => {
  const whole = await merge(threeShots({ fps: 30 }), walk(90, 89));
  const muted = edited(whole, { type: 'setTrack', track: 'hero', set: { muted: true } });
  expect(keysIn(exportHero(muted)).filter(({ translation }) => translation[0] !== 0)).toEqual([]);
});

test('an export as cut is never cut twice', async () => {
  const recut = await recutWalk();
  expect(await merge(recut, exportHero(recut))).toEqual(recut);
  const inGame = structuredClone(decode(exportHero(recut), { subject: 'actor' }).document);
  inGame.tracks.find(({ object }) => object === 'subject').sections[0].channels.translation[5].value[1] = 2;
  const changed = encode(parseDocument(inGame), 'dump').bytes;
  await expect(merge(recut, changed)).rejects.toThrow('cut a second time');
  expect((await drop(recut, 'hero.bin', changed)).plans[0].error.message).toContain('cut a second time');
});

test("subtitles in the timeline's frames land on the action's", async () => {
  const recut = edited(threeShots({ fps: 30 }), SWAP);
  const srt = Buffer.from('1\n00:00:01,500 --> 00:00:02,500\nAcross a cut\n');
  const subtitled = await merge(recut, srt, 'timeline');
  expect(subtitled.tracks.at(-1).sections.map(({ start, end }) => [start, end])).toEqual([
    [30, 45],
    [75, 90],
  ]);
  expect(await merge(subtitled, srt, 'timeline')).toEqual(subtitled);
  expect(await merge(subtitled, encode(subtitled, 'srt').bytes, 'timeline')).toEqual(subtitled);
});

test('a dump of a camera that a take has replaced says that it is not shown', async () => {
  const dumpAt = (x) => {
    const tracks = [
      { kind: 'keys', object: 'other', sections: [{ channels: { translation: [{ frame: 0, value: [x, 0, 0] }] } }] },
    ];
    const document = { fps: 30, frameCount: 90, objects: [{ id: 'other', kind: 'camera' }], tracks };
    return [{ part: 'camera.other', bytes: encode(document, 'dump', { object: 'other' }).bytes }];
  };
  const send = (base, x) => importFiles(dumpAt(x), {}, { base, force: ['other'] });
  const taken = edited((await send(threeShots({ fps: 30 }), 1)).document, { type: 'addTake', shot: 'sh020' });
  const switched = edited(taken, { type: 'switchTake', shot: 'sh020', take: 1 });
  const warningsOf = async (base) => (await send(base, 2)).warnings.filter(({ code }) => code === 'other-take');
  expect(await warningsOf(taken)).toMatchObject([{ message: expect.stringContaining('do not show in sh020') }]);
  expect(await warningsOf(switched)).toEqual([]);
});
