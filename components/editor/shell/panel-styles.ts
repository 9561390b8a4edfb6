import { css } from 'lit';

/** The side panel, the outliner and the fields in them. */
export const panelStyles = css`
  .side,
  .outliner,
  .tracks {
    flex: none;
    display: flex;
    flex-direction: column;
    background: var(--panel);
  }
  .side {
    width: var(--side-width);
  }
  .outliner {
    width: var(--outliner-width);
  }
  .tracks {
    width: var(--tracks-width);
  }
  .scroll.grow {
    min-height: 0;
  }
  .heading {
    flex: none;
    height: 30px;
    padding: 0 4px;
    gap: 2px;
    border-bottom: 1px solid var(--line);
  }
  .heading button {
    height: 22px;
    padding: 0 8px;
  }
  .heading [role='tab'] {
    flex: 0 1 auto;
    gap: 3px;
    min-width: 0;
    padding: 0 5px;
    overflow: hidden;
  }
  .heading button.icon {
    padding: 0;
  }
  .heading nav {
    padding-left: 6px;
    gap: 1px;
  }
  .heading .crumb {
    flex: 0 1 auto;
    padding: 0 3px;
    margin-left: -3px;
  }
  .crumb span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .count {
    min-width: 15px;
    padding: 0 4px;
    border-radius: 8px;
    font-size: 10px;
    font-weight: 600;
    color: var(--panel);
    background: var(--selected);
  }
  section.stack {
    padding: 8px 4px 10px 10px;
    gap: 4px;
    border-bottom: 1px solid var(--line);
  }
  section.stack:last-child {
    border: 0;
  }
  section > h3 {
    line-height: 26px;
  }
  .title {
    gap: 6px;
  }
  .title input {
    font-weight: 600;
    background: none;
  }
  .title input:hover,
  .title input:focus {
    background: var(--control);
  }
  section .field {
    grid-template-columns: 68px 1fr;
    gap: 2px;
  }
  .property {
    display: grid;
    grid-template-columns: 68px 1fr 24px;
    gap: 2px;
    align-items: center;
  }
  .property .bar,
  section .field .bar {
    gap: 3px;
  }
  section .presets {
    flex-wrap: wrap;
    gap: 3px;
  }
  .presets button {
    flex: 1 0 auto;
    padding: 0 6px;
  }
  .subject {
    min-width: 48px;
  }
  .decided {
    flex: 1;
    min-width: 0;
    justify-content: start;
  }
  .property .label {
    justify-content: start;
    height: 24px;
    padding: 0;
    line-height: 1;
    text-align: left;
    white-space: normal;
  }
  .property .label[aria-expanded='true'] {
    color: var(--accent);
  }
  .number {
    padding: 0 3px;
    text-align: center;
    cursor: ew-resize;
    touch-action: pan-y;
  }
  .number:focus {
    cursor: text;
  }
  .number.x {
    box-shadow: inset 2px 0 #ff5f6d;
  }
  .number.y {
    box-shadow: inset 2px 0 #5cc44b;
  }
  .number.z {
    box-shadow: inset 2px 0 #4da3ff;
  }
  button.keying {
    min-width: 24px;
    height: 24px;
  }
  .keying svg {
    width: 12px;
    height: 12px;
  }
  button.keying.animated,
  button.keying.keyed {
    color: var(--selected);
  }
  .keying.keyed svg {
    fill: currentColor;
  }
  button.grow {
    flex: 1;
    padding: 0;
  }
  button.preset {
    height: 32px;
  }
  .preset:not(:hover, :focus-visible) circle {
    display: none;
  }
  button.entry {
    width: 100%;
    height: auto;
    min-height: 24px;
    padding: 3px 6px;
    justify-content: start;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
    color: var(--text);
  }
  .entry svg,
  .row svg {
    color: var(--muted);
  }
  .entry b {
    flex: none;
    min-width: 30px;
    color: var(--accent);
  }
  button.entry[aria-current='true'] {
    background: color-mix(in srgb, var(--accent) 17%, transparent);
  }
  .why {
    padding: 4px;
    border-radius: 6px;
    background: var(--background);
  }
`;
