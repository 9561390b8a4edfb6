/** Words how the shots of two versions differ. */

import { frameAfter, type TimeChange } from '../edit/time-changes.js';
import { firstTakeOf, type Shot } from '../evaluate/shots.js';
import { longestRisingRun } from '../math/rising-run.js';
import type { Alignment } from './alignment.js';
import { shiftOf } from './shots.js';
import type { Change } from './static-changes.js';

type Origins = Alignment['origins'];

function labelOf({ name, camera, repeat }: Shot): string {
  return `${name ?? camera ?? 'The shot'}${repeat > 0 ? ` #${repeat + 1}` : ''}`;
}

const frameCountText = (count: number): string => `${Math.abs(count)} ${Math.abs(count) === 1 ? 'frame' : 'frames'}`;

function changeOf(shot: Shot, property: string, words: string): Change {
  return { start: shot.start, end: shot.end, property, message: `${labelOf(shot)} ${words}` };
}

/** How many frames of the action lie between the pieces of a shot, and show in none of them. */
function framesBetween(inActionOrder: readonly Shot[]): number {
  let reached = inActionOrder[0].actionStart;
  let count = 0;
  for (const piece of inActionOrder) {
    count += Math.max(0, piece.actionStart - reached);
    reached = Math.max(reached, piece.end + shiftOf(piece));
  }
  return count;
}

/** `pieces` are the shots that `old` has become. */
function trimChanges(old: Shot, pieces: readonly Shot[], changes: readonly TimeChange[]): Change[] {
  const inActionOrder = pieces.toSorted((a, b) => a.actionStart - b.actionStart);
  const [first] = inActionOrder;
  const skipped = framesBetween(inActionOrder);
  const length = old.end - old.start;
  const growth = pieces.reduce((sum, { start, end }) => sum + end - start, 0) - length;
  const movedStart = old.actionStart === 0 ? 0 : frameAfter(old.actionStart, changes);
  const slip = first.actionStart - movedStart;
  if (growth === 0 && skipped === 0) {
    const words = `has slipped, and shows its action from ${frameCountText(slip)} ${slip > 0 ? 'later' : 'earlier'}`;
    return slip === 0 ? [] : [changeOf(first, 'shotSlip', words)];
  }
  const inserted = frameAfter(old.end + shiftOf(old), changes) - movedStart - length;
  const size = growth === 0 ? 'as long as before' : `${frameCountText(growth)} ${growth > 0 ? 'longer' : 'shorter'}`;
  const words = [pieces.length > 1 ? `is ${size} over its ${pieces.length} pieces` : `is ${size}`];
  if (skipped > 0) words.push(`with ${frameCountText(skipped)} cut from its middle`);
  if (inserted !== 0)
    words.push(inserted > 0 ? 'with time inserted in its action' : 'with time taken out of its action');
  if (slip !== 0) words.push(`and starts ${frameCountText(slip)} ${slip > 0 ? 'later' : 'earlier'} in its action`);
  const message = `${labelOf(pieces.length > 1 ? old : first)} ${words.join(', ')}`;
  return [{ start: first.start, end: first.end, property: 'shotLength', message }];
}

function nameChanges(old: Shot, pieces: readonly Shot[]): Change[] {
  const [first] = pieces;
  const change = (property: string, words: string): Change[] => [
    { start: first.start, end: first.end, property, message: `${labelOf(old)} ${words}` },
  ];
  if (pieces.length > 1) return change('shotSplit', `is split into ${pieces.map(labelOf).join(' and ')}`);
  return first.name === old.name ? [] : change('shot', `is now called ${labelOf(first)}`);
}

/** Names the fewest shots whose moves explain the new order. */
function orderChanges(origins: Origins): Change[] {
  const shots = [...origins.keys()];
  const oldStarts = [...origins.values()].map(({ start }) => start);
  const unmoved = new Set(longestRisingRun(oldStarts));
  return shots.flatMap((shot, index) => {
    if (unmoved.has(index)) return [];
    const isEarlier = index === 0 || oldStarts[index + 1] < oldStarts[index];
    const words = isEarlier ? `before ${labelOf(shots[index + 1])}` : `after ${labelOf(shots[index - 1])}`;
    return [changeOf(shot, 'shotOrder', `now comes ${words}`)];
  });
}

export function areTakes(a: string | null, b: string | null): boolean {
  return a !== b && firstTakeOf(a) === firstTakeOf(b);
}

export function takeChanges(origins: Origins): Change[] {
  return [...origins].flatMap(([shot, old]) =>
    areTakes(old.camera, shot.camera) ? [changeOf(shot, 'take', `shows another take, through ${shot.camera}`)] : [],
  );
}

export function recutChanges(
  older: readonly Shot[],
  newer: readonly Shot[],
  origins: Origins,
  changes: readonly TimeChange[],
): Change[] {
  const piecesOf = new Map<Shot, Shot[]>(older.map((old) => [old, []]));
  for (const [shot, old] of origins) piecesOf.get(old)?.push(shot);
  const lastFrame = newer[newer.length - 1].end - 1;
  let gapFrame = 0;
  const edited = [...piecesOf].flatMap(([old, pieces]): Change[] => {
    if (pieces.length === 0) {
      return [{ ...changeOf(old, 'shotRemoved', 'has been removed'), start: gapFrame, end: gapFrame + 1 }];
    }
    gapFrame = Math.min(lastFrame, pieces[pieces.length - 1].end);
    return [...nameChanges(old, pieces), ...trimChanges(old, pieces, changes)];
  });
  const added = newer.filter((shot) => !origins.has(shot)).map((shot) => changeOf(shot, 'shotAdded', 'is a new shot'));
  return [...edited, ...added, ...orderChanges(origins)].sort((a, b) => a.start - b.start);
}
