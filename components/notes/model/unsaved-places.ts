/** Keeps notes on their pictures while the editor holds edits that the server has not seen. */
import { type Shot, shotsOf } from '../../../core/analyze/shots.js';
import { compile } from '../../../core/compile/compile.js';
import { NO_LIMITS } from '../../../core/document/limits.js';
import type { TimelineDocument } from '../../../core/document/types.js';
import { findTimeChanges } from '../../../core/edit/time-changes.js';
import type { Note } from '../../../core/review/notes.js';
import { placeNote, shotOn } from '../../../core/review/place.js';
import { withPlace } from './note-list.js';
import type { NotePlacer } from './notes.js';

const knownShots = new WeakMap<TimelineDocument, readonly Shot[]>();

function shotsIn(document: TimelineDocument): readonly Shot[] {
  const shots = knownShots.get(document) ?? shotsOf(compile(document, { limits: NO_LIMITS }));
  knownShots.set(document, shots);
  return shots;
}

/** `versions` holds the stored documents that the server may have placed the notes in. */
export function unsavedPlacer(versions: ReadonlyMap<number, TimelineDocument>, edited: TimelineDocument): NotePlacer {
  return (notes, version): readonly Note[] => {
    const stored = versions.get(version ?? 0);
    if (!stored || stored === edited || notes.length === 0) return notes;
    const to = { frameCount: edited.frameCount, shots: shotsIn(edited), timeChanges: findTimeChanges(stored, edited) };
    return notes.map((note) => {
      const shot = shotOn(shotsIn(stored), note.currentFrame);
      if (!shot) return note;
      const place = placeNote({ frame: note.currentFrame, endFrame: note.currentEndFrame, shot }, to);
      const framesCutFromStart = (note.framesCutFromStart ?? 0) + (place.framesCutFromStart ?? 0);
      return withPlace(note, {
        ...place,
        isShotGone: note.isShotGone || place.isShotGone,
        ...(note.isPictureCut && { isPictureCut: true }),
        ...(framesCutFromStart > 0 && { framesCutFromStart }),
      });
    });
  };
}
