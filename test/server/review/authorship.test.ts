import { expect, test } from 'vitest';
import { ADMIN, AT_BASE_URL, MEMBER, openAppWithTimeline } from '../../support/app.js';

const NOTE = { frame: 1, text: 'Lower', author: 'Director' };
const APPROVAL = { version: 1, status: 'approved', author: 'Director' };

async function open() {
  const app = await openAppWithTimeline();
  const notesFor = async (caller) => [...(await app.noteLists.list(caller, 'intro')).notes].map(({ note }) => note);
  return { ...app, notesFor };
}

test('a typed name is kept with the token that it came through, and a person’s own name replaces it', async () => {
  const { notes, decisions, notesFor } = await open();
  const person = { ...MEMBER, person: { id: 'person:7', name: 'Ada Lovelace' } };
  const { id } = await notes.create(MEMBER, 'intro', NOTE, AT_BASE_URL);
  await notes.create(person, 'intro', { ...NOTE, replyTo: id }, AT_BASE_URL);
  for (const caller of [MEMBER, person]) decisions.create(caller, 'intro', APPROVAL, AT_BASE_URL);
  const expected = [
    { author: 'Director', by: { kind: 'token', id: 'token:max', name: 'max' } },
    { author: 'Ada Lovelace', by: { kind: 'person', id: 'person:7', name: 'Ada Lovelace' } },
  ];
  expect(await notesFor(ADMIN)).toMatchObject(expected);
  expect(decisions.list(ADMIN, 'intro')).toMatchObject(expected);
});

test('a link learns neither the id nor the label of another', async () => {
  const { notes, decisions, notesFor, linkCaller } = await open();
  const vendor = await linkCaller('approve', { label: 'Vendor' });
  const press = await linkCaller('comment', { label: 'Press' });
  const { id } = await notes.create(vendor, 'intro', NOTE, AT_BASE_URL);
  decisions.create(vendor, 'intro', APPROVAL, AT_BASE_URL);
  for (const caller of [ADMIN, vendor]) expect((await notesFor(caller))[0].by.name).toBe('Vendor');
  const resolved = notes.change(press, 'intro', id, { resolved: true }, AT_BASE_URL.baseUrl);
  for (const { by } of [resolved, ...(await notesFor(press)), ...decisions.list(press, 'intro')]) {
    expect(by).toEqual({ kind: 'link' });
  }
});

test('what was stored without it is still listed', async () => {
  const { notes, decisions, notesFor, database } = await open();
  await notes.create(MEMBER, 'intro', NOTE, AT_BASE_URL);
  decisions.create(MEMBER, 'intro', APPROVAL, AT_BASE_URL);
  for (const table of ['comments', 'decisions']) database.run(`UPDATE ${table} SET madeBy = NULL`);
  const listed = [...(await notesFor(ADMIN)), ...decisions.list(ADMIN, 'intro')];
  expect(listed.map(({ author, by }) => [author, by])).toEqual(Array(2).fill(['Director', undefined]));
});
