import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFolder } from '../../../server/folder-path.js';
import { Database } from '../../../server/store/database.js';
import { MIGRATIONS } from '../../../server/store/migrations.js';
import { FOLDERS } from '../../../server/store/production-migrations/folders.js';
import { ADMIN, AT_BASE_URL, expectRefusal, MEMBER, openApp, uploadOf } from '../../support/app.js';
import { newFolder } from '../../support/folders.js';
import { counter } from '../../support/scenes.js';

/** An app with one timeline for each id, in the folder given for it. */
async function appWith(folders) {
  const app = openApp();
  const put = (id, options, frames = 10, caller = ADMIN) =>
    app.timelines.save(caller, id, { receive: uploadOf(counter(frames)), options });
  for (const [id, folder] of Object.entries(folders)) await put(id, { folder });
  const listed = (request = {}) => app.timelineLists.list(ADMIN, { limit: 50, ...request });
  const items = (request = {}) => listed(request).items.map(({ timeline }) => timeline);
  return { ...app, put, listed, items, ids: (request) => items(request).map(({ id }) => id) };
}

describe('a folder', () => {
  test.each([
    ['/act1//gate/', 'act1/gate'],
    ['act1\\gate', 'act1/gate'],
    [' Act 1 / cafe\u0301 ', 'Act 1/caf\u00e9'],
    ['/', ''],
  ])('written as %j is %j', (text, folder) => expect(readFolder(text)).toBe(folder));

  test.each(['act1/../act2', '.', 'a\nb', 'a\0', '\ud800', 'a'.repeat(201)])('cannot be %j', (text) =>
    expectRefusal(() => readFolder(text), 'invalid-option', 'folder'),
  );

  test('includes its subfolders, and no other folder that starts alike or matches as a pattern', async () => {
    const { ids } = await appWith({ a: 'act1', b: 'act1/gate', c: 'act10', d: 'act_', e: 'act%', f: '' });
    expect(ids({ folder: 'act1/' })).toEqual(['b', 'a']);
    expect(ids({ folder: 'act_' })).toEqual(['d']);
    expect(ids({ folder: 'act%' })).toEqual(['e']);
    expect(ids({ folder: '' })).toHaveLength(6);
  });

  test('is kept by a save that names none, and changed by one that does, even with no new version', async () => {
    const { put, items } = await appWith({ a: 'act1' });
    await put('a', {}, 11);
    expect(items()).toMatchObject([{ folder: 'act1', latest: 2 }]);
    await put('a', { folder: 'act2' }, 11);
    expect(items()).toMatchObject([{ folder: 'act2', latest: 2 }]);
  });

  test('is changed by a member, who can neither set nor read the webhook', async () => {
    const { timelines, items } = await appWith({ a: 'act1' });
    timelines.change(ADMIN, 'a', { webhook: 'https://ci.example/hook' });
    expect(timelines.change(MEMBER, 'a', { folder: '/act2' })).toEqual({ id: 'a', folder: 'act2' });
    await expectRefusal(() => timelines.change(MEMBER, 'a', { folder: 'act3', webhook: null }), 'forbidden');
    await expectRefusal(() => timelines.change(ADMIN, 'a', { folder: '..', webhook: null }), 'invalid-option');
    expect(items()).toMatchObject([{ folder: 'act2', webhook: 'https://ci.example/hook' }]);
  });

  test('is listed after its parent, with counts that include subfolders', async () => {
    const { timelineLists } = await appWith({ a: 'act10', b: 'act2/gate', c: 'act2 b', d: 'act2/gate', e: '' });
    const counts = timelineLists.listFolders(ADMIN).map(({ path, awaitingReview }) => `${path}:${awaitingReview}`);
    expect(counts).toEqual([':5', 'act2:2', 'act2/gate:2', 'act2 b:1', 'act10:1']);
  });
});

describe('the status', () => {
  const STATUSES = { '+': 'approved', '-': 'changesRequested' };

  /** Each decision is written as + or -, followed by its shot if it has one. */
  function decide({ database }, timelineId, decisions) {
    for (const [index, [sign, shot = null]] of decisions.entries()) {
      const fields = { id: `${timelineId}${index}`, timelineId, version: 1, author: 'A', owner: 'o', createdAt: 0 };
      database.insert('decisions', { ...fields, status: STATUSES[sign], shot });
    }
  }

  test.each([
    [[], 'awaitingReview'],
    [['-', '+'], 'approved'],
    [['+', '-'], 'changesRequested'],
    [['+a', '+b'], 'awaitingReview'],
    [['-a', '+b'], 'changesRequested'],
    [['-a', '+a'], 'awaitingReview'],
    [['-a', '+'], 'approved'],
    [['+', '-a'], 'changesRequested'],
    [['+', '-a', '+a'], 'approved'],
    [['-', '+a'], 'changesRequested'],
  ])('after %j is %s, until there is a new version', async (decisions, status) => {
    const app = await appWith({ a: '' });
    decide(app, 'a', decisions);
    expect(app.items({ status })).toMatchObject([{ id: 'a', status }]);
    await app.put('a', {}, 11);
    expect(app.items()).toMatchObject([{ status: 'awaitingReview' }]);
  });

  test('filters before it pages', async () => {
    const app = await appWith({ a: 'x', b: 'x', c: 'x', d: 'y' });
    for (const id of ['a', 'c', 'd']) decide(app, id, ['+']);
    const request = { folder: 'x', status: 'approved', limit: 1 };
    expect(app.ids(request)).toEqual(['c']);
    const second = app.listed({ ...request, cursor: app.listed(request).next });
    expect(second).toMatchObject({ items: [{ timeline: { id: 'a' } }], next: null });
  });
});

test('open notes are the unresolved ones of every version, without replies', async () => {
  const { notes, database, put, items } = await appWith({ a: '' });
  const add = (fields) => notes.create(ADMIN, 'a', { frame: 0, text: 'Lower', author: 'A', ...fields }, AT_BASE_URL);
  await add({});
  await put('a', {}, 11);
  await add({});
  await add({ text: 'Done' });
  await add({ replyTo: database.get('SELECT id FROM comments').id });
  database.run("UPDATE comments SET resolvedAt = 1 WHERE text = 'Done'");
  expect(items()).toMatchObject([{ openNotes: 2 }]);
});

test('the migration keeps links in their order, with their uploads and their foreign keys', () => {
  const path = join(newFolder(), 'playblast.db');
  const old = new Database(path, MIGRATIONS.slice(0, MIGRATIONS.indexOf(FOLDERS)));
  old.insert('timelines', { id: 'a', latest: 1, createdAt: 0 });
  for (const id of ['z', 'b']) old.insert('links', { id, timelineId: 'a', role: 'edit', createdBy: 'x', createdAt: 0 });
  old.insert('linkUploads', { linkId: 'z', assetId: '5f' });
  const links = old.all('SELECT *, NULL AS folder FROM links ORDER BY rowid');
  old.dispose();
  const database = new Database(path);
  expect(database.all('SELECT * FROM links ORDER BY rowid')).toEqual(links);
  expect(database.all('SELECT * FROM linkUploads')).toEqual([{ linkId: 'z', assetId: '5f' }]);
  database.run('DELETE FROM timelines');
  expect(database.all('SELECT id FROM links UNION SELECT linkId FROM linkUploads')).toEqual([]);
  database.dispose();
});
