import { expect, test } from 'vitest';
import { ReviewQueue } from '../../../components/pages/queue-model.js';

const item = (name, status = 'awaitingReview', folder = 'act1') => ({ id: name, name, status, folder });
const names = (items) => items.map(({ name }) => name);

/** A queue over a server that gives one timeline on each page. */
async function queueOf(...items) {
  const server = { items };
  const json = async (path) => {
    if (path === '/v1/caller') return { role: 'approve' };
    if (path === '/v1/folders') return { items: [{ path: 'act1' }] };
    const index = Number(new URLSearchParams(path.split('?')[1]).get('cursor'));
    return { items: [server.items[index]], next: index + 1 < server.items.length ? `${index + 1}` : null };
  };
  const queue = new ReviewQueue({ json });
  await queue.refresh();
  return { queue, server };
}

test('it holds what awaits review on every page, by folder and then by name', async () => {
  const { queue } = await queueOf(item('a', undefined, 'act1/x'), item('s10'), item('done', 'approved'), item('s2'));
  expect([names(queue.entries), names(queue.others)]).toEqual([['s2', 's10', 'a'], ['done']]);
});

test('a decided timeline keeps its place, and a new one joins the end', async () => {
  const { queue, server } = await queueOf(item('b'), item('c'));
  server.items = [item('a'), item('b', 'approved'), item('c')];
  await queue.refresh();
  expect([names(queue.entries), names(queue.awaiting)]).toEqual([
    ['b', 'c', 'a'],
    ['c', 'a'],
  ]);
});

test('a timeline that has left the folder still has its neighbours', async () => {
  const { queue, server } = await queueOf(item('a'), item('b'), item('c'));
  server.items = [item('a'), item('c')];
  await queue.refresh();
  expect([queue.before('b').name, names(queue.after('b')), queue.before('c').name]).toEqual(['a', ['c'], 'a']);
});

test('a decided timeline that a reload comes back to keeps its place in the order', async () => {
  const { queue } = await queueOf(item('a'), item('b', 'changesRequested'), item('c'));
  queue.includeInOrder('b');
  expect(names(queue.entries)).toEqual(['a', 'b', 'c']);
});
