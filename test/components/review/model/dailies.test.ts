import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ApiError } from '../../../../components/client/api.js';
import { leaveHandover, takeHandover } from '../../../../components/review/model/dailies-handover.js';
import { followView } from '../../../../components/review/model/follow-view.js';
import { Presenter } from '../../../../components/review/model/presenter.js';
import { RoomCopy, SILENCE_MS } from '../../../../components/review/model/room-copy.js';
import { frameRate } from '../../../../core/math/frame-rate.js';
import { PRESENTER_HEARTBEAT_MS } from '../../../../core/review/dailies.js';

const rate = frameRate(10);
const PAUSED = { version: 1, frame: 0, speed: 0, loop: null, drawing: [] };

beforeEach(() => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
});

describe('a presenter', () => {
  function start() {
    const view = { ...PAUSED };
    const sent = [];
    const refusals = [];
    const send = (_path, { json }) => new Promise((resolve, reject) => sent.push({ ...json, resolve, reject }));
    const presenter = new Presenter(
      { id: 'own', sequence: 0, takeOver: true },
      {
        source: { api: { send }, path: '' },
        view: () => ({ ...view }),
        rate: () => rate,
        name: () => 'Ana',
        onChange: () => undefined,
        onRefused: ({ code }) => refusals.push(code),
      },
    );
    const show = (fields) => {
      Object.assign(view, fields);
      presenter.update();
    };
    return { presenter, show, sent, refusals };
  }

  test('on a slow line skips to the newest view, and then repeats it', async () => {
    const { show, sent } = start();
    for (const frame of [1, 2, 3]) show({ frame });
    sent[0].resolve();
    await vi.advanceTimersByTimeAsync(100);
    sent[1].resolve();
    await vi.advanceTimersByTimeAsync(100 + PRESENTER_HEARTBEAT_MS);
    expect(sent).toMatchObject([
      { sequence: 1, frame: 1, takeOver: true },
      { sequence: 2, frame: 3, takeOver: false },
      { sequence: 3, frame: 3 },
    ]);
  });

  test('tells of a jump during play, but not of each frame', async () => {
    const { show, sent } = start();
    show({ speed: 1 });
    sent[0].resolve();
    await vi.advanceTimersByTimeAsync(1000);
    show({ frame: 11 });
    show({ frame: 40 });
    expect(sent.map(({ frame }) => frame)).toEqual([0, 40]);
  });

  test('tries again after a cut line, and stops once it has been replaced', async () => {
    const { presenter, show, sent, refusals } = start();
    show({ frame: 5 });
    sent[0].reject(new ApiError(0, 'unreachable', ''));
    await vi.advanceTimersByTimeAsync(1000);
    expect(presenter.isFailing).toBe(true);
    sent[1].reject(new ApiError(409, 'conflict', ''));
    await vi.advanceTimersByTimeAsync(60_000);
    expect([sent.map(({ frame }) => frame), refusals]).toEqual([[5, 5], ['conflict']]);
  });
});

test.each([
  ['rests on the exact frame', [31, 1], { frame: 30 }, 900, ['pause', 'seek 30']],
  ['that joins late allows for the time since', [0, 0], { frame: 30, speed: 2 }, 1000, ['seek 50', 'play 2']],
  ['does not stutter for a small drift', [32, 1], { frame: 30, speed: 1 }, 0, []],
  ['catches up after a large one', [20, 1], { frame: 30, speed: 1 }, 0, ['seek 30']],
  ['goes round a loop', [0, 1], { frame: 38, speed: 1, loop: { start: 20, end: 40 } }, 500, ['seek 23']],
  ['that reaches the end first does not start again', [99, 0], { frame: 97, speed: 1 }, 0, []],
  ['starts again with the presenter', [99, 0], { frame: 0, speed: 1 }, 0, ['seek 0', 'play 1']],
])('a follower %s', (_name, [frame, speed], view, ageMs, expected) => {
  const calls = [];
  const player = {
    frame,
    speed,
    rate,
    frameCount: 100,
    pause: () => calls.push('pause'),
    play: (at) => calls.push(`play ${at}`),
    seek(to) {
      player.frame = to;
      calls.push(`seek ${to}`);
    },
  };
  followView(player, { ...PAUSED, ...view }, ageMs);
  expect(calls).toEqual(expected);
});

test('a room keeps the newest state, and notices silence', () => {
  const room = new RoomCopy(() => undefined);
  room.receive({ revision: 2, presentation: { ...PAUSED, frame: 7, ageMs: 1000 } });
  room.receive({ revision: 1, presentation: null });
  expect([room.presentation?.frame, room.isSilent]).toEqual([7, false]);
  vi.advanceTimersByTime(SILENCE_MS - 1000);
  expect(room.isSilent).toBe(true);
});

test('a presentation goes on to the next timeline of its link, and is stopped on another link', () => {
  const send = vi.fn(async () => undefined);
  const sourceOf = (id, token) => ({ id, path: `/${id}`, api: { base: '', token, send } });
  const element = {};
  const handover = { followedTimelineId: undefined, presentation: { id: 'own', sequence: 4, takeOver: false } };
  leaveHandover(element, sourceOf('gate', 'pbl_1'), handover);
  expect(takeHandover(element, sourceOf('duel', 'pbl_1'))).toMatchObject(handover);
  leaveHandover(element, sourceOf('duel', 'pbl_1'), handover);
  expect(takeHandover(element, sourceOf('duel', 'pbl_2'))).toBeUndefined();
  vi.runAllTimers();
  expect(send.mock.calls).toEqual([['/duel/dailies?presentation=own', { method: 'DELETE', keepalive: true }]]);
});
