import type { AssetUse } from '../../assets/references.js';
import { quote } from '../../error.js';
import { frameNumber, type Numbering } from '../../math/frame-number.js';

/** One of the two documents that were made from a common base. */
export type Side = 'mine' | 'theirs';

/** One value as each of the three documents has it. It is undefined in a document that lacks it. */
export interface Versions<Value> {
  readonly base: Value;
  readonly mine: Value;
  readonly theirs: Value;
}

/** Two changes that cannot both be kept. */
export interface Clash {
  /** An id that is the same whenever the same three documents are merged, so that a choice can refer to it. */
  readonly id: string;
  /** What was changed, for people to read, such as "crate › translation › key on frame 30 › value". */
  readonly subject: string;
  /** What choosing my side gives, for people to read. */
  readonly mine: string;
  /** What choosing their side gives, for people to read. */
  readonly theirs: string;
  /** In a clash over a model or a sound, the file that each side has. */
  readonly assets?: Readonly<Record<Side, AssetUse>>;
}

export const otherSide = (side: Side): Side => (side === 'mine' ? 'theirs' : 'mine');

export function mapVersions<From, To>(versions: Versions<From>, change: (value: From) => To): Versions<To> {
  return { base: change(versions.base), mine: change(versions.mine), theirs: change(versions.theirs) };
}

/** A part of a document, named once for programs and once for people. */
export class Place {
  constructor(
    readonly id = '',
    private readonly labels: readonly string[] = [],
    private readonly numbering: Numbering = {},
  ) {}

  get subject(): string {
    return this.labels.join(' › ');
  }

  /** An empty `label` leaves this step out of the subject. */
  child(step: string, label = step): Place {
    return new Place(
      `${this.id}/${JSON.stringify(step)}`,
      label ? [...this.labels, label] : this.labels,
      this.numbering,
    );
  }

  /** A child whose subject is `title` alone. */
  titledChild(step: string, title: string): Place {
    return new Place(this.child(step).id, [title], this.numbering);
  }

  /** The same place, in and under which frames are worded by `numbering`. */
  numberedBy(numbering: Numbering): Place {
    return new Place(this.id, this.labels, numbering);
  }

  /** Words a field that holds a frame, by the number that people see for it here. */
  describeFrame(frame: unknown): string {
    return describeValue(typeof frame === 'number' ? frameNumber(frame, this.numbering) : frame);
  }
}

const roundForReading = (value: unknown): unknown => (typeof value === 'number' ? Number(value.toFixed(4)) : value);

/** Words a field's value. */
export function describeValue(value: unknown): string {
  if (value === undefined) return 'not set';
  return quote(Array.isArray(value) ? value.map(roundForReading) : roundForReading(value));
}
