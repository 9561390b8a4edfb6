import { css } from 'lit';

/** Dialogs and notices. The class `veil` is the backdrop of a dialog. */
export const overlayStyles = css`
  .veil {
    position: absolute;
    inset: 0;
    z-index: 20;
    display: flex;
    padding: 12px;
    background: rgb(0 0 0 / 45%);
  }
  .card .field .bar:has(> button ~ button, > select ~ button) {
    flex-wrap: wrap;
  }
  .card .field .bar:has(> select ~ button) > select {
    flex: auto;
  }
  .card {
    padding: 14px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
    box-shadow: 0 10px 34px rgb(0 0 0 / 32%);
  }
  .card h2 {
    font-size: 14px;
  }
  .veil > .card {
    margin: auto;
    width: 400px;
    max-height: 100%;
    overflow: auto;
    gap: 10px;
  }
  .veil > .card > * {
    flex: none;
  }
  .veil.wide > .card {
    width: 720px;
  }
  .veil.aside {
    background: none;
  }
  .veil.aside > .card {
    margin: 36px 0 auto auto;
    width: 300px;
    max-height: calc(100% - 36px);
  }
  @container (max-width: 560px) {
    .veil.aside > .card {
      margin: auto 0 0;
      width: 100%;
      max-height: 55%;
    }
  }
  .notices {
    flex: none;
    position: relative;
    z-index: 25;
  }
  .notice {
    gap: 8px;
    padding: 5px 6px 5px 12px;
    border-width: 1px 0 0;
    border-radius: 0;
    box-shadow: none;
  }
  .notice .prose {
    flex: 1;
    max-height: 25cqh;
    overflow: auto;
  }
  .notice-area {
    flex: 1;
    position: relative;
    display: flex;
  }
  .notice-area > .notices {
    position: absolute;
    inset: auto 8px 40px;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .notice-area .notice {
    border-width: 1px;
    border-radius: 10px;
    box-shadow: 0 4px 18px rgb(0 0 0 / 32%);
  }
  .notice-area .notice :is(button, .danger) {
    pointer-events: auto;
  }
`;
