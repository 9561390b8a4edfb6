import { countPassing, type FrameRange } from '../math/range.js';
import { snap, TICK } from '../math/ticks.js';
import { applyTransform, invertTransform } from '../math/time-mapping.js';
import { type PlayedRange, playedRanges } from './spans.js';
import type { Field, Loop, Segment, Template, Work } from './template.js';
import type { CompiledEvent } from './track-behavior.js';

export interface TimelineEvent {
  /** The frame of the root on which it fires. */
  readonly frame: number;
  readonly name: string;
  /** The event's data. It is shared with the document, so do not change it. */
  readonly payload: unknown;
  readonly sequenceId: number;
}

/** An event, at an unrounded frame of the field being searched. */
interface Hit {
  frame: number;
  readonly event: CompiledEvent;
  readonly work: Work;
}

function holds({ start, end }: FrameRange, frame: number): boolean {
  return snap(frame) >= start && snap(frame) < end;
}

function searchSection(work: Work, from: number, to: number): Hit[] {
  const events = work.section.behavior.events?.(work.section.data) ?? [];
  const fieldFrameOf = (event: CompiledEvent): number => invertTransform(work.instance, event.frame);
  const countBefore = (frame: number): number => countPassing(events.length, (i) => fieldFrameOf(events[i]) < frame);
  const inRange = events.slice(countBefore(from), countBefore(to));
  return inRange.map((event) => ({ frame: fieldFrameOf(event), event, work }));
}

function searchLoop(field: Field, loop: Loop, from: number, to: number): Hit[] {
  const period = loop.end - loop.start;
  const first = applyTransform(loop, from);
  const last = applyTransform(loop, to);
  const hits: Hit[] = [];
  let wholePass: Hit[] | undefined;
  for (let pass = Math.max(0, Math.floor(first / period)); pass * period <= last; pass++) {
    const wrapped = pass * period - loop.start;
    let found: Hit[];
    if (first - wrapped <= loop.start && last - wrapped >= loop.end) {
      wholePass ??= search(field, loop.start, loop.end);
      found = wholePass;
      // A loop can wrap millions of times in a step, so skip to its last pass if the others hold nothing.
      if (found.length === 0) pass = Math.max(pass, Math.floor(last / period) - 1);
    } else {
      found = search(field, Math.max(loop.start, first - wrapped), Math.min(loop.end, last - wrapped));
    }
    for (const hit of found) hits.push({ ...hit, frame: invertTransform(loop, hit.frame + wrapped) });
  }
  return hits;
}

function searchSegment(segment: Segment, from: number, to: number): Hit[] {
  return segment.outline
    .flatMap((work) => {
      const field = segment.loops?.get(work);
      if (field) return field.hasEvents ? searchLoop(field, work.child?.loop as Loop, from, to) : [];
      return work.section.behavior.events ? searchSection(work, from, to) : [];
    })
    .filter(({ frame }) => holds(segment, frame));
}

/**
 * Every event from `from` to `to`, and perhaps some within a tick outside. An event's frame never depends on the
 * range, so a caller that then filters by that frame sees each event in exactly one of two adjoining ranges.
 */
function search(field: Field, from: number, to: number): Hit[] {
  const hits: Hit[] = [];
  for (let frame = snap(from - TICK); frame <= to + TICK; ) {
    const segment = field.segmentAt(frame);
    const found = searchSegment(segment, Math.max(from, segment.start) - TICK, Math.min(to, segment.end) + TICK);
    for (const hit of found) hits.push(hit);
    frame = segment.end;
  }
  return hits;
}

function searchPlayed({ start, end, shift, action }: PlayedRange): Hit[] {
  const hits = search(action.field, start + shift, end + shift).map((hit) => ({ ...hit, frame: hit.frame - shift }));
  return hits.filter(({ frame }) => holds({ start, end }, frame));
}

/** The events on the root frames from `from` up to, but not including, `to`: by frame, then as in the document. */
export function eventsBetween(template: Template, from: number, to: number): TimelineEvent[] {
  const range = { start: snap(Math.max(0, from)), end: snap(Math.min(to, template.frameCount)) };
  if (!template.field.hasEvents || !(range.start < range.end)) return [];
  return playedRanges(template, range)
    .flatMap((played) => searchPlayed(played))
    .map(({ frame, event, work }) => ({
      frame: snap(frame),
      name: event.name,
      payload: event.payload ?? null,
      sequenceId: work.instance.id,
    }))
    .sort((a, b) => a.frame - b.frame);
}

const WINDOW_FRAMES = 600;

/**
 * Finds the events that one player's steps cross. It looks ahead by a window of frames, so that a step which crosses no
 * event allocates nothing.
 */
export class EventSweeper {
  /** The two ends of a step, which may go in either direction. Set them, and then call `sweep`. */
  from = Number.NaN;
  to = Number.NaN;
  private template: Template | undefined;
  private window: FrameRange = { start: 0, end: 0 };
  private events: readonly TimelineEvent[] = [];
  /** How many of `events` lie before the playhead. */
  private passed = 0;

  /** Appends the events that the step crosses, in the order that it does. */
  sweep(template: Template, crossed: TimelineEvent[]): void {
    const { from, to } = this;
    if (template !== this.template || Math.min(from, to) < this.window.start || Math.max(from, to) > this.window.end) {
      this.template = template;
      this.window =
        to > from ? { start: from, end: snap(to + WINDOW_FRAMES) } : { start: snap(to - WINDOW_FRAMES), end: from };
      this.events = eventsBetween(template, this.window.start, this.window.end);
      this.passed = 0;
    }
    const { events } = this;
    while (this.passed < events.length && events[this.passed].frame < from) this.passed++;
    while (this.passed > 0 && events[this.passed - 1].frame >= from) this.passed--;
    while (this.passed < events.length && events[this.passed].frame < to) crossed.push(events[this.passed++]);
    while (this.passed > 0 && events[this.passed - 1].frame >= to) crossed.push(events[--this.passed]);
  }
}
