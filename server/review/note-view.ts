import type { Shot } from '../../core/analyze/shots.js';
import type { TimeChange } from '../../core/edit/time-changes.js';
import type { Note, NotePlace } from '../../core/review/notes.js';
import { placeNote } from '../../core/review/place.js';
import { isoTime } from '../iso-time.js';
import type { Version } from '../timelines/timeline.js';
import type { NoteOutline, StoredNote } from './note-repository.js';

export interface VersionWithShots {
  readonly version: Version;
  readonly shots: readonly Shot[];
  /** By the number of a version that has notes, the time that has been inserted or taken out since. */
  readonly timeChanges: ReadonlyMap<number, readonly TimeChange[]>;
}

type NoteFrames = Omit<NoteOutline, 'position'>;

/** Where a note lies in the version `shownIn`, or with undefined in its own. */
export function placeOf(note: NoteFrames, shownIn: VersionWithShots | undefined): NotePlace {
  const { id, version, frame, endFrame, shot } = note;
  const frameCount = shownIn?.version.frameCount ?? Number.POSITIVE_INFINITY;
  if (shownIn && shot && shownIn.version.version !== version) {
    const timeChanges = shownIn.timeChanges.get(version) ?? [];
    return { id, ...placeNote({ frame, endFrame, shot }, { frameCount, shots: shownIn.shots, timeChanges }) };
  }
  const currentFrame = Math.min(frame, frameCount - 1);
  const currentEndFrame = endFrame === null ? null : Math.min(currentFrame + endFrame - frame, frameCount);
  return { id, currentFrame, currentEndFrame, isShotGone: false };
}

/** Shows a note as it lies in the version `shownIn`, or by default in its own. */
export function noteView(note: StoredNote, shownIn?: VersionWithShots): Note {
  const { frame, endFrame } = note;
  const { id: _, ...place } = placeOf(note, shownIn);
  return {
    id: note.id,
    version: note.version,
    frame,
    endFrame,
    shot: note.shot?.name ?? null,
    ...place,
    replyTo: note.replyTo,
    text: note.text,
    author: note.author,
    by: note.by,
    drawing: note.drawing,
    angle: note.angle,
    resolved: note.resolvedAt !== null,
    createdAt: isoTime(note.createdAt),
    editedAt: isoTime(note.editedAt),
  };
}
