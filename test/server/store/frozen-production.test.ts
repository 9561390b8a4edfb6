/** The frozen data folder of schema version 11, with a library, folders and decisions on shots. Never regenerate it. */

import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixturePath, jsonFixture } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { expectProblem, NO_RENDERER, serve } from '../../support/service.js';

const { folderLink } = jsonFixture('versions/1/production-data-keys.json');
const TIMELINE = '/v1/timelines/village';

function open() {
  const data = newFolder();
  cpSync(fixturePath('versions/1/production-data'), data, { recursive: true });
  return serve({ ...NO_RENDERER, PLAYBLAST_DATA: data, PLAYBLAST_TOKEN: 'other' });
}

test('has its folders, its library, and a link that reaches one folder', async () => {
  const server = await open();
  expect((await server.get('/v1/timelines')).json.items).toMatchObject([
    { id: 'outside', folder: 'act2', status: 'awaitingReview', openNotes: 0 },
    { id: 'village', folder: 'act1/village', status: 'changesRequested', openNotes: 1, version: 3 },
  ]);
  expect((await server.get('/v1/library/village')).json).toMatchObject({
    versions: [{ version: 1, message: 'Blockout' }, { version: 2 }],
    usedBy: [{ id: 'village', version: 3, libraryVersion: 2 }],
  });
  expect((await server.as(folderLink).get('/v1/timelines')).json.items).toMatchObject([{ id: 'village' }]);
  expectProblem(await server.as(folderLink).get('/v1/timelines/outside'), 403, 'forbidden');
});

test('has its approvals and its note, which follow their shots through a new level and a re-cut', async () => {
  const server = await open();
  const link = { kind: 'link', name: 'Morning' };
  expect((await server.get(`${TIMELINE}/decisions?withShots=true`)).json.items).toMatchObject([
    { version: 1, status: 'approved', by: { kind: 'person', name: 'Director' } },
    { version: 3, shot: 'shade', status: 'changesRequested', author: 'Producer', by: link },
  ]);
  expect((await server.get(`${TIMELINE}/shots`)).json.items).toMatchObject([
    { id: 'shade', status: 'changesRequested' },
    { id: 'cart', status: 'approved' },
    { id: 'tower', status: 'awaitingReview' },
    { id: 'barn', status: 'approved' },
  ]);
  expect((await server.get(`${TIMELINE}/comments`)).json.items).toMatchObject([
    { version: 1, frame: 14, shot: 'shade', currentFrame: 2, text: 'Too dark.', by: link },
  ]);
});
