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
