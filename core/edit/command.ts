import type { ChannelName, Key, SceneObject, Section, Sequence, TimelineDocument, Track } from '../document/types.js';
import type { FrameRange } from '../math/range.js';

/** A sequence by its key in `sequences`, or the root if that is absent. */
export interface SequenceAddress {
  readonly sequence?: string;
}

export interface TrackAddress extends SequenceAddress {
  /** The track's id or its index. A track of your own kind that has no id can be reached only by its index. */
  readonly track: string | number;
}

export interface SectionAddress extends TrackAddress {
  readonly section: string;
}

/** A shot's name, or for one with no name its camera, or its index among the shots from 0. */
export type ShotAddress = string | number;

/** Fields to give new values, and fields to return to their defaults. */
export interface FieldChange {
  readonly set?: Readonly<Record<string, unknown>>;
  readonly unset?: readonly string[];
}

/** Where a new item goes in its list. By default it goes last. */
interface Position {
  readonly index?: number;
}

/**
 * A change to a document, as JSON-safe data that holds its whole address. A `set…` command cannot change an `id`
 * or a `kind`, nor a list that has commands of its own: remove and insert in one `batch` instead.
 */
export type Command =
  | ({ readonly type: 'setDocument' } & FieldChange)
  | ({ readonly type: 'insertObject'; readonly value: SceneObject } & Position)
  | { readonly type: 'removeObject'; readonly object: string }
  | ({ readonly type: 'setObject'; readonly object: string } & FieldChange)
  | { readonly type: 'insertSequence'; readonly sequence: string; readonly value: Partial<Sequence> }
  | { readonly type: 'removeSequence'; readonly sequence: string }
  | ({ readonly type: 'setSequence'; readonly sequence: string } & FieldChange)
  | ({ readonly type: 'insertTrack'; readonly value: Track } & SequenceAddress & Position)
  | ({ readonly type: 'removeTrack' } & TrackAddress)
  | ({ readonly type: 'setTrack' } & TrackAddress & FieldChange)
  | ({ readonly type: 'insertSection'; readonly value: Section & Readonly<Record<string, unknown>> } & TrackAddress &
      Position)
  | ({ readonly type: 'removeSection' } & SectionAddress)
  | ({ readonly type: 'setSection' } & SectionAddress & FieldChange)
  | ({
      /** Removes the keys on some frames, then puts others in, each replacing any on its frame. */
      readonly type: 'editKeys';
      readonly channel: ChannelName;
      readonly remove?: readonly number[];
      readonly put?: readonly Key[];
    } & SectionAddress)
  /** Moves a shot's edges later by these numbers of frames. Later shots and the timeline's length follow. */
  | { readonly type: 'trimShot'; readonly shot: ShotAddress; readonly start?: number; readonly end?: number }
  /** Without `before`, the shot goes last. */
  | { readonly type: 'moveShot'; readonly shot: ShotAddress; readonly before?: ShotAddress | null }
  /** The second part starts on `frame`, and gets `name` or else a name such as `sh020b`. */
  | { readonly type: 'splitShot'; readonly frame: number; readonly name?: string }
  | { readonly type: 'removeShot'; readonly shot: ShotAddress }
  /** Moves the keys and sections from `frame` on later by `count` frames. A negative count takes those frames out. */
  | { readonly type: 'insertTime'; readonly frame: number; readonly count: number }
  /** Copies a shot's camera and its sequence, if it has one, and switches to the copy. */
  | { readonly type: 'addTake'; readonly shot: ShotAddress }
  /** Takes count from 1. */
  | { readonly type: 'switchTake'; readonly shot: ShotAddress; readonly take: number }
  /** Removes a take that is not showing, with its sequence and its camera unless something else uses them. */
  | { readonly type: 'removeTake'; readonly shot: ShotAddress; readonly take: number }
  /** Applies all of its commands or none of them. References are checked only after the last one. */
  | { readonly type: 'batch'; readonly commands: readonly Command[] };

export type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;

/**
 * Frames of one sequence that may now evaluate differently. A kept value makes `end` infinite, and so does any lag,
 * `keepWorld` or camera blend in the document.
 */
export interface Touched extends SequenceAddress, FrameRange {}

export interface Edit {
  /** The document after the command. It shares everything that the command left alone with the document before. */
  readonly document: TimelineDocument;
  /** The command that turns `document` back into one equal to the document before. */
  readonly inverse: Command;
  readonly touched: readonly Touched[];
}
