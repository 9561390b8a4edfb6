import { sectionsOfKind } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { quote } from '../error.js';
import type { Activation } from '../evaluate/activation.js';
import type { Curve, CurveSet } from '../evaluate/curve.js';
import type { Evaluator } from '../evaluate/evaluator.js';
import { NONE, Offset, ROW } from '../evaluate/row-layout.js';
import { cameraOf, shotOf } from '../evaluate/state.js';
import { framesText } from '../math/frame-number.js';
import { secondsToFrames } from '../math/frame-rate.js';
import { areSameNumbers } from '../picture/frame-change.js';
import type { FrameRule, RuleFinding } from './finding.js';
import { FindingRuns } from './finding-runs.js';
import { isFadedOut, liveCut } from './live-cut.js';
import { effectsOf } from './timeline-differences.js';

/** A camera may come to rest this long before its shot ends. */
const MAX_HOLD_SECONDS = 0.5;
/** The kinds besides keys that keep a camera, or what carries it, moving. */
const MOVING_KINDS: readonly string[] = ['follow', 'lookAt', 'shake', 'clip'];

interface WatchedShot {
  readonly name: string | null;
  readonly camera: string | null;
  readonly index: number | undefined;
  /** The last frames on which its camera was animated, and on which it could be seen. */
  lastAnimated?: number;
  lastSeen: number;
  /** The values of its camera and of what carries that, and on how many frames they have changed. */
  values?: readonly number[];
  steps: number;
}

/** The frame on which a curve's keys end. A curve that never changes has none to run past. */
function endOfKeys({ keys, count, stride, width, after }: Curve): number {
  const changes = keys.some((value, i) => i % stride > 0 && i % stride <= width && value !== keys[i % stride]);
  if (!changes) return Number.NEGATIVE_INFINITY;
  return after.mode === 'constant' ? keys[(count - 1) * stride] : Number.POSITIVE_INFINITY;
}

/** Finds cuts that overlap, shots that run past their cameras, and blends that a re-cut has parted from their shots. */
export class ShotRule implements FrameRule {
  private readonly runs = new FindingRuns();
  private readonly found: RuleFinding[] = [];
  private readonly keyEnds = new Map<unknown, number>();
  private shot: WatchedShot | undefined;
  /** Whether a cut has played yet. A timeline with none has no shots to run too long. */
  private hasCuts = false;

  constructor(
    private readonly document: TimelineDocument,
    private readonly evaluator: Evaluator,
  ) {}

  checkFrame(frame: number): number {
    const { pose, span } = this.evaluator;
    const next: WatchedShot = {
      name: shotOf(pose),
      camera: cameraOf(pose),
      index: span?.shotIndex,
      lastSeen: frame,
      steps: 0,
    };
    let { shot } = this;
    if (!shot || shot.name !== next.name || shot.camera !== next.camera || shot.index !== next.index) {
      if (span && shot?.index !== next.index) this.checkBlend(frame, shot, next);
      this.endShot();
      shot = next;
      this.shot = next;
    }
    const lineage = this.lineageOf(shot.camera);
    const values = [...lineage].flatMap((row) => [...pose.values.subarray(row * ROW, row * ROW + Offset.parent)]);
    if (shot.values && !areSameNumbers(shot.values, values)) shot.steps++;
    shot.values = values;
    if (this.isAnimated(lineage)) shot.lastAnimated = frame;
    if (!isFadedOut(this.evaluator)) shot.lastSeen = frame;
    const cut = liveCut(this.evaluator);
    if (cut) this.checkOverlap(frame, cut);
    else this.checkSequenceEnds(frame);
    return 0;
  }

  findings(): RuleFinding[] {
    this.endShot();
    return [...this.found, ...this.runs.findings((frames) => framesText(frames, this.document))];
  }

  /** The rows of a camera and of its ancestors. */
  private lineageOf(camera: string | null): Set<number> {
    const { pose } = this.evaluator;
    const lineage = new Set<number>();
    let row = pose.scene.indexOf.get(camera ?? '') ?? NONE;
    for (; row !== NONE && !lineage.has(row); row = pose.values[row * ROW + Offset.parent]) lineage.add(row);
    return lineage;
  }

  private isAnimated(lineage: ReadonlySet<number>): boolean {
    return this.evaluator.active.list.some(({ row: driven, behavior, data, frame }) => {
      if (!lineage.has(driven)) return false;
      if (behavior.kind !== 'keys') return MOVING_KINDS.includes(behavior.kind);
      const end = this.keyEnds.get(data) ?? Math.max(...(data as CurveSet).curves.map(endOfKeys));
      this.keyEnds.set(data, end);
      return frame < end;
    });
  }

  private endShot(): void {
    const { shot } = this;
    this.shot = undefined;
    if (shot?.lastAnimated === undefined || shot.camera === null || (shot.name === null && !this.hasCuts)) return;
    // A camera that steps once from one place to another is locked off in both.
    if (shot.steps < 2) return;
    const held = { start: shot.lastAnimated + 1, end: shot.lastSeen + 1 };
    if (held.end - held.start <= secondsToFrames(MAX_HOLD_SECONDS, this.evaluator.template.rate)) return;
    const message =
      `The shot ${quote(shot.name ?? shot.camera)} runs past the keys of ${quote(shot.camera)}, ` +
      `which stands still on ${framesText(held, this.document)}.`;
    this.found.push({ rule: 'shot-past-camera', frame: held.start, endFrame: held.end, object: shot.camera, message });
  }

  /** A higher bias or priority, or an ease, shows that an overlap is meant. */
  private checkOverlap(frame: number, cut: Activation): void {
    this.hasCuts = true;
    const cameraOfCut = ({ behavior, data, work }: Activation): string =>
      work.instance.resolve(behavior.cut?.(data).camera as string);
    const labelOf = (each: Activation): string =>
      quote(each.section.name ?? each.work.instance.label ?? cameraOfCut(each));
    for (const other of this.evaluator.active.list) {
      if (other === cut || !other.behavior.cut || other.weight < 1 || cut.weight < 1) continue;
      if (other.bias !== cut.bias || other.section.priority !== cut.section.priority) continue;
      const shown = labelOf(cut);
      const hidden = labelOf(other);
      this.runs.add(frame, {
        rule: 'overlapping-cuts',
        object: cameraOfCut(other),
        key: `${shown} ${hidden}`,
        describe: (frames) => `The cuts to ${hidden} and ${shown} overlap on ${frames}, where only ${shown} shows.`,
      });
    }
  }

  private checkSequenceEnds(frame: number): void {
    for (const { work, childClock } of this.evaluator.active.list) {
      const id = work.child?.sequence;
      const sequence = id === undefined ? undefined : this.document.sequences[id];
      if (!sequence || !childClock || childClock.frame < sequence.frameCount) continue;
      const [cut] = sectionsOfKind('cameraCut', sequence);
      if (!cut || !work.child) continue;
      const shot = quote(work.child.label ?? id);
      this.runs.add(frame, {
        rule: 'shot-past-camera',
        object: work.child.resolve(cut.section.camera),
        key: shot,
        describe: (frames) => `The shot ${shot} runs past the end of its sequence, and has no camera on ${frames}.`,
      });
    }
  }

  private checkBlend(frame: number, before: WatchedShot | undefined, shot: WatchedShot): void {
    const from = effectsOf(this.evaluator).blended?.blend?.from;
    // The second half of a split shot carries on with the blend of the first.
    if (from === undefined || before?.camera === from || before?.camera === shot.camera) return;
    const message = `The shot ${quote(shot.name ?? shot.camera)} blends in from ${quote(from)}, which no longer comes before it.`;
    this.found.push({ rule: 'blend-from-elsewhere', frame, object: from, message });
  }
}
