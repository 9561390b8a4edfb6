/** Timelines whose pictures can be checked by number. They are seen from 10 m, through a picture 9 m high. */
import { newFile } from './folders.js';
import { decodeFrames, pixelAt } from './video.js';

const BITS = 12;
const CAMERA = { id: 'cam', kind: 'camera', translation: [0, 0, 10], fov: (360 / Math.PI) * Math.atan(0.45) };

/** An unlit square facing the camera. */
export const patch = (id, color, x, y = 0, size = 1) => ({
  id,
  kind: 'plane',
  unlit: true,
  color,
  translation: [x, y, 0],
  rotation: [1, 0, 0, 1],
  scale: [size, 1, size],
});

export const flatScene = (objects, fields = {}) => ({
  fps: 30,
  frameCount: 1,
  environment: { background: '#000000', ground: false },
  objects: [CAMERA, ...objects],
  ...fields,
});

/** The colour at a point of the plane z = 0, in a 16:9 frame of RGB. */
export const colorAt = (frame, width, x, y = 0) =>
  pixelAt(frame, width, width / 2 + (x * width) / 16, (width * 9) / 32 - (y * width) / 16);

/** Shows its frame number in binary. `tint` makes a scene that nothing else has cached. */
export function counter(frameCount, fields = {}, tint = 0) {
  const bits = Array.from({ length: BITS }, (_, bit) => bit);
  const keysOf = (bit) => [0, 1, 2].map((i) => ({ frame: i * 2 ** bit, value: i === 1 }));
  const tracks = bits.map((bit) => ({
    kind: 'keys',
    object: `bit${bit}`,
    sections: [{ before: 'cycle', after: 'cycle', channels: { visible: keysOf(bit) } }],
  }));
  // Half a frame early, so that each repeat starts between two frames.
  for (const track of tracks) for (const key of track.sections[0].channels.visible) key.frame -= 0.5;
  return flatScene(
    [...bits.map((bit) => patch(`bit${bit}`, '#ffffff', bit - 6)), patch('tint', '#808080', tint / 1000, 3)],
    { frameCount, tracks, ...fields },
  );
}

/** The number that each frame of a `counter` video shows. */
export function numbersIn(video, width = 160) {
  return decodeFrames(newFile(video), { width, height: (width * 9) / 16 }).map((frame) =>
    Array.from({ length: BITS }, (_, bit) => (colorAt(frame, width, bit - 6)[1] > 128 ? 2 ** bit : 0)).reduce(
      (a, b) => a + b,
    ),
  );
}

export const upTo = (end, start = 0) => Array.from({ length: end - start }, (_, i) => start + i);
