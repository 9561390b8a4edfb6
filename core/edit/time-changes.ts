/** Finds where time was put into an action, or taken out, from how its keys and sections have moved. */
import { actionOf } from '../document/cut.js';
import { activeRange } from '../document/defaults.js';
import { channelEntries, isCustomTrack, sectionsOfKind } from '../document/traverse.js';
import type { Section, SectionOf, Sequence, TimelineDocument } from '../document/types.js';
import { longestRisingRun } from '../math/rising-run.js';
import { snap } from '../math/ticks.js';
import { toOuterFrame } from '../math/time-mapping.js';
import { movedFrame, type TimeChange } from './shift-time.js';

export type { TimeChange };

/** The share of the compared frames that must have moved together. The rest may have been edited by hand. */
const MIN_AGREEMENT = 0.8;

/** Where a frame of the older action is in the newer one. Each change counts in the frames that the last one left. */
export function frameAfter(frame: number, changes: readonly TimeChange[]): number {
  return changes.reduce(movedFrame, frame);
}

/** The action's frames of the keys and of the sections' starts, by what they are. Each sequence is read once. */
function landmarksOf(action: TimelineDocument): Map<string, number[]> {
  const landmarks = new Map<string, number[]>();
  const visited = new Set<string>();
  const visit = (id: string, sequence: Sequence, toAction: (frame: number) => number): void => {
    for (const track of sequence.tracks) {
      if (isCustomTrack(track)) continue;
      const add = (what: string, frame: number): void => {
        const key = `${id} ${track.kind} ${'object' in track && track.object} ${what}`;
        const frames = landmarks.get(key) ?? [];
        frames.push(snap(toAction(frame)));
        landmarks.set(key, frames);
      };
      for (const section of track.sections as readonly Section[]) {
        if (section.start) add(`start ${section.name}`, section.start);
        if (track.kind === 'event') for (const key of (section as SectionOf<'event'>).keys) add(key.name, key.frame);
        if (track.kind !== 'keys') continue;
        for (const [name, keys] of channelEntries((section as SectionOf<'keys'>).channels)) {
          for (const key of keys) add(`${name} ${key.value}`, key.frame);
        }
      }
    }
    for (const { section } of sectionsOfKind('subsequence', sequence)) {
      if (visited.has(section.sequence)) continue;
      visited.add(section.sequence);
      visit(section.sequence, action.sequences[section.sequence], (frame) => toAction(toOuterFrame(section, frame)));
    }
  };
  visit('', action, (frame) => frame);
  return landmarks;
}

/** For each frame of the older action that has landmarks, the farthest that one has moved in the direction `sign`. */
function movesOf(base: TimelineDocument, next: TimelineDocument, sign: number): [frame: number, distance: number][] {
  const newer = landmarksOf(next);
  const moves = new Map<number, number>();
  for (const [key, frames] of landmarksOf(base)) {
    const others = newer.get(key);
    if (others?.length !== frames.length) continue;
    for (const [index, frame] of frames.entries()) {
      const distance = snap(sign * (others[index] - frame));
      moves.set(frame, Math.max(distance, moves.get(frame) ?? distance));
    }
  }
  return [...moves].sort(([a], [b]) => a - b);
}

/** A sound is split where time is inserted, which gives the exact frame. */
function splitOfSound(next: TimelineDocument, after: number, { frame, count }: TimeChange): number | undefined {
  const ranges = sectionsOfKind('audio', next).map(({ section }) => activeRange(section, next));
  const starts = new Set(ranges.map(({ start }) => start));
  return ranges.find(({ end }) => end > after && end <= frame && starts.has(end + Math.max(0, count)))?.end;
}

/**
 * The changes of time that turn one version's action into another's, the earliest first. Between two keys nothing
 * tells where a change was made, so it is put at the later one.
 */
export function findTimeChanges(baseDocument: TimelineDocument, nextDocument: TimelineDocument): TimeChange[] {
  const base = actionOf(baseDocument);
  const next = actionOf(nextDocument);
  const growth = next.frameCount - base.frameCount;
  if (growth === 0 || base.fps !== next.fps) return [];
  const sign = Math.sign(growth);
  const moves = movesOf(base, next, sign);
  const possible = moves.filter(([, by]) => Number.isInteger(by) && by >= 0 && by <= Math.abs(growth));
  const agreed = longestRisingRun(possible.map(([, distance]) => distance)).map((index) => possible[index]);
  if (agreed.length < MIN_AGREEMENT * moves.length) return [];
  const changes: TimeChange[] = [];
  let total = 0;
  let lastFrame = -1;
  for (const [oldFrame, distance] of agreed) {
    const count = sign * distance - total;
    const frame = Math.floor(oldFrame) + total + Math.min(0, count);
    if (count !== 0) {
      if (frame < Math.max(0, Math.floor(lastFrame)) || oldFrame > base.frameCount) return [];
      changes.push({ frame: splitOfSound(next, lastFrame, { frame, count }) ?? frame, count });
    }
    total += count;
    lastFrame = oldFrame + total;
  }
  return changes;
}
