/** Finds keys, events and sequences that the playhead never reaches. It needs no evaluation. */

import { actionOf, spansOf } from '../document/cut.js';
import { activeRange } from '../document/defaults.js';
import { handleAction, handleOf } from '../document/handle-action.js';
import { sequencePath } from '../document/path.js';
import { allSequences, channelEntries, type FoundSection, playingSections } from '../document/traverse.js';
import type { Section, Sequence, TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import { frameNumber } from '../math/frame-number.js';
import { countPassing, type FrameRange, mergeRanges } from '../math/range.js';
import { snap } from '../math/ticks.js';
import { toInnerFrame, toOuterFrame } from '../math/time-mapping.js';
import { clamp } from '../math/vector.js';
import type { RuleFinding } from './finding.js';
import { shelvedSequences } from './idle-parts.js';

/** How much of a sequence the playhead reaches. */
export interface Reach {
  /** The frames of a sequence that play, in any instance. */
  ranges: FrameRange[];
  /** The root frame nearest to one of its frames, in its first instance. */
  readonly toRoot: (frame: number) => number;
}

/** All of the action counts as reached, even what is cut out, and so does what the handles show. */
export function reachOfAll(timeline: TimelineDocument): Map<string | undefined, Reach> {
  return reachOf(timeline, [{ start: 0, end: actionOf(timeline).frameCount }]);
}

/** Only what the timeline's cut shows counts as reached. */
export function reachOfShown(timeline: TimelineDocument): Map<string | undefined, Reach> {
  const own = spansOf(timeline).filter(({ part }) => part === 'own');
  return reachOf(
    timeline,
    mergeRanges(own.map(({ start, end, shift }) => ({ start: start + shift, end: end + shift }))),
  );
}

/** What is reached by playing `windows` of the action, and the handles that the cut shows. */
function reachOf(timeline: TimelineDocument, windows: readonly FrameRange[]): Map<string | undefined, Reach> {
  const action = actionOf(timeline);
  const reaches = new Map<string | undefined, Reach>();
  const visit = (
    document: TimelineDocument,
    id: string | undefined,
    sequence: Sequence,
    window: FrameRange,
    toRoot: Reach['toRoot'],
  ): void => {
    const reach = reaches.get(id) ?? { ranges: [], toRoot };
    reaches.set(id, reach);
    reach.ranges.push(window);
    for (const { section } of playingSections('subsequence', sequence)) {
      const child = document.sequences[section.sequence];
      const { start, end } = activeRange(section, sequence);
      const from = Math.max(start, window.start);
      const to = Math.min(end, window.end);
      if (from >= to) continue;
      const first = snap(toInnerFrame(section, from));
      const last = snap(toInnerFrame(section, to));
      const played =
        section.loop && last > child.frameCount
          ? { start: section.offset ?? 0, end: child.frameCount }
          : { start: first, end: last };
      visit(document, section.sequence, child, played, (frame) =>
        toRoot(clamp(toOuterFrame(section, frame), from, Math.max(from, to - 1))),
      );
    }
  };
  const toRoot = (frame: number): number => clamp(Math.round(frame), 0, action.frameCount - 1);
  for (const window of windows) visit(action, undefined, action, window, toRoot);
  for (const { start, end, shift, part, shot } of spansOf(timeline)) {
    if (part === 'own') continue;
    const handle = handleAction(action, handleOf(part, shot.own, shot.in));
    visit(handle, undefined, handle, { start: start + shift, end: end + shift }, toRoot);
  }
  for (const reach of reaches.values()) reach.ranges = mergeRanges(reach.ranges);
  return reaches;
}

/** The keys or the events of a section that the playhead never reaches. */
function unreached(
  { section }: FoundSection<'keys'> | FoundSection<'event'>,
  owner: Sequence,
  { ranges }: Reach,
  isCut: boolean,
): { frame: number; name: string }[] {
  // A section with no end runs on into a handle.
  const { start } = activeRange(section, owner);
  const end = section.end ?? (isCut ? Number.POSITIVE_INFINITY : owner.frameCount);
  // A key on the frame where play stops is how a move is usually ended, but an event there never fires.
  const isReached = (frame: number, includesEnd: boolean): boolean => {
    const range = ranges[countPassing(ranges.length, (i) => ranges[i].start <= frame) - 1];
    if (!range || frame < start) return false;
    const stop = Math.min(end, range.end);
    return frame < stop || (includesEnd && frame === stop && stop > start);
  };
  if ('keys' in section) return section.keys.filter(({ frame }) => !isReached(frame, false));
  const repeats = [section.before, section.after].some(
    (mode) => mode !== undefined && mode !== 'constant' && mode !== 'linear',
  );
  const isPlayed = ranges.some((range) => Math.max(start, range.start) < Math.min(end, range.end));
  return channelEntries(section.channels).flatMap(([name, keys]) =>
    // A lone key is a constant, and a repeating curve plays every key.
    isPlayed && (repeats || keys.length === 1)
      ? []
      : keys.filter(({ frame }) => !isReached(frame, true)).map(({ frame }) => ({ frame, name })),
  );
}

/** Makes a function that says whether a key or an event of a section lies in the handles of a shot. */
function handleTest(
  id: string | undefined,
  sequence: Sequence,
  { ranges }: Reach,
): (section: Section, frame: number) => boolean {
  const shots = playingSections('cameraCut', sequence).map(({ section }) => activeRange(section, sequence));
  const played = id === undefined ? [] : ranges;
  const starts = new Set<number | undefined>([...shots, ...played].map(({ start }) => start));
  const ends = new Set<number | undefined>([...shots, ...played].map(({ end }) => end));
  return ({ start, end }, frame) => {
    if (id !== undefined && !ranges.some((range) => range.start <= frame && frame < range.end)) return true;
    // A section that is trimmed to a shot keeps that shot's handles.
    return (starts.has(start) && frame < (start as number)) || (ends.has(end) && frame >= (end as number));
  };
}

export function findUnreached(
  document: TimelineDocument,
  reaches: ReadonlyMap<string | undefined, Reach>,
): RuleFinding[] {
  const shelved = shelvedSequences(document);
  const spans = spansOf(document).filter(({ part }) => part === 'own');
  // A sequence that another plays only in its handles is not unused.
  const nested = new Set(
    Object.values(document.sequences).flatMap((owner) =>
      playingSections('subsequence', owner).map(({ section }) => section.sequence),
    ),
  );
  return allSequences(actionOf(document)).flatMap(([id, sequence]): RuleFinding[] => {
    if (id !== undefined && shelved.has(id)) return [];
    const reach = reaches.get(id);
    if (!reach) {
      if (nested.has(id as string)) return [];
      const message = `The sequence ${quote(id)} never plays.`;
      return [{ rule: 'unused-sequence', frame: 0, path: sequencePath(id), message }];
    }
    const isInHandle = handleTest(id, sequence, reach);
    return [...playingSections('keys', sequence, id), ...playingSections('event', sequence, id)].flatMap(
      (found): RuleFinding[] => {
        const [first, ...others] = unreached(found, sequence, reach, document.cut !== undefined).filter(
          ({ frame }) => !isInHandle(found.section, frame),
        );
        if (!first) return [];
        const actionFrame = reach.toRoot(first.frame);
        const span = spans.find(({ start, end, shift }) => start + shift <= actionFrame && actionFrame < end + shift);
        if (!span) return [];
        const isEvent = found.track.kind === 'event';
        const what = isEvent ? `The event ${quote(first.name)}` : `The ${first.name} key`;
        const more = others.length > 0 ? ` (${others.length + 1} in its section are not)` : '';
        const root = document.cut ? ' of the action' : '';
        const where = id === undefined ? root : ` of ${quote(id)}`;
        const number = id === undefined ? frameNumber(first.frame, document) : first.frame;
        const message = `${what} on frame ${number}${where} is never reached${more}.`;
        return [
          {
            rule: isEvent ? 'unreached-event' : 'unreached-key',
            frame: actionFrame - span.shift,
            path: found.path(),
            message,
          },
        ];
      },
    );
  });
}
