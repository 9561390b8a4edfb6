import type { ChannelName, Extrapolation, SectionOf } from '../document/types.js';
import type { Curve, CurveSet } from '../evaluate/curve.js';
import { Mask, Slot } from '../evaluate/properties.js';
import { compileCurve } from './curve.js';
import { fuseTransform } from './fuse.js';

type Target = readonly [name: ChannelName, slot: number, mask: number];

function withComponents(name: 'translation' | 'scale' | 'euler', slot: number): Target[] {
  const isEuler = name === 'euler';
  return [
    [name, slot, isEuler ? Mask.rotation : Mask[name]],
    ...(['x', 'y', 'z'] as const).map(
      (axis, index): Target => [`${name}.${axis}`, slot + index, isEuler ? Mask.rotation : Mask[`${name}.${axis}`]],
    ),
  ];
}

/** A vector comes before its components, so that they override it. */
const TARGETS: readonly Target[] = [
  ...withComponents('translation', Slot.translation),
  ['rotation', Slot.rotation, Mask.rotation],
  ...withComponents('euler', Slot.rotation),
  ...withComponents('scale', Slot.scale),
  ['fov', Slot.fov, Mask.fov],
  ['color', Slot.color, Mask.color],
  ['intensity', Slot.intensity, Mask.intensity],
  ['visible', Slot.visible, Mask.visible],
];

/** True and false have no slope to follow and no change to add up. */
function steppedMode(mode: Extrapolation): Extrapolation {
  return mode === 'linear' ? 'constant' : mode === 'cycleOffset' ? 'cycle' : mode;
}

export function compileChannels({ channels, before = 'constant', after = 'constant' }: SectionOf<'keys'>): CurveSet {
  const curves: Curve[] = [];
  let mask = 0;
  let isEuler = false;
  for (const [name, slot, bits] of TARGETS) {
    const keys = channels[name];
    if (!keys) continue;
    curves.push(
      name === 'visible'
        ? compileCurve(keys, slot, steppedMode(before), steppedMode(after))
        : compileCurve(keys, slot, before, after),
    );
    mask |= bits;
    isEuler ||= name.startsWith('euler');
  }
  const fused = fuseTransform(curves);
  return { curves: fused ? [fused, ...curves.slice(3)] : curves, mask, isEuler };
}
