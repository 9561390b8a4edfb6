/** The list of timelines, on a server that holds 5,000. The server runs in this process, so that its time can be read. */

import { readConfig, startServer } from '../../server/index.js';
import { DataFolder } from '../../server/store/data-folder.js';
import { Database } from '../../server/store/database.js';
import { environmentWith } from '../support/spawn-server.js';
import { heading, target } from './report.js';
import { fetchWhole, post } from './service.js';

const TIMELINE_COUNT = 5000;
const VERSION_COUNT = 3;
const REQUEST_COUNT = 20;

/** Each case has its query, and how many timelines its page must hold. */
const CASES = [
  ['A folder and a status', 'folder=act1&status=awaitingReview', 50],
  ['A status that only the oldest has', 'status=changesRequested', 1],
  ['A search that matches nothing', 'status=approved&q=nowhere', 0],
  ['A common word and a rare status', 'status=changesRequested&q=cene', 1],
];

/** Copies the rows of the stored timeline. Each copy has three versions, with two notes and a decision on most. */
function fill(database) {
  const stored = database.get('SELECT * FROM versions');
  const made = { author: 'Director', owner: 'bench', createdAt: 0 };
  const note = { ...made, frame: 0, shot: 'null', text: 'Lower', drawing: 'null', angle: 'null' };
  for (let index = 1; index < TIMELINE_COUNT; index++) {
    const timelineId = `scene-${index}`;
    const folder = `act${index % 20}/part${index % 7}`;
    database.insert('timelines', { id: timelineId, latest: VERSION_COUNT, createdAt: 0, folder });
    for (let version = 1; version <= VERSION_COUNT; version++) {
      const id = `${timelineId}-${version}`;
      const isLatest = version === VERSION_COUNT;
      database.insert('versions', { ...stored, timelineId, version, name: `Scene ${index}` });
      for (const suffix of ['a', 'b']) database.insert('comments', { ...note, id: id + suffix, timelineId, version });
      if (isLatest && index % 3 === 0) continue;
      const status = isLatest && index > 1 ? 'approved' : 'changesRequested';
      database.insert('decisions', { ...made, id, timelineId, version, status });
    }
  }
}

/** The mean processor time of a request, in milliseconds. It includes the client's own work. */
async function processorMsOf(url, itemCount) {
  const { items } = JSON.parse(await fetchWhole(url));
  if (items.length !== itemCount) throw new Error(`${url} gave ${items.length} timelines, not ${itemCount}.`);
  const before = process.cpuUsage();
  for (let request = 0; request < REQUEST_COUNT; request++) await fetchWhole(url);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / REQUEST_COUNT;
}

export async function benchList() {
  heading('The processor time of a filtered page, with 5,000 timelines');
  const config = readConfig(environmentWith({ PLAYBLAST_RENDER_SLOTS: '0' }));
  const server = await startServer({ config, logTo: { write: () => undefined } });
  try {
    await post(`${server.url}/v1/timelines`, { fps: 24, frameCount: 48 });
    const database = new Database(new DataFolder(config.dataFolder).database);
    database.transaction(() => fill(database));
    database.dispose();
    for (const [label, query, itemCount] of CASES) {
      target(label, await processorMsOf(`${server.url}/v1/timelines?${query}`, itemCount), { atMost: 20 }, ' ms');
    }
  } finally {
    await server.close();
  }
}
