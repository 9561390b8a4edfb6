import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addFade } from '../../../components/editor/model/add-overlay.js';
import { addCut, reuseSequence } from '../../../components/editor/model/add-section.js';
import { copyKeys, pasteKeys } from '../../../components/editor/model/clipboard.js';
import { showFocus } from '../../../components/editor/model/enter.js';
import { KeyframeEditor } from '../../../components/editor/model/keyframe-editor.js';
import {
  addMarker,
  jumpToMarker,
  moveMarker,
  removeMarker,
  renameMarker,
} from '../../../components/editor/model/markers.js';
import { jumpAmong, readFrame, stepFrame } from '../../../components/editor/model/playhead.js';
import { toggleMuted, withSections } from '../../../components/editor/model/section-groups.js';
import { nudgeSelected, removeSelected } from '../../../components/editor/model/selection-edits.js';
import { beginSectionDrag, reorder, repeatShot, trim } from '../../../components/editor/model/shot-edits.js';
import { stripShotsOf } from '../../../components/editor/model/shot-list.js';
import { traceMotion } from '../../../components/editor/viewport/motion-path.js';
import { timecode } from '../../../core/math/timecode.js';
import { boxes, channelOf, openSession, selectKeys, shots, track } from './model-session.js';

const cameras = ['a', 'b', 'c'].map((id) => ({ id, kind: 'camera' }));
const objects = [...cameras, ...boxes('hero', 'idle')];
const slide = (from, to) => ({ translation: { [from]: [from, 0, 0], [to]: [to, 0, 0] } });
const thirds = (fields) =>
  cameras.map(({ id }, i) => ({ id, name: id, start: 30 * i, end: 30 * i + 30, ...fields(id) }));

/** Three shots of 30 frames, with cuts and keys in the root. The hero's x is the frame of the action. */
const FLAT = {
  frameCount: 90,
  objects,
  tracks: [
    { kind: 'cameraCut', id: 'cuts', sections: thirds((camera) => ({ camera })) },
    track('hero', slide(0, 90)),
    track('b', slide(30, 60), { id: 'dolly', start: 30, end: 60 }),
  ],
};

const shotOf = (camera) => ({
  frameCount: 30,
  tracks: [{ kind: 'cameraCut', sections: [{ camera }] }, track(camera, slide(0, 30)), track('hero', slide(0, 20))],
});

/** The same shots as sub-sequences, of which the first and the last share one. */
const NESTED = {
  frameCount: 90,
  objects,
  sequences: { a: shotOf('a'), b: shotOf('b') },
  tracks: [shots(...thirds((id) => ({ sequence: id === 'b' ? 'b' : 'a' })))],
};

const layoutOf = ({ document }) => stripShotsOf(document).map((shot) => `${shot.label} ${shot.in}-${shot.out}`);
const trimBy = (session, ...args) => session.apply(trim(stripShotsOf(session.document), ...args).command);
const move = (session, ...args) => session.apply(reorder(stripShotsOf(session.document), ...args).command);

/** It plays c 60-90, a 0-20 and b 30-70. */
function openRecut(source = FLAT) {
  const opened = openSession(source);
  trimBy(opened.session, 0, 'end', -10);
  trimBy(opened.session, 1, 'end', 10);
  move(opened.session, 2, 0);
  return opened;
}

describe('the strip', () => {
  test.each([
    ['start', 5, ['a 0-30', 'b 35-60', 'c 60-90'], 'b −5'],
    ['end', 12, ['a 0-30', 'b 30-72', 'c 60-90'], 'b +12'],
    ['end', -99, ['a 0-30', 'b 30-31', 'c 60-90'], 'b −29'],
    ['roll', 99, ['a 0-30', 'b 30-89', 'c 89-90'], 'b +29, c −29'],
    ['slip', -4, ['a 0-30', 'b 26-56', 'c 60-90'], 'b slips −4'],
  ])('a trim of the kind %s by %i is one undo step', (kind, frames, layout, summary) => {
    const { session } = openSession(FLAT);
    const before = session.document;
    expect(trim(stripShotsOf(before), 1, kind, frames).summary).toBe(summary);
    trimBy(session, 1, kind, frames);
    expect(layoutOf(session)).toEqual(layout);
    session.undo();
    expect(session.document).toEqual(before);
  });

  test.each([
    ['cuts', FLAT],
    ['shots', NESTED],
  ])('dragging the end of one of the %s over the next lengthens it', (trackId, source) => {
    const { session } = openSession(source);
    session.select({ track: trackId, section: 'b' });
    session.apply(beginSectionDrag(session, 'end')(8));
    expect(layoutOf(session)).toEqual(['a 0-30', 'b 30-68', 'c 60-90']);
  });

  test('a shot can be repeated, and a sequence used again', () => {
    const { session } = openSession(NESTED);
    session.apply(reuseSequence(session, 'b'));
    expect(session.state.camera).toBe('b');
    session.undo();
    session.apply(repeatShot(session.document, 1));
    expect(layoutOf(session)).toEqual(['a 0-30', 'b 30-60', 'b 30-60', 'c 60-90']);
  });
});

describe('on a timeline that has been cut', () => {
  test('keying on any frame changes that frame, from the root and from inside its shot', () => {
    const index = fc.nat(2);
    const recut = fc.oneof(
      fc.tuple(
        fc.constant(trimBy),
        index,
        fc.constantFrom('start', 'end', 'roll', 'slip'),
        fc.integer({ min: -40, max: 40 }),
      ),
      fc.tuple(fc.constant(move), index, index),
    );
    const keying = fc.record({
      source: fc.constantFrom(FLAT, NESTED),
      recuts: fc.array(recut, { minLength: 1, maxLength: 4 }),
      place: fc.nat(999),
      object: fc.constantFrom('hero', 'idle', 'camera'),
      property: fc.constantFrom('translation', 'scale'),
      isInside: fc.boolean(),
    });
    fc.assert(
      fc.property(keying, ({ source, recuts, place, object, property, isInside }) => {
        const { session, refusals } = openSession(source);
        for (const [run, ...args] of recuts) run(session, ...args);
        session.seek(place % session.document.frameCount);
        if (isInside && source === NESTED) session.enter([session.state.shot]);
        const id = object === 'camera' ? session.state.camera : object;
        session.apply(new KeyframeEditor(session, id).key({ [property]: [7, 8, 9] }));
        expect(refusals).toEqual([]);
        expect(session.state.objects[id][property]).toEqual([7, 8, 9].map((part) => expect.closeTo(part, 3)));
      }),
    );
  });

  test('steps and jumps follow the cut, and skip keys that are cut out', () => {
    const { session } = openRecut();
    session.seek(29);
    stepFrame(session, 1);
    expect([session.frame, session.localFrame]).toEqual([30, 0]);
    session.seek(0);
    const jumps = [1, 2, 3, 4].map(() => [jumpAmong(session, [10, 25, 65], 1), session.frame]);
    expect(jumps).toEqual([
      [65, 5],
      [10, 40],
      [65, 85],
      [undefined, 85],
    ]);
  });

  test('an open shot plays its handle, and not the frames that the next shot owns', () => {
    const { session } = openRecut(NESTED);
    session.enter(['b']);
    showFocus(session);
    expect([session.frame, session.focus.time.played]).toEqual([50, [{ start: 0, end: 40 }]]);
    session.seekLocal(35);
    expect([session.frame, session.isFocusPlayed]).toEqual([85, true]);
    session.enter(['c']);
    expect(session.isFocusPlayed).toBe(false);
  });

  test('pasted keys, cuts and fades go on the picture that shows', () => {
    const { session, refusals } = openRecut();
    selectKeys(session, 'hero', 0);
    const copied = copyKeys(session);
    session.seek(5);
    session.apply(pasteKeys(session, copied));
    expect(session.state.objects.hero.translation).toEqual([0, 0, 0]);
    session.select({ object: 'a' });
    session.apply(addCut(session));
    expect([session.state.camera, session.document.frameCount]).toEqual(['a', 90]);
    session.seek(35);
    session.apply(addFade(session, 'out'));
    expect(session.document.tracks.at(-1).sections).toMatchObject([{ start: 0, end: 20 }]);
    session.seek(85);
    session.apply(addCut(session));
    expect(refusals).toEqual([expect.stringContaining('gained by trimming')]);
  });

  test.each([[[]], [[{ kind: 'lookAt', object: 'hero', sections: [{ target: 'idle' }] }]]])(
    'a motion path is the whole action',
    (more) => {
      const { session } = openRecut({ ...FLAT, tracks: [...FLAT.tracks, ...more] });
      const places = traceMotion(session, 'hero').positions.map(([x]) => Math.round(x));
      expect(places).toEqual(Array.from({ length: 90 }, (_, frame) => frame));
    },
  );
});

test('several sections are moved, muted and deleted as one step each', () => {
  const { session } = openSession(FLAT);
  const cuts = () => session.document.tracks[0].sections;
  session.select(
    withSections(
      {},
      ['b', 'c'].map((section) => ({ track: 'cuts', section })),
    ),
  );
  session.apply(nudgeSelected(session, 1));
  expect(cuts().map(({ start }) => start)).toEqual([0, 31, 61]);
  session.apply(toggleMuted(session));
  expect(cuts().map(({ muted }) => muted)).toEqual([undefined, true, true]);
  session.apply(removeSelected(session));
  expect(cuts()).toHaveLength(1);
  session.undo();
  session.apply(toggleMuted(session));
  expect(cuts().map(({ muted }) => muted)).toEqual([undefined, undefined, undefined]);
});

test('a key never goes into a muted section, and the user is told', () => {
  const { session, notices } = openSession(FLAT);
  session.select({ object: 'hero', track: 'hero' });
  session.apply(toggleMuted(session));
  session.seek(10);
  session.apply(new KeyframeEditor(session, 'hero').key({ translation: [1, 2, 3] }));
  expect(Object.keys(channelOf(session.document, 'hero'))).toEqual(['0', '90']);
  expect([session.state.objects.hero.translation, notices]).toEqual([[1, 2, 3], [expect.stringContaining('muted')]]);
});

test('markers are added, named, moved, jumped to and removed', () => {
  const { session } = openSession(FLAT);
  session.apply(addMarker(session));
  session.apply(renameMarker(session.document, 0, 'Hit'));
  session.apply(moveMarker(session.document, 0, 500));
  jumpToMarker(session, 1);
  expect([session.frame, session.document.markers]).toEqual([89, [{ frame: 89, name: 'Hit' }]]);
  session.apply(removeMarker(session.document, 0));
  expect(session.document.markers).toBeUndefined();
});

describe('the frame field', () => {
  const FILM = { numerator: 24, denominator: 1 };
  const DROP = { numerator: 30_000, denominator: 1001 };

  test.each([
    ['1012', 11],
    ['+12', 62],
    ['−12', 38],
    ['-1:00', 26],
    ['00:00:42:00', 7],
    ['0.42.1', 8],
  ])('reads %s', (text, frame) => {
    expect(readFrame(text, { frame: 50, startFrame: 1001 }, FILM)).toBe(frame);
  });

  test.each(['soon', '', '1:30', '00:01:00;01'])('refuses "%s"', (text) => {
    expect(readFrame(text, { frame: 0 }, DROP)).toBeInstanceOf(Error);
  });

  test('reads back every timecode that is shown', () => {
    const rates = fc.constantFrom(FILM, DROP, { numerator: 60_000, denominator: 1001 });
    fc.assert(
      fc.property(fc.nat(500_000), rates, (frame, rate) => readFrame(timecode(frame, rate), {}, rate) === frame),
    );
  });
});
