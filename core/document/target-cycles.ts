/** Refuses an object that follows or looks at something which is in turn placed from it. */
import { PlayblastError } from '../error.js';
import { frameNumber } from '../math/frame-number.js';
import { checkLimit } from './limits.js';
import { hasTargets, type Link, linksOf } from './target-links.js';
import type { SceneObject, TimelineDocument } from './types.js';

/** The check gives up after this many steps. Evaluation ignores the constraints of any cycle that remains. */
const MAX_STEPS = 2_000_000;
/** Evaluation solves a chain of targets by recursion. */
const MAX_CHAIN = 32;

const VERBS = { follow: 'follows', lookAt: 'looks at', attach: 'is a child of' };

/** One object that another is placed from. */
interface Edge {
  readonly source: string;
  /** It is undefined for a parent of the rest pose. */
  readonly link: Link | undefined;
}

function lastOf(links: readonly Link[], order: (a: Link, b: Link) => number): Link | undefined {
  return links.toSorted(order).at(-1);
}

/** Finds the edges of an object on a frame, from its own links. */
function edgesAt(frame: number, links: readonly Link[], restParent: string | undefined): Edge[] {
  const active = links.filter(({ start, end }) => start <= frame && frame < end);
  const kept = links.filter(({ isKept, end }) => isKept && end <= frame);
  const attachment =
    lastOf(
      active.filter(({ kind }) => kind === 'attach'),
      (a, b) => a.bias - b.bias || a.start - b.start,
    ) ?? lastOf(kept, (a, b) => a.end - b.end || a.bias - b.bias);
  const parent = attachment ? attachment.source : restParent;
  const targets = active
    .filter(({ kind }) => kind !== 'attach')
    .map((link) => ({ source: link.source as string, link }));
  return parent ? [...targets, { source: parent, link: attachment }] : targets;
}

function cycleError(trail: readonly Edge[], frame: number): PlayblastError {
  const first = trail[trail.length - 1].source;
  const path = [first, ...trail.map(({ source }) => source)].join(' → ');
  const steps = trail.map(({ source, link }) => `${VERBS[link?.kind ?? 'attach']} ${source}`).join(', which ');
  const message = `a cycle of targets on frame ${frame}: ${path} (${first} ${steps}); make one target an empty instead`;
  return new PlayblastError('cycle', message, { path: trail[0].link?.path() });
}

/** The edges that lead from a link's object through its target and back again, if any do. */
function findCycle(link: Link, edgesOf: (id: string) => Edge[]): Edge[] | undefined {
  const target = link.source as string;
  const arrivals = new Map<string, { edge: Edge; from: string; targets: number }>();
  arrivals.set(target, { edge: { source: target, link }, from: link.object, targets: 1 });
  for (const [id, { targets }] of arrivals) {
    if (id === link.object) break;
    if (targets > MAX_CHAIN) checkLimit(targets, MAX_CHAIN, 'targets in one chain', link.path());
    for (const edge of edgesOf(id)) {
      const isTarget = edge.link !== undefined && edge.link.kind !== 'attach';
      if (!arrivals.has(edge.source))
        arrivals.set(edge.source, { edge, from: id, targets: targets + Number(isTarget) });
    }
  }
  const trail: Edge[] = [];
  for (let arrival = arrivals.get(link.object); arrival; ) {
    trail.unshift(arrival.edge);
    arrival = arrival.from === link.object ? undefined : arrivals.get(arrival.from);
  }
  return trail.length > 0 ? trail : undefined;
}

/** Nesting and references must have been checked. */
export function checkTargets(document: TimelineDocument, objects: ReadonlyMap<string, SceneObject>): void {
  if (!hasTargets(document)) return;
  const links = linksOf(document);
  const byObject = new Map<string, Link[]>();
  for (const link of links) {
    if (!byObject.has(link.object)) byObject.set(link.object, []);
    byObject.get(link.object)?.push(link);
  }
  // A cycle can begin only where a link begins, or where an attachment ends and gives way to another parent.
  const frames = new Set(links.flatMap(({ kind, start, end }) => (kind === 'attach' ? [start, end] : [start])));
  const constraints = links.filter(({ kind }) => kind !== 'attach');
  let steps = 0;
  for (const frame of [...frames].sort((a, b) => a - b)) {
    const edgesOf = (id: string): Edge[] => {
      const own = byObject.get(id) ?? [];
      steps += 1 + own.length;
      return edgesAt(frame, own, objects.get(id)?.parent);
    };
    for (const link of constraints) {
      if (++steps > MAX_STEPS) return;
      const cycle = link.start <= frame && frame < link.end ? findCycle(link, edgesOf) : undefined;
      if (cycle) throw cycleError(cycle, frameNumber(frame, document));
    }
  }
}
