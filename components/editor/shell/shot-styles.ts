import { css } from 'lit';

/** The strip of shots, and the dialogs of shots and markers. */
export const shotStyles = css`
  .shots {
    flex: none;
    position: relative;
    display: flex;
    height: 62px;
    border-bottom: 1px solid var(--line);
  }
  .shot-tools {
    flex: none;
    display: grid;
    grid-template-columns: 100%;
    align-content: center;
    width: calc(var(--tracks-width) + 1px);
    padding: 0 4px 0 8px;
    border-right: 1px solid var(--line);
  }
  .shot-tools .bar {
    gap: 0;
  }
  .shot-tools select {
    width: 76px;
    height: 22px;
    padding: 0 2px;
  }
  .shot-scroller {
    overflow: auto hidden;
    background: var(--background);
  }
  .shot-lane {
    position: relative;
    height: 100%;
    margin-left: 14px;
    cursor: ew-resize;
  }
  :host(:focus-within) .shot-lane {
    touch-action: none;
  }
  .shot-start {
    position: absolute;
    text-indent: 7px;
    overflow: hidden;
    font-size: 10px;
    line-height: 19px;
    color: var(--muted);
    border-left: 1px solid var(--muted);
  }
  .near-cut .shot-start:has(+ [aria-current='true']) {
    text-indent: 100%;
  }
  button.shot {
    position: absolute;
    inset: 19px auto 2px;
    height: auto;
    min-width: 0;
    padding: 0;
    gap: 5px;
    justify-content: start;
    overflow: hidden;
    cursor: grab;
  }
  .shot-lane button.shot,
  .shot-lane button.shot:hover {
    color: #fff;
    background: #35608d;
  }
  .shot-lane button.shot:nth-of-type(even) {
    background: #27496d;
  }
  .shot::after {
    content: '';
    position: absolute;
    inset: 0;
    pointer-events: none;
    border: 1px solid var(--panel);
    border-radius: inherit;
  }
  .shot[aria-current='true']::after {
    border: 2px solid var(--selected);
  }
  .shot canvas {
    position: static;
    flex: none;
    width: auto;
    max-width: 45%;
    object-fit: cover;
    pointer-events: none;
  }
  .shot.narrow canvas {
    position: absolute;
    width: 100%;
    max-width: none;
    opacity: 0.3;
  }
  .shot.narrow .shot-text {
    position: relative;
    padding-left: 10px;
  }
  .shot-text {
    display: grid;
    padding-right: 9px;
    line-height: 1.25;
    text-align: left;
  }
  .shot-text span {
    font-size: 10.5px;
  }
  .shot [data-edge] {
    position: absolute;
    inset: 0 auto 0 0;
    width: min(9px, 30%);
    cursor: col-resize;
  }
  .shot [data-edge='end'] {
    inset: 0 0 0 auto;
  }
  .shot [data-edge]::before {
    content: '';
    position: absolute;
    inset: 30% auto 30% calc(50% - 1px);
    width: 2px;
    border-radius: 1px;
    background: #fff;
    box-shadow: 0 0 0 1px #0006;
  }
  .shot [data-edge]:hover {
    background: var(--accent);
  }
  @media (pointer: coarse) {
    .shot [data-edge] {
      width: min(18px, 30%);
    }
  }
  .shot-lane.slip :is(.shot, [data-edge]) {
    cursor: ew-resize;
  }
  .shot-lane.razor :is(.shot, [data-edge]) {
    cursor: crosshair;
  }
  .shot-playhead {
    position: absolute;
    inset: 0 auto;
    width: 2px;
    pointer-events: none;
    background: var(--accent);
  }
  .shot-playhead b {
    position: absolute;
    top: 1px;
    left: 1px;
    translate: -50%;
    padding: 0 5px;
    border-radius: 4px;
    font-size: 10.5px;
    line-height: 14px;
    color: var(--panel);
    background: var(--accent);
  }
  .shot-note {
    position: absolute;
    top: 14px;
    height: 9px;
    margin-left: -4px;
    border-radius: 5px;
    box-shadow: 0 0 0 1px var(--panel);
  }
  .shot-marker {
    position: absolute;
    top: 12px;
    width: 10px;
    height: 11px;
    margin-left: -5px;
    clip-path: polygon(0 0, 100% 0, 100% 55%, 50% 100%, 0 55%);
  }
  .shot-summary {
    position: absolute;
    bottom: calc(100% + 4px);
    left: 50%;
    z-index: 5;
    translate: -50%;
    padding: 4px 10px;
    border-radius: 6px;
    font-weight: 600;
    white-space: nowrap;
    color: var(--panel);
    background: var(--selected);
  }
  .short-field {
    flex: none;
    width: 64px;
  }
  .wraps {
    flex-wrap: wrap;
  }
`;
