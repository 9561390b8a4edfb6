import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { unsavedPlacer } from '../../../components/notes/model/unsaved-places.js';
import { counterpartOf } from '../../../core/analyze/counterpart.js';
import { diff } from '../../../core/analyze/diff.js';
import { lint } from '../../../core/analyze/lint.js';
import { shotsOf } from '../../../core/analyze/shots.js';
import { mergeDocuments } from '../../../core/edit/merge/merge-documents.js';
import { applyCommand, compile, decode, parseDocument } from '../../../core/index.js';
import { repositoryPath } from '../../support/fixtures.js';

const example = (name) => decode(readFileSync(repositoryPath(`examples/${name}.timeline`))).document;
const gate = example('gate-reveal');
const edited = (document, ...commands) => applyCommand(document, { type: 'batch', commands }).document;
const trim = (shot, start, end) => ({ type: 'trimShot', shot, start, end });
const swap = { type: 'moveShot', shot: 'sh030', before: 'sh020' };
const split = { type: 'splitShot', frame: 90 };
const take = { type: 'addTake', shot: 'sh020' };
const remove = { type: 'removeShot', shot: 'sh020' };
const insert = (frame, count) => ({ type: 'insertTime', frame, count });
const mark = (...markers) => ({ type: 'setDocument', set: { markers } });
const cuts = (...sections) =>
  parseDocument({
    fps: 24,
    frameCount: 100,
    objects: ['a', 'b'].map((id) => ({ id, kind: 'camera' })),
    tracks: [{ kind: 'cameraCut', sections: sections.map(([camera, start, end]) => ({ camera, start, end })) }],
  });

describe('a note', () => {
  const placed = (before, after, currentFrame, currentEndFrame = null) =>
    unsavedPlacer(new Map([[1, before]]), after)([{ currentFrame, currentEndFrame, isShotGone: false }], 1)[0];

  test.each([
    [[trim('sh010', 0, 24)], 124],
    [[trim('sh020', 10, 0)], 90],
    [[trim('sh020', -5, -5)], 105],
    [[swap], 172],
    [[split, { type: 'moveShot', shot: 'sh020b', before: 'sh010' }], 10],
    [[split, remove], 82],
    [[take], 100],
    [[insert(72, 24)], 124],
    [[insert(30, -10)], 90],
    [[swap, insert(30, 12)], 184],
  ])('stays on its picture after %j', (commands, currentFrame) => {
    expect(placed(gate, edited(gate, ...commands), 100)).toEqual({
      currentFrame,
      currentEndFrame: null,
      isShotGone: false,
    });
  });

  test('stays on its picture in a sub-sequence', () => {
    const { id: track, sections } = gate.tracks.find(({ kind }) => kind === 'subsequence');
    const drag = { type: 'setSection', track, section: sections[0].id, set: { start: 204, end: 270 } };
    const commands = [drag, trim('sh040', -8, 0), insert(210, 12), { type: 'addTake', shot: 'sh040' }];
    const frames = commands.map((command) => placed(gate, edited(gate, command), 263 - 20).currentFrame);
    expect(frames).toEqual([249, 251, 255, 243]);
  });

  test('says that its picture or its shot has been cut', () => {
    expect(placed(gate, edited(gate, trim('sh020', 0, -30)), 100)).toMatchObject({
      currentFrame: 95,
      isPictureCut: true,
    });
    expect(placed(gate, edited(gate, remove), 100)).toMatchObject({ currentFrame: 72, isShotGone: true });
  });

  test('keeps what is left of its range', () => {
    const note = placed(gate, edited(gate, trim('sh020', 10, 0)), 78, 90);
    expect(note).toMatchObject({ currentFrame: 72, currentEndFrame: 80, framesCutFromStart: 4 });
  });

  test('follows a last cut that is dragged, and keeps its frame under a cut that overlaps it', () => {
    const before = cuts(['a', 0, 50], ['b', 50, 100]);
    expect(placed(before, cuts(['a', 0, 50], ['b', 56, 106]), 70).currentFrame).toBe(76);
    const overlapped = cuts(['a', 0, 50], ['b', 40, 100]);
    expect([43, 47].map((frame) => placed(before, overlapped, frame).currentFrame)).toEqual([43, 47]);
  });
});

describe('the diff', () => {
  test.each([
    [trim('sh020', 0, 24), 'sh020 is 24 frames longer', [{ start: 126, end: 150 }]],
    [trim('sh020', 0, -4), 'sh020 is 4 frames shorter', []],
    [trim('sh020', 3, 3), 'sh020 has slipped, and shows its action from 3 frames later', [{ start: 123, end: 126 }]],
    [swap, 'sh030 now comes before sh020', []],
    [split, 'sh020 is split into sh020 and sh020b', []],
    [remove, 'sh020 has been removed', []],
    [mark({ frame: 5, name: 'Hit' }), 'The marker "Hit" is new on frame 5', []],
  ])('words %j as one change', (command, message, ranges) => {
    const difference = diff(gate, edited(gate, command));
    expect(difference.changes.map((change) => change.message)).toEqual([message]);
    expect(difference).toMatchObject({ ranges, playRanges: ranges });
  });

  test.each([insert(126, 24), insert(100, 24)])('words %j as one change', (command) => {
    const messages = diff(gate, edited(gate, command)).changes.map(({ message }) => message);
    expect(messages).toEqual(['sh020 is 24 frames longer, with time inserted in its action']);
  });

  test('names another take', () => {
    expect(diff(gate, edited(gate, take)).changes[0]).toMatchObject({ property: 'take', start: 72, end: 126 });
  });

  test.each(['gate-reveal', 'hand-over'])('words a new take of any shot of %s as one change of no frames', (name) => {
    const document = example(name);
    for (const shot of shotsOf(compile(document)).keys()) {
      const difference = diff(document, edited(document, { type: 'addTake', shot }));
      expect(difference).toMatchObject({ ranges: [], playRanges: [], changes: [{ property: 'take' }] });
    }
  });

  test('marks the frames on which another take looks different', () => {
    const taken = edited(cuts(['a', 0, 50], ['b', 50, 100]), { type: 'addTake', shot: 'b' });
    const objects = taken.objects.map((object) => (object.id === 'b.take2' ? { ...object, fov: 20 } : object));
    const ranges = [{ start: 50, end: 100 }];
    expect(diff(cuts(['a', 0, 50], ['b', 50, 100]), { ...taken, objects })).toMatchObject({
      ranges,
      playRanges: ranges,
    });
  });

  test('finds another change on the frames to which a re-cut has moved it', () => {
    const fade = {
      type: 'insertTrack',
      value: { kind: 'subtitle', sections: [{ start: 130, end: 140, text: 'Halt' }] },
    };
    const { playRanges, alignment } = diff(gate, edited(gate, fade, swap));
    expect(playRanges).toEqual([{ start: 76, end: 86 }]);
    expect(counterpartOf(alignment, 76)).toEqual({ frame: 130, isHeld: false });
  });

  test('holds the older version beside new frames', () => {
    const { alignment } = diff(gate, edited(gate, trim('sh020', 0, 24)));
    expect(counterpartOf(alignment, 140)).toEqual({ frame: 125, isHeld: true });
  });
});

describe('lint', () => {
  test.each([[swap], [split], [remove], [take], [trim('sh020', 4, 4)], [split, trim('sh020b', 20, 0)]])(
    'finds nothing new after %j',
    (...commands) => {
      const rules = (document) =>
        lint(document)
          .map(({ rule }) => rule)
          .filter((rule) => rule !== 'crosses-the-line' && rule !== 'blend-from-elsewhere');
      expect(rules(edited(gate, ...commands))).toEqual(rules(gate));
    },
  );

  test('finds overlapping cuts', () => {
    expect(lint(cuts(['a', 0, 60], ['b', 50, 100]))).toMatchObject([
      { rule: 'overlapping-cuts', frame: 50, endFrame: 60 },
    ]);
  });

  test('finds a shot that runs past its camera in a handle', () => {
    expect(lint(edited(gate, trim('sh010', 0, 24)))).toContainEqual(
      expect.objectContaining({ rule: 'shot-past-camera', endFrame: 96 }),
    );
  });

  test('finds a blend from a shot that no longer comes before it', () => {
    const plain = cuts(['a', 0, 50], ['b', 50, 100]);
    const [{ id: track, sections }] = plain.tracks;
    const blended = edited(plain, { type: 'setSection', track, section: sections[1].id, set: { blendIn: 10 } });
    expect(lint(edited(blended, trim('a', 5, 0)))).toEqual([]);
    expect(lint(edited(blended, { type: 'moveShot', shot: 'a' }))).toMatchObject([
      { rule: 'blend-from-elsewhere', frame: 0 },
    ]);
  });
});

describe('a merge', () => {
  const base = edited(gate, mark({ frame: 200, name: 'End' }));
  const outline = (document) => [shotsOf(compile(document)), document.frameCount, document.markers];

  test.each([
    [trim('sh010', 0, 10), trim('sh030', 5, 0)],
    [trim('sh020', 4, 0), trim('sh020', 0, 9)],
    [swap, trim('sh020', 0, 9)],
    [split, trim('sh040', 0, 9)],
    [insert(72, 12), trim('sh030', 0, 9)],
    [take, swap],
    [mark({ frame: 200, name: 'End' }, { frame: 130, name: 'Mine' }), trim('sh010', 0, 10)],
  ])('keeps both %j and %j, and either can be taken back', (mine, theirs) => {
    const { document, clashes } = mergeDocuments(base, edited(base, mine), edited(base, theirs));
    expect(clashes).toEqual([]);
    expect(outline(document)).toEqual(outline(edited(base, mine, theirs)));
    const undone = mergeDocuments(edited(base, mine), base, document);
    expect(outline(undone.document)).toEqual(outline(edited(base, theirs)));
  });

  test.each([trim('sh020', 2, 2), split, remove])('has one clash between a trim and %j', (theirs) => {
    const mine = edited(base, trim('sh020', 0, 24));
    const { clashes, document } = mergeDocuments(base, mine, edited(base, theirs));
    expect(clashes).toHaveLength(1);
    expect(outline(document)).toEqual(outline(edited(base, theirs)));
    const choices = new Map([[clashes[0].id, 'mine']]);
    expect(outline(mergeDocuments(base, mine, edited(base, theirs), { choices }).document)).toEqual(outline(mine));
  });

  test('keeps the takes that both sides have added', () => {
    const plain = cuts(['a', 0, 50], ['b', 50, 100]);
    const taken = edited(plain, { type: 'addTake', shot: 'a' });
    const { document } = mergeDocuments(plain, taken, taken, { separatesEqualAdditions: true });
    expect(document.tracks[0].sections[0].takes).toEqual(['a', 'a.take2', 'a.take2.2']);
  });
});
