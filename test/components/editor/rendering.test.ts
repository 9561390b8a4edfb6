import { HttpResponse, http } from 'msw';
import { expect, test } from 'vitest';
import { faultyProxy, sharedSite, TWO_BOXES } from '../../support/editor-page.js';

const site = sharedSite();

/** Starts a render whose polls all fail, until `proxy.handlers` is emptied. */
async function startOnCutLine(frameCount) {
  const proxy = await faultyProxy(site.server.url);
  proxy.handlers = [http.get('*/v1/renders/:id', () => HttpResponse.error())];
  const user = await site.edit({ ...TWO_BOXES, frameCount }, '', { base: proxy.url });
  await user.click('Render');
  await user.choose('Size', '640');
  await user.click('Start rendering');
  await user.find('[role="dialog"] [role="alert"]');
  return { user, proxy };
}

test('a render goes on after Escape, shows again on reopening, and a notice leads to its video', async () => {
  const { user, proxy } = await startOnCutLine(6);
  await user.press('Escape');
  expect(await user.text('[role="dialog"]')).toBe('');
  await user.click('Render');
  expect(await user.text('[role="dialog"]')).toContain('Trying again');
  await user.click('Close');
  proxy.handlers = [];
  await user.find('.notice');
  await user.click('Watch');
  const video = await user.find('video');
  await expect.poll(() => video.evaluate(({ videoHeight }) => videoHeight)).toBe(360);
});

test('a click beside the dialog leaves the render running, and Cancel stops it', async () => {
  const { user } = await startOnCutLine(50_000);
  await user.clickAt([5, 400]);
  expect(await user.text('[role="dialog"]')).toContain('Trying again');
  await user.click('Cancel');
  await user.find('[aria-label="Start rendering"]');
  await expect.poll(() => site.server.metric('renders_total{status="cancelled"}')).toBe(1);
});

test('a render has the subtitles that are chosen', async () => {
  const proxy = await faultyProxy(site.server.url);
  const requests = [];
  proxy.handlers = [http.post('*/renders', async ({ request }) => void requests.push(await request.clone().json()))];
  const tracks = ['en', 'fr'].map((language) => ({ kind: 'subtitle', language, sections: [{ text: language }] }));
  const user = await site.edit({ ...TWO_BOXES, frameCount: 2, tracks }, '', { base: proxy.url });
  await user.click('Render');
  await user.choose('Size', '640');
  await user.choose('Subtitles in the video', 'fr');
  await user.click('Start rendering');
  await user.find('video');
  expect(requests).toMatchObject([{ subtitles: 'fr' }]);
});
