/** What a presenter shows in dailies, as the API and the pages both know it. */
import type { FrameRange } from '../math/range.js';
import type { Stroke } from './notes.js';

/** What is on a presenter's screen. */
export interface PresentedView {
  readonly version: number;
  readonly frame: number;
  /** Negative in reverse, and 0 while paused. */
  readonly speed: number;
  /** The frames that playing repeats. */
  readonly loop: FrameRange | null;
  /** The presenter's unsent strokes on this frame. */
  readonly drawing: readonly Stroke[];
}

export interface Presentation extends PresentedView {
  /** The presenter's page makes a new one each time that it starts to present. */
  readonly id: string;
  readonly timelineId: string;
  /** The presenter's name. */
  readonly name: string | null;
  /** Whether the name comes from a sign-in or a token. Otherwise the presenter typed it. */
  readonly isVerified: boolean;
  /** How long ago the server last heard from the presenter. */
  readonly ageMs: number;
}

/** The whole state of a room at one moment. */
export interface Room {
  /** Of two states, the one with the higher revision was made later. */
  readonly revision: number;
  readonly presentation: Presentation | null;
}

/** A presenter sends its view at least this often, even if nothing has changed. */
export const PRESENTER_HEARTBEAT_MS = 3000;
/** A presentation ends once its presenter has been silent for this long. A hidden tab may send only once a minute. */
export const PRESENTATION_EXPIRY_MS = 90_000;

const POINTS_PER_MESSAGE = 400;
/** A stroke's other fields are about as long as this many points. */
const POINTS_PER_STROKE = 4;

/** How many messages a view counts as against a room's rate, so that a large drawing is sent less often. */
export function messageWeightOf({ drawing }: Pick<PresentedView, 'drawing'>): number {
  const points = drawing.reduce((sum, stroke) => sum + stroke.points.length + POINTS_PER_STROKE, 0);
  return 1 + Math.floor(points / POINTS_PER_MESSAGE);
}
