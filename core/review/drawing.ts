/** Which of a note's strokes belong on which frame. */
import type { Note, Stroke } from './notes.js';

const endOf = (note: Note): number => note.currentEndFrame ?? note.currentFrame + 1;

/** A range can be cut short in a later version, and then a stroke outside it lies on its nearest frame. */
function frameOfOffset(note: Note, frameOffset: number): number {
  const offset = Math.max(0, frameOffset - (note.framesCutFromStart ?? 0));
  return Math.min(note.currentFrame + offset, endOf(note) - 1);
}

/** The strokes of a note that show on a frame of the version that the note is placed in. */
export function strokesOn(note: Note, frame: number): Stroke[] {
  if (frame < note.currentFrame || frame >= endOf(note)) return [];
  const strokes = note.drawing ?? [];
  return strokes.filter(({ frameOffset }) => frameOffset === undefined || frameOfOffset(note, frameOffset) === frame);
}

/** The frame to show a note on: the one that its first stroke was drawn on, or else its first. */
export function frameToShow(note: Note): number {
  return frameOfOffset(note, note.drawing?.[0]?.frameOffset ?? 0);
}
