import { describe, expect, test } from 'vitest';
import { diff } from '../../core/analyze/diff.js';
import { lint } from '../../core/analyze/lint.js';
import { DEFAULT_LIMITS } from '../../core/document/limits.js';
import { mergeDocuments } from '../../core/edit/merge/merge-documents.js';
import { importFiles } from '../../core/gltf.js';
import { Drop } from '../../core/import/drop/drop.js';
import { compile, decode, encode, evaluate } from '../../core/index.js';
import { burnInOf } from '../../core/picture/burn-in-text.js';
import { documentWith, keys, keysTrack } from '../support/documents.js';
import { fixture } from '../support/fixtures.js';

const CHAN = fixture('awkward/starts-at-1001.chan');
const GLTF = fixture('awkward/starts-at-1001.gltf');
const chanOf = (first, last) => Buffer.from(`${first} 0 1 0 0 0 0\n${last} 1 1 0 0 0 0\n`);
const slide = (id, first, last, x = 1) => keysTrack(id, { translation: keys([first, [0, 0, 0]], [last, [x, 0, 0]]) });
const sceneOf = (fields, id = 'subject') =>
  documentWith({ fps: 24, frameCount: 48, objects: [{ id, kind: 'camera' }], tracks: [slide(id, 0, 47)], ...fields });
const framesOf = ({ tracks }, id) =>
  tracks.findLast(({ object }) => object === id).sections[0].channels.translation.map(({ frame }) => frame);
const messagesOf = (list) => list.map(({ message }) => message).join('\n');

describe('a .chan', () => {
  test('keeps the numbers of its rows, and writes them back', () => {
    const { document } = decode(CHAN);
    expect([document.startFrame, document.frameCount]).toEqual([1001, 48]);
    const rows = Buffer.from(encode(document, 'chan').bytes).toString().trim().split('\n');
    expect([rows[0], rows[47]].map((row) => row.split('\t')[0])).toEqual(['1001', '1048']);
  });

  test('can start after a pre-roll', () => {
    const { document } = decode(chanOf(993, 1010), { startFrame: 1001 });
    expect([document.startFrame, document.frameCount, framesOf(document, 'subject')]).toEqual([1001, 10, [-8, 9]]);
    expect(() => decode(chanOf(1, 10), { startFrame: 1001 })).toThrow('ends on frame 10');
  });

  test.each([0, 0.5, 20_000_000])('that starts on %d has no start frame', (first) => {
    expect(decode(chanOf(first, first + 9)).document.startFrame).toBeUndefined();
  });

  test.each([
    ['awkward/blender-orbit.chan', {}, 'XYZ'],
    ['awkward/blender-orbit.chan', { rotationOrder: 'XYZ' }, undefined],
    ['awkward/blender-orbit.chan', { subject: 'actor' }, undefined],
    ['awkward/starts-at-1001.chan', {}, undefined],
  ])('%s with %j is advised the order %s', (path, options, order) => {
    const warning = decode(fixture(path), options).warnings.find(({ code }) => code === 'rotation-order');
    expect(warning?.message.match(/more upright with rotationOrder=(\w+)/)[1]).toBe(order);
  });

  test.each([
    ['tilted', '0 0 1 0 -20 0 0\n1 0 1 0 -20 60 0\n', { rotationOrder: 'ZYX' }, 'XYZ'],
    ['turned over on every row', '0 0 1 0 160 60 180\n1 0 1 0 160 50 180\n', {}, 'XYZ'],
    ['panned past a right angle', '0 0 1 0 -20 0 0\n1 0 1 0 -20 170 0\n', { rotationOrder: 'XYZ' }, undefined],
  ])('of a camera that is %s', (_, text, options, order) => {
    const warning = decode(text, options).warnings.find(({ code }) => code === 'rotation-order');
    expect(warning?.message.match(/rotationOrder=(\w+)/)[1]).toBe(order);
  });

  test('of a camera that is rolled on purpose gets no advice', () => {
    const { warnings } = decode('0 0 1 0 -10 0 20\n1 0 1 0 -10 5 20\n');
    expect(warnings.map(({ code }) => code)).toEqual(['assumed-options']);
  });
});

const merged = (base, name, bytes) => importFiles([{ part: 'timeline', name, bytes }], {}, { base });
const dropped = async (base, name, bytes) => {
  const drop = new Drop([{ name, bytes }], DEFAULT_LIMITS);
  const { document, plans } = await drop.read({ document: base, title: 'Intro', frame: 0 });
  return { document, warnings: plans[0].warnings };
};

describe.each([
  ['merged', merged],
  ['dropped', dropped],
])('a file that is %s', (_, bringIn) => {
  test.each([
    ['on the same numbers', { startFrame: 1001 }, [1010, 1020], [9, 19], 48, false],
    ['with a pre-roll before frame 0', { startFrame: 1001 }, [993, 1060], [-8, 59], 60, false],
    ['at the start, if the numbers are far apart', { startFrame: 1001 }, [1, 11], [0, 10], 48, true],
    ['at the start, if it counts from 0', { startFrame: 1001 }, [0, 2000], [0, 2000], 2001, true],
    ['at the start of a timeline that is keyed from 0', { frameCount: 2000 }, [1001, 1011], [0, 10], 2000, true],
  ])('lands %s', async (_name, fields, [first, last], frames, frameCount, warns) => {
    const base = sceneOf(fields);
    const { document, warnings } = await bringIn(base, 'subject.chan', chanOf(first, last));
    expect([framesOf(document, 'subject'), document.frameCount]).toEqual([frames, frameCount]);
    expect(document.startFrame).toBe(base.startFrame);
    expect(warnings.some(({ code }) => code === 'shifted-frames')).toBe(warns);
  });

  test('lines up a glTF by the times of its keys', async () => {
    const { document, warnings } = await bringIn(sceneOf({ startFrame: 993 }, 'Camera'), 'shot.gltf', GLTF);
    expect([framesOf(document, 'Camera')[0], document.frameCount]).toEqual([8, 56]);
    expect(warnings.map(({ code }) => code)).not.toContain('late-start');
  });
});

test('a merged .chan keeps its numbers in a timeline that counts from 0, by the option that a warning names', async () => {
  const files = [{ part: 'timeline', bytes: chanOf(1001, 1011) }];
  const context = { base: sceneOf({}) };
  expect(messagesOf((await importFiles(files, {}, context)).warnings)).toContain('numbers, set startFrame=0.');
  const { document } = await importFiles(files, { startFrame: 0 }, context);
  expect(framesOf(document, 'subject')).toEqual([1001, 1011]);
});

test('the keys of a merged document with no start frame count from 0', async () => {
  const upload = encode(sceneOf({ tracks: [slide('subject', 10, 20)] }), 'json').bytes;
  const { document } = await merged(sceneOf({ startFrame: 1 }), 'edit.json', upload);
  expect(framesOf(document, 'subject')).toEqual([10, 20]);
});

test('a dump is the same whatever the start frame', () => {
  expect(encode(sceneOf({ startFrame: 1001 }), 'dump').bytes).toEqual(encode(sceneOf({}), 'dump').bytes);
});

test.each([
  [undefined, '0002', '00:00:00:02'],
  [1001, '1003', '00:00:41:19'],
  [-7, '-0005', '-00:00:00:05'],
])('the burn-in of frame 2 with the start frame %s', (startFrame, frame, timecode) => {
  const document = sceneOf({ startFrame });
  expect(burnInOf(document, evaluate(compile(document), 2), undefined, 35)).toMatchObject({ frame, timecode });
});

describe('sentences use the numbers that people see, and fields count from 0', () => {
  test('in lint', () => {
    const cuts = [
      { camera: 'subject', end: 10 },
      { camera: 'subject', start: 20 },
    ];
    const whole = slide('subject', 0, 30);
    const trimmed = { ...whole, sections: [{ ...whole.sections[0], end: 20 }] };
    const findings = lint(
      sceneOf({
        startFrame: 1001,
        tracks: [
          slide('subject', 0, 60),
          { kind: 'cameraCut', sections: cuts },
          { kind: 'subsequence', sections: [{ sequence: 'shot' }] },
        ],
        sequences: { shot: { frameCount: 48, tracks: [trimmed] } },
      }),
    );
    expect(findings.find(({ rule }) => rule === 'camera-gap')).toMatchObject({
      frame: 10,
      message: expect.stringContaining('frames 1011 to 1020'),
    });
    expect(messagesOf(findings)).toContain('key on frame 1061 is never');
    expect(messagesOf(findings)).toContain('key on frame 30 of "shot"');
  });

  test('in the refusal of a cycle', () => {
    const objects = [
      { id: 'hand', kind: 'box' },
      { id: 'cup', kind: 'box', parent: 'hand' },
    ];
    const tracks = [{ kind: 'attach', object: 'hand', sections: [{ parent: 'cup', start: 5 }] }];
    const text = JSON.stringify({ fps: 24, frameCount: 48, startFrame: 1001, objects, tracks });
    expect(() => decode(Buffer.from(text))).toThrow('its own ancestor on frame 1006');
  });

  test('in a diff', () => {
    const { changes } = diff(
      sceneOf({ startFrame: 1 }),
      sceneOf({ startFrame: 1001, tracks: [slide('subject', 0, 47, 2)] }),
    );
    expect(changes.at(-1)).toMatchObject({ start: 1, end: 48, message: expect.stringMatching(/frames 1002 to 1048$/) });
  });

  test('in a clash', () => {
    const endingOn = (last) => sceneOf({ startFrame: 1001, tracks: [slide('subject', 0, last)] });
    const { clashes } = mergeDocuments(endingOn(30), endingOn(20), endingOn(40));
    expect(clashes).toMatchObject([
      { subject: expect.stringContaining('key on frame 1031'), mine: '1021', theirs: '1041' },
    ]);
  });
});
