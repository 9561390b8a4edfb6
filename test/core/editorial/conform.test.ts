import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { clipsOf } from '../../../core/editorial/clips.js';
import { conform, readCut } from '../../../core/editorial/conform.js';
import { writeCut } from '../../../core/editorial/formats.js';
import { frameRate } from '../../../core/math/frame-rate.js';
import { repositoryPath } from '../../support/fixtures.js';
import { edited, LENGTHEN, SWAP, threeShots, windowsOf } from '../../support/shot-scenes.js';

const NAMES = [
  ['sh010', 'sh020', 'sh030'],
  [null, null, null],
  ['a', 'A', 'a'],
  ['Porte d’entrée / 50%', '城\n002  BL V C', 'BL'],
  ['../..', 'x.mov', '_'],
];
const RECUT = [{ type: 'trimShot', shot: 0, start: -9, end: -4 }, LENGTHEN, SWAP];

describe.each(['otio', 'edl'])('%s', (format) => {
  test.each([24, 25, 23.976, 29.97])('goes out and comes back to the frame at %s', (fps) => {
    for (const names of NAMES) {
      for (const startFrame of [0, 1790, -200_000]) {
        const whole = threeShots({ fps, startFrame }, names);
        const recut = edited(whole, ...RECUT);
        const split = edited(recut, { type: 'splitShot', frame: 10 }, { type: 'removeShot', shot: 2 });
        for (const document of [whole, recut, split]) {
          expect(conform(document, writeCut(document, format))).toMatchObject({ command: undefined, warnings: [] });
        }
        expect(edited(whole, conform(whole, writeCut(recut, format)).command)).toEqual(recut);
        expect(edited(split, conform(split, writeCut(whole, format)).command)).toEqual(whole);
      }
    }
  });

  test('is refused at another rate', () => {
    const file = writeCut(threeShots({ fps: 23.976 }), format);
    expect(() => conform(threeShots({ fps: 24 }), file)).toThrow('is at 23.976 frames a second');
  });
});

test('clips have safe names that differ in any case', () => {
  const names = NAMES.slice(2).map((each) => clipsOf(threeShots({}, each)).map(({ clip }) => clip));
  expect(names).toEqual([
    ['a', 'A_2', 'a_3'],
    ['Porte_d_entrée_50', '城_002_BL_V_C', 'BL'],
    ['shot', 'x_mov', 'shot_2'],
  ]);
});

describe('an EDL from an editing program', () => {
  const EDL = `TITLE: Edited
FCM: NON-DROP FRAME

001  SH030    V     C        01:00:02:12 01:00:03:00 01:00:00:00 01:00:00:12
002  AX       AA/V  C        01:00:01:06 01:00:01:16 01:00:00:12 01:00:00:22
* FROM CLIP NAME: Gate_SH020_v2.MOV
003  AX       V     C        00:00:00:00 00:00:00:02 01:00:00:22 01:00:01:00
* FROM CLIP NAME: Title card
004  AX       V     C        01:00:01:16 01:00:01:16 01:00:01:04 01:00:01:04
004  AX       V     D    004 01:00:02:00 01:00:02:20 01:00:01:04 01:00:01:14
M2   AX       048.0          01:00:02:00
* FROM CLIP NAME: sh010.mp4
* TO CLIP NAME: sh020.mp4 copy
005  MUSIC    A     C        00:00:00:00 00:00:01:00 01:00:00:00 01:00:01:00
`;
  const document = threeShots({ fps: 24 });
  const read = (text, encoding = 'utf8') => conform(document, Buffer.from(text, encoding));

  test('re-cuts, and names what it cannot keep', () => {
    const { command, unmatched, warnings } = read(EDL);
    const recut = edited(document, command);
    expect(windowsOf(recut)).toEqual([
      ['sh030', 60, 72],
      ['sh020', 30, 40],
      ['sh020b', 48, 58],
    ]);
    expect(unmatched).toEqual(['Title card']);
    expect(warnings.map(({ code }) => code).join(' ')).toBe(
      'unmatched-clip removed-shots dropped-transition dropped-gap dropped-speed dropped-track',
    );
    expect(conform(recut, Buffer.from(EDL)).command).toBeUndefined();
  });

  test('may name a shot by a reel that was cut short', () => {
    const named = threeShots({ fps: 24 }, ['opening_wide', 'knight_close', 'knight_crane']);
    const lines = ['OPENING_', 'KNIGHT_C'].map(
      (reel, index) => `00${index + 1} ${reel} V C 01:00:00:00 01:00:01:00 00:00:0${index}:00 00:00:0${index + 1}:00`,
    );
    expect(conform(named, Buffer.from(lines.join('\n')))).toMatchObject({
      shots: [{ name: 'opening_wide', in: 0, out: 24 }],
      unmatched: ['KNIGHT_C'],
    });
  });

  test('reads the same however it was saved', () => {
    const texts = [
      EDL.replaceAll('\n', '\r\n'),
      EDL.replaceAll('\n', '\r'),
      EDL.replace(/ +/g, '\t'),
      EDL.replaceAll('\n', '  \n\n* 12 is a comment\n  '),
      EDL.replaceAll('* FROM', '*FROM').replace(/^00/gm, '00000'),
      `\ufeff${EDL.trim()}`,
    ];
    for (const text of texts) expect(read(text)).toEqual(read(EDL));
    expect(read(`\ufeff${EDL}`, 'utf16le')).toEqual(read(EDL));
  });

  test.each([
    ['001  sh010 V C 00:00:00:00 00:00:01:00 00:00:00:00 00:00:01:00', 'its shot starts at 01:00:00:00'],
    ['001  sh010 V C 01:00:00:20 01:00:01:05 00:00:00:00 00:00:00:10', 'only at 25 frames a second'],
    ['001  sh010 V C 01:00:00;00 01:00:01;00 00:00:00;00 00:00:01;00', 'drop-frame'],
    ['001  other V C 01:00:00:00 01:00:01:00 00:00:00:00 00:00:01:00', 'the clips are "other"'],
    ['TITLE: x\n001  sh010 V C 01:00:00:00 01:00:0', 'line 2: expected'],
    ['{"fps": 24}', 'expected an OTIO timeline'],
    ['{"OTIO_SCHEMA": "Timeline.1", "tracks": {"children": [7]}}', 'tracks.children[0]: expected an object'],
    ['hello', 'no events'],
  ])('is refused with its cause: %s', (text, cause) => expect(() => read(text)).toThrow(cause));
});

const SAMPLES = repositoryPath('../shared/samples/editorial');

describe.skipIf(!existsSync(SAMPLES))('public samples (skipped unless ../shared/samples/editorial is there)', () => {
  const read = (name, fps) => readCut(readFileSync(`${SAMPLES}/${name}`), frameRate(fps));
  /** The rate, the number of clips in each track, the last clip of the last track, and the kinds of warnings. */
  const EXPECTED = {
    '25fps.edl': [25, [4], ['sq001_s004', 90_000, 49], []],
    'avid_example.edl': [24, [2], ['take_2', 86_557, 50], []],
    'dissolve_test.edl': [24, [3], ['clip_B', 86_610, 1], ['transition']],
    'gap_test.edl': [24, [3], ['shot3', 864_000, 24], ['gap']],
    'premiere_example.edl': [24, [2], ['ZZ100_502A.take_2.0101.exr', 86_557, 50], []],
    'screening_example.edl': [24, [9], ['ZZ100_510B (LAY1)', 86_501, 257], []],
    'speed_effects_small.edl': [24, [5], ['Z686_5A (LAY2) (47.56 FPS)', 86_544, 36], ['gap', 'speed']],
    'multiple_track.otio': [24, [3, 1, 1], ['Clip-005', 100, 9], ['gap']],
    'premiere_example.otio': [30, [1, 3, 1, 2], ['sc01_sh010_anim.mov', 18, 82], ['gap', 'transition', 'nest']],
    'screening_example.otio': [24, [9], ['ZZ100_510B (LAY1)', 86_501, 257], []],
    'simple_cut.otio': [24, [4], ['Clip-004', 100, 6], []],
    'transition.otio': [24, [4], ['Clip-004', 100, 6], ['transition']],
  };

  test('are all listed', () => expect(readdirSync(SAMPLES).sort()).toEqual(Object.keys(EXPECTED).sort()));

  test.each(Object.entries(EXPECTED))('%s', (name, [fps, counts, last, kinds]) => {
    const { tracks } = read(name, fps);
    const { names, sourceStart, length } = tracks.at(-1).clips.at(-1);
    const codes = new Set(tracks.flatMap(({ warnings }) => warnings.map(({ code }) => code)));
    expect(tracks.map(({ clips }) => clips.length)).toEqual(counts);
    expect([names[0], sourceStart, length]).toEqual(last);
    expect([...codes]).toEqual(kinds.map((kind) => `dropped-${kind}`));
  });

  test('one at 25 is refused at 24', () => expect(() => read('25fps.edl', 24)).toThrow('has frame 24 of a second'));
});
