import type { Anchor, FrameReader, KeyedObject, LiveCut } from './frame-reader.js';
import type { KeyedFrame } from './frame-solver.js';

/** The keyed values of one frame. Each is read when first asked for, and then outlasts the evaluator's next run. */
export class RecordedFrame implements KeyedFrame {
  private readonly objects = new Map<number, KeyedObject>();
  private readonly anchors = new Map<string, Anchor>();
  private readonly ends = new Map<number, number>();
  private liveCut: LiveCut | undefined;

  /** `reader` evaluates this frame again if it has to. */
  constructor(private readonly reader: () => FrameReader) {}

  object(row: number): KeyedObject {
    const object = this.objects.get(row) ?? this.reader().object(row);
    this.objects.set(row, object);
    return object;
  }

  anchor(row: number, joint: string): Anchor {
    const key = `${row} ${joint}`;
    const anchor = this.anchors.get(key) ?? this.reader().anchor(row, joint);
    this.anchors.set(key, anchor);
    return anchor;
  }

  cut(): LiveCut {
    this.liveCut ??= this.reader().cut();
    return this.liveCut;
  }

  /** The root frame on which the first of the sections that drive an object or its ancestors lets go. */
  drivenUntil(row: number): number {
    const known = this.ends.get(row);
    if (known !== undefined) return known;
    const rows = new Set([row]);
    for (const next of rows) {
      const { parent } = this.object(next).attachment;
      if (parent >= 0) rows.add(parent);
    }
    const end = this.reader().drivenUntil(rows);
    this.ends.set(row, end);
    return end;
  }
}
