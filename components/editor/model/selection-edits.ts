/** Delete, Duplicate and Nudge. Each acts on the narrowest thing that is selected. */

import type { BuiltInTrack } from '../../../core/document/types.js';
import type { Outcome } from './change.js';
import { changeKeys, nudgeKeys, shiftKeys } from './key-edits.js';
import { duplicateObject } from './object-edits.js';
import { removeObject } from './removal.js';
import { duplicateSection, removeTrack } from './section-edits.js';
import { moveSections, removeSections } from './section-groups.js';
import { countOf, type KeyChannel, keysBetween, sectionIn, spanOf, trackIn } from './selection.js';
import type { Session } from './session.js';

function removeChannel({ focus, selection }: Session, track: BuiltInTrack, channel: KeyChannel): Outcome {
  const keys = keysBetween(track, channel, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY);
  return changeKeys({ focus, selection: { object: selection.object, track: track.id, keys } }, () => undefined);
}

export function removeSelected(session: Session): Outcome | undefined {
  const { selection, focus, object } = session;
  const track = trackIn(focus.sequence, selection.track);
  if (countOf(selection.keys) > 0) return changeKeys(session, () => undefined);
  if (sectionIn(focus.sequence, selection)) return removeSections(session);
  // An empty list means that the keys or the section have just gone, and a second press must not take more.
  if (selection.keys) return undefined;
  // What was selected may have been removed since, and then nothing wider takes its place.
  if (selection.section !== undefined) return undefined;
  if (selection.channel) return track && removeChannel(session, track, selection.channel);
  if (selection.isTrack) return track && removeTrack(session, track);
  return object && removeObject(session.document, object);
}

/** Keys are copied to the playhead, or if it is on the first of them, to just after the last. */
export function duplicateSelected(session: Session): Outcome | undefined {
  const { selection, focus, object, localFrame } = session;
  const section = sectionIn(focus.sequence, selection);
  if (countOf(selection.keys) > 0) {
    const { first, last } = spanOf(selection.keys ?? []);
    return shiftKeys(session, localFrame === first ? last - first + 1 : localFrame - first, 'copy');
  }
  if (section) return duplicateSection(session, section);
  if (selection.channel || selection.isTrack) return new Error('Select keys, a section or an object to duplicate.');
  return object && duplicateObject(session, object);
}

export function nudgeSelected(session: Session, direction: 1 | -1): Outcome | undefined {
  if (countOf(session.selection.keys) > 0) return nudgeKeys(session, direction);
  const section = sectionIn(session.focus.sequence, session.selection);
  return section && { command: moveSections(session, direction) };
}
