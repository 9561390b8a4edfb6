import { getHeapSpaceStatistics } from 'node:v8';
import { AnimationClip, AnimationMixer, Object3D, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import {
  applyCommand,
  compile,
  Player,
  parseDocument,
  precompile,
  recompile,
  threeHost,
} from '../../dist/core/index.js';
import { heading, median, millisecondsOf, note, race, target } from './report.js';

const wave = (i) => Math.sin(i * 12.9898) * 3;
const unit = (parts) => parts.map((part) => part / Math.hypot(...parts));

/** Unevenly spaced keys of a whole transform, over about `10 × count` frames. */
function transformChannels(count, seed) {
  const keysOf = (valueAt) =>
    Array.from({ length: count }, (_, i) => ({
      frame: 10 * i + (i > 0 ? Math.round(wave(seed + i)) : 0),
      value: valueAt(seed * 7 + i * 4),
    }));
  return {
    translation: keysOf((n) => [wave(n), wave(n + 1), wave(n + 2)]),
    rotation: keysOf((n) => unit([wave(n), wave(n + 1), wave(n + 2), 4])),
    scale: keysOf((n) => [4 + wave(n), 4 + wave(n + 1), 4 + wave(n + 2)]),
  };
}

export function crowd(objectCount, keyCount) {
  const objects = Array.from({ length: objectCount }, (_, i) => ({ id: `o${i}`, kind: 'box' }));
  const tracks = objects.map(({ id }, i) => ({
    kind: 'keys',
    object: id,
    sections: [{ channels: transformChannels(keyCount, i) }],
  }));
  return parseDocument({ fps: 30, frameCount: 10 * keyCount - 15, loop: true, objects, tracks }, { maxKeys: Infinity });
}

/** Two-second shots, each a sequence of its own with a cut, a camera move and two actors. */
function film(shotCount) {
  const objects = [
    { id: 'cam', kind: 'camera' },
    { id: 'hero', kind: 'box' },
    { id: 'foe', kind: 'box' },
  ];
  const shotOf = (i) => ({
    frameCount: 48,
    tracks: [
      ...objects.map(({ id }, j) => ({
        kind: 'keys',
        id,
        object: id,
        sections: [{ id, channels: transformChannels(5, 3 * i + j) }],
      })),
      { kind: 'cameraCut', sections: [{ camera: 'cam' }] },
    ],
  });
  const sections = Array.from({ length: shotCount }, (_, i) => ({
    start: 48 * i,
    end: 48 * i + 48,
    sequence: `shot${i}`,
  }));
  const sequences = Object.fromEntries(sections.map(({ sequence }, i) => [sequence, shotOf(i)]));
  return parseDocument({
    fps: 24,
    frameCount: 48 * shotCount,
    loop: true,
    objects,
    tracks: [{ kind: 'subsequence', sections }],
    sequences,
  });
}

export function playing(document, options) {
  const player = new Player(precompile(compile(document)), options);
  player.play();
  return (frames) => {
    for (let i = 0; i < frames; i++) player.advance(1);
  };
}

function sceneOf(document) {
  return new Object3D().add(...document.objects.map(({ id }) => Object.assign(new Object3D(), { name: id })));
}

function mixing(document) {
  const tracks = document.tracks.flatMap(({ object, sections: [{ channels }] }) =>
    [
      ['position', 'translation', VectorKeyframeTrack],
      ['quaternion', 'rotation', QuaternionKeyframeTrack],
      ['scale', 'scale', VectorKeyframeTrack],
    ].map(
      ([property, name, Track]) =>
        new Track(
          `${object}.${property}`,
          channels[name].map(({ frame }) => frame / 30),
          channels[name].flatMap(({ value }) => value),
        ),
    ),
  );
  const mixer = new AnimationMixer(sceneOf(document));
  mixer.clipAction(new AnimationClip('all', document.frameCount / 30, tracks)).play();
  return (frames) => {
    for (let i = 0; i < frames; i++) mixer.update(1 / 30);
  };
}

function allocatedBytes(action) {
  const young = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;
  globalThis.gc();
  const before = young();
  action();
  return young() - before;
}

async function benchCrowd() {
  heading('1,000 objects with 100 transform keys each');
  const document = crowd(1000, 100);
  const ours = playing(document);
  const bound = playing(document, { host: threeHost(sceneOf(document)) });
  const theirs = mixing(document);
  const [own, hosted, mixer] = await race(
    9,
    () => ours(1000),
    () => bound(1000),
    () => theirs(1000),
  );
  target(
    "speed over three.js's AnimationMixer",
    mixer / own,
    2.5,
    '×',
    `${own.toFixed(0)} against ${mixer.toFixed(0)} µs a frame`,
  );
  note('the same, also setting live three.js objects', `${(mixer / hosted).toFixed(2)}×`);
  ours(20_000);
  const extra = median([0, 1, 2].map(() => allocatedBytes(() => ours(1100)) - allocatedBytes(() => ours(100))));
  target('allocation for each frame', Math.max(0, Math.round(extra / 1000)), { atMost: 0 }, ' B');
}

async function benchFilm() {
  heading('10,000 shots');
  const short = film(100);
  const long = film(10_000);
  const playShort = playing(short);
  const playLong = playing(long);
  const [shortMs, longMs] = await race(
    5,
    () => playShort(480_000),
    () => playLong(480_000),
  );
  target(
    'cost of a frame, over that in 100 shots',
    longMs / shortMs,
    { atMost: 1.5 },
    '×',
    `${(longMs / 0.48).toFixed(0)} against ${(shortMs / 0.48).toFixed(0)} ns`,
  );

  let document = long;
  const player = new Player(precompile(compile(document)));
  const commands = [];
  const partials = [];
  for (let round = 0; round < 41; round++) {
    const shot = (round * 2357) % 10_000;
    const put = [{ frame: 20, value: [round, 0, 0] }];
    player.seek(48 * shot + 20);
    const command = {
      type: 'editKeys',
      sequence: `shot${shot}`,
      track: 'hero',
      section: 'hero',
      channel: 'translation',
      put,
    };
    commands.push(await millisecondsOf(() => ({ document } = applyCommand(document, command))));
    partials.push(
      await millisecondsOf(() => Object.assign(player, { template: recompile(player.template, document) })),
    );
    if (player.objectState('hero').translation[0] !== round) throw new Error('the edit did not show');
  }
  const [full] = await race(5, () => new Player(precompile(compile(document))).seek(20));
  const partial = median(partials);
  target(
    'next frame after a one-key edit, over a full compile',
    full / partial,
    100,
    '×',
    `${partial.toFixed(2)} against ${full.toFixed(0)} ms`,
  );
  note('the command itself, on either side', `${median(commands).toFixed(2)} ms`);
}

function retainedBytes(make) {
  const used = () => {
    for (let i = 0; i < 3; i++) globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  const kept = make();
  return kept && used() - before;
}

async function benchScaling() {
  const few = crowd(500, 100);
  for (const [how, many] of [
    ['longer channels', () => crowd(500, 1000)],
    ['more objects', () => crowd(5000, 100)],
  ]) {
    heading(`Ten times 150,000 keys, by ${how}`);
    const builds = [few, many()].map((document) => () => precompile(compile(document)));
    // The small one runs ten times, so that both meet the garbage collector as often.
    const [tenSmall, large] = await race(7, () => Array.from({ length: 10 }, builds[0]), builds[1]);
    const [smallBytes, largeBytes] = builds.map(retainedBytes);
    target(
      `compile time, by ${how}`,
      (10 * large) / tenSmall,
      { atMost: 12 },
      '×',
      `${large.toFixed(0)} against ${(tenSmall / 10).toFixed(1)} ms`,
    );
    target(
      `memory, by ${how}`,
      largeBytes / smallBytes,
      { atMost: 12 },
      '×',
      `${(largeBytes / 1e6).toFixed(1)} against ${(smallBytes / 1e6).toFixed(1)} MB`,
    );
  }
}

export async function benchCompiler() {
  await benchCrowd();
  await benchFilm();
  await benchScaling();
}
