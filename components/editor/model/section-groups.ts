/** Selects several sections, and moves, mutes or removes them as one step. */
import type { Section } from '../../../core/document/types.js';
import type { Command } from '../../../core/edit/command.js';
import { batch, type EditorChange, fieldEdit } from './change.js';
import type { EditContext } from './key-edits.js';
import { dragSection } from './section-edits.js';
import { type SectionId, type Selection, sectionIn, trackIn } from './selection.js';

const isSame = (a: SectionId, b: SectionId): boolean => a.track === b.track && a.section === b.section;

export function holdsSection(ids: readonly SectionId[], id: SectionId): boolean {
  return ids.some((other) => isSame(other, id));
}

/** The one that the inspector shows comes first. Any that have been removed since are left out. */
export function selectedSections({ focus, selection }: EditContext): SectionId[] {
  const { track, section, others = [] } = selection;
  if (track === undefined || section === undefined) return [];
  const first = { track, section };
  return [first, ...others.filter((id) => !isSame(id, first))].filter((id) => sectionIn(focus.sequence, id));
}

/** `base` with just these sections selected. */
export function withSections(base: Selection, ids: readonly SectionId[]): Selection {
  const [first, ...others] = ids.filter((id, index) => ids.findIndex((other) => isSame(other, id)) === index);
  return { ...base, ...first, ...(others.length > 0 && { others }) };
}

export function toggleSection(ids: readonly SectionId[], id: SectionId): SectionId[] {
  return holdsSection(ids, id) ? ids.filter((other) => !isSame(other, id)) : [id, ...ids];
}

export function moveSections(context: EditContext, frames: number): Command {
  const { focus } = context;
  return batch(selectedSections(context).map((selection) => dragSection({ focus, selection }, 'body', frames)));
}

export function removeSections(context: EditContext): EditorChange {
  const { address } = context.focus;
  return {
    command: batch(selectedSections(context).map((id) => ({ type: 'removeSection', ...address, ...id }))),
    selection: { ...context.selection, section: undefined, others: undefined, keys: [] },
  };
}

export function toggleTrackMuted({ focus }: EditContext, track: string): Command {
  const isMuted = trackIn(focus.sequence, track)?.muted;
  return { type: 'setTrack', ...focus.address, track, ...fieldEdit('muted', isMuted ? undefined : true) };
}

/** Mutes the selected sections, or if they are all muted, unmutes them. With none, it acts on the selected track. */
export function toggleMuted(context: EditContext): Command | Error {
  const { focus, selection } = context;
  const ids = selectedSections(context);
  if (ids.length === 0) {
    const track = trackIn(focus.sequence, selection.track);
    return track ? toggleTrackMuted(context, track.id as string) : new Error('Select a section or a track to mute.');
  }
  const areMuted = ids.every((id) => (sectionIn(focus.sequence, id) as Section).muted);
  const edit = fieldEdit('muted', areMuted ? undefined : true);
  return batch(ids.map((id) => ({ type: 'setSection', ...focus.address, ...id, ...edit })));
}
