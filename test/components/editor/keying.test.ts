import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addSection } from '../../../components/editor/model/add-section.js';
import { applyAngle, keyCamera } from '../../../components/editor/model/camera-key.js';
import { Checks } from '../../../components/editor/model/checks.js';
import { keySelectedObject } from '../../../components/editor/model/key-object.js';
import { KeyframeEditor } from '../../../components/editor/model/keyframe-editor.js';
import { removeSelected } from '../../../components/editor/model/selection-edits.js';
import { handlesFor } from '../../../components/editor/viewport/gizmo.js';
import { traceMotion } from '../../../components/editor/viewport/motion-path.js';
import { pressTarget } from '../../../components/editor/viewport/press-target.js';
import { START_ORBIT, viewOf } from '../../../components/viewport/orbit.js';
import { Projector } from '../../../components/viewport/projector.js';
import { NO_LIMITS } from '../../../core/document/limits.js';
import { fromEuler } from '../../../core/math/euler.js';
import { expectClose, expectSameRotation } from '../../support/expect.js';
import { repositoryPath } from '../../support/fixtures.js';
import { boxes, channelOf, expectSamePlace, openSession, selectKeys, shots, stateAt, track } from './model-session.js';

const move = (session, id, values) => session.apply(new KeyframeEditor(session, id).edit(values, true));
const slide = (id, fields) => track(id, { translation: { 0: [0, 0, 0], 80: [8, 0, 0] } }, fields);

describe('a press in the viewport', () => {
  const projector = new Projector(viewOf(START_ORBIT), { x: 0, y: 0, width: 800, height: 450 });
  const pressOn = (place, tool, frame) => {
    const { session } = openSession({
      objects: boxes('a'),
      tracks: [track('a', { translation: { 0: [0, 0, 0], 50: [0, 0, 0], 90: [-4, 0, 0] } })],
    });
    session.seek(frame);
    const handles = handlesFor(session.state.objects.a.world, { tool, space: 'world' }, projector);
    return pressTarget(projector.toScreen(place), { handles, keys: traceMotion(session, 'a').keys, projector, tool });
  };

  test.each(['move', 'scale', 'rotate'])("on the %s gizmo's centre never takes the path's key under it", (tool) => {
    expect(pressOn([0, 0, 0], tool, 24).key).toBeUndefined();
  });

  test("on a path's key that is clear of the gizmo takes that key", () => {
    expect(pressOn([-4, 0, 0], 'move', 24).key.frame).toBe(90);
  });
});

describe('inside a shot', () => {
  const usedTwice = {
    objects: boxes('a', 'still'),
    tracks: [shots({ id: 'one', sequence: 'walk', end: 40 }, { id: 'two', sequence: 'walk', start: 40, end: 100 })],
    sequences: { walk: { frameCount: 90, tracks: [slide('a')] } },
  };

  test.each(['a', 'still'])('a move of %s past the part that this use plays is refused', (id) => {
    const { session, refusals } = openSession(usedTwice);
    session.enter(['one']);
    session.seekLocal(60);
    expect(move(session, id, { translation: [0, 5, 0] })).toBe(false);
    expect(refusals).toEqual([expect.stringContaining('does not play frame 60')]);
  });

  test('the ruler is told which part this use plays', () => {
    const { session } = openSession(usedTwice);
    session.enter(['one']);
    expect(session.focus.time.played).toEqual([{ start: 0, end: 40 }]);
  });

  test("a move in a loop's second pass keys the frame that the ruler shows, and scrubbing stays in that pass", () => {
    const { session } = openSession({
      objects: boxes('a'),
      tracks: [shots({ id: 'loop', sequence: 'walk', loop: true, timeScale: 2 })],
      sequences: { walk: { frameCount: 90, tracks: [slide('a')] } },
    });
    session.enter(['loop']);
    session.seek(50);
    session.seekLocal(20);
    move(session, 'a', { translation: [0, 5, 0] });
    expect(session.frame).toBe(55);
    expect(channelOf(session.document.sequences.walk, 'a')[20]).toEqual([0, 5, 0]);
  });

  test("moving the example's knight keys sh040, and keeps his walk", () => {
    const example = JSON.parse(readFileSync(repositoryPath('examples/gate-reveal/gate-reveal.json'), 'utf8'));
    const { session, notices } = openSession(example);
    const before = session.document;
    session.enter(['sh040']);
    session.seekLocal(10);
    const [x, y, z] = session.state.objects.knight.translation;
    move(session, 'knight', { translation: [x + 1, y, z] });
    expect(session.document.tracks).toBe(before.tracks);
    const later = stateAt(before, 250, 'knight').translation;
    expectClose(stateAt(session.document, 250, 'knight').translation, later.with(0, later[0] + 1), 1e-5);
    expect(notices).toEqual([expect.stringContaining('additive')]);
  });
});

describe('a key', () => {
  test('of a property that the section lacks makes a whole channel, even if the value is unchanged', () => {
    const { session } = openSession({ objects: boxes('a'), tracks: [slide('a')] });
    session.seek(30);
    session.apply(keySelectedObject(session, ['scale']));
    expect(channelOf(session.document, 'a', 'scale')).toEqual({ 30: [1, 1, 1] });
  });

  test('goes into a new additive track while that is selected', () => {
    const { session } = openSession({ objects: boxes('a'), tracks: [slide('a')] });
    session.apply(addSection(session, 'keys', undefined));
    const { track: layer, section } = session.selection;
    session.apply({ type: 'setSection', track: layer, section, set: { blend: 'additive' } });
    session.apply(keySelectedObject(session, ['translation']));
    session.seek(40);
    move(session, 'a', { translation: [4, 2, 0] });
    expect(channelOf(session.document, layer)).toEqual({ 0: [0, 0, 0], 40: [0, 2, 0] });
    expect(channelOf(session.document, 'a')).toEqual({ 0: [0, 0, 0], 80: [8, 0, 0] });
  });

  test('takes the key selection with it, so that Delete removes the new key', () => {
    const { session } = openSession({ objects: boxes('a'), tracks: [slide('a')] });
    selectKeys(session, 'a', 0);
    session.seek(24);
    move(session, 'a', { translation: [0, 5, 0] });
    session.apply(removeSelected(session));
    expect(Object.keys(channelOf(session.document, 'a'))).toEqual(['0', '80']);
  });

  test('on an axis that had none leaves the poses of the other keys', () => {
    const { session } = openSession({
      objects: boxes('a'),
      tracks: [track('a', { 'translation.y': { 0: 0, 80: 8 } })],
    });
    session.seek(40);
    move(session, 'a', { translation: [3, 4, 0] });
    expect(channelOf(session.document, 'a', 'translation.x')).toEqual({ 0: 0, 40: 3, 80: 0 });
  });

  test("between two sections does not blend with either one's keys", () => {
    const { session } = openSession({ objects: boxes('a'), tracks: [slide('a', { end: 30 })] });
    const before = session.document;
    session.seek(50);
    session.apply(keySelectedObject(session));
    expectSamePlace(before, session.document, 'a', [10, 29]);
  });

  test('is refused where an ease leaves its section almost no say', () => {
    const { session, refusals } = openSession({ objects: boxes('a'), tracks: [slide('a', { easeIn: 40 })] });
    session.seek(1);
    expect(move(session, 'a', { translation: [0, 5, 0] })).toBe(false);
    expect(refusals).toEqual([expect.stringContaining('eased out')]);
  });
});

describe('a camera key', () => {
  const angle = { translation: [1, 2, 3], rotation: fromEuler([-10, 40, 0], 'ZXY'), fov: 25 };
  const cameras = ['cam', 'other'].map((id) => ({ id, kind: 'camera', fov: 50, translation: [0, 1, 10] }));
  const cuts = (...list) => ({
    kind: 'cameraCut',
    id: 'cuts',
    sections: list.map(([id, camera, start, end]) => ({ id, camera, start, end })),
  });
  const sharedCuts = cuts(['sh010', 'cam', 0, 30], ['sh020', 'other', 30, 60], ['sh030', 'cam', 60, 100]);
  const apply = (session, frame, notedOn = session.document) => applyAngle(session, { angle, frame, notedOn });
  const expectMet = ({ translation, rotation, fov }) => {
    expectClose([...translation, fov], [...angle.translation, angle.fov], 1e-3);
    expectSameRotation(rotation, angle.rotation, 1e-3);
  };

  test('from the free view leaves the lens alone', () => {
    const { session } = openSession({ objects: cameras, tracks: [slide('cam')] });
    session.seek(40);
    session.apply(keyCamera(session, { translation: angle.translation, rotation: angle.rotation }, 'cam'));
    expect([0, 40].map((frame) => stateAt(session.document, frame, 'cam').fov)).toEqual([50, 50]);
  });

  test("with a new lens keeps the old lens on the camera's other keys", () => {
    const { session } = openSession({ objects: cameras, tracks: [slide('cam')] });
    apply(session, 40);
    expect(channelOf(session.document, 'cam', 'fov')).toEqual({ 0: 50, 40: 25, 80: 50 });
  });

  test.each([
    ['still', []],
    ['moving', [slide('cam')]],
  ])('does not reframe another shot of a %s camera', (_, tracks) => {
    const { session } = openSession({ objects: cameras, tracks: [sharedCuts, ...tracks] });
    const before = session.document;
    expect(apply(session, 70)).toBe(true);
    expectMet(stateAt(session.document, 70, 'cam'));
    expectSamePlace(before, session.document, 'cam', [0, 15, 29]);
  });

  test('meets the view inside an eased section', () => {
    const eased = track(
      'cam',
      { translation: { 0: [5, 0, 0] }, euler: { 0: [0, 20, 5] }, fov: { 0: 30 } },
      { easeIn: 40 },
    );
    const { session } = openSession({ objects: cameras, tracks: [eased] });
    apply(session, 22);
    expectMet(stateAt(session.document, 22, 'cam'));
  });

  test('follows a shot that has been moved since the note', () => {
    const { session } = openSession({
      objects: cameras,
      tracks: [cuts(['sh010', 'cam', 0, 50], ['sh020', 'other', 50, 100])],
    });
    const saved = session.document;
    const place = (section, start) => ({ type: 'setSection', track: 'cuts', section, set: { start, end: start + 50 } });
    session.apply({ type: 'batch', commands: [place('sh010', 50), place('sh020', 0)] });
    apply(session, 10, saved);
    expect(session.frame).toBe(60);
    expectMet(stateAt(session.document, 60, 'cam'));
    expectSamePlace(saved, session.document, 'other', [10]);
  });

  test('is refused if another shot plays the same keys', () => {
    const { session, refusals } = openSession({
      objects: cameras,
      tracks: [shots({ id: 'one', sequence: 'pan', end: 50 }, { id: 'two', sequence: 'pan', start: 50 })],
      sequences: { pan: { frameCount: 50, tracks: [slide('cam')] } },
    });
    expect(apply(session, 10)).toBe(false);
    expect(refusals).toEqual([expect.stringContaining('also reframe two')]);
  });
});

test('a document past the default limits is keyed, traced and checked', () => {
  const nested = Array.from({ length: 20 }, (_, i) => [
    `s${i}`,
    { frameCount: 100, tracks: [i < 19 ? shots({ id: 'in', sequence: `s${i + 1}` }) : slide('a', { weight: 0.5 })] },
  ]);
  const source = {
    objects: boxes('a'),
    tracks: [shots({ id: 'in', sequence: 's0' })],
    sequences: Object.fromEntries(nested),
  };
  const { session } = openSession(source, NO_LIMITS);
  const checks = new Checks(() => {});
  expect(move(session, 'a', { translation: [0, 5, 0] })).toBe(true);
  checks.run(session.document);
  expect(checks.checked).toBe(session.document);
  expectClose(traceMotion(session, 'a').positions[0], [0, 5, 0], 1e-4);
});
