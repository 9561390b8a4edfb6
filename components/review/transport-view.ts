/** The controls under the picture: for playing, or for moving about in the scene. */

import { html, type TemplateResult } from 'lit';
import { frameNumber } from '../../core/math/frame-number.js';
import { timecode } from '../../core/math/timecode.js';
import { button, type Choice, inputOf, select } from '../ui/controls.js';
import { copyText } from '../ui/files.js';
import type { AngleView } from './angle-view.js';
import { renderPresentButton } from './dailies-view.js';
import type { ReviewSession } from './review-session.js';

const SPEEDS: Choice[] = [0.25, 0.5, 1, 1.5, 2].map((speed) => [`${speed}`, `${speed}×`]);

export function renderSceneControls(session: ReviewSession, view: AngleView): TemplateResult {
  const lensMm = Math.round(view.lensMm);
  const setLens = (event: Event): void => {
    view.lensMm = inputOf(event).valueAsNumber;
  };
  const modeButton = (mode: AngleView['dragMode'], label: string): TemplateResult => {
    const choose = (): void => {
      view.dragMode = mode;
      session.host.update();
    };
    return button(label, choose, { pressed: view.dragMode === mode, class: 'quiet' });
  };
  return html`
    <div class="controls bar">
      ${modeButton('orbit', 'Orbit')}
      ${modeButton('pan', 'Pan')}
      ${modeButton('dolly', 'Dolly')}
      <input class="grow" type="range" aria-label="Lens in millimetres" min="12" max="135"
        .value=${`${lensMm}`} @input=${setLens} />
      <span class="lens">${lensMm} mm</span>
      ${button('Leave the scene', () => session.seek(view.frame), { icon: 'close' })}
    </div>
  `;
}

async function copyFrameLink(session: ReviewSession, control: HTMLElement): Promise<void> {
  const { api, id } = session.source;
  const { version, shown, summary } = session.current;
  const token = api.linkToken;
  const query = new URLSearchParams();
  if (token) query.set('token', token);
  query.set('version', `${version}`);
  query.set('frame', `${shown}`);
  const url = `${api.base}/review/${id}?${query}`;
  const isCopied = await copyText(url, control);
  session.notify(
    isCopied ? { text: `Copied a link to frame ${frameNumber(shown, summary)}.` } : { text: url, stays: true },
  );
}

export function renderTransport(session: ReviewSession, toggleFullScreen: () => void): TemplateResult {
  const { player, shown, summary } = session.current;
  const number = frameNumber(shown, summary);
  const { muted } = player;
  const isPlaying = player.speed !== 0;
  const playButton = isPlaying
    ? button('Pause', () => session.pause(), { icon: 'pause', keys: 'Space', class: 'play' })
    : button('Play', () => session.play(), { icon: 'play', keys: 'Space', class: 'play' });
  const loopButton = (side: 'start' | 'end', label: string, keys: string): TemplateResult =>
    button(label, () => session.toggleLoopPoint(side), {
      pressed: session.playback.loop[side] !== undefined,
      keys,
      class: 'quiet',
    });
  const setSpeed = (text: string): void => {
    session.playback.speed = Number(text);
    if (isPlaying) session.play();
  };
  const toggleMute = (): void => {
    session.current.player.muted = !muted;
    session.host.update();
  };
  // A phone has no room for the button, but needs it once the browser has muted the sound. It then takes the
  // place of the button that copies a link.
  const muteClass = muted ? '' : 'roomy';
  const copyClass = muted ? 'roomy' : '';
  const copyLink = (event: Event): Promise<void> => copyFrameLink(session, event.currentTarget as HTMLElement);
  return html`
    <div class="controls bar">
      ${playButton}
      ${button('Previous frame', () => session.seek(player.frame - 1), { icon: 'back', keys: '←', repeats: true })}
      ${button('Next frame', () => session.seek(player.frame + 1), { icon: 'on', keys: '→', repeats: true })}
      <span class="grow clip time">
        <b class="counter">${number}</b>
        ${isPlaying && player.speed !== session.playback.speed ? `${player.speed}×` : ''}
        <span class="muted timecode">${timecode(number, player.rate)}</span>
      </span>
      ${loopButton('start', 'In', 'I')}
      ${loopButton('end', 'Out', 'O')}
      ${select('Speed', `${session.playback.speed}`, SPEEDS, setSpeed)}
      ${button('Mute', toggleMute, { icon: muted ? 'mute' : 'sound', pressed: muted, class: muteClass })}
      ${renderPresentButton(session)}
      ${button('Copy a link to this frame', copyLink, { icon: 'link', class: copyClass })}
      ${button('Full screen', toggleFullScreen, { icon: 'full', keys: 'F' })}
    </div>
  `;
}
