/** The element as a guest in other people's pages. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { userOf } from '../../support/browser.js';
import { framesOf, seriousFaults, sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { repositoryPath } from '../../support/fixtures.js';
import { NO_RENDERER } from '../../support/service.js';

const site = sharedSite(NO_RENDERER);
const fetched = (user) =>
  user.page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .join(),
  );
const isDrawn = (editor) =>
  editor.shadowRoot.querySelector('.viewport canvas')?.getContext('2d').getImageData(150, 40, 1, 1).data[3] === 255;

test("keys and the wheel are taken only while it has focus, and what it takes does not reach the wiki's shortcuts", async () => {
  const user = await site.edit(TWO_BOXES);
  await user.read((editor) => {
    editor.blur();
    for (const type of ['keydown', 'keypress'])
      document.addEventListener(type, ({ key }) => globalThis.heard.push({ type: 'wiki', detail: key }));
  });
  const scrolled = () => user.page.evaluate(() => scrollY);
  await user.press('.');
  await user.page.mouse.move(600, 300);
  await user.page.mouse.wheel({ deltaY: 40 });
  await expect.poll(scrolled).toBe(40);
  await user.clickAt([600, 60]);
  await user.page.mouse.wheel({ deltaY: 40 });
  await user.press('.', 'q');
  const top = await scrolled();
  await user.enter('Name of the timeline', 'es');
  expect([top, await user.read((editor) => editor.frame), (await user.heard('wiki')).join('')]).toEqual([
    40,
    30,
    '..q',
  ]);
});

test("it keeps its styles under style-src 'self', and loads twice, as a module and as a classic script", async () => {
  const { url } = site.server;
  const headers = { 'content-security-policy': `default-src 'self' ${url}; style-src 'self'` };
  const user = await site.edit(TWO_BOXES, '', {
    headers,
    more: `<script src="${url}/timeline-editor.classic.js"></script><script type="module" src="${url}/timeline-editor.js?again"></script>`,
  });
  await user.press('?');
  expect([
    (await user.boxOf('.toolbar')).height,
    (await user.boxOf('.side')).width,
    await user.text('.card h2'),
  ]).toEqual([38, 280, 'Keys']);
  const classic = await site.visit(
    site.wiki.page(`<script src="${url}/timeline-editor.classic.js"></script><timeline-editor></timeline-editor>`),
  );
  await classic.until('load');
});

test('it edits and saves in a sandboxed frame 400 px high, with no storage and no secure context, and warns of that', async () => {
  const path = await site.server.store(TWO_BOXES);
  const inner = site.pageWith(`src="${(await site.server.link(path, { role: 'edit' })).url}"`);
  const { page } = await site.visit(
    site.wiki.page(
      `<iframe title="Timeline" sandbox="allow-scripts" width="800" height="400" src="${inner}"></iframe>`,
    ),
  );
  const user = userOf(page, await (await page.$('iframe')).contentFrame());
  await user.enter('Frame', 10);
  await user.click('Key');
  expect([await user.text('.notice'), await user.read(() => isSecureContext)]).toEqual([
    expect.stringContaining('keeps no drafts'),
    false,
  ]);
  await user.click('Save');
  await expect
    .poll(async () => framesOf((await site.server.get(`${path}/file?format=json`)).json, 'a'))
    .toEqual([0, 10, 30, 60]);
  expect((await user.boxOf('.viewport')).height).toBeGreaterThan(190);
});

test('thirty on a page all draw, and go on after the context is lost', async () => {
  const src = site.wiki.file(JSON.stringify(TWO_BOXES));
  const spy = `<script>const get = HTMLCanvasElement.prototype.getContext; globalThis.contexts = [];
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) { const made = get.call(this, kind, ...rest); if (kind !== '2d') contexts.push(made); return made; }</script>`;
  const tags =
    `<timeline-editor mode="view" src="${src}" style="float: left; width: 300px; height: 270px"></timeline-editor>`.repeat(
      30,
    );
  const user = await site.visit(
    site.wiki.page(`${spy}<script type="module" src="${site.server.url}/timeline-editor.js"></script>${tags}`),
    { width: 1850, height: 1400 },
  );
  const drawn = async () =>
    (await Promise.all((await user.page.$$('timeline-editor')).map((editor) => editor.evaluate(isDrawn)))).filter(
      Boolean,
    ).length;
  await user.until('load', 30);
  expect([await drawn(), await user.page.evaluate(() => globalThis.contexts.length)]).toEqual([30, 1]);
  await user.page.evaluate(() => globalThis.contexts[0].getExtension('WEBGL_lose_context').loseContext());
  await user.page.waitForFunction(() => globalThis.contexts.length === 2);
  await user.settle();
  expect(await drawn()).toBe(30);
});

test('three.js is fetched only once it is in sight, and an idle element asks for no frames', async () => {
  const user = await site.visit(
    site.wiki.page(
      `<script type="module" src="${site.server.url}/timeline-editor.js"></script><div style="height: 3000px"></div><timeline-editor></timeline-editor>`,
    ),
  );
  await user.read((editor, document) => Object.assign(editor, { document }) && undefined, TWO_BOXES);
  await user.find('.toolbar');
  await user.settle();
  expect(await fetched(user)).not.toContain('painter');
  await user.read((editor) => editor.scrollIntoView());
  await user.until('load');
  const requestsInTenFrames = async () => {
    const real = requestAnimationFrame;
    let count = 0;
    globalThis.requestAnimationFrame = (callback) => ++count && real(callback);
    for (let i = 0; i < 10; i++) await new Promise(real);
    globalThis.requestAnimationFrame = real;
    return count;
  };
  await expect.poll(() => user.page.evaluate(requestsInTenFrames)).toBe(0);
});

test('mode="view" changes nothing', async () => {
  const user = await site.edit(TWO_BOXES, 'mode="view" frame="30"');
  await user.press('s', 'Delete');
  await user.drag(await user.onSheet(30, 0), [50, 0]);
  expect(
    await user.read((editor) => [editor.frame, editor.dirty, editor.shadowRoot.querySelector('[aria-label=Save]')]),
  ).toEqual([30, false, null]);
});

describe.each(['dark', 'light'])('the %s theme', (theme) => {
  test('has nothing that axe-core finds serious', async () => {
    const user = await site.edit(readFileSync(repositoryPath('examples/gate-reveal.timeline')), `theme="${theme}"`);
    await user.press('.');
    await user.click('Why this position?');
    const faults = await seriousFaults(user);
    for (const label of ['Keys', 'File', 'Add a track', 'Render']) {
      await user.click(label);
      faults.push(...(await seriousFaults(user)));
      await user.press('Escape');
    }
    expect(faults).toEqual([]);
  });
});

test('the keyboard alone adds an object, keys it, eases it and resizes a panel', async () => {
  const user = await site.edit({ fps: 24, frameCount: 48 });
  const tabTo = async (label) => {
    for (
      let presses = 0;
      (await user.read((editor) => editor.shadowRoot.activeElement?.ariaLabel)) !== label;
      presses++
    ) {
      expect(presses, `Tab never reached ${label}`).toBeLessThan(80);
      await user.page.keyboard.press('Tab');
    }
  };
  for (const label of ['Add', 'Sphere']) await tabTo(label).then(() => user.press('Enter'));
  await user.press('s', 'Shift+ArrowRight');
  await tabTo('Position X');
  await user.press('Shift+ArrowUp', 'Escape', ',');
  await tabTo('Ease out back');
  await user.press('Space');
  await tabTo('Height of the timeline');
  const { height } = await user.boxOf('.lower');
  await user.press('ArrowUp');
  expect([
    (await user.document()).tracks[0].sections[0].channels.translation,
    (await user.boxOf('.lower')).height - height,
  ]).toEqual([
    [
      { frame: 0, value: [0, 0.5, 0], ease: 'outBack' },
      { frame: 47, value: [0.2, 0.5, 0] },
    ],
    20,
  ]);
});

test('the manifest lists the attributes and the events', () => {
  const [{ attributes, events }] = JSON.parse(readFileSync(repositoryPath('docs/custom-elements.json'))).modules[0]
    .declarations;
  const names = (list) => list.map(({ name }) => name).sort();
  expect([names(attributes), names(events)]).toEqual([
    ['frame', 'keymap', 'mode', 'src', 'theme', 'token'],
    [
      'change',
      'dailies-change',
      'error',
      'frame-change',
      'keymap-change',
      'load',
      'save',
      'timeline-event',
      'timeline-request',
      'version-change',
    ],
  ]);
});
