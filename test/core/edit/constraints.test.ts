import { describe, expect, test } from 'vitest';
import { applyCommand, compile, evaluate, mergeDocuments, parseDocument, rootRanges } from '../../../core/index.js';

const edit = (document, commands) => applyCommand(document, { type: 'batch', commands }).document;
const set = (object, fields, unset = []) => ({ type: 'setObject', object, set: fields, unset });
const addTrack = (kind, fields, ...sections) => ({ type: 'insertTrack', value: { kind, ...fields, sections } });
const setSubjects = (subjects) => ({ type: 'setSection', track: 'cuts', section: 'one', set: { subjects } });

const base = parseDocument({
  fps: 24,
  frameCount: 30,
  objects: [
    { id: 'cam', kind: 'camera', fov: 40 },
    { id: 'a', kind: 'box' },
    { id: 'b', kind: 'box' },
  ],
  tracks: [{ id: 'cuts', kind: 'cameraCut', sections: [{ id: 'one', camera: 'cam' }] }],
});

/** Merges, with every clash settled for one side. */
function merge(mine, theirs, side = 'theirs') {
  const sides = [edit(base, mine), edit(base, theirs)];
  const choices = new Map(mergeDocuments(base, ...sides).clashes.map(({ id }) => [id, side]));
  return mergeDocuments(base, ...sides, { choices });
}

describe('a merge', () => {
  test('renames an object wherever a target, a focus or a subject names it', () => {
    const add = (kind) => ({ type: 'insertObject', value: { id: 'new', kind } });
    const mine = [
      add('sphere'),
      set('cam', { focusOn: 'new' }),
      setSubjects(['new', { object: 'new', joint: 'Head' }]),
      addTrack('lookAt', { object: 'cam' }, { target: 'new' }),
    ];
    const { objects, tracks } = merge(mine, [add('box')]).document;
    const { id } = objects.find(({ kind }) => kind === 'sphere');
    expect(id).not.toBe('new');
    expect([objects[0].focusOn, tracks[1].sections[0].target]).toEqual([id, id]);
    expect(tracks[0].sections[0].subjects).toEqual([id, { object: id, joint: 'Head' }]);
  });

  test('makes one clash of deleting a subject and a focus, and keeps the cut and the camera', () => {
    const mine = [set('cam', { focusOn: 'a', parent: 'b' }), setSubjects([{ object: 'a' }, 'b'])];
    const theirs = [{ type: 'removeObject', object: 'a' }];
    const { document, clashes } = merge(mine, theirs);
    expect(clashes.map(({ subject }) => subject)).toEqual(['a']);
    expect(document.objects[0]).toEqual({ id: 'cam', kind: 'camera', fov: 40, parent: 'b' });
    expect(document.tracks[0].sections[0].subjects).toEqual(['b']);
    expect(merge(mine, theirs, 'mine').document).toEqual(edit(base, mine));
  });

  test.each([
    ['mine', 'a'],
    ['theirs', 'b'],
  ])('makes a clash of a cycle of targets, and keeps the other changes (%s)', (side, follower) => {
    const follow = (object, target) => [addTrack('follow', { object }, { target }), set(object, { name: 'Kept' })];
    const { document, clashes } = merge(follow('a', 'b'), follow('b', 'a'), side);
    expect(clashes).toHaveLength(1);
    expect(document.tracks.slice(1).map(({ object }) => object)).toEqual([follower]);
    expect(document.objects.map(({ name }) => name)).toEqual([undefined, 'Kept', 'Kept']);
  });

  test('makes one clash of two lenses', () => {
    const { document, clashes } = merge([set('cam', { focalLength: 85 }, ['fov'])], [set('cam', { fov: 50 })], 'mine');
    expect(clashes).toMatchObject([{ subject: 'cam › lens', mine: '85 mm', theirs: '50°' }]);
    expect(document.objects[0]).toEqual({ id: 'cam', kind: 'camera', focalLength: 85 });
  });

  test('makes one clash of keys on two lenses', () => {
    const key = (name) => [addTrack('keys', { object: 'cam' }, { channels: { [name]: [{ frame: 0, value: 50 }] } })];
    const { document, clashes } = merge(key('fov'), key('focalLength'), 'mine');
    expect([clashes.length, Object.keys(document.tracks[1].sections[0].channels)]).toEqual([1, ['fov']]);
  });

  test('keeps new subtitles in two languages apart', () => {
    const say = (language) => [addTrack('subtitle', { language }, { text: language })];
    const { document, clashes } = merge(say('fr'), say('de'));
    expect([document.tracks.length, clashes]).toEqual([3, []]);
  });
});

test.each([
  ['lag', addTrack('follow', { object: 'b' }, { target: 'a', lag: 10 })],
  ['keepWorld', addTrack('attach', { object: 'b' }, { start: 5, parent: 'a', keepWorld: true })],
  ['a blend', addTrack('cameraCut', {}, { start: 10, camera: 'cam', blendIn: 10 })],
])('the touched range covers the frames that look back with %s', (_, command) => {
  const before = edit(base, [set('cam', { parent: 'a' }), command]);
  const section = { end: 10, channels: { 'translation.x': [{ frame: 0, value: 3 }] } };
  const { document, touched } = applyCommand(before, addTrack('keys', { object: 'a' }, section));
  expect(evaluate(compile(document), 15)).not.toEqual(evaluate(compile(before), 15));
  expect(rootRanges(document, touched)).toEqual([{ start: 0, end: 30 }]);
});
