import { secondsToFrames } from '../../../core/math/frame-rate.js';
import { clamp } from '../../../core/math/vector.js';
import type { PresentedView } from '../../../core/review/dailies.js';
import type { FramePlayer } from '../frame-player.js';
import { frameAfter } from './presented-frame.js';

/** A seek stutters, so a follower that is playing may be this far from the presenter. */
const DRIFT_SECONDS = 0.3;

type Player = Pick<FramePlayer, 'frame' | 'speed' | 'rate' | 'frameCount' | 'seek' | 'play' | 'pause'>;

/** Brings a player to where the presenter is, `ageMs` after the view was sent. While paused, that is exact. */
export function followView(player: Player, view: PresentedView, ageMs: number): void {
  const { speed, loop } = view;
  const lastFrame = player.frameCount - 1;
  const frame = clamp(frameAfter(view, ageMs, player.rate), 0, lastFrame);
  // A player that is told to play from its end starts again, which the presenter has not done.
  const isAtEnd = (at: number): boolean => !loop && at === (speed > 0 ? lastFrame : 0);
  if (speed === 0 || isAtEnd(frame)) {
    if (player.speed !== 0) player.pause();
    if (player.frame !== frame) player.seek(frame);
    return;
  }
  const distance = Math.abs(player.frame - frame);
  const isInLoop = loop !== null && player.frame >= loop.start && player.frame < loop.end;
  const drift = isInLoop ? Math.min(distance, loop.end - loop.start - distance) : distance;
  const isStarting = player.speed !== speed && !isAtEnd(player.frame);
  if (drift > secondsToFrames(DRIFT_SECONDS, player.rate) * Math.abs(speed) || (isStarting && drift > 0)) {
    player.seek(frame);
  }
  if (player.speed !== speed && !isAtEnd(player.frame)) player.play(speed);
}
