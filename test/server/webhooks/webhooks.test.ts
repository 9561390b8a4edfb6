import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { HttpResponse, http } from 'msw';
import { setupServer } from 'msw/node';
import { pino } from 'pino';
import { Webhook } from 'standardwebhooks';
import { describe, expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../../server/clock.js';
import { mayReach } from '../../../server/destination.js';
import { DataFolder } from '../../../server/store/data-folder.js';
import { Database } from '../../../server/store/database.js';
import { DeliveryRepository } from '../../../server/webhooks/repository.js';
import { WebhookService } from '../../../server/webhooks/service.js';
import { expectToFit, OPENAPI } from '../../support/contract.js';
import { newFolder } from '../../support/folders.js';
import { levelOf } from '../../support/levels.js';
import { counter } from '../../support/scenes.js';
import { eventually, expectProblem, NO_RENDERER, serve, serveApart } from '../../support/service.js';
import { CART, VILLAGE, villageCutscene, villageWith } from '../../support/village.js';

const SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;

/** Listens on loopback, and answers with `answer.status`. */
async function receiver(answer = { status: 204 }) {
  const calls = [];
  const server = createServer(async (request, response) => {
    calls.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(answer.status, { location: '/elsewhere', ...answer.headers }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { calls, answer, port: server.address().port, url: `http://127.0.0.1:${server.address().port}/hook` };
}

function openOutbox(options) {
  const database = new Database(new DataFolder(newFolder()).create().database);
  onTestFinished(() => database.dispose());
  const deliveries = new DeliveryRepository(database);
  const log = pino({ level: 'silent' });
  return {
    deliveries,
    webhooks: new WebhookService({ deliveries, secret: SECRET, clock: systemClock, log, ...options }),
  };
}

/** Sends one event, with no waits between its four tries, and resolves with what became of it. */
async function deliver(url, allowed) {
  const { webhooks, deliveries } = openOutbox({ allowed, backoffSeconds: [0, 0, 0] });
  webhooks.add('msg_1', url, '{"type":"render.done"}');
  webhooks.wake();
  await eventually(() => expect(deliveries.find('msg_1').status).not.toBe('pending'));
  const outcome = deliveries.find('msg_1');
  await webhooks.dispose();
  return outcome;
}

describe('against a mock', () => {
  test.each([
    [[500, 'cut', 200], 'delivered', 3],
    [[503, 503, 503, 503], 'failed', 4],
    [[410], 'failed', 1],
  ])('answers of %j leave the event %s, and every try is signed', async (answers, status, attempts) => {
    const seen = [];
    const { url, calls } = await receiver();
    const mock = setupServer(
      http.post(url, async ({ request }) => {
        const answer = answers[seen.length];
        seen.push([
          request.headers.get('webhook-id'),
          new Webhook(SECRET).verify(await request.text(), Object.fromEntries(request.headers)),
        ]);
        return answer === 'cut' ? HttpResponse.error() : new HttpResponse(null, { status: answer });
      }),
    );
    mock.listen({ onUnhandledRequest: 'error' });
    onTestFinished(() => mock.close());
    expect(await deliver(url, ['127.0.0.1'])).toMatchObject({ status, attempts });
    expect(calls).toEqual([]);
    expect(seen).toEqual(Array(attempts).fill(['msg_1', { type: 'render.done' }]));
  });
});

describe('the receiver', () => {
  /** How many seconds lie between a failed try and the next, less the jitter of up to a fifth. */
  async function expectWait(answer, attempts, seconds) {
    const { url } = await receiver(answer);
    const { webhooks, deliveries } = openOutbox({ allowed: ['127.0.0.1'] });
    webhooks.add('msg_1', url, '{}');
    deliveries.update({ ...deliveries.find('msg_1'), attempts });
    const startedAt = Date.now();
    webhooks.wake();
    const [{ dueAt }] = await once(webhooks, 'attempt');
    await webhooks.dispose();
    expect(dueAt - startedAt).toBeGreaterThanOrEqual(1000 * seconds);
    expect(dueAt - Date.now()).toBeLessThanOrEqual(1200 * seconds);
  }
  const busy = (retryAfter) => ({ status: 429, headers: { 'retry-after': retryAfter } });

  test('can put the next try off by up to a day, and cannot bring it forward', async () => {
    await expectWait(busy('600'), 0, 600);
    await expectWait(busy('Fri, 01 Jan 2100 00:00:00 GMT'), 0, 86_400);
    await expectWait(busy('1'), 3, 300);
    await expectWait(busy('soon'), 3, 300);
  });

  test('is tried an eleventh time, a day after the tenth', () => expectWait({ status: 500 }, 9, 86_400));

  test("ends a timeline's events with 410, and no other's", async () => {
    const [gone, other] = [await receiver({ status: 410 }), await receiver()];
    const server = await serve({ ...NO_RENDERER, PLAYBLAST_WEBHOOK_ALLOW: '127.0.0.1' });
    const timelines = [await server.store(counter(5)), await server.store(counter(5))];
    const annotate = async (timeline) =>
      expect(
        (await server.call('POST', `${timeline}/comments`, { author: 'Ada', frame: 1, text: 'Late' })).status,
      ).toBe(201);
    await server.call('PATCH', timelines[0], { webhook: gone.url });
    await server.call('PATCH', timelines[1], { webhook: other.url });
    await annotate(timelines[0]);
    await eventually(() => expect(server.logs.map(({ msg }) => msg)).toContain('webhook failed'));
    for (const timeline of timelines) await annotate(timeline);
    await eventually(() => expect(server.logs.map(({ msg }) => msg)).toContain('webhook delivered'));
    expect([gone.calls.length, other.calls.length]).toEqual([1, 1]);
  });
});

describe('the destination', () => {
  test('is checked once its name has resolved', async () => {
    const { port, calls } = await receiver();
    expect(await deliver(`http://localhost:${port}/`, [])).toMatchObject({
      status: 'failed',
      attempts: 1,
      lastError: expect.stringContaining('PLAYBLAST_WEBHOOK_ALLOW'),
    });
    expect(calls).toEqual([]);
    expect((await deliver(`http://localhost:${port}/`, ['127.0.0.0/8'])).status).toBe('delivered');
  });

  test('cannot redirect', async () => {
    const { url, calls } = await receiver({ status: 307 });
    expect((await deliver(url, ['127.0.0.1'])).lastError).toBe('the receiver answered 307');
    expect(new Set(calls.map(({ path }) => path))).toEqual(new Set(['/hook']));
  });

  // Only the rule is asked here: nothing connects to these.
  test.each([
    ['93.184.216.34', [], true],
    ['2606:2800:220:1::1', [], true],
    ...[
      '10.1.2.3',
      '192.168.0.1',
      '100.64.0.1',
      '169.254.1.1',
      '0.0.0.0',
      '::1',
      'fd00::1',
      '::ffff:10.0.0.1',
      '64:ff9b::a00:1',
    ].map((address) => [address, [], false]),
    ['10.1.2.3', ['10.0.0.0/8'], true],
    ['10.1.2.3', ['fd00::/8', '10.1.2.30'], false],
    ['10.1.2.3', ['ci.internal'], true],
    ['10.1.2.3', ['ci.internal:8080'], true],
    ['10.1.2.3', ['ci.internal:443'], false],
    ['::1', ['0:0::1'], true],
  ])('%s with %j allowed: %s', (address, allowed, expected) => {
    expect(mayReach(new URL('http://ci.internal:8080/'), address, allowed)).toBe(expected);
  });
});

describe('a render', () => {
  test('sends one final event, done or cancelled, signed with the secret in the data folder', async () => {
    const { url, calls } = await receiver();
    const server = await serve({ PLAYBLAST_WEBHOOK_ALLOW: '127.0.0.1' });
    const done = await server.render(await server.store(counter(5)), { webhook: url });
    const cancelled = await server.startRender(await server.store(counter(100_000)), { webhook: url });
    for (const _ of [1, 2]) await server.call('DELETE', `/v1/renders/${cancelled.id}`);
    for (const job of [done, cancelled]) await server.until(job, ({ webhook }) => webhook.status === 'delivered');
    const verifier = new Webhook(readFileSync(join(server.data, 'webhook-secret'), 'utf8').trim());
    const events = calls.map(({ body, headers }) => verifier.verify(body, headers));
    expect(events).toMatchObject([
      { type: 'render.done', data: { id: done.id, videoUrl: done.videoUrl } },
      { type: 'render.cancelled', data: { id: cancelled.id } },
    ]);
    for (const event of events)
      expectToFit(OPENAPI.webhooks.renderEnded.post.requestBody.content['application/json'].schema, event);
  });

  test('is refused a webhook that is private, not HTTP, or set by a link', async () => {
    const { url } = await receiver();
    const server = await serve();
    const timeline = await server.store(counter(5));
    const link = server.as((await server.link(timeline, { role: 'edit' })).token);
    expectProblem(
      await server.call('POST', `${timeline}/renders`, { webhook: url }),
      400,
      'invalid-parameter',
      'PLAYBLAST_WEBHOOK_ALLOW',
    );
    expectProblem(
      await server.call('POST', `${timeline}/renders`, { webhook: 'file:///hook' }),
      400,
      'invalid-parameter',
      'http or https',
    );
    expectProblem(await link.call('POST', `${timeline}/renders`, { webhook: url }), 403, 'forbidden', 'set a webhook');
  });

  test('has its event retried after the server is killed', async () => {
    const { url, calls, answer } = await receiver({ status: 500 });
    const settings = {
      PLAYBLAST_DATA: newFolder(),
      PLAYBLAST_WEBHOOK_ALLOW: '127.0.0.1',
      PLAYBLAST_WEBHOOK_SECRET: SECRET,
    };
    const first = await serveApart(settings);
    const job = await first.startRender(await first.store(counter(5)), { webhook: url });
    await first.until(job, ({ webhook }) => webhook.attempts > 0);
    await first.stop('SIGKILL');
    answer.status = 200;
    await (await serveApart(settings)).until(job, ({ webhook }) => webhook.status === 'delivered');
    expect(calls.length).toBeGreaterThan(1);
    expect(
      new Set(
        calls.map(({ body, headers }) => `${headers['webhook-id']} ${new Webhook(SECRET).verify(body, headers).type}`),
      ),
    ).toEqual(new Set([`msg_${job.id} render.done`]));
  });
});

describe("the server's own webhook", () => {
  const PATH = '/v1/timelines/intro';

  async function serveWithHook(settings = {}) {
    const { calls, url, port } = await receiver();
    const hook = { PLAYBLAST_WEBHOOK_URL: url, PLAYBLAST_WEBHOOK_ALLOW: `127.0.0.1:${port}` };
    const server = await serve({ ...NO_RENDERER, ...hook, PLAYBLAST_WEBHOOK_SECRET: SECRET, ...settings });
    await server.call('PUT', '/v1/library/village', await levelOf(VILLAGE));
    await server.call('PUT', PATH, villageCutscene());
    const received = async (count) => {
      await expect.poll(() => calls.length).toBe(count);
      return calls.map(({ body, headers }) => new Webhook(SECRET).verify(body, headers));
    };
    return { server, url, received };
  }

  test('is told once of each version, note and decision, with a sentence and an address', async () => {
    const { server, url, received } = await serveWithHook();
    await server.call('PATCH', PATH, { webhook: url });
    await server.call('PUT', PATH, villageCutscene());
    await server.call('PUT', '/v1/library/village', await villageWith(CART, { at: [1, 0.5, 0] }));
    await server.call('POST', '/v1/library/village/update', {});
    const { token } = (await server.call('POST', `${PATH}/links`, { role: 'approve', label: 'Vendor' })).json;
    const decision = { version: 2, status: 'approved', author: 'Director' };
    await server.call('POST', `${PATH}/comments?token=${token}`, { frame: 7, text: 'Lower', author: 'Director' });
    await server.call('POST', `${PATH}/decisions?token=${token}`, { ...decision, shot: 'barn' });
    await server.call('POST', `${PATH}/decisions?token=${token}`, decision);
    const events = await received(5);
    const who = 'Someone via link “Vendor” (typed name “Director”)';
    const review = `${server.url}/review/intro?version=`;
    expect(events.map(({ type, text, data }) => [type, data.reviewUrl, data.frame, text]).sort()).toEqual([
      ['comment.created', `${review}2&frame=7`, 7, `${who} left a note on Village v2, frame 7: Lower`],
      ['decision.created', `${review}2&frame=0`, 0, `${who} approved Village v2.`],
      ['shotDecision.created', `${review}2&frame=18`, 18, `${who} approved shot barn of Village v2.`],
      ['version.created', `${review}1&frame=0`, 0, expect.stringMatching(/ saved Village v1\.$/)],
      ['version.created', `${review}2&frame=0`, 0, expect.stringContaining(' saved Village v2: ')],
    ]);
  });

  test('for Slack, has no mention, link or token of a user', async () => {
    const { server, received } = await serveWithHook({ PLAYBLAST_WEBHOOK_FORMAT: 'slack' });
    const { token } = (await server.call('POST', `${PATH}/links`, { role: 'comment', label: 'Vendor' })).json;
    await received(1);
    const note = { frame: 7, text: `<https://a.example|here> & ?token=${token}`, author: '<!channel>' };
    await server.call('POST', `${PATH}/comments?token=${token}`, note);
    const [, message] = await received(2);
    const sentence =
      'Someone via link “Vendor” (typed name “&lt;!channel&gt;”) left a note on Village v1, frame 7: ' +
      '&lt;https://a.example|here&gt; &amp; ?token=TOKEN';
    expect(message).toMatchObject({ text: sentence, mrkdwn: false, parse: 'none' });
    expect(message.blocks).toMatchObject([
      { text: { type: 'plain_text', text: sentence } },
      { elements: [{ text: `<${server.url}/review/intro?version=1&amp;frame=7|Open the review>` }] },
    ]);
  });
});
