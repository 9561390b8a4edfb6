import { css } from 'lit';

export const queueStyles = css`
  :host {
    height: 100dvh;
  }
  .frame {
    font-size: 14px;
    background: var(--background);
  }
  .frame::after {
    display: none;
  }
  button,
  input {
    height: 44px;
    min-width: 44px;
    font-size: inherit;
  }
  button:not(.icon) {
    padding: 0 14px;
  }
  nav {
    flex: none;
  }
  button.place {
    flex: 1;
  }
  .place b {
    color: var(--text);
  }
  .position {
    flex: none;
  }
  .steps {
    display: flex;
    column-gap: min(2px, 0.2%);
    height: 3px;
  }
  .steps i {
    flex: 1;
    background: var(--line);
  }
  .steps .shown {
    background: var(--accent);
  }
  .steps .approved {
    background: var(--good);
  }
  .steps .changesRequested {
    background: var(--danger);
  }
  timeline-editor {
    isolation: isolate;
  }
  .ending {
    flex: none;
    padding: 16px max(16px, 50% - 280px);
  }
  .ending .empty h2 {
    font-size: 20px;
  }
  button.row {
    width: 100%;
    height: auto;
    min-height: 56px;
    margin-bottom: 4px;
    padding: 6px 10px;
    text-align: left;
    background: color-mix(in srgb, var(--control) 50%, transparent);
  }
  button.row[aria-current='true'] {
    box-shadow: inset 3px 0 var(--accent);
  }
  .row .clip {
    display: block;
  }
  .marks {
    display: grid;
    flex: none;
    justify-items: end;
    gap: 3px;
  }
  .status.danger {
    color: var(--danger);
  }
  @container (max-height: 480px) {
    nav button {
      height: 32px;
    }
  }
`;
