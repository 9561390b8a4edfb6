const HIDING_OPACITY = 0.5;
const FIRST_STEP = 32;

/**
 * Finds the frame on which an opening fade has ended, with few questions. It is undefined if the timeline does not open
 * under a fade that hides most of the picture, or if no clear frame is found.
 */
export async function firstClearFrame(
  frameCount: number,
  fadeOpacityAt: (frame: number) => Promise<number>,
): Promise<number | undefined> {
  if ((await fadeOpacityAt(0)) < HIDING_OPACITY) return undefined;
  let faded = 0;
  let clear = Math.min(FIRST_STEP, Math.floor(frameCount / 2));
  while ((await fadeOpacityAt(clear)) > 0) {
    if (clear === frameCount - 1) return undefined;
    faded = clear;
    clear = Math.min(2 * clear, frameCount - 1);
  }
  while (clear - faded > 1) {
    const middle = Math.floor((faded + clear) / 2);
    if ((await fadeOpacityAt(middle)) > 0) faded = middle;
    else clear = middle;
  }
  return clear;
}
