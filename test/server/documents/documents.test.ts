/** These run real threads, from `dist/`. */
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { decode, encode, evaluate, parseDocument } from '../../../core/index.js';
import { DocumentCache } from '../../../server/documents/document-cache.js';
import { DocumentThread } from '../../../server/documents/document-thread.js';
import { Documents } from '../../../server/documents/documents.js';
import { sha256 } from '../../../server/sha256.js';
import { crowd } from '../../support/costly.js';
import { repositoryPath } from '../../support/fixtures.js';
import { newFile } from '../../support/folders.js';

function fileOf(document) {
  const { bytes } = encode(parseDocument(document));
  return { hash: sha256(bytes), path: newFile(bytes), assets: {} };
}

const small = fileOf(crowd(1, 10));
// Each of these takes a minute or more.
const LONG_DIFF = { task: 'diff', args: [fileOf(crowd(20, 2_000_000, 1)), fileOf(crowd(20, 2_000_000, 2))] };
const LONG_EXPORT = { task: 'encode', args: [fileOf(crowd(20, 2_000_000)), 'chan', {}, { maxKeys: 2_000_000 }] };

test.each([LONG_DIFF, LONG_EXPORT])(
  'an abort stops a running $task, and the thread takes the next task',
  async (long) => {
    const thread = new DocumentThread();
    onTestFinished(() => thread.stop());
    const controller = new AbortController();
    const running = thread.run(long, controller.signal);
    controller.abort(new Error('left'));
    await expect(running).rejects.toThrow('left');
    expect(await thread.run({ task: 'shots', args: [small] })).toMatchObject([{ start: 0, end: 10 }]);
  },
);

test("a save's step and a render's step run while any number of reads do", async () => {
  const documents = new Documents();
  onTestFinished(() => documents.dispose());
  const { signal } = new AbortController();
  let endedReads = 0;
  for (let count = 0; count < 3; count++) documents.read('diff', LONG_DIFF.args, signal).catch(() => endedReads++);
  expect(await documents.run('editedImports', [small])).toEqual([]);
  expect(await documents.run('cues', [small])).toEqual([]);
  expect(endedReads).toBe(0);
});

test('a cached document reads its joints from the files of the request that needs them', () => {
  const { document, assets } = decode(readFileSync(repositoryPath('examples/hand-over.timeline')));
  const stored = Object.fromEntries([...assets].map(([id, bytes]) => [id, newFile(bytes)]));
  const deleted = Object.fromEntries([...assets].map(([id]) => [id, `${stored[id]}.deleted`]));
  const file = fileOf(document);
  const cache = new DocumentCache();
  cache.open({ ...file, assets: deleted });
  const { template } = cache.open({ ...file, assets: stored });
  expect(evaluate(template, 280).objects.lantern.world[13]).toBeGreaterThan(1.4);
});
