import { expect, test } from 'vitest';
import { seriousFaults, sharedSite, TWO_BOXES } from '../../support/editor-page.js';

const site = sharedSite();

const NAMES = ['sh010', 'sh020', 'sh030'];

/** Three shots of 20 frames, in each of which the boxes move. */
const THREE_SHOTS = {
  ...TWO_BOXES,
  frameCount: 60,
  objects: [
    ...TWO_BOXES.objects.filter(({ kind }) => kind === 'box'),
    ...NAMES.map((name, i) => ({ id: `${name}-cam`, kind: 'camera', translation: [i - 1, 1, 8 + i] })),
  ],
  tracks: [
    ...TWO_BOXES.tracks,
    {
      kind: 'cameraCut',
      sections: NAMES.map((name, i) => ({ name, camera: `${name}-cam`, start: 20 * i, end: 20 * i + 20 })),
    },
  ],
};

const shotsIn = (user) =>
  user.read(({ shadowRoot }) => [...shadowRoot.querySelectorAll('.shot')].map(({ title }) => title));

/** Drags from a share of a shot's width, by a share of that width. */
async function dragShot(user, index, from, by, options = {}) {
  const { x, y, width } = await user.boxOf(`[data-shot="${index}"]`);
  await user.drag([x + 3 + from * (width - 6), y + 15], [by * width, 0], options);
}

test('after a longer shot, a swap and a take, notes are on their pictures and only new frames are drawn', async () => {
  const { server } = site;
  const user = await site.edit(THREE_SHOTS);
  for (const frame of [25, 45])
    await server.call('POST', `${user.path}/comments`, { frame, text: 'Here', author: 'Director' });
  await server.render(user.path);

  const during = async () => {
    await user.settle();
    expect(await user.text('.shot-summary')).toBe('sh020 +10');
    const noteFrames = () =>
      user.read(({ shadowRoot }) => {
        const pixelsPerFrame = shadowRoot.querySelector('.shot').getBoundingClientRect().width / 20;
        const dots = [...shadowRoot.querySelectorAll('.shot-note')];
        return dots.map(({ style }) => Math.round(Number.parseFloat(style.left) / pixelsPerFrame));
      });
    await expect.poll(noteFrames, { timeout: 10_000 }).toEqual([25, 55]);
  };
  await dragShot(user, 1, 1, 0.5, { during });
  await dragShot(user, 2, 0.5, -1.5);
  await user.click('New take of the shot');
  expect(await shotsIn(user)).toEqual(['sh010, 20 frames', 'sh030, 20 frames, take 2', 'sh020, 30 frames']);
  await user.enter('Frame', '+1');
  await user.choose('Take', '1');
  expect(await seriousFaults(user)).toEqual([]);

  await user.read((editor) => editor.save());
  const { json } = await server.get(`${user.path}/comments`);
  expect(json.items.map(({ frame, currentFrame }) => [frame, currentFrame]).sort()).toEqual([
    [25, 45],
    [45, 25],
  ]);
  expect(await server.render(user.path)).toMatchObject({ framesDrawn: 10, framesReused: 60 });
});

test('in a low editor, shots roll, slip and split, Escape cancels a drag, and the keyboard reorders', async () => {
  const user = await site.edit(THREE_SHOTS, '', { viewport: { height: 400 } });
  await dragShot(user, 0, 1, 0.5, { during: () => user.press('Escape') });
  expect(await user.read(({ dirty, frame }) => [dirty, frame])).toEqual([false, 0]);
  await dragShot(user, 1, 0, 0.25, { keys: ['Control'] });
  await dragShot(user, 2, 0.5, 0.25, { keys: ['Alt'] });
  expect((await user.document()).cut.shots).toMatchObject([{ out: 25 }, { in: 25 }, { in: 35, out: 55 }]);
  await user.choose('Tool for the shots', 'razor');
  await user.clickOn('[data-shot="2"]', { count: 2 });
  await (await user.find('[data-shot="3"]')).focus();
  await user.press('Alt+ArrowLeft', 'Alt+ArrowLeft');
  expect(await shotsIn(user)).toEqual([
    'sh010, 25 frames',
    'sh030b, 10 frames',
    'sh020, 15 frames',
    'sh030, 10 frames',
  ]);
});

test('on the dope sheet, several sections move together, a marker is dragged, and a timecode is typed', async () => {
  const user = await site.edit(THREE_SHOTS);
  const at = (frame, row) => user.onSheet(frame, row, 60);
  const fiveFrames = (await at(5, 0))[0] - (await at(0, 0))[0];
  await user.clickAt(await at(30, 0));
  await user.drag(await at(50, 0), [0, 0], { keys: ['Shift'] });
  await user.drag(await at(30, 0), [fiveFrames, 0]);
  expect((await user.document()).tracks[2].sections.map(({ start }) => start)).toEqual([0, 25, 45]);

  await user.enter('Frame', '00:00:01:05');
  await user.press('m');
  const [x, y] = await at(35, -1);
  await user.drag([x, y + 14], [fiveFrames, 0]);
  await user.clickAt([x + fiveFrames, y + 14], { count: 2 });
  await user.fill('Name of the marker on 40', 'Hit');
  expect((await user.document()).markers).toEqual([{ frame: 40, name: 'Hit' }]);
});

test('the dialog of a shot inserts time, trims and deletes a take, and a double click picks a target once', async () => {
  const user = await site.edit(THREE_SHOTS);
  await user.enter('Frame', 30);
  await user.click('Edit the shot');
  await user.fill('Frames for each press', 4);
  for (const label of ['Insert time', 'Move the end later', 'New take', 'Delete take 1', 'Close'])
    await user.click(label);
  expect(await shotsIn(user)).toEqual(['sh010, 20 frames', 'sh020, 28 frames', 'sh030, 20 frames']);

  await user.click('Add a track');
  await user.click('Attach');
  await user.clickOn('[aria-label="Objects"] li:nth-child(2) button', { count: 2 });
  expect([await user.text('.side .decided'), await user.text('.look')]).toEqual([
    'Attached to b',
    expect.stringContaining('sh020'),
  ]);
});
