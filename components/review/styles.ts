import { css } from 'lit';
import { dailiesStyles } from './dailies-styles.js';
import { pageStyles } from './page-styles.js';
import { playerStyles } from './player-styles.js';
import { sideStyles } from './side-styles.js';
import { smallScreenStyles } from './small-screen-styles.js';

/** The rules for small screens come last, so that they override the others. */
export const reviewStyles = css`
  ${pageStyles}
  ${playerStyles}
  ${sideStyles}
  ${dailiesStyles}
  ${smallScreenStyles}
`;
