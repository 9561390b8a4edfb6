/** Works out which shots of a version are approved, from the decisions on it and on earlier versions. */
import type { Shot } from '../evaluate/shots.js';
import type { FrameRange } from '../math/range.js';
import type { Decision } from './notes.js';

export type ShotStatus = Decision['status'] | 'awaitingReview';

export interface ReviewedShot extends FrameRange {
  /** No other shot of its version has it. */
  readonly id: string;
  /** Shots with equal fingerprints look and sound the same. A shot without one is like no other. */
  readonly fingerprint?: string;
}

export interface ShotVerdict {
  readonly status: ShotStatus;
  /** For a shot that has changed since it was approved, where the approved one lies. */
  readonly lastApproved?: FrameRange & { readonly version: number };
}

type Ruling = Pick<Decision, 'version' | 'status' | 'shot'>;

/** Gives each shot an id: its name, or else its camera's, with a number from the second use on. */
export function withShotIds<Listed extends Pick<Shot, 'name' | 'camera'>>(
  shots: readonly Listed[],
): (Listed & { id: string })[] {
  const taken = new Set<string>();
  const uses = new Map<string, number>();
  return shots.map((shot) => {
    const label = shot.name || shot.camera || 'No camera';
    let use = uses.get(label) ?? 1;
    let id = label;
    while (taken.has(id)) id = `${label} #${++use}`;
    uses.set(label, use);
    taken.add(id);
    return { ...shot, id };
  });
}

/**
 * The decisions that bear on shots, in their order. A version's approval does for as long as it stands. A request for
 * changes to a whole version does not say which shots are meant, so it only withdraws that version's approval.
 */
export function decisionsOnShots<Given extends Ruling>(decisions: readonly Given[]): Given[] {
  const standing = new Map<number, Given>();
  for (const decision of decisions) if (decision.shot === undefined) standing.set(decision.version, decision);
  return decisions.filter(
    (decision) =>
      decision.shot !== undefined || (decision.status === 'approved' && standing.get(decision.version) === decision),
  );
}

/** The shot of another version that looks and sounds the same. Of several, it is the one with the same id. */
function equalShot({ id, fingerprint }: ReviewedShot, others: readonly ReviewedShot[]): ReviewedShot | undefined {
  if (fingerprint === undefined) return undefined;
  const equals = others.filter((other) => other.fingerprint === fingerprint);
  return equals.find((other) => other.id === id) ?? equals[0];
}

/**
 * Judges each shot of `version`. The last decision on the shot, or on an equal shot of an earlier version, holds.
 *
 * @param decisions From `decisionsOnShots`, the oldest first.
 * @param shotsByVersion The shots of `version`, and of the earlier versions whose decisions are to count.
 */
export function judgeShots(
  version: number,
  decisions: readonly Ruling[],
  shotsByVersion: ReadonlyMap<number, readonly ReviewedShot[]>,
): ShotVerdict[] {
  const covers = (decision: Ruling, shot: ReviewedShot | undefined): boolean =>
    shot !== undefined && (decision.shot === undefined || decision.shot === shot.id);
  const earlier = [...shotsByVersion].filter(([number]) => number < version);
  return (shotsByVersion.get(version) ?? []).map((shot): ShotVerdict => {
    const equals = new Map(earlier.map(([number, shots]) => [number, equalShot(shot, shots)])).set(version, shot);
    const status = decisions.findLast((decision) => covers(decision, equals.get(decision.version)))?.status;
    if (status === 'approved') return { status };
    const verdict = { status: status ?? 'awaitingReview' } as const;
    const namesakes = new Map(earlier.map(([number, shots]) => [number, shots.find(({ id }) => id === shot.id)]));
    const onNamesakes = decisions.filter((decision) => covers(decision, namesakes.get(decision.version)));
    const lastByVersion = new Map(onNamesakes.map((decision) => [decision.version, decision]));
    const approval = onNamesakes.findLast(
      (decision) => decision.status === 'approved' && lastByVersion.get(decision.version) === decision,
    );
    const before = approval && namesakes.get(approval.version);
    if (!before || before === equals.get(approval.version)) return verdict;
    return { ...verdict, lastApproved: { version: approval.version, start: before.start, end: before.end } };
  });
}
