import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { fromEuler } from '../../../core/math/euler.js';
import { framesOf, keysOf, sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { expectClose, expectSameRotation } from '../../support/expect.js';
import { repositoryPath } from '../../support/fixtures.js';
import { formOf } from '../../support/models.js';
import { track } from './model-session.js';

const site = sharedSite();
const [RED, GREEN, WHITE] = [
  [0xff, 0x5f, 0x6d],
  [0x6f, 0xdc, 0x5c],
  [255, 255, 255],
];
const rightmost = (points) => points.reduce((a, b) => (b[0] > a[0] ? b : a));
const slide = (id, frames) => track(id, { translation: frames.map((frame, x) => ({ frame, value: [x, 0.5, 0] })) });
const topmost = (points) => points.reduce((a, b) => (b[1] < a[1] ? b : a));

test("a two-shot cutscene is built from nothing, eased, undone, redone and saved, and the server's still matches the view", async () => {
  const user = await site.edit({ fps: 24, frameCount: 120 });
  const empty = await user.document();
  const goTo = async (frame) => user.clickAt(await user.onSheet(frame, -1));
  const add = async (kind) => {
    await user.click('Add');
    await user.click(kind);
  };
  await add('Camera');
  await add('Box');
  await user.press('s');
  await goTo(48);
  await user.drag(rightmost(await user.colored(RED)), [90, 10]);
  await user.drag(topmost(await user.colored(GREEN)), [0, -40]);
  await user.press(',');
  await user.click('Ease in out cubic');
  const { x, y } = await user.boxOf('.viewport');
  await user.drag([x + 100, y + 120], [160, 20], { keys: ['Alt'] });
  await add('Camera');
  await goTo(60);
  await user.press('Shift+C', 'c');

  const built = await user.document();
  const [first, last] = keysOf(built, 'box');
  expect([first, last.frame, last.value[0] > 0.5, last.value[1] > 0.7, last.value[2]]).toEqual([
    { frame: 0, value: [0, 0.5, 0], ease: 'inOutCubic' },
    48,
    true,
    true,
    0,
  ]);
  expect(built.tracks[1].sections).toMatchObject([
    { name: 'sh010', end: 60, camera: 'camera' },
    { name: 'sh020', start: 60, camera: 'camera.2' },
  ]);
  expect((await user.heard('change')).length).toBe(8);
  await user.press(...Array(8).fill('Control+z'));
  expect([await user.document(), await user.read((editor) => editor.dirty)]).toEqual([empty, false]);
  await user.press(...Array(4).fill('Control+y'), ...Array(4).fill('Control+Shift+z'), 'Control+s');
  await user.until('save');
  expect([await user.document(), await user.stored()]).toEqual([built, built]);

  // With nothing selected, nothing is drawn over the picture.
  await user.clickAt([x + 400, y + 4]);
  for (const frame of [20, 90]) {
    await goTo(frame);
    const box = await user.boxOf('.viewport');
    const height = Math.floor(Math.min(box.height, (box.width * 9) / 16));
    const width = Math.round((height * 16) / 9);
    const still = await sharp(
      (await site.server.get(`${user.path}/frames/${frame}.png?width=${width}&height=${height}`)).bytes,
    )
      .raw()
      .toBuffer();
    await expect
      .poll(async () => {
        const url = await (await user.find('.viewport canvas')).evaluate((canvas) => canvas.toDataURL());
        const area = {
          left: Math.floor((box.width - width) / 2),
          top: Math.floor((box.height - height) / 2),
          width,
          height,
        };
        const view = await sharp(Buffer.from(url.split(',')[1], 'base64'))
          .extract(area)
          .removeAlpha()
          .raw()
          .toBuffer();
        return view.reduce((count, value, i) => count + Number(Math.abs(value - still[i]) > 2), 0);
      })
      .toBe(0);
  }
});

describe('the viewport', () => {
  test('Escape cancels a drag of the gizmo, and Ctrl snaps one', async () => {
    const user = await site.edit(TWO_BOXES);
    const before = await user.document();
    await user.drag(rightmost(await user.colored(RED)), [80, 0], { during: () => user.press('Escape') });
    expect(await user.document()).toEqual(before);
    await user.drag(rightmost(await user.colored(RED)), [57, 0], { keys: ['Control'] });
    expect(keysOf(await user.document(), 'a')[0].value).toEqual([1, 0.5, 0]);
  });

  test("Maya's keys pick gizmos, and key one channel", async () => {
    const user = await site.edit(TWO_BOXES);
    await user.press('r');
    await user.drag(topmost(await user.colored(GREEN)), [0, -70]);
    await user.press('e');
    const [x, y] = rightmost(await user.colored([0x4d, 0xa3, 0xff]));
    await user.drag([x - 1, y], [-75, -75], { keys: ['Control'] });
    const { scale, rotation } = (await user.document()).objects[1];
    expectClose(
      [scale[0], Math.round(scale[1]), scale[2], ...rotation],
      [1, 2, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2],
      1e-5,
    );
    await user.press('.', 'Shift+E');
    expect([framesOf(await user.document(), 'a', 'euler'), framesOf(await user.document(), 'a', 'scale')]).toEqual([
      [30],
      [],
    ]);
  });

  test("Blender's keys act at once, take an axis and digits, and cancel", async () => {
    const user = await site.edit(TWO_BOXES, 'keymap="blender"');
    await user.press(
      'ArrowUp',
      'g',
      'z',
      '-',
      '2',
      '.',
      '5',
      'Enter',
      's',
      '2',
      'Enter',
      'g',
      'x',
      '9',
      'Escape',
      'i',
      'ArrowUp',
      'r',
      'y',
      '7',
      '2',
      '0',
      'Enter',
    );
    const edited = await user.document();
    expect([
      keysOf(edited, 'a')[1].value,
      edited.objects[1].scale,
      keysOf(edited, 'a', 'euler').map(({ value }) => value[1]),
    ]).toEqual([
      [1, 0.5, -2.5],
      [2, 2, 2],
      [0, 720],
    ]);
    const { x, y } = await user.boxOf('.viewport');
    await user.drag([x + 60, y + 200], [50, 0], { button: 'middle' });
    expect(await user.text('.look')).toBe('Free view');
  });

  test('a key on the motion path is dragged', async () => {
    const user = await site.edit(TWO_BOXES);
    await user.drag(
      rightmost(await user.colored(WHITE)).map((part, i) => part - 2 * (1 - i)),
      [0, -50],
    );
    expect(keysOf(await user.document(), 'a').map(({ value }) => value[1] > 1)).toEqual([false, false, true]);
  });

  test('a click selects an object, and a flown camera moves', async () => {
    const user = await site.edit(TWO_BOXES);
    // On frame 60, b is 2 m left of the middle.
    await user.clickAt(await user.onSheet(60, -1));
    const { x, y, width, height } = await user.boxOf('.viewport');
    await user.clickAt([x + width / 2 - (2 / 10 / Math.tan(Math.PI / 9)) * (height / 2), y + 0.56 * height]);
    expect(await user.text('.outliner [aria-current=true]')).toBe('b');
    await user.click('Fly the camera');
    await user.drag([x + width / 2, y + 60], [60, 0]);
    expect((await user.document()).objects[0].translation[0]).toBeLessThan(-1);
  });

  test('with auto-key off, a pose is kept only once it is keyed', async () => {
    const user = await site.edit(TWO_BOXES);
    await user.click('Auto-key');
    await user.enter('Position Y', 3);
    await user.press('ArrowRight');
    await user.enter('Position Y', '4,5');
    expect([await user.read((editor) => editor.dirty), await user.text('.caption')]).toEqual([
      false,
      expect.stringContaining('Not keyed'),
    ]);
    await user.press('s');
    expect(
      keysOf(await user.document(), 'a')
        .slice(0, 2)
        .map(({ frame, value }) => [frame, value[1]]),
    ).toEqual([
      [0, 0.5],
      [1, 4.5],
    ]);
  });
});

test('keys are moved, selected with a box, and stretched', async () => {
  const user = await site.edit(TWO_BOXES);
  const frames = async () => [framesOf(await user.document(), 'a'), framesOf(await user.document(), 'b')];
  const [[zero], [ten]] = [await user.onSheet(0, 0), await user.onSheet(10, 0)];
  await user.drag(await user.onSheet(30, 0), [ten - zero, 0]);
  await user.drag(await user.onSheet(70, 0), [3.5 * (zero - ten), 30]);
  expect([await frames(), await user.text('.side h3')]).toEqual([
    [
      [0, 40, 60],
      [0, 30, 60],
    ],
    '3 keys',
  ]);
  const [gripX, gripY] = await user.onSheet(60, -1);
  await user.drag([gripX, gripY + 15], [2 * (ten - zero), 0]);
  expect(await frames()).toEqual([
    [0, 40, 80],
    [0, 30, 80],
  ]);
});

test('keys that were deleted come back selected, and are pasted, nudged and copied with Alt', async () => {
  const tracks = [slide('a', [0, 40, 80]), slide('b', [0, 30, 80])];
  const user = await site.edit({ ...TWO_BOXES, tracks });
  const frames = async () => [framesOf(await user.document(), 'a'), framesOf(await user.document(), 'b')];
  const [zero] = await user.onSheet(0, 0);
  const [ten] = await user.onSheet(10, 0);
  await user.drag(await user.onSheet(90, 0), [5.5 * (zero - ten), 30]);
  await user.press('Control+c', 'Delete', 'Delete', 'Control+z');
  expect([await frames(), await user.text('.side h3')]).toEqual([
    [
      [0, 40, 80],
      [0, 30, 80],
    ],
    '3 keys',
  ]);
  await user.clickAt(await user.onSheet(5, -1));
  await user.press('Control+v', 'Alt+ArrowRight');
  await user.drag(await user.onSheet(30, 1), [7 * (ten - zero), 0], { keys: ['Alt'] });
  expect(await frames()).toEqual([
    [0, 6, 40, 46, 80],
    [0, 30, 46, 80, 100],
  ]);
});

test('a shot is added, trimmed, eased and entered, and what it hides is explained', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.click('Add a track');
  await user.click('Shot');
  const [[zero], [ten]] = [await user.onSheet(0, 0), await user.onSheet(10, 0)];
  await user.drag(await user.onSheet(120, 0), [6 * (zero - ten), 0]);
  await user.drag(await user.onSheet(30, 0), [2 * (ten - zero), 0]);
  const [x, y] = await user.onSheet(20, 0);
  await user.drag([x + 8, y - 8], [ten - zero, 0]);
  expect((await user.document()).tracks[2].sections).toMatchObject([
    { start: 20, end: 80, easeIn: 10, sequence: 'sh010' },
  ]);
  await user.clickAt(await user.onSheet(50, 0), { count: 2 });
  expect([await user.text('nav'), await user.read((editor) => [editor.frame, editor.focusedSequenceId > 0])]).toEqual([
    'Timeline sh010',
    [20, true],
  ]);
  await user.enter('Frame', 25);
  await user.press('Shift+W');
  expect(framesOf((await user.document()).sequences.sh010, 'a')).toEqual([25]);
  await user.click('Why this position?');
  expect(await user.text('.why')).toMatch(/^100%a in sh010absolute, bias 100.*0%a/);
  await user.clickText('.crumb', 'Timeline');
  expect(await user.read((editor) => editor.focusedSequenceId)).toBe(0);
});

test('a curve is shaped by its keys and its handles', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.press('Control+a');
  await user.click('Cubic');
  await user.click('Curves');
  await user.press('.');
  const onX = topmost(await user.colored([0xff, 0xb4, 0x54], '.sheet canvas'));
  const [[zero], [ten]] = [await user.onSheet(0, 0), await user.onSheet(10, 0)];
  await user.drag([onX[0], onX[1] + 3], [1, 20]);
  const { value } = keysOf(await user.document(), 'a')[1];
  expect([value[0] < 0.9, value[1]]).toEqual([true, 0.5]);
  const knobs = (await user.colored([0xe7, 0xe8, 0xed], '.sheet canvas')).filter(
    ([x]) => Math.abs(x - (zero + 4 * (ten - zero))) < 3,
  );
  await user.drag(topmost(knobs), [0, -30]);
  const key = keysOf(await user.document(), 'a')[1];
  expect([key.out[1] > 0.5, key.in[1]]).toEqual([true, expect.closeTo(-key.out[1], 5)]);
});

test('the fields of the inspector change the document', async () => {
  const user = await site.edit(TWO_BOXES);
  const { x, y } = await user.boxOf('[aria-label="Scale Z"]');
  await user.drag([x + 20, y + 10], [50, 0]);
  await user.clickText('.outliner .entry', 'cam');
  await user.enter('Lens in millimetres', 50);
  await user.enter('Name', '<b>Main</b>');
  await user.choose('Parent', 'b');
  await user.choose('Frames a second', '30000/1001');
  expect(await user.document()).toMatchObject({
    fps: '30000/1001',
    objects: [
      { name: '<b>Main</b>', fov: expect.closeTo(22.9, 1), parent: 'b', translation: [4, 0.5, 10] },
      { scale: [1, 1, 1.5] },
      {},
    ],
  });
});

test('playing fires each event once a pass, and plays the sound', async () => {
  const events = { kind: 'event', sections: [{ keys: [0, 11].map((frame) => ({ frame, name: `e${frame}` })) }] };
  const user = await site.edit(
    formOf(
      ['timeline', { ...TWO_BOXES, frameCount: 12, tracks: [events] }],
      ['asset', readFileSync(repositoryPath('examples/gate-reveal/bell.ogg'))],
    ),
  );
  await user.page.evaluate(() => {
    AudioBufferSourceNode.prototype.start = new Proxy(AudioBufferSourceNode.prototype.start, {
      apply: (start, voice, args) =>
        Reflect.apply(start, voice, args) ?? globalThis.heard.push({ type: 'voice', detail: voice.buffer.duration }),
    });
  });
  await user.click('Loop');
  await user.press('Space');
  await user.until('timeline-event', 4);
  await user.until('voice');
  await user.press('Space');
  expect([
    (await user.heard('timeline-event')).slice(0, 4).map(({ name }) => name),
    Math.round((await user.heard('voice'))[0]),
  ]).toEqual([['e0', 'e11', 'e0', 'e11'], 3]);
  expect(await user.read((editor) => editor.playing)).toBe(false);
});

test('a lint finding leads to its frame, and can be waived', async () => {
  const pop = {
    kind: 'keys',
    object: 'cam',
    sections: [
      {
        channels: {
          'translation.y': [
            { frame: 0, value: 1, interpolation: 'hold' },
            { frame: 7, value: 9 },
          ],
        },
      },
    ],
  };
  const user = await site.edit({ ...TWO_BOXES, frameCount: 12, tracks: [pop] });
  await user.clickText('[role=tab]', 'Checks');
  await user.clickText('.side .entry', 'jumps');
  expect(await user.read((editor) => [editor.frame, editor.playing])).toEqual([7, false]);
  await user.clickText('.side button', 'Waive');
  await user.enter('Reason', 'A jump cut.');
  await expect.poll(() => user.text('[aria-label=Waived] .entry')).toContain('A jump cut.');
  await user.clickText('.side button', 'Take back');
  expect((await user.document()).waivers).toBeUndefined();
});

test('what is typed lands on the frame it was typed on, and degrees stay as they were entered', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.fill('Position Y', 9, '');
  await user.clickAt(await user.onSheet(20, -1));
  await user.enter('Rotation X', 120);
  await user.enter('Rotation Y', 30);
  const edited = await user.document();
  expect(keysOf(edited, 'a').map(({ frame, value }) => [frame, value[1]])).toEqual([
    [0, 9],
    [30, 0.5],
    [60, 0.5],
  ]);
  expectSameRotation(edited.objects[1].rotation, fromEuler([120, 30, 0], 'ZXY'), 1e-5);
});

test('a double click in the Add dialog adds one object, which stays selected', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.click('Add');
  await user.click('Sphere', { count: 2 });
  const { objects } = await user.document();
  expect([objects.length, await user.text('.outliner [aria-current=true]')]).toEqual([4, 'sphere']);
});
