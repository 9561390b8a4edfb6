/** The scrub bar: the shots, the frames that have changed or are badly framed, the notes, the loop and the playhead. */

import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import type { Finding } from '../../core/analyze/finding.js';
import { frameNumber } from '../../core/math/frame-number.js';
import type { FrameRange } from '../../core/math/range.js';
import type { Note } from '../../core/review/notes.js';
import { styled } from '../ui/styled.js';
import type { ReviewSession } from './review-session.js';
import { sidewaysDrag } from './sideways-drag.js';
import type { Marker, Shot, VersionPlayer } from './version-player.js';

/** A timeline with more shots than this shows no thumbnails. */
const MAX_THUMBNAILS = 24;
const THUMBNAIL_WIDTH = 256;
/** The most shots, and the most changed ranges, that are drawn. */
const MAX_RANGES = 400;

const percentOf = (frames: number, frameCount: number): string => `${(100 * frames) / frameCount}%`;

function positionOf({ start, end }: FrameRange, frameCount: number): unknown {
  return styled({ left: percentOf(start, frameCount), width: percentOf(end - start, frameCount) });
}

function renderThumbnail(current: VersionPlayer, { start, end }: Shot): unknown {
  const middle = Math.floor((start + end) / 2);
  const image = current
    .stillUrl(middle, THUMBNAIL_WIDTH)
    .then((url) => html`<img alt="" draggable="false" src=${url} />`)
    .catch(() => '');
  return until(image);
}

function renderShot(current: VersionPlayer, shot: Shot): TemplateResult {
  const { shots, summary } = current;
  const label = shot.name ?? (shots.length > 1 ? shot.camera : '');
  return html`
    <span class="shot" ${positionOf(shot, summary.frameCount)}>
      ${shots.length <= MAX_THUMBNAILS ? renderThumbnail(current, shot) : ''}
      <span class="clip">${label}</span>
    </span>
  `;
}

/** A marker runs from the middle of a note's first frame to the middle of its last. */
function renderMarker({ currentFrame, currentEndFrame, resolved }: Note, frameCount: number): TemplateResult {
  const range = { start: currentFrame + 0.5, end: (currentEndFrame ?? currentFrame + 1) - 0.5 };
  return html`<i class="marker ${resolved ? 'resolved' : ''}" ${positionOf(range, frameCount)}></i>`;
}

function renderFlag({ frame, name, color }: Marker, frameCount: number): TemplateResult {
  const style = styled({ left: percentOf(frame + 0.5, frameCount), '--flag': color ?? '#f2c14e' });
  return html`<i class="flag" title=${name ?? 'Marker'} ${style}></i>`;
}

function renderFinding(
  { frame, endFrame = frame + 1 }: Finding,
  frameCount: number,
  isChosen: boolean,
): TemplateResult {
  return html`<i class="finding ${isChosen ? 'chosen' : ''}" ${positionOf({ start: frame, end: endFrame }, frameCount)}></i>`;
}

function startScrub(session: ReviewSession, event: PointerEvent): void {
  const { frameCount } = session.current.summary;
  const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  const seek = (dx: number): void => session.seek(((event.clientX + dx - left) / width) * frameCount);
  // A finger may be about to scroll the page, so it seeks only once it has lifted or moved sideways.
  if (event.pointerType !== 'touch') seek(0);
  sidewaysDrag(event, { move: seek, tap: () => seek(0) });
}

export function renderScrubber(session: ReviewSession): TemplateResult {
  const { current, loopRange } = session.playback;
  const { notes, chosenFinding } = session;
  const changedRanges = session.shots.reel?.ranges ?? session.changes.difference?.playRanges;
  const { findings } = session.framing;
  const { frameCount } = current.summary;
  const renderChange = (range: FrameRange): TemplateResult =>
    html`<i class="changed" ${positionOf(range, frameCount)}></i>`;
  return html`
    <div
      class="scrubber"
      role="slider"
      tabindex="0"
      aria-label="Frame"
      aria-valuemin=${frameNumber(0, current.summary)}
      aria-valuemax=${frameNumber(frameCount - 1, current.summary)}
      aria-valuenow=${frameNumber(current.shown, current.summary)}
      @pointerdown=${(event: PointerEvent): void => startScrub(session, event)}
    >
      ${guard([current.shots], () => current.shots.slice(0, MAX_RANGES).map((shot) => renderShot(current, shot)))}
      ${guard([changedRanges], () => changedRanges?.slice(0, MAX_RANGES).map(renderChange))}
      ${guard([findings, frameCount, chosenFinding], () => findings.slice(0, MAX_RANGES).map((finding) => renderFinding(finding, frameCount, finding === chosenFinding)))}
      ${guard([current.markers], () => current.markers.slice(0, MAX_RANGES).map((marker) => renderFlag(marker, frameCount)))}
      ${guard([notes?.items], () => notes?.threads.map((note) => renderMarker(note, frameCount)))}
      ${loopRange ? html`<i class="loop" ${positionOf(loopRange, frameCount)}></i>` : ''}
      <i class="playhead" ${styled({ left: percentOf(current.player.frame + 0.5, frameCount) })}></i>
    </div>
  `;
}
