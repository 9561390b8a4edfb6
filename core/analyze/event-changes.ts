/** Words the changes to the events that a game receives. They alter no picture. */
import { quote } from '../error.js';
import { eventsBetween, type TimelineEvent } from '../evaluate/events.js';
import type { Template } from '../evaluate/template.js';
import { frameNumber, type Numbering } from '../math/frame-number.js';
import { countPassing } from '../math/range.js';
import { snap } from '../math/ticks.js';
import type { AlignedRange } from './alignment.js';
import type { Change } from './static-changes.js';
import type { WorkBudget } from './work-budget.js';

/** The units that it takes to find one event and to pair it. */
const EVENT_WORK = 30;

interface Firing {
  readonly frame: number;
  /** The frame of the older version that shows the same moment. It is undefined on a frame that is new. */
  readonly baseFrame: number | undefined;
  readonly name: string;
  /** Equal payloads have the same number. */
  readonly payload: number;
  /** Its place in the order in which its version's events fire. */
  readonly order: number;
}

/** The fields in which two events must agree to count as the same one, from the surest pairing to the least sure. */
const PAIRINGS: readonly (readonly (keyof Firing)[])[] = [
  ['baseFrame', 'name', 'payload'],
  ['frame', 'name', 'payload'],
  ['baseFrame', 'name'],
  ['name', 'payload'],
  ['baseFrame', 'payload'],
  ['name'],
];

function withSortedFields(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Makes a function that numbers payloads by their content. A loop repeats one payload, which is read only once. */
function payloadNumberer(): (payload: unknown) => number {
  const byIdentity = new Map<unknown, number>();
  const byText = new Map<string, number>();
  return (payload) => {
    const known = byIdentity.get(payload);
    if (known !== undefined) return known;
    const text = JSON.stringify(payload, withSortedFields);
    const number = byText.get(text) ?? byText.size;
    byText.set(text, number);
    byIdentity.set(payload, number);
    return number;
  };
}

/** It goes a frame at a time, so that the budget can stop a loop that fires too many events. */
function* eventsOf(template: Template, budget: WorkBudget): Generator<TimelineEvent> {
  if (!template.field.hasEvents) return;
  for (let frame = 0; frame < template.frameCount; frame++) {
    const events = eventsBetween(template, frame, frame + 1);
    budget.spend(1 + EVENT_WORK * events.length);
    yield* events;
  }
}

function baseFrameOf(aligned: readonly AlignedRange[], frame: number): number | undefined {
  const range = aligned[countPassing(aligned.length, (i) => aligned[i].end <= frame)];
  return range && range.start <= frame ? snap(range.baseStart + frame - range.start) : undefined;
}

/** For each newer event that the older version has too, the older one. */
function pairEvents(older: readonly Firing[], newer: readonly Firing[]): Map<Firing, Firing> {
  const origins = new Map<Firing, Firing>();
  for (const fields of PAIRINGS) {
    const keyOf = (event: Firing): string => JSON.stringify(fields.map((field) => event[field]));
    const paired = new Set(origins.values());
    const waiting = new Map<string, Firing[]>();
    for (const old of older.filter((event) => !paired.has(event)).reverse()) {
      const key = keyOf(old);
      const alike = waiting.get(key) ?? [];
      alike.push(old);
      waiting.set(key, alike);
    }
    for (const event of newer) {
      const old = origins.has(event) ? undefined : waiting.get(keyOf(event))?.pop();
      if (old) origins.set(event, old);
    }
  }
  return origins;
}

function numberOf({ frame }: Firing, numbering: Numbering): number {
  return Number(frameNumber(frame, numbering).toFixed(6));
}

/** An event that has only moved along with its picture has not changed. */
export function eventChanges(
  [base, next]: readonly Numbering[],
  templates: readonly Template[],
  aligned: readonly AlignedRange[],
  budget: WorkBudget,
): Change[] {
  const numberPayload = payloadNumberer();
  const firingsOf = (template: Template, toBase: (frame: number) => number | undefined): Firing[] =>
    Array.from(eventsOf(template, budget), ({ frame, name, payload }, order) => ({
      frame,
      baseFrame: toBase(frame),
      name,
      payload: numberPayload(payload),
      order,
    }));
  const older = firingsOf(templates[0], (frame) => frame);
  const newer = firingsOf(templates[1], (frame) => baseFrameOf(aligned, frame));
  const origins = pairEvents(older, newer);

  const wordsFor = (event: Firing): string | undefined => {
    const old = origins.get(event);
    const place = `frame ${numberOf(event, next)}`;
    if (!old) return `now fires on ${place}`;
    if (old.name !== event.name) return `replaces ${quote(old.name)} on ${place}`;
    const hasOtherPayload = old.payload !== event.payload;
    if (old.frame !== event.baseFrame && old.frame !== event.frame) {
      return `has moved from frame ${numberOf(old, base)} to ${place}${hasOtherPayload ? ', with another payload' : ''}`;
    }
    if (hasOtherPayload) return `has another payload on ${place}`;
    const previous = newer[event.order - 1];
    const oldPrevious = previous?.frame === event.frame ? origins.get(previous) : undefined;
    const isReordered = oldPrevious?.frame === old.frame && oldPrevious.order > old.order;
    return isReordered ? `now fires after ${quote(previous.name)} on ${place}` : undefined;
  };
  const changeOf = (name: string, frame: number, words: string): Change => {
    const start = Math.min(Math.floor(frame), templates[1].frameCount - 1);
    return { start, end: start + 1, property: 'events', message: `The event ${quote(name)} ${words}` };
  };
  /** Where an older frame is in the newer version. One that has been cut out keeps its number. */
  const newFrameOf = (frame: number): number => {
    budget.spend(aligned.length);
    const range = aligned.find(({ start, end, baseStart }) => baseStart <= frame && frame < baseStart + end - start);
    return range ? range.start + frame - range.baseStart : frame;
  };
  const changed = newer.flatMap((event) => {
    const words = wordsFor(event);
    return words ? [changeOf(event.name, event.frame, words)] : [];
  });
  const kept = new Set(origins.values());
  const removed = older
    .filter((old) => !kept.has(old))
    .map((old) =>
      changeOf(old.name, newFrameOf(old.frame), `no longer fires, and was on frame ${numberOf(old, base)}`),
    );
  return [...changed, ...removed].sort((a, b) => a.start - b.start);
}
