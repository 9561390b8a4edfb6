/** How the kinds of track that constrain an object compile. The frame solver applies them. */
import type { SectionOf } from '../document/types.js';
import type { ShakeConstraint, TargetConstraint } from '../evaluate/constraint.js';
import { type Vector3, ZERO } from '../math/vector.js';
import { TRACK_KINDS } from '../tables/track-kinds.js';
import type { Behavior } from './track-kind.js';

export function targetBehavior<Kind extends TargetConstraint['kind']>(kind: Kind): Behavior<Kind, TargetConstraint> {
  return {
    compile: ({ target, joint, offset = ZERO, local = false, lag = 0, screen = [0, 0] }: SectionOf<'lookAt'>) => ({
      kind,
      target: { object: target, joint },
      offset,
      local,
      lag,
      screen,
    }),
    constraint: (constraint) => constraint,
  };
}

function forEachAxis(amplitude: SectionOf<'shake'>['rotation'] = 0): Vector3 {
  return typeof amplitude === 'number' ? [amplitude, amplitude, amplitude] : amplitude;
}

export const shake: Behavior<'shake', ShakeConstraint> = {
  compile: ({
    translation,
    rotation,
    frequency = TRACK_KINDS.shake.fields.frequency.default,
    seed = 0,
    offset = 0,
  }) => ({
    kind: 'shake',
    translation: forEachAxis(translation),
    rotation: forEachAxis(rotation),
    frequencyHz: frequency,
    seed,
    offsetFrames: offset,
  }),
  constraint: (constraint) => constraint,
};
