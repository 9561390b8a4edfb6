import { BoxGeometry, Mesh, MeshBasicMaterial, Object3D, PerspectiveCamera } from 'three';
import { describe, expect, test } from 'vitest';
import {
  EvaluationGroup,
  evaluate,
  eventsBetween,
  explain,
  Player,
  sequenceId,
  threeHost,
} from '../../../core/index.js';
import { eventTrack, holdX, keys, keysTrack, playTrack, templateWith, xAt, yaw } from '../../support/documents.js';
import { expectClose, expectSameRotation, refusal } from '../../support/expect.js';

// Worked out apart from the code, from the description in docs/evaluation.md.
const SHOT_ID = 5931650754804073;
const WALK_ID = 7147505787674491;

describe('transport', () => {
  function listening(fields = {}) {
    const fired = [];
    const template = templateWith({
      frameCount: 10,
      tracks: [eventTrack([0, 'first'], [5, 'middle'], [9, 'last'], [10, 'never'])],
      ...fields,
    });
    return { fired, player: new Player(template, { onEvent: ({ name }) => fired.push(name) }) };
  }

  test('plays to the end, holds the last frame, and starts over when played again', () => {
    const { player, fired } = listening();
    player.advance(3);
    expect(player.frame).toBe(0);
    player.play();
    player.advance(25);
    expect([player.frame, player.playing, fired]).toEqual([9, false, ['first', 'middle', 'last']]);
    player.play();
    player.advance(1);
    expect([player.frame, fired.at(-1)]).toEqual([1, 'first']);
  });

  test('follows its rate, its direction and the loop', () => {
    const { player, fired } = listening({ loop: true });
    player.rate = 2;
    player.play();
    player.advanceSeconds(0.2);
    expect(player.frame).toBe(2);
    player.reverse();
    player.advance(2);
    expect([player.frame, fired]).toEqual([8, ['first', 'middle', 'last', 'first', 'first', 'last']]);
  });

  test('fires nothing on a seek, and goes on from there', () => {
    const { player, fired } = listening();
    player.play();
    player.seek(9);
    player.seek(5);
    expect(fired).toEqual([]);
    player.advance(1);
    expect(fired).toEqual(['middle']);
  });

  test('refuses a time that is not a number', () => {
    expect(() => listening().player.seek(Number.NaN)).toThrow(RangeError);
  });

  test('sweeps a loop that wraps a hundred million times as fast as any other', () => {
    const sequences = { buzz: { frameCount: 1, tracks: [eventTrack([5, 'out of reach'])] } };
    expect(
      eventsBetween(templateWith({ tracks: [playTrack('buzz', { loop: true, timeScale: 1e6 })], sequences }), 0, 100),
    ).toEqual([]);
  });
});

test('sequence ids are the documented hash, child first', () => {
  const template = templateWith({
    tracks: [playTrack('outer', { id: 'sh010' })],
    sequences: {
      outer: { frameCount: 9, tracks: [playTrack('inner', { id: 'walk' })] },
      inner: { frameCount: 9, tracks: [eventTrack([1, 'step'])] },
    },
  });
  expect(eventsBetween(template, 0, 9)).toEqual([{ frame: 1, name: 'step', payload: null, sequenceId: WALK_ID }]);
  expect([sequenceId([]), sequenceId(['sh010']), sequenceId(['walk', 'sh010'])]).toEqual([0, SHOT_ID, WALK_ID]);
});

test('the shot is named by its cut, or else by its sub-sequence', () => {
  const cut = (section) => ({ kind: 'cameraCut', sections: [{ camera: 'two', ...section }] });
  const template = templateWith({
    objects: [
      { id: 'one', kind: 'camera' },
      { id: 'two', kind: 'camera' },
    ],
    tracks: [
      cut({ name: 'wide', end: 10 }),
      playTrack('shot', { id: 'sh020', start: 10, end: 20 }),
      playTrack('prop', { start: 20 }),
    ],
    sequences: {
      shot: { frameCount: 10, tracks: [cut({}), playTrack('prop', { name: 'flag', start: 2 })] },
      prop: { frameCount: 9 },
    },
  });
  const states = [5, 15, 25].map((frame) => evaluate(template, frame));
  expect(states.map(({ camera, shot }) => [camera, shot])).toEqual([
    ['two', 'wide'],
    ['two', 'sh020'],
    ['one', null],
  ]);
});

test('parents carry position and visibility, and a cycle made by bindings is broken', () => {
  const template = templateWith({
    objects: [
      { id: 'b', kind: 'box', parent: 'a', translation: [0, 0, 1] },
      { id: 'a', kind: 'box', rotation: yaw(90), visible: false },
    ],
    tracks: [playTrack('grab', { start: 10, bindings: { prop: 'a', hand: 'b' } })],
    sequences: {
      grab: { frameCount: 9, tracks: [{ kind: 'attach', object: 'prop', sections: [{ parent: 'hand' }] }] },
    },
  });
  const { b } = evaluate(template, 0).objects;
  expectClose(b.world.slice(12, 15), [1, 0, 0]);
  expect([b.visible, b.shown]).toEqual([true, false]);
  expect(Object.values(evaluate(template, 10).objects).map(({ parent }) => parent)).toEqual(['a', null]);
});

describe('the transform origin', () => {
  const origin = { translation: [10, 0, 0], rotation: yaw(90) };
  const at = (tracks, frame = 0, objects = undefined) =>
    evaluate(templateWith({ origin, tracks, ...(objects && { objects }) }), frame).objects.a;

  test('moves and turns absolute sections, and leaves scale alone', () => {
    const state = at([
      keysTrack('a', { translation: keys([0, [1, 2, 0]]), rotation: keys([0, yaw(10)]), scale: keys([0, [1, 2, 3]]) }),
    ]);
    expectClose([...state.translation, ...state.scale], [10, 2, -1, 1, 2, 3]);
    expectSameRotation(state.rotation, yaw(100));
  });

  test('moves components that two sections drive as one point, kept or not', () => {
    const z = keysTrack('a', { 'translation.z': keys([0, 2]) });
    expectClose(at([holdX('a', 1), z]).translation, [12, 0, -1]);
    expectClose(at([holdX('a', 1, { end: 5, whenFinished: 'keep' }), z], 9).translation, [12, 0, -1]);
  });

  test('leaves rest poses, relative sections and children where they are', () => {
    expect(at([]).translation).toEqual([0, 0, 0]);
    expect(at([holdX('a', 1, { blend: 'relative' })]).translation).toEqual([1, 0, 0]);
    expect(
      at([holdX('a', 1)], 0, [
        { id: 'a', kind: 'box', parent: 'b' },
        { id: 'b', kind: 'box' },
      ]).translation,
    ).toEqual([1, 0, 0]);
  });

  test("comes from each player's instance data, which may change", () => {
    const template = templateWith({ origin, tracks: [holdX('a', 1, { end: 5, whenFinished: 'keep' })] });
    const instanceData = { transformOrigin: { translation: [100, 0, 0] } };
    const player = new Player(template, { instanceData });
    player.seek(9);
    expect([player.objectState('a').translation[0], ...xAt(template, [9])]).toEqual([101, expect.closeTo(10)]);
    instanceData.transformOrigin = { translation: [200, 0, 0] };
    player.seek(9);
    expect(player.objectState('a').translation[0]).toBe(201);
  });
});

describe('live objects', () => {
  function live(tracks, objects = undefined) {
    const a = Object.assign(new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: '#123456' })), { name: 'a' });
    const b = Object.assign(new PerspectiveCamera(50), { name: 'b' });
    const root = new Object3D().add(a, b);
    a.position.set(7, 8, 9);
    return {
      a,
      b,
      root,
      player: new Player(templateWith({ tracks, ...(objects && { objects }) }), { host: threeHost(root) }),
    };
  }

  test('are touched only where driven, and get back what they had at first touch', () => {
    const { a, player } = live([
      holdX('a', 1, { start: 10, end: 30 }),
      keysTrack('a', { translation: keys([0, [3, 3, 3]]) }, { start: 20, end: 40 }),
    ]);
    player.seek(0);
    a.position.x = 6;
    const positions = [10, 20, 10, 35, 40].map((frame) => {
      player.seek(frame);
      return a.position.toArray();
    });
    expect(positions).toEqual([
      [1, 8, 9],
      [2, 3, 3],
      [1, 8, 9],
      [3, 3, 3],
      [6, 8, 9],
    ]);
  });

  test('stay as a keep section left them, until everything is restored', () => {
    const section = { end: 10, whenFinished: 'keep' };
    const { a, b, player } = live([
      keysTrack('a', { 'euler.y': keys([0, 90]), color: keys([0, '#ff8000']) }, section),
      keysTrack('b', { fov: keys([0, 90]) }, section),
    ]);
    const seen = () => [a.rotation.y, a.material.color.getHexString(), b.projectionMatrix.elements[5]];
    const before = seen();
    player.seek(50);
    expect(seen()).toEqual([expect.closeTo(Math.PI / 2), 'ff8000', expect.closeTo(1)]);
    player.restore();
    expect(seen()).toEqual(before);
  });

  test('spawn and attach', () => {
    const { a, b, root, player } = live(
      [
        { kind: 'spawn', object: 'a', sections: [{ start: 10, end: 30 }] },
        { kind: 'attach', object: 'a', sections: [{ start: 20, end: 30, parent: 'b' }] },
      ],
      [
        { id: 'a', kind: 'box', spawnable: true },
        { id: 'b', kind: 'camera' },
      ],
    );
    const seen = [0, 10, 20, 30].map((frame) => {
      player.seek(frame);
      return [a.visible, a.parent === b];
    });
    expect(seen).toEqual([
      [false, false],
      [true, false],
      [true, true],
      [false, false],
    ]);
    player.dispose();
    expect([a.visible, a.parent === root]).toEqual([true, true]);
  });
});

describe("a track kind of one's own", () => {
  test('runs by group and then priority, and its tokens run after every Evaluate', () => {
    const log = [];
    const kindOf = (kind, group, priority) => ({
      kind,
      group,
      priority,
      compile: (_, track) => track.name,
      evaluate(name, context) {
        log.push(name);
        context.defer({ execute: () => log.push(name.toUpperCase()) });
      },
    });
    const track = (kind, name, priority) => ({ kind, name, priority, sections: [{}] });
    const template = templateWith(
      {
        tracks: [track('x-late', 'd', 99), playTrack('loop', { loop: true }), track('x-early', 'b')],
        sequences: { loop: { frameCount: 2, tracks: [track('x-early', 'c', 1), track('x-early', 'a', 6)] } },
      },
      { kinds: [kindOf('x-late', EvaluationGroup.camera), kindOf('x-early', EvaluationGroup.spawn, 5)] },
    );
    evaluate(template, 3);
    expect(log.join('')).toBe('abcdABCD');
  });

  test('blends and keeps like a built-in one, and reads instance data', () => {
    const drift = {
      kind: 'x-drift',
      group: EvaluationGroup.properties,
      compile: ({ speed }) => speed,
      evaluate: (speed, context) => context.write('translation.x', speed * context.frame * context.instanceData.wind),
      keeps: () => ['translation.x'],
    };
    const tracks = [
      holdX('a', 100),
      { kind: 'x-drift', object: 'b', sections: [{ speed: 2, end: 10, whenFinished: 'keep' }] },
      { kind: 'x-drift', object: 'a', sections: [{ speed: 1, blend: 'additive' }] },
    ];
    const { a, b } = evaluate(templateWith({ tracks }, { kinds: [drift] }), 20, { instanceData: { wind: 3 } }).objects;
    expect([a.translation[0], b.translation[0]]).toEqual([160, 60]);
    expect(xAt(templateWith({ tracks }), [20])).toEqual([100]);
  });

  test('saves and restores global state', () => {
    const world = { fog: 'none' };
    const save =
      (fog = world.fog) =>
      () =>
        Object.assign(world, { fog });
    const fog = {
      kind: 'x-fog',
      group: 0,
      compile: ({ name }) => ({
        execute(context) {
          context.preserve('fog', save);
          world.fog = name;
        },
      }),
      evaluate: (token, context) => context.defer(token),
    };
    const sections = [
      { name: 'mist', end: 20 },
      { name: 'smoke', start: 10, end: 30 },
      { name: 'night', start: 40, end: 50, whenFinished: 'keep' },
      { name: 'dust', start: 60, end: 70 },
    ];
    const player = new Player(templateWith({ tracks: [{ kind: 'x-fog', sections }] }, { kinds: [fog] }));
    const seen = [0, 10, 20, 30, 40, 50, 60, 70].map((frame) => {
      player.seek(frame);
      return world.fog;
    });
    expect(seen).toEqual(['mist', 'smoke', 'smoke', 'none', 'night', 'night', 'dust', 'night']);
    player.restore();
    expect(world.fog).toBe('none');
  });

  test('has its common fields checked once it is registered', () => {
    const fields = { tracks: [{ kind: 'x-mine', sections: [{ start: 'soon' }] }] };
    const kind = { kind: 'x-mine', group: 0, compile: () => 0 };
    expect(refusal(() => templateWith(fields, { kinds: [kind] })).path).toBe('tracks[0].sections[0].start');
    expect(() => templateWith(fields, { kinds: [{ ...kind, kind: 'keys' }] })).toThrow('must start with "x-"');
  });
});

test('explain names each contributor, with its sequence, bias and weight', () => {
  const template = templateWith({
    tracks: [
      holdX('a', 1, { id: 'old', end: 5, whenFinished: 'keep' }),
      holdX('a', 10, { id: 'under' }),
      playTrack('shot', { id: 'sh010', start: 10, easeIn: 20 }),
    ],
    sequences: { shot: { frameCount: 50, tracks: [holdX('a', 20, { id: 'over', weight: 0.5 })] } },
  });
  expect(explain(template, 20).objects.a).toEqual({
    'translation.x': {
      value: 12.5,
      base: 1,
      kept: [expect.objectContaining({ section: 'old', frame: 5 })],
      contributors: [
        {
          sequenceId: 0,
          sequence: null,
          track: '~t1',
          section: 'under',
          bias: 0,
          blend: 'absolute',
          frame: 20,
          value: 10,
          weight: 1,
          share: 0.75,
        },
        {
          sequenceId: SHOT_ID,
          sequence: 'shot',
          track: '~t0',
          section: 'over',
          bias: 100,
          blend: 'absolute',
          frame: 10,
          value: 20,
          weight: 0.25,
          share: 0.25,
        },
      ],
    },
  });
});
