import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json as readJson } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { diff } from '../../../core/index.js';
import { documentWith, keys, keysTrack } from '../../support/documents.js';
import { counter, numbersIn, upTo } from '../../support/scenes.js';
import { eventually, expectProblem, NO_RENDERER, serve, sharedServer } from '../../support/service.js';
import { CLI, environmentWith } from '../../support/spawn-server.js';

const server = sharedServer({ ...NO_RENDERER, PLAYBLAST_WEBHOOK_ALLOW: '127.0.0.1' });
const CAMERAS = [
  { id: 'cam', kind: 'camera' },
  { id: 'idle', kind: 'camera' },
];
const note = (fields = {}) => ({ frame: 5, text: 'Lower', author: 'Director', ...fields });
const cuts = (...rows) => ({
  fps: 29.97,
  frameCount: 200,
  objects: CAMERAS,
  tracks: [{ kind: 'cameraCut', sections: rows.map(([name, start, end]) => ({ name, start, end, camera: 'cam' })) }],
});
const plainCut = cuts(['one', 0, 50], ['two', 50, 100]);

describe('notes', () => {
  test('are replied to, resolved by anyone, and changed only with their key', async () => {
    const path = await server.store(plainCut);
    const guest = server.as((await server.link(path, { role: 'comment' })).token);
    const { json: first } = await guest.call('POST', `${path}/comments`, note({ endFrame: 9 }), {
      'idempotency-key': 'a',
    });
    expect(
      (await guest.call('POST', `${path}/comments`, note({ endFrame: 9 }), { 'idempotency-key': 'a' })).json,
    ).toEqual(first);
    await guest.call('POST', `${path}/comments`, { replyTo: first.id, text: 'Done', author: 'Animator' });
    const own = `${path}/comments/${first.id}`;
    expectProblem(await guest.call('PATCH', own, { text: 'Higher' }), 403, 'forbidden', 'key');
    expectProblem(await guest.call('DELETE', `${own}?key=guess`), 403, 'forbidden', 'key');
    await guest.call('PATCH', own, { resolved: true });
    await guest.call('PATCH', own, { text: 'Higher', key: first.key });
    const { json, headers } = await guest.get(`${path}/comments`);
    expect(json.items).toMatchObject([
      { text: 'Higher', resolved: true, shot: 'one' },
      { replyTo: first.id, frame: 5, endFrame: 9 },
    ]);
    expect((await guest.get(`${path}/comments`, { 'if-none-match': headers.get('etag') })).status).toBe(304);
    await guest.call('DELETE', `${own}?key=${first.key}`);
    expect((await guest.get(`${path}/comments`)).json.items).toEqual([]);
  });

  test.each([
    [{ frame: 200 }, 'frame: expected a frame from 0 to 199'],
    [{ endFrame: 5 }, 'endFrame'],
    [{ text: ' ' }, 'needs some text'],
    [{ author: ' ' }, 'author'],
  ])('refuse %o', async (fields, words) => {
    expectProblem(
      await server.call('POST', `${await server.store(plainCut)}/comments`, note(fields)),
      400,
      'invalid-parameter',
      words,
    );
  });

  const nested = (section) => ({
    fps: 29.97,
    frameCount: 200,
    tracks: [{ kind: 'subsequence', sections: [{ name: 'two', sequence: 's', start: 50, ...section }] }],
    sequences: { s: { frameCount: 100 } },
  });
  test.each([
    ['moved', plainCut, cuts(['one', 0, 70], ['two', 70, 130]), 80],
    ['reordered', plainCut, cuts(['two', 0, 50], ['one', 50, 100]), 10],
    ['trimmed', plainCut, cuts(['one', 0, 55], ['two', 55, 100]), 60],
    ['removed', plainCut, cuts(['one', 0, 100]), 60],
    ['slipped and slowed', nested({}), nested({ start: 20, offset: 4, timeScale: 0.5 }), 32],
  ])('follow a shot that is %s', async (how, before, after, currentFrame) => {
    const path = await server.store(before);
    await server.call('POST', `${path}/comments`, note({ frame: 60, endFrame: 62 }));
    await server.call('PUT', path, after);
    expect((await server.get(`${path}/comments`)).json.items).toMatchObject([
      { version: 1, frame: 60, currentFrame, currentEndFrame: currentFrame + 2, isShotGone: how === 'removed' },
    ]);
  });

  test('follow time that is inserted in their shot, whose action frames and markers are listed', async () => {
    const timeline = (frameCount, ...frames) => ({
      fps: 24,
      frameCount,
      markers: [{ frame: 5, name: 'Hit' }],
      tracks: [{ kind: 'event', sections: [{ keys: frames.map((frame) => ({ frame, name: 'step' })) }] }],
    });
    const path = await server.store(timeline(100, 10, 50));
    await server.call('POST', `${path}/comments`, note({ frame: 60 }));
    await server.call('PUT', path, timeline(124, 10, 74));
    expect((await server.get(`${path}/comments`)).json.items).toMatchObject([{ frame: 60, currentFrame: 84 }]);
    expect((await server.get(`${path}/shots`)).json).toMatchObject({
      items: [{ actionStart: 0, actionEnd: 124 }],
      markers: [{ frame: 5, name: 'Hit' }],
    });
  });

  test('stay text in the export', async () => {
    const path = await server.store(cuts(['=cmd()', 0, 50]));
    await server.call(
      'POST',
      `${path}/comments`,
      note({ frame: 31, author: '@渡辺, "Ken"', text: ' +1\r\n<b>مرحبا</b> 🎬' }),
    );
    const csv = `${(await server.get(`${path}/comments?format=csv`)).bytes}`;
    expect(csv).toMatch(/^\ufefftimecode,frame,endFrame,shot,author,text,/);
    expect(csv).toContain('\r\n"00:00:01;01",31,,"\'=cmd()","\'@渡辺, ""Ken""","\' +1\r\n<b>مرحبا</b> 🎬","no",1,31,');
  });

  test('are exported with their last frame, and with a label for a shot that is unnamed or deleted', async () => {
    const path = await server.store(cuts([undefined, 0, 50], ['two', 50, 100], [undefined, 100, 200]));
    await server.call('POST', `${path}/comments`, note({ frame: 60 }));
    await server.call('POST', `${path}/comments`, note({ frame: 110, endFrame: 120 }));
    await server.call('PUT', path, cuts([undefined, 0, 50], ['other', 50, 100], [undefined, 100, 200]));
    const lines = `${(await server.get(`${path}/comments?format=csv`)).bytes}`.trim().split('\r\n');
    expect(lines.map((line) => line.split(',').slice(12).join())).toEqual([
      'lastFrame,lastTimecode,shotLabel,camera,shotDeleted,verified,byKind,byName',
      '60,"00:00:02;00","two (deleted)","cam","yes","no","local","local"',
      '119,"00:00:03;29","cam #2","cam","no","no","local","local"',
    ]);
  });

  test('with replies are kept by a deletion with withReplies=false', async () => {
    const path = `${await server.store(plainCut)}/comments`;
    const { json: first } = await server.call('POST', path, note());
    const { json: reply } = await server.call('POST', path, { replyTo: first.id, text: 'Done', author: 'Animator' });
    const remove = ({ id }) => server.call('DELETE', `${path}/${id}?withReplies=false`);
    expectProblem(await remove(first), 409, 'conflict', 'replied');
    expect([(await remove(reply)).status, (await remove(first)).status]).toEqual([204, 204]);
  });

  test('are held to a rate through a link, and a pinned link sees only its own', async () => {
    const path = await server.store(plainCut);
    const pinned = server.as((await server.link(path, { role: 'comment', version: 1 })).token);
    await server.call('PUT', path, cuts(['secret', 0, 9]));
    await server.call('POST', `${path}/comments`, note());
    for (let i = 0; i < 60; i++) await pinned.call('POST', `${path}/comments`, note());
    expectProblem(await pinned.call('POST', `${path}/comments`, note()), 429, 'rate-limited');
    expect((await pinned.get(`${path}/comments`)).json.items.map(({ version }) => version)).toEqual(Array(60).fill(1));
  });
});

describe('a repeated request', () => {
  const RANDOM = { 'idempotency-key': '5f0c1d2e3a4b5c6d7e8f9a0b' };
  const APPROVAL = { version: 1, status: 'approved', author: 'Director' };
  const count = async (path) => (await server.get(path)).json.items.length;
  const guestOf = async (path) => server.as((await server.link(path, { role: 'approve' })).token);

  test.each([
    ['comments', note()],
    ['decisions', APPROVAL],
    ['links', { role: 'view', passphrase: 'sesame' }],
  ])('to %s stores one, even if both come at once', async (kind, body) => {
    const path = `${await server.store(plainCut)}/${kind}`;
    const [first, second] = await Promise.all([1, 2].map(() => server.call('POST', path, body, RANDOM)));
    expect([first.status, second.json, await count(path)]).toEqual([201, first.json, 1]);
  });

  test.each([
    ['decisions', APPROVAL, { status: 'changesRequested' }],
    ['links', { role: 'view' }, { role: 'edit' }],
    ['links', { role: 'view', passphrase: 'sesame' }, { passphrase: 'other' }],
  ])('to %s is refused if it asks for something else', async (kind, body, change) => {
    const path = `${await server.store(plainCut)}/${kind}`;
    await server.call('POST', path, body, RANDOM);
    expectProblem(await server.call('POST', path, { ...body, ...change }, RANDOM), 422, 'idempotency-mismatch');
  });

  test('does not bring a revoked link back', async () => {
    const path = `${await server.store(plainCut)}/links`;
    const { json } = await server.call('POST', path, { role: 'view' }, RANDOM);
    await server.call('DELETE', `${path}/${json.id}`);
    expectProblem(await server.call('POST', path, { role: 'view' }, RANDOM), 409, 'conflict', 'revoked');
  });

  test.each([
    ['one note under a random key', RANDOM, {}, 1],
    ['two notes under a key that can be guessed', { 'idempotency-key': 'build-1' }, {}, 2],
    ['two notes if they say different things', RANDOM, { text: 'Higher' }, 2],
  ])('through another link stores %s', async (_, headers, change, expected) => {
    const path = await server.store(plainCut);
    await (await guestOf(path)).call('POST', `${path}/comments`, note(), headers);
    await (await guestOf(path)).call('POST', `${path}/comments`, note(change), headers);
    expect(await count(`${path}/comments`)).toBe(expected);
  });
});

test('the list of links says which have expired', async () => {
  const path = await server.store(plainCut);
  await server.link(path, { role: 'view' });
  await server.link(path, { role: 'view', expiresAt: new Date(Date.now() + 3_600_000).toISOString() });
  const expiries = async () => (await server.get(`${path}/links`)).json.items.map(({ isExpired }) => isExpired);
  expect(await expiries()).toEqual([false, false]);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_001);
  onTestFinished(() => clock.mockRestore());
  expect(await expiries()).toEqual([false, true]);
});

describe('decisions', () => {
  const decide = (path, version, status) =>
    server.call('POST', `${path}/decisions`, { version, status, author: 'Director' });

  async function storeFiveVersions() {
    const path = await server.store(counter(1));
    for (const length of [2, 3, 4, 5]) await server.call('PUT', path, counter(length));
    return path;
  }

  /** Approves versions 1 and 2, then asks for changes to 2, and leaves a note on 3. */
  async function review(path) {
    await decide(path, 1, 'approved');
    await decide(path, 2, 'approved');
    await decide(path, 2, 'changesRequested');
    await server.call('POST', `${path}/comments`, note({ frame: 0, version: 3 }));
  }

  test('name the highest version that is still approved', async () => {
    const path = await storeFiveVersions();
    const approved = async () => (await server.get(`${path}?version=approved`)).json.version;
    await decide(path, 1, 'approved');
    await decide(path, 2, 'approved');
    expect(await approved()).toBe(2);
    await decide(path, 2, 'changesRequested');
    expect(await approved()).toBe(1);
  });

  test('are all kept', async () => {
    const path = await storeFiveVersions();
    await review(path);
    expect((await server.get(`${path}/decisions`)).json.items.length).toBe(3);
  });

  test("and notes call the webhook, which is not given a note's key", async () => {
    const events = [];
    const receiver = createServer(async (request, response) => {
      events.push(await readJson(request));
      response.end();
    });
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => receiver.close());
    const path = await storeFiveVersions();
    await server.call('PATCH', path, { webhook: `http://127.0.0.1:${receiver.address().port}/` });
    await review(path);
    await eventually(() =>
      expect(events.map(({ type }) => type).sort()).toEqual(['comment.created', ...Array(3).fill('decision.created')]),
    );
    expect(events.find(({ type }) => type === 'comment.created').data).toEqual(
      expect.not.objectContaining({ key: expect.anything() }),
    );
  });

  test('and notes keep their versions from being pruned', async () => {
    const path = await storeFiveVersions();
    await review(path);
    execFileSync(process.execPath, [CLI, 'prune', '--older-than', '0s'], {
      env: environmentWith({ PLAYBLAST_DATA: server.data }),
    });
    expect((await server.get(`${path}/versions`)).json.items.map(({ version }) => version)).toEqual([1, 2, 3, 5]);
  });
});

describe('a diff', () => {
  const dipped = (object, depth, fields = {}) =>
    documentWith({
      objects: CAMERAS,
      tracks: [keysTrack(object, { 'translation.y': keys([31, 0], [46, depth], [61, 0]) })],
      ...fields,
    });

  test('gives the exact frames, and says how', async () => {
    const path = await server.store(dipped('cam', 0));
    await server.call('PUT', path, dipped('cam', -0.4));
    const range = { start: 32, end: 61 };
    expect((await server.get(`${path}/diff?base=1`)).json).toEqual({
      ranges: [range],
      playRanges: [range],
      changes: [
        { ...range, object: 'cam', property: 'translation', message: 'cam is up to 0.4 m lower on frames 32 to 60' },
      ],
    });
    expect((await server.get(`${path}/diff?base=2`)).json).toEqual({ ranges: [], playRanges: [], changes: [] });
  });

  test('does not play a camera that is not live, and counts length, scenery and sound', () => {
    const base = dipped('idle', 0);
    const summary = (next) =>
      (({ ranges, playRanges, changes }) => [ranges, playRanges, changes.map(({ message }) => message)])(
        diff(base, next),
      );
    expect(summary(dipped('idle', 2, { frameCount: 110 }))).toEqual([
      [
        { start: 32, end: 61 },
        { start: 100, end: 110 },
      ],
      [{ start: 100, end: 110 }],
      ['The timeline is 10 frames longer', 'idle is up to 2 m higher on frames 32 to 60'],
    ]);
    expect(summary(documentWith({ ...base, objects: [...CAMERAS, { id: 'tree', kind: 'cone' }] }))).toEqual([
      [{ start: 0, end: 100 }],
      [{ start: 0, end: 100 }],
      ['tree is new'],
    ]);
    expect(
      summary(documentWith({ ...base, tracks: [{ kind: 'audio', sections: [{ asset: 'a', start: 4, end: 9 }] }] })),
    ).toEqual([[], [{ start: 4, end: 9 }], ['The sound is different on frames 4 to 8']]);
  });
});

test('a link and a save each start a render, a draft first, and meanwhile the last finished version is named', async () => {
  const ahead = await serve({ PLAYBLAST_RENDER_AHEAD: 'on' });
  const path = await ahead.store(counter(8));
  const guest = ahead.as((await ahead.link(path, { role: 'view' })).token);
  const preview = async () => (await guest.call('POST', `${path}/preview`)).json;
  await eventually(async () => expect(await ahead.metric('renders_total{status="done"}')).toBe(2));
  const { video } = await preview();
  expect([video.quality, numbersIn((await guest.get(`/v1/renders/${video.renderId}/video`)).bytes, 1280)]).toEqual([
    'full',
    upTo(8),
  ]);
  await ahead.call('PUT', path, counter(900, {}, 1));
  expect(await preview()).toMatchObject({ version: 2, video: null, earlierVersion: 1 });
  await ahead.call('DELETE', path);
  const other = await ahead.store(counter(1));
  const busy = ahead.as((await ahead.link(other, { role: 'view' })).token);
  for (let i = 0; i < 30; i++) await busy.startRender(other);
  expectProblem(await busy.call('POST', `${other}/renders`, {}), 429, 'rate-limited', 'renders through this link');
});

describe("a link's pages", () => {
  const NAME = '"><script>alert(1)</script>';
  const local = (url) => url.slice(server.url.length);

  test('can be framed by any site, and describe themselves without letting text become markup', async () => {
    const { url, embedUrl } = await server.link(await server.store({ ...plainCut, name: NAME }), { role: 'view' });
    for (const address of [url, `${embedUrl}&theme=${encodeURIComponent(NAME)}`]) {
      const { headers, bytes } = await server.get(local(address));
      expect([
        headers.get('x-frame-options'),
        headers.get('cross-origin-embedder-policy'),
        headers.get('content-security-policy'),
      ]).toEqual([null, null, expect.not.stringContaining('frame-ancestors')]);
      expect(`${bytes}`).toMatch(
        /og:title" content="&quot;&gt;&lt;script.*og:image" content="http.*frames\/33.jpg.*application\/json\+oembed/s,
      );
      expect(`${bytes}`).not.toContain('<script>alert');
    }
    const { json } = await server.get(`/oembed?maxwidth=500&url=${encodeURIComponent(embedUrl)}`);
    expect(json).toMatchObject({
      type: 'rich',
      title: NAME,
      width: 500,
      thumbnail_width: 500,
      html: expect.stringContaining(`<iframe src="${embedUrl}" title="&quot;`),
    });
  });

  test("fit any bounds of a consumer's, with a poster that the server will draw", async () => {
    const small = await serve({ PLAYBLAST_MAX_PIXELS_PER_SIDE: '320' });
    const { url } = await small.link(await small.store(plainCut), { role: 'view' });
    const oembed = async (bounds) => (await small.get(`/oembed?${bounds}&url=${encodeURIComponent(url)}`)).json;
    expect(await oembed('maxwidth=10&maxheight=12')).toMatchObject({
      width: 10,
      height: 12,
      thumbnail_width: 10,
      thumbnail_height: 6,
    });
    const unbounded = await oembed('maxwidth=0');
    expect(unbounded).toMatchObject({ width: 960, thumbnail_width: 320, thumbnail_height: 180 });
    expect((await small.get(unbounded.thumbnail_url.slice(small.url.length))).status).toBe(200);
    expect(`${(await small.get(url.slice(small.url.length))).bytes}`).toContain(
      unbounded.thumbnail_url.replaceAll('&', '&amp;'),
    );
  });

  test('give nothing away behind a passphrase, or once revoked', async () => {
    const path = await server.store({ ...plainCut, name: 'Unannounced' });
    const { id, url } = await server.link(path, { role: 'view', passphrase: 'sesame' });
    const oembed = (more = '') => server.get(`/oembed?url=${encodeURIComponent(url)}${more}`);
    expect(`${(await server.get(local(url))).bytes}${(await oembed()).bytes}`).not.toMatch(/Unannounced|\.jpg/);
    expectProblem(await oembed('&format=xml'), 501, 'not-implemented');
    expectProblem(await server.get('/oembed?url=https://elsewhere.example/review/a?token=b'), 404, 'not-found');
    await server.call('DELETE', `${path}/links/${id}`);
    expectProblem(await oembed(), 401, 'link-revoked');
  });
});
