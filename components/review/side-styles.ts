import { css } from 'lit';

/** The tabs, the field for a new note, and the list of changes. */
export const sideStyles = css`
  .body > .side {
    flex: none;
    width: clamp(290px, 28cqw, 360px);
    min-height: 0;
    display: flex;
    flex-direction: column;
    border-left: 1px solid var(--line);
  }
  .tabs {
    flex: none;
    height: 40px;
    padding: 0 8px;
    overflow-x: auto;
    scrollbar-width: none;
    border-bottom: 1px solid var(--line);
  }
  .tabs button {
    flex: none;
    height: 28px;
  }
  .scroll.grow {
    min-height: 0;
  }
  .composer {
    flex: none;
    padding: 8px;
    gap: 5px;
    border-top: 1px solid var(--line);
  }
  .composer .bar {
    gap: 1px;
  }
  .composer .draft {
    flex-wrap: wrap;
    gap: 0 4px;
    margin: -4px 0 -2px;
  }
  .draft button {
    height: 28px;
    padding: 0 5px;
  }
  .draft button.icon {
    margin-left: auto;
  }
  .draft button.place {
    height: 24px;
    padding: 0 7px;
    gap: 4px;
  }
  .tools button:not(.primary, .suggest) {
    flex: 0 1 34px;
    min-width: 24px;
  }
  .tools .suggest {
    flex: 0 1 auto;
    padding: 0 4px;
    overflow: hidden;
    justify-content: start;
  }
  .tools .suggest span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .ink {
    width: 14px;
    height: 14px;
    border-radius: 50%;
  }
  .changes {
    padding: 10px 4px 10px 12px;
  }
  .changes select {
    width: 100%;
  }
  .changes h3 {
    margin-top: 6px;
  }
  button.entry {
    width: 100%;
    height: auto;
    padding: 5px 6px;
    justify-content: start;
    text-align: left;
    white-space: normal;
    color: var(--text);
  }
  .shot-actions {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 4px 8px 4px 12px;
    gap: 6px;
    background: var(--panel);
    border-bottom: 1px solid var(--line);
  }
  .shot-actions button {
    flex: none;
  }
  button.shot-row {
    min-height: 36px;
    padding: 0 12px;
    justify-content: space-between;
    border-radius: 0;
    scroll-margin-top: 48px;
  }
  button.shot-row[aria-current='true'] {
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
  .shot-row .status {
    flex: none;
    display: flex;
    align-items: center;
    gap: 5px;
  }
  .shot-row .differs {
    color: var(--selected);
  }
  button.fault {
    width: calc(100% - 8px);
    min-height: 44px;
    margin-bottom: 6px;
    padding: 7px 6px 7px 10px;
    justify-content: space-between;
    border: 1px solid var(--line);
    border-left: 3px solid #f0443a;
    overflow-wrap: anywhere;
  }
  .waived {
    overflow-wrap: anywhere;
  }
  button.fault svg {
    flex: none;
    color: var(--muted);
  }
  button.fault[aria-current='true'] {
    border-color: #f0443a;
    background: color-mix(in srgb, #f0443a 18%, var(--panel));
  }
`;
