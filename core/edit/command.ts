import type { ChannelName, Key, SceneObject, Section, Sequence, TimelineDocument, Track } from '../document/types.js';
import type { FrameRange } from '../math/range.js';

/** A sequence by its key in `sequences`, or the root if that is absent. */
export interface SequenceAddress {
  readonly sequence?: string;
}

export interface TrackAddress extends SequenceAddress {
  /** Its id; or its index, which is how a track of your own kind with no id is reached. */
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

/** Where in its list a new item goes. By default, last. */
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
  /** All or nothing. References are checked only after the last command. */
  | { readonly type: 'batch'; readonly commands: readonly Command[] };

export type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;

/** Frames of one sequence that may now evaluate differently. A kept value makes `end` infinite. */
export interface Touched extends SequenceAddress, FrameRange {}

export interface Edit {
  /** It shares all that the command left alone with the document before. */
  readonly document: TimelineDocument;
  /** Turns `document` back into one equal to the document before. */
  readonly inverse: Command;
  readonly touched: readonly Touched[];
}
