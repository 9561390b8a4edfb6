import { describe, expect, test } from 'vitest';
import { applyCommand, compile, decode, encode, evaluate } from '../../../core/index.js';
import { rotate } from '../../../core/math/quaternion.js';
import { documentWith, keys, keysTrack, yaw } from '../../support/documents.js';
import { expectClose, expectSameRotation, refusal } from '../../support/expect.js';
import { fixture, fixturesIn, jsonFixture } from '../../support/fixtures.js';

const codes = ({ warnings }) => warnings.map(({ code }) => code);
const poseAt = (document, frame, id = 'subject') => evaluate(compile(document), frame).objects[id];

function expectPoses(document, name) {
  const { frameCount, frames } = jsonFixture(`dumps/${name}.expected.json`);
  expect(document.frameCount).toBe(frameCount);
  for (const { frame, translation, rotation, scale } of frames) {
    const pose = poseAt(document, frame);
    expectClose([...pose.translation, ...pose.scale], [...translation, ...scale], 1e-3, `frame ${frame}`);
    expectSameRotation(pose.rotation, rotation, 1e-3, `frame ${frame}`);
  }
}

/** A dump in the layout csk-count4-bool4, from `[frame, type, translation, scale, rotation]`. */
function dumpOf(records, { frameCount = 10, fps = 30, count = records.length } = {}) {
  const view = new DataView(new ArrayBuffer(16 + 48 * records.length));
  for (const [i, value] of [count, frameCount, fps].entries()) view.setUint32(4 * i, value, true);
  records.forEach(([frame, type = 1, translation = [0, 170, 0], scale = [1, 1, 1], rotation = [1, 0, 0, 0]], index) => {
    view.setUint32(16 + 48 * index, frame, true);
    view.setInt32(20 + 48 * index, type, true);
    for (const [i, value] of [...translation, ...scale, ...rotation].entries())
      view.setFloat32(24 + 48 * index + 4 * i, value, true);
  });
  return new Uint8Array(view.buffer);
}

describe('the sample dumps', () => {
  test.each(['flythrough.bin', ...fixturesIn('dumps/layouts').map((name) => `layouts/${name}`)])(
    '%s gives its poses',
    (name) => {
      const decoded = decode(fixture(`dumps/${name}`));
      expectPoses(decoded.document, 'flythrough');
      expect(decoded.assumed.layout).toBe(name === 'flythrough.bin' ? 'cks-count8-bool1' : name.slice(8, -4));
      expect(codes(decoded)).toEqual(name.includes('/sk-') ? ['no-key-count', 'assumed-options'] : ['assumed-options']);
    },
  );

  test('crate.bin loops, and its zero quaternion is no rotation', () => {
    const decoded = decode(fixture('dumps/crate.bin'), { subject: 'actor' });
    expectPoses(decoded.document, 'crate');
    expect(decoded.document).toMatchObject({ loop: true, fps: 24 });
    expect(decoded.warnings[0]).toEqual({ code: 'zero-quaternion', message: expect.stringContaining('frame 5') });
    expect(decoded.assumed).toEqual({
      layout: 'sck-count4-bool1',
      quaternion: 'wxyz',
      axes: 'lh-y-up',
      units: 'cm',
      fov: 40,
    });
  });

  test('empty.bin is the rest pose', () => {
    const decoded = decode(fixture('dumps/empty.bin'));
    expect(decoded.document).toMatchObject({ fps: 60, frameCount: 60 });
    expect(poseAt(decoded.document, 30)).toMatchObject({ translation: [0, 0, 0], rotation: [0, 0, 0, 1] });
    expect(codes(decoded)).toContain('no-keys');
  });
});

describe('options', () => {
  const half = Math.SQRT1_2;

  // Each engine's camera, 1 m along its x, 2 m along y and 3 m along z, turned a quarter about its up axis.
  test.each([
    ['lh-y-up', [half, 0, half, 0], [1, 2, -3], [1, 0, 0]],
    ['rh-y-up', [half, 0, half, 0], [1, 2, 3], [-1, 0, 0]],
    ['lh-z-up', [half, 0, 0, half], [2, 3, -1], [1, 0, 0]],
    ['rh-z-up', [0.5, 0.5, 0.5, 0.5], [1, 3, -2], [-1, 0, 0]],
  ])('axes=%s', (axes, rotation, position, forward) => {
    const pose = poseAt(decode(dumpOf([[0, 1, [1, 2, 3], [1, 1, 1], rotation]]), { axes, units: 'm' }).document, 0);
    expectClose(pose.translation, position);
    expectClose([...rotate(pose.rotation, [0, 0, -1]), ...rotate(pose.rotation, [0, 1, 0])], [...forward, 0, 1, 0]);
  });

  test("an actor's scale follows its axes", () => {
    const bytes = dumpOf([[0, 1, [0, 0, 0], [1, 2, 3]]]);
    expect(poseAt(decode(bytes, { axes: 'rh-z-up', subject: 'actor' }).document, 0).scale).toEqual([1, 3, 2]);
    expect(poseAt(decode(bytes, { axes: 'lh-z-up', subject: 'actor' }).document, 0).scale).toEqual([2, 3, 1]);
  });

  test('horizontalFov is taken at 16:9', () => {
    expectClose(poseAt(decode(dumpOf([[0]]), { horizontalFov: 90 }).document, 0).fov, 58.7155, 1e-3);
  });

  test.each([
    [{ axes: 'z-up' }, '"lh-y-up", "rh-y-up"'],
    [{ unit: 'm' }, 'the nearest is "units"'],
    [{ fov: 180 }, 'less than 180'],
    [{ fov: 40, horizontalFov: 60 }, 'not both'],
  ])('%j is refused', (options, words) => {
    expect(refusal(() => decode(dumpOf([[0]]), options))).toMatchObject({
      code: 'invalid-option',
      message: expect.stringContaining(words),
    });
  });
});

describe('warnings', () => {
  test('suggest the other quaternion order, and metres', () => {
    const bytes = dumpOf([
      [0, 1, [0, 1.7, 0], [1, 1, 1], yaw(10)],
      [9, 1, [4, 1.7, 0], [1, 1, 1], yaw(80)],
    ]);
    expect(codes(decode(bytes))).toEqual(['quaternion-order', 'small-motion', 'assumed-options']);
    expect(codes(decode(bytes, { quaternion: 'xyzw', units: 'm' }))).toEqual(['assumed-options']);
  });

  test('name keys past the end, which are kept', () => {
    const decoded = decode(dumpOf([[0], [10]]));
    expect(codes(decoded)).toContain('keys-past-end');
    expect(decoded.document.tracks[0].sections[0].channels.translation).toHaveLength(2);
  });
});

describe('a bad dump', () => {
  test.each([
    ['NaN', dumpOf([[0], [1], [2, 1, [0, Number.NaN, 0]]]), 124, 'translation y of the key on frame 2 is NaN'],
    ['a zero rate', dumpOf([[0], [1]], { fps: 0 }), 8, 'the frame rate is 0; expected 1 to 240'],
    ['a duplicate frame', dumpOf([[0], [4], [4]]), 112, 'duplicate key on frame 4'],
    ['an absurd count', dumpOf([[0], [1]], { count: 4e9 }), 0, 'the key count is 4000000000'],
    ['an absurd length', dumpOf([[0], [1]], { frameCount: 4e9 }), 4, 'the frame count is 4000000000'],
    ['an unknown type', dumpOf([[0], [1], [2, 7]]), 116, 'type is 7'],
    ['its end missing', fixture('dumps/flythrough.bin').slice(0, 180), 0, 'the key count is 5'],
  ])('with %s is named, with its offset', (_, bytes, offset, words) => {
    const error = refusal(() => decode(bytes));
    expect(error).toMatchObject({ code: 'invalid-dump', offset, message: expect.stringContaining(words) });
    expect(error.message).toContain(`at byte ${offset}`);
  });

  test('that two layouts read differently is refused until one is named', () => {
    // As csk: 1 key, 24 frames, 1 a second. As sck: 1 frame, 24 a second, looping, 1 key.
    const bytes = dumpOf([[0]], { frameCount: 24, fps: 1 });
    bytes[12] = 1;
    expect(refusal(() => decode(bytes))).toMatchObject({
      code: 'ambiguous-dump',
      message: expect.stringMatching(/csk-count4-bool4.*sck-count4-bool4/),
    });
    expect(decode(bytes, { layout: 'csk-count4-bool4' }).document.frameCount).toBe(24);
    expect(refusal(() => decode(bytes, { layout: 'sk-bool1' })).message).toContain('does not fit the layout sk-bool1');
  });

  test('with too many keys is refused', () => {
    expect(refusal(() => decode(fixture('dumps/flythrough.bin'), {}, { maxKeys: 14 })).code).toBe('limit-exceeded');
  });
});

test('a dump of 123 frames, which starts with a brace, is not taken for JSON', () => {
  const { bytes } = encode(documentWith({ frameCount: 123 }), 'dump', { object: 'a', layout: 'sck-count4-bool1' });
  expect(String.fromCharCode(bytes[0])).toBe('{');
  expect(decode(bytes).format).toBe('dump');
});

test.each([
  ['flythrough.bin', fixture('dumps/flythrough.bin')],
  [
    'a two-kilometre drive',
    dumpOf([
      [0, 1, [0, 150, 0]],
      [9, 1, [200_000, 150, 9000]],
    ]),
  ],
])('the landmarks of %s stand clear of the camera', (_, bytes) => {
  const { document } = decode(bytes);
  const landmarks = document.objects.filter(({ id }) => id.startsWith('landmark.'));
  const template = compile(document);
  expect(landmarks.length).toBeGreaterThan(30);
  for (let frame = 0; frame < document.frameCount; frame += 0.5) {
    const [x, , z] = evaluate(template, frame).objects.subject.translation;
    const closest = Math.min(
      ...landmarks.map(
        ({ translation, scale }) => Math.hypot(translation[0] - x, translation[2] - z) / Math.max(...scale),
      ),
    );
    expect(closest).toBeGreaterThan(2.5);
  }
});

describe('writing a dump', () => {
  const sorted = (bytes) =>
    [0, 1, 2, 3, 4]
      .map((i) =>
        [...new Float32Array(bytes.slice(16 + 48 * i, 56 + 48 * i).buffer), bytes[8 + 48 * i], bytes[12 + 48 * i]].map(
          (n) => Math.round(n * 1e6) + 0,
        ),
      )
      .sort();

  test.each(fixturesIn('dumps/layouts'))('gives %s back in its own layout', (name) => {
    const original = fixture(`dumps/layouts/${name}`);
    const { document } = decode(original);
    const { bytes, warnings } = encode(document, 'dump');
    expect([bytes.length, warnings]).toEqual([original.length, []]);
    expect(decode(bytes).document).toEqual(document);
  });

  test.each(
    ['lh-y-up', 'rh-y-up', 'rh-z-up', 'lh-z-up'].flatMap((axes) => [
      [axes, 'camera', 'wxyz'],
      [axes, 'actor', 'xyzw'],
    ]),
  )('gives the same records back from %s, %s, %s', (axes, subject, quaternion) => {
    const original = fixture('dumps/flythrough.bin');
    expect(sorted(encode(decode(original, { axes, subject, quaternion }).document, 'dump').bytes)).toEqual(
      sorted(original),
    );
  });

  test('keeps sparse keys when one channel gains a key', () => {
    const edit = {
      type: 'editKeys',
      track: 'subject',
      section: 'subject',
      channel: 'translation',
      put: keys([20, [0, 9, 0]]),
    };
    const { document } = applyCommand(decode(fixture('dumps/flythrough.bin')).document, edit);
    const back = decode(encode(document, 'dump').bytes).document;
    expect(back.tracks[0].sections[0].channels.rotation.map(({ frame }) => frame)).toEqual([0, 20, 40, 70, 85, 119]);
    expectClose(poseAt(back, 30).world, poseAt(document, 30).world, 1e-5);
  });

  test('bakes richer motion in world space, holds before a cut, and says what it lost', () => {
    const document = documentWith({
      fps: 29.97,
      frameCount: 20,
      objects: [
        { id: 'rig', kind: 'empty', translation: [0, 2, 0] },
        { id: 'one', kind: 'camera', parent: 'rig' },
        { id: 'two', kind: 'camera', translation: [5, 1, 0] },
      ],
      tracks: [
        keysTrack('rig', { 'euler.y': keys([0, 0], [10, 990]) }),
        keysTrack('one', { 'translation.z': keys([0, 1, { ease: 'inOutCubic' }], [10, 3]), fov: keys([0, 30]) }),
        { kind: 'cameraCut', sections: [{ start: 10, camera: 'two' }] },
      ],
    });
    const written = encode(document, 'dump');
    const back = decode(written.bytes).document;
    expect(codes(written)).toEqual(['baked', 'rounded-rate', 'dropped-channels']);
    for (const frame of [0, 3, 7, 9])
      expectClose(poseAt(back, frame).world, poseAt(document, frame, 'one').world, 1e-5);
    expectSameRotation(poseAt(back, 2.5).rotation, yaw(247.5), 1e-5);
    expectClose(poseAt(back, 9.5).world, poseAt(document, 9, 'one').world, 1e-5);
    expectClose(poseAt(back, 10).translation, [5, 1, 0]);
  });

  test('needs an object that exists', () => {
    expect(refusal(() => encode(documentWith({}), 'dump')).message).toContain('no camera');
    expect(refusal(() => encode(documentWith({}), 'dump', { object: 'A' })).message).toContain('the nearest is "a"');
  });
});
