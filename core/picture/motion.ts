/** What depends on the whole timeline, and not on one frame. */
import type { TimelineDocument } from '../document/types.js';
import { Player } from '../evaluate/player.js';
import type { ObjectState } from '../evaluate/state.js';
import type { Template } from '../evaluate/template.js';
import { positionOf } from '../math/matrix.js';
import { spreadFrames } from '../math/range.js';
import { clamp, length, subtract } from '../math/vector.js';

/** A bound on objects × frames sampled, so that a long timeline starts to render as soon as a short one. */
const MAX_SAMPLES = 40_000;
const MAX_FRAMES = 1500;

function sampledFrames(frameCount: number, objectCount: number): number[] {
  return spreadFrames(frameCount, clamp(Math.floor(MAX_SAMPLES / objectCount), 2, MAX_FRAMES));
}

/** The states of everything but lights, wherever it shows, over the timeline. */
export function* wholeMotion(document: TimelineDocument, template: Template): Generator<ObjectState> {
  const player = new Player(template);
  for (const frame of sampledFrames(document.frameCount, document.objects.length)) {
    player.seek(frame);
    const { objects } = player.state();
    for (const { id, kind } of document.objects) if (kind !== 'light' && objects[id].shown) yield objects[id];
  }
}

/** The lines that objects with `showPath` travel, as `Setting.paths`. A jump leaves a gap. */
export function tracePaths(document: TimelineDocument, template: Template): number[] {
  const traced = document.objects.filter(({ showPath }) => showPath);
  const frames = traced.length > 0 ? sampledFrames(document.frameCount, traced.length) : [];
  const player = new Player(template);
  const positionsAt = (frame: number): ReturnType<typeof positionOf>[] => {
    player.seek(frame);
    return traced.map(({ id }) => positionOf(player.objectState(id).world));
  };
  return frames.slice(1).flatMap((frame, i) => {
    const [from, almost, to] = [frames[i], frame - 0.001, frame].map(positionsAt);
    return traced.flatMap((_, object) => {
      const travel = length(subtract(almost[object], from[object]));
      const isJump = length(subtract(to[object], almost[object])) > travel;
      return travel > 0 ? [...from[object], ...(isJump ? almost : to)[object]] : [];
    });
  });
}

/** The greatest intensity that each of some lights reaches. */
export function peakIntensities(
  document: TimelineDocument,
  template: Template,
  ids: readonly string[],
): Map<string, number> {
  const peaks = new Map(ids.map((id) => [id, 0]));
  const player = new Player(template);
  for (const frame of ids.length > 0 ? sampledFrames(document.frameCount, ids.length) : []) {
    player.seek(frame);
    for (const [id, peak] of peaks) peaks.set(id, Math.max(peak, player.objectState(id).intensity ?? 0));
  }
  return peaks;
}
