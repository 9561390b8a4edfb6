import type { Section, SectionOf, Track } from '../document/types.js';
import type { Property } from '../evaluate/row-layout.js';
import type { TrackBehavior } from '../evaluate/track-behavior.js';
import type { TrackKindName } from '../tables/track-kinds.js';

/** How a section plays another sequence. */
export interface Nesting {
  readonly sequence: string;
  readonly offset: number;
  readonly timeScale: number;
  readonly loop: boolean;
  readonly bias: number;
  readonly bindings: Readonly<Record<string, string>> | undefined;
  /** The shot's name, if a person gave it one. */
  readonly label: string | undefined;
}

/** A kind of track: how its sections compile, and how they play. The built-in kinds are made of nothing else. */
export interface TrackKind<Data = unknown, Source = Section & Readonly<Record<string, unknown>>>
  extends TrackBehavior<Data> {
  /** Turns a section into data that every player and instance shares. It runs once, when first needed. */
  compile(section: Source, track: Track): Data;
  /**
   * The properties that `evaluate` writes. With it, a `keep` section leaves its last values in the base:
   * `evaluate` is then also called for the moment when it ended, with no Begin and with its side effects dropped.
   */
  keeps?(data: Data): readonly Property[];
  /**
   * @internal The sequence that a section plays. Only the built-in `subsequence` has one, as only it is held to limits.
   */
  nests?(section: Source): Nesting;
}

/** A built-in track kind without the parts that its row in the table gives. */
export type Behavior<Kind extends TrackKindName, Data> = Omit<TrackKind<Data, SectionOf<Kind>>, 'kind' | 'group'>;

// biome-ignore lint/suspicious/noExplicitAny: each kind has its own data and source, and only it reads them
export type AnyTrackKind = TrackKind<any, any>;
