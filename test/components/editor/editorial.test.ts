import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { writeCut } from '../../../core/editorial/formats.js';
import { dropFiles, sharedSite } from '../../support/editor-page.js';
import { edited, threeShots } from '../../support/shot-scenes.js';

const site = sharedSite();

test('a dropped cut is one undo step, and the zip has the cut with its movies', async () => {
  const whole = threeShots({ name: 'Intro' });
  const trims = [0, 1].map((shot) => ({ type: 'trimShot', shot, end: -28 }));
  const recut = edited(whole, { type: 'removeShot', shot: 0 }, ...trims);
  const user = await site.edit(Buffer.from(JSON.stringify(whole)));
  const frameCount = async () => (await user.document()).frameCount;
  await dropFiles(user, '.editor', ['edit.EDL', writeCut(recut, 'edl')]);
  await expect.poll(frameCount).toBe(4);
  await user.click('Undo');
  expect(await frameCount()).toBe(90);
  await user.click('Redo');

  await user.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
      globalThis.heard.push({ type: 'file', detail: [this.download, [...bytes]] });
    };
  });
  await user.click('File');
  await user.click('With shot movies…');
  await user.choose('Handles', '0');
  await user.choose('Quality', 'draft');
  await user.click('Save and make the zip');
  await user.until('file');
  const [[name, bytes]] = await user.heard('file');
  const files = unzipSync(Uint8Array.from(bytes));
  expect([name, ...Object.keys(files)]).toEqual(['Intro.zip', 'cut.otio', 'cut.edl', 'sh020.mp4', 'sh030.mp4']);
  expect(files['cut.edl']).toEqual(writeCut(recut, 'edl'));
});
