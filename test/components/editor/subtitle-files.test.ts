import { expect, test } from 'vitest';
import { dropFiles, sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { NO_RENDERER } from '../../support/service.js';

const site = sharedSite(NO_RENDERER);
const FRENCH = '1\n00:00:01,000 --> 00:00:02,000\nTiens.\n\n';

test('dropped subtitles are downloaded in their language, and are one undo step', async () => {
  const user = await site.edit({ ...TWO_BOXES, name: 'Intro' });
  const kinds = async () => (await user.document()).tracks.map(({ kind }) => kind);
  await dropFiles(user, '.editor', ['intro.fr.srt', FRENCH]);
  await expect.poll(() => user.text('[aria-label="intro.fr.srt"]')).toContain('Language');
  await user.click('Import');
  await expect.poll(kinds).toContain('subtitle');
  await user.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      globalThis.heard.push({ type: 'file', detail: [this.download, await (await fetch(this.href)).text()] });
    };
  });
  await user.click('File');
  await user.click('SRT');
  await user.until('file');
  expect(await user.heard('file')).toEqual([['Intro.fr.srt', FRENCH]]);
  await user.click('Undo');
  expect(await kinds()).not.toContain('subtitle');
});
