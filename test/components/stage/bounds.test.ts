import fc from 'fast-check';
import { Box3, Matrix4, PerspectiveCamera, Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { projectBox } from '../../../components/stage/screen-box.js';
import { shadedParts } from '../../../components/stage/shade-bounds.js';
import { fitShadowMap } from '../../../components/stage/shadow-fit.js';
import { StageCamera } from '../../../components/stage/stage-camera.js';
import { TileSet } from '../../../components/stage/tile-set.js';

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((hundredths) => hundredths / 100);
const vectors = (min, max) =>
  fc.tuple(between(min, max), between(min, max), between(min, max)).map((parts) => new Vector3(...parts));
const boxes = fc.tuple(vectors(-6, 6), vectors(0, 8)).map(([at, size]) => new Box3().setFromCenterAndSize(at, size));
const pointIn = (box, shares) => box.getSize(new Vector3()).multiply(shares).add(box.min);
const manyShares = fc.array(vectors(0, 1), { minLength: 30, maxLength: 30 });

const camera = new PerspectiveCamera(60, 2, 0.5, 100);
const SIZE = { width: 200, height: 100 };

test('every point of a box that a camera sees lies within its screen box, even across the near plane', () => {
  let seenCount = 0;
  const property = fc.property(boxes, manyShares, (box, shares) => {
    const screen = projectBox(box, camera.projectionMatrix);
    for (const point of shares.map((share) => pointIn(box, share))) {
      const [x, y, depth] = point.clone().project(camera).multiplyScalar(0.5).addScalar(0.5);
      if (point.z > -camera.near || [x, y].some((part) => part < 0 || part > 1)) continue;
      seenCount++;
      const room = [x - screen.left, screen.right - x, y - screen.bottom, screen.top - y, depth - screen.depth];
      expect(Math.min(...room, -point.z - screen.distance)).toBeGreaterThan(-1e-9);
    }
  });
  fc.assert(property);
  expect(seenCount).toBeGreaterThan(100);
});

test('a box behind the camera has no screen box', () => {
  expect(projectBox(new Box3(new Vector3(-9, -9, 1), new Vector3(9, 9, 2)), camera.projectionMatrix)).toBeUndefined();
});

test("a tile set's rectangles cover each of its tiles once, and no others", () => {
  const small = fc.tuple(vectors(-3, 3)).map(([at]) => new Box3().setFromPoints([at.setZ(-5)]).expandByScalar(0.2));
  const property = fc.property(fc.array(small, { maxLength: 8 }), (some) => {
    const tiles = new TileSet(SIZE).addBoxes(some, camera);
    const rectangles = tiles.rectangles();
    for (let x = 8 / SIZE.width; x < 1; x += 16 / SIZE.width) {
      for (let y = 8 / SIZE.height; y < 1; y += 16 / SIZE.height) {
        const covering = rectangles.filter(
          ({ left, bottom, right, top }) => left < x && x < right && bottom < y && y < top,
        );
        expect(covering.length).toBe(Number(tiles.touches({ left: x, right: x, bottom: y, top: y })));
      }
    }
  });
  fc.assert(property, { numRuns: 40 });
});

test('every point that a box shades lies within the shaded parts', () => {
  let shadedCount = 0;
  const suns = fc.tuple(vectors(-1, 1), between(0.1, 1)).map(([sun, y]) => sun.setY(y).normalize());
  const property = fc.property(boxes, boxes, suns, manyShares, (caster, receiver, toSun, shares) => {
    const parts = shadedParts([caster], [receiver], toSun, 0.01);
    for (const point of shares.map((share) => pointIn(receiver, share))) {
      if (!new Ray(point, toSun).intersectsBox(caster)) continue;
      shadedCount++;
      expect(Math.min(...parts.map((part) => part.distanceToPoint(point)))).toBeLessThan(1e-9);
    }
  });
  fc.assert(property);
  expect(shadedCount).toBeGreaterThan(50);
});

test('as a camera moves through a large level, the shadow map moves seldom, and holds the window that follows it', () => {
  const level = new Box3(new Vector3(-200, -200, -20), new Vector3(200, 200, 20));
  const view = { rotation: [0, 0, 0, 1], fov: 40, near: 0.1, far: 1000 };
  const fits = Array.from({ length: 100 }, (_, step) => {
    const viewer = new StageCamera(
      { ...view, translation: [step / 10, 0, 0] },
      { width: 200, height: 100, quality: 'full' },
    );
    return fitShadowMap(viewer, [level], new Matrix4());
  });
  expect([...new Set(fits.map(({ centre }) => centre.x))]).toEqual([0, 2, 4, 6, 8, 10]);
  for (const [step, { centre, half, windowCentre, windowHalf }] of fits.entries()) {
    expect(windowCentre.x).toBeCloseTo(step / 10);
    expect(Math.abs(windowCentre.x - centre.x) + windowHalf).toBeLessThanOrEqual(half);
  }
});
