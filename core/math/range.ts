/** The frames from `start` up to, but not including, `end`. */
export interface FrameRange {
  readonly start: number;
  readonly end: number;
}

/** The same frames as sorted ranges that neither overlap nor touch. Empty ranges are dropped. */
export function mergeRanges(ranges: readonly FrameRange[]): FrameRange[] {
  const merged: FrameRange[] = [];
  for (const range of ranges.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && range.start <= last.end) {
      merged[merged.length - 1] = { start: last.start, end: Math.max(last.end, range.end) };
    } else {
      merged.push({ start: range.start, end: range.end });
    }
  }
  return merged;
}

/** How many of the indices below `length` pass `test`, given that all that pass come first. */
export function countPassing(length: number, test: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The whole frames of a range whose ends are whole. */
export function framesIn({ start, end }: FrameRange): number[] {
  return Array.from({ length: end - start }, (_, i) => start + i);
}

/** Up to `most` whole frames, spread evenly from a timeline's first to its last. */
export function spreadFrames(frameCount: number, most: number): number[] {
  const count = Math.min(frameCount, most);
  return Array.from({ length: count }, (_, i) => Math.round((i * (frameCount - 1)) / Math.max(1, count - 1)));
}

export const overlaps = (a: FrameRange, b: FrameRange): boolean => a.start < b.end && b.start < a.end;

/** Of ranges that lie end to end, the one that holds a frame. A frame beyond either end gets the range at that end. */
export function rangeAt<Range extends FrameRange>(ranges: readonly Range[], frame: number): Range {
  const endedCount = countPassing(ranges.length, (i) => ranges[i].end <= frame);
  return ranges[Math.min(ranges.length - 1, endedCount)];
}
