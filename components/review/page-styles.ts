import { css } from 'lit';

/** The page as a whole, its header and its banners. */
export const pageStyles = css`
  .frame {
    font-size: 13px;
  }
  .review {
    flex: 1;
    min-height: 0;
    display: flex;
    flex-direction: column;
    background: var(--panel);
  }
  :host([filling]) {
    position: fixed !important;
    inset: 0;
    z-index: 2147483647;
    height: auto !important;
  }
  button,
  a.button,
  select,
  input {
    height: 30px;
  }
  button {
    min-width: 30px;
  }
  select {
    width: auto;
    flex: none;
  }
  input[type='range'] {
    padding: 0;
    background: none;
    accent-color: var(--accent);
  }
  .top {
    flex: none;
    flex-wrap: wrap;
    min-height: 46px;
    padding: 3px 8px 3px 14px;
    gap: 2px 8px;
    border-bottom: 1px solid var(--line);
  }
  /* The buttons go to a second row sooner than the title gives way. */
  .heading {
    flex: 1 1 110px;
    gap: 8px;
  }
  .heading:has(select) {
    flex-basis: 150px;
  }
  .top h2 {
    flex: 0 1 auto;
    font-size: 14px;
  }
  .heading .verdict {
    min-width: min(170px, 45%);
  }
  .account > span::before {
    content: 'Signed in as ';
  }
  .version {
    flex: none;
  }
  .actions {
    flex: none;
    margin-left: auto;
    gap: 6px;
  }
  .banner {
    flex: none;
    min-height: 38px;
    padding: 3px 8px 3px 14px;
    gap: 8px;
    background: color-mix(in srgb, var(--accent) 12%, var(--panel));
  }
  .banner > .grow {
    line-height: 1.15;
  }
  .banner.changed {
    background: color-mix(in srgb, var(--selected) 10%, var(--panel));
  }
  .banner.failed {
    color: var(--danger);
    background: color-mix(in srgb, var(--danger) 8%, var(--panel));
  }
  .banner button[aria-pressed='true'] {
    color: var(--panel);
    background: var(--accent);
  }
  .body {
    flex: 1;
    min-height: 0;
    display: flex;
  }
`;
