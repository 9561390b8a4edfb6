// The two actors and the prop of the hand-over example. An actor faces +Z, so their right is −X.
import { ball, box, drum, Modeller, turn } from './modelling.mjs';

const LEATHER = '#5d3a24';
const STEEL = '#aab6c2';
const GOLD = '#e0a83a';
const DARK = '#221c22';

const wave = (share) => Math.sin(2 * Math.PI * share);
const pitched = (node, degrees) => [node, 'rotation', turn(degrees, 0, 0).toArray()];

function face({ skin, hair }) {
  const eye = (x) => [
    box('#f4efe6', [x, 0.165, 0.112], [0.044, 0.026, 0.014]),
    box(DARK, [x, 0.164, 0.119], [0.021, 0.025, 0.008]),
    box(hair, [x, 0.196, 0.114], [0.054, 0.011, 0.016], { degrees: [0, 0, -Math.sign(x) * 7] }),
  ];
  return [
    drum(skin, [0, 0.01, 0], [0.052, 0.06, 0.1, 8]),
    ball(skin, [0, 0.15, 0], 0.128, { scale: [0.92, 1.1, 0.97] }),
    drum(skin, [0, 0.135, 0.122], [0.008, 0.024, 0.055, 4], { degrees: [-12, 0, 0] }),
    ...eye(0.045),
    ...eye(-0.045),
  ];
}

function arm(kit, name, x, { sleeve, glove }) {
  const hand = kit.node(`${name}Hand`, [ball(glove, [0, -0.02, 0], 0.052)], { translation: [0, -0.28, 0], pitch: 30 });
  const forearmSolids = [
    drum(sleeve, [0, -0.1, 0], [0.052, 0.046, 0.22, 7]),
    drum(glove, [0, -0.21, 0], [0.056, 0.042, 0.1, 7]),
  ];
  const forearm = kit.node(`${name}Forearm`, forearmSolids, {
    translation: [0, -0.3, 0],
    pitch: -25,
    children: [hand],
  });
  const upperSolids = [
    ball(sleeve, [0, 0, 0], 0.078),
    drum(sleeve, [0, -0.15, 0], [0.066, 0.054, 0.3, 7]),
    ball(sleeve, [0, -0.3, 0], 0.055),
  ];
  const upper = kit.node(`${name}Arm`, upperSolids, { translation: [x, 0.48, 0], pitch: -5, children: [forearm] });
  return { upper, forearm, hand };
}

function leg(kit, name, x, { trousers }) {
  const boot = [
    drum(LEATHER, [0, -0.2, 0], [0.072, 0.058, 0.42, 7]),
    box(LEATHER, [0, -0.42, 0.045], [0.115, 0.08, 0.24]),
  ];
  const shin = kit.node(`${name}Shin`, boot, { translation: [0, -0.44, 0] });
  const solids = [drum(trousers, [0, -0.22, 0], [0.09, 0.068, 0.46, 7])];
  return { shin, thigh: kit.node(`${name}Thigh`, solids, { translation: [x, -0.02, 0], children: [shin] }) };
}

/** Each clip moves its own joints, so that an actor can walk, talk and reach at once. */
function addClips(kit, { hips, spine, head, mouth, cape, legs, freeArm, carryingArm }) {
  kit.clip('Walk', 1, (u) => [
    [hips, 'translation', [0, 0.92 - 0.045 * wave(u) ** 2, 0]],
    [spine, 'rotation', turn(4, 4 * wave(u), 0).toArray()],
    pitched(cape, 14 + 4 * wave(2 * u)),
    pitched(freeArm.upper, -5 + 20 * wave(u)),
    ...legs.flatMap(({ thigh, shin }, side) => [
      pitched(thigh, -4 + 25 * wave(u + side / 2)),
      pitched(shin, 4 + 42 * Math.max(0, wave(u + side / 2 - 0.2)) ** 2),
    ]),
  ]);
  kit.clip('Idle', 3, (u) => [
    [hips, 'translation', [0, 0.918 + 0.003 * wave(u), 0]],
    [spine, 'rotation', turn(1.2 * wave(u), 0, 0.6 * wave(u + 0.25)).toArray()],
    pitched(cape, 5 + 2 * wave(u)),
  ]);
  kit.clip('Talk', 1.5, (u) => [
    [head, 'rotation', turn(3 * wave(2 * u), 3 * wave(u), 1.5 * wave(u + 0.2)).toArray()],
    [mouth, 'scale', [1 - 0.15 * wave(3 * u), 2 + 1.2 * wave(6 * u + 0.1) * (0.6 + 0.4 * wave(u)), 1]],
  ]);
  // The hand turns back by as much as the arm rises, so that what hangs from it stays upright.
  kit.clip('Reach', 1, () => [
    pitched(carryingArm.upper, -78),
    pitched(carryingArm.forearm, -44),
    pitched(carryingArm.hand, 122),
  ]);
}

function actor(look) {
  const kit = new Modeller();
  const mouth = kit.node('Mouth', [box('#5e2626', [0, 0, 0], [0.046, 0.008, 0.014])], {
    translation: [0, 0.083, look.mouthDepth],
  });
  const head = kit.node('Head', [...face(look), ...look.headwear], { translation: [0, 0.58, 0], children: [mouth] });
  const arms = { Left: arm(kit, 'Left', 0.235, look), Right: arm(kit, 'Right', -0.235, look) };
  const capeSolid = drum(look.cloak, [0, -0.48, 0], [0.2, 0.33, 0.98, 8], { scale: [1, 1, 0.22] });
  const cape = kit.node('Cape', [capeSolid], { translation: [0, 0.52, -0.125], pitch: 5 });
  const torso = [
    drum(look.tunic, [0, 0.28, 0], [0.215, 0.165, 0.5, 8], { scale: [1, 1, 0.66] }),
    drum(look.cloak, [0, 0.52, -0.005], [0.085, 0.27, 0.13, 10], { scale: [1, 1, 0.7] }),
    drum(LEATHER, [0, 0.06, 0], [0.178, 0.178, 0.06, 8], { scale: [1, 1, 0.7] }),
    box(GOLD, [0, 0.06, 0.125], [0.06, 0.05, 0.02]),
    ball(GOLD, [0, 0.47, 0.175], 0.026),
  ];
  const spine = kit.node('Spine', torso, { children: [head, cape, arms.Left.upper, arms.Right.upper] });
  const legs = [leg(kit, 'Left', 0.09, look), leg(kit, 'Right', -0.09, look)];
  const skirt = drum(look.tunic, [0, -0.1, 0], [0.17, 0.235, 0.3, 8], { scale: [1, 1, 0.76] });
  const hips = kit.node('Hips', [skirt], {
    translation: [0, 0.92, 0],
    children: [spine, ...legs.map(({ thigh }) => thigh)],
  });
  const freeArm = look.carries === 'Left' ? arms.Right : arms.Left;
  addClips(kit, { hips, spine, head, mouth, cape, legs, freeArm, carryingArm: arms[look.carries] });
  return kit.finish([hips]);
}

export function courier() {
  const cloak = '#2f7a6b';
  const hair = '#8a3d1c';
  const headwear = [
    ball(cloak, [0, 0.175, -0.05], 0.158, { scale: [0.98, 1.08, 1] }),
    drum(cloak, [0, 0.2, -0.2], [0, 0.09, 0.16, 6], { degrees: [-112, 0, 0] }),
    ball(hair, [0, 0.245, 0.05], 0.085, { scale: [1.25, 0.55, 0.95] }),
    ...[0.1, -0.1].map((x) => ball(hair, [x, 0.12, 0.045], 0.04, { scale: [0.7, 2.4, 1] })),
  ];
  const colors = { skin: '#e8b48c', tunic: '#c9b48a', sleeve: '#d8c9a6', glove: LEATHER, trousers: '#4a4458' };
  return actor({ ...colors, cloak, hair, headwear, mouthDepth: 0.107, carries: 'Right' });
}

export function guard() {
  const hair = '#cfc8bd';
  const headwear = [
    ball(STEEL, [0, 0.25, -0.005], 0.135, { scale: [0.98, 0.72, 1.02] }),
    drum(STEEL, [0, 0.232, 0], [0.135, 0.19, 0.032, 12]),
    drum(GOLD, [0, 0.365, 0], [0, 0.025, 0.07, 6]),
    ball(hair, [0, 0.14, -0.035], 0.125),
    ball(hair, [0, 0.045, 0.06], 0.08, { scale: [1.1, 0.95, 0.85] }),
    ...[1, -1].map((side) =>
      box(hair, [side * 0.028, 0.102, 0.122], [0.06, 0.016, 0.02], { degrees: [0, 0, -side * 16] }),
    ),
  ];
  const colors = { skin: '#c98d66', tunic: '#2f56a0', sleeve: STEEL, glove: '#3b3340', trousers: '#3d4254' };
  return actor({ ...colors, cloak: '#a82f2a', hair, headwear, mouthDepth: 0.122, carries: 'Left' });
}

/** It hangs from its origin. */
export function lantern() {
  const kit = new Modeller();
  const bars = [0, 1, 2, 3, 4, 5].map((i) => {
    const angle = (i * Math.PI) / 3;
    return box(DARK, [0.062 * Math.sin(angle), -0.23, 0.062 * Math.cos(angle)], [0.01, 0.15, 0.01], {
      degrees: [0, 60 * i, 0],
    });
  });
  const frame = [
    box(DARK, [0, -0.06, 0], [0.012, 0.1, 0.012]),
    drum('#8a6a2c', [0, -0.13, 0], [0.018, 0.08, 0.055, 6]),
    drum('#8a6a2c', [0, -0.312, 0], [0.074, 0.058, 0.022, 6]),
    ...bars,
  ];
  const glass = kit.node('Flame', [drum('#ffc24d', [0, -0.23, 0], [0.058, 0.058, 0.146, 6])], { material: kit.glow });
  return kit.finish([kit.node('Lantern', frame, { children: [glass] })]);
}
