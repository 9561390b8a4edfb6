import { describe, expect, test } from 'vitest';
import { addAttachment, addConstraint, addShake } from '../../../components/editor/model/add-constraint.js';
import { addCut } from '../../../components/editor/model/add-section.js';
import { keyCamera } from '../../../components/editor/model/camera-key.js';
import { keySelectedObject } from '../../../components/editor/model/key-object.js';
import { KeyframeEditor } from '../../../components/editor/model/keyframe-editor.js';
import { sectionLabel } from '../../../components/editor/model/names.js';
import { PoseEditor } from '../../../components/editor/model/pose-editor.js';
import { removeObject } from '../../../components/editor/model/removal.js';
import { reparent } from '../../../components/editor/model/reparent.js';
import { dragSection } from '../../../components/editor/model/section-edits.js';
import { duplicateSelected } from '../../../components/editor/model/selection-edits.js';
import { putSubject, setLocal, setTarget } from '../../../components/editor/model/target-edits.js';
import { flyCamera } from '../../../components/editor/viewport/fly-camera.js';
import { Manipulation } from '../../../components/editor/viewport/manipulation.js';
import { traceMotion } from '../../../components/editor/viewport/motion-path.js';
import { navigated, orbitAround, viewOf } from '../../../components/viewport/orbit.js';
import { Projector } from '../../../components/viewport/projector.js';
import { fromEuler } from '../../../core/math/euler.js';
import { compose, positionOf } from '../../../core/math/matrix.js';
import { viewThrough } from '../../../core/picture/view.js';
import { expectClose } from '../../support/expect.js';
import { boxes, channelOf, openSession, shots, stateAt, track } from './model-session.js';

const CAMERA = { id: 'cam', kind: 'camera', translation: [0, 1, 10] };
/** `hero` walks 1 m along X every 10 frames. */
const WALK = track('hero', { translation: { 0: [0, 0, 0], 100: [10, 0, 0] } });
const QUARTER_TURN = fromEuler([0, 90, 0], 'ZXY');
const on = (kind, object, ...sections) => ({ kind, id: kind, object, sections });
const FOLLOW = on('follow', 'cam', { id: 'f', target: 'hero', offset: [0, 1, 10] });
const LOOK = on('lookAt', 'cam', { id: 'l', target: 'hero' });
const SHAKE = on('shake', 'cam', { translation: 0.5, rotation: 5, frequency: 3 });

function open(tracks, object = 'cam', frame = 30, more = {}) {
  const opened = openSession({
    objects: [CAMERA, ...boxes('hero', 'prop', 'guard')],
    tracks: [WALK, ...tracks],
    ...more,
  });
  opened.session.select({ object });
  opened.session.seek(frame);
  return opened;
}

const sectionsOf = ({ tracks }, kind) => tracks.filter((each) => each.kind === kind).flatMap((each) => each.sections);
const placeAt = ({ document }, frame, id) => positionOf(stateAt(document, frame, id).world);
const placeOf = ({ state }, id) => positionOf(state.objects[id].world);

/** Moves or turns an object by a typed amount on one of the world's axes, as the gizmo does. */
function manipulate(session, tool, axis, amount) {
  const view = { translation: [0, 0, 50], rotation: [0, 0, 0, 1], fov: 40, near: 0.1, far: 1000 };
  const projector = new Projector(view, { x: 0, y: 0, width: 320, height: 180 });
  const manipulation = new Manipulation(session, session.selection.object, { tool, space: 'world' }, projector, [0, 0]);
  session.apply(manipulation.pose.edit(manipulation.valuesAt([0, 0], [axis], false, amount), true));
}

describe('adding', () => {
  test('a Follow moves nothing on its frame, and lasts for the cut under the playhead', () => {
    const cuts = [0, 20, 60].map((start, i) => ({ start, end: [20, 60, 100][i], camera: 'cam' }));
    const { session } = open([{ kind: 'cameraCut', sections: cuts }, SHAKE]);
    const before = placeOf(session, 'cam');
    session.apply(addConstraint(session, 'follow', { object: 'hero' }));
    expect(sectionsOf(session.document, 'follow')).toMatchObject([{ start: 20, end: 60, offset: [-3, 1, 10] }]);
    expectClose(placeOf(session, 'cam'), before, 1e-6);
  });

  test('a second Focus pulls from the first, and the camera gets an f-stop', () => {
    const { session, notices } = open([], 'cam', 0);
    session.apply(addConstraint(session, 'focus', { object: 'hero' }));
    session.seek(40);
    session.apply(addConstraint(session, 'focus', { object: 'prop' }));
    expect(sectionsOf(session.document, 'focus')).toMatchObject([
      { target: 'hero', start: 0, end: 58, easeOut: 18 },
      { target: 'prop', start: 40, easeIn: 18 },
    ]);
    expect(notices[0]).toContain('f-stop of 2.8');
    session.apply(new KeyframeEditor(session, 'cam').key({ focusDistance: 3 }));
    expect(sectionsOf(session.document, 'keys')).toHaveLength(1);
  });

  test('a cycle of targets is refused with its path, and changes nothing', () => {
    const { session, refusals } = open([FOLLOW], 'hero');
    const { document } = session;
    session.apply(addConstraint(session, 'follow', { object: 'cam' }));
    expect(refusals).toEqual([expect.stringMatching(/cam.*hero.*cam|hero.*cam.*hero/)]);
    expect(session.document).toBe(document);
  });

  test('an impact starts at the playhead and dies away, and each shake has its own seed', () => {
    const { session } = open([]);
    for (const preset of ['handHeld', 'impact']) session.apply(addShake(session, preset));
    expect(sectionsOf(session.document, 'shake')).toMatchObject([
      { start: 0, seed: 0 },
      { start: 30, end: 44, easeOut: 14, seed: 1 },
    ]);
  });

  test('a pick-up, a hand-over and a release do not jump', () => {
    const { session } = open([track('guard', { translation: { 0: [0, 0, 0], 100: [0, 0, 10] } })], 'prop');
    for (const [frame, object] of [[10, 'guard'], [10, 'hero'], [30, 'guard'], [70]]) {
      session.seek(frame);
      session.apply(addAttachment(session, object ? { object } : null));
    }
    expect(sectionsOf(session.document, 'attach').map(({ parent }) => parent)).toEqual(['hero', 'guard', null]);
    const places = [10, 30, 70, 99].flatMap((frame) => placeAt(session, frame, 'prop'));
    expectClose(places, [0, 0, 0, 2, 0, 0, 2, 0, 4, 2, 0, 4], 1e-6);
  });

  test('inside a shot, targets go through its bindings, and a prop stays handed over afterwards', () => {
    const sequences = {
      shot: { frameCount: 40, tracks: [{ kind: 'cameraCut', id: 'cuts', sections: [{ id: 'cut', camera: 'cam' }] }] },
    };
    const use = { id: 'use', sequence: 'shot', start: 20, end: 60, bindings: { hero: 'guard', guard: 'hero' } };
    const { session } = open([shots(use)], 'cam', 30, { sequences });
    session.enter(['use']);
    session.apply(addConstraint(session, 'follow', { object: 'hero' }));
    const [follow] = sectionsOf(session.document.sequences.shot, 'follow');
    expect([follow.target, sectionLabel(session.shown, follow, session.focus.resolve)]).toEqual(['guard', 'hero']);
    expectClose(placeAt(session, 50, 'cam'), [2, 1, 10], 1e-6);
    session.select({ track: 'cuts', section: 'cut' });
    session.apply(putSubject(session, { object: 'hero', joint: 'Head' }));
    expect(session.focus.sequence.tracks[0].sections[0].subjects).toEqual([{ object: 'guard', joint: 'Head' }]);
    session.select({ object: 'prop' });
    session.apply(addAttachment(session, { object: 'hero' }));
    expectClose(placeAt(session, 90, 'prop'), [6, 0, 0], 1e-6);
  });

  test.each([false, true])('a hand-over inside a shot takes over from the root, with keepWorld %s', (keepWorld) => {
    const held = on('attach', 'prop', { parent: 'hero', keepWorld });
    const use = { id: 'use', sequence: 'shot', start: 20, end: 60 };
    const { session, notices } = open([held, shots(use)], 'prop', 30, {
      sequences: { shot: { frameCount: 40, tracks: [] } },
    });
    session.enter(['use']);
    session.apply(addAttachment(session, { object: 'guard' }));
    expectClose(
      [29, 30, 90].map((frame) => placeAt(session, frame, 'prop')[0]),
      [2.9, 3, 3],
      1e-6,
    );
    expect(notices).toEqual([expect.stringContaining('outside this shot')]);
    session.apply({ type: 'setSection', track: 'shots', section: 'use', set: { start: 30, end: 70 } });
    expectClose(
      [35, 40, 90].map((frame) => placeAt(session, frame, 'prop')[0]),
      [3.5, 4, 4],
      1e-6,
    );
  });

  test('a hand-over to the holder is refused, and deleting the holder leaves no empty track', () => {
    const { session, refusals } = open([on('attach', 'prop', { parent: 'hero' })], 'prop', 30);
    session.apply(addAttachment(session, { object: 'hero' }));
    expect(refusals).toEqual(['hero already holds it on this frame. Pick another.']);
    session.select({ object: 'hero' });
    session.apply(removeObject(session.document, session.object));
    expect(session.document.tracks.filter(({ kind }) => kind === 'attach')).toEqual([]);
  });
});

describe('posing', () => {
  test('a key holds no shake, however often it is set, and a drag goes as far as asked', () => {
    const { session } = open([SHAKE]);
    for (let i = 0; i < 2; i++) session.apply(keySelectedObject(session));
    const keysId = session.selection.track;
    expect(channelOf(session.document, keysId)).toEqual({ 30: [0, 1, 10] });
    expect(channelOf(session.document, keysId, 'euler')).toEqual({ 30: [0, 0, 0] });
    manipulate(session, 'move', 0, 2);
    expect(channelOf(session.document, keysId)).toEqual({ 30: [2, 1, 10] });
    session.apply(keyCamera(session, { translation: [5, 5, 5], rotation: [0, 0, 0, 1] }, 'cam'));
    expect(channelOf(session.document, keysId)).toEqual({ 30: [5, 5, 5] });
    expect(channelOf(session.document, keysId, 'euler')).toEqual({ 30: [0, 0, 0] });
  });

  test.each([false, true])('dragging what a Follow places changes its offset, with local %s', (isLocal) => {
    const objects = [CAMERA, { id: 'hero', kind: 'box', rotation: QUARTER_TURN }];
    const { session, notices } = open([FOLLOW], 'cam', 30, { objects });
    session.select({ object: 'cam', track: 'follow', section: 'f' });
    session.apply(setLocal(session, isLocal));
    manipulate(session, 'move', 0, 2);
    expectClose(placeOf(session, 'cam'), [5, 1, 10], 1e-5);
    expect(session.object.translation).toEqual([0, 1, 10]);
    expect(notices).toEqual([expect.stringContaining('offset')]);
  });

  test('under a Follow of half weight, a drag still goes as far as asked', () => {
    const { session } = open([on('follow', 'cam', { target: 'hero', weight: 0.5 })]);
    manipulate(session, 'move', 1, 2);
    expectClose(placeOf(session, 'cam'), [1.5, 2.5, 5], 1e-6);
  });

  test('flying a camera that follows and looks at a target gives the view that was flown to', () => {
    const { session } = open([FOLLOW, LOOK]);
    const orbit = navigated(orbitAround(viewThrough(CAMERA, session.state), 5), 'orbit', 10, 5, 180);
    session.apply(flyCamera(session, CAMERA, true)(orbit));
    const { translation, rotation } = viewOf(orbit);
    expectClose(session.state.objects.cam.world, compose(translation, rotation, [1, 1, 1]), 1e-4);
    expect(session.document.objects[0]).toEqual(CAMERA);
  });

  test('a turn is refused if it would lose the target, or if the object is no camera', () => {
    const { session, refusals } = open([LOOK, { ...on('lookAt', 'prop', { target: 'hero' }), id: 'other' }]);
    manipulate(session, 'rotate', 1, 90);
    session.select({ object: 'prop' });
    manipulate(session, 'rotate', 1, 10);
    expect(refusals).toEqual([
      expect.stringContaining('leaves the frame'),
      expect.stringContaining('aims prop at hero'),
    ]);
    expect(session.canUndo).toBe(false);
  });

  test('a prop on a joint moves along the axes of the world, and its path follows the joint', () => {
    const objects = [...boxes('prop'), { id: 'hero', kind: 'model', asset: `sha256-${'a'.repeat(64)}` }];
    const held = on('attach', 'prop', { parent: 'hero', joint: 'Hand' });
    const { session } = open([held, track('prop', { translation: { 0: [0, 0, 0] } })], 'prop', 0, { objects });
    const hand = [{ node: 0, matrix: compose([0, 1, 0], QUARTER_TURN, [1, 1, 1]) }];
    session.setJoints({ chainOf: () => hand }, new Map());
    manipulate(session, 'move', 0, 2);
    expect(channelOf(session.document, 'prop')).toEqual({ 0: [0, 0, 2] });
    expectClose(traceMotion(session, 'prop').positions.at(-1), [11.9, 1, 0], 1e-6);
  });

  test('a prop that kept its place is keyed in the space of its keys', () => {
    const { session } = open([on('attach', 'prop', { parent: 'hero', start: 10, keepWorld: true })], 'prop');
    const pose = new PoseEditor(session, 'prop');
    session.apply(pose.key(pose.valuesFor({ translation: [2, 3, 0], rotation: [0, 0, 0, 1] })));
    expect(channelOf(session.document, session.selection.track)).toEqual({ 30: [0, 3, 0] });
  });

  test('the path of a camera follows its target, and one with only focusOn is traced alone', () => {
    expectClose(traceMotion(open([FOLLOW]).session, 'cam').positions.at(-1), [9.9, 1, 10], 1e-6);
    const { session } = open([], 'cam', 0, { objects: [{ ...CAMERA, focusOn: 'hero' }, ...boxes('hero')] });
    expect(traceMotion(session, 'cam').positions.at(-1)).toEqual([0, 1, 10]);
  });
});

describe('editing', () => {
  test('trimming a constraint leaves its offset, and the ease handle of a cut sets its blend', () => {
    const { session } = open([FOLLOW, { kind: 'cameraCut', id: 'cuts', sections: [{ id: 'c', camera: 'cam' }] }]);
    session.select({ track: 'follow', section: 'f' });
    session.apply(dragSection(session, 'start', 5));
    expect(sectionsOf(session.document, 'follow')).toMatchObject([{ start: 5, offset: [0, 1, 10] }]);
    session.select({ track: 'cuts', section: 'c' });
    session.apply(dragSection(session, 'easeIn', 12));
    expect(sectionsOf(session.document, 'cameraCut')).toEqual([{ id: 'c', camera: 'cam', blendIn: 12 }]);
  });

  test('another target drops the joint of the one before', () => {
    const { session } = open([on('lookAt', 'cam', { id: 'l', target: 'hero', joint: 'Head' })]);
    session.select({ track: 'lookAt', section: 'l' });
    session.apply(setTarget(session, 'target', { object: 'guard' }));
    expect(sectionsOf(session.document, 'lookAt')).toEqual([{ id: 'l', target: 'guard' }]);
  });

  test('choosing a joint aims at the joint itself, and leaves a follower in place', () => {
    const objects = [CAMERA, { id: 'hero', kind: 'model', asset: `sha256-${'a'.repeat(64)}` }];
    const look = on('lookAt', 'cam', { id: 'l', target: 'hero', offset: [0, 1.6, 0] });
    const { session } = open([FOLLOW, look], 'cam', 30, { objects });
    const head = [{ node: 0, matrix: compose([0, 1.5, 0], QUARTER_TURN, [1, 1, 1]) }];
    session.setJoints({ chainOf: () => head }, new Map());
    for (const [track, section] of [
      ['follow', 'f'],
      ['lookAt', 'l'],
    ]) {
      session.select({ track, section });
      session.apply(setTarget(session, 'target', { object: 'hero', joint: 'Head' }));
    }
    expect(sectionsOf(session.document, 'lookAt')).toEqual([{ id: 'l', target: 'hero', joint: 'Head' }]);
    expect(sectionsOf(session.document, 'follow')).toMatchObject([{ joint: 'Head', offset: [0, -0.5, 10] }]);
  });

  test('the first cut inside a shot leaves the shot its name', () => {
    const sequences = { sh010: { frameCount: 100, tracks: [] } };
    const { session } = open([shots({ id: 'use', name: 'sh010', sequence: 'sh010' })], 'cam', 0, { sequences });
    session.enter(['use']);
    session.apply(addCut(session));
    expect([session.focus.sequence.tracks.length, session.state.shot]).toEqual([1, 'sh010']);
  });

  test('deleting an object clears all that names it, and says so', () => {
    const cut = {
      kind: 'cameraCut',
      sections: [{ camera: 'cam', subjects: [{ object: 'hero', joint: 'Head' }, 'guard'] }],
    };
    const objects = [{ ...CAMERA, focusOn: 'hero' }, ...boxes('hero', 'guard')];
    const { session, notices } = open([FOLLOW, LOOK, cut], 'hero', 0, { objects });
    session.apply(removeObject(session.document, session.object));
    expect(JSON.stringify(session.document)).not.toContain('hero');
    expect(sectionsOf(session.document, 'cameraCut')[0].subjects).toEqual(['guard']);
    expect(notices).toEqual([
      'Deleted hero, with 1 track and 2 sections that used it. It is no longer the focus of cam, or a subject of 1 cut.',
    ]);
  });

  test('a copy of a camera follows too, and another parent leaves it in place', () => {
    const { session, refusals } = open([FOLLOW, LOOK]);
    const { world } = session.state.objects.cam;
    session.apply(duplicateSelected(session));
    session.apply(reparent(session, session.object, 'hero'));
    expect([refusals, session.object.parent]).toEqual([[], 'hero']);
    expectClose(session.state.objects[session.object.id].world, world, 1e-6);
  });
});
