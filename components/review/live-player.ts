/** This module brings in three.js, so it is loaded only for a version that has no video. */
import { frameRate, secondsToFrames } from '../../core/math/frame-rate.js';
import { Surface } from '../ui/surface.js';
import { SoundPlayer } from '../viewport/sound-player.js';
import { FramePlayer, type Lead } from './frame-player.js';
import { LiveScene, type LiveSceneOptions } from './live-scene.js';
import { advanceInRanges } from './model/play-position.js';

/** Plays a scene in real time on the viewer's own graphics, with its sound. If drawing is slow, it skips frames. */
export class LivePlayer extends FramePlayer {
  readonly surface = new Surface((context) => this.paint(context));
  private readonly sound: SoundPlayer;
  private isMuted = false;
  /** The time since `frame` was due, in frames, as it was at `lastTickMs`. */
  private framesDue = 0;
  private lastTickMs = 0;
  /** The frame at which the scheduled sound ends. */
  private soundEnd: number | undefined;
  /** Whether it is being moved by a player that is playing. */
  private followsPlay = false;
  private isDisposed = false;

  constructor(
    private readonly scene: LiveScene,
    onChange: () => void,
  ) {
    super(frameRate(scene.document.fps), scene.document.frameCount, onChange);
    this.sound = new SoundPlayer(scene.assets);
    this.surface.canvas.className = 'live';
    scene.onInvalid = (): void => this.surface.invalidate();
  }

  get muted(): boolean {
    return this.isMuted;
  }

  set muted(muted: boolean) {
    this.isMuted = muted;
    this.restartSound();
  }

  /** It shows whichever frame the other does, and so needs no clock of its own. */
  follow(lead: Lead): void {
    const frame = Math.min(lead.frame, this.frameCount - 1);
    const isLeadPlaying = lead.speed !== 0;
    if (frame === this.frame && isLeadPlaying === this.followsPlay) return;
    this.followsPlay = isLeadPlaying;
    this.seek(frame);
  }

  dispose(): void {
    this.isDisposed = true;
    this.pause();
    this.scene.dispose();
  }

  protected startSeek(): void {
    this.resetClock();
    this.surface.invalidate();
  }

  protected startPlaying(): void {
    // A browser plays no sound until the user has touched the page. The Mute button then says so, as for a video.
    if (navigator.userActivation?.hasBeenActive === false) this.isMuted = true;
    this.resetClock();
    this.onEachAnimationFrame(() => this.tick());
  }

  protected stopPlaying(): void {
    this.sound.stop();
  }

  private resetClock(): void {
    this.framesDue = 0;
    this.lastTickMs = performance.now();
    this.restartSound();
  }

  private framesSinceTick(nowMs: number): number {
    return secondsToFrames((nowMs - this.lastTickMs) / 1000, this.rate) * Math.abs(this.speed);
  }

  private tick(): void {
    const nowMs = performance.now();
    this.framesDue += this.framesSinceTick(nowMs);
    this.lastTickMs = nowMs;
    const count = Math.floor(this.framesDue);
    if (count === 0) return;
    this.framesDue -= count;
    if (this.rangeAt(this.frame)) this.advance(count * Math.sign(this.speed));
    else this.jumpToNextRange(this.frame);
    this.surface.flush();
  }

  private advance(frames: number): void {
    const { frame, hasEnded } = advanceInRanges(this.playableRanges(), this.loops, this.frame, frames);
    const hasJumped = frame !== this.frame + frames;
    this.frame = frame;
    if (hasEnded) this.pause();
    else if (hasJumped || this.sound.needsRestart || this.soundEnd !== this.rangeAt(frame)?.end) this.restartSound();
    this.onChange();
  }

  /** As in a video, there is no sound in reverse. */
  private restartSound(): void {
    this.sound.stop();
    this.soundEnd = this.rangeAt(this.frame)?.end;
    if (this.speed <= 0 || this.isMuted || this.soundEnd === undefined) return;
    const start = this.frame + this.framesDue + this.framesSinceTick(performance.now());
    this.sound.start(this.scene.document, { start, end: this.soundEnd }, this.speed);
  }

  private paint(context: CanvasRenderingContext2D): void {
    if (this.isDisposed) return;
    const isPainted = this.scene.paint(context, this.surface, this.frame, this.speed !== 0 || this.followsPlay);
    if (!isPainted || this.shown === this.frame) return;
    this.shown = this.frame;
    this.onChange();
  }
}

/** @throws if a download fails or is stopped. */
export async function openLivePlayer(options: LiveSceneOptions, onChange: () => void): Promise<LivePlayer> {
  return new LivePlayer(await LiveScene.open(options), onChange);
}
