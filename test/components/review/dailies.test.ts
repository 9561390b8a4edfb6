import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { seriousFaults, sharedSite } from '../../support/editor-page.js';
import { counter } from '../../support/scenes.js';

const site = sharedSite();
const PHONE = { width: 390, height: 664, hasTouch: true };
const soon = (read) => expect.poll(read);

/** A line to the server that can be cut. A browser's offline mode would leave an open stream running. */
async function openLine() {
  const sockets = [];
  const line = { isCut: false };
  const relay = createServer((near) => {
    if (line.isCut) return void near.destroy();
    const far = connect(Number(new URL(site.server.url).port), '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    line.isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    relay.close();
  });
  return Object.assign(line, { cut, url: `http://127.0.0.1:${relay.address().port}` });
}

/** The version and the frame that are in the picture, or `playing`. */
const restOf = (user) =>
  user.read(({ playing, shadowRoot }) => {
    const version = shadowRoot.querySelector('[aria-label=Version]')?.value;
    return playing ? 'playing' : `v${version} ${shadowRoot.querySelector('.counter').textContent}`;
  });
const drawingOf = (user) =>
  user.read(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll('.drawing path')].map((path) => path.getAttribute('d')),
  );

async function playAndPause(presenter, followers) {
  const from = await presenter.read(({ frame }) => frame);
  await presenter.click('Play');
  for (const follower of followers) await soon(() => restOf(follower)).toBe('playing');
  await soon(() => presenter.read(({ frame }) => frame)).toBeGreaterThan(from);
  await presenter.click('Pause');
  const frame = await presenter.read((editor) => editor.frame);
  return `v${await presenter.read(({ shadowRoot }) => shadowRoot.querySelector('[aria-label=Version]').value)} ${frame}`;
}

async function expectRest(users, place) {
  await soon(() => Promise.all(users.map(restOf))).toEqual(users.map(() => place));
}

test('three browsers rest on the same frame after each pause, also after one loses its connection', async () => {
  const path = await site.server.store(counter(60, { name: 'Gate reveal', fps: 6 }));
  await site.server.call('PUT', path, counter(60, { name: 'Gate reveal, again', fps: 6 }));
  const { url } = await site.server.link(path, { role: 'comment' });
  await soon(async () => (await site.server.call('POST', `${path}/preview`)).json.video?.quality).toBe('full');
  const everyone = [await site.visit(url, { width: 800, height: 500 }), await site.visit(url, PHONE)];
  const [ana, bo] = everyone;
  // At this speed, a busy machine has 40 seconds before the end.
  await ana.choose('Speed', '0.25');
  await ana.click('Present');
  await bo.click('Follow');
  const first = await playAndPause(ana, [bo]);
  await expectRest(everyone, first);

  const line = await openLine();
  const cy = await site.visit(url.replace(site.server.url, line.url), { width: 320, height: 568, hasTouch: true });
  await cy.click('Follow');
  everyone.push(cy);
  await expectRest(everyone, first);

  line.cut();
  const second = await playAndPause(ana, [bo]);
  await expectRest([ana, bo], second);
  expect(await restOf(cy)).toBe(first);
  line.isCut = false;
  await expectRest(everyone, second);

  await ana.click('Draw');
  const { x, y } = await ana.boxOf('.newer');
  const during = () => soon(() => drawingOf(bo)).toHaveLength(1);
  await ana.drag([x + 60, y + 40], [90, 50], { during });
  await soon(() => drawingOf(cy)).toEqual(await drawingOf(ana));
  expect(await seriousFaults(bo)).toEqual([]);

  // Bo's note stays on its frame, and sending it brings him back.
  await bo.fill('Note', 'Too slow', '');
  await ana.choose('Version', '1');
  await ana.click('Next frame');
  const third = `v1 ${await ana.read(({ frame }) => frame)}`;
  await expectRest([ana, cy], third);
  expect(await restOf(bo)).toBe(second);
  await bo.fill('Your name', 'Bo', '');
  await bo.click('Send');
  await expectRest(everyone, third);
  const stored = async () => (await site.server.get(`${path}/comments`)).json.items;
  await soon(async () => (await stored()).map(({ version, frame }) => `v${version} ${frame}`)).toEqual([second]);

  await cy.click('Next frame');
  await bo.click('Present');
  await bo.click('Take over');
  await soon(() => ana.text('.dailies')).toBe('Bo is presenting Follow');
  await cy.click('Rejoin');
  await expectRest(everyone, third);
  await bo.page.goto('about:blank');
  await soon(() => cy.text('.dailies')).toBe('');
  expect(everyone.flatMap(({ errors }) => errors)).toEqual([]);
});

test('on a link to a folder, following goes from one cutscene to the next', async () => {
  for (const name of ['Duel', 'Gate']) await site.server.store(counter(6, { name, fps: 6 }), '?folder=act1');
  const { url } = (await site.server.call('POST', '/v1/folder-links', { folder: 'act1', role: 'approve' })).json;
  const [ana, bo] = [await site.visit(url, PHONE), await site.visit(url, PHONE)];
  const placeOf = async (user) => `${await user.text('h2')} ${await user.text('.counter')}`;
  await ana.until('load');
  await ana.click('Present');
  await ana.fill('Your name', 'Ana', 'Escape');
  await bo.click('Follow');
  await ana.click('Next cutscene');
  await ana.until('load', 2);
  await ana.click('Next frame');
  await soon(() => placeOf(bo)).toBe('Gate 1');
  expect(await bo.text('.dailies')).toBe('Following Ana Step away');

  await bo.click('Previous cutscene');
  await soon(() => bo.text('h2')).toBe('Duel');
  await bo.click('Rejoin');
  await soon(() => placeOf(bo)).toBe('Gate 1');
  expect([...ana.errors, ...bo.errors]).toEqual([]);
});
