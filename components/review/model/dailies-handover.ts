/** A page that shows one timeline after another keeps its part in dailies, though each timeline has its own session. */
import type { TimelineSource } from '../../client/api.js';
import { type OwnPresentation, stopPresentation } from './presenter.js';

/** How long the next timeline may take to open. */
const HANDOVER_MS = 60_000;

export interface Handover {
  /** For a follower, the timeline that the presenter is on. */
  readonly followedTimelineId: string | undefined;
  readonly presentation: OwnPresentation | undefined;
}

interface Waiting extends Handover {
  readonly source: TimelineSource;
  readonly timer: ReturnType<typeof setTimeout>;
}

const waitingByElement = new WeakMap<object, Waiting>();

function isSameRoom(a: TimelineSource, b: TimelineSource): boolean {
  const isLink = /^pb[lu]_/.test(a.api.token ?? '');
  return a.api.base === b.api.base && a.api.token === b.api.token && (isLink || a.id === b.id);
}

function abandon({ source, presentation }: Waiting): void {
  if (presentation) stopPresentation(source, presentation.id);
}

/** Keeps an element's part for its next session. If none takes it in time, its presentation is stopped. */
export function leaveHandover(element: object, source: TimelineSource, handover: Handover): void {
  const timer = setTimeout(() => {
    waitingByElement.delete(element);
    abandon(waiting);
  }, HANDOVER_MS);
  const waiting = { ...handover, source, timer };
  waitingByElement.set(element, waiting);
}

/** Gives what the element's last session left, if that was in the same room. */
export function takeHandover(element: object, source: TimelineSource): Handover | undefined {
  const waiting = waitingByElement.get(element);
  if (!waiting) return undefined;
  waitingByElement.delete(element);
  clearTimeout(waiting.timer);
  if (isSameRoom(waiting.source, source)) return waiting;
  abandon(waiting);
  return undefined;
}
