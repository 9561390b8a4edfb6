/** Merges the cut shot by shot, along with the timeline's length. */

import { actionOf } from '../../document/cut.js';
import type { TimelineDocument } from '../../document/types.js';
import { sourceOf } from '../../evaluate/shots.js';
import { actionShotsOf, cutListOf, type ListedShot, lengthOf, startsOf, toCutShot } from '../cut-list.js';
import { isEqual } from '../difference.js';
import { findTimeChanges, frameAfter, type TimeChange } from '../time-changes.js';
import { mapVersions, type Place, type Side, type Versions } from './clash.js';
import type { Decisions } from './decisions.js';
import { mergeOrder } from './order.js';

/** A shot, in the frames of the merged action. */
export interface KeyedShot extends ListedShot {
  /** The shot of the action that it shows. The halves of a split have the same one. */
  readonly source: string;
  readonly key: string;
}

export interface MergedCut {
  readonly fields: Pick<TimelineDocument, 'cut' | 'frameCount'>;
  /** Where a frame of one version's timeline is in the merged one. It is undefined if its shot has been removed. */
  follow(version: keyof Versions<unknown>, frame: number): number | undefined;
}

function keyedShots(document: TimelineDocument, changes: readonly TimeChange[]): KeyedShot[] {
  const actionShots = actionShotsOf(document);
  const counts = new Map<string, number>();
  const moved = (frame: number): number => (frame === 0 ? 0 : frameAfter(frame, changes));
  return cutListOf(document).map((shot) => {
    const repeat = actionShots.find(({ end }) => end > shot.own.start)?.repeat;
    const source = `${sourceOf({ name: shot.ownName, camera: shot.camera })} ${repeat}`;
    const name = `${source} ${shot.name}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const own = { start: moved(shot.own.start), end: Math.max(moved(shot.own.start) + 1, moved(shot.own.end)) };
    return { ...shot, own, in: moved(shot.in), out: moved(shot.out), source, key: `${name} ${counts.get(name)}` };
  });
}

const labelOf = ({ name, camera }: ListedShot): string => name ?? camera ?? 'shot';
const titleOf = (label: string): string => `How ${label} is cut`;
const windowOf = (shot: KeyedShot | undefined): number[] | undefined => shot && [shot.in, shot.out];

class CutMerger {
  constructor(
    private readonly decisions: Decisions,
    private readonly place: Place,
    private readonly lists: Versions<readonly KeyedShot[]>,
  ) {}

  merge(): readonly KeyedShot[] {
    const { decisions, place, lists } = this;
    const byKey = mapVersions(lists, (list) => new Map(list.map((shot) => [shot.key, shot])));
    const anyShot = (key: string): KeyedShot => (byKey.theirs.get(key) ?? byKey.mine.get(key)) as KeyedShot;
    const splitWinners = this.splitWinners(new Set(byKey.base.keys()));
    const keys = mapVersions(lists, (list) => list.map(({ key }) => key));
    const order = mergeOrder(decisions, place.titledChild('order', 'The order of the shots'), keys, (key) =>
      labelOf(anyShot(key)),
    );
    const shots = order.flatMap((key) => {
      const row = mapVersions(byKey, (shotsByKey) => shotsByKey.get(key));
      const winner = splitWinners.get(anyShot(key).source);
      return (winner ? row[winner] : this.mergeShot(place.titledChild(key, titleOf(labelOf(anyShot(key)))), row)) ?? [];
    });
    const kept = shots.filter((shot) => lengthOf(shot) > 0);
    if (kept.length > 0) return kept;
    return decisions.take(place.titledChild('shots', 'The shots in the cut'), lists, (list) =>
      list.map(labelOf).join(', '),
    );
  }

  /** Where one side has split a shot and the other has changed it too, all its pieces are taken from one side. */
  private splitWinners(baseKeys: ReadonlySet<string>): Map<string, Side> {
    const winners = new Map<string, Side>();
    for (const shot of [...this.lists.mine, ...this.lists.theirs]) {
      if (baseKeys.has(shot.key) || winners.has(shot.source)) continue;
      const pieces = mapVersions(this.lists, (list) => {
        const texts = list.filter(({ source }) => source === shot.source).map((piece) => this.describe(piece));
        return texts.sort().join('; ') || 'removed';
      });
      const place = this.place.titledChild(shot.source, titleOf(shot.ownName ?? labelOf(shot)));
      winners.set(shot.source, this.decisions.sideFor(place, pieces, String));
    }
    return winners;
  }

  private describe(shot: KeyedShot): string {
    const frames = `${this.place.describeFrame(shot.in)} to ${this.place.describeFrame(shot.out - 1)}`;
    return `${labelOf(shot)} has ${lengthOf(shot)} frames, ${frames} of the action`;
  }

  /** One side may trim the start, and the other the end. */
  private mergeShot(place: Place, row: Versions<KeyedShot | undefined>): KeyedShot | undefined {
    const { base, mine, theirs } = row;
    if (base && mine && theirs) {
      const own = isEqual(base.own, mine.own) ? theirs.own : mine.own;
      const edge = (name: 'in' | 'out'): number | undefined => {
        if (mine[name] === base[name]) return theirs[name];
        return theirs[name] === base[name] || theirs[name] === mine[name] ? mine[name] : undefined;
      };
      const first = edge('in');
      const out = edge('out');
      if (first !== undefined && out !== undefined && first < out) return { ...theirs, own, in: first, out };
    }
    const windows = mapVersions(row, windowOf);
    const describe = (window: number[] | undefined): string =>
      window ? this.describe((window === windows.mine ? mine : theirs) as KeyedShot) : 'removed';
    return row[this.decisions.sideFor(place, windows, describe)];
  }
}

/** The frame of `to` that shows the picture on a frame of `from`, or the nearest one of the same shot. */
function followFrame(
  frame: number,
  from: readonly KeyedShot[],
  to: readonly KeyedShot[],
  toAction: (index: number) => number,
): number | undefined {
  const starts = startsOf(to);
  const index = Math.max(
    0,
    startsOf(from)
      .slice(0, -1)
      .findLastIndex((start) => start <= frame),
  );
  const action = toAction(index);
  const nearestIn = (shot: KeyedShot): number => Math.max(shot.in, Math.min(action, shot.out - 1));
  const distanceTo = (shot: KeyedShot): number => Math.abs(nearestIn(shot) - action);
  const [shot] = to.filter(({ source }) => source === from[index].source).sort((a, b) => distanceTo(a) - distanceTo(b));
  return shot && starts[to.indexOf(shot)] + nearestIn(shot) - shot.in;
}

/** It is undefined if neither side has re-cut the timeline or inserted time, so that the fields merge as any others. */
export function mergeCut(
  decisions: Decisions,
  place: Place,
  documents: Versions<TimelineDocument>,
): MergedCut | undefined {
  const { base, mine, theirs } = documents;
  const isRecut = (side: TimelineDocument): boolean =>
    !isEqual(base.cut, side.cut) || base.frameCount !== side.frameCount;
  const hasCut = Boolean(base.cut || mine.cut || theirs.cut);
  if ((!isRecut(mine) && !isRecut(theirs)) || !(hasCut || mine.markers || theirs.markers)) return undefined;

  const lengths = mapVersions(documents, (document) => actionOf(document).frameCount);
  const leader = decisions.sideFor(place.child('frameCount'), lengths);
  const changes = mapVersions(documents, (document) => findTimeChanges(document, documents[leader]));
  const lists = {
    base: keyedShots(base, changes.base),
    mine: keyedShots(mine, changes.mine),
    theirs: keyedShots(theirs, changes.theirs),
  };
  const follower =
    (shots: readonly KeyedShot[]): MergedCut['follow'] =>
    (version, frame): number | undefined => {
      const own = cutListOf(documents[version]);
      const toAction = (index: number): number =>
        frameAfter(own[index].in + frame - startsOf(own)[index], changes[version]);
      return followFrame(
        frame,
        own.map((shot, index) => ({ ...lists[version][index], ...shot })),
        shots,
        toAction,
      );
    };
  if (!hasCut) {
    return { fields: { frameCount: lengths[leader] }, follow: (version, frame) => frameAfter(frame, changes[version]) };
  }
  if (!isRecut(mine) || !isRecut(theirs)) {
    const side = isRecut(mine) ? 'mine' : 'theirs';
    const { cut, frameCount } = documents[side];
    return { fields: { cut, frameCount }, follow: follower(lists[side]) };
  }
  const shots = new CutMerger(decisions, place.child('cut'), lists).merge();
  const isWhole = (shot: KeyedShot, index: number): boolean =>
    Object.keys(toCutShot(shot)).length === 2 && shot.in === (shots[index - 1]?.out ?? 0);
  const frameCount = startsOf(shots)[shots.length];
  const isUncut = frameCount === lengths[leader] && shots.every(isWhole);
  const cut = { ...mine.cut, ...theirs.cut, actionFrameCount: lengths[leader], shots: shots.map(toCutShot) };
  return { fields: { cut: isUncut ? undefined : cut, frameCount }, follow: follower(shots) };
}
