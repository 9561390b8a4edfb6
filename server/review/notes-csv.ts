/** The notes of a timeline as a spreadsheet. */

import type { Shot } from '../../core/analyze/shots.js';
import { frameNumber, type Numbering } from '../../core/math/frame-number.js';
import { type FrameRate, frameRate } from '../../core/math/frame-rate.js';
import { timecode } from '../../core/math/timecode.js';
import type { Note } from '../../core/review/notes.js';
import type { Version } from '../timelines/timeline.js';

/** A note, with the shot that it was written on. */
export interface NoteWithShot {
  readonly note: Note;
  readonly shot: Shot | null;
}

type Cell = string | number | null;

/** How frames are written: by the numbers that people see. */
interface Frames {
  readonly rate: FrameRate;
  /** The number of a frame of the exported version. */
  shown(frame: number): number;
  /** Of each version that a note was written on. */
  readonly numberings: ReadonlyMap<number, Numbering>;
}

const yesOrNo = (value: boolean): string => (value ? 'yes' : 'no');
const lastFrameOf = (note: Note): number => (note.currentEndFrame ?? note.currentFrame + 1) - 1;

/** A shot's name, or else its camera's, numbered from its second use. */
function shotLabel({ note, shot }: NoteWithShot): string | null {
  const name = shot?.name ?? shot?.camera;
  if (!shot || !name) return null;
  const use = shot.repeat > 0 ? ` #${shot.repeat + 1}` : '';
  return `${name}${use}${note.isShotGone ? ' (deleted)' : ''}`;
}

/** Scripts read these by position, so a new column goes at the end. */
const COLUMNS: Readonly<Record<string, (row: NoteWithShot, frames: Frames) => Cell>> = {
  timecode: ({ note }, { shown, rate }) => timecode(shown(note.currentFrame), rate),
  frame: ({ note }, { shown }) => shown(note.currentFrame),
  endFrame: ({ note }, { shown }) => (note.currentEndFrame === null ? null : shown(note.currentEndFrame)),
  shot: ({ note }) => note.shot,
  author: ({ note }) => note.author,
  text: ({ note }) => note.text,
  resolved: ({ note }) => yesOrNo(note.resolved),
  version: ({ note }) => note.version,
  frameInVersion: ({ note }, { numberings }) => frameNumber(note.frame, numberings.get(note.version) ?? {}),
  createdAt: ({ note }) => note.createdAt,
  id: ({ note }) => note.id,
  replyTo: ({ note }) => note.replyTo,
  lastFrame: ({ note }, { shown }) => shown(lastFrameOf(note)),
  lastTimecode: ({ note }, { shown, rate }) => timecode(shown(lastFrameOf(note)), rate),
  shotLabel,
  camera: ({ shot }) => shot?.camera ?? null,
  shotDeleted: ({ note }) => yesOrNo(note.isShotGone),
  verified: ({ note }) => yesOrNo(note.by?.kind === 'person'),
  byKind: ({ note }) => note.by?.kind ?? null,
  byName: ({ note }) => note.by?.name ?? null,
};

/** A spreadsheet runs a cell that starts as a formula, even a quoted one, so such a cell gets a leading apostrophe. */
function quoteCell(value: Cell): string {
  if (typeof value !== 'string') return `${value ?? ''}`;
  const text = /^[\s\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r]/u.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}

/** Yields the file a line at a time. The byte-order mark makes Excel read it as UTF-8. */
export function* notesCsv(
  notes: Iterable<NoteWithShot>,
  version: Version,
  numberings: Frames['numberings'],
): Generator<string> {
  const frames: Frames = { rate: frameRate(version.fps), shown: (frame) => frameNumber(frame, version), numberings };
  yield `\ufeff${Object.keys(COLUMNS).join()}\r\n`;
  for (const row of notes) {
    const cells = Object.values(COLUMNS).map((read) => quoteCell(read(row, frames)));
    yield `${cells.join()}\r\n`;
  }
}
