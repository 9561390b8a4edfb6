/** Makes a curve with few keys from the samples of every frame. Between two keys, a player interpolates linearly. */

export type Numbers = readonly number[];

/** How a curve's values are compared, and how far the curve may stray from its samples. */
export interface Measure {
  readonly width: number;
  readonly tolerance: number;
  /** `step` never interpolates. `rotation` measures in radians, and normalises what it interpolates. */
  readonly kind: 'linear' | 'rotation' | 'step';
}

/** One frame's value, and its values just after that and just before the next frame. */
export interface Interval {
  readonly start: Numbers;
  readonly afterStart: Numbers;
  readonly beforeEnd: Numbers;
}

/** How far inside an interval, in frames, its two other values are taken. */
export const NUDGE = 1 / 1024;
/** A change over one nudge is a jump if it is this many times what the speed over the interval explains. */
const JUMP_RATIO = 16;
/** An interval holds a jump if its value changes this many times as much as the speeds at its ends explain. */
const INNER_JUMP_RATIO = 4;
/** Every sample since the last key is checked against each longer span, so a span that moves is kept this short. */
const MAX_PENDING = 128;
/** A change this small comes from rounding alone. */
const ROUNDING = 1e-10;

interface Sample {
  readonly frame: number;
  readonly value: Numbers;
}

// These run for every number of every object on every frame, so they are loops that allocate nothing.

function dot(a: Numbers, b: Numbers): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The distance from `a` times `factor` to `b`. */
function gap(a: Numbers, factor: number, b: Numbers): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] * factor - b[i]) ** 2;
  return Math.sqrt(sum);
}

export class CurveBuilder {
  /** Each key's frame, and then its value. Two keys on one frame make a jump. */
  private readonly keys: number[] = [];
  private lastKey: Sample | undefined;
  /** The samples since the last key. The span from that key to the last of them fits them all. */
  private pending: Sample[] = [];
  /** The last interval, which is closed once the value of the next frame is known. */
  private open: Interval | undefined;
  private openFrame = 0;

  constructor(readonly measure: Measure) {}

  /** The value with which the last interval ends. */
  get latest(): Numbers | undefined {
    return this.open?.beforeEnd;
  }

  get keyCount(): number {
    return this.keys.length / (1 + this.measure.width);
  }

  /** Adds the interval from `frame` to the next. Over any frames that are skipped, the value stays as it was. */
  addInterval(frame: number, interval: Interval): void {
    const { open } = this;
    if (open && this.openFrame + 1 < frame) {
      this.closeInterval(open, open.beforeEnd);
      this.addSample(frame, open.beforeEnd);
      if (this.distance(open.beforeEnd, interval.start) > 0) this.addJump(frame, interval.start);
    } else if (open) {
      this.closeInterval(open, interval.start);
    } else {
      this.addJump(frame, interval.start);
    }
    this.open = interval;
    this.openFrame = frame;
  }

  /** The keys, as `1 + width` numbers each. A curve that never changes has one. */
  finish(): number[] {
    if (this.open) this.closeInterval(this.open, this.open.beforeEnd);
    const last = this.pending.at(-1);
    const isStill = this.pending.every(
      ({ value }) => this.distance(value, (this.lastKey as Sample).value) <= this.measure.tolerance,
    );
    if (last && !isStill) this.addKey(last);
    return this.keys;
  }

  private closeInterval({ start, afterStart, beforeEnd }: Interval, next: Numbers): void {
    const frame = this.openFrame;
    const { tolerance, kind } = this.measure;
    const startSpeed = this.distance(start, afterStart) / NUDGE;
    const travel = this.distance(start, beforeEnd);
    const lastStep = this.distance(beforeEnd, next);
    const jumpsAtEnd = lastStep > Math.max(tolerance, JUMP_RATIO * NUDGE * Math.max(travel, startSpeed));
    const endSpeed = jumpsAtEnd ? 0 : lastStep / NUDGE;
    const jumpsInside = travel > tolerance && travel > INNER_JUMP_RATIO * Math.max(startSpeed, endSpeed);
    const isHeld = kind === 'step' || jumpsInside;
    if (!isHeld && !jumpsAtEnd) {
      this.addSample(frame + 1, next);
      return;
    }
    const end = isHeld ? start : beforeEnd;
    this.addSample(frame + 1, end);
    if (this.distance(end, next) > 0) this.addJump(frame + 1, next);
  }

  private addSample(frame: number, given: Numbers): void {
    const key = this.lastKey as Sample;
    const last = this.pending.at(-1);
    const sample = { frame, value: this.aligned(given, (last ?? key).value) };
    // While nothing changes, only the latest sample matters.
    const drift = last ? this.distance(key.value, last.value) + this.distance(key.value, sample.value) : Infinity;
    if (this.pending.length === 1 && drift <= ROUNDING) {
      this.pending = [sample];
      return;
    }
    if (last && (this.pending.length === MAX_PENDING || !this.fits(key, sample))) this.addKey(last);
    this.pending.push(sample);
  }

  private addJump(frame: number, value: Numbers): void {
    const last = this.pending.at(-1);
    if (last) this.addKey(last);
    this.addKey({ frame, value });
  }

  private addKey(sample: Sample): void {
    this.keys.push(sample.frame, ...sample.value);
    this.lastKey = sample;
    this.pending = [];
  }

  private fits(from: Sample, to: Sample): boolean {
    // A player can normalise only what lies between rotations that are less than half a turn apart.
    if (this.measure.kind === 'rotation' && dot(from.value, to.value) < 0) return false;
    const between = from.value.slice();
    for (const { frame, value } of this.pending) {
      const u = (frame - from.frame) / (to.frame - from.frame);
      for (let i = 0; i < between.length; i++) between[i] = from.value[i] + (to.value[i] - from.value[i]) * u;
      if (this.distance(between, value) > this.measure.tolerance) return false;
    }
    return true;
  }

  /** A quaternion and its negation are one rotation, and a key must be on the side of the one before. */
  private aligned(value: Numbers, before: Numbers): Numbers {
    return this.measure.kind === 'rotation' && dot(value, before) < 0 ? value.map((part) => -part) : value;
  }

  private distance(a: Numbers, b: Numbers): number {
    if (this.measure.kind !== 'rotation') return gap(a, 1, b);
    const factor = Math.sign(dot(a, b) || 1) * Math.sqrt(dot(b, b) / dot(a, a));
    return 4 * Math.asin(Math.min(1, gap(a, factor, b) / 2));
  }
}
