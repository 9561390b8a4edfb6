/** The diff of what a game notices, and no picture shows. */
import { expect, test } from 'vitest';
import { WorkBudget } from '../../../core/analyze/work-budget.js';
import { applyCommand, diff, parseDocument } from '../../../core/index.js';

const shot = (name, camera, start, end) => ({ name, camera, start, end });
const scene = (keys, fields = {}) =>
  parseDocument({
    fps: 24,
    frameCount: 48,
    startFrame: 1001,
    objects: ['a', 'b'].map((id) => ({ id, kind: 'camera' })),
    tracks: [
      { kind: 'cameraCut', sections: [shot('one', 'a', 0, 24), shot('two', 'b', 24, 48)] },
      { kind: 'event', sections: [{ keys }] },
    ],
    ...fields,
  });
const OPEN = { frame: 12.5, name: 'open', payload: { door: 1, fast: true } };
const SHUT = { frame: 30, name: 'shut' };
const base = scene([OPEN, SHUT]);
const messagesOf = ({ changes }) => changes.map(({ message }) => message);

test.each([
  [[SHUT], 'no longer fires, and was on frame 1013.5'],
  [[OPEN, SHUT, { ...OPEN, frame: 40 }], 'now fires on frame 1041'],
  [[{ ...OPEN, frame: 12.75 }, SHUT], 'has moved from frame 1013.5 to frame 1013.75'],
  [[{ ...OPEN, payload: { door: 2 } }, SHUT], 'has another payload on frame 1013.5'],
  [[{ frame: 2, name: 'open' }, SHUT], 'has moved from frame 1013.5 to frame 1003, with another payload'],
  [[OPEN, { ...SHUT, name: 'open' }], 'replaces "shut" on frame 1031'],
])('a changed event is listed, and changes no picture: %j', (keys, words) => {
  const difference = diff(base, scene(keys));
  expect(messagesOf(difference)).toEqual([`The event "open" ${words}`]);
  expect(difference).toMatchObject({ ranges: [], playRanges: [] });
});

test("the order of events on a frame counts, and the order of a payload's fields does not", () => {
  const open = { ...OPEN, frame: 30 };
  expect(messagesOf(diff(scene([open, SHUT]), scene([SHUT, open])))).toEqual([
    'The event "open" now fires after "shut" on frame 1031',
  ]);
  expect(diff(base, scene([{ ...OPEN, payload: { fast: true, door: 1 } }, SHUT])).changes).toEqual([]);
});

test.each([
  [{ type: 'moveShot', shot: 'two', before: 'one' }, []],
  [{ type: 'trimShot', shot: 'one', start: 5, end: 0 }, []],
  [{ type: 'insertTime', frame: 5, count: 10 }, []],
  [{ type: 'removeShot', shot: 'one' }, ['The event "open" no longer fires, and was on frame 1013.5']],
])('after %j, only an event that is lost is listed', (command, expected) => {
  const { changes } = diff(base, applyCommand(base, command).document);
  expect(messagesOf({ changes: changes.filter(({ property }) => property === 'events') })).toEqual(expected);
});

test('looping is a change, and its default is not', () => {
  expect(messagesOf(diff(scene([]), scene([], { loop: true })))).toEqual(['The timeline now loops']);
  expect(diff(scene([]), scene([], { loop: false })).changes).toEqual([]);
});

test('a game loads an asset by its name', () => {
  const asset = 'a'.repeat(64);
  const named = (name) =>
    scene([], { tracks: [{ kind: 'audio', sections: [{ asset }] }], fileNames: { [asset]: name } });
  expect(messagesOf(diff(named('bell.ogg'), named('gong.ogg')))).toEqual([
    'The asset "bell.ogg" is now named "gong.ogg"',
  ]);
});

test('events count toward the budget', () => {
  const compare = (document) => () =>
    diff(document, document, undefined, undefined, new WorkBudget({ units: 20_000, action: 'compare' }));
  expect(compare(base)).not.toThrow();
  expect(compare(scene(Array.from({ length: 1000 }, (_, i) => ({ frame: i / 25, name: 'step' }))))).toThrow(
    'too much work',
  );
});
