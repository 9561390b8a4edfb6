/** Findings that need the triangles of a model, on the review page and in the editor. */
import { HttpResponse, http } from 'msw';
import { expect, test } from 'vitest';
import { encode } from '../../../core/index.js';
import { sha256 } from '../../../server/sha256.js';
import { documentWith, keys, keysTrack } from '../../support/documents.js';
import { faultyProxy, sharedSite } from '../../support/editor-page.js';
import { square } from '../../support/models.js';

const site = sharedSite();
const MESSAGE = 'In the shot "sh010", "hero" is hidden behind "screen" on frames 10 to 23.';

function hiddenHeroFile(waivers = undefined) {
  const asset = sha256(square());
  const document = documentWith({
    frameCount: 24,
    waivers,
    objects: [
      { id: 'cam', kind: 'camera', translation: [0, 1, 10] },
      { id: 'hero', kind: 'box', translation: [0, 1, 0] },
      { id: 'screen', kind: 'model', asset, translation: [0, 1, 7] },
    ],
    tracks: [
      { kind: 'cameraCut', sections: [{ name: 'sh010', camera: 'cam', subjects: ['hero'] }] },
      { kind: 'fade', sections: [{ end: 4, easeOut: 4 }] },
      keysTrack('screen', { visible: keys([0, false], [10, true]) }),
    ],
  });
  return encode(document, 'timeline', { assets: new Map([[asset, square()]]) }).bytes;
}

test('a waived finding is listed with its reason, and has no mark', async () => {
  const proxy = await faultyProxy(site.server.url);
  const file = hiddenHeroFile([{ rule: 'subject-hidden', shot: 'sh010', reason: 'A <b>reveal</b>.' }]);
  const { url } = await site.server.link(await site.server.store(file), { role: 'view' });
  const preview = { version: 1, video: null, progress: 0, error: 'not wanted', earlierVersion: null };
  proxy.handlers = [http.post('*/preview', () => HttpResponse.json(preview))];
  const user = await site.visit(url.replace(site.server.url, proxy.url), { width: 360, height: 640, hasTouch: true });
  await expect.poll(() => user.text('.side .waived')).toBe(`${MESSAGE} Waived: A <b>reveal</b>.`);
  expect(await user.page.$('>>> .scrubber .finding')).toBeNull();
});

test('a link that may only watch opens past the fade and shows them on a phone, and a tap goes there', async () => {
  const proxy = await faultyProxy(site.server.url);
  const { url } = await site.server.link(await site.server.store(hiddenHeroFile()), { role: 'view' });
  const preview = { version: 1, video: null, progress: 0, error: 'not wanted', earlierVersion: null };
  proxy.handlers = [http.post('*/preview', () => HttpResponse.json(preview))];
  const user = await site.visit(url.replace(site.server.url, proxy.url), { width: 360, height: 640, hasTouch: true });
  await expect.poll(() => user.text('.side .entry')).toBe(MESSAGE);
  const [bar, mark] = [await user.boxOf('.scrubber'), await user.boxOf('.scrubber .finding')];
  expect((mark.x - bar.x) / bar.width).toBeCloseTo(10 / 24, 2);
  await user.find('.opening[src*="frames/4.jpg"]');
  await user.clickText('.side .entry', 'hidden');
  await expect.poll(() => user.read((editor) => editor.frame)).toBe(10);
  await user.find('.side .entry[aria-current=true]');
  await user.find('.scrubber .finding.chosen');
  expect(await user.page.$('>>> .opening')).toBeNull();
});

test('the editor lists them, and says which version they are from once it has been edited', async () => {
  const user = await site.edit(hiddenHeroFile());
  await user.clickText('[role=tab]', 'Checks');
  await expect.poll(() => user.text('.side .entry span')).toBe(`Error: ${MESSAGE}`);
  await user.clickText('.side .entry', 'hidden');
  await user.clickText('[role=tab]', 'Inspect');
  await user.enter('Position X', 0.1);
  await user.clickText('[role=tab]', 'Checks');
  await expect.poll(() => user.text('.side .entry span')).toBe(`Error: ${MESSAGE} As saved in v1.`);
});
