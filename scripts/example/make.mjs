// Makes the examples' models and sound, then packs each document with its assets into one .timeline.
import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { courier, guard, lantern } from './cast.mjs';
import { box, drum, Modeller, random, rock, turn } from './modelling.mjs';

process.chdir(fileURLToPath(new URL('../../examples', import.meta.url)));
const STONE = '#cdbfa6';
const ROOF = '#b5503c';
const WOOD = '#7a4d2d';
const GOLD = '#f2b93b';
const STEEL = '#c9d3dc';
const RED = '#c8372d';
const steps = (from, to, step) => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);

function tower(x, z, radius, height) {
  return [
    drum(STONE, [x, height / 2, z], [radius, radius * 1.12, height, 10]),
    drum(STONE, [x, height + 0.3, z], [radius * 1.22, radius * 1.05, 0.6, 10]),
    drum(ROOF, [x, height + 0.6 + radius * 1.1, z], [0, radius * 1.35, radius * 2.2, 10]),
    box('#3b3340', [x, height * 0.72, z + radius * 0.97], [0.3, 0.9, 0.2]),
    box(WOOD, [x, height + radius * 2.2 + 1, z], [0.06, 1.2, 0.06]),
    box(GOLD, [x + 0.4, height + radius * 2.2 + 1.35, z], [0.8, 0.4, 0.03]),
  ];
}

function pine(x, z, size) {
  const green = ['#3f7d4e', '#4f9159', '#2f6b4a', '#d9963a'][Math.floor(random(0, 3.4))];
  const tiers = [0, 1, 2].map((i) =>
    drum(green, [x, size * (1.5 + 0.85 * i), z], [0, size * (1.2 - 0.28 * i), size * 1.5, 6], {
      degrees: [0, random(0, 60), 0],
    }),
  );
  return [drum(WOOD, [x, size / 2, z], [0.14 * size, 0.2 * size, size, 5]), ...tiers];
}

function level() {
  const kit = new Modeller();
  const sides = [-1, 1];
  const lamps = sides.flatMap((side) => [2.5, 8, 13.5].map((z) => [side * 2.3, z]));
  const land = [
    drum('#86ad5c', [0, -0.5, 0], [120, 120, 1, 24]),
    box('#c9b284', [0, 0, 9], [3.6, 0.04, 46]),
    ...steps(0, 60, 1).map(() =>
      drum('#ddd0b2', [random(-1.4, 1.4), 0.02, random(-10, 28)], [0.28, 0.32, 0.06, 6], {
        scale: [random(0.7, 1.4), 1, random(0.7, 1.3)],
      }),
    ),
    ...steps(0, 40, 1).map((i) =>
      rock('#9aa0a3', [sides[i % 2] * random(2.6, 16), 0.05, random(2, 28)], random(0.12, 0.45), {
        degrees: [random(0, 90), random(0, 90), 0],
      }),
    ),
  ];
  const hills = steps(0, 330, 22).map((angle) =>
    rock('#7f9fa8', [100 * Math.sin(angle * 0.0175), -4, 100 * Math.cos(angle * 0.0175)], random(16, 30), {
      degrees: [random(0, 90), angle, 0],
      scale: [1.3, 0.9, 1.3],
    }),
  );
  const castle = [
    ...sides.flatMap((side) => [
      box(STONE, [side * 10.9, 2.2, 0], [18, 4.4, 1.4]),
      ...steps(5.4, 19, 1.3).map((x) => box(STONE, [side * x, 4.7, 0.45], [0.7, 0.6, 0.5])),
      ...[7.5, 12.5].map((x) => box(RED, [side * x, 2.9, 0.74], [1, 2.2, 0.06])),
      ...tower(side * 3.4, 0.2, 1.5, 6.5),
      ...tower(side * 20, 0, 2, 7.5),
      ...tower(side * 6, -19, 2, 11),
    ]),
    box(STONE, [0, 4.7, 0], [4, 1.6, 1.6]),
    drum(GOLD, [0, 4.7, 0.82], [0.45, 0.45, 0.08, 8], { degrees: [90, 0, 0] }),
    box(STONE, [0, 4.5, -21], [11, 9, 5]),
    ...tower(0, -21, 2.8, 14),
    drum(STONE, [0, 0.15, -8], [1.5, 1.6, 0.3, 8]),
    drum(STONE, [0, 0.6, -8], [0.45, 0.65, 0.8, 8]),
    ...lamps.flatMap(([x, z]) => [
      box(WOOD, [x, 0.9, z], [0.12, 1.8, 0.12]),
      drum('#3b3340', [x, 2.2, z], [0, 0.24, 0.2, 4], { degrees: [0, 45, 0] }),
    ]),
  ];
  const forest = steps(0, 69, 1).flatMap((i) => pine(sides[i % 2] * random(8.5, 34), random(4, 40), random(0.9, 1.7)));
  const door = (side) => [
    ...[0, 1, 2, 3].map((i) => box(WOOD, [-side * (0.24 + 0.475 * i), 1.95, 0], [0.46, 3.9, 0.16])),
    ...[0.8, 3].map((y) => box('#3b3340', [-side * 0.95, y, 0], [1.9, 0.16, 0.22])),
  ];
  return kit.finish([
    kit.node('DoorLeft', door(-1), { translation: [-1.9, 0, 0] }),
    kit.node('DoorRight', door(1), { translation: [1.9, 0, 0] }),
    kit.node('Land', land),
    kit.node('Castle', castle),
    kit.node('Forest', forest),
    kit.node('Hills', hills),
    kit.node(
      'Lamps',
      lamps.map(([x, z]) => box('#ffd87a', [x, 1.95, z], [0.22, 0.3, 0.22])),
      { material: kit.glow },
    ),
  ]);
}

function knight() {
  const kit = new Modeller();
  const leg = (x) =>
    kit.node(
      'Leg',
      [box('#47506b', [0, -0.28, 0], [0.19, 0.56, 0.2]), box(WOOD, [0, -0.6, 0.04], [0.22, 0.14, 0.32])],
      { translation: [x, -0.03, 0] },
    );
  const arm = (x, held) =>
    kit.node('Arm', [rock(STEEL, [0, 0, 0], 0.16), box(STEEL, [0, -0.27, 0], [0.14, 0.5, 0.15]), ...held], {
      translation: [x, 0.52, 0],
    });
  const left = leg(0.13);
  const right = leg(-0.13);
  const shield = arm(0.36, [
    drum(RED, [0.11, -0.35, 0], [0.3, 0.3, 0.05, 8], { degrees: [0, 0, 90] }),
    rock(GOLD, [0.14, -0.35, 0], 0.08),
  ]);
  const sword = arm(-0.36, [
    box(GOLD, [0, -0.53, 0.12], [0.05, 0.24, 0.05]),
    box('#f1f5f8', [0, -0.53, 0.5], [0.025, 0.09, 0.72]),
  ]);
  const cape = kit.node('Cape', [box(RED, [0, -0.42, 0], [0.52, 0.86, 0.03])], { translation: [0, 0.58, -0.19] });
  const helm = [
    drum(STEEL, [0, 0.2, 0], [0.2, 0.23, 0.4, 8]),
    drum(STEEL, [0, 0.46, 0], [0.04, 0.2, 0.12, 8]),
    box('#23202b', [0, 0.24, 0.17], [0.28, 0.06, 0.1]),
    rock(RED, [0, 0.6, -0.08], 0.13, { scale: [0.5, 1, 1.7] }),
  ];
  const head = kit.node('Head', helm, { translation: [0, 0.62, 0] });
  const torso = [
    box('#2f62b5', [0, 0.3, 0], [0.52, 0.62, 0.33]),
    box(WOOD, [0, 0.06, 0], [0.55, 0.1, 0.36]),
    rock(GOLD, [0, 0.38, 0.15], 0.09),
  ];
  const body = kit.node('Body', torso, {
    translation: [0, 0.7, 0],
    children: [left, right, shield, sword, cape, head],
  });
  const pose = (height, ...pitches) => [
    [body, 'translation', [0, height, 0]],
    ...[left, right, shield, sword, cape, head].map((node, i) => [node, 'rotation', turn(pitches[i], 0, 0).toArray()]),
  ];
  const wave = (share) => Math.sin(2 * Math.PI * share);
  kit.clip('Walk', 0.8, (u) =>
    pose(0.7 - 0.04 * wave(u) ** 2, 34 * wave(u), -34 * wave(u), -22 * wave(u), 22 * wave(u), 20 + 7 * wave(2 * u), 2),
  );
  kit.clip('Idle', 2.4, (u) => pose(0.695 + 0.006 * wave(u), 0, 0, 3 * wave(u), 3 * wave(u), 7 + 3 * wave(u), -12));
  kit.clip('Salute', 1, (u) => pose(0.7, 8, -8, 10, -100 * Math.sin((u * Math.PI) / 2), 12, -16));
  return kit.finish([body]);
}

function sound(file, seconds, expression) {
  execFileSync('ffmpeg', [
    '-v',
    'error',
    '-y',
    '-f',
    'lavfi',
    '-i',
    `aevalsrc='${expression}':d=${seconds}:s=24000`,
    '-c:a',
    'libvorbis',
    '-q:a',
    '1',
    '-bitexact',
    file,
  ]);
}

const tone = (hertz) => `sin(2*PI*${hertz}*t)`;
writeFileSync('gate-reveal/level.glb', await level());
writeFileSync('gate-reveal/knight.glb', await knight());
sound(
  'gate-reveal/theme.ogg',
  4,
  `0.07*(${tone(147)}+${tone(220)}*(0.7+0.3*${tone(0.5)})+0.6*${tone(294)}+0.4*${tone(370)}*(0.6+0.4*${tone(0.25)}))`,
);
sound(
  'gate-reveal/bell.ogg',
  3,
  `0.25*min(1,400*t)*(${tone(587)}*exp(-1.8*t)+0.5*${tone(880)}*exp(-2.5*t)+0.3*${tone(1480)}*exp(-4*t))`,
);
writeFileSync('hand-over/courier.glb', await courier());
writeFileSync('hand-over/guard.glb', await guard());
writeFileSync('hand-over/lantern.glb', await lantern());
for (const file of ['level.glb', 'theme.ogg', 'bell.ogg']) copyFileSync(`gate-reveal/${file}`, `hand-over/${file}`);
for (const name of ['gate-reveal', 'hand-over']) {
  const command = ['../dist/server/cli/main.js', 'convert', `${name}/${name}.json`, `${name}.timeline`];
  execFileSync(process.execPath, command, { stdio: 'inherit' });
}
