/** Says why an object whose own keys are the same has come to be somewhere else. */
import type { Constraint } from '../evaluate/constraint.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { NONE } from '../evaluate/row-layout.js';

/** For each property, the kinds of constraint that can change it. */
const KINDS: Readonly<Record<string, readonly Constraint['kind'][] | undefined>> = {
  translation: ['follow', 'shake'],
  rotation: ['lookAt', 'shake'],
  scale: [],
  focusDistance: ['focus'],
};
const VERBS = { follow: 'follows', lookAt: 'aims at', focus: 'focuses on' };

/** What sets a property of an object after its keys, as phrases such as "follows hero". */
function driversOf(evaluator: Evaluator, id: string, property: string, nameOf: (id: string) => string): string[] {
  const { ids, indexOf, focusTargets } = evaluator.template.scene;
  const row = indexOf.get(id) as number;
  const placeOf = (target: number, joint?: string): string =>
    joint === undefined ? nameOf(ids[target]) : `the ${joint} of ${nameOf(ids[target])}`;
  const { constraints, attachment } = evaluator.solver().keyed.object(row);
  const drivers = constraints.flatMap(({ constraint, target }) => {
    if (!KINDS[property]?.includes(constraint.kind)) return [];
    if (constraint.kind === 'shake') return ['shakes'];
    return target === NONE ? [] : [`${VERBS[constraint.kind]} ${placeOf(target, constraint.target.joint)}`];
  });
  const { parent, joint, keptSince } = attachment;
  if (property === 'focusDistance') {
    const focusOn = focusTargets.get(row);
    if (focusOn !== undefined) drivers.push(`${VERBS.focus} ${placeOf(focusOn)}`);
  } else if (joint !== undefined || keptSince !== undefined) {
    drivers.push(parent === NONE ? 'stays where it was let go' : `is held by ${placeOf(parent, joint)}`);
  }
  return [...new Set(drivers)];
}

/**
 * A clause such as "as it follows hero", for the frame that both evaluators last ran. It is undefined if only keys set
 * the property.
 */
export function causeOf(
  [older, newer]: readonly Evaluator[],
  id: string,
  property: string,
  nameOf: (id: string) => string,
): string | undefined {
  if (!KINDS[property]) return undefined;
  const before = driversOf(older, id, property, nameOf);
  const after = driversOf(newer, id, property, nameOf);
  const added = after.filter((driver) => !before.includes(driver));
  if (added.length > 0) return `as it now ${added.join(' and ')}`.replace('now is', 'is now');
  const removed = before.filter((driver) => !after.includes(driver));
  if (removed.length > 0) return `as it no longer ${removed.join(' or ')}`.replace('no longer is', 'is no longer');
  return after.length > 0 ? `as it ${after.join(' and ')}` : undefined;
}

/** How many objects an object depends on, itself included. An effect thus counts more than its cause does. */
export function dependencyCount(evaluator: Evaluator, id: string): number {
  const { indexOf, focusTargets } = evaluator.template.scene;
  const rows = new Set([indexOf.get(id) as number]);
  // The loop also visits the rows that it adds.
  for (const row of rows) {
    const { constraints, attachment } = evaluator.solver().keyed.object(row);
    const sources = [attachment.parent, focusTargets.get(row) ?? NONE, ...constraints.map(({ target }) => target)];
    for (const source of sources) if (source !== NONE) rows.add(source);
  }
  return rows.size;
}
