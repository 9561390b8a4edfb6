import { HttpResponse, http } from 'msw';
import { beforeAll, expect, test } from 'vitest';
import { faultyProxy, seriousFaults, sharedSite, TWO_BOXES } from '../../support/editor-page.js';

const site = sharedSite();
const PHONE = { width: 390, height: 780, hasTouch: true };
const OTHER_FOLDERS = ['act10', 'act2/keep', 'act2/moat', 'act3', 'credits', 'trailers'];
const paths = {};

const listed = async (query) => (await site.server.get(`/v1/timelines?limit=200&${query}`)).json.items;
const folderLink = async (fields) => (await site.server.call('POST', '/v1/folder-links', fields)).json;
const textOf = (user, selector) =>
  user.page.$$eval(`>>> ${selector}`, (found) => found.map(({ textContent }) => textContent.trim()).join());
const shows = (user, selector, text) => expect.poll(() => textOf(user, selector)).toContain(text);
const untilPlayed = (user) => expect.poll(() => user.page.$eval('>>> timeline-editor', ({ frame }) => frame)).toBe(3);

/** 60 cutscenes in 8 folders. Three of the four in `act1` await review. */
beforeAll(async () => {
  const others = Array.from({ length: 56 }, (_, index) => [`Scene ${index}`, OTHER_FOLDERS[index % 6]]);
  const act1 = [
    ['Gate 10', 'act1/gate'],
    ['Gate 2', 'act1/gate'],
    ['Well', 'act1/well'],
    ['Bucket', 'act1/well'],
  ];
  for (const [name, folder] of [...others, ...act1]) {
    paths[name] = await site.server.store({ ...TWO_BOXES, name, frameCount: 4, tracks: [] }, `?folder=${folder}`);
  }
  await site.server.call('POST', `${paths.Bucket}/decisions`, { version: 1, status: 'approved', author: 'Director' });
});

test('a producer shares a folder, and a director on a phone clears its queue from that one link', async () => {
  // The home page's 60 posters are not drawn, to save time.
  const proxy = await faultyProxy(site.server.url);
  proxy.handlers.push(http.get('*/frames/*', () => new HttpResponse(null, { status: 404 })));
  const producer = await site.visit(`${proxy.url}/`);
  await producer.fill('Token', 'secret');
  await producer.choose('Folder', 'act1');
  await expect.poll(() => textOf(producer, 'a.timeline b')).toBe('Bucket,Well,Gate 2,Gate 10');
  await producer.click('Share this folder');
  await producer.fill('Passphrase', 'sesame', 'Tab');
  await producer.click('Make a link');
  const { search } = new URL(await (await producer.find('input[readonly]')).evaluate(({ value }) => value));
  await producer.click('Close');

  const director = await site.visit(`${site.server.url}/queue${search}`, PHONE);
  await director.find('input[type=password]:focus');
  await director.fill('Passphrase', 'sesame');
  await director.until('load');
  expect([await director.text('h2'), await textOf(director, '.position')]).toEqual(['Gate 2', '1 of 3']);
  await director.click('Approve');
  await director.fill('Your name', 'Dana', 'Tab');
  await director.click('Sign and approve');

  await director.until('load', 2);
  expect(await director.text('h2')).toBe('Gate 10');
  await untilPlayed(director);
  await director.clickOn('textarea');
  await director.page.keyboard.type('Hold the gate longer');
  await director.click('Request changes');
  await director.click('Send it and go on');

  await director.until('load', 3);
  expect(await director.text('h2')).toBe('Well');
  await untilPlayed(director);
  await director.click('Approve');
  await shows(director, 'h2', 'The queue is clear');
  await shows(director, '[role=status] p', 'Approved: 2 · Changes requested: 1');
  expect(await seriousFaults(director)).toEqual([]);
  expect(await listed('folder=act1&status=changesRequested')).toMatchObject([{ name: 'Gate 10', openNotes: 1 }]);
  expect(await listed('folder=act1&status=awaitingReview')).toEqual([]);
  expect(await listed('status=awaitingReview')).toHaveLength(56);

  await producer.page.bringToFront();
  await producer.page.reload();
  await producer.clickOn('button[value=approved]');
  await expect.poll(() => textOf(producer, 'li.approved b')).toBe('Bucket,Well,Gate 2');
  await producer.click('Move Well');
  await producer.fill('Folder to move it to', 'cut/');
  await expect.poll(() => textOf(producer, 'a.timeline b')).toBe('Bucket,Gate 2');
  expect(await listed('folder=cut')).toMatchObject([{ name: 'Well' }]);
});

test('a viewer is moved on as each cutscene ends, and is told when one leaves the folder', async () => {
  for (const name of ['Scene 0', 'Scene 1']) await site.server.call('PATCH', paths[name], { folder: 'reel' });
  const link = await folderLink({ folder: 'reel', role: 'view' });
  const viewer = await site.visit(link.url, PHONE);
  await shows(viewer, 'h2', 'That was the last one');
  expect(await viewer.heard('load')).toHaveLength(2);

  const director = await site.visit((await folderLink({ folder: 'reel', role: 'approve' })).url, PHONE);
  await director.until('load');
  await site.server.call('PATCH', paths['Scene 0'], { folder: 'act3' });
  await shows(director, 'h2', 'no longer in the folder');
  await director.click('Next cutscene');
  await shows(director, '.position', '1 of 1');
});

test('a failed decision holds the queue, and a newer version is shown and not approved unseen', async () => {
  const [first, second] = [paths['Scene 2'], paths['Scene 3']];
  for (const path of [first, second]) await site.server.call('PATCH', path, { folder: 'cut-line' });
  const proxy = await faultyProxy(site.server.url);
  const preview = { version: 1, video: null, progress: 0, error: 'not wanted', earlierVersion: null };
  const noVideo = http.post('*/preview', () => HttpResponse.json(preview));
  proxy.handlers = [noVideo, http.post('*/decisions', () => HttpResponse.error())];
  const { url } = await folderLink({ folder: 'cut-line', role: 'approve' });
  const director = await site.visit(url.replace(site.server.url, proxy.url), PHONE);
  await director.click('Request changes');
  await director.fill('Your name', 'Dana', 'Tab');
  await director.click('Sign and request changes');
  await director.clickOn('.place');
  await director.clickOn('.row[aria-current=false]');
  await shows(director, '[role=dialog] p', 'Your request for changes to v1 may not have been recorded.');
  proxy.handlers = [noVideo, http.get(`*${second}`, () => HttpResponse.error())];
  await director.click('Send it again and go on');
  await shows(director, 'h2', 'This timeline cannot be opened');
  expect(await listed('folder=cut-line&status=changesRequested')).toMatchObject([{ name: 'Scene 2' }]);
  proxy.handlers = [noVideo];
  await director.page.evaluate(() => window.dispatchEvent(new Event('online')));
  await shows(director, 'h2', 'Scene 3');
  await director.find('.steps .changesRequested');

  await site.server.call('PUT', `${second}?name=Longer`, { ...TWO_BOXES, frameCount: 900, tracks: [] });
  await shows(director, '.banner', 'There is a newer one');
  await director.page.$eval('>>> timeline-editor', (editor) => editor.addEventListener('load', () => editor.pause()));
  await director.click('Approve');
  await shows(director, 'h2', 'Longer');
  await director.clickOn('textarea');
  await director.click('Approve');
  await shows(director, '[role=dialog] p', 'you have seen little of it');
});

test('the home page keeps its filter, its pages and its place on Back', async () => {
  const proxy = await faultyProxy(site.server.url);
  proxy.handlers.push(http.get(/\/(frames|file)\b/, () => new HttpResponse(null, { status: 404 })));
  const user = await site.visit(`${proxy.url}/?status=awaitingReview`);
  const place = async () => [
    (await user.page.$$('>>> li.awaitingReview')).length,
    await (await user.find('main')).evaluate(({ scrollTop }) => scrollTop),
  ];
  await user.fill('Token', 'secret');
  await user.click('Show more');
  await (await user.find('.grid li:nth-child(40)')).scrollIntoView();
  const before = await place();
  expect(before).toEqual([48, expect.toSatisfy((top) => top > 1000)]);
  await user.clickOn('.grid li:nth-child(40) a');
  await user.find('timeline-editor');
  await site.server.call('PUT', `${paths['Scene 55']}?name=Renamed`, TWO_BOXES);
  await user.page.goBack();
  await shows(user, 'a.timeline b', 'Renamed');
  expect(await place()).toEqual(before);
});
