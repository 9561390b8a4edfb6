import { type FrameRate, framesToSeconds, secondsToFrames } from '../../core/math/frame-rate.js';
import { FramePlayer, type Lead } from './frame-player.js';

/** How often a seek is checked on, in case the browser never reports its end. */
const SEEK_CHECK_MS = 250;
/** A video that follows another may be this many frames out during play before it seeks. */
const DRIFT_FRAMES = 3;

/**
 * Plays a video by frames. It seeks to the middle of a frame, and counts a frame as shown only once the browser reports
 * that it is.
 */
export class VideoPlayer extends FramePlayer {
  readonly video = document.createElement('video');
  hasFailed = false;
  private seekTarget: number | undefined;
  private seekBeganInPlay = false;
  private seekCheck = 0;

  constructor(rate: FrameRate, frameCount: number, onChange: () => void) {
    super(rate, frameCount, onChange);
    const { video } = this;
    video.preload = 'auto';
    video.playsInline = true;
    video.disablePictureInPicture = true;
    video.addEventListener('loadedmetadata', () => this.startSeek());
    video.addEventListener('seeked', () => this.finishSeek());
    video.addEventListener('ended', () => {
      if (this.speed > 0) this.jumpToNextRange(this.frameCount);
    });
    // The system can pause it too, as when a phone rings.
    video.addEventListener('pause', () => {
      if (this.speed > 0 && video.paused && !video.ended) this.pause();
    });
    video.addEventListener('error', () => {
      this.hasFailed = true;
      onChange();
    });
    const onPresented = (_: number, { mediaTime }: VideoFrameCallbackMetadata): void => {
      video.requestVideoFrameCallback(onPresented);
      this.onFramePresented(Math.round(secondsToFrames(mediaTime, rate)));
    };
    video.requestVideoFrameCallback?.(onPresented);
  }

  get muted(): boolean {
    return this.video.muted;
  }

  set muted(muted: boolean) {
    this.video.muted = muted;
  }

  /** Loads another video of the same frames, and stays on the current frame. */
  load(url: string): void {
    URL.revokeObjectURL(this.video.src);
    this.shown = undefined;
    this.seekTarget = undefined;
    this.hasFailed = false;
    this.video.src = url;
    this.video.load();
  }

  /** Whether the browser lets the paused video start with no tap, muted or not as it now is. Nothing is played. */
  async mayAutoplay(): Promise<boolean> {
    const attempt = this.video.play();
    this.video.pause();
    return attempt.then(
      () => true,
      (error) => error.name !== 'NotAllowedError',
    );
  }

  follow(lead: Lead): void {
    const last = this.frameCount - 1;
    const frame = Math.min(lead.frame, last);
    const speed = lead.speed > 0 && lead.frame < last ? lead.speed : 0;
    if (Math.abs(this.frame - frame) > DRIFT_FRAMES * speed) this.seek(frame);
    if (this.speed !== speed && speed === 0) this.pause();
    else if (this.speed !== speed && this.frame < last) this.play(speed);
    // A small drift is corrected by a slight change of speed, because a seek would stutter.
    if (speed > 0) this.video.playbackRate = speed * (1 + 0.08 * Math.sign(frame - this.frame));
  }

  dispose(): void {
    this.pause();
    clearTimeout(this.seekCheck);
    URL.revokeObjectURL(this.video.src);
    this.video.removeAttribute('src');
    this.video.load();
  }

  protected startPlaying(): void {
    if (this.speed > 0) {
      this.playVideo();
      this.onEachAnimationFrame(() => this.pollPresentedFrame());
    } else if (this.speed < 0) {
      this.video.pause();
      this.playInReverse(this.speed);
    }
  }

  protected stopPlaying(): void {
    this.video.pause();
  }

  /** Where a browser does not report the frames that it presents, the video's clock stands in for that. */
  private pollPresentedFrame(): void {
    if (typeof this.video.requestVideoFrameCallback === 'function') return;
    this.onFramePresented(Math.floor(secondsToFrames(this.video.currentTime, this.rate)));
  }

  /** No browser plays a video backward, so reverse is a series of seeks. */
  private playInReverse(speed: number): void {
    let lastMs = performance.now();
    let framesDue = 0;
    this.onEachAnimationFrame(() => {
      const nowMs = performance.now();
      framesDue += secondsToFrames((nowMs - lastMs) / 1000, this.rate) * -speed;
      lastMs = nowMs;
      if (framesDue < 1 || this.seekTarget !== undefined) return;
      const step = Math.floor(framesDue);
      const target = this.frame - step;
      framesDue -= step;
      if (this.rangeAt(target)) this.seek(target);
      else this.jumpToNextRange(target);
    });
  }

  private playVideo(): void {
    const { video } = this;
    if (!video.src) return;
    video.playbackRate = this.speed;
    video.play().catch((error) => {
      // A browser may refuse to play sound until the user has touched the page.
      if (error.name !== 'NotAllowedError') return;
      video.muted = true;
      video.play().catch(() => this.pause());
    });
  }

  /** Only one seek runs at a time, so the next frame of a scrub waits until the last seek has finished. */
  protected startSeek(): void {
    if (this.seekTarget !== undefined || this.video.readyState < HTMLMediaElement.HAVE_METADATA) return;
    const { video, frame, rate } = this;
    this.seekTarget = frame;
    this.seekBeganInPlay = !video.paused;
    // A browser may skip a seek to where its clock is, though the picture has run ahead of that.
    const isAtMiddle = Math.abs(secondsToFrames(video.currentTime, rate) - frame - 0.5) < 0.05;
    video.currentTime = framesToSeconds(frame + (isAtMiddle ? 0.4 : 0.5), rate);
    this.watchSeek();
  }

  /** An iPhone can end a seek with no `seeked` event, and every later seek would wait for that one. */
  private watchSeek(): void {
    clearTimeout(this.seekCheck);
    if (this.seekTarget === undefined) return;
    this.seekCheck = window.setTimeout(() => {
      this.finishSeek();
      this.watchSeek();
    }, SEEK_CHECK_MS);
  }

  private finishSeek(): void {
    if (this.seekTarget === undefined || this.video.seeking) return;
    this.shown = this.seekTarget;
    this.seekTarget = undefined;
    // A video that was paused in mid-seek may have played on a frame first.
    if (this.shown !== this.frame || (this.seekBeganInPlay && this.video.paused)) this.startSeek();
    if (this.speed > 0 && this.video.paused) this.playVideo();
    this.onChange();
  }

  private onFramePresented(frame: number): void {
    if (this.speed <= 0 || this.seekTarget !== undefined || frame === this.shown) return;
    const from = this.frame;
    const range = this.rangeAt(from);
    // A report from before the last seek can still arrive.
    if (frame < from) return;
    this.shown = Math.min(frame, this.frameCount - 1);
    this.frame = this.shown;
    if (!range || frame >= range.end - 1) this.jumpToNextRange(range?.end ?? frame);
    this.onChange();
  }
}
