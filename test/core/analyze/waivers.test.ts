import { describe, expect, test } from 'vitest';
import { Checks } from '../../../components/editor/model/checks.js';
import { removeWaiver, waive } from '../../../components/editor/model/waivers.js';
import { applyCommand, lint, lintReport, mergeDocuments, parseDocument } from '../../../core/index.js';
import { documentWith, eventTrack, keys, keysTrack, playTrack } from '../../support/documents.js';

const HANDLE = 8;
const LENGTH = 48;
const SHOTS = ['sh010', 'sh020', 'sh030'];
const camera = (id, fields = {}) => ({ id, kind: 'camera', translation: [0, 1, 9], ...fields });
const jump = (frame) => keysTrack('hero', { 'translation.z': keys([0, 0, { interpolation: 'hold' }], [frame, 1]) });

function shot(name, cameraId, ...more) {
  const frameCount = LENGTH + 2 * HANDLE;
  const tracks = [
    { kind: 'cameraCut', sections: [{ name, camera: cameraId }] },
    keysTrack(cameraId, { 'translation.x': keys([-4, -0.1], [0, 0], [32, 1], [frameCount, 2]) }),
    keysTrack('hero', { 'translation.x': keys([0, 0], [frameCount, 1]) }, { start: HANDLE, end: HANDLE + LENGTH }),
    eventTrack([2, 'slate'], [30, 'step'], [60, 'tail']),
    {
      kind: 'subtitle',
      sections: [
        { start: -8, end: 0, text: 'Action' },
        { start: 64, end: 70, text: 'Cut' },
      ],
    },
    { kind: 'shake', object: cameraId, sections: [{ start: 0, end: 6 }] },
  ];
  return { frameCount, tracks: [...tracks, ...more] };
}

/** Three shots with handles, a listed spare take, and a take that nothing names. */
function scene(fields = {}, extras = {}) {
  const still = { kind: 'shake', object: 'hero', sections: [{}] };
  return documentWith({
    frameCount: SHOTS.length * LENGTH,
    objects: [...SHOTS.map((id) => camera(id)), camera('spare', { focusOn: 'hero' }), { id: 'hero', kind: 'box' }],
    tracks: SHOTS.map((id, index) =>
      playTrack(id, {
        start: index * LENGTH,
        end: (index + 1) * LENGTH,
        offset: HANDLE,
        ...(index === 0 && { takes: ['alt'] }),
      }),
    ),
    sequences: {
      ...Object.fromEntries(SHOTS.map((id) => [id, shot(id, id, ...(extras[id] ?? []))])),
      alt: shot('sh010', 'spare', still),
      old: shot('sh020', 'spare', still),
    },
    ...fields,
  });
}

const recut = (...order) => ({
  frameCount: order.length * LENGTH,
  cut: {
    actionFrameCount: 3 * LENGTH,
    shots: order.map((index) => ({ start: index * LENGTH, end: (index + 1) * LENGTH })),
  },
});
const POPS = { sh020: [jump(30)], sh030: [jump(30)] };
const WAIVER = { rule: 'position-pop', reason: 'He teleports.', object: 'hero', shot: 'sh020' };

describe('what is kept for later', () => {
  test('handles and spare takes are no findings', () => {
    expect(lint(scene())).toEqual([]);
  });

  test('a mistake is found in a shot, until the cut leaves the shot out', () => {
    const extras = { sh020: [{ kind: 'shake', object: 'hero', sections: [{}] }] };
    expect(lint(scene({}, extras))).toMatchObject([{ rule: 'no-effect', severity: 'warning' }]);
    expect(lint(scene(recut(2, 0), extras))).toEqual([]);
  });
});

describe('waivers', () => {
  test.each([[{}], [recut(1, 0, 2)]])('a waiver sets its own finding apart, in the cut %j', (cut) => {
    expect(lintReport(scene({ ...cut, waivers: [WAIVER] }, POPS))).toMatchObject({
      findings: [{ rule: 'position-pop', shot: 'sh030' }],
      waived: [WAIVER],
    });
  });

  test('a frame is one of the action, so it follows a re-cut', () => {
    const waivers = [{ rule: 'position-pop', reason: 'Meant.', frame: 70 }];
    expect(lintReport(scene({ ...recut(1, 0, 2), waivers }, POPS)).waived).toMatchObject([{ frame: 22 }]);
  });

  test('one that matches nothing is a warning, unless its rule could not see the models', () => {
    expect(lint(scene({ waivers: [WAIVER] }))).toMatchObject([
      { rule: 'unused-waiver', severity: 'warning', path: 'waivers[0]' },
    ]);
    const objects = [{ id: 'set', kind: 'model', asset: 'a'.repeat(64) }];
    expect(lint(documentWith({ objects, waivers: [{ rule: 'subject-hidden', reason: 'Meant.' }] }))).toEqual([]);
  });

  test.each([
    [{ rule: 'positon-pop', reason: 'x' }, 'the nearest is "position-pop"'],
    [{ rule: 'position-pop' }, 'reason'],
    [{ rule: 'position-pop', reason: ' ' }, 'not blank'],
  ])('%j is refused', (waiver, words) => {
    expect(() => parseDocument({ fps: 24, frameCount: 1, waivers: [waiver] })).toThrow(words);
  });

  test("two users' waivers merge, and so does taking one back", () => {
    const [first, mine, theirs] = SHOTS.map((name) => ({ ...WAIVER, shot: name }));
    const [base, a, b] = [[first], [mine], [first, theirs]].map((waivers) => scene({ waivers }));
    const { document, clashes } = mergeDocuments(base, a, b);
    expect([new Set(document.waivers), clashes]).toEqual([new Set([mine, theirs]), []]);
  });

  test('the editor waives a finding once, and takes that back', () => {
    const checks = new Checks(() => undefined);
    const before = scene({}, POPS);
    checks.run(before);
    const [finding] = checks.shown(true);
    const { document } = applyCommand(before, waive(before, finding, ' He teleports. '));
    checks.run(document);
    expect([checks.shown(true), checks.waived(true)]).toMatchObject([[{ shot: 'sh030' }], [{ waiver: WAIVER }]]);
    expect(waive(document, finding, 'Again.')).toBeUndefined();
    expect(applyCommand(document, removeWaiver(document, WAIVER)).document).toEqual(before);
  });
});
