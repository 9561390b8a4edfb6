import { css } from 'lit';

export const homeStyles = css`
  :host {
    height: 100dvh;
  }
  .frame {
    font-size: 13px;
    background: var(--background);
  }
  .frame::after {
    display: none;
  }
  header {
    flex: none;
    height: 56px;
    padding: 0 max(16px, 50% - 600px);
    gap: 8px;
    background: var(--panel);
    border-bottom: 1px solid var(--line);
  }
  header button,
  .empty button,
  .empty input {
    height: 32px;
    padding: 0 12px;
  }
  .open header {
    height: 36px;
    padding: 0 8px;
    border: 0;
  }
  .open header button {
    height: 26px;
  }
  .brand {
    flex: none;
    gap: 8px;
    text-decoration: none;
  }
  h1 {
    margin: 0;
    font-size: 16px;
    color: var(--text);
  }
  .open h1 {
    font-size: 13px;
  }
  .search {
    width: 240px;
    padding-left: 9px;
    border-radius: 5px;
    color: var(--muted);
    background: var(--control);
  }
  .search input {
    height: 32px;
    color: var(--text);
  }
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
    gap: 26px 20px;
    padding: 16px max(16px, 50% - 600px) 28px;
  }
  .grid li {
    position: relative;
    container-type: inline-size;
  }
  .grid li > a.timeline > :is(b, span) {
    margin-right: 74px;
  }
  .corner {
    position: absolute;
    top: calc(100cqw * 9 / 16 + 8px);
    right: 0;
    display: flex;
  }
  .corner button {
    width: 36px;
    height: 36px;
  }
  .marks {
    position: absolute;
    inset: 8px 8px auto;
    flex-wrap: wrap;
    justify-content: space-between;
  }
  li.approved .poster {
    box-shadow: 0 0 0 3px var(--good);
  }
  li.approved .poster img {
    opacity: 0.55;
  }
  .filters {
    flex: none;
    flex-wrap: wrap;
    gap: 8px;
    padding: 12px max(16px, 50% - 600px) 0;
  }
  .filters :is(button, select),
  input.tall {
    height: 32px;
  }
  .filters button {
    background: var(--panel);
  }
  .filters button[aria-pressed='true'] {
    color: var(--panel);
    background: var(--accent);
  }
  .folder {
    flex: 0 1 200px;
    padding-left: 9px;
    border-radius: 5px;
    background: var(--panel);
  }
  .folder select {
    background: var(--panel);
  }
  .statuses {
    flex-wrap: wrap;
    margin-left: auto;
  }
  nav.bar {
    flex: none;
    flex-wrap: wrap;
    gap: 0 14px;
    padding: 14px max(16px, 50% - 600px) 0;
  }
  nav button {
    margin-left: auto;
    padding: 0;
  }
  nav a {
    flex: none;
    padding: 7px 0;
    color: var(--muted);
    text-decoration: none;
    border-bottom: 2px solid transparent;
  }
  nav a[aria-current='page'] {
    color: var(--text);
    font-weight: 600;
    border-color: var(--accent);
  }
  .deleted {
    gap: 14px;
    padding: 16px max(16px, 50% - 600px);
  }
  .deleted button {
    height: 32px;
    padding: 0 12px;
  }
  .frame .notice {
    top: auto;
    bottom: 16px;
  }
  a.timeline,
  button.timeline,
  button.timeline:hover:enabled {
    display: grid;
    justify-content: stretch;
    gap: 1px;
    width: 100%;
    height: auto;
    padding: 0;
    text-align: left;
    text-decoration: none;
    color: inherit;
    background: none;
  }
  .poster {
    aspect-ratio: 16 / 9;
    margin-bottom: 8px;
    overflow: hidden;
    border-radius: 10px;
    background: var(--line);
  }
  .timeline:is(:hover, :focus-visible) .poster {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  .poster img {
    display: block;
    width: 100%;
  }
  .invite {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 10px;
    padding: 24px;
    text-align: center;
    white-space: normal;
    color: var(--muted);
    background: none;
    border: 1.5px dashed var(--muted);
  }
  .dropping main {
    outline: 2px dashed var(--accent);
    outline-offset: -8px;
  }
  .dropping .invite {
    color: var(--accent);
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 10%, transparent);
  }
  .version {
    gap: 12px;
    padding: 8px 0;
    border-top: 1px solid var(--line);
  }
  @container (max-width: 640px) {
    .frame:not(.open) header button span {
      display: none;
    }
  }
  @container (max-width: 480px) {
    .frame:not(.open) header {
      flex-wrap: wrap;
      height: auto;
      padding-block: 10px;
    }
    .search {
      order: 1;
      width: 100%;
    }
  }
`;
