import { activeRange } from '../document/defaults.js';
import type { BuiltInTrack, Section, Sequence, Track } from '../document/types.js';
import { Mask } from '../evaluate/row-layout.js';
import type { Blend, CompiledSection } from '../evaluate/template.js';
import { snap } from '../math/ticks.js';
import type { AnyTrackKind, Nesting } from './track-kind.js';

/** The fields of a track that its sections inherit. */
export type TrackHeader = Pick<BuiltInTrack, 'priority' | 'muted'> & {
  readonly id: string;
  readonly object?: string;
  readonly language?: string;
};

const PENDING = Symbol('not compiled yet');

/** A section where it lies in its sequence. Its content compiles when first played. */
export class Placement implements CompiledSection {
  readonly id: string;
  readonly name: string | undefined;
  readonly trackId: string;
  readonly object: string | undefined;
  readonly priority: number;
  readonly start: number;
  readonly end: number;
  readonly blend: Blend;
  readonly weight: number;
  readonly easeIn: number;
  readonly easeOut: number;
  readonly keep: boolean;
  readonly nesting: Nesting | undefined;
  private readonly language: string | undefined;
  private compiled: unknown = PENDING;

  constructor(
    readonly behavior: AnyTrackKind,
    readonly source: Section,
    private track: Track | undefined,
    header: TrackHeader,
    owner: Sequence,
    fallbackId: string,
  ) {
    const { start, end } = activeRange(source, owner);
    this.id = source.id ?? fallbackId;
    this.name = source.name;
    this.trackId = header.id;
    this.object = header.object;
    this.language = header.language;
    this.priority = header.priority ?? behavior.priority ?? 0;
    this.start = snap(start);
    this.end = snap(end);
    this.blend = source.blend ?? 'absolute';
    this.weight = source.weight ?? 1;
    this.easeIn = source.easeIn ?? 0;
    this.easeOut = source.easeOut ?? 0;
    this.keep = source.whenFinished === 'keep';
    this.nesting = behavior.nests?.(source);
  }

  get data(): unknown {
    if (this.compiled === PENDING) {
      this.compiled = this.behavior.compile(this.source, this.track as Track);
      this.track = undefined;
    }
    return this.compiled;
  }

  /** Whether it leaves any value in the base pose when it ends. */
  get leavesValues(): boolean {
    return this.keep && this.behavior.keeps !== undefined;
  }

  /** The mask of the components that it leaves when it ends. */
  get keptMask(): number {
    return (this.behavior.keeps?.(this.data) ?? []).reduce((mask, property) => mask | Mask[property], 0);
  }

  /** Whether it can be reused, because its section would give the same placement on this track and in this sequence. */
  fits(behavior: AnyTrackKind, header: TrackHeader, owner: Sequence): boolean {
    return (
      behavior === this.behavior &&
      header.id === this.trackId &&
      header.object === this.object &&
      header.language === this.language &&
      (header.priority ?? behavior.priority ?? 0) === this.priority &&
      (this.source.end !== undefined || owner.frameCount === this.end)
    );
  }
}
