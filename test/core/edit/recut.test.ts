import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shotsOf } from '../../../core/analyze/shots.js';
import { cutListOf } from '../../../core/edit/cut-list.js';
import { takesOf } from '../../../core/edit/takes.js';
import {
  applyCommand,
  compile,
  decode,
  encode,
  evaluate,
  eventsBetween,
  Player,
  parseDocument,
  recompile,
} from '../../../core/index.js';
import { gainAt, soundCues } from '../../../core/sound/cues.js';
import { arbitraryCutscene, arbitraryDocument, JOINTS } from '../../support/arbitrary-document.js';
import { documentWith, eventTrack, holdX, keys, keysTrack, playTrack, xAt } from '../../support/documents.js';
import { expectClose, refusal } from '../../support/expect.js';
import { repositoryPath } from '../../support/fixtures.js';

const example = (name) => decode(readFileSync(repositoryPath(`examples/${name}.timeline`))).document;
const gate = example('gate-reveal');
const handOver = example('hand-over');
const edited = (document, ...commands) => applyCommand(document, { type: 'batch', commands }).document;
const shotRows = (document) => shotsOf(compile(document)).map(({ name, start, end }) => `${name} ${start}-${end}`);
const upTo = (count) => Array.from({ length: count }, (_, frame) => frame);

/** What each frame shows, plays and fires. A split renames a shot, so the name is left out. */
function framesOf(document) {
  const template = compile(document, { joints: JOINTS });
  const player = new Player(template);
  const cues = soundCues(document);
  return upTo(document.frameCount).map((frame) => {
    player.seek(frame);
    const { frame: _frame, shot: _shot, ...state } = player.state();
    const sounds = cues
      .filter(({ start, end }) => start <= frame + 1e-9 && frame + 1e-9 < end)
      .map((cue) =>
        [
          cue.asset,
          cue.speed,
          (cue.offset + (frame - cue.start) * cue.speed).toFixed(5),
          gainAt(cue, frame).toFixed(5),
        ].join(),
      );
    const events = eventsBetween(template, frame, frame + 1).map((event) => ({
      ...event,
      frame: (event.frame - frame).toFixed(5),
    }));
    return { state, sounds: sounds.sort(), events };
  });
}

/** Picks a command for a document, and says which old frame each new one shows. A frame that is new has none. */
function chooseRecut(document, [kind, first, second, third]) {
  const shots = shotsOf(compile(document)).map(({ start, end }) => upTo(end - start).map((frame) => start + frame));
  const shot = first % shots.length;
  const frames = shots[shot];
  if (kind === 'move') {
    const before = second % (shots.length + 1);
    const order = [...shots.slice(0, before), frames.slice(), ...shots.slice(before)].filter((list) => list !== frames);
    return [{ type: 'moveShot', shot, ...(before < shots.length && { before }) }, order.flat()];
  }
  if (kind === 'remove' && shots.length > 1) return [{ type: 'removeShot', shot }, shots.toSpliced(shot, 1).flat()];
  if (kind === 'split' && frames.length > 1)
    return [{ type: 'splitShot', frame: frames[1 + (second % (frames.length - 1))] }, shots.flat()];
  const start = (second % 13) - 6;
  const end = Math.max((third % 13) - 6, start - frames.length + 1);
  const trimmed = upTo(frames.length + end - start).map((frame) => frames[frame + start]);
  return [{ type: 'trimShot', shot, start, end }, shots.with(shot, trimmed).flat()];
}

/** Makes each event track a sound too, and lays some cuts under the document's own. */
function withSoundsAndCuts(document) {
  const addSounds = (tracks) => [
    ...tracks,
    ...tracks
      .filter(({ kind }) => kind === 'event')
      .map(({ sections }) => ({
        kind: 'audio',
        sections: sections.map(({ start, end, easeIn }) => ({ asset: 'a.ogg', start, end, easeIn, offset: 2 })),
      })),
  ];
  const cuts = {
    kind: 'cameraCut',
    sections: [0, 5, 10].map((start, i) => ({ name: `sh${i}`, camera: `cam${1 + (i % 2)}`, start, end: start + 5 })),
  };
  const sequences = Object.entries(document.sequences).map(([id, sequence]) => [
    id,
    { ...sequence, tracks: addSounds(sequence.tracks) },
  ]);
  return parseDocument({
    ...document,
    tracks: [cuts, ...addSounds(document.tracks)],
    sequences: Object.fromEntries(sequences),
  });
}

describe('on random documents and re-cuts', () => {
  const documents = fc.oneof(arbitraryDocument, arbitraryCutscene).map(withSoundsAndCuts);
  const dice = fc.tuple(fc.constantFrom('trim', 'trim', 'move', 'remove', 'split'), fc.nat(99), fc.nat(99), fc.nat(99));

  test('each kept frame has the same state, sound and events, and undo restores an equal document', () => {
    const property = fc.property(documents, fc.array(dice, { minLength: 1, maxLength: 4 }), (first, rolls) => {
      let document = first;
      let before = framesOf(document);
      for (const roll of rolls) {
        const [command, sources] = chooseRecut(document, roll);
        const edit = applyCommand(document, command);
        const after = framesOf(edit.document);
        expect(after).toHaveLength(sources.length);
        for (const [frame, source] of sources.entries()) {
          if (source !== undefined)
            expect(JSON.stringify(after[frame]), `frame ${frame}`).toBe(JSON.stringify(before[source]));
        }
        expect(applyCommand(edit.document, edit.inverse).document).toEqual(document);
        [document, before] = [edit.document, after];
      }
    });
    fc.assert(property);
  });

  test('any order of frames, a partial compilation and a saved file all give the same states', () => {
    const property = fc.property(
      documents,
      fc.array(dice, { minLength: 1, maxLength: 3 }),
      fc.array(fc.nat(80), { minLength: 6 }),
      (first, rolls, seeks) => {
        let document = first;
        const player = new Player(compile(first));
        for (const roll of rolls) {
          document = applyCommand(document, chooseRecut(document, roll)[0]).document;
          player.template = recompile(player.template, document);
          const saved = decode(encode(document, 'json').bytes).document;
          for (const frame of seeks) {
            player.seek(frame / 2);
            expect(player.state()).toEqual(evaluate(compile(saved), frame / 2));
          }
        }
      },
    );
    fc.assert(property);
  });

  test('undo restores an equal document after insertTime, whose length follows', () => {
    const property = fc.property(
      documents,
      dice,
      fc.nat(99),
      fc.integer({ min: -6, max: 6 }),
      (first, roll, place, count) => {
        const document = roll[0] === 'move' ? applyCommand(first, chooseRecut(first, roll)[0]).document : first;
        const edit = applyCommand(document, { type: 'insertTime', frame: place % (document.frameCount - 6), count });
        expect(edit.document.frameCount).toBe(document.frameCount + count);
        expect(applyCommand(edit.document, edit.inverse).document).toEqual(document);
      },
    );
    fc.assert(property);
  });
});

describe('a longer shot', () => {
  test('shows more of the action through its own camera, and moves the later shots', () => {
    const longer = edited(gate, { type: 'trimShot', shot: 'sh020', end: 24 });
    expect(shotRows(longer)).toEqual(['sh010 0-72', 'sh020 72-150', 'sh030 150-222', 'sh040 222-288']);
    const state = evaluate(compile(longer), 140);
    expect([state.camera, state.objects.knight]).toEqual(['dolly', evaluate(compile(gate), 140).objects.knight]);
    expect(longer.tracks).toBe(gate.tracks);
    expect(edited(longer, { type: 'trimShot', shot: 'sh020', end: -24 })).toEqual(gate);
  });

  test.each(['sh010', 'sh020', 'sh030', 'sh040'])(
    'of the dialogue scene, %s, runs on at both ends with no jump',
    (shot) => {
      const longer = edited(handOver, { type: 'trimShot', shot, start: -12, end: 12 });
      const template = compile(longer);
      const { start, end, camera } = shotsOf(template).find(({ name }) => name === shot);
      expect(end - start).toBe(shotsOf(compile(handOver)).map((own) => own.end - own.start)[Number(shot[3]) - 1] + 24);
      for (const edge of [start + 12, end - 12]) {
        const [before, after] = [edge - 0.01, edge].map((frame) => evaluate(template, frame));
        expect([before.camera, after.camera]).toEqual([camera, camera]);
        expectClose(before.view.translation, after.view.translation, 0.02, `at ${edge}`);
      }
    },
  );

  const nested = documentWith({
    frameCount: 20,
    objects: [
      { id: 'a', kind: 'box' },
      { id: 'b', kind: 'box' },
      { id: 'cam', kind: 'camera' },
    ],
    tracks: [
      playTrack('first', { name: 'one', end: 10, offset: 5 }),
      playTrack('second', { name: 'two', start: 10, offset: 5 }),
    ],
    sequences: {
      first: {
        frameCount: 15,
        tracks: [
          keysTrack('a', { 'translation.x': keys([0, 0], [30, 30]) }),
          holdX('b', 7, { end: 14, whenFinished: 'keep' }),
        ],
      },
      second: {
        frameCount: 15,
        tracks: [keysTrack('a', { 'translation.x': keys([0, 100], [30, 130]) }), eventTrack([6, 'boom'])],
      },
    },
  });

  test('plays on in its own sequence, and not in that of its neighbour', () => {
    const template = compile(edited(nested, { type: 'trimShot', shot: 'one', start: -3, end: 4 }));
    expect(xAt(template, [0, 3, 16, 17])).toEqual([2, 5, 18, 105]);
    expect(eventsBetween(template, 0, 100).map(({ frame }) => frame)).toEqual([18]);
  });

  test('that starts earlier still has what the shot before it kept', () => {
    const template = compile(edited(nested, { type: 'trimShot', shot: 'two', start: -4 }));
    expect([xAt(template, [10]), xAt(template, [10], 'b'), evaluate(template, 10).shot]).toEqual([[101], [7], 'two']);
  });
});

test('shots are moved, split and removed by name, and markers stay on their pictures', () => {
  const marked = edited(gate, {
    type: 'setDocument',
    set: { markers: [{ frame: 10 }, { frame: 80, name: 'look' }, { frame: 200 }] },
  });
  const recut = edited(
    marked,
    { type: 'moveShot', shot: 'sh030', before: 'sh020' },
    { type: 'splitShot', frame: 150 },
    { type: 'removeShot', shot: 'sh010' },
  );
  expect(shotRows(recut)).toEqual(['sh030 0-72', 'sh020 72-78', 'sh020b 78-126', 'sh040 126-192']);
  expect(recut.markers).toEqual([{ frame: 80, name: 'look' }, { frame: 128 }]);
});

test.each([
  [{ type: 'trimShot', shot: 'sh20', end: 1 }, 'no shot has the name "sh20"; the nearest is "sh020"'],
  [{ type: 'trimShot', shot: 'sh020', end: -54 }, 'this takes 54 frames from "sh020", which has 54 and must keep one'],
  [{ type: 'trimShot', shot: 'sh020', end: 1.5 }, 'expected a whole number of frames for end, found 1.5'],
  [{ type: 'splitShot', frame: 72 }, 'a shot already starts on frame 72'],
  [{ type: 'splitShot', frame: 264 }, 'frame 264 is outside the timeline'],
  [{ type: 'insertTime', frame: 260, count: -5 }, 'only 4 are left'],
  [{ type: 'switchTake', shot: 'sh020', take: 2 }, 'expected a take from 1 to 1, found 2'],
])('%j is refused with its cause', (command, message) => {
  expect(refusal(() => applyCommand(gate, command)).message).toContain(message);
});

describe('insertTime', () => {
  const frames = (document, track, channel) =>
    document.tracks.find(({ id }) => id === track).sections[0].channels[channel].map(({ frame }) => frame);

  test('moves later keys, sections and events, and gives the new time to the shot that it is in', () => {
    const longer = edited(gate, { type: 'insertTime', frame: 140, count: 10 });
    expect(shotRows(longer)).toEqual(['sh010 0-72', 'sh020 72-126', 'sh030 126-208', 'sh040 208-274']);
    expect(frames(longer, 'knight', 'translation')).toEqual([0, 120, 138, 200, 216, 273]);
    expect(eventsBetween(compile(longer), 0, 300).map(({ frame }) => frame)).toEqual([166]);
    expect(evaluate(compile(longer), 250).objects.knight).toEqual(evaluate(compile(gate), 240).objects.knight);
    expect(framesOf(longer)[250].sounds.map((sound) => sound.split(',')[2])).toEqual(['240.00000']);
  });

  test('takes time out, with the keys and the shots that were in it', () => {
    const shorter = edited(gate, { type: 'insertTime', frame: 70, count: -60 });
    expect(shotRows(shorter)).toEqual(['sh010 0-70', 'sh030 70-138', 'sh040 138-204']);
    expect(frames(shorter, 'knight', 'translation')).toEqual([0, 78, 130, 146, 203]);
  });

  test("reaches into a shot's own sequence, and leaves no gap between two shots", () => {
    const inside = edited(gate, { type: 'insertTime', frame: 220, count: 10 });
    expect(inside.sequences.reveal.frameCount).toBe(76);
    expect(evaluate(compile(inside), 273).view).toEqual(evaluate(compile(gate), 263).view);
    const between = edited(handOver, { type: 'insertTime', frame: 108, count: 10 });
    expect(shotRows(between).slice(0, 2)).toEqual(['sh010 0-118', 'sh020 118-202']);
    expect(evaluate(compile(between), 60).view.translation).toEqual(evaluate(compile(handOver), 60).view.translation);
  });

  test('finds the action under a frame of a timeline that has been re-cut', () => {
    const swapped = edited(
      gate,
      { type: 'moveShot', shot: 'sh030', before: 'sh010' },
      { type: 'insertTime', frame: 14, count: 10 },
    );
    expect(shotRows(swapped)).toEqual(['sh030 0-82', 'sh010 82-154', 'sh020 154-208', 'sh040 208-274']);
    expect(frames(swapped, 'knight', 'translation')).toEqual([0, 120, 138, 200, 216, 273]);
  });
});

describe.each([
  ['a plain cut', 'sh020', 100],
  ['a sub-sequence', 'sh040', 230],
])('the takes of %s', (_, shot, frame) => {
  const viewOf = (document) => evaluate(compile(document), frame).view;
  const copied = edited(gate, { type: 'addTake', shot });
  const camera = evaluate(compile(copied), frame).camera;
  const tried = edited(copied, {
    type: 'insertTrack',
    value: { kind: 'shake', object: camera, sections: [{ translation: 1 }] },
  });

  test('start as a copy, and can be changed without changing one another', () => {
    expect([viewOf(copied), shotRows(copied)]).toEqual([viewOf(gate), shotRows(gate)]);
    expect(
      takesOf(
        copied,
        cutListOf(copied).find(({ name }) => name === shot),
      ),
    ).toMatchObject({ current: 2 });
    expect(viewOf(tried)).not.toEqual(viewOf(gate));
    const back = edited(tried, { type: 'switchTake', shot, take: 1 });
    expect(viewOf(back)).toEqual(viewOf(gate));
    expect(viewOf(edited(back, { type: 'switchTake', shot, take: 2 }))).toEqual(viewOf(tried));
  });

  test('leave nothing behind when one is removed', () => {
    expect(edited(tried, { type: 'switchTake', shot, take: 1 }, { type: 'removeTake', shot, take: 2 })).toEqual(gate);
  });
});

test('a muted track or section plays no value, event or sound', () => {
  const audio = { kind: 'audio', sections: [{ asset: 'a.ogg' }] };
  const tracks = [
    holdX('a', 1),
    holdX('a', 9, { muted: true }),
    { ...eventTrack([1, 'boom']), muted: true },
    { ...audio, muted: true },
  ];
  const document = documentWith({ tracks });
  const template = compile(document);
  expect([xAt(template, [0]), eventsBetween(template, 0, 9), soundCues(document)]).toEqual([[1], [], []]);
  const unmuted = edited(document, { type: 'setTrack', track: 2, unset: ['muted'] });
  expect(eventsBetween(recompile(template, unmuted), 0, 9)).toHaveLength(1);
});
