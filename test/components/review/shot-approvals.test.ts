import { HttpResponse, http } from 'msw';
import { expect, test } from 'vitest';
import { ShotReel } from '../../../components/review/model/shot-reel.js';
import { counterpartOf } from '../../../core/analyze/counterpart.js';
import { faultyProxy, sharedSite } from '../../support/editor-page.js';
import { levelOf } from '../../support/levels.js';
import { threeShots } from '../../support/shot-scenes.js';
import { TOWER, VILLAGE, villageCutscene, villageWith } from '../../support/village.js';

const site = sharedSite();

test('a reel puts each changed shot beside the approved one, in whichever version that is', () => {
  const reel = new ShotReel([
    { start: 0, end: 10, lastApproved: { version: 1, start: 40, end: 46 } },
    { start: 10, end: 20 },
    { start: 20, end: 30, lastApproved: { version: 2, start: 0, end: 15 } },
  ]);
  expect([5, 15, 25].map((frame) => reel.includes(frame))).toEqual([true, false, true]);
  expect([2, 8, 29].map((frame) => [reel.baseVersionAt(frame), counterpartOf(reel.alignment, frame)])).toEqual([
    [1, { frame: 42, isHeld: false }],
    [1, { frame: 45, isHeld: true }],
    [2, { frame: 9, isHeld: false }],
  ]);
});

test('on a phone, a director watches the shots that a new level has changed, and approves them', async () => {
  const { server } = site;
  await server.call('PUT', '/v1/library/village', await levelOf(VILLAGE));
  const path = await server.store(villageCutscene());
  await server.call('POST', `${path}/decisions`, { version: 1, status: 'approved', author: 'Director' });
  await server.call('PUT', '/v1/library/village', await villageWith(TOWER, { at: [100, 15, 1] }));
  await server.call('POST', '/v1/library/village/update', {});
  const { url } = await server.link(path, { role: 'approve', label: 'Morning' });
  const proxy = await faultyProxy(server.url);
  const preview = { version: 2, video: null, progress: 0, error: 'not wanted', earlierVersion: null };
  proxy.handlers = [http.post('*/preview', () => HttpResponse.json(preview))];
  const user = await site.visit(url.replace(server.url, proxy.url), { width: 390, height: 750, hasTouch: true });

  await expect.poll(() => user.text('.banner span')).toBe('2 shots have changed since approval');
  expect(await user.text('[role=tab]:last-child span')).toBe('2 left');
  await user.clickText('.banner button', 'Before and after');
  await user.find('.picture.older');
  await expect.poll(() => user.read((editor) => [editor.frame, editor.playing])).toEqual([17, false]);
  await expect.poll(() => user.text('.shot-actions b')).toBe('shade');
  const isInSight = (row) =>
    row.getBoundingClientRect().bottom <= row.closest('[role=tabpanel]').getBoundingClientRect().bottom + 1;
  await expect.poll(() => user.page.$eval('>>> .shot-row[aria-current=true]', isInSight)).toBe(true);
  await user.clickText('.shot-actions button', 'Approve shot');
  await (await user.find('input[aria-label="Your name"]')).type('Director');
  await user.clickText('button', 'Sign and approve');
  await user.find('.shot-row[aria-current=true] .good');
  await user.clickText('.shot-row', 'tower');
  await expect.poll(() => user.text('.shot-actions b')).toBe('tower');
  await user.clickText('.shot-actions button', 'Approve shot');
  await expect.poll(() => user.text('.banner span')).toBe('Every shot is approved.');
  expect((await server.get(`${path}?version=approved`)).json.version).toBe(1);
  await user.clickText('.banner button', 'Approve v2');
  await expect.poll(async () => (await server.get(`${path}?version=approved`)).json.version).toBe(2);
  await user.clickText('[role=tab]', 'Changes');
  await expect.poll(() => user.text('.changes .origin')).toBe('via link “Morning”');
});

test('on a phone held either way, the decision and the buttons for a shot can be read whole', async () => {
  const { server } = site;
  const path = await server.store(threeShots());
  await server.call('PUT', path, threeShots({ name: 'The courier reaches the north gate' }));
  const { url, token } = await server.link(path, { role: 'approve' });
  await server.as(token).call('POST', `${path}/decisions`, { version: 2, status: 'changesRequested', author: 'Dana' });
  const proxy = await faultyProxy(server.url);
  const preview = { version: 2, video: null, progress: 0, error: 'not wanted', earlierVersion: null };
  proxy.handlers = [http.post('*/preview', () => HttpResponse.json(preview))];
  const user = await site.visit(url.replace(server.url, proxy.url), { width: 390, height: 740, hasTouch: true });
  const overflowOf = async (selector) =>
    (await user.find(selector)).evaluate((box) => box.scrollWidth - box.clientWidth);
  await user.clickText('[role=tab]', 'Shots');
  expect(await overflowOf('.verdict .clip')).toBe(0);
  await user.page.setViewport({ width: 568, height: 320, hasTouch: true });
  expect([await overflowOf('.shot-actions'), await overflowOf('.tabs')]).toEqual([0, 0]);
});
