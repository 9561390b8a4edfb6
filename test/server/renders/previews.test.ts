import { expect, test } from 'vitest';
import { readConfig } from '../../../server/config.js';
import { Previews } from '../../../server/renders/previews.js';
import { ServiceError } from '../../../server/service-error.js';
import { manualQueue, settle } from '../../support/render-queue.js';

const OUTLINE = { name: 'Gate', documentHash: 'ab', fps: 30, frameCount: 100, cameras: [], assets: [] };
const versionOf = (version) => ({ ...OUTLINE, timelineId: 'gate', version });

function setUp(link = { version: null, expiresAt: null }) {
  const { queue, renders, clock, finish, fail } = manualQueue();
  const previews = new Previews({
    timelines: { find: () => ({ deletedAt: null }), version: (_id, version) => versionOf(version) },
    links: { listReaching: () => [link] },
    cache: { find: async () => ({ release: () => undefined }) },
    config: readConfig({}),
    log: { warn: () => undefined },
    renders,
    queue,
    clock,
  });
  return {
    clock,
    watch: (version, charge = () => undefined) => previews.watch(versionOf(version), charge),
    underWay: () => queue.unfinished().map(({ version, spec }) => `${version} ${spec.picture.quality}`),
    finishOldest: () => finish(queue.unfinished()[0]),
    failOldest: (message) => fail(queue.unfinished()[0], new ServiceError('render-failed', message)),
    async save(version) {
      previews.refresh('gate', version);
      await settle();
    },
  };
}

test('a save starts a draft, and the full video only after it', async () => {
  const { save, underWay, finishOldest } = setUp();
  await save(1);
  expect(underWay()).toEqual(['1 draft']);
  await finishOldest();
  expect(underWay()).toEqual(['1 full']);
});

test('an expired link starts nothing', async () => {
  const { save, underWay } = setUp({ version: null, expiresAt: 999 });
  await save(1);
  expect(underWay()).toEqual([]);
});

test.each([
  [15_000, ['1 draft', '2 draft']],
  [15_001, ['2 draft']],
])('a save %i ms after a page asked for the version before leaves %j', async (ms, expected) => {
  const { save, watch, clock, underWay } = setUp();
  await watch(1);
  clock.time += ms;
  await save(2);
  expect(underWay()).toEqual(expected);
});

test('a version with no video names the last that has one', async () => {
  const { watch, finishOldest } = setUp();
  await watch(1);
  await finishOldest();
  expect(await watch(3)).toMatchObject({ video: null, earlierVersion: 1 });
});

test('a failure is shown for a minute, and is then tried again', async () => {
  const { watch, failOldest, clock, underWay } = setUp();
  await watch(1);
  await failOldest('No encoder.');
  clock.time += 59_999;
  expect((await watch(1)).error).toBe('No encoder.');
  clock.time += 1;
  expect((await watch(1)).error).toBeNull();
  expect(underWay()).toEqual(['1 draft']);
});

test('a refused charge is shown, and starts nothing', async () => {
  const { watch, underWay } = setUp();
  const preview = await watch(1, () => {
    throw new ServiceError('queue-full', 'Too many.');
  });
  expect(preview.error).toBe('Too many.');
  expect(underWay()).toEqual([]);
});
