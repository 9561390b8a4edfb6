import { expect, test } from 'vitest';
import { addFade, addSubtitle, copyForLanguage } from '../../../components/editor/model/add-overlay.js';
import { applyAtmosphere } from '../../../components/editor/model/atmosphere.js';
import { applyAngle } from '../../../components/editor/model/camera-key.js';
import { copyKeys, pasteKeys } from '../../../components/editor/model/clipboard.js';
import { keySelectedObject } from '../../../components/editor/model/key-object.js';
import { unitsOf } from '../../../components/editor/model/key-values.js';
import { KeyframeEditor } from '../../../components/editor/model/keyframe-editor.js';
import { switchProperty } from '../../../components/editor/model/optional-properties.js';
import { fovOfLens } from '../../../core/math/lens.js';
import { ATMOSPHERE_PRESETS } from '../../../core/tables/atmosphere-presets.js';
import { channelOf, openSession, selectKeys, shots, track } from './model-session.js';

const CAMERA = { id: 'cam', kind: 'camera', focalLength: 35 };
const SHOT = {
  tracks: [shots({ id: 'use', sequence: 'shot', start: 20, end: 60 })],
  sequences: { shot: { frameCount: 40, tracks: [] } },
};

function open(source = {}) {
  const opened = openSession({ aspect: 2, objects: [CAMERA], ...source });
  opened.session.select({ object: 'cam' });
  return opened;
}

const setLens = (session, millimetres) =>
  session.apply(new KeyframeEditor(session, 'cam').edit({ fov: fovOfLens(millimetres, 2) }, true));

test('a camera with a focal length is edited and keyed in millimetres', () => {
  const { session } = open();
  setLens(session, 50);
  expect(session.object).toEqual({ ...CAMERA, focalLength: 50 });
  session.apply(keySelectedObject(session, ['fov']));
  session.seek(10);
  setLens(session, 85);
  expect(channelOf(session.document, session.selection.track, 'focalLength')).toEqual({ 0: 50, 10: 85 });
  const units = unitsOf({ channels: {} }, 'focalLength', 2);
  expect([units.symbol, units.show([85]), units.store([40])]).toEqual(['mm', [85], 40]);
});

test('a lens goes in the channel that its section has, whether typed or suggested', () => {
  const { session } = open({ tracks: [track('cam', { fov: { 0: 40 } })] });
  session.seek(10);
  setLens(session, 9);
  expect(channelOf(session.document, 'cam', 'fov')).toEqual({ 0: 40, 10: 90 });
  const other = open({ tracks: [track('cam', { focalLength: { 0: 50 } })] }).session;
  applyAngle(other, {
    angle: { translation: [0, 0, 0], rotation: [0, 0, 0, 1], fov: 90 },
    frame: 5,
    notedOn: other.shown,
  });
  expect(channelOf(other.document, 'cam', 'focalLength')).toEqual({ 0: 50, 5: 9 });
});

test('inside a shot, a lens that is animated outside gets millimetres to add', () => {
  const { session } = open({ ...SHOT, tracks: [...SHOT.tracks, track('cam', { focalLength: { 0: 50 } })] });
  session.seek(30);
  session.enter(['use']);
  setLens(session, 70);
  expect(session.state.objects.cam.fov).toBeCloseTo(fovOfLens(70, 2), 4);
});

test('pasted lens keys are converted to the channel that is there', () => {
  const tracks = [track('cam', { focalLength: { 0: 50 } }), track('wide', { fov: { 0: 90 } })];
  const { session } = open({ objects: [CAMERA, { id: 'wide', kind: 'camera' }], tracks });
  selectKeys(session, 'wide', 0);
  const copied = copyKeys(session);
  session.select({ object: 'cam' });
  session.seek(10);
  session.apply(pasteKeys(session, copied));
  expect(channelOf(session.document, 'cam', 'focalLength')).toEqual({ 0: 50, 10: 9 });
});

test('an f-stop switches on and off, unless it has keys', () => {
  const { session, refusals } = open();
  const switchTo = (isOn) => session.apply(switchProperty(session, session.object, 'fStop', isOn));
  switchTo(true);
  expect(session.state.view.fStop).toBe(2.8);
  switchTo(false);
  expect(session.object).toEqual(CAMERA);
  switchTo(true);
  session.apply(keySelectedObject(session, ['fStop']));
  switchTo(false);
  expect([refusals.length, session.object.fStop]).toEqual([1, 2.8]);
});

test('a preset adds one atmosphere, and inside a shot changes that shot alone', () => {
  const { session, refusals } = open(SHOT);
  for (const preset of ['day', 'dusk']) session.apply(applyAtmosphere(session, preset, true));
  expect(session.document.objects).toHaveLength(2);
  session.apply(switchProperty(session, session.object, 'fogDistance', false));
  session.seek(30);
  session.enter(['use']);
  session.apply(applyAtmosphere(session, 'night', true));
  expect(refusals).toEqual([]);
  expect(session.state.objects.atmosphere).toMatchObject(ATMOSPHERE_PRESETS.night.values);
  session.seek(70);
  expect(session.state.objects.atmosphere.exposure).toBe(ATMOSPHERE_PRESETS.dusk.values.exposure);
});

test('fades are black on the first and last frames, and a second click adds none', () => {
  const { session, refusals } = open();
  session.seek(50);
  for (const direction of ['in', 'out', 'out']) session.apply(addFade(session, direction));
  const opacities = [0, 50, 99].map((frame) => {
    session.seek(frame);
    return session.state.fade?.opacity ?? 0;
  });
  expect([opacities, refusals.length]).toEqual([[1, 0, 1], 1]);
});

test('inside a shot that is trimmed, a fade out ends where the shot does', () => {
  const { session } = open({ ...SHOT, sequences: { shot: { frameCount: 90, tracks: [] } } });
  session.seek(30);
  session.enter(['use']);
  session.apply(addFade(session, 'out'));
  expect(session.focus.sequence.tracks[0].sections).toMatchObject([{ start: 16, end: 40 }]);
});

test('a line stops at the next one, and goes in the language of the selected track', () => {
  const { session } = open();
  for (const frame of [30, 10]) {
    session.seek(frame);
    session.apply(addSubtitle(session));
  }
  session.apply(copyForLanguage(session, session.document.tracks[0], 'fr'));
  session.seek(90);
  session.apply(addSubtitle(session));
  const lines = session.document.tracks.map(({ language, sections }) => [
    language,
    ...sections.map(({ end }) => end).sort(),
  ]);
  expect(lines).toEqual([
    ['en', 30, 78],
    ['fr', 30, 78, undefined],
  ]);
});
