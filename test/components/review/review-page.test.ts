/** The cases of the review page that need a browser. None waits for a video unless it is about one. */
import { HttpResponse, http } from 'msw';
import { describe, expect, test } from 'vitest';
import { openTab, userOf } from '../../support/browser.js';
import { faultyProxy, seriousFaults, sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { counter } from '../../support/scenes.js';
import { expireLink } from '../../support/service.js';

const site = sharedSite();
const SMALL_PHONE = { width: 320, height: 568, hasTouch: true };
const soon = (read) => expect.poll(read);
const refuseVideo = http.post('*/preview', () =>
  HttpResponse.json({ version: 1, video: null, progress: 0, error: 'not wanted', earlierVersion: null }),
);

async function open({ viewport = {}, role = 'approve', versions = 1, query = '', handlers = [refuseVideo] } = {}) {
  const proxy = await faultyProxy(site.server.url);
  const path = await site.server.store(counter(24, { name: 'Gate reveal' }));
  for (let i = 1; i < versions; i++) await site.server.call('PUT', path, counter(24, { name: 'Gate reveal' }, 500 * i));
  const { url } = await site.server.link(path, { role });
  proxy.handlers = handlers;
  const user = await site.visit(url.replace(site.server.url, proxy.url) + query, viewport);
  await user.until('load');
  const stored = async () => (await site.server.get(`${path}/comments`)).json.items;
  return { ...user, path, proxy, stored };
}

async function goTo(user, frame) {
  await user.read((editor, to) => {
    editor.frame = to;
  }, frame);
  await soon(() => user.text('.counter')).toBe(`${frame}`);
}

async function send(user) {
  await user.fill('Your name', 'Director', '');
  await user.click('Send');
}

async function drawOn(user) {
  const { x, y } = await user.boxOf('.newer');
  await user.drag([x + 60, y + 40], [90, 50]);
}

const doubleClick = (user, label) => user.click(label, { count: 2 });

const fieldText = async (user) => (await user.find('.composer textarea')).evaluate(({ value }) => value);

describe('a draft', () => {
  test('is filed where it was begun, after a seek, another version and a reload', async () => {
    const user = await open({ versions: 2, query: '&version=1&frame=12' });
    await user.fill('Note', 'Too slow', '');
    await user.click('Draw');
    await drawOn(user);
    await goTo(user, 20);
    await drawOn(user);
    expect(await user.text('.notice')).toContain('Your note is on frame 12.');
    await user.click('Watch v2');
    await user.page.reload();
    await soon(() => user.text('.draft .place')).toBe('On frame 12 of v1');
    await send(user);
    await soon(user.stored).toMatchObject([{ version: 1, frame: 12, text: 'Too slow', drawing: [{ kind: 'pen' }] }]);
  });

  test('on a loop clears the loop when it is sent', async () => {
    const user = await open({ query: '&frame=10' });
    await user.click('In');
    await user.fill('Note', 'From here on', '');
    await send(user);
    await user.fill('Note', 'Only here');
    await soon(async () => (await user.stored()).map(({ endFrame }) => endFrame)).toEqual([24, null]);
  });

  test('shows in a second tab, and is discarded only after a question', async () => {
    const user = await open();
    const other = userOf(await openTab(user.page));
    await other.fill('Note', 'From the other tab', '');
    await user.page.bringToFront();
    await soon(() => fieldText(user)).toBe('From the other tab');
    await doubleClick(user, 'Discard your note');
    expect(await fieldText(user)).toBe('From the other tab');
    await user.click('Discard');
    expect(await fieldText(user)).toBe('');
  });

  test('gets no angle from looking at a note that has one', async () => {
    const user = await open();
    const angle = { translation: [0, 2, 9], rotation: [0, 0, 0, 1], fov: 40 };
    await site.server.call('POST', `${user.path}/comments`, { frame: 5, text: '', author: 'Ana', angle });
    await user.click('Go to frame 5');
    await user.find('.picture canvas:not(.live)');
    await drawOn(user);
    await user.fill('Note', 'Agreed', '');
    await send(user);
    await soon(async () => (await user.stored())[1]).toMatchObject({ frame: 5, text: 'Agreed', angle: null });
  });

  test('can be drawn in Wipe, on the side of the older version', async () => {
    const user = await open({ versions: 2 });
    await user.clickText('[role=tab]', 'Changes');
    await user.choose('Version to compare with', '1');
    await user.click('Wipe');
    await user.click('Arrow');
    await drawOn(user);
    await user.find('.overlay .drawing path');
    expect(await user.text('.draft .place')).toBe('On frame 0');
  });
});

test('a double click on Delete asks, and then one note is deleted', async () => {
  const user = await open();
  await user.fill('Note', 'One', '');
  await send(user);
  await user.fill('Note', 'Two');
  await soon(user.stored).toHaveLength(2);
  await doubleClick(user, 'Delete the note');
  await doubleClick(user, 'Delete');
  await soon(user.stored).toMatchObject([{ text: 'Two' }]);
});

test('the address names the version that is watched', async () => {
  const user = await open({ versions: 3, query: '&version=1' });
  await user.click('Watch v3');
  await soon(() => new URL(user.page.url()).searchParams.get('version')).toBe('3');
});

test('the counter follows seeks that the browser never reports as ended', async () => {
  const user = await open({ handlers: [] });
  await soon(() => user.read((editor) => editor.shadowRoot.querySelector('video').readyState)).toBeGreaterThan(1);
  await soon(() => user.page.$('>>> .live')).toBeNull();
  await user.read((editor) => editor.shadowRoot.addEventListener('seeked', (event) => event.stopPropagation(), true));
  await goTo(user, 7);
  await goTo(user, 9);
  expect(await user.page.$('>>> .poster')).toBeNull();
});

test("an edit link's page leads to the editor, which shows the decision", async () => {
  const user = await open({ role: 'edit', query: '&frame=7' });
  await site.server.call('POST', `${user.path}/decisions`, { version: 1, status: 'changesRequested', author: 'Ana' });
  await Promise.all([user.page.waitForNavigation(), (await user.find('a.button')).click()]);
  await soon(() => user.text('.toolbar .verdict > .clip')).toBe('Changes requested by Ana');
  expect(await user.read((editor) => [editor.mode, editor.frame])).toEqual(['edit', 7]);
});

describe('the Share dialog', () => {
  async function share(...existingLinks) {
    const path = await site.server.store(TWO_BOXES);
    const made = [];
    for (const fields of existingLinks) made.push(await site.server.link(path, { role: 'view', ...fields }));
    const links = async () => (await site.server.get(`${path}/links`)).json.items.map(({ isExpired }) => isExpired);
    const user = await site.visit(site.pageWith(`src="${site.server.url}${path}" token="secret"`));
    return { user, links, made };
  }

  test('marks an expired link', async () => {
    const { user, links, made } = await share({ label: 'Old' });
    expireLink(site.server, made[0]);
    expect(await links()).toEqual([true]);
    await user.click('Share');
    await soon(() => user.text('.link')).toContain('This link has expired.');
  });

  test('makes one link on a double click', async () => {
    const { user, links } = await share();
    await user.click('Share');
    await doubleClick(user, 'Make a link');
    await user.find('.link');
    expect(await links()).toEqual([false]);
  });

  test('asks before it revokes, and then revokes one link', async () => {
    const { user, links } = await share({}, {});
    await user.click('Share');
    await doubleClick(user, 'Revoke');
    expect(await links()).toEqual([false, false]);
    await doubleClick(user, 'Revoke the link');
    await soon(links).toEqual([false]);
  });
});

describe('on a small screen', () => {
  const isWhole = async (user, selector) =>
    (await user.find(selector)).evaluate((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const root = part.getRootNode();
      const corners = [root.elementFromPoint(left + 2, top + 2), root.elementFromPoint(right - 2, bottom - 2)];
      return part.scrollWidth <= part.clientWidth && corners.every((found) => part.contains(found));
    });

  test('of 320 px the title and the timecode are whole', async () => {
    const user = await open({ viewport: SMALL_PHONE, versions: 2 });
    await user.find('[aria-label=Version]');
    expect([await isWhole(user, 'h2'), await isWhole(user, '.timecode')]).toEqual([true, true]);
  });

  test('of 320 px there is room to read a note', async () => {
    const user = await open({ viewport: SMALL_PHONE, versions: 2 });
    await site.server.call('POST', `${user.path}/comments`, { frame: 3, text: 'Lower', author: 'Ana' });
    await user.find('.banner');
    expect(await isWhole(user, '.note .prose')).toBe(true);
  });

  test('of 320 px the banner is whole', async () => {
    const user = await open({ viewport: SMALL_PHONE, versions: 2 });
    expect(await isWhole(user, '.banner.changed > span')).toBe(true);
  });

  test('of 390 × 700 a listed note is whole beside one that is not sent', async () => {
    const user = await open({ viewport: { width: 390, height: 700, hasTouch: true }, versions: 2 });
    await site.server.call('POST', `${user.path}/comments`, { frame: 3, text: 'Lower', author: 'Ana' });
    user.proxy.handlers = [refuseVideo, http.post('*/comments', () => HttpResponse.error())];
    await user.fill('Note', 'Sooner', '');
    await send(user);
    await soon(() => user.text('.unsent b')).toBe('Not sent yet');
    expect([await isWhole(user, '[role=tabpanel] .note'), await isWhole(user, '.composer')]).toEqual([true, true]);
  });

  test('the Changes tab opens at its top, wherever the notes were scrolled to', async () => {
    const user = await open({ viewport: SMALL_PHONE, versions: 2 });
    for (let frame = 0; frame < 4; frame++) {
      await site.server.call('POST', `${user.path}/comments`, { frame, text: 'Earlier', author: 'Ana' });
    }
    await soon(() => user.text('.tabs')).toContain('4');
    await user.read((editor) => editor.shadowRoot.querySelector('[role=tabpanel]').scrollTo(0, 9999));
    await user.clickText('[role=tab]', 'Changes');
    expect(await user.read((editor) => editor.shadowRoot.querySelector('[role=tabpanel]').scrollTop)).toBe(0);
  });

  test('an approval that fails says so under its button, and can be tried again', async () => {
    const handlers = [refuseVideo, http.post('*/decisions', () => HttpResponse.error())];
    const user = await open({ viewport: SMALL_PHONE, handlers });
    await user.click('Approve');
    await user.fill('Your name', 'Director', '');
    await user.click('Sign and approve');
    await soon(() => user.text('.top + [role=alert]')).toContain('Your approval of v1 may not have been recorded.');
    user.proxy.handlers = [refuseVideo];
    await user.click('Try again');
    await soon(() => user.text('.verdict > .clip')).toBe('Approved by Director');
  });

  test('of 640 × 320 the picture is over half as wide', async () => {
    const user = await open({ viewport: { width: 640, height: 320, hasTouch: true } });
    expect((await user.boxOf('.newer')).width).toBeGreaterThan(320);
  });

  test.each([568, 400])(
    '%i px high, a note that is not sent says so in sight, whatever the list holds',
    async (height) => {
      const user = await open({ viewport: { ...SMALL_PHONE, height } });
      for (let frame = 0; frame < 8; frame++)
        await site.server.call('POST', `${user.path}/comments`, { frame, text: 'Earlier', author: 'Ana' });
      await soon(() => user.text('.tabs')).toContain('8');
      await user.read((editor) => editor.shadowRoot.querySelector('[role=tabpanel]').scrollTo(0, 9999));
      user.proxy.handlers = [refuseVideo, http.post('*/comments', () => HttpResponse.error())];
      await user.fill('Note', 'Lower', '');
      await send(user);
      await soon(() => user.text('.unsent b')).toBe('Not sent yet');
      expect([await isWhole(user, '.unsent b'), await seriousFaults(user)]).toEqual([true, []]);
    },
  );
});

describe('in a wiki', () => {
  async function embed(sandbox = '') {
    const proxy = await faultyProxy(site.server.url);
    const path = await site.server.store(counter(24));
    const { embedUrl } = await site.server.link(path, { role: 'comment' });
    proxy.handlers = [refuseVideo];
    const src = `${embedUrl.replace(site.server.url, proxy.url)}&mode=review`;
    const body = `<iframe title="Review" ${sandbox} width="370" height="600" src="${src}"></iframe>${'<p>Text'.repeat(99)}`;
    const { page } = await site.visit(site.wiki.page(body), { width: 390, height: 780, hasTouch: true });
    return userOf(page, await (await page.$('iframe')).contentFrame());
  }

  test.each(['.newer', '.scrubber'])('a swipe up from %s scrolls the wiki, and does not seek', async (selector) => {
    const user = await embed();
    const { x, y, width, height } = await user.boxOf(selector);
    await user.settle();
    const finger = await user.page.touchscreen.touchStart(x + width / 2, y + height - 10);
    for (let step = 1; step <= 10; step++) await finger.move(x + width / 2 + 2 * step, y + height - 10 - 12 * step);
    await finger.end();
    await soon(() => user.page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await user.read((editor) => editor.frame)).toBe(0);
  });

  test('a sandboxed frame says that it keeps no draft, and that a download may be blocked', async () => {
    const user = await embed('sandbox="allow-scripts"');
    await user.fill('Note', 'Lower', '');
    expect(await user.text('.at-risk')).toContain('A reload here loses');
    await send(user);
    await user.click('Export as CSV');
    await soon(() => user.text('.notice')).toContain('If no file arrives');
  });
});
