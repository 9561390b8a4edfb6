/** The curves of one thing, such as an object or the view, by name. */
import { CurveBuilder, type Measure, type Numbers } from './curve-builder.js';

export interface Reading {
  readonly measure: Measure;
  readonly value: Numbers;
  /**
   * The value of the curve wherever it has no reading. Without one, the curve takes the nearest reading, as a fade's
   * colour does while nothing fades.
   */
  readonly absent?: Numbers;
}

/** The values of one moment, by the names of their curves. */
export type Readings = ReadonlyMap<string, Reading>;

export interface BakedCurve {
  readonly width: number;
  /** Each key's frame, and then its value. */
  readonly keys: readonly number[];
}

export const constantCurve = (value: Numbers): BakedCurve => ({ width: value.length, keys: [0, ...value] });

export class CurveSet {
  private readonly curves = new Map<string, { builder: CurveBuilder; absent: Numbers | undefined }>();

  /** `moments` are the readings on `frame`, just after it, and just before the next frame. */
  addInterval(frame: number, moments: readonly Readings[]): void {
    for (const readings of moments) {
      for (const name of readings.keys())
        if (!this.curves.has(name)) this.begin(name, frame, readings.get(name) as Reading);
    }
    for (const [name, { builder, absent }] of this.curves) {
      const read = moments.map((readings) => readings.get(name)?.value);
      const fallback = absent ?? read.find((value) => value !== undefined) ?? (builder.latest as Numbers);
      const [start, afterStart, beforeEnd] = read.map((value) => value ?? fallback);
      builder.addInterval(frame, { start, afterStart, beforeEnd });
    }
  }

  private begin(name: string, frame: number, { measure, absent }: Reading): void {
    const builder = new CurveBuilder(measure);
    if (absent && frame > 0) builder.addInterval(0, { start: absent, afterStart: absent, beforeEnd: absent });
    this.curves.set(name, { builder, absent });
  }

  /** The number of keys so far. */
  get keyCount(): number {
    return [...this.curves.values()].reduce((sum, { builder }) => sum + builder.keyCount, 0);
  }

  finish(): Map<string, BakedCurve> {
    return new Map(
      [...this.curves].map(([name, { builder }]) => [name, { width: builder.measure.width, keys: builder.finish() }]),
    );
  }
}
