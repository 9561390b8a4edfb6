/** Drafts, where the browser itself matters: tabs, reloads, sandboxes and removed elements. */
import { expect, test } from 'vitest';
import { openTab, userOf } from '../../support/browser.js';
import { keysOf, sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { eventually, NO_RENDERER } from '../../support/service.js';

const site = sharedSite({ ...NO_RENDERER, PLAYBLAST_RENDER_AHEAD: 'off' });
const heightIn = (document) => keysOf(document, 'a')[0].value[1];
const shownHeight = async (user) => heightIn(await user.document());
/** The page asks before it is left for as long as an edit is in no draft. */
const untilDrafted = (frame) =>
  frame.waitForFunction(() => window.dispatchEvent(new Event('beforeunload', { cancelable: true })), { polling: 50 });

async function loaded(page, frame = page) {
  const user = userOf(page, frame);
  await user.find('[aria-label="Position Y"]');
  return user;
}

async function anotherTab(user, url = user.page.url()) {
  return loaded(await openTab(user.page, url));
}

async function raise(user, height) {
  await user.page.bringToFront();
  await user.enter('Position Y', height);
  await untilDrafted(user.page);
}

async function reloadedHeight({ page }) {
  await page.bringToFront();
  await page.reload();
  return shownHeight(await loaded(page));
}

test('two tabs each get their own draft back, and neither is offered the open one', async () => {
  const first = await site.edit(TWO_BOXES);
  await raise(first, 3);
  const second = await anotherTab(first);
  expect([await shownHeight(second), await second.text('.notice')]).toEqual([0.5, '']);
  await raise(second, 4);
  expect([await reloadedHeight(first), await reloadedHeight(second)]).toEqual([3, 4]);
});

test('two tags on one page each get their own draft back', async () => {
  const attributes = `src="${site.server.url}${await site.server.store(TWO_BOXES)}" token="secret"`;
  const user = await site.visit(
    site.pageWith(attributes, { more: `<timeline-editor ${attributes}></timeline-editor>` }),
  );
  await raise(await loaded(user.page), 3);
  await user.page.reload();
  await user.page.waitForFunction(() => [...document.querySelectorAll('timeline-editor')].every((tag) => tag.document));
  const documents = await user.page.$$eval('timeline-editor', (tags) => tags.map((tag) => tag.document));
  expect(documents.map(heightIn)).toEqual([3, 0.5]);
});

test("a closed tab's draft is offered, and not applied until it is asked for", async () => {
  const first = await site.edit(TWO_BOXES);
  const closing = await anotherTab(first);
  await raise(closing, 3);
  await closing.page.close();
  const next = await anotherTab(first);
  expect([await shownHeight(next), await next.text('.notice')]).toEqual([0.5, expect.stringContaining('closed tab')]);
  await next.click('Recover');
  await expect.poll(() => shownHeight(next)).toBe(3);
});

test('a draft as version 1 kept it is offered', async () => {
  const user = await site.edit(TWO_BOXES);
  const draft = await user.stored();
  keysOf(draft, 'a')[0].value[1] = 6;
  const store = (key, document) =>
    new Promise((resolve) => {
      indexedDB.open('playblast').onsuccess = ({ target }) => {
        const transaction = target.result.transaction('drafts', 'readwrite');
        transaction.objectStore('drafts').put({ document, version: 1, assets: new Map() }, key);
        transaction.oncomplete = () => resolve(true);
      };
    });
  await user.page.evaluate(store, site.server.url + user.path, draft);
  await user.page.reload();
  await user.click('Recover');
  await expect.poll(() => shownHeight(user)).toBe(6);
});

async function inSandbox() {
  const path = await site.server.store(TWO_BOXES);
  const { embedUrl, token } = await site.server.link(path, { role: 'edit' });
  const { page } = await site.visit(
    site.wiki.page(
      `<iframe title="Playblast" sandbox="allow-scripts" width="1200" height="700" src="${embedUrl}"></iframe>`,
    ),
  );
  const enter = async () => loaded(page, await (await page.waitForSelector('iframe')).contentFrame());
  return { page, enter, drafts: async () => (await site.server.as(token).get(`${path}/drafts`)).json.items };
}

test('in a sandbox with no storage, the server keeps the draft over a reload', async () => {
  const { page, enter, drafts } = await inSandbox();
  await (await enter()).enter('Position Y', 3);
  await eventually(async () => expect(await drafts()).toMatchObject([{ held: true }]));
  await page.reload();
  const user = await enter();
  await user.click('Recover');
  await expect.poll(() => shownHeight(user)).toBe(3);
  await user.click('Save');
  await eventually(async () => expect(await drafts()).toEqual([]));
});

test('in a sandbox, a download says what to do if no file arrives', async () => {
  const user = await (await inSandbox()).enter();
  await user.click('File');
  await user.click('JSON');
  await expect.poll(() => user.text('.notice')).toContain('forbids downloads');
});

test('a removed element is disposed, and has its edits when it is put back', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.enter('Position Y', 3);
  const client = await user.page.createCDPSession();
  const unloadListeners = async () => {
    const { result } = await client.send('Runtime.evaluate', { expression: 'window' });
    const { listeners } = await client.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
    return listeners.filter(({ type }) => type === 'beforeunload').length;
  };
  expect(await unloadListeners()).toBe(1);
  const element = await user.page.$('timeline-editor');
  await element.evaluate((editor) => editor.remove());
  await expect.poll(unloadListeners).toBe(0);
  expect(await element.evaluate((editor) => editor.dirty)).toBe(true);
  await element.evaluate((editor) => document.querySelector('main').append(editor));
  await user.until('load', 2);
  expect(await shownHeight(user)).toBe(3);
});

test('a removed element can be collected as garbage', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.page.reload();
  await user.until('load');
  await user.page.evaluate(() => {
    globalThis.removed = new WeakRef(document.querySelector('timeline-editor'));
    globalThis.removed.deref().remove();
  });
  const client = await user.page.createCDPSession();
  const isCollected = async () => {
    await client.send('HeapProfiler.collectGarbage');
    return user.page.evaluate(() => globalThis.removed.deref() === undefined);
  };
  await expect.poll(isCollected, { interval: 500 }).toBe(true);
});

test('a draft that clashes is offered in its dialog alone, and again once that is closed', async () => {
  const first = await site.edit(TWO_BOXES);
  const closing = await anotherTab(first);
  await raise(closing, 3);
  await closing.page.close();
  await raise(first, 4);
  await first.read((editor) => editor.save());
  const next = await anotherTab(first);
  await next.click('Recover');
  await expect.poll(() => next.text('.clash')).not.toBe('');
  expect(await next.text('.notice')).toBe('');
  await next.click('Close');
  await expect.poll(() => next.text('.notice')).toContain('closed tab');
});
