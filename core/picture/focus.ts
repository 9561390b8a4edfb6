/** How much a lens blurs what is out of focus. */
import { focalLengthMm } from '../math/lens.js';
import { RADIANS_PER_DEGREE } from '../math/quaternion.js';
import { PROPERTIES } from '../tables/properties.js';
import type { PictureFormat, Quality, View } from './types.js';

/** A lens cannot focus nearer than its focal length, where the formula has no answer. This is a multiple of it. */
const NEAREST_FOCUS = 1.01;

/** At depth `d`, the circle of confusion is `pixelsAtInfinity × |1 − focusDistance / d|` pixels across. */
export interface FocusBlur {
  readonly focusDistance: number;
  readonly pixelsAtInfinity: number;
}

function isBlurred({ fStop, orthoHeight }: View, quality: Quality): boolean {
  return fStop !== undefined && orthoHeight === undefined && quality === 'full';
}

/** The blur of a thin lens. It is undefined if all is sharp: in a draft, with no `fStop`, or in an orthographic view. */
export function focusBlurOf(view: View, { width, height, quality }: PictureFormat): FocusBlur | undefined {
  if (!isBlurred(view, quality)) return undefined;
  const { fov, fStop = Infinity, focusDistance: wanted = PROPERTIES.focusDistance.default } = view;
  const focalMetres = focalLengthMm(fov, width / height) / 1000;
  const focusDistance = Math.max(wanted, NEAREST_FOCUS * focalMetres);
  // The circle on the sensor is f² / (N (S − f)). Measuring one of the two f in pixels gives it in pixels.
  const focalPixels = height / 2 / Math.tan((fov * RADIANS_PER_DEGREE) / 2);
  return { focusDistance, pixelsAtInfinity: (focalPixels * focalMetres) / (fStop * (focusDistance - focalMetres)) };
}

/** A view without its focus if that changes no pixel, so that it stays out of keys in the cache. */
export function withDrawnFocus(view: View, quality: Quality): View {
  return isBlurred(view, quality) ? view : { ...view, focusDistance: undefined, fStop: undefined };
}
