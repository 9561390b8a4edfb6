import { css } from 'lit';
import { dialogContentStyles } from './dialog-content-styles.js';
import { layoutStyles } from './layout-styles.js';
import { libraryStyles } from './library-styles.js';
import { panelStyles } from './panel-styles.js';
import { shotStyles } from './shot-styles.js';
import { smallScreenStyles } from './small-screen-styles.js';
import { timelineStyles } from './timeline-styles.js';

/** The rules for small screens come last, so that they override the others. */
export const editorStyles = css`
  ${layoutStyles}
  ${panelStyles}
  ${timelineStyles}
  ${shotStyles}
  ${dialogContentStyles}
  ${libraryStyles}
  ${smallScreenStyles}
`;
