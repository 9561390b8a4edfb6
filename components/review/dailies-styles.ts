import { css } from 'lit';

/** The banner and the button of dailies. */
export const dailiesStyles = css`
  .banner.dailies > :is(svg, button) {
    flex: none;
  }
  .banner.dailies > .grow {
    line-height: 1.4;
  }
  .banner.joined {
    font-weight: 600;
    box-shadow: inset 3px 0 var(--accent);
  }
  .banner.joined > svg {
    color: var(--accent);
  }
  .banner.dailies > input {
    flex: none;
    width: min(34%, 200px);
  }
  .banner.joined > :is(button, input) {
    font-weight: normal;
  }
  .player {
    position: relative;
  }
  /* The controls of the smallest phones have no room for the button, so it lies in a corner of the picture. */
  @container player (max-width: 345px) {
    .controls button.present {
      position: absolute;
      top: 4px;
      right: 4px;
      color: #fff;
      background: rgb(0 0 0 / 55%);
    }
  }
`;
