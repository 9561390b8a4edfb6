import type { Extrapolation, SectionOf } from '../document/types.js';
import type { Curve, CurveSet } from '../evaluate/curve.js';
import { Mask, Offset, type Property } from '../evaluate/row-layout.js';
import { CHANNEL_LIST, type Channel } from '../tables/channels.js';
import { compileCurve } from './curve.js';
import { fuseTransform } from './fuse.js';

/** A channel, with the place in a row that it writes to and the components that it drives. */
interface Target extends Channel {
  readonly slot: number;
  readonly mask: number;
}

function targetOf(channel: Channel): Target {
  const { name, property, axis = 0, isEuler, isLens } = channel;
  // Euler angles become one quaternion, so even a single axis drives the whole rotation.
  const mask = Mask[isEuler || isLens ? property : (name as Property)];
  return { ...channel, slot: Offset[property] + axis, mask };
}

const TARGETS: readonly Target[] = CHANNEL_LIST.map(targetOf);

/** True and false have no slope to follow and no change to add up. */
function steppedMode(mode: Extrapolation): Extrapolation {
  if (mode === 'linear') return 'constant';
  return mode === 'cycleOffset' ? 'cycle' : mode;
}

export function compileChannels({ channels, before = 'constant', after = 'constant' }: SectionOf<'keys'>): CurveSet {
  const curves: Curve[] = [];
  let mask = 0;
  let isEuler = false;
  for (const target of TARGETS) {
    const keys = channels[target.name];
    if (!keys) continue;
    curves.push(
      target.type === 'boolean'
        ? compileCurve(keys, target.slot, steppedMode(before), steppedMode(after))
        : compileCurve(keys, target.slot, before, after),
    );
    mask |= target.mask;
    isEuler ||= target.isEuler;
  }
  const fused = fuseTransform(curves);
  return { curves: fused ? [fused, ...curves.slice(3)] : curves, mask, isEuler, isLens: 'focalLength' in channels };
}
