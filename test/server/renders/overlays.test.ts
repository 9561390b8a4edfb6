import sharp from 'sharp';
import { expect, test } from 'vitest';
import { barHeightOf } from '../../../core/picture/burn-in-bars.js';
import { newFile } from '../../support/folders.js';
import { sharedServer } from '../../support/service.js';
import { decodeFrames } from '../../support/video.js';

const server = sharedServer();
const SIZE = { width: 320, height: 180 };
const QUERY = 'width=320&height=180&quality=draft';
/** A picture of 2:1 lies on rows 10 to 169. */
const DOCUMENT = {
  fps: 24,
  frameCount: 4,
  aspect: 2,
  environment: { background: '#0000c8', ground: false },
  objects: [{ id: 'cam', kind: 'camera' }],
  tracks: [
    { kind: 'subtitle', sections: [{ start: 1, end: 3, text: 'WWWW gjpq '.repeat(8) }] },
    { kind: 'subtitle', language: 'ja', sections: [{ start: 1, end: 3, text: 'こんにちは' }] },
    { kind: 'fade', sections: [{ start: 2, end: 4, color: '#c80000', weight: 0.5 }] },
  ],
};

const pixelAt = (pixels, x, y) => [...pixels.subarray(3 * (y * SIZE.width + x)).subarray(0, 3)];

/** Only the text has much green. */
function textPixelsOf(pixels) {
  const places = Array.from({ length: pixels.length / 3 }, (_, at) => at).filter((at) => pixels[3 * at + 1] > 150);
  return places.map((at) => ({ x: at % SIZE.width, y: Math.floor(at / SIZE.width) }));
}

test('a still has its fade within the letterbox, and its subtitles over that', async () => {
  const timeline = await server.store(JSON.stringify(DOCUMENT));
  const still = async (query = '') =>
    sharp((await server.get(`${timeline}/frames/2.png?${QUERY}${query}`)).bytes)
      .raw()
      .toBuffer();
  const pixels = await still();
  expect(pixelAt(pixels, 5, 10)).toEqual([100, 0, 100]);
  expect(pixelAt(pixels, 5, 9)).toEqual([0, 0, 0]);
  const text = textPixelsOf(pixels);
  expect(text.length).toBeGreaterThan(100);
  expect(text.filter(({ x, y }) => x < 20 || x > 300 || y < 90 || y >= 170 - barHeightOf(SIZE))).toEqual([]);
  expect(textPixelsOf(await still('&subtitles=ja')).length).toBeLessThan(text.length / 2);
  expect(textPixelsOf(await still('&subtitles=off'))).toEqual([]);
});

test('a video shows each overlay on its own frames', async () => {
  const { bytes } = await server.call('POST', `/v1/render?${QUERY}`, JSON.stringify(DOCUMENT));
  const frames = decodeFrames(newFile(bytes), SIZE);
  expect(frames.map((frame) => textPixelsOf(frame).length > 50)).toEqual([false, true, true, false]);
  expect(frames.map((frame) => pixelAt(frame, 20, 40)[0] > 80)).toEqual([false, false, true, true]);
});

test('an unknown language is refused with the known ones', async () => {
  const timeline = await server.store(JSON.stringify(DOCUMENT));
  const answers = [
    await server.get(`${timeline}/frames/0.png?subtitles=de`),
    await server.get(`${timeline}/contact-sheet.jpg?subtitles=de`),
    await server.call('POST', `${timeline}/renders`, { subtitles: 'de' }),
    await server.call('POST', '/v1/render?subtitles=de', JSON.stringify(DOCUMENT)),
  ];
  for (const { json } of answers) {
    expect(json).toMatchObject({ code: 'invalid-parameter', detail: expect.stringContaining('"en", "ja", "off"') });
  }
});
