/** Bounds what a document expands to, in time that grows with its size and not with that expansion. */

import { PlayblastError, quote } from '../error.js';
import { countPassing } from '../math/range.js';
import { snap } from '../math/ticks.js';
import { framesPlayed } from '../math/time-mapping.js';
import { placeShots } from './cut.js';
import { activeRange } from './defaults.js';
import { checkLimit, type Limits } from './limits.js';
import { nearestName } from './nearest-name.js';
import { pathTo, sequencePath } from './path.js';
import { allSequences, type FoundSection, findSequence, sectionsOfKind } from './traverse.js';
import type { Sequence, TimelineDocument, Track } from './types.js';

type Nested = FoundSection<'subsequence'>;

/** What a sequence expands to, with everything that it plays. */
interface Extent {
  readonly depth: number;
  readonly instances: number;
  readonly sections: number;
  readonly hasEvents: boolean;
}

/** The sequence that a section plays. Refuses one that does not exist, and an empty loop. */
function childOf(document: TimelineDocument, { section, path }: Nested): Sequence {
  const child = findSequence(document, section.sequence);
  if (!child) {
    const hint = nearestName(section.sequence, Object.keys(document.sequences));
    throw new PlayblastError('unknown-reference', `no sequence has the id ${quote(section.sequence)}${hint}`, {
      path: pathTo(path(), 'sequence'),
    });
  }
  if (section.loop && snap(section.offset ?? 0) >= child.frameCount) {
    const expected = `less than the sequence's ${child.frameCount} frames`;
    const message = `the loop is empty: expected ${expected}, found ${section.offset}`;
    throw new PlayblastError('invalid-document', message, { path: pathTo(path(), 'offset') });
  }
  return child;
}

/** An empty track counts as one section, since it too is visited in every instance. */
function sectionCount(track: Track): number {
  return (Array.isArray(track.sections) && track.sections.length) || 1;
}

function measure(document: TimelineDocument, limits: Limits): Map<string | undefined, Extent> {
  const extents = new Map<string | undefined, Extent>();
  const ancestors: (string | undefined)[] = [];

  const visit = (id: string | undefined, sequence: Sequence): Extent => {
    const level = ancestors.push(id);
    let depth = 0;
    let instances = 0;
    let sections = sequence.tracks.reduce((sum, track) => sum + sectionCount(track), 0);
    let hasEvents = sequence.tracks.some((track) => track.kind === 'event');
    for (const nested of sectionsOfKind('subsequence', sequence, id)) {
      const childId = nested.section.sequence;
      const child = childOf(document, nested);
      if (ancestors.includes(childId)) {
        const cycle = [...ancestors.slice(ancestors.indexOf(childId)), childId].join(' → ');
        throw new PlayblastError('cycle', `a sequence contains itself: ${cycle}`, {
          path: pathTo(nested.path(), 'sequence'),
        });
      }
      const known = extents.get(childId);
      const levels = level + (known?.depth ?? 0);
      if (levels > limits.maxNesting) checkLimit(levels, limits.maxNesting, 'levels of nesting', nested.path());
      const inner = known ?? visit(childId, child);
      depth = Math.max(depth, inner.depth + 1);
      instances += inner.instances + 1;
      sections += inner.sections;
      hasEvents ||= inner.hasEvents;
      if (instances > limits.maxInstances || sections > limits.maxSections) {
        checkLimit(instances, limits.maxInstances, 'sequence instances', nested.path());
        checkLimit(sections, limits.maxSections, 'sections over all instances', nested.path());
      }
    }
    checkLimit(sections, limits.maxSections, 'sections', pathTo(sequencePath(id), 'tracks'));
    ancestors.pop();
    const extent = { depth, instances, sections, hasEvents };
    extents.set(id, extent);
    return extent;
  };

  for (const [id, sequence] of allSequences(document)) if (!extents.has(id)) visit(id, sequence);
  return extents;
}

/** Counts the events of one pass. A loop that wraps counts every pass it touches in full. */
function checkEvents(
  document: TimelineDocument,
  extents: ReadonlyMap<string | undefined, Extent>,
  limit: number,
): void {
  const count = (id: string | undefined, sequence: Sequence, from: number, to: number): number => {
    if (!extents.get(id)?.hasEvents) return 0;
    let total = 0;
    for (const { section, path } of sectionsOfKind('event', sequence, id)) {
      const { start, end } = activeRange(section, sequence);
      const before = (frame: number): number => countPassing(section.keys.length, (i) => section.keys[i].frame < frame);
      total += Math.max(0, before(Math.min(end, to)) - before(Math.max(start, from)));
      if (total > limit) checkLimit(total, limit, 'events', path());
    }
    for (const nested of sectionsOfKind('subsequence', sequence, id)) {
      const { sequence: childId, offset = 0, loop } = nested.section;
      const { start, end } = activeRange(nested.section, sequence);
      const first = framesPlayed(nested.section, Math.max(start, from));
      const last = framesPlayed(nested.section, Math.min(end, to));
      if (first >= last) continue;
      const child = childOf(document, nested);
      const period = child.frameCount - offset;
      if (loop) {
        const passCount = Math.ceil(last / period) - Math.floor(first / period);
        total += passCount * count(childId, child, offset, child.frameCount);
      } else {
        total += count(childId, child, offset + first, offset + last);
      }
      if (total > limit) checkLimit(total, limit, 'events', nested.path());
    }
    return total;
  };
  let events = 0;
  for (const shot of placeShots(document)) {
    events += count(undefined, document, shot.in, shot.in + shot.end - shot.start);
    checkLimit(events, limit, 'events', 'cut');
  }
}

/** Refuses unknown sequences, cycles, empty loops, and more nesting, instances or events than `limits` allow. */
export function checkNesting(document: TimelineDocument, limits: Limits): void {
  checkEvents(document, measure(document, limits), limits.maxEvents);
}
