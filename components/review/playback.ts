import type { AlignedRange } from '../../core/analyze/alignment.js';
import { counterpartOf } from '../../core/analyze/counterpart.js';
import type { FrameRange } from '../../core/math/range.js';
import type { TimelineSource, VersionSummary } from '../client/api.js';
import type { LivePreviewHost } from './live-preview.js';
import { LoopPoints } from './model/loop-points.js';
import { VersionPlayer } from './version-player.js';

/** The players of a review page, and the frames that they play. */
export class Playback {
  /** The version under review. */
  current: VersionPlayer;
  /** Another version, beside it or under a wipe. */
  compared: VersionPlayer | undefined;
  readonly loop = new LoopPoints();
  /** Whether playing keeps to the frames that have changed. */
  playsChanges = false;
  /** The speed that the reviewer has chosen. */
  speed = 1;
  /** The loop of the presenter who is being followed, or null if they have none. */
  private followedLoop: FrameRange | null | undefined;

  constructor(
    private readonly host: LivePreviewHost,
    private readonly source: TimelineSource,
    summary: VersionSummary,
    /** Gives the frames that have changed, once they are known. */
    private readonly changedRanges: () => readonly FrameRange[] | undefined,
    /** Gives the frames that the compared version has too, if a re-cut has moved them. */
    private readonly alignment: () => readonly AlignedRange[] | undefined = (): undefined => undefined,
  ) {
    this.current = new VersionPlayer(host, source, summary);
  }

  get players(): VersionPlayer[] {
    return this.compared ? [this.current, this.compared] : [this.current];
  }

  /** The frame of the compared version that belongs with the one on show, and whether it has none and is held. */
  get counterpart(): { frame: number; isHeld: boolean } {
    const { frame } = this.current.player;
    const aligned = this.alignment();
    if (aligned) return counterpartOf(aligned, frame);
    return { frame, isHeld: frame >= (this.compared?.summary.frameCount ?? 0) };
  }

  get loopRange(): FrameRange | undefined {
    return this.loop.rangeIn(this.current.summary.frameCount);
  }

  play(speed: number): void {
    this.applyRanges();
    this.current.player.play(speed);
  }

  /** Plays a presenter's loop, or with null the whole version. Undefined brings the reviewer's own ranges back. */
  followLoop(loop: FrameRange | null | undefined): void {
    this.followedLoop = loop;
    if (loop !== undefined) this.playsChanges = false;
    this.applyRanges();
  }

  pause(): void {
    if (this.current.player.speed !== 0) this.current.player.pause();
  }

  /** Replaces the version under review, and stays on the same frame. */
  show(summary: VersionSummary): void {
    const { frame, muted } = this.current.player;
    this.current.dispose();
    this.current = new VersionPlayer(this.host, this.source, summary);
    this.current.player.seek(frame);
    this.current.player.muted = muted;
    this.loop.clear();
    this.playsChanges = false;
  }

  compareWith(summary: VersionSummary | undefined): void {
    this.compared?.dispose();
    this.compared = summary && new VersionPlayer(this.host, this.source, summary);
    if (this.compared) this.compared.player.muted = true;
  }

  /** Call it after each change. It loads better videos, and keeps the two in step. */
  update(): void {
    if (!this.changedRanges()) this.playsChanges = false;
    this.applyRanges();
    for (const each of this.players) each.update();
    const { frame, isHeld } = this.counterpart;
    this.compared?.player.follow({ frame, speed: isHeld ? 0 : this.current.player.speed });
  }

  dispose(): void {
    for (const each of this.players) each.dispose();
  }

  private applyRanges(): void {
    const loopRange = this.followedLoop === undefined ? this.loopRange : (this.followedLoop ?? undefined);
    const { player } = this.current;
    const changed = this.playsChanges ? this.changedRanges() : undefined;
    player.ranges = changed ?? (loopRange ? [loopRange] : []);
    player.loops = !changed && loopRange !== undefined;
  }
}
