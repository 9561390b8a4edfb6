import { css } from 'lit';

/** The layout that the home page and the queue share: a main area that scrolls, or that the element fills. */
export const frameStyles = css`
  main {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow: auto;
  }
  timeline-editor {
    flex: 1;
    height: auto;
  }
`;
