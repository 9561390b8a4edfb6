import { ShotReel } from './model/shot-reel.js';
import { type ListedShot, ShotStatusLoader } from './model/shot-status-loader.js';
import type { ReviewSession } from './review-session.js';

/** The statuses of the shots on a review page, and the reel of those that have changed since they were approved. */
export class ShotReview {
  readonly statuses: ShotStatusLoader;
  /** It keeps the shots that it was opened with, so that deciding on one does not take it out of the picture. */
  reel: ShotReel | undefined;
  /** The version that the reel has put beside the current one. */
  private reelBase: number | undefined;

  constructor(private readonly session: ReviewSession) {
    this.statuses = new ShotStatusLoader(session.source, session.host.update);
  }

  /** A version with one shot is decided as a whole. */
  get hasShots(): boolean {
    return this.session.current.shots.length > 1;
  }

  get shotOnShow(): ListedShot | undefined {
    const { shown } = this.session.current;
    return this.statuses.items.find(({ start, end }) => start <= shown && shown < end);
  }

  get unapprovedCount(): number {
    return this.statuses.items.filter(({ status }) => status !== 'approved').length;
  }

  get changedCount(): number {
    return this.statuses.items.filter(({ lastApproved }) => lastApproved).length;
  }

  /** Plays the changed shots from the first, each beside the one that was approved. */
  playReel(): void {
    const { session } = this;
    const reel = this.reel ?? new ShotReel(this.statuses.items);
    const [first] = reel.ranges;
    if (!first) return;
    this.reel = reel;
    session.seek(first.start);
    this.showBase(reel.baseVersionAt(first.start));
    session.playback.playsChanges = true;
    session.set('tab', 'shots');
    session.play();
  }

  closeReel(): void {
    this.endReel();
    this.session.pause();
    this.session.compare(undefined);
  }

  /** Going to a shot that is not in the reel closes the reel. */
  showShot({ start }: ListedShot): void {
    if (this.reel && !this.reel.includes(start)) this.closeReel();
    this.session.seek(start);
  }

  /** Call it after each change. */
  update(): void {
    const { current, decisions, playback } = this.session;
    this.statuses.select(this.hasShots ? current.version : undefined, decisions.all.length);
    if (!this.reel) return;
    const hasChosenOtherVersion = playback.compared?.version !== this.reelBase;
    if (hasChosenOtherVersion) this.endReel();
    else this.showBase(this.reel.baseVersionAt(current.player.frame));
  }

  dispose(): void {
    this.statuses.dispose();
  }

  private showBase(version: number | undefined): void {
    const { session } = this;
    if (session.playback.compared?.version !== version && session.versions.find(version)) session.compare(version);
    this.reelBase = session.playback.compared?.version;
  }

  private endReel(): void {
    this.reel = undefined;
    this.session.playback.playsChanges = false;
    this.session.host.update();
  }
}
