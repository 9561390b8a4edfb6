import { css } from 'lit';

/** Buttons, fields and text, and the small classes that lay them out. */
export const controlStyles = css`
  svg {
    flex: none;
  }
  .field-label {
    line-height: 1.05;
    overflow-wrap: anywhere;
  }
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
    border: 0;
    border-radius: 5px;
    background: var(--control);
  }
  button,
  a.button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: 26px;
    min-width: 26px;
    padding: 0 9px;
    white-space: nowrap;
    cursor: pointer;
    text-decoration: none;
    border-radius: 5px;
  }
  button.quiet {
    background: none;
    color: var(--muted);
  }
  button.icon {
    padding: 0;
  }
  @media (hover: hover) {
    button:hover:enabled {
      background: color-mix(in srgb, var(--text) 13%, transparent);
      color: var(--text);
    }
  }
  button[aria-pressed='true'],
  button[aria-selected='true'] {
    color: var(--accent);
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
  button.primary,
  button.primary:hover:enabled,
  a.button {
    background: var(--accent);
    color: var(--panel);
    font-weight: 600;
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  input,
  select {
    height: 24px;
    padding: 0 7px;
    width: 100%;
  }
  textarea {
    width: 100%;
    padding: 7px 9px;
    resize: none;
  }
  input::placeholder,
  textarea::placeholder {
    color: var(--muted);
  }
  input[type='checkbox'] {
    width: 15px;
    height: 15px;
    margin: 4px 0;
    flex: none;
    accent-color: var(--accent);
  }
  input[type='color'] {
    padding: 2px 4px;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  a {
    color: var(--accent);
  }
  h2,
  h3,
  p,
  ul {
    margin: 0;
    padding: 0;
    font-size: inherit;
  }
  ul {
    list-style: none;
  }
  h3 {
    color: var(--muted);
    font-weight: 600;
    font-size: 10.5px;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
  kbd {
    font: inherit;
    padding: 1px 6px;
    border-radius: 4px;
    background: var(--control);
    white-space: nowrap;
  }
  progress {
    width: 100%;
    height: 6px;
    accent-color: var(--accent);
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  .muted {
    color: var(--muted);
  }
  .danger {
    color: var(--danger);
  }
  .good {
    color: var(--good);
  }
  .clip {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .prose {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: text;
    -webkit-user-select: text;
  }
  .sentence::first-letter {
    text-transform: uppercase;
  }
  .field {
    display: grid;
    grid-template-columns: 76px 1fr;
    align-items: center;
    gap: 6px;
  }
  .field > :first-child {
    color: var(--muted);
  }
  .empty {
    margin: auto;
    padding: 20px;
    max-width: 440px;
    display: grid;
    gap: 12px;
    justify-items: center;
    text-align: center;
    color: var(--muted);
  }
  .empty h2 {
    color: var(--text);
    font-size: 16px;
  }
`;
