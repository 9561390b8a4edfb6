import { playedRanges } from '../evaluate/spans.js';
import type { Field, Segment, Template } from '../evaluate/template.js';
import type { FrameRange } from '../math/range.js';
import { snap } from '../math/ticks.js';

/** The segments of a field that overlap a range, in order. Each compiles as it is reached. */
export function* segmentsOf(field: Field, { start, end }: FrameRange): Generator<Segment> {
  for (let frame = snap(start); frame < end; ) {
    const segment = field.segmentAt(frame);
    yield segment;
    frame = segment.end;
  }
}

function* compileField(field: Field, range: FrameRange, visited: Set<Field>): Generator<void> {
  for (const segment of segmentsOf(field, range)) {
    for (const work of segment.work) {
      // Reading a section's data compiles it.
      void work.section.data;
      const loopField = segment.loops?.get(work);
      if (!loopField || visited.has(loopField)) continue;
      visited.add(loopField);
      yield* compileField(loopField, work.child?.loop as FrameRange, visited);
    }
    yield;
  }
}

/** Compiles a range one segment at a time, for a caller that has its own idea of how much to do at once. */
export function* compileSteps(template: Template, range?: FrameRange): Generator<void> {
  const visited = new Set<Field>();
  for (const { start, end, shift, action } of playedRanges(template, range ?? { start: 0, end: template.frameCount })) {
    action.keptAt(0);
    yield* compileField(action.field, { start: start + shift, end: end + shift }, visited);
  }
}

/** Compiles a range now, by default all of it, so that playing it compiles nothing. Returns the same template. */
export function precompile(template: Template, range?: FrameRange): Template {
  for (const _ of compileSteps(template, range));
  return template;
}

export interface SliceOptions {
  /** This is called between slices. Resolve its promise when the next slice may run, or reject it to stop. */
  readonly schedule: () => Promise<unknown>;
  /** How many segments a slice compiles. It is 64 by default. */
  readonly segmentsPerSlice?: number;
  readonly range?: FrameRange;
}

/** Does what `precompile` does, in slices that you schedule. The template can be played in the meantime. */
export async function precompileInSlices(template: Template, options: SliceOptions): Promise<Template> {
  const { schedule, segmentsPerSlice = 64, range } = options;
  let done = 0;
  for (const _ of compileSteps(template, range)) {
    done++;
    if (done % segmentsPerSlice === 0) await schedule();
  }
  return template;
}
