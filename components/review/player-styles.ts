import { css } from 'lit';

/** The picture, the scrub bar and the controls. */
export const playerStyles = css`
  .player {
    flex: 1;
    display: flex;
    flex-direction: column;
    min-height: 0;
    container: player / inline-size;
  }
  .screen {
    flex: 1;
    min-height: 0;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 2px;
    position: relative;
    container-type: size;
    background: #08090b;
  }
  .picture {
    flex: none;
    position: relative;
    width: min(100cqw, 100cqh * var(--aspect));
    aspect-ratio: var(--aspect);
    touch-action: pan-y;
  }
  .held .picture {
    cursor: crosshair;
  }
  /* Until the element has the focus, a swipe up or down scrolls the page around it. */
  :host(:focus-within) :is(.held .picture, .scrubber) {
    touch-action: none;
  }
  .picture.overlay {
    pointer-events: none;
  }
  .picture :is(video, .poster, .opening, canvas) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  .picture :is(video, .poster, .opening, .live) {
    pointer-events: none;
  }
  .picture canvas {
    cursor: grab;
  }
  .screen.side .picture {
    width: min(50cqw - 1px, 100cqh * var(--aspect));
  }
  .wipe .picture {
    position: absolute;
  }
  .wipe .newer {
    clip-path: inset(0 0 0 var(--wipe));
  }
  .wipe .newer::after {
    content: '';
    position: absolute;
    inset: 0 auto 0 var(--wipe);
    width: 2px;
    background: #fff;
  }
  .wipe .newer .badge {
    left: auto;
    right: 8px;
  }
  input.wiper {
    height: auto;
    margin: 0;
    opacity: 0;
    cursor: ew-resize;
  }
  .wipe:has(.wiper:focus-visible) .newer::after {
    width: 4px;
    background: var(--accent);
  }
  .badge {
    position: absolute;
    left: 8px;
    top: 8px;
    max-width: calc(100% - 16px);
    padding: 2px 8px;
    border-radius: 5px;
    font-size: 12px;
    color: #fff;
    background: rgb(0 0 0 / 72%);
  }
  .invite {
    position: absolute;
    inset: 0;
    margin: auto;
    width: 62px;
    height: 62px;
    display: grid;
    place-items: center;
    border-radius: 50%;
    color: #fff;
    background: rgb(0 0 0 / 55%);
    pointer-events: none;
  }
  .invite svg,
  .play svg {
    fill: currentColor;
  }
  button.play {
    color: var(--text);
  }

  .scrubber {
    flex: none;
    position: relative;
    height: 52px;
    margin: 4px 12px 0;
    cursor: pointer;
    touch-action: pan-y;
  }
  .scrubber > * {
    position: absolute;
    pointer-events: none;
  }
  .shot {
    top: 12px;
    bottom: 6px;
    overflow: hidden;
    border-radius: 5px;
    border-right: 2px solid var(--panel);
    background: #33405a;
  }
  .shot img {
    position: absolute;
    width: 100%;
    height: 100%;
    object-fit: cover;
    opacity: 0.6;
  }
  .shot span {
    position: absolute;
    left: 4px;
    bottom: 3px;
    max-width: calc(100% - 8px);
    padding: 0 4px;
    border-radius: 3px;
    font-size: 11px;
    color: #fff;
    background: rgb(0 0 0 / 62%);
  }
  .shot span:empty {
    display: none;
  }
  i.changed {
    bottom: 0;
    height: 4px;
    min-width: 3px;
    border-radius: 2px;
    background: var(--selected);
  }
  i.finding {
    top: 12px;
    height: 5px;
    min-width: 5px;
    border-radius: 2px;
    background: #f0443a;
    box-shadow: 0 0 0 1px #0008;
  }
  /* A pin at the start of each finding tells it from a neighbour that it touches or overlaps. */
  i.finding::before {
    content: '';
    position: absolute;
    z-index: 1;
    top: -2px;
    left: 0;
    width: 3px;
    height: 14px;
    border-radius: 2px;
    background: inherit;
    box-shadow: 0 0 0 2px var(--panel);
  }
  i.finding.chosen {
    z-index: 1;
    box-shadow: 0 0 0 2px var(--text);
  }
  i.flag {
    top: 0;
    width: 10px;
    height: 12px;
    margin-left: -5px;
    background: var(--flag);
    clip-path: polygon(0 0, 100% 0, 100% 55%, 50% 100%, 0 55%);
    pointer-events: auto;
  }
  i.marker {
    top: 1px;
    height: 9px;
    box-sizing: content-box;
    margin-left: -4.5px;
    padding: 0 4.5px;
    border-radius: 5px;
    background: #ee5fa7;
  }
  i.marker.resolved {
    background: var(--muted);
  }
  i.loop {
    top: 10px;
    bottom: 4px;
    border: 2px solid var(--accent);
    border-radius: 5px;
  }
  i.playhead {
    z-index: 2;
    top: 8px;
    bottom: 0;
    width: 2px;
    margin-left: -1px;
    border-radius: 1px;
    background: var(--text);
    box-shadow: 0 0 0 1px var(--panel);
  }
  .controls {
    flex: none;
    height: 42px;
    padding: 0 8px;
    gap: 2px;
  }
  .controls select {
    width: 42px;
    padding: 0;
    appearance: none;
    text-align: center;
    border: 0;
    background: none;
    color: var(--muted);
  }
  .time {
    padding: 0 6px;
  }
  .lens {
    flex: none;
    width: 54px;
    text-align: right;
  }
`;
