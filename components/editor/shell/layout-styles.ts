import { css } from 'lit';

/** The bars, the dividers and the viewport. */
export const layoutStyles = css`
  .editor {
    flex: 1;
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .editor.dropping::before {
    content: 'Drop to import';
    position: absolute;
    inset: 6px;
    z-index: 40;
    display: grid;
    place-items: center;
    font-size: 16px;
    pointer-events: none;
    border: 2px dashed var(--accent);
    border-radius: 10px;
    background: color-mix(in srgb, var(--panel) 82%, transparent);
  }
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    touch-action: manipulation;
  }
  :host(:focus-within) canvas {
    touch-action: none;
  }
  canvas.themed {
    border: 0 solid;
    border-color: var(--background) var(--panel) var(--line) var(--muted);
    caret-color: var(--accent);
    text-decoration-color: var(--selected);
  }

  .toolbar,
  .transport {
    flex: none;
    height: 38px;
    padding: 0 7px;
    gap: 3px;
    border-bottom: 1px solid var(--line);
  }
  .transport {
    height: 34px;
  }
  .toolbar .tools {
    flex: none;
    gap: 3px;
  }
  .toolbar .name {
    justify-content: center;
    gap: 8px;
    padding: 0 6px;
  }
  .toolbar .unmerged {
    color: var(--selected);
  }
  .presence {
    flex: none;
    gap: 0;
    padding: 0 4px;
  }
  .avatar {
    width: 22px;
    height: 22px;
    border: 2px solid var(--panel);
    border-radius: 50%;
    background: var(--muted);
    color: var(--panel);
    font-size: 10px;
    font-weight: 700;
    line-height: 18px;
    text-align: center;
  }
  .avatar.editing {
    background: var(--accent);
  }
  .avatar + .avatar {
    margin-left: -5px;
  }
  .presence .more {
    margin-left: 2px;
  }
  .toolbar .status,
  .unit {
    flex: none;
  }
  .rule {
    flex: none;
    width: 1px;
    height: 16px;
    margin: 0 4px;
    background: var(--line);
  }
  .play {
    color: var(--text) !important;
  }
  .play svg {
    fill: currentColor;
  }
  .counter {
    width: 52px;
    margin: 0 3px 0 6px;
    text-align: center;
    font-weight: 600;
  }

  .upper,
  .lower {
    display: flex;
    min-height: 0;
    position: relative;
  }
  .upper {
    flex: 1;
  }
  .lower {
    flex: none;
  }
  .divider {
    flex: none;
    position: relative;
    z-index: 3;
    width: 1px;
    background: var(--line);
    cursor: col-resize;
  }
  :host(:focus-within) .divider {
    touch-action: none;
  }
  @media (pointer: coarse) {
    :host(:not(:focus-within)) .divider {
      pointer-events: none;
    }
  }
  .divider::after {
    content: '';
    position: absolute;
    inset: 0 -3px;
  }
  .divider.below {
    width: auto;
    height: 1px;
    cursor: row-resize;
  }
  .divider.below::after {
    inset: -3px 0;
  }
  .divider:hover,
  .divider:focus-visible {
    background: var(--accent);
    outline: 1px solid var(--accent);
    outline-offset: 0;
  }

  .viewport {
    flex: 1;
    position: relative;
    overflow: hidden;
    background: #101114;
  }
  .overlay,
  .caption {
    position: absolute;
    border-radius: 7px;
    background: color-mix(in srgb, var(--panel) 92%, transparent);
  }
  .overlay {
    left: 8px;
    top: 8px;
    max-width: calc(100% - 16px);
    padding: 2px;
    gap: 2px;
  }
  .overlay .look {
    flex: 0 1 auto;
    background: none;
  }
  .overlay .look span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .caption {
    left: 8px;
    right: 8px;
    bottom: 8px;
    width: fit-content;
    margin: auto;
    padding: 4px 10px;
    pointer-events: none;
  }
  .caption.picking {
    top: 46px;
    bottom: auto;
    padding-right: 4px;
    outline: 1px solid var(--accent);
    pointer-events: auto;
  }
  .overlay select,
  .picking select {
    flex: none;
    width: auto;
    max-width: 120px;
  }
  .is-picking canvas {
    cursor: crosshair;
  }
`;
