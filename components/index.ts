/** `playblast/components`: the parts that run in a browser. */
export { Stage } from './stage/stage.js';
