import { readFileSync } from 'node:fs';
import { HttpResponse, http } from 'msw';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { deferred } from '../../../server/deferred.js';
import { userOf } from '../../support/browser.js';
import { dropFiles, faultyProxy, keysOf, seriousFaults, sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { repositoryPath } from '../../support/fixtures.js';
import { formOf, HAS_SAMPLES, sample, square, withTexture } from '../../support/models.js';
import { colorAt, counter, flatScene, upTo } from '../../support/scenes.js';
import { eventually, expireLink } from '../../support/service.js';

const site = sharedSite({ PLAYBLAST_RENDER_AHEAD: 'on' });
const PHONE = { width: 390, height: 780, hasTouch: true };
const SHORT = { ...TWO_BOXES, frameCount: 64 };
const soon = (read) => expect.poll(read);
const isAtRest = (editor) =>
  !editor.playing &&
  [...editor.shadowRoot.querySelectorAll('video')].every(({ seeking, readyState }) => !seeking && readyState > 1) &&
  editor.shadowRoot.querySelector('.counter').textContent === `${editor.frame}` &&
  !editor.shadowRoot.querySelector('.poster, .live');
const untilRested = (user) => soon(() => user.read(isAtRest)).toBe(true);
const untilRendered = (path) =>
  eventually(async () => expect((await site.server.call('POST', `${path}/preview`)).json.video?.quality).toBe('full'));

async function open(document, fields = {}, viewport = {}) {
  const path = await site.server.store(document);
  const link = await site.server.link(path, { role: 'approve', ...fields });
  const user = await site.visit(link.url, viewport);
  return Object.assign(user, { path, link });
}

/** The number that a `counter` shows on the screen. */
async function numberOnScreen(user, selector = '.newer') {
  await user.settle();
  const pixels = await sharp(
    await user.page.screenshot({ clip: await user.boxOf(selector), captureBeyondViewport: false }),
  )
    .resize(320, 180, { fit: 'fill' })
    .removeAlpha()
    .raw()
    .toBuffer();
  return upTo(12).reduce((sum, bit) => sum + (colorAt(pixels, 320, bit - 6)[1] > 90 ? 2 ** bit : 0), 0);
}

test('a director and an animator: share, a note with a drawing, a fix, only the change played, approved', async () => {
  const animator = await site.visit(`${site.server.url}/`);
  await animator.fill('Token', 'secret');
  await animator.find('.grid');
  // At this rate the change plays for over three seconds, so even a busy machine shows several of its frames.
  await dropFiles(animator, '.frame', ['intro.json', JSON.stringify({ ...SHORT, fps: 10 })]);
  await animator.click('Import');
  await animator.until('load', 2);
  await animator.click('Share');
  await animator.click('Make a link');
  await animator.click('Link');
  const url = await (await animator.find('textarea')).evaluate(({ value }) => value);
  await animator.press('Escape');

  const director = await site.visit(url, PHONE);
  await director.until('load');
  await untilRested(director);
  const bar = await director.boxOf('.scrubber');
  await director.tapAt([bar.x + (bar.width * 60.5) / 64, bar.y + 25]);
  await untilRested(director);
  await director.click('Arrow');
  const picture = await director.boxOf('.newer');
  await director.drag([picture.x + 100, picture.y + 40], [120, 60]);
  await director.fill('Your name', '<img src=x onerror=alert(1)>', '');
  await director.fill('Note', '<b>Higher</b> & "sooner"', '');
  await director.click('Send');

  await soon(async () => (await animator.colored([0xee, 0x5f, 0xa7], '.sheet canvas')).length).toBeGreaterThan(20);
  const [x, y] = await animator.onSheet(60, -1, 64);
  await animator.clickAt([x, y + 15]);
  await animator.find('.viewport .drawing path');
  expect([
    await animator.text('.note b'),
    await animator.text('.note .prose'),
    await animator.read((editor) => editor.frame),
  ]).toEqual(['<img src=x onerror=alert(1)>', '<b>Higher</b> & "sooner"', 60]);
  await animator.click('Resolved');
  await animator.clickText('[role=tab]', 'Inspect');
  await animator.enter('Position Y', 2);
  await animator.click('Save');

  await director.find('[aria-label="Watch v2"]');
  expect(await director.read((editor) => editor.shadowRoot.querySelector('[aria-label=Version]').value)).toBe('1');
  await director.click('Watch v2');
  await untilRested(director);
  await director.find('.changed');
  await director.read((editor) => Object.assign(editor, { frame: 0 }) && undefined);
  await untilRested(director);
  const before = (await director.heard('frame-change')).length;
  await director.click('Play only what changed');
  await untilRested(director);
  const played = (await director.heard('frame-change')).slice(before).map(({ frame }) => frame);
  expect([played[0], played.at(-1), Math.min(...played), played.length > 3]).toEqual([31, 63, 31, true]);
  await director.click('Approve');
  await soon(() => director.text('.verdict')).toContain('Approved by <img');
  expect(
    (await site.server.get(`${new URL(url).pathname.replace('review', 'v1/timelines')}?version=approved`)).json.version,
  ).toBe(2);
  expect(await seriousFaults(director)).toEqual([]);
});

test.each(['24000/1001', 25, '30000/1001'])(
  'at %s, the picture is the frame that the counter names, in a sandboxed frame of another site',
  async (fps) => {
    const path = await site.server.store(
      formOf(
        ['timeline', counter(100, { fps })],
        ['asset', readFileSync(repositoryPath('examples/gate-reveal/bell.ogg'))],
      ),
    );
    const { embedUrl } = await site.server.link(path, { role: 'view' });
    await untilRendered(path);
    const { page } = await site.visit(
      site.wiki.page(
        `<iframe title="Review" sandbox="allow-scripts" width="800" height="400" src="${embedUrl}&mode=review&frame=29"></iframe>`,
      ),
    );
    const user = userOf(page, await (await page.$('iframe')).contentFrame());
    const expectFrame = async (frame = undefined) => {
      await untilRested(user);
      const named = Number(await user.text('.counter'));
      expect(named).toBe(frame ?? named);
      // The browser reports the end of a seek before its compositor has shown the picture.
      await soon(() => numberOnScreen(user)).toBe(named);
    };
    await user.find('.counter');
    await expectFrame(29);
    for (const frame of [30, 31]) await user.click('Next frame').then(() => expectFrame(frame));
    await user.press('ArrowLeft', 'ArrowLeft', 'ArrowLeft').then(() => expectFrame(28));
    await user.press('End').then(() => expectFrame(99));
    const bar = await user.boxOf('.scrubber');
    for (const frame of [73, 1, 50, 24])
      await user.clickAt([bar.x + (bar.width * (frame + 0.5)) / 100, bar.y + 20]).then(() => expectFrame(frame));
    for (const [key, passes] of [
      ['l', (frame) => frame > 30],
      ['j', (frame) => frame < 22],
      ['Space', (frame) => frame > 40],
    ]) {
      await user.press(key);
      await expect.poll(async () => passes(await user.read((editor) => editor.frame)), { interval: 10 }).toBe(true);
      await user.press('k');
      await expectFrame();
    }
  },
);

test('a loop repeats between in and out, and two versions stay in step, side by side and wiped', async () => {
  const user = await open(counter(60));
  await user.until('load');
  await site.server.call('PUT', user.path, counter(60, {}, 500));
  await user.click('Watch v2');
  await untilRendered(user.path);
  await user.clickText('[role=tab]', 'Changes');
  await user.choose('Version to compare with', '1');
  await soon(() => user.text('.changes ul')).toContain('tint is up to 0.5 m further toward +X on frames 0 to 59');
  await user.read((editor) => Object.assign(editor, { frame: 20 }) && undefined);
  await untilRested(user);
  await user.press('i', 'Shift+ArrowRight');
  await untilRested(user);
  await user.press('o', 'Space');
  const frames = async () => (await user.heard('frame-change')).map(({ frame }) => frame).filter((frame) => frame > 0);
  await soon(async () => (await frames()).filter((frame) => frame === 20).length).toBeGreaterThan(3);
  await user.press('k');
  await untilRested(user);
  const frame = await user.read((editor) => editor.frame);
  expect([Math.min(...(await frames())), Math.max(...(await frames())) <= 33]).toEqual([20, true]);
  await soon(async () => [await numberOnScreen(user, '.older'), await numberOnScreen(user)]).toEqual([frame, frame]);
  await user.click('Wipe');
  const { x, y, width, height } = await user.boxOf('.newer');
  await user.clickAt([x + width * 0.95, y + height / 2]);
  await soon(() => numberOnScreen(user)).toBe(frame);
});

test('after a re-cut the two versions show the same moment, and the older one is held beside a new frame', async () => {
  const user = await open(counter(60));
  await user.until('load');
  const cut = { actionFrameCount: 60, shots: [{ start: 0, end: 60, in: 10, out: 70 }] };
  await site.server.call('PUT', user.path, { ...counter(60), cut, markers: [{ frame: 30, name: 'Hit' }] });
  await user.click('Watch v2');
  await untilRendered(user.path);
  await user.clickText('[role=tab]', 'Changes');
  await user.choose('Version to compare with', '1');
  await soon(() => user.text('.changes ul')).toContain('has slipped');
  await user.find('.scrubber .flag[title=Hit]');
  await user.read((editor) => Object.assign(editor, { frame: 20 }) && undefined);
  await soon(async () => [await numberOnScreen(user, '.older'), await numberOnScreen(user)]).toEqual([30, 30]);
  await user.read((editor) => Object.assign(editor, { frame: 55 }) && undefined);
  await soon(() => numberOnScreen(user, '.older')).toBe(59);
  expect(await user.text('.older .badge')).toContain('Held');
});

test('a suggested angle becomes a camera key in one click, which one undo removes', async () => {
  const path = await site.server.store({ ...SHORT, frameCount: 12 });
  const { url } = await site.server.link(path, { role: 'approve' });
  // Only a page that opens on a video does without three.js.
  await untilRendered(path);
  const director = await site.visit(url);
  await director.until('load');
  const fetched = () =>
    director.page.evaluate(
      () =>
        performance
          .getEntriesByType('resource')
          .filter(({ decodedBodySize, name }) => name.endsWith('.js') && decodedBodySize > 200_000).length,
    );
  await director.press('Shift+ArrowRight');
  await untilRested(director);
  expect(await fetched()).toBe(0);
  await director.click('Suggest an angle');
  const { x, y } = await director.boxOf('.picture canvas');
  await director.drag([x + 300, y + 100], [-120, 40]);
  await director.fill('Your name', 'Director', '');
  await director.click('Send');
  await director.find('.note .place');
  const [{ angle }] = (await site.server.get(`${path}/comments`)).json.items;

  const animator = await site.visit((await site.server.link(path, { role: 'edit' })).embedUrl);
  await animator.clickText('[role=tab]', 'Notes');
  const before = await animator.document();
  await animator.click('Apply as a camera key');
  expect([angle.translation[0] > 3, keysOf(await animator.document(), 'cam')]).toEqual([
    true,
    [{ frame: 10, value: angle.translation.map((part) => expect.closeTo(part, 5)) }],
  ]);
  await animator.press('Control+z');
  expect(await animator.document()).toEqual(before);
});

test('a picture that comes late leaves the keys with a note that is being written', async () => {
  const [proxy, path] = [await faultyProxy(site.server.url), await site.server.store(counter(2))];
  const { url } = await site.server.link(path, { role: 'comment' });
  const typed = deferred();
  proxy.handlers = [http.get(/\/frames\/|\/video|\/file/, () => typed.promise)];
  const user = await site.visit(url.replace(site.server.url, proxy.url));
  await user.fill('Note', 'Too', '');
  typed.resolve();
  await user.until('load');
  await user.page.keyboard.type(' slow');
  expect(await (await user.find('textarea')).evaluate(({ value }) => value)).toBe('Too slow');
});

test('a note that cannot be sent survives a reload, and arrives once, even if an answer is lost', async () => {
  const [proxy, path] = [await faultyProxy(site.server.url), await site.server.store(counter(2))];
  const { url } = await site.server.link(path, { role: 'comment' });
  const user = await site.visit(url.replace(site.server.url, proxy.url));
  const loseTheAnswer = async ({ request }) => (await fetch(request)) && HttpResponse.error();
  proxy.handlers = [http.post('*/comments', () => HttpResponse.error())];
  await user.fill('Note', 'Kept', '');
  await user.fill('Your name', 'Director', '');
  await user.click('Send');
  await soon(() => user.text('.unsent')).toContain('will be tried again');
  proxy.handlers = [http.post('*/comments', loseTheAnswer)];
  await user.page.reload();
  await eventually(async () => expect((await site.server.get(`${path}/comments`)).json.items.length).toBe(1));
  proxy.handlers = [];
  await user.click('Edit');
  await user.fill('Your note', 'Changed');
  await soon(async () => (await site.server.get(`${path}/comments`)).json.items.map(({ text }) => text)).toEqual([
    'Changed',
  ]);
  expect(await user.page.$('>>> [aria-label="Your name"]')).toBeNull();
});

test('a link with a passphrase opens only with the right one', async () => {
  const user = await open(counter(2), { passphrase: 'sesame' }, PHONE);
  await user.fill('Passphrase', 'guess');
  await soon(() => user.text('output')).toBe('That is not the passphrase.');
  await user.fill('Passphrase', 'sesame');
  await user.find('.counter');
  await untilRested(user);
});

test('a page whose link is revoked says so', async () => {
  const user = await open(counter(2), {}, PHONE);
  await user.find('.counter');
  await site.server.call('DELETE', `${user.path}/links/${user.link.id}`);
  await soon(() => user.text('h2')).toBe('This link no longer works');
});

test('a page whose link has expired says so', async () => {
  const user = await open(counter(2), { role: 'view' }, PHONE);
  await user.find('.counter');
  expireLink(site.server, user.link);
  await soon(() => user.text('h2')).toBe('This link has expired');
});

test.skipIf(!HAS_SAMPLES)(
  'Draco, meshopt and KTX2 draw in an embed, under its own policy (skipped without the sample models)',
  async () => {
    const models = [
      sample('BoxDraco.glb'),
      sample('BoxMeshopt.glb'),
      withTexture(square(), sample('etc1s.ktx2'), 'KHR_texture_basisu'),
    ];
    const objects = models.map((_, i) => ({
      id: `m${i}`,
      kind: 'model',
      asset: `${i}`,
      translation: [3 * i - 3, 0, 0],
    }));
    const path = await site.server.store(
      formOf(['timeline', flatScene(objects)], ...models.map((bytes, i) => ['asset', bytes, `${i}`])),
    );
    const { embedUrl } = await site.server.link(path, { role: 'view' });
    const { page } = await site.visit(
      site.wiki.page(
        `<iframe title="Timeline" sandbox="allow-scripts" width="800" height="600" src="${embedUrl}"></iframe>`,
      ),
    );
    const user = userOf(page, await (await page.$('iframe')).contentFrame());
    const canvas = await user.find('.viewport canvas');
    const lit = () =>
      canvas.evaluate((own) =>
        [-3, 0, 3].map(
          (x) =>
            Math.max(
              ...own
                .getContext('2d')
                .getImageData(own.width / 2 + (x * own.height) / 9 - 8, own.height / 2 - 8, 16, 16)
                .data.filter((_, i) => i % 4 < 3),
            ) > 40,
        ),
      );
    await soon(lit).toEqual([true, true, true]);
  },
);
