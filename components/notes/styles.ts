import { css } from 'lit';

export const noteStyles = css`
  .note {
    padding: 8px 4px 8px 12px;
    display: grid;
    gap: 3px;
    border-bottom: 1px solid var(--line);
  }
  .note.active {
    background: color-mix(in srgb, var(--accent) 8%, transparent);
  }
  .note.resolved > .prose {
    color: var(--muted);
    text-decoration: line-through;
  }
  .note .bar {
    gap: 6px;
  }
  .note .bar.end {
    gap: 2px;
  }
  .note b {
    flex: 0 1 auto;
  }
  .note b.grow {
    flex: 1;
  }
  button.place {
    height: 22px;
    padding: 0 7px;
    color: var(--accent);
    background: color-mix(in srgb, var(--accent) 11%, transparent);
  }
  .note .replies {
    margin: 2px 0 0 2px;
    padding-left: 10px;
    display: grid;
    gap: 2px;
    border-left: 2px solid var(--line);
  }
  .note textarea,
  .note input {
    margin-top: 4px;
  }
  .pending {
    flex: 0 1 auto;
    position: sticky;
    top: 0;
    z-index: 1;
    min-height: 34px;
    max-height: 28cqh;
    background: color-mix(in srgb, var(--selected) 7%, var(--panel));
  }
  .pending .note {
    padding-block: 2px 6px;
    gap: 0;
  }
  .pending .bar {
    min-height: 28px;
  }
  .at-risk {
    flex: none;
    padding: 3px 12px;
    font-size: 11px;
  }
  .verdict {
    flex: 1 1 0;
    min-width: 15px;
    max-width: max-content;
    font-weight: 600;
  }
  .origin {
    flex: 0 1000 auto;
    font-size: 11px;
    font-weight: 400;
  }
  .origin.verified {
    flex: none;
    display: inline-flex;
    align-items: center;
    gap: 2px;
    padding: 0 5px;
    border-radius: 8px;
    color: var(--good);
    background: color-mix(in srgb, var(--good) 14%, transparent);
  }
  .verdict:has(.origin) {
    overflow: hidden;
  }
  .drawing {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
    filter: drop-shadow(0 1px 2px rgb(0 0 0 / 55%));
  }
`;
