import { HttpResponse, http } from 'msw';
import { expect, test } from 'vitest';
import { playTrack } from '../../support/documents.js';
import { faultyProxy, keysOf, seriousFaults, sharedSite, TWO_BOXES } from '../../support/editor-page.js';
import { fixture } from '../../support/fixtures.js';
import { NO_RENDERER, serve } from '../../support/service.js';

const site = sharedSite();
const heightOf = (document, id) => keysOf(document, id)[0].value[1];
const heights = (document) => [heightOf(document, 'a'), heightOf(document, 'b')];
const saving = (user) =>
  user.read((editor) =>
    editor.save().then(
      () => 'saved',
      ({ message }) => message,
    ),
  );

async function saveAsOther(user, id, height) {
  const document = await user.stored();
  keysOf(document, id)[0].value[1] = height;
  await site.server.call('PUT', user.path, document);
}

test('a failed save keeps the edits and says why, whatever the failure', async () => {
  const proxy = await faultyProxy(site.server.url);
  const user = await site.edit(TWO_BOXES, '', { base: proxy.url });
  await user.enter('Position Y', 3);
  const failures = [
    [() => HttpResponse.error(), 'cannot be reached'],
    [() => HttpResponse.json({ code: 'disk-full', detail: 'The disk is full.' }, { status: 507 }), 'The disk is full.'],
    [() => HttpResponse.html('<h1>Bad gateway</h1>', { status: 502 }), 'answered 502'],
    [() => HttpResponse.html('<h1>Sign in</h1>'), 'not from Playblast'],
  ];
  for (const [respond, words] of failures) {
    proxy.handlers = [http.put(`*${user.path}`, respond)];
    expect([await saving(user), await user.text('.notice'), await user.read((editor) => editor.dirty)]).toEqual([
      expect.stringContaining(words),
      expect.stringContaining(words),
      true,
    ]);
  }
  proxy.handlers = [];
  await user.click('Try again');
  await user.until('save');
  expect([
    heightOf(await user.stored(), 'a'),
    (await user.heard('error')).length,
    await user.read((editor) => editor.dirty),
  ]).toEqual([3, 4, false]);

  await user.enter('Position Y', 4);
  const revoked = { code: 'link-revoked', detail: 'This link has been revoked.' };
  proxy.handlers = [http.put(`*${user.path}`, () => HttpResponse.json(revoked, { status: 401 }))];
  await saving(user);
  await expect.poll(() => user.text('.notice')).toContain('Download my edits');
});

test('a timeline that cannot be opened is one error event, and can be tried again', async () => {
  const [proxy, path] = [await faultyProxy(site.server.url), await site.server.store(TWO_BOXES)];
  proxy.handlers = [
    http.get('*/file', () => HttpResponse.json({ code: 'internal', detail: 'Not today.' }, { status: 500 })),
  ];
  const user = await site.visit(site.pageWith(`src="${proxy.url}${path}" token="secret"`));
  await user.until('error');
  proxy.handlers = [];
  await user.clickText('button', 'Try again');
  await user.until('load');
  expect(await user.heard('error')).toEqual(['Not today.']);
});

test('edits to other things are merged, and undo then takes back only my own', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.enter('Position Y', 3);
  await saveAsOther(user, 'b', 7);
  expect(await saving(user)).toBe('saved');
  expect([heights(await user.stored()), heights(await user.document())]).toEqual([
    [3, 7],
    [3, 7],
  ]);
  await user.click('Undo');
  expect(heights(await user.document())).toEqual([0.5, 7]);
});

test('a clash is a choice, which keeps their other changes and my note', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.enter('Position Y', 4);
  await saveAsOther(user, 'a', 8);
  await saveAsOther(user, 'b', 7);
  const clash = 'a › translation › key on frame 0 › value';
  await user.click('File');
  await user.fill('What changed', 'Higher');
  await user.until('error');
  expect(await user.heard('error')).toEqual([`server saved version 3, which also changes ${clash}.`]);
  await user.find('[aria-label="Merge and save"]:disabled');
  expect(await seriousFaults(user)).toEqual([]);
  await user.clickText('.option', 'Mine');
  await user.click('Merge and save');
  await user.until('save');
  expect([heights(await user.stored()), (await site.server.get(user.path)).json.message]).toEqual([[4, 7], 'Higher']);
});

test('it opens and saves what a server with raised limits has stored', async () => {
  const server = await serve({ ...NO_RENDERER, PLAYBLAST_TOKEN: 'secret', PLAYBLAST_MAX_NESTING: '20' });
  const levels = Array.from({ length: 18 }, (_, i) => [
    `s${i}`,
    { frameCount: 9, tracks: i < 17 ? [playTrack(`s${i + 1}`)] : [] },
  ]);
  const path = await server.store({
    ...TWO_BOXES,
    tracks: [...TWO_BOXES.tracks, playTrack('s0')],
    sequences: Object.fromEntries(levels),
  });
  const user = await site.visit(site.pageWith(`src="${server.url}${path}" token="secret"`));
  await user.until('load');
  await user.enter('Name', 'Crate');
  expect([await saving(user), (await server.get(path)).json.version]).toEqual(['saved', 2]);
});

test('a reload recovers unsaved edits, even over a newer version', async () => {
  const user = await site.edit(TWO_BOXES);
  await user.enter('Position Y', 3);
  await user.page.waitForFunction(() => window.dispatchEvent(new Event('beforeunload', { cancelable: true })));
  // An open dialog keeps their version from being merged before the reload.
  await user.click('File');
  await saveAsOther(user, 'b', 7);
  await user.page.reload();
  await user.until('load');
  const recovered = await user.document();
  expect([heightOf(recovered, 'a'), heightOf(recovered, 'b'), await user.text('.notice')]).toEqual([
    3,
    7,
    expect.stringContaining('recovered'),
  ]);
  await user.click('Discard');
  expect([heightOf(await user.document(), 'a'), await user.read((editor) => editor.dirty)]).toEqual([0.5, false]);
});

test('it renders with progress, after saving', async () => {
  const user = await site.edit({ ...TWO_BOXES, frameCount: 6 });
  await user.enter('Position Y', 3);
  await user.click('Render');
  await user.choose('Size', '640');
  await user.click('Save and render');
  const video = await user.find('video');
  await expect.poll(() => video.evaluate(({ videoHeight, duration }) => [videoHeight, duration])).toEqual([360, 0.2]);
});

test('with no server, it opens a file or a given document, edits, and downloads every format', async () => {
  const user = await site.visit(site.pageWith(`src="${site.wiki.file(fixture('blender/gate.glb'))}"`));
  await user.until('load');
  expect((await user.document()).frameCount).toBe(97);
  await user.read((editor, document) => Object.assign(editor, { document, frame: 30 }) && undefined, TWO_BOXES);
  await user.enter('Position Y', 3);
  await user.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      globalThis.lastFile = await (await fetch(this.href)).blob();
      const start = (await globalThis.lastFile.text()).slice(0, 4);
      globalThis.heard.push({ type: 'file', detail: [this.download, start] });
    };
  });
  for (const [i, label] of ['.timeline', 'JSON', '.glb', 'Engine dump', '.chan', 'Baked cutscene'].entries()) {
    await user.click('File');
    if (i === 0) await user.choose('Axes and units', 'Left-handed, Z up, cm (Unreal)');
    await user.click(label);
    await user.until('file', i + 1);
  }
  expect(await user.heard('file')).toEqual([
    ['Untitled.timeline', 'PBTL'],
    ['Untitled.json', '{\n  '],
    ['Untitled.glb', 'glTF'],
    ['Untitled.bin', '\x01\0\0\0'],
    ['Untitled.chan', '0\t0.'],
    ['Untitled.cutscene', 'PBCS'],
  ]);
  const axesAndUnits = await user.page.evaluate(async () => {
    const header = new DataView(await globalThis.lastFile.arrayBuffer());
    return [header.getUint32(36, true), header.getFloat32(40, true)];
  });
  expect(axesAndUnits).toEqual([3, 100]);
  expect(keysOf(await user.document(), 'a')[1].value).toEqual([1, 3, 0]);
});
