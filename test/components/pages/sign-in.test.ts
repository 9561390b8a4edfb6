import { expect, onTestFinished, test } from 'vitest';
import { sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { NO_RENDERER, serve } from '../../support/service.js';
import { expireSessions, startProvider } from '../../support/sign-in.js';

const site = sharedSite(NO_RENDERER);

test('a person signs in, keeps edits and a note when the session ends, and signs out', async () => {
  const provider = await startProvider();
  onTestFinished(provider.close);
  const server = await serve({ ...NO_RENDERER, ...provider.settings, PLAYBLAST_TOKEN: 'sesame' });
  await server.call('PUT', '/v1/timelines/gate', TWO_BOXES);
  const user = await site.visit(`${server.url}/#/gate`, { width: 900, height: 600 });
  const { page } = user;
  const signInAgain = async () => {
    const opened = page.browserContext().waitForTarget((target) => target.url().endsWith('/auth/done'));
    await user.click('Sign in again');
    await (await (await opened).page()).close();
    await page.bringToFront();
    await expect.poll(() => user.text()).not.toContain('Your session has ended');
  };

  await user.find('[aria-label="Sign in"]');
  await Promise.all([page.waitForNavigation(), page.click('>>> [aria-label="Sign in"]')]);
  await page.type('input', 'animator');
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
  await user.until('load');
  await user.read((editor) => {
    editor.document = { ...editor.document, name: 'Renamed' };
  });
  expireSessions(server, 'animator');
  await expect(user.read((editor) => editor.save())).rejects.toThrow('session has ended');
  await signInAgain();
  await user.read((editor) => editor.save());
  expect((await server.get('/v1/timelines/gate')).json).toMatchObject({ name: 'Renamed', savedBy: 'Animator' });

  await page.setViewport({ width: 390, height: 750 });
  await page.goto(`${server.url}/review/gate`);
  await user.clickOn('.composer textarea');
  await page.keyboard.type('Lower');
  expect(await user.text('.account')).toBe('Animator');
  expireSessions(server, 'animator');
  // The server checks the credential of a stream when it has something to send.
  await server.call('POST', '/v1/timelines/gate/comments', { frame: 0, text: 'Higher', author: 'Director' });
  await signInAgain();
  expect(await page.$eval('>>> .composer textarea', ({ value }) => value)).toBe('Lower');

  await Promise.all([page.waitForNavigation(), page.click('>>> [aria-label="Sign out"]')]);
  await expect.poll(() => user.text()).toContain('Sign in to open this timeline');
});

test('a director who signs in on the home page goes from a card to its review, and is offered no editing', async () => {
  const provider = await startProvider();
  onTestFinished(provider.close);
  const server = await serve({ ...NO_RENDERER, ...provider.settings, PLAYBLAST_TOKEN: 'sesame' });
  await server.call('PUT', '/v1/timelines/gate?folder=act1', TWO_BOXES);
  const user = await site.visit(`${server.url}/?folder=act1`, { width: 390, height: 750 });
  const { page } = user;
  await user.find('[aria-label="Sign in"]');
  await Promise.all([page.waitForNavigation(), page.click('>>> [aria-label="Sign in"]')]);
  await page.type('input', 'director');
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);

  const card = await user.find('a.timeline');
  const text = await page.$eval('playblast-home', ({ shadowRoot }) => shadowRoot.textContent);
  expect(text).toContain('Awaiting review');
  expect(text).not.toMatch(/Upload|New|Deleted|Share this folder|Drop engine dumps/);
  await Promise.all([page.waitForNavigation(), card.click()]);
  expect(page.url()).toBe(`${server.url}/review/gate`);
});
