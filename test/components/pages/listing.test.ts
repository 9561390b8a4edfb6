import { expect, onTestFinished, test, vi } from 'vitest';
import { Api } from '../../../components/client/api.js';
import { Listing } from '../../../components/pages/listing.js';
import { NO_RENDERER, sharedServer } from '../../support/service.js';

const server = sharedServer(NO_RENDERER);

test('a refresh shows a decision made elsewhere, and gives way to what the user does', async () => {
  vi.stubGlobal('location', new URL(server.url));
  onTestFinished(() => vi.unstubAllGlobals());
  await server.call('PUT', '/v1/timelines/gate', { fps: 24, frameCount: 2 });
  const listing = new Listing(new Api(server.url, undefined));
  await Promise.all([listing.load(false), listing.refresh()]);
  await server.call('POST', '/v1/timelines/gate/decisions', { version: 1, status: 'approved', author: 'Director' });
  await listing.refresh();
  expect(listing.items).toMatchObject([{ status: 'approved' }]);

  await expect(Promise.all([listing.load(false), listing.refresh()])).resolves.toHaveLength(2);
  const refreshing = listing.refresh();
  listing.remove('gate');
  await refreshing;
  expect(listing.items).toEqual([]);
});
