import { css } from 'lit';

/** The track list, and what lies over the dope sheet and the curves. */
export const timelineStyles = css`
  .row {
    height: 26px;
    gap: 0;
  }
  .row.current {
    background: color-mix(in srgb, var(--accent) 15%, transparent);
  }
  .row .fold {
    flex: none;
    width: 24px;
    min-width: 24px;
  }
  .row button.name {
    justify-content: start;
    padding: 0 2px;
    color: var(--text);
    background: none;
  }
  .row.channel button.name {
    padding-left: 22px;
    color: var(--muted);
  }
  .row.off .name span {
    color: var(--muted);
    text-decoration: line-through;
  }
  .row:not(.current, .off, :hover, :focus-within) .mute {
    display: none;
  }
  .sheet {
    flex: 1;
    position: relative;
  }
  .legend {
    position: absolute;
    top: 34px;
    right: 6px;
    max-width: calc(100% - 12px);
    gap: 1px;
    padding: 0 2px 0 8px;
    min-height: 22px;
    pointer-events: none;
    border-radius: 6px;
    background: color-mix(in srgb, var(--panel) 88%, transparent);
  }
  .legend > span {
    padding-right: 6px;
  }
  .legend button {
    height: 22px;
    padding: 0 6px;
    border-radius: 5px 5px 0 0;
    pointer-events: auto;
  }
  .legend .x {
    box-shadow: inset 0 -2px #ff5f6d;
  }
  .legend .y {
    box-shadow: inset 0 -2px #5cc44b;
  }
  .legend .z {
    box-shadow: inset 0 -2px #4da3ff;
  }
  .hint {
    position: absolute;
    inset: 54px 12px auto;
    text-align: center;
    pointer-events: none;
  }
`;
