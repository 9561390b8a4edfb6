import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diff } from '../../../core/analyze/diff.js';
import { clipsOf } from '../../../core/editorial/clips.js';
import { conform } from '../../../core/editorial/conform.js';
import { writeCut } from '../../../core/editorial/formats.js';
import { noteMarkers } from '../../../core/editorial/outgoing-cut.js';
import { decode } from '../../../core/format/decode.js';
import { frameRate } from '../../../core/math/frame-rate.js';
import { timecode } from '../../../core/math/timecode.js';
import { repositoryPath } from '../../support/fixtures.js';
import { edited, SWAP, threeShots, windowsOf } from '../../support/shot-scenes.js';

const example = (name) => decode(readFileSync(repositoryPath(`examples/${name}.timeline`))).document;
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const time = (frame) => timecode(86_400 + frame, frameRate(24));
const three = threeShots({ fps: 24 });

/** Each clip is its reel, its frames of the action, and any comments. */
function edl(...clips) {
  let end = 0;
  const lines = clips.flatMap(([reel, first, out, ...comments], index) => {
    const start = end;
    end += out - first;
    return [`00${index + 1} ${reel} V C ${[first, out, start, end].map(time).join(' ')}`, ...comments];
  });
  return Buffer.from(lines.join('\n'));
}

describe.each(['edl', 'otio'])('an %s from before time was inserted', (format) => {
  const before = example('hand-over');
  const insert = (count) => ({ type: 'insertTime', frame: 150, count });

  test.each([24, -6])('keeps its pictures after %s frames', (count) => {
    const now = edited(before, insert(count));
    const options = { earlier: [before] };
    const untouched = conform(now, writeCut(before, format), options);
    expect([untouched.command, codesOf(untouched)]).toEqual([undefined, ['earlier-version']]);

    const recut = [{ type: 'trimShot', shot: windowsOf(before).length - 1, start: 5 }, SWAP];
    const wanted = windowsOf(edited(now, ...recut));
    for (const given of [options, { exportedFrom: before }]) {
      const { command } = conform(now, writeCut(edited(before, ...recut), format), given);
      expect(windowsOf(edited(now, command))).toEqual(wanted);
    }
    const fresh = conform(now, writeCut(edited(now, ...recut), format), options);
    expect([windowsOf(edited(now, fresh.command)), fresh.warnings]).toEqual([wanted, []]);
  });

  test('is refused if the earlier version is not at hand', () => {
    expect(() => conform(edited(before, insert(24)), writeCut(before, format))).toThrow('before time was inserted');
  });
});

test('a cut that fits two versions equally says so', () => {
  const now = edited(three, { type: 'insertTime', frame: 10, count: 4 });
  expect(codesOf(conform(now, edl(['sh030', 70, 80]), { earlier: [three] }))).toContain('unsure-version');
});

test("a clip's media wins over its name", () => {
  const otio = JSON.parse(`${Buffer.from(writeCut(three, 'otio'))}`);
  otio.tracks.children[0].children[2].name = 'sh020';
  const first = [
    ['sh010', 0, 30],
    ['sh020', 30, 60],
  ];
  for (const file of [
    Buffer.from(JSON.stringify(otio)),
    edl(...first, ['AX', 60, 90, '* FROM CLIP NAME: sh020', '* SOURCE FILE: sh030.mp4']),
    edl(...first, ['sh030', 60, 90, '* FROM CLIP NAME: sh020']),
  ]) {
    const conformed = conform(three, file);
    expect([conformed.command, codesOf(conformed)]).toEqual([undefined, ['misnamed-clip']]);
  }
});

test('razored pieces have one name everywhere, and the diff tells what is cut from between them', () => {
  const gate = example('gate-reveal');
  const file = edl(['sh010', 0, 72], ['sh020', 72, 90], ['sh020', 100, 138], ['sh030', 126, 198], ['sh040', 198, 264]);
  const { command, shots } = conform(gate, file);
  const recut = edited(gate, command);
  expect([shots[2].name, clipsOf(recut)[2].clip]).toEqual(['sh020b', 'sh020b']);
  expect(diff(gate, recut).changes.map(({ message }) => message)).toEqual([
    'sh020 is split into sh020 and sh020b',
    'sh020 is 2 frames longer over its 2 pieces, with 10 frames cut from its middle',
  ]);
  expect(conform(recut, file).command).toBeUndefined();
});

test.each([
  [2000, 2050],
  [30, 1061],
  [-971, 60],
])('frames %s to %s are in no movie of a shot', (first, out) => {
  expect(() => conform(three, edl(['sh020', first, out]))).toThrow('no movie of its shot holds');
  expect(conform(three, edl(['sh020', -970, 1060])).shots).toHaveLength(1);
});

describe('markers', () => {
  const marked = threeShots({ fps: 24, markers: [{ frame: 35, name: 'Hit\nhard' }, { frame: 70 }] });
  const note = { replyTo: null, currentFrame: 5, currentEndFrame: null, author: 'Director', text: 'Slower' };
  const textOf = (document, format) => `${Buffer.from(writeCut(document, format, { markers: noteMarkers([note]) }))}`;

  test.each(['edl', 'otio'])('that went out in an %s are not added again', (format) => {
    expect(conform(marked, Buffer.from(textOf(marked, format)))).toMatchObject({ command: undefined, warnings: [] });
    const swapped = edited(marked, SWAP);
    expect(edited(marked, conform(marked, Buffer.from(textOf(swapped, format))).command)).toEqual(swapped);
  });

  test('that were added to an EDL come back once', () => {
    const file = Buffer.from(`${textOf(marked, 'edl')}* LOC: ${time(40)} RED  Music in\n* LOC: ${time(500)} RED Late`);
    const conformed = conform(marked, file);
    const after = edited(marked, conformed.command);
    expect(after.markers).toEqual(marked.markers.toSpliced(1, 0, { frame: 40, name: 'Music in' }));
    expect([codesOf(conformed), conform(after, file).command]).toEqual([['dropped-marker'], undefined]);
  });

  test('come back from the clips and the stack of an OTIO file', () => {
    const otio = JSON.parse(`${Buffer.from(writeCut(edited(three, SWAP), 'otio'))}`);
    const marker = (name, value) => ({
      name,
      marked_range: { start_time: { rate: 24, value }, duration: { rate: 24, value: 0 } },
    });
    otio.tracks.markers.push(marker('Whole', 80));
    otio.tracks.children[0].children[1].markers.push(marker('Clip', 86_465));
    expect(edited(three, conform(three, Buffer.from(JSON.stringify(otio))).command).markers).toEqual([
      { frame: 35, name: 'Clip' },
      { frame: 80, name: 'Whole' },
    ]);
  });
});
