import { css } from 'lit';

/** What changes on a touch screen, and in a narrow or a low element. */
export const smallScreenStyles = css`
  /* A smaller field makes an iPhone zoom in on it. */
  @media (pointer: coarse) {
    input,
    textarea {
      font-size: 16px;
    }
    button,
    a.button,
    select,
    input {
      height: 38px;
    }
    button {
      min-width: 34px;
    }
  }
  @container (max-height: 460px) or ((max-width: 519px) and (max-height: 640px)) {
    .top {
      min-height: 38px;
    }
    .banner {
      min-height: 32px;
      padding-block: 1px;
    }
    .scrubber {
      height: 40px;
    }
    .controls,
    .tabs {
      height: 34px;
    }
    button,
    a.button,
    select,
    input {
      height: 30px;
    }
    .composer textarea {
      height: 32px;
      padding-block: 4px;
    }
  }
  /* The version goes under the title, so that one row holds the whole header. A decision needs a second row. */
  @container (max-width: 519px) {
    .top {
      column-gap: 4px;
    }
    .top .heading {
      flex: 1 1 100px;
      flex-wrap: wrap;
      gap: 0 6px;
    }
    .top h2 {
      flex: 0 0 100%;
      line-height: 17px;
    }
    .heading select {
      height: 24px;
      padding-block: 0;
      font-size: 13px;
    }
    .top .actions button {
      padding-inline: 7px;
    }
    .top .heading:has(.verdict) {
      display: contents;
    }
    .top .heading:has(.verdict) h2 {
      flex: 1 1 60px;
    }
    .top:has(.verdict)::after {
      content: '';
      flex: 0 0 100%;
    }
    .heading:has(.verdict) > :not(h2) {
      order: 1;
    }
  }
  @container (max-width: 640px) {
    /* Beside the title or the buttons, the viewer's name would read as the author's or the approver's. */
    .top .account:not(:has(button)),
    .top .account > span {
      display: none;
    }
    .body > .side {
      width: 240px;
    }
  }
  /* Beside the picture, the buttons for a shot need the whole width. The list marks which shot they are for. */
  @container (min-width: 520px) and (max-width: 900px) and (max-height: 480px) {
    .side .tabs,
    .side .shot-actions {
      padding-inline: 4px;
    }
    .side .tabs button {
      padding-inline: 5px;
    }
    .shot-actions b {
      display: none;
    }
    .side .shot-actions button {
      flex: 1;
      padding-inline: 4px;
    }
  }
  /* The notes go under the picture, unless there is too little height for that, as on a phone on its side. */
  @container (max-width: 519px) or ((max-width: 640px) and (min-height: 481px)) {
    .body {
      flex-direction: column;
    }
    .body.sided .player {
      flex: none;
    }
    .body.sided .screen {
      flex: none;
      height: min(100cqw / var(--aspect), 42cqh, 100cqh - 380px);
    }
    .body > .side {
      flex: 1;
      width: auto;
      border: 0;
      border-top: 1px solid var(--line);
    }
  }
  /* On a small phone, the list and then the picture give way to a note that is being written or has not been sent. */
  @container (max-width: 519px) and (max-height: 700px) {
    .body.sided:has(.draft, .pending) .player {
      flex: 0 1 auto;
    }
    .body.sided:has(.draft, .pending) .screen {
      flex: 0 1 auto;
    }
    .body:has(.draft, .pending) > .side {
      flex: 1 0 auto;
    }
    .body:has(.draft, .pending) [role='tabpanel'] {
      height: 0;
      flex: 1 1 auto;
    }
    .pending {
      max-height: 16cqh;
    }
  }
  /* A phone of the usual height keeps room for a note in the list, and the picture gives way. */
  @container (max-width: 519px) and (min-height: 641px) and (max-height: 860px) {
    .scrubber {
      height: 40px;
    }
    .tabs {
      height: 34px;
    }
    .composer textarea {
      height: 36px;
      padding-block: 6px;
    }
    .body.sided :is(.player, .screen) {
      flex: 0 1 auto;
    }
    .body > .side {
      flex: 1 0 auto;
    }
    .body.sided > .side > [role='tabpanel'] {
      flex: 1 0 auto;
      height: 130px;
    }
    .body.sided:has(.draft, .pending) > .side > [role='tabpanel'] {
      height: 122px;
    }
    .pending {
      max-height: 14cqh;
    }
  }
  @container (max-width: 519px) and (max-height: 480px) {
    .body.sided .player,
    .body.sided:has(.draft, .pending) .player {
      flex: 1;
    }
    .body.sided .screen,
    .body.sided:has(.draft, .pending) .screen {
      flex: 1;
      height: auto;
    }
    .body > .side,
    .body:has(.draft, .pending) > .side {
      flex: none;
    }
    .tabs,
    [role='tabpanel'] {
      display: none;
    }
  }
  @container player (max-width: 520px) {
    .roomy {
      display: none;
    }
    .controls {
      padding: 0 4px;
      gap: 0;
    }
    .controls button {
      padding: 0 6px;
    }
    .time {
      padding: 0 2px;
      line-height: 1.15;
    }
    .timecode {
      display: block;
      font-size: 10px;
    }
  }
  @container player (max-width: 385px) {
    .controls button {
      min-width: 29px;
      padding: 0 3px;
    }
    .controls select {
      width: 34px;
      font-size: 12px;
    }
  }
`;
