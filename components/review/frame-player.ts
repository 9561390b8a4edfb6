import type { FrameRate } from '../../core/math/frame-rate.js';
import type { FrameRange } from '../../core/math/range.js';
import { clamp } from '../../core/math/vector.js';

/** Where another player should be, and how fast it should play. */
export type Lead = Pick<FramePlayer, 'frame' | 'speed'>;

/** Plays one version by frames. A subclass supplies the pictures and the sound: from a video, or from the live scene. */
export abstract class FramePlayer {
  /** The frame on show, or the one that it is seeking to. */
  frame = 0;
  /** The frame in the picture; undefined until there is one. */
  shown: number | undefined;
  /** Negative in reverse, and 0 while paused. */
  speed = 0;
  /** Playing keeps to these, and repeats them if it `loops`. */
  ranges: readonly FrameRange[] = [];
  loops = false;
  abstract muted: boolean;
  private animationRequest = 0;

  constructor(
    readonly rate: FrameRate,
    readonly frameCount: number,
    protected readonly onChange: () => void,
  ) {}

  seek(frame: number): void {
    this.frame = clamp(Math.floor(frame), 0, this.frameCount - 1);
    this.startSeek();
    this.onChange();
  }

  /** Plays on from the current frame, or from the other end if there is nothing left to play. */
  play(speed = 1): void {
    const ranges = this.playableRanges();
    cancelAnimationFrame(this.animationRequest);
    this.speed = speed;
    if (this.isAtEnd(speed)) this.seek(speed > 0 ? ranges[0].start : ranges[ranges.length - 1].end - 1);
    else if (!this.rangeAt(this.frame)) this.jumpToNextRange(this.frame);
    this.startPlaying();
    this.onChange();
  }

  /** A paused video may be a frame past the last that was reported, so it is put back on that one. */
  pause(): void {
    cancelAnimationFrame(this.animationRequest);
    this.speed = 0;
    this.stopPlaying();
    this.seek(this.frame);
  }

  /** Pauses another player of the same frames, and carries on from where it was. `shown` is undefined until then. */
  takeOverFrom(other: FramePlayer): void {
    const { frame, speed } = other;
    other.pause();
    this.ranges = other.ranges;
    this.loops = other.loops;
    this.muted = other.muted;
    this.shown = undefined;
    this.seek(frame);
    if (speed !== 0 && (this.loops || !this.isAtEnd(speed))) this.play(speed);
  }

  /** Keeps this player in step with another. Call it after each change of that one. */
  abstract follow(lead: Lead): void;

  abstract dispose(): void;

  /** Starts to bring `frame` into the picture. */
  protected abstract startSeek(): void;

  /** Starts to play from `frame` at `speed`. */
  protected abstract startPlaying(): void;

  protected abstract stopPlaying(): void;

  protected playableRanges(): readonly FrameRange[] {
    return this.ranges.length > 0 ? this.ranges : [{ start: 0, end: this.frameCount }];
  }

  protected rangeAt(frame: number): FrameRange | undefined {
    return this.playableRanges().find(({ start, end }) => frame >= start && frame < end);
  }

  /** Runs `step` until the next `pause` or `play`. */
  protected onEachAnimationFrame(step: () => void): void {
    this.animationRequest = requestAnimationFrame(() => {
      this.onEachAnimationFrame(step);
      step();
    });
  }

  /** Goes from a frame outside every range to the next range. After the last range it loops or stops. */
  protected jumpToNextRange(frame: number): void {
    const ranges = this.playableRanges();
    const isForward = this.speed > 0;
    const next = isForward
      ? ranges.find(({ start }) => start >= frame)
      : ranges.findLast(({ end }) => end <= frame + 1);
    const target = next ?? (this.loops ? ranges.at(isForward ? 0 : -1) : undefined);
    if (target) {
      this.seek(isForward ? target.start : target.end - 1);
      return;
    }
    this.frame = isForward ? ranges[ranges.length - 1].end - 1 : ranges[0].start;
    this.pause();
  }

  private isAtEnd(speed: number): boolean {
    const ranges = this.playableRanges();
    return speed > 0 ? this.frame >= ranges[ranges.length - 1].end - 1 : this.frame <= ranges[0].start;
  }
}
