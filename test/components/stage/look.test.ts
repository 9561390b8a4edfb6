/** Focus blur and the atmosphere, measured on real pictures. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compile, parseDocument } from '../../../core/index.js';
import { fovOfLens } from '../../../core/math/lens.js';
import { Scripter } from '../../../core/picture/scripter.js';
import { newFolder } from '../../support/folders.js';
import { altered, square } from '../../support/models.js';
import { openStagePage } from './stage-driver.js';

const WIDTH = 480;
const HEIGHT = 160;
const LENS_MM = 100;
const FOCUS_METRES = 2;

let page: Awaited<ReturnType<typeof openStagePage>>;
beforeAll(async () => {
  page = await openStagePage(newFolder());
});
afterAll(() => page.close());

function scriptOf({ camera, objects, tracks = [], frames = [0], quality = 'full', background = '#000000' }) {
  const document = parseDocument({
    fps: 24,
    frameCount: 10,
    environment: { ground: false, ...(background && { background }) },
    objects: [{ id: 'cam', kind: 'camera', fov: fovOfLens(LENS_MM, WIDTH / HEIGHT), ...camera }, ...objects],
    tracks,
  });
  return new Scripter(document, compile(document)).script(frames, { width: WIDTH, height: HEIGHT, quality });
}

async function draw(scene) {
  const { image } = await page.play(scriptOf(scene));
  return image.raw().toBuffer();
}

/** The red of each column, from 0 to 1, as its mean over the middle rows. */
async function profileOf(scene) {
  const pixels = await draw(scene);
  const rows = Array.from({ length: 16 }, (_, row) => HEIGHT / 2 - 8 + row);
  const mean = (x) => rows.reduce((sum, y) => sum + pixels[4 * (y * WIDTH + x)], 0) / rows.length;
  return Array.from({ length: WIDTH }, (_, x) => mean(x) / 255);
}

/** A card that fills the left half of the picture, or the right half if `side` is 1. */
function card(depth, color = '#ffffff', side = -1, id = `card${side}`) {
  const size = [depth, depth, depth / 1000];
  return { id, kind: 'box', unlit: true, color, translation: [(side * depth) / 2, 0, -depth], scale: size };
}

/** The diameter of the disc that blurs a falling edge so. A disc spreads 10% to 90% of an edge over 0.687 of itself. */
function blurWidthOf(profile) {
  const crossing = (level) => {
    const x = profile.findIndex((value) => value < level);
    return x - (level - profile[x]) / (profile[x - 1] - profile[x]);
  };
  return (crossing(0.1) - crossing(0.9)) / 0.687;
}

/** The camera at which the thin-lens formula gives a blur of so many pixels at a depth. */
function cameraFor(pixels, depth) {
  const focusMm = 1000 * FOCUS_METRES;
  const circleMmAtF1 = (LENS_MM ** 2 / (focusMm - LENS_MM)) * Math.abs(1 - FOCUS_METRES / depth);
  return { focusDistance: FOCUS_METRES, fStop: ((circleMmAtF1 / 36) * WIDTH) / pixels };
}

describe('focus blur', () => {
  const sharpBackdrop = { ...card(FOCUS_METRES, '#000000'), id: 'backdrop', translation: [0, 0, -FOCUS_METRES] };
  const CASES = [
    ['behind the focus, beside a card at its depth', 4, [card(4), card(4, '#000000', 1)]],
    ['behind the focus, against the sky', 4, [card(4)]],
    ['in front of the focus, against the sky', 1, [card(1)]],
    ['in front of the focus, over a sharp surface', 1, [card(1), sharpBackdrop]],
  ];

  test.each(CASES)('is within a quarter of the formula %s', async (_, depth, objects) => {
    for (const pixels of [3, 5, 7, 8.5, 10, 12, 15, 19, 24, 36, 70]) {
      // The edge falls on different places within a texel of the small picture.
      for (const shiftPixels of [0, 1.3, 2.5]) {
        const translation = [(shiftPixels * depth * 36) / LENS_MM / WIDTH, 0, 0];
        const width = blurWidthOf(await profileOf({ camera: { ...cameraFor(pixels, depth), translation }, objects }));
        expect.soft(Math.abs(width / pixels - 1), `${pixels} pixels`).toBeLessThan(0.25);
      }
    }
  });

  test('has its width within the close range of depth of a tiny near plane', async () => {
    const camera = { ...cameraFor(30, 0.08), near: 0.001 };
    const width = blurWidthOf(await profileOf({ camera, objects: [card(0.08)] }));
    expect(Math.abs(width / 30 - 1)).toBeLessThan(0.25);
  });

  test.each([5, 12, 40])('leaves a subject sharp, with no halo, before a background blurred by %d', async (pixels) => {
    const subject = card(FOCUS_METRES);
    for (const shift of [0, 0.0019, 0.0041]) {
      const objects = [{ ...subject, translation: [shift - 1, 0, -FOCUS_METRES] }];
      const sharp = await profileOf({ objects });
      const blurred = await profileOf({ camera: cameraFor(pixels, Infinity), objects });
      expect.soft(Math.max(...blurred.map((value, x) => Math.abs(value - sharp[x])))).toBeLessThan(0.05);
    }
  });

  test('leaves a subject sharp if its material blends', async () => {
    const blended = altered(square(), (gltf) => Object.assign(gltf.materials[0], { alphaMode: 'BLEND' }));
    await page.addModel('blended', blended);
    const objects = [{ id: 'hair', kind: 'model', asset: 'blended', translation: [-0.5, 0, -FOCUS_METRES] }];
    const profile = await profileOf({ camera: cameraFor(40, Infinity), objects });
    expect(profile.slice(WIDTH / 2 - 2, WIDTH / 2 + 2)).toEqual([1, 1, 0, 0]);
  });

  test('changes no pixel of a draft', async () => {
    const scene = { objects: [card(4)], quality: 'draft' };
    expect((await draw({ ...scene, camera: cameraFor(20, 4) })).equals(await draw(scene))).toBe(true);
  });

  test('comes out the same when only a part is drawn again, and when the focus is pulled', async () => {
    const ball = { id: 'ball', kind: 'sphere', scale: [0.02, 0.02, 0.02] };
    const keys = (object, channel, values) => ({
      kind: 'keys',
      object,
      sections: [{ channels: { [channel]: values.map((value, frame) => ({ frame, value })) } }],
    });
    const tracks = [
      keys(
        'ball',
        'translation',
        [-0.15, -0.12, 0.1, 0.13, 0.13].map((x) => [x, 0, -1]),
      ),
      keys('cam', 'focusDistance', [2, 2, 2, 2, 1]),
    ];
    const script = scriptOf({ camera: cameraFor(40, 1), objects: [card(4), ball], tracks, frames: [0, 1, 2, 3, 4] });
    const frames = await page.compare(script, {}, { isCold: true });
    expect(frames.map(({ differing }) => differing)).toEqual([0, 0, 0, 0, 0]);
  });
});

describe('an atmosphere', () => {
  const air = (fields) => ({ id: 'air', kind: 'atmosphere', ...fields });
  const leftOf = async (...objects) => (await profileOf({ objects }))[WIDTH / 2 - 10];
  const wall = { ...card(4, '#c0c0c0'), unlit: false };
  const sun = (intensity) => ({ id: 'sun', kind: 'light', intensity });

  test('lets dim lights darken the picture, which automatic exposure does not', async () => {
    expect(await leftOf(wall, sun(0.05))).toBe(await leftOf(wall, sun(1)));
    expect(await leftOf(wall, sun(0.05), air())).toBeLessThan(0.6 * (await leftOf(wall, sun(1), air())));
  });

  test('quarters the light, and so halves a colour, for two stops less', async () => {
    expect(await leftOf(card(4, '#c0c0c0'), air({ exposure: -2 }))).toBeCloseTo(0x60 / 255, 2);
  });

  test('keeps highlights apart, and below white', async () => {
    const bright = await leftOf(wall, sun(3), air());
    const brighter = await leftOf(wall, sun(12), air());
    expect(brighter).toBeGreaterThan(bright + 0.02);
    expect(brighter).toBeLessThan(1);
  });

  test.each([{}, { orthoHeight: 2 }])(
    'hides 95%% of a surface at its fog distance, with the camera %o',
    async (camera) => {
      const objects = [card(40, '#000000'), air({ fogColor: '#c80000', fogDistance: 40 })];
      expect((await profileOf({ camera, objects }))[WIDTH / 2 - 10]).toBeCloseTo((0.95 * 0xc8) / 255, 2);
    },
  );

  test('applies only if it is the first that shows', async () => {
    const hidden = air({ id: 'hidden', visible: false, exposure: 3 });
    expect((await draw({ objects: [wall, hidden] })).equals(await draw({ objects: [wall] }))).toBe(true);
    expect(await leftOf(wall, hidden, air(), air({ id: 'later', exposure: -3 }))).toBe(await leftOf(wall, air()));
  });
});
