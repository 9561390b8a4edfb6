import type { PictureFormat } from './types.js';

const BAR_SHARE = 1 / 20;
export const MIN_BAR_PIXELS = 14;

/** The height of each of the two bars of a burn-in. It is even, as a video's colour has one row for every two. */
export function barHeightOf({ width, height }: Pick<PictureFormat, 'width' | 'height'>): number {
  const wanted = Math.max(MIN_BAR_PIXELS, Math.round(Math.min(height, width * 0.6) * BAR_SHARE));
  return 2 * Math.floor(Math.min(height / 2, wanted) / 2);
}
