/** The picture, with the scrub bar and the controls under it. */
import { html, type TemplateResult } from 'lit';
import { aspectOf } from '../../core/document/defaults.js';
import { frameNumber } from '../../core/math/frame-number.js';
import { strokesOn } from '../../core/review/drawing.js';
import type { Note, Stroke } from '../../core/review/notes.js';
import { renderDrawing } from '../notes/drawing.js';
import { inputOf } from '../ui/controls.js';
import { icon } from '../ui/icons.js';
import { styled } from '../ui/styled.js';
import type { ReviewSession } from './review-session.js';
import { renderScrubber } from './scrubber-view.js';
import { sidewaysDrag } from './sideways-drag.js';
import { renderSceneControls, renderTransport } from './transport-view.js';
import type { VersionPlayer } from './version-player.js';

const SWIPE_PIXELS_PER_FRAME = 6;

/** A picture that is compared has half the room, so its status is shorter. */
function liveStatusOf({ preview, videoPlayer }: VersionPlayer, percent: string, isCompared: boolean): string {
  const name = isCompared ? 'Live' : 'Live preview';
  if (videoPlayer.hasFailed) return `${name} · The video cannot be played`;
  if (preview?.video) return `${name} · Video ready`;
  if (preview?.error) return `${name} · No video: ${preview.error}`;
  return isCompared ? `${name} · ${percent}` : `${name} · Rendering ${percent}`;
}

function statusOf(versionPlayer: VersionPlayer, isCompared: boolean): string {
  const { preview, quality, videoPlayer, isLive } = versionPlayer;
  const percent = `${Math.round(100 * (preview?.progress ?? 0))}%`;
  if (isLive) return liveStatusOf(versionPlayer, percent, isCompared);
  if (videoPlayer.hasFailed) return 'The video cannot be played, so these are stills';
  if (preview?.error && !quality) return `No video: ${preview.error}`;
  if (quality === 'draft') {
    const isRenderOver = preview?.video?.quality === 'full' || preview?.error;
    return isRenderOver ? 'Draft' : `Draft · full quality ${percent}`;
  }
  const isAwaitingVideo = !quality && preview !== undefined && !preview.video;
  if (!isAwaitingVideo) return '';
  const isLoadingLive = versionPlayer.livePreview.isLoading && !isCompared;
  return isLoadingLive ? `Loading a live preview · Rendering ${percent}` : `Rendering ${percent}`;
}

function renderPicture(
  versionPlayer: VersionPlayer,
  isCompared: boolean,
  layers: unknown,
  isHeld = false,
): TemplateResult {
  const { poster, videoPlayer, livePreview, hasPicture, version, summary } = versionPlayer;
  const label = [
    isCompared && `v${version}`,
    isHeld && 'Held: it has no such frame',
    statusOf(versionPlayer, isCompared),
  ]
    .filter(Boolean)
    .join(' · ');
  const showsPoster = !hasPicture && poster?.url;
  return html`
    ${videoPlayer.video}
    ${livePreview.canvas}
    ${showsPoster ? html`<img class="poster" alt="Frame ${frameNumber(poster.frame, summary)}" src=${poster.url} />` : ''}
    ${layers}
    ${label ? html`<span class="badge">${label}</span>` : ''}
  `;
}

/** A tap plays or pauses, a swipe scrubs, and with a tool chosen it draws. */
function pressPicture(session: ReviewSession, event: PointerEvent): void {
  const { current, composer } = session;
  const from = current.shown;
  if (session.angleView || event.button !== 0) return;
  if (composer?.tool) {
    composer.draw(event, composer.tool);
    return;
  }
  sidewaysDrag(event, {
    move: (dx) => session.seek(from + dx / SWIPE_PIXELS_PER_FRAME),
    tap: () => (current.player.speed === 0 ? session.play() : session.pause()),
  });
}

/** A stroke from a picture of another aspect. A camera keeps its height, so only the distance from the middle changes. */
function reframed(stroke: Stroke, fromAspect: number, toAspect: number): Stroke {
  if (fromAspect === toAspect) return stroke;
  return { ...stroke, points: stroke.points.map(([x, y]) => [0.5 + ((x - 0.5) * fromAspect) / toAspect, y]) };
}

/** The strokes of the open notes, of the chosen note and of the draft that belong on the paused frame. */
function visibleStrokes({ current, notes, angleView, versions }: ReviewSession): Stroke[] {
  if (!notes || angleView || current.player.speed !== 0) return [];
  const shownNotes = notes.items.filter(({ id, resolved }) => !resolved || id === notes.activeId);
  const strokesOf = (note: Note): Stroke[] => {
    const drawnOn = aspectOf(versions.find(note.version) ?? current.summary);
    return strokesOn(note, current.shown).map((stroke) => reframed(stroke, drawnOn, aspectOf(current.summary)));
  };
  return [...shownNotes.flatMap(strokesOf), ...notes.draft.strokesOn(current.version, current.shown)];
}

/** What the presenter is drawing, once the picture has reached its frame. */
function presentedStrokes({ dailies, source, current }: ReviewSession): readonly Stroke[] {
  const { followed } = dailies;
  if (followed?.timelineId !== source.id) return [];
  return followed.version === current.version && followed.frame === current.shown ? followed.drawing : [];
}

/** It lies over both versions, so a drawing is whole on both sides of the wipe. A pen draws through it. */
function renderWiper(session: ReviewSession, drawing: TemplateResult): TemplateResult {
  const onInput = (event: Event): void => session.set('wipe', inputOf(event).valueAsNumber);
  return html`
    <div class="picture overlay">${drawing}</div>
    <input class="picture wiper" type="range" aria-label="Wipe" step="0.5" .value=${`${session.wipe}`}
      ?hidden=${session.composer?.tool !== undefined} @input=${onInput} />
  `;
}

function renderScreen(session: ReviewSession): TemplateResult {
  const { angleView, layout } = session;
  const { current, compared } = session.playback;
  const strokes = [...visibleStrokes(session), ...presentedStrokes(session)];
  const drawing = renderDrawing(strokes, aspectOf(current.summary));
  const onPress = (event: PointerEvent): void => pressPicture(session, event);
  const isWiped = compared !== undefined && layout === 'wipe';
  const isDrawingOrInScene = session.composer?.tool !== undefined || angleView !== undefined;
  const canPlay = current.isLive || current.quality !== undefined;
  const isAtStart = canPlay && current.player.speed === 0 && current.shown === 0;
  const isPlain = !isDrawingOrInScene && !compared && strokes.length === 0;
  const invitesPlay = isAtStart && isPlain && !session.dailies.isFollowing;
  const opening = isPlain && !session.dailies.presenter && current.player.frame === 0 && session.openingStill.url;
  const layers = html`
    ${opening ? html`<img class="opening" alt="The scene once it has faded in" src=${opening} />` : ''}
    ${angleView?.surface.canvas}
    ${isWiped ? '' : drawing}
    ${invitesPlay ? html`<span class="invite">${icon('play', 26)}</span>` : ''}
  `;
  const older =
    compared &&
    html`
      <div class="picture older" ${styled({ '--aspect': `${aspectOf(compared.summary)}` })} @pointerdown=${onPress}>
        ${renderPicture(compared, true, '', session.playback.counterpart.isHeld)}
      </div>
    `;
  const newer = renderPicture(current, compared !== undefined, layers);
  return html`
    <div
      class="screen ${compared ? layout : ''} ${isDrawingOrInScene ? 'held' : ''}"
      ${styled({ '--wipe': `${session.wipe}%`, '--aspect': `${aspectOf(current.summary)}` })}
    >
      ${older}
      <div class="picture newer" @pointerdown=${onPress}>${newer}</div>
      ${isWiped ? renderWiper(session, drawing) : ''}
    </div>
  `;
}

export function renderPlayer(session: ReviewSession, toggleFullScreen: () => void): TemplateResult {
  const { angleView } = session;
  return html`
    <div class="player" part="player">
      ${renderScreen(session)}
      ${renderScrubber(session)}
      ${angleView ? renderSceneControls(session, angleView) : renderTransport(session, toggleFullScreen)}
    </div>
  `;
}
