/** Converts between the timeline's frames, which are called root frames here, and those of one use of a sequence. */

import { activeRange } from '../../../core/document/defaults.js';
import type { SectionOf, Sequence } from '../../../core/document/types.js';
import { type FrameRange, mergeRanges } from '../../../core/math/range.js';
import { snap } from '../../../core/math/ticks.js';
import { toInnerFrame, toOuterFrame } from '../../../core/math/time-mapping.js';

/** A sequence's frame, while the root is on one of its own. */
export interface LocalTime {
  readonly frame: number;
  /** False if this use does not play the sequence then, so that the picture shows nothing of it. */
  readonly isPlayed: boolean;
  /** In a shot's handle, the nearest of that shot's own frames. The sections that run on are those active there. */
  readonly anchor?: number;
}

/** Frames that a shot shows before or after its own. */
export interface PlayedHandle extends FrameRange {
  readonly anchor: number;
}

export interface TimeMap {
  /** The sequence's own frames that this use plays. */
  readonly played: readonly FrameRange[];
  /** The parts of `played` that are handles. */
  readonly handles: readonly PlayedHandle[];
  toLocal(rootFrame: number): LocalTime;
  /**
   * Where a frame shows more than once, it chooses the pass of a loop, or the shot, that holds the root frame `near`. A
   * shot for which `isWanted` passes comes first. A frame that is cut out gives the nearest one that shows.
   */
  toRoot(localFrame: number, near: number, isWanted?: (rootFrame: number) => boolean): number;
}

/** Removes the error that converting a frame leaves, so that a whole frame stays whole. */
export function cleanFrame(frame: number): number {
  return Math.abs(frame - Math.round(frame)) < 1e-4 ? Math.round(frame) + 0 : snap(frame);
}

export function holdsFrame({ start, end }: FrameRange, frame: number): boolean {
  return start <= frame && frame < end;
}

function clipRanges(ranges: readonly FrameRange[], limit: FrameRange): FrameRange[] {
  return mergeRanges(
    ranges.map(({ start, end }) => ({ start: Math.max(start, limit.start), end: Math.min(end, limit.end) })),
  );
}

export function rootTimeMap({ frameCount }: Sequence): TimeMap {
  return {
    played: [{ start: 0, end: frameCount }],
    handles: [],
    toLocal: (frame) => ({ frame: cleanFrame(frame), isPlayed: true }),
    toRoot: (frame) => frame,
  };
}

/** The map of `child`, as a section of `owner` plays it. `outer` is the owner's map. `hasCuts` is asked about `child`. */
export function childTimeMap(
  outer: TimeMap,
  owner: Sequence,
  section: SectionOf<'subsequence'>,
  child: Sequence,
  hasCuts: () => boolean,
): TimeMap {
  const { offset = 0 } = section;
  const period = child.frameCount - offset;
  const loops = section.loop === true && period > 0;
  const whole = { start: 0, end: child.frameCount };
  const range = activeRange(section, owner);
  const active = clipRanges(outer.played, range);
  const isActive = (outerFrame: number): boolean => active.some((part) => holdsFrame(part, cleanFrame(outerFrame)));
  const unwrapped = (outerFrame: number): number => cleanFrame(toInnerFrame(section, outerFrame));
  const passAt = (outerFrame: number): number => (loops ? Math.floor((unwrapped(outerFrame) - offset) / period) : 0);
  const outerFrameOf = (frame: number, pass: number): number => toOuterFrame(section, frame, pass * period);

  /** In a handle, the shot's own sequence runs on, as does one that fills its owner. No other shot plays. */
  const playsInHandle = (outerFrame: number, anchor: number): boolean => {
    const isAtEdge = [range.start, range.end].some((edge) => Math.abs(edge - anchor) <= 1);
    if (hasCuts() || (isAtEdge && Boolean(section.name))) return holdsFrame(range, anchor);
    const fillsOwner = outerFrame > anchor ? range.end >= owner.frameCount : range.start <= 0;
    return holdsFrame(range, outerFrame) || (fillsOwner && holdsFrame(range, anchor));
  };
  const handles = outer.handles
    .filter(({ start, anchor }) => !loops && playsInHandle(start, anchor))
    .map(({ start, end, anchor }) => ({ start: unwrapped(start), end: unwrapped(end), anchor: unwrapped(anchor) }));

  const playedDuring = ({ start, end }: FrameRange): FrameRange[] => {
    const skipped = passAt(start) * period;
    const first = { start: unwrapped(start) - skipped, end: unwrapped(end) - skipped };
    return loops ? [first, { start: offset, end: first.end - period }] : [first];
  };

  const toLocal = (rootFrame: number): LocalTime => {
    const { frame: outerFrame, isPlayed, anchor } = outer.toLocal(rootFrame);
    const isInSection = isPlayed && (anchor === undefined ? isActive(outerFrame) : playsInHandle(outerFrame, anchor));
    const skipped = isInSection ? passAt(outerFrame) * period : 0;
    const frame = cleanFrame(unwrapped(outerFrame) - skipped);
    if (anchor === undefined || loops) return { frame, isPlayed: isInSection && holdsFrame(whole, frame) };
    return { frame, isPlayed: isInSection, anchor: unwrapped(anchor) };
  };

  return {
    played: mergeRanges([
      ...clipRanges(active.flatMap(playedDuring), whole),
      ...handles.map(({ start, end }) => ({ start, end })),
    ]),
    handles,
    toLocal,

    toRoot(frame, near, isWanted = (rootFrame): boolean => toLocal(rootFrame).isPlayed): number {
      const isInLoop = loops && frame >= offset && frame < child.frameCount && active.length > 0;
      const passes = isInLoop
        ? [passAt(outer.toLocal(near).frame), ...active.flatMap(({ start }) => [0, 1].map((i) => passAt(start) + i))]
        : [];
      const pass = passes.find((candidate) => isActive(outerFrameOf(frame, candidate))) ?? 0;
      return outer.toRoot(outerFrameOf(frame, pass), near, isWanted);
    },
  };
}
