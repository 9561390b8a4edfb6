/** Finds sections that lie outside the action, and blends that outlast their cut. It needs no evaluation. */
import { actionOf, spansOf } from '../document/cut.js';
import { activeRange } from '../document/defaults.js';
import { pathTo } from '../document/path.js';
import { allSequences, playingSections } from '../document/traverse.js';
import type { Section, TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import { framesText } from '../math/frame-number.js';
import { snap } from '../math/ticks.js';
import { clamp } from '../math/vector.js';
import { TRACK_KIND_NAMES } from '../tables/track-kinds.js';
import type { RuleFinding } from './finding.js';
import type { Reach } from './reach.js';

/** Keys and events that never play have rules of their own. */
const KINDS = TRACK_KIND_NAMES.filter((kind) => kind !== 'keys' && kind !== 'event');

/** The frame of the timeline that shows a frame of the action, or failing that the nearest to its number. */
function frameOfAction(document: TimelineDocument, frame: number): number {
  const span = spansOf(document).find(({ start, end, shift }) => start + shift <= frame && frame < end + shift);
  return clamp(frame - (span?.shift ?? 0), 0, document.frameCount - 1);
}

export function findMisplacedSections(
  document: TimelineDocument,
  reaches: ReadonlyMap<string | undefined, Reach>,
): RuleFinding[] {
  return allSequences(actionOf(document)).flatMap(([id, sequence]): RuleFinding[] => {
    const reach = reaches.get(id);
    if (!reach) return [];
    const frameOf = ({ start = 0 }: Section): number => frameOfAction(document, reach.toRoot(start));
    /** How many frames lie between a section's start and the last moment at which it plays. */
    const playedLength = (section: Section): number => {
      const { start } = activeRange(section, sequence);
      // A section with no end runs on into a handle.
      const end = section.end ?? (document.cut ? Number.POSITIVE_INFINITY : sequence.frameCount);
      const last = reach.ranges.findLast((range) => Math.max(start, range.start) < Math.min(end, range.end));
      return last ? snap(Math.min(end, last.end) - start) : 0;
    };

    const findings: RuleFinding[] = [];
    // What lies outside a sub-sequence is a handle.
    for (const kind of id === undefined ? KINDS : []) {
      for (const { section, path } of playingSections(kind, sequence, id)) {
        const { start, end } = activeRange(section, sequence);
        const isOutside = start >= sequence.frameCount || (end <= 0 && section.whenFinished !== 'keep');
        const isUnusedSequence = 'sequence' in section && !reaches.has(section.sequence);
        if (!isOutside || isUnusedSequence || playedLength(section) > 0) continue;
        const root = document.cut ? 'the action' : 'the timeline';
        const frames = framesText({ start: 0, end: sequence.frameCount }, document);
        const place = `${end <= 0 ? 'before' : 'after'} ${frames} of ${root}`;
        const message = `${section.name ? `The section ${quote(section.name)}` : `This ${kind} section`} lies ${place}, so it never plays.`;
        findings.push({ rule: 'unreached-section', frame: frameOf(section), path: path(), message });
      }
    }
    for (const { section, path } of playingSections('cameraCut', sequence, id)) {
      const { blendIn = 0, camera, name = camera } = section;
      const length = playedLength(section);
      if (length === 0 || blendIn <= length) continue;
      const message = `The shot ${quote(name)} ends after ${length} of the ${blendIn} frames of its blendIn, so the view never reaches its camera.`;
      findings.push({ rule: 'blend-past-shot', frame: frameOf(section), path: pathTo(path(), 'blendIn'), message });
    }
    return findings;
  });
}
