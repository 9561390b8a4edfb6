import { describe, expect, test } from 'vitest';
import { SHAPE_SURFACES } from '../../../core/analyze/geometry/shape-surfaces.js';
import { lint } from '../../../core/index.js';
import { documentWith, keys, keysTrack, playTrack, yaw } from '../../support/documents.js';

/** It looks along −Z at the origin. At 10 m its frame is 20 m high, and as wide with an aspect of 1. */
const CAM = { id: 'cam', kind: 'camera', translation: [0, 0, 10], fov: 90 };
const HERO = { id: 'hero', kind: 'box', name: 'Ada' };
const WALL = { id: 'wall', kind: 'box', translation: [0, 0, 5], scale: [4, 4, 0.2] };
const cuts = (...sections) => ({ kind: 'cameraCut', sections });
const onHero = (fields) => cuts({ name: 'sh010', camera: 'cam', subjects: ['hero'], ...fields });
const move = (object, axis, ...rows) => keysTrack(object, { [`translation.${axis}`]: keys(...rows) });
const findings = (objects, tracks, fields) => lint(documentWith({ aspect: 1, objects, tracks, ...fields }));
const found = (...given) => findings(...given).map(({ rule, frame, endFrame }) => [rule, frame, endFrame]);

describe('subject-out-of-frame', () => {
  const walk = move('hero', 'x', [0, 0.1], [100, 25.1]);

  test('begins once all of the body has left', () => {
    // The far corner, at x − 0.5 and 10.5 m deep, is the last to leave, once x passes 11.
    expect(findings([CAM, HERO], [onHero(), walk])).toEqual([
      {
        rule: 'subject-out-of-frame',
        severity: 'error',
        shot: 'sh010',
        frame: 44,
        endFrame: 100,
        object: 'hero',
        message: 'In the shot "sh010", "Ada" is out of frame on frames 44 to 99.',
      },
    ]);
  });

  test("uses the document's aspect", () => {
    expect(found([CAM, HERO], [onHero(), walk], { aspect: 2 })).toEqual([['subject-out-of-frame', 86, 100]]);
  });

  test.each([
    ['behind the camera', [CAM, { ...HERO, translation: [0, 0, 12] }]],
    ['beyond the far plane', [{ ...CAM, far: 5 }, HERO]],
    [
      'beside an orthographic frame',
      [
        { ...CAM, orthoHeight: 2 },
        { ...HERO, translation: [2, 0, 0] },
      ],
    ],
    ['that is an empty', [CAM, { id: 'hero', kind: 'empty', translation: [0, 11, 0] }]],
  ])('finds a subject %s', (_, objects) => {
    expect(found(objects, [onHero()])).toEqual([['subject-out-of-frame', 0, 100]]);
  });

  test('allows a close-up of a group whose origin is out of frame, and a shoulder at the edge', () => {
    const feet = { id: 'hero', kind: 'empty', translation: [0, -2, 9] };
    expect(
      found([CAM, feet, { id: 'head', kind: 'sphere', parent: 'hero', translation: [0, 2, 0] }], [onHero()]),
    ).toEqual([]);
    expect(found([CAM, { ...HERO, kind: 'capsule', translation: [0.9, -0.5, 9.4] }], [onHero()])).toEqual([]);
  });

  test('is silent under a full fade and during a blend', () => {
    const away = { ...CAM, id: 'away', rotation: yaw(180) };
    const blend = cuts({ camera: 'away', end: 40 }, { camera: 'cam', start: 40, blendIn: 30, subjects: ['hero'] });
    expect(found([CAM, away, HERO], [blend])).toEqual([]);
    const fade = { kind: 'fade', sections: [{ start: 60 }] };
    expect(found([CAM, HERO], [onHero(), walk, fade])).toEqual([['subject-out-of-frame', 44, 60]]);
  });

  test('follows the bindings of a shot', () => {
    const extra = { id: 'extra', kind: 'box', translation: [50, 0, 0] };
    const sequences = { shot: { frameCount: 100, tracks: [onHero()] } };
    const shot = playTrack('shot', { start: 20, bindings: { hero: 'extra' } });
    expect(findings([CAM, HERO, extra], [shot], { sequences })).toMatchObject([{ object: 'extra', frame: 20 }]);
  });
});

describe('subject-hidden', () => {
  test('names what hides it', () => {
    expect(findings([CAM, HERO, WALL], [onHero()])).toMatchObject([
      { rule: 'subject-hidden', message: 'In the shot "sh010", "Ada" is hidden behind "wall" on frames 0 to 99.' },
    ]);
  });

  test('lasts while a passer-by covers it', () => {
    const passing = move('wall', 'x', [0, -25], [100, 25]);
    expect(found([CAM, HERO, WALL], [onHero(), passing], { fps: 24 })).toEqual([['subject-hidden', 47, 54]]);
  });

  test.each([
    ['covers half of it', { ...WALL, translation: [2, 0, 5] }],
    ['is behind it', { ...WALL, translation: [0, 0, -5] }],
    ['is not visible', { ...WALL, visible: false }],
    ['is part of it', { ...WALL, parent: 'hero' }],
    ['is nearer than the near plane', { ...WALL, translation: [0, 0, 9.95], scale: [1, 1, 0.01] }],
  ])('allows a wall that %s', (_, wall) => {
    expect(found([CAM, HERO, wall], [onHero()])).toEqual([]);
  });

  test('allows a shield for as long as it is held', () => {
    const holding = { kind: 'attach', object: 'wall', sections: [{ parent: 'hero', end: 30 }] };
    expect(found([CAM, HERO, WALL], [onHero(), holding])).toEqual([['subject-hidden', 30, 100]]);
  });

  test('allows it for under a quarter of a second, unless that is the whole shot', () => {
    const wipe = (end) => keysTrack('wall', { visible: keys([0, false], [40, true], [end, false]) });
    const hidden = (...tracks) => found([CAM, HERO, WALL], tracks, { fps: 24 });
    expect(hidden(onHero(), wipe(45))).toEqual([]);
    expect(hidden(onHero(), wipe(46))).toEqual([['subject-hidden', 40, 46]]);
    expect(hidden(onHero({ start: 40, end: 43 }), wipe(45))).toEqual([['subject-hidden', 40, 43]]);
  });

  test('finds a subject that is switched off', () => {
    const vanish = keysTrack('hero', { visible: keys([0, true], [70, false]) });
    expect(found([CAM, HERO], [onHero(), vanish])).toEqual([['subject-hidden', 70, 100]]);
  });
});

describe('crosses-the-line', () => {
  const pair = [
    { ...HERO, translation: [-1, 0, 0] },
    { id: 'foe', kind: 'box', translation: [1, 0, 0] },
  ];
  const cutTo = (camera, fields) =>
    findings(
      [CAM, { ...CAM, id: 'next', ...camera }, ...pair],
      [
        cuts(
          { name: 'sh010', camera: 'cam', end: 40, subjects: ['hero', 'foe'] },
          { name: 'sh020', camera: 'next', start: 40, subjects: ['foe', 'hero'], ...fields },
        ),
      ],
    );
  const reverse = { translation: [0, 0, -10], rotation: yaw(180) };

  test('finds a cut to the other side', () => {
    const message =
      'The cut from the shot "sh010" to the shot "sh020" crosses the line between "foe" and "Ada", so they have ' +
      'swapped sides on frames 40 to 99.';
    expect(cutTo(reverse)).toEqual([
      {
        rule: 'crosses-the-line',
        severity: 'warning',
        shot: 'sh020',
        frame: 40,
        endFrame: 100,
        object: 'next',
        message,
      },
    ]);
  });

  test.each([
    ['an over-the-shoulder shot on the same side', { translation: [3, 1, 1], rotation: yaw(80) }, {}],
    ['a shot along the line', { translation: [6, 4, -0.05], rotation: yaw(90) }, {}],
    ['a shot of one of them', reverse, { subjects: ['foe'] }],
  ])('allows %s', (_, camera, fields) => expect(cutTo(camera, fields)).toEqual([]));

  test('allows a blend across it', () => {
    expect(cutTo({ ...reverse, translation: [0, 4, -10] }, { blendIn: 30 })).toEqual([]);
  });
});

describe('camera-through-wall', () => {
  test('finds a thin wall between two frames, with no subjects or cuts', () => {
    expect(findings([CAM, WALL], [move('cam', 'z', [0, 55.5], [100, -44.5])])).toEqual([
      {
        rule: 'camera-through-wall',
        severity: 'error',
        frame: 51,
        endFrame: 52,
        object: 'cam',
        message: 'In the shot through "cam", the camera passes through "wall" on frame 51.',
      },
    ]);
  });

  test('finds a wall that moves through a still camera', () => {
    expect(found([CAM, WALL], [move('wall', 'z', [0, 0.5], [100, 100.5])])).toEqual([['camera-through-wall', 10, 11]]);
  });

  test('finds a camera inside a solid, unless that carries it', () => {
    const ball = { id: 'ball', kind: 'sphere', translation: [0, 0.1, 10] };
    expect(findings([CAM, ball], [])[0].message).toContain('the camera is inside "ball" on frames 0 to 99');
    expect(found([{ ...CAM, translation: [0, 0.2, 0], parent: 'ball' }, ball], [])).toEqual([]);
  });

  test('finds a new camera inside a new shape, where both stand at the origin', () => {
    expect(found([{ id: 'cam', kind: 'camera' }, HERO], [])).toEqual([['camera-through-wall', 0, 100]]);
  });

  test('is not found across a cut, even to the same camera', () => {
    const jump = move('cam', 'z', [0, 10, { interpolation: 'hold' }], [50, 1]);
    const shots = cuts({ camera: 'cam', end: 50 }, { camera: 'cam', start: 50 });
    expect(found([CAM, WALL], [shots, jump])).toEqual([['position-pop', 50, undefined]]);
  });

  test('finds a blend that flies through one', () => {
    const shots = cuts({ camera: 'cam', end: 50 }, { camera: 'near', start: 50, blendIn: 10 });
    const near = { ...CAM, id: 'near', translation: [0, 0, 0] };
    expect(found([CAM, near, WALL], [shots])).toEqual([['camera-through-wall', 55, 56]]);
  });
});

test.each([
  ['box', 0.4, 0.4, 0.5],
  ['sphere', 0.3, 0, 0.4],
  ['sphere', 0.4, 0.4, undefined],
  ['cylinder', 0.3, 0.45, 0.4],
  ['cone', 0, 0, 0.25],
  ['cone', 0.3, 0.4, undefined],
  ['capsule', 0, 0.8, 0.4],
  ['capsule', 0.45, 0.9, undefined],
  ['plane', 0, 0, undefined],
])('a line along Z meets a %s at x = %d and y = %d where z is %s', (kind, x, y, z) => {
  const share = SHAPE_SURFACES[kind].hit({ from: [x, y, 1], to: [x, y, -1] }, 'all');
  expect(share && 1 - 2 * share).toEqual(z && expect.closeTo(z, 3));
});
