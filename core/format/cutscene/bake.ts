/** Plays a timeline through, and keeps what it shows as curves. */
import { checkLimit } from '../../document/limits.js';
import type { TimelineDocument } from '../../document/types.js';
import { Evaluator } from '../../evaluate/evaluator.js';
import { type SubtitleState, shownSubtitles, subtitleOf } from '../../evaluate/overlays.js';
import { NONE, Offset, ROW } from '../../evaluate/row-layout.js';
import { type ObjectState, readObjectStates } from '../../evaluate/state.js';
import type { Template } from '../../evaluate/template.js';
import type { FrameRange } from '../../math/range.js';
import { snap } from '../../math/ticks.js';
import { NUDGE } from './curve-builder.js';
import { type BakedCurve, CurveSet } from './curve-set.js';
import type { MomentReader } from './readings.js';

export type BakedSubtitle = SubtitleState & FrameRange;

export interface Baked {
  readonly timeline: ReadonlyMap<string, BakedCurve>;
  readonly objects: readonly ReadonlyMap<string, BakedCurve>[];
  /** In the order in which they begin. */
  readonly subtitles: readonly BakedSubtitle[];
}

/** Counting the keys takes as long as baking a frame, so it is done only this often. */
const FRAMES_PER_COUNT = 64;

/** Adds the rows of the objects that sections act on. */
function addDrivenRows({ pose, active, kept, template }: Evaluator, rows: Set<number>): void {
  const { ids, indexOf } = template.scene;
  for (const row of pose.drivenRows.subarray(0, pose.drivenCount)) rows.add(row);
  for (const { row } of active.list) rows.add(row);
  for (const { work } of kept) rows.add(indexOf.get(work.instance.resolve(work.section.object ?? '')) ?? NONE);
  rows.delete(NONE);
  rows.delete(ids.length);
}

/** By the row of each object, those of its children in the rest pose. */
function childrenByRow({ scene }: Template): number[][] {
  const children = scene.ids.map((): number[] => []);
  for (const row of scene.ids.keys()) children[scene.rest[row * ROW + Offset.parent]]?.push(row);
  return children;
}

class SubtitleCollector {
  readonly subtitles: BakedSubtitle[] = [];
  private open = new Map<string, number>();

  addFrame({ active }: Evaluator, frame: number): void {
    const open = new Map<string, number>();
    for (const line of shownSubtitles(active.list).map(subtitleOf)) {
      let key = JSON.stringify(line);
      while (open.has(key)) key += ' again';
      const index = this.open.get(key) ?? this.subtitles.length;
      this.subtitles[index] = { ...line, start: this.subtitles[index]?.start ?? frame, end: frame + 1 };
      open.set(key, index);
    }
    this.open = open;
  }
}

/**
 * Each frame is evaluated at three moments, which tell a jump from a fast move. An object is read only while it may be
 * away from its rest pose, so a large level costs little.
 *
 * @throws PlayblastError if the curves need more than `maxKeys` keys.
 */
export function bake(document: TimelineDocument, template: Template, reader: MomentReader, maxKeys: number): Baked {
  const { ids } = template.scene;
  const moments = [0, NUDGE, 1 - NUDGE].map((offset) => ({ offset, evaluator: new Evaluator(template, {}) }));
  const children = childrenByRow(template);
  const timeline = new CurveSet();
  const objects = ids.map(() => new CurveSet());
  const subtitles = new SubtitleCollector();
  let formerRows = new Set(ids.keys());
  for (let frame = 0; frame < document.frameCount; frame++) {
    const moving = new Set<number>();
    for (const { offset, evaluator } of moments) {
      evaluator.frame = snap(frame + offset);
      evaluator.run();
      addDrivenRows(evaluator, moving);
    }
    for (const row of moving) for (const child of children[row]) moving.add(child);
    const rows = [...new Set([...moving, ...formerRows])];
    const states = moments.map(({ evaluator }) =>
      readObjectStates(
        evaluator,
        rows.map((row) => ids[row]),
      ),
    );
    for (const row of rows) {
      const readings = moments.map(({ evaluator }, i) =>
        reader.object(evaluator, row, states[i].get(ids[row]) as ObjectState),
      );
      objects[row].addInterval(frame, readings);
    }
    timeline.addInterval(
      frame,
      moments.map(({ evaluator }) => reader.timeline(evaluator)),
    );
    subtitles.addFrame(moments[0].evaluator, frame);
    formerRows = moving;
    if (frame % FRAMES_PER_COUNT > 0) continue;
    const keyCount = objects.reduce((sum, curves) => sum + curves.keyCount, timeline.keyCount);
    checkLimit(keyCount, maxKeys, 'keys when baked', 'frameCount');
  }
  return {
    timeline: timeline.finish(),
    objects: objects.map((curves) => curves.finish()),
    subtitles: subtitles.subtitles,
  };
}
