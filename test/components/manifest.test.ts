/** `docs/custom-elements.json` is made from comments. These tests compare it with the element in a browser. */
import { readFileSync } from 'node:fs';
import { HttpResponse, http } from 'msw';
import { expect, test } from 'vitest';
import { faultyProxy, sharedSite, TWO_BOXES } from '../support/editor-page.js';
import { repositoryPath } from '../support/fixtures.js';
import { NO_RENDERER } from '../support/service.js';

const site = sharedSite({ ...NO_RENDERER, PLAYBLAST_RENDER_AHEAD: 'off' });
const [manifest] = JSON.parse(readFileSync(repositoryPath('docs/custom-elements.json'))).modules[0].declarations;
const namesOf = (list) => list.map(({ name }) => name).sort();
const distinct = (names) => [...new Set(names)].sort();
const NO_VIDEO = { version: 1, video: null, progress: 0, error: 'not wanted', earlierVersion: null };

async function emptyElement() {
  const user = await site.visit(site.pageWith());
  await user.until('load');
  return user;
}

/** A stored timeline with two versions and an event, open on the first. */
async function editorOfTwoVersions(...handlers) {
  const proxy = await faultyProxy(site.server.url);
  proxy.handlers = [http.post('*/preview', () => HttpResponse.json(NO_VIDEO)), ...handlers];
  const events = { kind: 'event', sections: [{ keys: [{ frame: 1, name: 'bell' }] }] };
  const document = { ...TWO_BOXES, tracks: [...TWO_BOXES.tracks, events] };
  const path = await site.server.store(document);
  await site.server.call('PUT', path, { ...document, name: 'Second' });
  const user = await site.visit(site.pageWith(`src="${proxy.url}${path}?version=1" token="secret"`));
  await user.until('load');
  await user.read((editor) => editor.focus());
  return user;
}

const setAttribute = (user, name, value) =>
  user.read((editor, ...attribute) => editor.setAttribute(...attribute), name, value);

test('it lists the attributes that the element observes', async () => {
  const user = await emptyElement();
  const observed = await user.read((editor) => editor.constructor.observedAttributes);
  expect(observed.sort()).toEqual(namesOf(manifest.attributes));
});

test('it lists the properties and methods that the element adds to those of Lit', async () => {
  const user = await emptyElement();
  const added = await user.read((editor) => {
    const prototype = Object.getPrototypeOf(editor);
    return Object.getOwnPropertyNames(prototype).filter((name) => !(name in Object.getPrototypeOf(prototype)));
  });
  expect(added.sort()).toEqual(namesOf(manifest.members));
});

test('it lists the parts that the editor and the review player draw', async () => {
  const user = await editorOfTwoVersions();
  const drawnParts = () =>
    user.read((editor) => [...editor.shadowRoot.querySelectorAll('[part]')].flatMap(({ part }) => [...part]));
  await user.press('ArrowRight', 'k', 'Delete', '?');
  await user.find('.notice');
  const editorParts = await drawnParts();
  await setAttribute(user, 'mode', 'review');
  await user.find('.scrubber');
  expect(distinct([...editorParts, ...(await drawnParts())])).toEqual(namesOf(manifest.cssParts));
});

test('it lists the events that the element fires', async () => {
  const view = { version: 1, frame: 0, speed: 0, loop: null, drawing: [] };
  const presentation = { ...view, id: 'elsewhere', timelineId: 'another', name: 'Ana', isVerified: false, ageMs: 0 };
  const presentElsewhere = http.get('*/dailies', () => HttpResponse.json({ revision: 1, presentation }));
  const user = await editorOfTwoVersions(presentElsewhere);
  await user.read((editor) => editor.play());
  await user.until('timeline-event');
  await user.read((editor) => editor.pause());
  await user.enter('Name', 'Crate');
  await user.read((editor) => editor.save());
  await user.click('Keys');
  await user.click('Blender');
  await setAttribute(user, 'mode', 'review');
  await user.click('Watch v3');
  await user.click('Follow');
  await user.until('timeline-request');
  await setAttribute(user, 'token', 'wrong');
  await user.until('error');
  const fired = await user.page.evaluate(() => globalThis.heard.map(({ type }) => type));
  expect(distinct(fired)).toEqual(namesOf(manifest.events));
});
