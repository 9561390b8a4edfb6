import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { compile, evaluate, explain, Player, recompile, threeHost } from '../../../core/index.js';
import { documentWith, holdX, keys, keysTrack, playTrack, templateWith, xAt, yaw } from '../../support/documents.js';
import { expectClose, expectSameRotation, refusal } from '../../support/expect.js';

const track = (kind, object, ...sections) => ({ kind, object, sections });
const runX = (object, section) => keysTrack(object, { 'translation.x': keys([0, 0], [100, 100]) }, section);
const placeOf = (template, frame, id) => evaluate(template, frame).objects[id].world.slice(12, 15);
const box = (id, fields) => ({ id, kind: 'box', ...fields });
const camera = (id, fields) => ({ id, kind: 'camera', ...fields });

describe('follow', () => {
  test("adds its offset along the world's axes, or the target's, whatever the target's scale", () => {
    const objects = [box('a'), box('b', { translation: [10, 0, 0], rotation: yaw(90), scale: [5, 5, 5] })];
    const at = (local) =>
      placeOf(
        templateWith({ objects, tracks: [track('follow', 'a', { target: 'b', offset: [0, 1, 2], local })] }),
        0,
        'a',
      );
    expectClose(at(false), [10, 1, 2]);
    expectClose(at(true), [12, 1, 0]);
  });

  test('with lag takes the mean of this frame and those before, back to the start of its section', () => {
    const template = templateWith({ tracks: [runX('b'), track('follow', 'a', { target: 'b', lag: 4, start: 10 })] });
    expectClose(xAt(template, [9, 10, 11, 14, 50]), [0, 10, 10.5, 12, 48]);
  });

  test('lags by the frames of its own sequence', () => {
    const sequences = { shot: { frameCount: 200, tracks: [track('follow', 'a', { target: 'b', lag: 4 })] } };
    expectClose(xAt(templateWith({ tracks: [runX('b'), playTrack('shot', { timeScale: 2 })], sequences }), [50]), [49]);
  });

  test('blends over the keys by its weight, and leaves them to be read', () => {
    const template = templateWith({
      tracks: [holdX('a', 2), holdX('b', 10), track('follow', 'a', { target: 'b', weight: 0.25 })],
    });
    const { translation, keyed } = evaluate(template, 0).objects.a;
    expect([translation[0], keyed.translation[0]]).toEqual([4, 2]);
    expect(explain(template, 0).constraints.a).toMatchObject([
      { kind: 'follow', target: 'b', share: 0.25, point: [10, 0, 0] },
    ]);
  });

  test('drives a live object, and gives it back when the section ends', () => {
    const live = Object.assign(new Object3D(), { name: 'a' });
    live.position.set(1, 2, 3);
    const template = templateWith({ tracks: [holdX('b', 10), track('follow', 'a', { target: 'b', end: 5 })] });
    const player = new Player(template, { host: threeHost(new Object3D().add(live)) });
    player.seek(0);
    expect(live.position.toArray()).toEqual([10, 0, 0]);
    player.seek(5);
    expect(live.position.toArray()).toEqual([1, 2, 3]);
  });
});

describe('lookAt', () => {
  const aimed = (object, section, fields) =>
    evaluate(
      templateWith({
        objects: [object, box('b', { translation: [3, 4, -5] })],
        tracks: [track('lookAt', 'a', { target: 'b', ...section })],
        ...fields,
      }),
      0,
    );
  const towards = new Vector3(3, 4, -5).normalize();

  test.each([
    ['camera', -1],
    ['light', -1],
    ['box', 1],
  ])('aims a %s along %i Z, with no roll', (kind, sign) => {
    const { world } = aimed({ id: 'a', kind }).objects.a;
    expectClose(world.slice(8, 11), towards.clone().multiplyScalar(sign).toArray());
    expectClose(world[1], 0);
  });

  test('puts the target where `screen` says, at the aspect of the document', () => {
    const { view } = aimed(camera('a', { focalLength: 24 }), { screen: [0.5, -0.4] }, { aspect: 2.39 });
    const eye = new PerspectiveCamera(view.fov, 2.39);
    eye.quaternion.fromArray(view.rotation);
    eye.updateMatrixWorld();
    expectClose(new Vector3(3, 4, -5).project(eye).toArray().slice(0, 2), [0.5, -0.4]);
    expectClose(eye.matrixWorld.elements[1], 0);
  });

  test('leaves an object that is at its target, and can look straight down', () => {
    expectSameRotation(aimed(camera('a', { translation: [3, 4, -5], rotation: yaw(30) })).view.rotation, yaw(30));
    expectSameRotation(aimed(camera('a', { translation: [3, 9, -5] })).view.rotation, [
      -Math.SQRT1_2,
      0,
      0,
      Math.SQRT1_2,
    ]);
  });
});

test('a shake is smooth, stays within its amplitude, and has the same numbers everywhere', () => {
  const frames = Array.from({ length: 100 }, (_, frame) => frame);
  const shaken = (seed) =>
    xAt(templateWith({ tracks: [track('shake', 'a', { translation: 0.5, frequency: 2, seed })] }), frames);
  const xs = shaken(1);
  expect(Math.max(...xs.map(Math.abs))).toBeLessThan(0.5);
  expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(0.3);
  expect(Math.max(...xs.slice(1).map((x, i) => Math.abs(x - xs[i])))).toBeLessThan(0.14);
  expect(shaken(2)).not.toEqual(xs);
  expect([xs[0], xs[50]]).toMatchInlineSnapshot(`
    [
      0.006461884089124699,
      0.14129220756679117,
    ]
  `);
});

describe('a cycle of targets', () => {
  const refused = (fields) => refusal(() => documentWith(fields));

  test('is refused with its path', () => {
    const error = refused({
      tracks: [track('follow', 'a', { target: 'b' }), track('lookAt', 'b', { target: 'a', start: 7 })],
    });
    expect(error.code).toBe('cycle');
    expect(error.message).toBe(
      'tracks[0].sections[0].target: a cycle of targets on frame 7: a → b → a (a follows b, which looks at a); make one target an empty instead',
    );
  });

  test('is found through parents, and through the bindings and loops of sub-sequences', () => {
    expect(
      refused({ objects: [box('a'), box('b', { parent: 'a' })], tracks: [track('follow', 'a', { target: 'b' })] })
        .message,
    ).toContain('a → b → a');
    const sequences = { chase: { frameCount: 10, tracks: [track('follow', 'hunter', { target: 'prey', end: 2 })] } };
    const chase = playTrack('chase', { loop: true, bindings: { hunter: 'b', prey: 'a' } });
    const during = (start) => ({
      tracks: [chase, track('follow', 'a', { target: 'b', start, end: start + 5 })],
      sequences,
    });
    expect(refused(during(36)).message).toContain('on frame 40');
    expect(documentWith(during(33)).tracks).toHaveLength(2);
  });

  test('is not made by two that take turns', () => {
    const tracks = [
      holdX('a', 1),
      holdX('b', 2),
      track('follow', 'a', { target: 'b', end: 50 }),
      track('follow', 'b', { target: 'a', start: 50 }),
    ];
    expect([xAt(templateWith({ tracks }), [0, 50]), xAt(templateWith({ tracks }), [0, 50], 'b')]).toEqual([
      [2, 1],
      [2, 1],
    ]);
  });

  test('is refused, as is a chain that is too long', () => {
    const ids = Array.from({ length: 40 }, (_, i) => `o${i}`);
    const tracks = ids.slice(1).map((id, i) => track('follow', id, { target: ids[i] }));
    expect(refused({ objects: ids.map((id) => box(id)), tracks }).message).toContain(
      '33 targets in one chain; the limit is 32',
    );
  });
});

describe('keepWorld', () => {
  const objects = [box('cup', { translation: [5, 1, 0] }), box('a', { rotation: yaw(90), scale: [1, 2, 3] }), box('b')];
  const runZ = keysTrack('b', { 'translation.z': keys([0, 0], [100, 200]) });
  const held = (...sections) => track('attach', 'cup', ...sections.map((section) => ({ keepWorld: true, ...section })));

  test('makes no jump at a pick-up, a hand-over or a release', () => {
    const attach = held(
      { start: 10, end: 30, parent: 'a' },
      { start: 30, end: 40, parent: 'b' },
      { start: 40, parent: null },
    );
    const template = templateWith({ objects, tracks: [runX('a'), runZ, attach] });
    const places = [10, 20, 30, 35, 40, 99].flatMap((frame) => placeOf(template, frame, 'cup'));
    expectClose(places, [5, 1, 0, 15, 1, 0, 25, 1, 0, 25, 1, 10, 25, 1, 20, 25, 1, 20]);
    expectClose(evaluate(template, 35).objects.cup.world.slice(0, 12), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]);
  });

  test('lasts after a section that keeps its value', () => {
    const template = templateWith({
      objects,
      tracks: [runX('a'), held({ start: 10, end: 20, parent: 'a', whenFinished: 'keep' })],
    });
    expectClose(placeOf(template, 60, 'cup'), [55, 1, 0]);
  });

  test('makes no jump under a transform origin', () => {
    const tracks = [holdX('cup', 5), held({ start: 10, parent: 'b' })];
    const template = templateWith({ objects, tracks, origin: { translation: [0, 0, 7], rotation: yaw(90) } });
    expectClose(evaluate(template, 10).objects.cup.world, evaluate(template, 9).objects.cup.world);
  });

  test('lets a parent and its child swap places on one frame', () => {
    const swap = [
      held({ start: 10, parent: null }),
      track('attach', 'b', { start: 10, parent: 'cup', keepWorld: true }),
    ];
    const template = templateWith({
      objects: [box('cup', { parent: 'b', translation: [5, 1, 0] }), box('b')],
      tracks: [runZ, ...swap],
    });
    expectClose([...placeOf(template, 10, 'cup'), ...placeOf(template, 10, 'b')], [5, 1, 20, 0, 0, 20]);
  });

  test('adds up over thousands of passes of a loop', () => {
    const sequences = { pass: { frameCount: 2, tracks: [held({ end: 1, parent: 'b' }, { start: 1, parent: null })] } };
    const walk = keysTrack('b', { 'translation.z': keys([0, 0], [1, 1]) }, { after: 'linear' });
    const template = templateWith({
      frameCount: 10_000,
      objects,
      tracks: [walk, playTrack('pass', { loop: true })],
      sequences,
    });
    expectClose(placeOf(template, 9999, 'cup'), [5, 1, 5000]);
  });
});

describe('a cut with blendIn', () => {
  const objects = [camera('a', { fov: 20 }), camera('b', { translation: [0, 8, 0], rotation: yaw(80), fov: 60 })];
  const cuts = (...sections) => ({ kind: 'cameraCut', sections });
  const blend = cuts({ camera: 'a', end: 50 }, { camera: 'b', start: 50, blendIn: 20 });

  test('eases position, rotation and lens from a camera that plays on', () => {
    const template = templateWith({ objects, tracks: [runX('a'), blend] });
    const { view, camera: live } = evaluate(template, 55);
    const share = 3 / 16 - 2 / 64;
    expectClose([...view.translation, view.fov], [55 * (1 - share), 8 * share, 0, 20 + 40 * share]);
    expectSameRotation(view.rotation, yaw(80 * share));
    expect([live, view.blend]).toEqual(['b', { from: 'a', progress: share }]);
    expect(evaluate(template, 70).view).toEqual({
      translation: [0, 8, 0],
      rotation: evaluate(template, 70).objects.b.rotation,
      fov: 60,
    });
  });

  test('holds the camera of a sub-sequence that has ended', () => {
    const sequences = {
      first: { frameCount: 50, tracks: [cuts({ camera: 'a' }), runX('a')] },
      second: { frameCount: 50, tracks: [cuts({ camera: 'b', blendIn: 20 })] },
    };
    const template = templateWith({
      objects,
      sequences,
      tracks: [playTrack('first', { end: 50 }), playTrack('second', { start: 50 })],
    });
    expectClose(
      [50, 60].map((frame) => evaluate(template, frame).view.translation[0]),
      [50, 25],
    );
  });

  test("eases to a host's own camera, wherever that is now", () => {
    const cameras = { b: { translation: [0, 0, 4], rotation: [0, 0, 0, 1], fov: 70 } };
    const player = new Player(templateWith({ objects, tracks: [blend] }), { instanceData: { cameras } });
    player.seek(60);
    expect([player.view.translation, player.view.fov]).toEqual([[0, 0, 2], 45]);
    cameras.b.translation = [0, 0, 10];
    expect(player.view.translation).toEqual([0, 0, 5]);
  });

  test('is the only way to ease a cut', () => {
    const template = templateWith({ objects, tracks: [cuts({ camera: 'b', start: 50, easeIn: 20 })] });
    expect(evaluate(template, 51).view.translation).toEqual([0, 8, 0]);
  });
});

describe('a lens', () => {
  const fovOf = (millimetres, aspect) => (Math.atan(18 / aspect / millimetres) * 360) / Math.PI;

  test('in millimetres follows the aspect, also when that is edited', () => {
    const document = documentWith({ objects: [camera('a', { focalLength: 50 })] });
    const template = compile(document);
    expectClose(evaluate(template, 0).view.fov, fovOf(50, 16 / 9));
    expectClose(evaluate(recompile(template, { ...document, aspect: 2.39 }), 0).view.fov, fovOf(50, 2.39));
  });

  test.each([
    ['absolute', 30],
    ['relative', 80],
    ['additive', 80],
  ])('is keyed in millimetres by a %s section', (blend, lens) => {
    const tracks = [keysTrack('a', { focalLength: keys([0, 20], [10, 40]) }, { blend })];
    expectClose(
      evaluate(templateWith({ objects: [camera('a', { focalLength: 50 })], tracks }), 5).view.fov,
      fovOf(lens, 16 / 9),
    );
  });

  test('cannot be given twice', () => {
    expect(refusal(() => documentWith({ objects: [camera('a', { fov: 40, focalLength: 50 })] })).message).toContain(
      'not both',
    );
    const tracks = [keysTrack('a', { fov: keys([0, 40]), focalLength: keys([0, 50]) })];
    expect(refusal(() => documentWith({ tracks })).message).toContain('both focalLength and fov');
  });

  test('is focused by focusOn, then by keys, then by focus sections', () => {
    const objects = [
      camera('cam', { fStop: 2, focusOn: 'a' }),
      box('a', { translation: [3, 0, -4] }),
      box('b', { translation: [0, 0, -20] }),
    ];
    const tracks = [
      keysTrack('cam', { focusDistance: keys([0, 8]) }, { start: 10, weight: 0.5 }),
      track('focus', 'cam', { target: 'b', start: 20, easeIn: 10 }),
    ];
    const template = templateWith({ objects, tracks });
    expect([0, 10, 25, 30].map((frame) => evaluate(template, frame).view.focusDistance)).toEqual([4, 6, 13, 20]);
    expect(evaluate(template, 25).objects.cam).toMatchObject({ focusDistance: 13, fStop: 2 });
  });
});

test('a state has a fade and subtitles only while there are some', () => {
  const tracks = [
    { kind: 'fade', sections: [{ start: 10, end: 30, easeIn: 10, color: '#fff' }] },
    { kind: 'subtitle', language: 'fr', sections: [{ start: 15, end: 16, text: 'Halte !', speaker: 'Garde' }] },
  ];
  const template = templateWith({ tracks });
  expect(Object.keys(evaluate(template, 10))).toEqual(['frame', 'camera', 'shot', 'view', 'objects']);
  expect(evaluate(template, 15)).toMatchObject({
    view: null,
    fade: { color: '#ffffff', opacity: 0.5 },
    subtitles: [{ language: 'fr', text: 'Halte !', speaker: 'Garde' }],
  });
  expect(explain(template, 15).overlays).toMatchObject([
    { kind: 'fade', share: 0.5 },
    { kind: 'subtitle', share: 1 },
  ]);
});

test.each([
  [{ tracks: [track('attach', 'a', { parent: 'b', socket: 'hand' })] }, 'unknown field; you may mean "joint"'],
  [{ objects: [camera('a', { aperture: 2 })] }, 'unknown field; you may mean "fStop"'],
  [{ tracks: [{ kind: 'follow', object: 'a', target: 'b' }] }, 'unknown field; it belongs on a section of this track'],
])("another tool's word for a field is answered with ours: %j", (fields, message) => {
  expect(refusal(() => documentWith(fields)).message).toContain(message);
});
