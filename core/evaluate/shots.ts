/** Lists a timeline's shots. */

import type { FrameRange } from '../math/range.js';
import { TICK } from '../math/ticks.js';
import type { TimeTransform } from '../math/time-mapping.js';
import { Evaluator } from './evaluator.js';
import { winnerOf } from './frame-reader.js';
import { cameraOf, shotOf } from './state.js';
import type { Segment, Template } from './template.js';

/** A run of whole frames with one name and one camera, within one shot of the cut. */
export interface Shot extends FrameRange {
  readonly name: string | null;
  readonly camera: string | null;
  /** How many shots before it have the same name, or with none, the same camera. */
  readonly repeat: number;
  /** The frame of the action that shows on `start`. It equals `start` unless the timeline has been cut. */
  readonly actionStart: number;
  /** If the shot is a sub-sequence, this maps the timeline's frames to its own. */
  readonly clock?: TimeTransform;
  /** The frames of the action that its camera cut covers, including any that are hidden or trimmed away. */
  readonly cutRange?: FrameRange;
  /** Its name in the action, if the timeline's cut has given it another. */
  readonly actionName?: string | null;
  /** Whether the timeline has been cut. */
  readonly isInCut?: boolean;
}

const MAX_SHOTS = 10_000;
/** Loops are followed for this many evaluations. After that, each counts as one shot. */
const MAX_STEPS = 250_000;

export const identityOf = ({ name, camera }: Pick<Shot, 'name' | 'camera'>): string =>
  name === null ? `camera ${camera}` : `shot ${name}`;

/** The camera that a take's camera was copied from. Any other camera is its own first take. */
export const firstTakeOf = (camera: string | null): string | null => camera?.replace(/\.take\d+(\.\d+)?$/, '') ?? null;

/** Identifies the shot of the action that a shot shows. A split and a change of take leave it as it is. */
export function sourceOf({ name, camera, actionName = name }: Pick<Shot, 'name' | 'camera' | 'actionName'>): string {
  return identityOf({ name: actionName, camera: firstTakeOf(camera) });
}

/** It is undefined in a handle, where a cut runs on without end. */
function cutRangeOf({ active, span }: Evaluator): FrameRange | undefined {
  const cut = span?.isHandle ? undefined : winnerOf(active.list.filter(({ behavior }) => behavior.cut));
  if (!cut) return undefined;
  const { start, end } = cut.work.instance.sequence === undefined ? cut.section : cut;
  return Number.isFinite(end - start) ? { start, end } : undefined;
}

function cutFieldsOf(evaluator: Evaluator, name: string | null): Pick<Shot, 'actionName' | 'isInCut'> {
  if (!evaluator.span) return {};
  if (evaluator.span.shot === undefined) return { isInCut: true };
  const uncut = evaluator.forOtherFrames();
  runFrame(uncut, evaluator.active.clock.frame);
  const actionName = shotOf(uncut.pose);
  return { isInCut: true, ...(actionName !== name && { actionName }) };
}

/** How many whole frames, from the one that was last evaluated, play the same sections inside every loop. */
function steadyFrames({ active }: Evaluator): number {
  let frames = Number.POSITIVE_INFINITY;
  for (const { section, work, childClock } of active.list) {
    // A cut or a sub-sequence that eases has no weight on some of its frames.
    if (section.object === undefined && (section.easeIn > 0 || section.easeOut > 0)) return 1;
    const loop = work.child?.loop;
    if (!loop || !childClock?.segment) continue;
    const framesLeft = Math.min(childClock.segment.end, loop.end) - childClock.frame;
    // Frames are rounded to ticks, so the last one before the end is evaluated too.
    frames = Math.min(frames, Math.floor((framesLeft - TICK) / childClock.speed));
  }
  return Math.max(1, frames);
}

/** The mapping from the timeline's frames to those of the sub-sequence with this name, if a segment plays one. */
function clockOf({ outline }: Segment, name: string | null, shift: number): TimeTransform | undefined {
  const child = outline.find((work) => work.child && !work.child.loop && work.child.label === name)?.child;
  return child && { scale: child.scale, shift: child.shift + child.scale * shift };
}

/** `run` evaluates one frame. It may count the work, and stop it by throwing. */
export function listShots(template: Template, run: (evaluator: Evaluator, frame: number) => void = runFrame): Shot[] {
  const evaluator = new Evaluator(template, {});
  const shots: Shot[] = [];
  const counts = new Map<string, number>();
  let lastIndex: number | undefined;
  let frame = 0;
  for (let steps = 0; frame < template.frameCount && shots.length < MAX_SHOTS; steps++) {
    run(evaluator, frame);
    const { span, action } = evaluator;
    const shift = span?.shift ?? 0;
    const segment = action.field.segmentAt(frame + shift);
    const name = shotOf(evaluator.pose);
    const camera = cameraOf(evaluator.pose);
    const last = shots.at(-1);
    const endInLoops = segment.loops && steps < MAX_STEPS ? frame + steadyFrames(evaluator) : template.frameCount;
    const end = Math.min(span?.end ?? template.frameCount, Math.ceil(segment.end) - shift, endInLoops);
    const cutRange = cutRangeOf(evaluator);
    if (last?.name === name && last.camera === camera && span?.shotIndex === lastIndex) {
      shots[shots.length - 1] = { ...(cutRange && { cutRange }), ...last, end };
    } else {
      const repeat = counts.get(identityOf({ name, camera })) ?? 0;
      const clock = clockOf(segment, name, shift);
      counts.set(identityOf({ name, camera }), repeat + 1);
      shots.push({
        name,
        camera,
        repeat,
        start: frame,
        end,
        actionStart: frame + shift,
        ...(clock && { clock }),
        ...(cutRange && { cutRange }),
        ...cutFieldsOf(evaluator, name),
      });
    }
    lastIndex = span?.shotIndex;
    frame = end;
  }
  return shots;
}

function runFrame(evaluator: Evaluator, frame: number): void {
  evaluator.frame = frame;
  evaluator.run();
}
