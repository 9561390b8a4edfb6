/** Which constraints decide an object's values on the current frame. */

import { findSequence } from '../../../core/document/traverse.js';
import type { SectionOf, Sequence, TimelineDocument } from '../../../core/document/types.js';
import type { SectionAddress } from '../../../core/edit/command.js';
import type { ConstraintExplanation } from '../../../core/evaluate/explain-effects.js';
import type { SectionSource } from '../../../core/evaluate/section-source.js';
import type { PropertyName } from '../../../core/tables/properties.js';
import { inDocument } from './explain.js';
import { findFocus } from './focus.js';
import { sectionIn } from './selection.js';
import type { Session } from './session.js';
import { targetLabel } from './targets.js';

type Kind = ConstraintExplanation['kind'];

/** The kinds of constraint that change each property. The first replaces its value, and a shake adds to it. */
export const CONSTRAINTS_OF: Partial<Record<PropertyName, readonly Kind[]>> = {
  translation: ['follow', 'shake'],
  rotation: ['lookAt', 'shake'],
  focusDistance: ['focus'],
};

/** With more than this share, constraints leave too little of a value for a key to change it. */
export const DECIDING_SHARE = 0.9;

export function activeConstraints({ player, state, shown }: Session, id: string): readonly ConstraintExplanation[] {
  const { keyed, focusDistance } = state.objects[id];
  // Explaining a frame is slow in a crowd, and most objects have no constraint.
  if (!keyed && focusDistance === undefined) return [];
  return (player.explain().constraints?.[id] ?? []).map((source) => inDocument(shown, source));
}

/** The share of a property's value that constraints replace, from 0 to 1. */
export function replacedShare(constraints: readonly ConstraintExplanation[], property: PropertyName): number {
  const replacing = constraints.filter(({ kind }) => kind === CONSTRAINTS_OF[property]?.[0]);
  return replacing.reduce((sum, { share }) => sum + share, 0);
}

/** The strongest of the constraints that together decide a property. Undefined if its keys still count. */
export function decidingConstraint(
  constraints: readonly ConstraintExplanation[],
  property: PropertyName,
): ConstraintExplanation | undefined {
  if (replacedShare(constraints, property) <= DECIDING_SHARE) return undefined;
  const replacing = constraints.filter(({ kind }) => kind === CONSTRAINTS_OF[property]?.[0]);
  return replacing.sort((a, b) => b.share - a.share)[0];
}

const VERBS: Readonly<Record<Kind, string>> = { follow: 'Follows', lookAt: 'Looks at', focus: 'On', shake: 'Shakes' };

/** Such as "Follows Hero". */
export function constraintLabel(document: TimelineDocument, { kind, target, joint }: ConstraintExplanation): string {
  return target === undefined ? VERBS[kind] : `${VERBS[kind]} ${targetLabel(document, { object: target, joint })}`;
}

export function addressOfSource({ sequence, track, section }: SectionSource): SectionAddress {
  return { ...(sequence !== null && { sequence }), track, section };
}

/** The section of a constraint that has a target. A Look at's type has the fields of all three kinds. */
export function sectionOfConstraint({ shown }: Session, source: SectionSource): SectionOf<'lookAt'> {
  return sectionIn(findSequence(shown, source.sequence ?? undefined) as Sequence, source) as SectionOf<'lookAt'>;
}

/** Opens the shot that a section is in, and selects the section. */
export function selectSource(session: Session, object: string, source: SectionSource): void {
  session.enter(findFocus(session.shown, (focus) => focus.id === source.sequenceId)?.path ?? []);
  session.select({ object, track: source.track, section: source.section });
}
