import { segmentsOf } from '../compile/precompile.js';
import { PlayblastError } from '../error.js';
import { playedRanges } from '../evaluate/spans.js';
import type { Field, Template } from '../evaluate/template.js';
import type { FrameRange } from '../math/range.js';
import { snap } from '../math/ticks.js';

export interface WorkDescription {
  readonly kind: string;
  readonly track: string;
  readonly section: string;
  /** The object that it drives, after every binding has been applied. */
  readonly object: string | null;
  readonly sequence: string | null;
  readonly sequenceId: number;
  readonly bias: number;
  readonly group: number;
  readonly priority: number;
  /** For a looping sub-sequence, its own field, in its own frames. */
  readonly loop?: { readonly segments: readonly SegmentDescription[] };
}

export interface SegmentDescription extends FrameRange {
  readonly work: readonly WorkDescription[];
}

const MAX_ENTRIES = 200_000;

/** The evaluation field over a range, as plain data. The first and last segments are cut to the range. */
export function describeField(template: Template, range: FrameRange): SegmentDescription[] {
  let entries = 0;
  const describe = (field: Field, window: FrameRange): SegmentDescription[] =>
    Array.from(segmentsOf(field, window), ({ start, end, work, loops }) => {
      entries += 1 + work.length;
      if (entries > MAX_ENTRIES) {
        throw new PlayblastError(
          'invalid-option',
          `this part of the field has over ${MAX_ENTRIES} entries; ask for fewer frames`,
          { path: 'to' },
        );
      }
      return {
        start: Math.max(start, window.start),
        end: Math.min(end, window.end),
        work: work.map((item): WorkDescription => {
          const { section, instance, child } = item;
          const inner = loops?.get(item);
          const description: WorkDescription = {
            kind: section.behavior.kind,
            track: section.trackId,
            section: section.id,
            object: section.object === undefined ? null : instance.resolve(section.object),
            sequence: instance.sequence ?? null,
            sequenceId: instance.id,
            bias: instance.bias,
            group: section.behavior.group,
            priority: section.priority,
          };
          if (!inner || !child?.loop) return description;
          return { ...description, loop: { segments: describe(inner, child.loop) } };
        }),
      };
    });
  return playedRanges(template, range).flatMap(({ start, end, shift, action }) =>
    describe(action.field, { start: start + shift, end: end + shift }).map((segment) => ({
      ...segment,
      start: snap(segment.start - shift),
      end: snap(segment.end - shift),
    })),
  );
}
